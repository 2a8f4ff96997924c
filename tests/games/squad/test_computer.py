"""The ideas by which the computer plays (docs/squad.md, The computer)."""

from statistics import mode

import pytest

from pipeline.machines.sim.events import Kind
from pipeline.model.hexgrid import column_name, hex_name
from tests.games.squad.game import (
    AMERICA,
    ATTACKER,
    DEFENDER,
    FAILED,
    STONE,
    WOODS,
    Flag,
    Phase,
    force,
    plain,
)
from tests.harness.scenarios import bundled, edit

FIRE, AREA_FIRE = 3, 4


def shots(g, side=ATTACKER):
    """The order and the hex of each of a side's, in its advancing fire."""
    g.during(Phase.ADVANCING_FIRE, side).listen([Kind.ORDER])
    g.call("computer_orders")
    return [(event.second, hex_name((event.x, event.y))) for event in g.events]


def test_it_counts_out_its_own_failed_gun_and_cannot_know_of_the_enemys(game):
    g = game(plain()).put(106, "C5", 130).put(306, "G5", 328).during(Phase.MOVEMENT)

    def guns():
        g.call("survey")
        return [g.peek("gun_power", g.unit(number)) for number in (106, 306)]

    assert guns() == [12, 14]
    g.poke("held_number", 30 | FAILED, g.unit(106))
    g.poke("held_number", 28 | FAILED, g.unit(306))
    assert guns() == [0, 14]


@pytest.mark.parametrize(("led", "other"), [("G4", "G6"), ("G6", "G4")])
def test_it_fires_at_the_squad_that_is_likelier_to_break(game, led, other):
    g = game(plain()).put(106, "C5").put(306, led, 335).put(307, other)
    assert shots(g) == [(FIRE, other)]


def test_its_fire_gathers_on_one_squad(game):
    g = game(plain(lethality=1)).put(306, "G4").put(307, "G6")
    first, second = shots(g.put(106, "D5").put(107, "C5").put(108, "D3"))[:2]
    assert first == second


@pytest.mark.parametrize(("area_fire", "order"), [(10, AREA_FIRE), (7, FIRE)])
def test_it_fires_at_the_area_if_that_does_more(game, area_fire, order):
    g = game(plain(area_fire=area_fire)).put(106, "C5").put(306, "G5").put(307, "G5")
    assert shots(g) == [(order, "G5")]


@pytest.mark.parametrize("side", [ATTACKER, DEFENDER])
@pytest.mark.parametrize("enemy_losses", [20, 280])
def test_it_bides_when_the_terms_and_the_losses_leave_it_men_to_spare(game, side, enemy_losses):
    g = game(bundled("strong-point")).during(Phase.MOVEMENT, side)
    spare = (13 * 14 + 5 - (10 * 10 + 3 * 4) - 1) * (1, -1)[side] + enemy_losses
    g.poke("fallen_low", enemy_losses % 256, 1 - side)
    g.poke("fallen_high", enemy_losses // 256, 1 - side)
    for losses in range(0, 400, 3):
        g.poke("fallen_low", losses % 256, 4 + side)
        g.poke("fallen_high", losses // 256, 4 + side)
        g.call("count_heads")
        assert (g.peek("biding") >= 0x80) == (spare - losses >= g.peek("safe_leads", side))


@pytest.mark.parametrize(("margin", "stays"), [(1, True), (250, False)])
def test_an_attacker_with_the_numbers_lies_hidden_while_there_is_time(game, margin, stays):
    g = game(edit(plain(), "settings", margin=margin)).put(106, "Y5", flags=0).put(306, "FF5", flags=0)
    g.during(Phase.MOVEMENT).call("computer_orders")
    assert (g.where(106) == "Y5") == stays


def test_the_attacker_fears_the_best_posts_of_the_defenders_area(game):
    g = game(plain({"M2": STONE, "T7": STONE, "C5": STONE} | {f"Z{row}": WOODS for row in range(1, 9)}))
    g.call("find_lookouts")
    feared = {hex_name(at) for at in zip(g.read("lookout_x", 4), g.read("lookout_y", 4), strict=True)}
    assert len(feared) == 4 and feared > {"M2", "T7"} and "C5" not in feared


def test_a_defender_moves_to_see_where_an_enemy_will_enter_the_goal(game):
    woods = {f"{column}{row}": WOODS for column in ("AA", "DD") for row in range(1, 10)}
    g = game(plain(woods)).put(106, "Y5").put(306, "EE5", flags=Flag.SPOTTED)
    g.poke("turn", 8)
    assert g.blocker(306, "CC5")
    g.during(Phase.MOVEMENT, DEFENDER).call("computer_orders")
    gate = hex_name(tuple(g.read("gate_x", 2)))
    assert gate.startswith("CC") and g.blocker(306, gate) is None


@pytest.mark.parametrize(("last_squad", "near_goal"), [(11, False), (12, True)])
def test_a_defender_with_under_half_the_men_sets_up_forward_and_any_other_near_the_goal(
    player, last_squad, near_goal
):
    """140 men attack, and each squad has 10."""
    houses = {f"{column}{row}": STONE for column in ("K", "DD") for row in (1, 5, 9)}
    scenario = edit(
        plain(houses, attacker=AMERICA), "forces", {"side": ATTACKER}, first_squad=2, last_squad=15
    )
    p = player(edit(scenario, "forces", {"side": DEFENDER}, first_squad=6, last_squad=last_squad))
    p.begin(1)
    columns = [column_name(unit["hex"][0]) for unit in force(p, DEFENDER).values()]
    assert mode(columns) == ("DD" if near_goal else "K")


@pytest.mark.parametrize(("turn", "target"), [(8, "BB5"), (9, "CC1")])
def test_a_defenders_last_shots_go_to_men_who_count(game, turn, target):
    g = game(plain()).put(306, "AA5").put(106, "BB5").put(107, "CC1")
    g.poke("turn", turn)
    assert shots(g, DEFENDER) == [(FIRE, target)]


def test_leader_35_leaves_a_close_combat_to_others(game):
    def closes(leader, men):
        g = game(plain()).put(106, "CC5", leader).put(306, "DD5", men=men).during(Phase.ADVANCE)
        g.poke("unit_mf", 1, g.unit(106))
        g.call("computer_orders")
        return g.where(106) == "DD5"

    assert closes(136, 15) and not closes(135, 15) and closes(135, 8)

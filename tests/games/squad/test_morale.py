"""Morale, leaders, and hidden units (docs/squad.md, Morale; Sight; Counters)."""

import pytest

from pipeline.games.squad import SQUAD
from pipeline.machines.sim.events import Kind
from pipeline.model.catalogue import counter_shape, shape_number
from pipeline.model.hexgrid import named_hex
from tests.games.squad.game import DEFENDER, WOODS, Answer, Flag, Phase, plain
from tests.harness.scenarios import edit

BROKEN = Flag.BROKEN | Flag.SPOTTED


def more_than(total):
    """The chance of it, on two dice."""
    return sum(a + b > total for a in range(1, 7) for b in range(1, 7)) / 36


def breaks(g, number, pressure, times=1600):
    def check():
        g.poke("pressure", pressure)
        g.call("check_morale", x=g.unit(number))
        return g.has(number, Flag.BROKEN)

    return sum(g.repeated(times, check)) / times


def rallies(g, number, flag=Flag.BROKEN, times=400):
    return sum(g.repeated(times, lambda: (g.call("rally_phase"), not g.has(number, flag))[1])) / times


def test_morale_decides_both_breaking_and_rallying(game):
    g = game().put(101, "C5").put(106, "C5")
    assert [breaks(g, n, 4) for n in (101, 106)] == pytest.approx([more_than(7), more_than(6)], abs=0.06)
    g.put(101, "C5", flags=BROKEN).put(106, "E5", flags=BROKEN)
    assert [rallies(g, n) for n in (101, 106)] == pytest.approx(
        [1 - more_than(6), 1 - more_than(5)], abs=0.06
    )


def test_a_squad_that_loses_eight_of_ten_breaks(game):
    g = game(plain(lethality=7)).put(101, "G5", 134).put(306, "G7").during(Phase.PREP_FIRE)
    results = g.repeated(60, lambda: (g.fire(101, 306), g.men(306), g.has(306, Flag.BROKEN))[1:])
    assert {broken for men, broken in results if men == 2} == {True}
    g.put(106, "G1")
    assert sum(g.repeated(100, lambda: (g.fire(106, 306), g.has(306, Flag.BROKEN))[1])) < 30


def test_a_broken_unit_runs_for_cover_does_not_fire_and_looks_sound_to_the_enemy(game):
    g = game(plain({"G2": WOODS, "G8": WOODS})).put(106, "G6", flags=BROKEN).put(107, "B1").put(306, "G9")
    assert g.during(Phase.PREP_FIRE).fire(106, 306) == Answer.CANNOT_ACT
    g.run_to(Phase.MOVEMENT)
    assert (g.where(106), g.move(106, "G4")) == ("G3", Answer.CANNOT_ACT)  # not to the woods beside the enemy
    g.run_to(Phase.DEFENSIVE_FIRE).show((1, 0)).point("G3").expect("SQD 106 14 MEN G3")
    assert counter_shape(0, SQUAD.counters.index("line squad")) in g.drawn(named_hex("G3"))


def test_a_unit_that_breaks_twice_flees_but_its_player_stays(game):
    g = game().put(106, "C5", 135, men=6, flags=BROKEN)
    g.poke("pressure", 20)
    g.call("check_morale", x=g.unit(106))
    assert (g.men(106), g.fallen(0), g.peek("leaderless")) == (0, (0, 0, 7), 0)


def test_a_leader_helps_a_unit_rally_and_failing_costs_nothing(game):
    g = (
        game(edit(plain(), "nations", berserk=0))
        .put(106, "C5", 136, flags=BROKEN)
        .put(107, "C5", flags=BROKEN)
    )
    assert rallies(g, 106) == pytest.approx(1 - more_than(7), abs=0.06)
    while g.has(107, Flag.BROKEN):
        g.call("rally_phase")
    assert (g.men(107), g.during(Phase.MOVEMENT).move(107, "C4")) == (14, Answer.OBEYED)


def test_a_rallied_unit_may_go_berserk_and_takes_its_hex_with_it(game):
    g = game(edit(plain(rally_penalty=0), "squads", morale=12))
    g.put(106, "C5", flags=BROKEN).put(306, "P5", flags=BROKEN)
    russian, german = (1 - rallies(g, number, Flag.BERSERK, 1000) for number in (106, 306))
    assert (russian, german) == pytest.approx((0.15, 0.03), abs=0.04)

    g = game(edit(edit(plain(rally_penalty=0), "squads", morale=12), "nations", berserk=100))
    g.put(106, "G2", 120, flags=BROKEN).put(107, "G2", 125, 139).put(108, "B1")
    g.put(316, "G6", men=1).put(306, "P1").put(307, "D1", flags=0).call("rally_phase")
    assert [(g.has(n, Flag.BERSERK), g.weapons(n)) for n in (106, 107, 108)] == [(True, [])] * 2 + [
        (False, [])
    ]
    assert breaks(g, 106, 20, times=5) == 0
    assert g.during(Phase.PREP_FIRE).fire(106, 316) == Answer.CANNOT_ACT
    g.run_to(Phase.ADVANCE)
    assert g.where(106) == g.where(107) == "G6"  # the nearest that it knows of
    g.run_to(Phase.PREP_FIRE)
    assert (g.men(316), g.has(106, Flag.BERSERK)) == (0, True)


def test_a_broken_leader_has_no_leadership(game):
    g = game(plain()).put(306, "G8").during(Phase.PREP_FIRE)
    g.put(106, "G5").put(107, "G5", 135, flags=Flag.LEADER_BROKEN)
    assert g.power(106, 306) == g.power(107, 306)
    assert g.call("effective_morale", x=g.unit(107)).a == 7
    assert rallies(g, 107, Flag.LEADER_BROKEN) == pytest.approx(1 - more_than(8), abs=0.06)


def test_leadership_adds_to_fire(game):
    g = game(plain()).put(306, "G8").during(Phase.PREP_FIRE)
    assert [g.put(106, "G5", *leader).power(106, 306) for leader in ((), (139,), (136,), (135,))] == [
        4,
        4.5,
        5,
        5.5,
    ]


def test_morale_7_with_leadership_2_is_9(game):
    g = game(edit(plain(), "leaders", morale=12)).put(106, "C5", 136)
    assert g.call("effective_morale", x=g.unit(106)).a == 9
    assert breaks(g, 106, 3) == pytest.approx(more_than(9), abs=0.05)


def test_a_leader_takes_a_squad_two_hexes_further(game):
    g = game(plain()).put(106, "G1").put(107, "G1", 139).during(Phase.MOVEMENT)
    assert (g.move(106, "G6"), g.move(107, "G7")) == (Answer.OUT_OF_REACH, Answer.OBEYED)


@pytest.mark.parametrize(("leader", "taken_over"), [(135, True), (136, False)])
def test_the_computer_takes_over_when_leader_35_is_hit(game, leader, taken_over):
    g = game().put(106, "C5", leader).put(306, "FF9").during(Phase.PREP_FIRE)
    g.call("lose_leader", x=g.unit(106))
    g.listen([Kind.ORDER])
    asked = set()
    while not g.peek("game_over"):
        g.call("advance_game")
        asked.add(g.peek("ordering_side"))
    assert (0 not in asked, bool(g.events), g.where(106) != "C5") == (taken_over,) * 3


@pytest.mark.parametrize(("keys", "taken_over"), [("", 1), ("L", 0), ("LL", 1)])
def test_the_loss_of_leader_35_is_an_option_that_a_saved_game_keeps(player, keys, taken_over):
    p, other = player(plain()), player(plain())
    p.to_setup()
    p.type(f"B{keys}")
    p.expect("You lose command" if taken_over else "You play on")
    p.press("B")
    p.save()
    other.saves.update(p.saves)
    other.load().call("lose_leader", x=2 * other.read("unit_leader", 40)[::2].index(35))
    assert other.peek("leaderless") == taken_over


@pytest.mark.parametrize(("side", "told"), [(0, True), (1, False)])
def test_the_result_tells_a_person_that_he_lost_his_command(player, side, told):
    p = player(plain()).start()
    p.poke("leaderless", 1, index=side)
    p.play_out()
    assert p.sees("command lost with leader 35") == told


def test_units_begin_hidden_and_are_not_on_the_enemys_map(player):
    p = player(plain()).start()
    assert not any(flags & Flag.SPOTTED for flags in p.read("unit_flags", 40))
    standing = {byte >> 2 for byte in p.read("hexes", 3276)[2::3]} - {0}
    assert standing
    assert max(standing) < shape_number("second_counter")


def test_moving_or_firing_in_sight_or_being_adjacent_spots_a_unit_for_good(game):
    g = game(plain({"G3": WOODS, "F3": WOODS, "H3": WOODS, "F2": WOODS, "H2": WOODS}, lethality=1))
    for number, where in ((106, "G1"), (107, "K9"), (108, "K9"), (109, "K9"), (306, "G9")):
        g.put(number, where, flags=0)
    g.during(Phase.PREP_FIRE).area_fire(108, "K5")
    g.during(Phase.MOVEMENT).move(106, "G2")
    g.move(107, "K8")
    assert [g.has(n, Flag.SPOTTED) for n in (106, 107, 108, 109, 306)] == [False, True, True, False, False]
    assert g.put(110, "G6", flags=0).move(110, "G10") == Answer.OBEYED
    assert (g.where(110), g.has(306, Flag.SPOTTED)) == ("G8", True)  # it stops at what it has found
    assert g.put(111, "G2").move(111, "G1") == Answer.OBEYED
    assert g.has(111, Flag.SPOTTED) and g.blocker(306, "G1")


def test_the_computer_does_not_act_on_hidden_units(game):
    def orders(where, flags):
        g = game(plain()).put(106, where, flags=flags).put(306, "M5").put(307, "N5")
        g.listen([Kind.ORDER])
        for phase in (Phase.PREP_FIRE, Phase.MOVEMENT):
            g.during(phase, DEFENDER).call("computer_orders")
        return g.events

    assert orders("H2", 0) == orders("B9", 0) != orders("H2", Flag.SPOTTED)


def test_a_blank_screen_stands_between_two_people(game):
    g = game().put(106, "C5", flags=0).put(306, "C7", flags=0).during(Phase.MOVEMENT).show((0, 0))
    g.take_over()
    g.type("FY")
    g.expect("Defender player is next")
    assert not g.peek("map_shown")


def test_each_has_his_own_map_and_a_list_of_what_he_has_spotted(game):
    g = game().put(106, "C5", flags=0).put(107, "C4", 138, 120, flags=BROKEN).put(306, "C7", flags=0)
    g.during(Phase.DEFENSIVE_FIRE).show((0, 0)).take_over()
    edges = [shape_number("counter_edge") in g.drawn(named_hex(name)) for name in ("C4", "C5", "C7")]
    assert edges == [True, False, True]
    g.type("RE")
    assert [row.strip() for row in g.text() if "SQD" in row] == ["SQD 107 14 MEN LDR 138 LMG 120 C4"]

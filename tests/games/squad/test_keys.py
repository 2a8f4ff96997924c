"""Running the game by its keys (docs/squad.md, Starting; Counters)."""

import re
from pathlib import Path

import pytest

from pipeline.model.catalogue import counter_shape, shape_number
from pipeline.model.hexgrid import named_hex
from tests.games.squad.game import FAILED, WOODS, Flag, Phase, board, force, plain
from tests.harness.scenarios import bundled, edit, template

ESC = "\x1b"
NO_RULES = {"In a playtest", "Where it differs"}


def test_the_tests_cite_each_heading_of_rules_in_the_manual_and_no_other():
    here = Path(__file__).parent
    headings = re.findall(r"^##+ (.+)", (here.parents[2] / "docs/squad.md").read_text(), re.MULTILINE)
    source = "".join(path.read_text() for path in here.glob("test_*.py"))
    citations = re.findall(r"\(docs/squad\.md, (.+?)\)", source)
    assert {heading for each in citations for heading in each.split("; ")} == set(headings) - NO_RULES


@pytest.fixture
def forces(player):
    """At the screen of the forces, in Harassment."""
    p = player(bundled("harassment"))
    p.to_setup()
    p.press("B")
    return p


def test_the_scenario_is_the_images_or_the_players_own(forces):
    forces.expect("Normandy Breakout")
    forces.type(f"DO7\r{ESC}")
    assert forces.sees("After turn 7") and not forces.sees("Normandy")
    forces.press("O")
    assert forces.sees("After turn 10") and forces.sees("Normandy")


def test_the_nations_that_are_chosen_take_the_field(forces):
    forces.type("1B")
    forces.expect("Russian set-up")
    forces.expect("SQD 103 HIDN 14 MEN")


def test_the_computer_plays_either_side(player):
    p = player(board()).start(players=("computer", "human"))
    p.expect("German set-up")
    before = force(p, 0)
    p.play_on()
    assert p.peek("ordering_side") == 1 and force(p, 0) != before


def test_a_design_has_squads_weapons_areas_turns_and_a_margin(forces):
    forces.type(f"DA2\rB4\rC24\rD25\rEFFJG6\rH14\rI30\rJ34\rKOLTMPNQO4\rP9\r{ESC}")
    forces.expect(
        "American F1-J10 Defender German O1-T10 Goal P1-Q10 After turn 4 the attacker must lead by 9"
    )
    forces.press("B")
    attackers, defenders = force(forces, 0), force(forces, 1)
    assert (list(attackers), list(defenders)) == ([2, 3, 4], list(range(6, 15)))
    assert sorted(n for unit in attackers.values() for n in unit["weapons"]) == [24, 25]
    assert not any(unit["weapons"] for unit in defenders.values())  # it has no elite squad for them
    assert [sum(bool(u["leader"]) for u in side.values()) for side in (attackers, defenders)] == [3, 5]
    assert {unit["hex"][0] for unit in attackers.values()} <= set(range(5, 10))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (f"A17\r{ESC}", "first or west is after its last"),
        (f"FH{ESC}", "areas overlap"),
        (f"MANA{ESC}", "all off the board"),
        (f"A0\rB0\r{ESC}1B", "side has no squad"),
        ("C19\r", "out of range"),
        ("O0\r", "out of range"),
        ("P300\r", "out of range"),
    ],
)
def test_a_design_that_cannot_be_played_is_refused(forces, keys, words):
    forces.type(f"D{keys}")
    forces.expect(words)


def test_only_the_last_two_digits_of_a_number_count(forces):
    forces.type("DA30705\r")
    forces.expect("Attacker first squad 205")


def test_set_up_by_hand(game):
    g = game().put(106, "C5", 135, 120, flags=0).put(107, "D5", 136, flags=0).during(Phase.SET_UP).show()
    g.press("\r")
    g.point("F5").press("\r")
    g.expect("outside your area")
    g.point("C5").type("\rW\r")
    for keys in ("PB", "PA"):
        g.point("C4").type(keys if keys == "PB" else "P")
        g.point("D5").press("\r")
    assert (g.where(106), g.leader(106), g.leader(107), g.weapons(107)) == ("C4", 36, 35, [20])


def test_set_up_by_the_computer(player):
    p = player(board()).start()
    offered = force(p, 0)
    p.type("CY")
    p.expect("movement")
    assert force(p, 0) == offered


def test_play_begins_with_turn_1_once_both_have_set_up(player):
    p = player(board()).start(players=("human", "human"))
    phases = []
    for _ in range(3):
        p.take_over()
        phases.append(p.text()[19].strip())
        p.play_on()
    assert phases == [f"Turn 1/10  {who}" for who in ("Russian set-up", "German set-up", "Russian movement")]


def test_the_status_line(game):
    g = game().put(307, "T4", 338, 324, men=9, flags=Flag.SPOTTED | Flag.LEADER_BROKEN | Flag.MOVED)
    g.put(300, "FF9", 335, 328, 320, men=1, flags=Flag.BROKEN).put(316, "AA10", flags=Flag.BERSERK)
    g.poke("held_number", 28 | FAILED, g.unit(300))
    g.during(Phase.ADVANCING_FIRE, mover=1).show((1, 0))
    g.expect("SQD 307 9 MEN LDR 338 BRKN MMG 324 STGUP T4")
    g.type("RU")
    g.expect("SQD 300 HIDN BRKN 1 MAN SMOK LDR 335 HMG 328 BRKN LMG 320 FF9")
    g.expect("SQD 316 HIDN BSRK! 4 MEN AA10")


def test_squads_are_taken_in_any_order_and_may_be_put_down_again(game):
    g = game(plain()).put(106, "C5").put(107, "G5").put(108, "G5").during(Phase.MOVEMENT).show()
    before = g.digest()
    g.type("  ")
    g.expect("SQD 108 14 MEN G5 and 1 more")
    g.type("\r")
    g.expect("SQD 108 can spend 8")
    g.type(f"{ESC}L")
    g.expect("SQD 107 14 MEN G5 SQD 108 14 MEN G5")
    assert g.digest() == before


def test_fire_that_is_blocked_costs_nothing(game):
    g = game(edit(board(), "weapons", malfunction=0))
    g.put(315, "N2", 335, 324, flags=0).put(102, "G8").put(103, "E5").during(Phase.DEFENSIVE_FIRE)
    before = g.show((1, 0)).digest()
    g.press("\r")
    g.expect("by area SQD 103 14 MEN E5")  # the cursor has gone to the one that can be hit
    g.point("G8").expect("Sight N2 to G8: blocked in J6")
    g.press("\r")
    g.expect("out of sight")
    assert g.digest() == before
    g.point("N2").type("\rX")
    g.expect("SQD 315 fires at the area of E5")


def test_only_x_fires_on_friends(game):
    g = game(plain(lethality=32, nerve=12)).put(106, "G5").put(107, "G6").during(Phase.PREP_FIRE).show()
    before = g.digest()
    g.type("\rS\r")
    g.expect("Your own men are there: only X fires.")
    assert g.digest() == before
    g.point("G5").type("\rSX")
    assert g.men(107) < 14


@pytest.mark.parametrize(
    ("at", "why"), [("G5", "nothing to fire at"), ("G7", "out of sight"), ("Z5", "out of range")]
)
def test_return_on_friends_offers_x_only_if_that_would_fire(game, at, why):
    g = game(plain({"G6": WOODS})).put(106, "G5").put(107, at).during(Phase.PREP_FIRE).show()
    g.type("\r")
    g.point(at).type("\r")
    g.expect(why)


def test_a_player_who_hits_his_own_leader_35_loses_his_command_at_once(game):
    g = game(plain(lethality=32)).put(107, "G6", 135, men=1)
    for number in (106, 108, 109, 110):  # a stack, so that some shot hits
        g.put(number, "G5")
    g.put(306, "FF9").during(Phase.PREP_FIRE).show().type("\rHSX")
    assert g.peek("leaderless") and g.peek("game_over")


def test_a_unit_keeps_the_factors_that_it_has_not_used(game):
    g = game(plain({"G4": WOODS})).put(106, "G5").put(107, "C5").during(Phase.MOVEMENT).show()
    g.type("\rW")
    g.expect("SQD 106 can spend 8; here 4")
    marked = [shape_number("mark") in g.drawn(named_hex(name)) for name in ("G1", "G2", "K5")]
    assert marked == [False, True, True]
    g.type("\rS\r \r")
    g.expect("SQD 106 can spend 4")
    g.press(ESC)
    assert shape_number("mark") not in g.drawn(named_hex("G2"))


def test_the_player_ends_each_phase(game):
    g = game().put(106, "C5").during(Phase.PREP_FIRE).show()
    g.type("FN")
    g.expect("prep fire")
    g.type("FY")
    g.expect("movement")


def test_what_the_computer_did_can_be_read_afterwards(game):
    g = (
        game(plain(lethality=8, nerve=12))
        .put(106, "G5")
        .put(306, "G7", 335, flags=0)
        .during(Phase.MOVEMENT)
        .show()
    )
    g.type("FY")
    g.expect("T1 G5: SQD 306 fires SQD 106 loses")
    g.expect("T1 G7 SQD 306 is spotted in G7")


def test_without_its_leader_35_a_game_plays_itself_out(game):
    g = game().put(106, "C5", 135).put(306, "FF9").during(Phase.PREP_FIRE)
    g.call("lose_leader", x=g.unit(106))
    g.show().type("FY")
    assert g.peek("game_over")
    g.press_until(" ", lambda: g.at_result)
    g.press("R")
    assert g.text()[0].split() == ["Reports", "Turn", "10"]


def test_losses_are_told_to_both_sides_and_morale_only_to_its_own(game):
    g = (
        game(edit(plain(lethality=16, nerve=0), "squads", morale=2))
        .put(106, "G5")
        .put(306, "G7")
        .put(307, "FF9")
    )
    g.during(Phase.PREP_FIRE).show((0, 0)).take_over()
    g.type("\r\r")
    assert g.has(306, Flag.BROKEN)
    assert g.sees(f"SQD 106 fires at SQD 306 in G7 SQD 306 loses {10 - g.men(306)} m") and not g.sees(
        "breaks"
    )
    g.type("FY")
    g.take_over()
    g.press("B")
    g.expect("G7: SQD 106 fires SQD 306 breaks")


def test_the_result_counts_kia_wia_and_mia(player):
    p = player(template("squad")).start(players=("computer", "computer"))
    p.play_out()
    fallen = p.read("fallen_low", 6)
    assert sum(fallen) > 10
    p.expect("Killed (KIA) {} {} Wounded (WIA) {} {} Fled (MIA) {} {}".format(*fallen))
    p.press("N")
    p.expect("Begin the battle")


@pytest.mark.parametrize("mover", [0, 1])
def test_a_hex_in_close_combat_shows_the_mover_s_marker_however_crowded(game, mover):
    g = game(plain()).put(101, "G5").put(102, "G5").put(303, "G5").put(304, "G5")
    g.during(Phase.ADVANCE, mover).show((mover, 1 - mover)).point("G5")
    assert counter_shape(mover, g.scenario.rules.counters.index("close combat")) in g.drawn(named_hex("G5"))

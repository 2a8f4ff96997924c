"""The commands and reports that the squad game shares with the other games."""

import pytest

from pipeline.machines.emulator import ESCAPE, PANEL_ROW, RETURN
from pipeline.model.hexgrid import hex_name
from pipeline.model.patches import PatchPaint
from pipeline.model.scenario import Row
from tests.games.squad.game import GOAL, SHELL_HOLES, STONE, WHEAT, Phase, board, plain
from tests.harness.scenarios import edit


def cursor(g):
    return hex_name(tuple(g.read("cursor_x", 2)))


def test_the_panel_tells_which_keys_would_do_something(game):
    g = game(plain()).put(106, "C5").during(Phase.PREP_FIRE).show()
    g.expect("RETURN: fire SPACE: next F: finish ?")
    g.press(RETURN)
    g.expect("RETURN:fire X:area")
    g.type("WX ")
    g.point("C5").expect("SQD 106 14 MEN C5 RETURN: end the phase")


def test_a_status_of_two_rows_leaves_the_key_that_gives_the_order_in_view(game):
    g = game(plain()).put(101, "C5", 135, 132, 134).during(Phase.ADVANCE).show()
    assert g.text()[-1].rstrip() == "RETURN: advance  SPACE: next  ?: help"


def test_n_goes_through_the_squads_in_a_hex_but_not_the_hidden(game):
    g = game(plain()).put(106, "C5").put(306, "G5").put(307, "G5", flags=0).put(308, "G5")
    g.during(Phase.MOVEMENT).show().press("N")
    g.expect("no other squad here")
    g.point("G5")
    for number in (306, 308, 306):
        g.expect(f"SQD {number} 10 MEN G5 and 1 more (N: next)")
        g.press("N")


def test_o_lists_the_squads_that_can_act_and_orders_one(game):
    g = game(plain()).put(106, "C5").put(107, "AA9", 135, 120).put(108, "G5").put(306, "FF9")
    g.poke("unit_mf", 0, g.unit(108))
    g.during(Phase.MOVEMENT).show().press("O")
    assert g.sees("A SQD 106 (14) C5 B SQD 107 (14) LDR AA9 LMG") and not g.sees("SQD 108")
    g.type(f"BW{RETURN}")
    assert g.where(107) == "AA8"


def test_t_goes_to_each_block_of_the_goal_in_turn(game):
    scenario = board()
    scenario.tables["areas"].append(Row({"area": GOAL, "part": 2, "from": 0, "to": 1 + 2 * 256}))
    g = game(scenario).put(106, "G5").during(Phase.MOVEMENT).show()
    visited = [g.press("T") or cursor(g) for _ in range(3)]
    assert visited == ["DD5", "B2", "DD5"]  # column A, which has the second's middle, is off the board


def test_m_shows_the_ground_and_the_squads_that_are_known_and_jumps(game):
    g = (
        game(plain({"D5": STONE, "E5": WHEAT, "F5": SHELL_HOLES}, sides={("N5", 0): "road"}))
        .put(106, "C5")
        .put(306, "H5")
    )
    g.put(307, "J5", flags=0).put(107, "L5").put(308, "L5").during(Phase.ADVANCE).show().press("M")
    g.press("W")
    counters = {(each.column - 4, each.paint) for each in g.patches if 50 < each.top < 90}
    assert {(2, PatchPaint.FIRST_SIDE), (7, PatchPaint.SECOND_SIDE)} <= counters
    assert (9, PatchPaint.SECOND_SIDE) not in counters
    g.press(RETURN)
    assert g.at_map and cursor(g) == "C4"


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("T", "Wall 4 11 Cliff - 16 Uphill/stairs +3 Smoke +2 10 2"),
        ("T", "Stone house +2 6 2 1"),
        ("C", "At the next hex 50 From a higher level 20"),
        ("O", "major victory 7 decisive victory 45"),
        ("S", "Men in the goal 14 0"),
        ("E", "nothing to list"),
        ("B", "0 in all"),
    ],
)
def test_a_report_has_the_scenarios_own_figures(game, key, words):
    g = game(edit(board(climb_cost=3, point_blank=50), "settings", major_victory=7)).put(106, "DD5")
    g.put(306, "DD8", flags=0).during(Phase.MOVEMENT).show().type(f"R{key}")
    g.expect(words)
    g.type(ESCAPE * 2)
    assert g.at_map and "movement" in g.text()[PANEL_ROW]

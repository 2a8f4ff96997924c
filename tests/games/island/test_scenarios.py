"""What the map sheets print of each scenario, and the checks' errors."""

import pytest

from pipeline.games.island.tables import CLASSES
from pipeline.machines.sim.emulator import Sim, sim_program
from pipeline.model.findings import Findings
from pipeline.model.hexmap import WATER
from pipeline.scenario.checks import cross_check
from tests.harness.scenarios import bundled, column, edit, template


def test_saipan_lands_six_marine_units_and_then_one_a_turn():
    saipan = bundled("saipan")
    assert column(saipan, "turns", "allied_reinforcements") == [6] + [1] * 14
    assert column(saipan, "turns", "allied_support") == [12] * 15
    first = [r.values for r in saipan.tables["units"] if r.values["x"] is None and r.values["arrival"] == 1]
    assert [(unit["side"], CLASSES[unit["class"]]) for unit in first] == [(0, "marines")] * 6
    assert all(r.values["x"] is not None for r in saipan.tables["units"] if r.values["side"])


def test_okinawas_reinforcements_may_all_invade_or_use_any_land_hex_of_the_north_or_east_edge():
    okinawa = bundled("okinawa")
    land = {at for at, each in okinawa.map.hexes.items() if each.terrain != WATER}
    edges = {(x, y) for x, y in land if y == 0 or x == okinawa.map.columns - 1}
    areas = {n: {(r["x"], r["y"]) for r in okinawa.values["entries"] if r["area"] == n} for n in (1, 2)}
    assert areas[1] == edges and areas[2] and not areas[2] & land
    due = [row for row in okinawa.values["units"] if row["x"] is None]
    assert [(row["side"], row["entry"], row["invasion"]) for row in due] == [(0, 1, 2)] * 38


@pytest.mark.parametrize("variation", ["", "scenario-2", "scenario-3"])
def test_leytes_reinforcements_have_the_printed_factors(variation):
    printed = {"2-3-5", "3-2-5", "5-5-5", "2-3-6", "4-6-5", "1-2-6", "1-3-3", "6-8-5", "4-2-10"}
    due = {(row["side"], row["number"]) for row in bundled("leyte").values["units"] if row["x"] is None}
    units = [
        row for row in bundled("leyte", variation).values["units"] if (row["side"], row["number"]) in due
    ]
    used = {"{attack}-{defence}-{movement}".format_map(row) for row in units}
    assert used == printed


@pytest.mark.parametrize(
    ("name", "variation", "span"),
    [
        ("saipan", "", ((1, 6, 15), (15, 7, 13))),
        ("okinawa", "", ((1, 4, 12), (20, 5, 1))),
        ("okinawa", "scenario-1", ((1, 4, 12), (12, 4, 23))),
        ("leyte", "", ((1, 10, 20), (26, 12, 23))),
        ("leyte", "scenario-2", ((9, 11, 5), (17, 12, 5))),
        ("leyte", "scenario-3", ((18, 12, 7), (26, 12, 23))),
    ],
)
def test_a_scenario_begins_and_ends_as_printed(name, variation, span):
    scenario = bundled(name, variation)
    dates = {r.values["turn"]: (r.values["month"], r.values["day"]) for r in scenario.tables["turns"]}
    ends = (scenario.settings.values[end] for end in ("first_turn", "last_turn"))
    assert tuple((turn, *dates[turn]) for turn in ends) == span
    with Sim(sim_program(scenario)) as sim:
        sim.begin(1, ("passive", "passive"))
        sim.call("play_battle")
        assert len(sim.states) == span[1][0] - span[0][0] + 1


@pytest.mark.parametrize(
    ("table", "where", "values", "words"),
    [
        ("settings", None, {"first_turn": 7}, "first_turn is 7; allowed: up to last_turn, 6"),
        ("settings", None, {"last_turn": 8}, "has no row for turn 7, 8"),
        ("turns", {"turn": 1}, {"day": 30}, "day is 30; in month 2"),
        ("crt_columns", {"combat_row": 0, "column": 2}, {"differential": -7}, "allowed: from -6"),
        ("crt_columns", {"combat_row": 4, "column": 9}, {"column": 10}, "the row rough lacks column 9"),
        ("terrain", {"name": "Rough"}, {"combat_row": 5}, "combat_row is mountain, which crt_columns lacks"),
        ("terrain", {"name": "Rough"}, {"code": 2}, "has no row for T5"),
        ("crt_results", {"die_roll": 6}, {"die_roll": 5}, "no row for a die_roll of 6"),
        ("units", {"name": "Guard"}, {"x": 9, "y": 5}, "Guard starts at 9,5, as does 2 Bn"),
        ("units", {"name": "Guard"}, {"x": 0, "y": 0}, "Guard starts at 0,0, where no unit can stand"),
        ("units", {"name": "Tanks"}, {"entry": 0}, "Tanks has no hex and no entry"),
        ("units", {"name": "Tanks"}, {"invasion": 3}, "invasion is 3, but entries has no such area for blue"),
    ],
)
def test_check_refuses(table, where, values, words):
    cross_check(edit(template("island"), table, where, **values), findings := Findings())
    assert findings.errors == 1 and any(words in problem.message for problem in findings.problems)

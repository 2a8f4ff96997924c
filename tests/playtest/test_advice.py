"""Warnings, the figures that make a battle even, and sweeps."""

import json
import re
import shutil
from random import Random

import pytest

from pipeline.playtest.advice import even_marks, warnings
from pipeline.playtest.intervals import median
from pipeline.playtest.runner import play_series
from pipeline.playtest.sweep import parse_sweep
from pipeline.scenario.folder import template_folder
from tests.harness.scenarios import bundled, edit, template


@pytest.mark.parametrize("count", [6, 15, 100])
def test_the_interval_of_a_median_holds_it_19_times_in_20(count):
    dice = Random(count)
    found = (median([dice.expovariate(1) for _ in range(count)]) for _ in range(2000))
    assert 0.935 < sum(each.low <= 0.6931 <= each.high for each in found) / 2000 < 0.985


@pytest.mark.parametrize(
    ("name", "table", "where", "values"),
    [
        ("arnhem", "settings", None, {"axis_handicap": 600}),
        ("saipan", "settings", None, {"allied_handicap": 300}),
        ("clervaux", "settings", None, {"minor_defeat": 600, "minor_victory": 620, "major_victory": 700}),
        ("coral-sea", "victories", {"winner": 0}, {"lead": 250}),
    ],
)
def test_the_advice_makes_a_battle_more_even_on_other_seeds(name, table, where, values):
    scenario = edit(bundled(name), table, where, **values)
    before = play_series(scenario, range(80))
    for mark in list(scenario.rules.even_marks(scenario.values, round(median(before.margins).value))):
        mark.row[mark.column] = max(mark.wanted, mark.least)
    after = play_series(scenario, range(100, 180))
    assert abs(after.wins(0) - after.wins(1)) <= 24 < abs(before.wins(0) - before.wins(1))


def test_the_advice_must_be_repeated_for_a_computer_that_plays_to_the_score():
    scenario = edit(bundled("trigh-capuzzo"), "settings", axis_handicap=400)
    for first in range(0, 400, 100):  # other seeds each time, or the advice would only fit those
        lead = round(median(play_series(scenario, range(first, first + 100)).margins).value)
        for mark in list(scenario.rules.even_marks(scenario.values, lead)):
            mark.row[mark.column] = max(mark.wanted, mark.least)
    after = play_series(scenario, range(400, 500))
    assert abs(after.wins(0) - after.wins(1)) <= 35


def test_the_advice_has_the_modders_own_names_and_says_when_it_is_not_enough():
    (advice,) = even_marks(play_series(edit(template("corps"), "settings", axis_handicap=3000), range(10)))[
        -1:
    ]
    assert (advice.name, advice.now, advice.is_enough) == ("red_handicap", 3000, True)
    assert advice.even.low <= advice.even.value <= advice.even.high < 500
    (advice,) = even_marks(play_series(template("squad"), range(10), ("passive", "computer")))
    assert (advice.name, advice.even.value, advice.is_enough) == ("margin", 1, False)


def test_a_formation_that_never_moves_and_a_quiet_objective_are_named():
    scenario = template("corps")
    name = next(
        row["id"] for row in scenario.values["formations"] if (row["side"], row["regiment"]) == (0, 1)
    )
    edit(scenario, "battalions", {"side": 0}, movement=0)
    told = "\n".join(warnings(play_series(scenario, range(10), ("computer", "passive"))))
    assert re.search(f"^Blue forces that never move.*{name}", told, re.MULTILINE) and "Red forces" not in told
    assert re.search("^Objectives that never change hands.*Sellac", told, re.MULTILINE)
    assert "move" not in "".join(warnings(play_series(template("corps"), range(10))))


def test_a_division_whose_regiments_do_the_fighting_is_not_called_idle():
    series = play_series(bundled("bastogne"), range(1, 11))
    assert not series.tally.formations[0, "4 ARMD"].first_fights  # it has only its HQ
    assert "4 ARMD" not in "".join(warnings(series))


def test_a_range_without_a_step_has_both_its_ends():
    assert parse_sweep("a=50%:150%", []).values == ["50%", "75%", "100%", "125%", "150%"]
    for last in range(3, 300):
        values = list(map(int, parse_sweep(f"a=3:{last}", []).values))
        assert (values[0], values[-1]) == (3, last) and values == sorted(set(values))[:9]


@pytest.fixture
def sweep(hexpress, tmp_path):
    folder = shutil.copytree(template_folder("corps"), tmp_path / "mine")
    return lambda *flags, **more: hexpress("playtest", "--scenario", folder, "--games", 2, *flags, **more)


def test_a_sweep_plays_each_value_on_the_same_seeds(sweep):
    document = json.loads(
        sweep("--sweep", "Blue handicap=0:200:100", "--players=passive,passive", "--json").out
    )
    base = [game["scores"][0] for game in document["games"]]
    found = {each["value"]: [game["scores"][0] for game in each["games"]] for each in document["sweep"]}
    assert found == {str(gift): [score + gift for score in base] for gift in (0, 100, 200)}


@pytest.mark.parametrize(("values", "same"), [("50%:150%:50%", "100%"), ("-2:+2:2", "+0")])
def test_a_sweep_of_a_column_scales_or_shifts_the_chosen_rows(sweep, values, same):
    document = json.loads(
        sweep("--sweep", f"battalions.strength={values}", "--where", "side=red", "--json").out
    )
    assert [each["value"] for each in document["sweep"] if each["games"] == document["games"]] == [same]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--sweep weather", "needs a setting or a column, and its values"),
        ("--sweep weather=5:1", "is not a rising range"),
        ("--sweep weather=1:5:0", "is not a rising range"),
        ("--sweep weather=1:9999:1", "has 9999 values; allowed: up to 50"),
        ("--sweep wether=1,2", "did you mean weather?"),
        ("--sweep weather=1,9", "--sweep weather=9: weather"),
        ("--sweep battalions.x=1,38", "--sweep x=38"),
        ("--sweep battalions.strength=1,2 --where side=green", "green"),
        ("--sweep battalions.strength=1,2 --where blue", "needs a column and a value"),
        ("--where side=blue", "give --sweep too"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_game(sweep, flags, message):
    refused = sweep(*flags.split(), code=1)
    assert message in refused.err and not refused.out

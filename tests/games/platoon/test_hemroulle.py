"""The city, the forts and the wagons each matter at Hemroulle (fixtures/hemroulle/README.md)."""

from functools import cache

import pytest

from pipeline.playtest.runner import play_series
from tests.games.platoon.board import ALLIED, AXIS
from tests.harness.scenarios import bundled, edit

SEEDS = range(1000, 1100)


def open_city(scenario):
    return edit(scenario, "terrain", {"name": "City"}, cost=2, truck_cost=4, obstacle=0, cover=0)


def no_forts(scenario):
    return edit(scenario, "factors", fortification=0)


def slow_wagons(scenario):
    return edit(scenario, "types", {"name": "Wagon"}, movement=1)


@cache
def as_it_is():
    return play_series(bundled("hemroulle"), SEEDS)


@pytest.mark.soak
@pytest.mark.parametrize(("change", "side"), [(open_city, AXIS), (no_forts, AXIS), (slow_wagons, ALLIED)])
def test_without_it_the_battle_tips(change, side, record_property):
    series = play_series(change(bundled("hemroulle")), SEEDS)
    record_property(
        "figures", f"hemroulle, {change.__name__}: wins {series.wins(ALLIED)} and {series.wins(AXIS)}"
    )
    assert series.change_from(as_it_is()).favours == side

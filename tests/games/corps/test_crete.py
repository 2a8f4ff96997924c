"""Crete turns on Maleme: the Germans attack it at once, and land there only while they hold it."""

import pytest

from pipeline.games.corps.tables import BATTALIONS
from pipeline.layout.hexes import COLUMN_SIZE, RECORD_SIZE
from pipeline.machines.sim.events import AWAY, Kind
from pipeline.model.hexgrid import distance
from pipeline.scenario.coordinates import hex_of
from tests.games.corps.hooks import OWNER
from tests.harness.events import Battle
from tests.harness.player import Player
from tests.harness.scenarios import bundled, edit

GERMAN, MOUNTAIN_DIVISION = 1, 3
MALEME = (7, 4)
AIRLIFT, CALLED_OFF = 5, 16  # turns
COMPUTERS = ("computer", "computer")


def units_of(scenario, **wanted):
    rows = (row.values for row in scenario.tables["battalions"])
    return {BATTALIONS.slot_of(row) for row in rows if wanted.items() <= row.items()}


def landed(battle):
    """The mountain battalions that have come, and where each is."""
    units = units_of(battle.scenario, side=GERMAN, division=MOUNTAIN_DIVISION)
    return {unit: at for unit in units if (at := battle.located(unit)) != AWAY}


def is_german(battle):
    return bool(battle.peek("hexes", MALEME[0] * COLUMN_SIZE + MALEME[1] * RECORD_SIZE) & OWNER)


def test_maleme_is_the_real_airfield():
    assert hex_of((35.529, 23.834), bundled("crete").map) == MALEME


@pytest.mark.parametrize("seed", range(1, 21))
def test_the_german_computer_attacks_maleme_on_the_first_turn(seed):
    battle = Battle(bundled("crete"), seed, COMPUTERS)
    battle.listen([Kind.FIGHT])
    battle.play_turn()
    assert any(e.kind == Kind.FIGHT and e.first == GERMAN and (e.x, e.y) == MALEME for e in battle.events)


def test_the_mountain_division_lands_at_maleme_only_while_the_germans_hold_it():
    waits = 0
    for seed in range(1, 21):
        battle, before = Battle(bundled("crete"), seed, COMPUTERS), {}
        while not battle.over:
            battle.play_turn()  # up to the next turn's arrivals
            now = landed(battle)
            if new := now.keys() - before.keys():
                assert is_german(battle) and battle.turn >= AIRLIFT
                assert all(distance(now[unit], MALEME) <= 4 for unit in new)  # a full field overflows
            waits += battle.turn >= AIRLIFT and not now
            before = now
        assert before or not is_german(battle)
    assert waits, "in no game was the airfield taken late"


def test_without_maleme_nothing_lands_and_the_invasion_is_called_off():
    battle = Battle(bundled("crete")).until()
    assert not is_german(battle) and not landed(battle) and battle.turn <= CALLED_OFF
    assert battle.scores[0] > battle.scores[GERMAN]


def test_with_maleme_the_whole_division_lands():
    scenario = edit(bundled("crete"), "battalions", {"side": 0, "x": MALEME[0], "y": MALEME[1]}, x=8, y=6)
    scenario.map.hexes[MALEME].owner = GERMAN
    battle = Battle(scenario)
    assert not landed(battle.until(AIRLIFT - 1)) and landed(battle.until(AIRLIFT))
    assert landed(battle.until()).keys() == units_of(scenario, side=GERMAN, division=MOUNTAIN_DIVISION)


def test_the_briefing_and_its_byline_fill_one_page():
    with Player(bundled("crete")) as player:
        _, page = player.to_setup()
    assert "By The Hexpress project, version 1.0" in page

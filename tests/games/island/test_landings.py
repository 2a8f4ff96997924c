"""What the computer makes of a chance to invade, its own or the enemy's."""

import pytest

from pipeline.machines.sim.emulator import Sim, sim_program
from pipeline.model.hexgrid import distance
from tests.games.island.board import BEACH, NE, SEA, beside
from tests.harness.scenarios import bundled, edit

OFFSHORE, ROAD_HEAD, TOWN = (0, 2), (12, 0), (10, 2)
SHORE = beside(OFFSHORE, NE)


@pytest.fixture
def coast(board):
    """The first side may come by land beside the town, or by sea at the far end of the map."""
    board.ground(OFFSHORE, SEA)
    board.ground(SHORE, BEACH)
    board.entry(ROAD_HEAD)
    board.entry(OFFSHORE, area=2)
    board.objective(0, TOWN, points_at_end=5)
    return board


@pytest.mark.parametrize(("turns_needed", "lands"), [(5, True), (6, False)])
def test_it_invades_if_enough_turns_are_left(coast, turns_needed, lands):
    unit = coast.unit(0, entry=1, invasion=2, movement=2, attack=9, arrival=2)
    coast.set("settings", last_turn=6)
    sim = coast.begin("computer", "passive")
    sim.poke("second_front", turns_needed - 1)
    sim.play_turn()
    sim.play_turn()
    assert (distance(coast.where(unit), OFFSHORE) <= 2) == lands


@pytest.mark.parametrize("attack", [1, 9], ids=["wary", "bold"])
@pytest.mark.parametrize(("invasion", "guarded"), [(2, [True, True, False]), (0, [False] * 3)])
def test_it_guards_a_beach_until_the_chance_to_invade_has_passed(coast, attack, invasion, guarded):
    coast.unit(0, entry=1, invasion=invasion, arrival=3, attack=9)
    guard = coast.unit(1, (2, 2), attack=attack, movement=1)
    coast.objective(1, TOWN, points_per_turn=1)
    coast.unit(0, (7, 8), attack=1)
    sim, seen = coast.begin("passive", "computer"), []
    sim.poke("lost_cause", 0)
    for _ in guarded:
        sim.play_turn()
        seen.append(coast.where(guard) == SHORE)
    assert seen == guarded


def test_okinawas_first_reinforcements_land_on_beaches_that_are_left_open():
    sim = Sim(sim_program(edit(bundled("okinawa"), "units", {"side": 1}, movement=0)))
    sim.begin(1)
    for _ in range(3):
        sim.play_turn()
    rows = [sim.peek("unit_y", unit) for unit in range(64) if sim.peek("units_arrival", unit) == 3]
    assert sum(row > 20 for row in rows) >= 3


def test_it_storms_a_beach_that_is_held(coast):
    unit = coast.unit(0, entry=1, invasion=2, movement=1, attack=9)
    coast.unit(1, SHORE, defence=1)
    coast.always("De")
    sim = coast.begin("computer", "passive")
    sim.poke("second_front", 0)
    sim.play_turn()
    assert coast.where(unit) == SHORE

"""The computer's ideas, each in a staged position."""

import pytest

from pipeline.games.carrier.tables import MISSIONS
from pipeline.model.hexgrid import distance
from tests.games.carrier import fleet as f
from tests.games.carrier.fleet import Battle, calm

NO_FORFEITS = ("objectives", None, {"penalty": 0})
EAST, SOUTH, WEST = 2, 4, 6


def with_mission(name, flagship, **values):
    return "task_groups", {"flagship": flagship}, {"mission": MISSIONS.index(name), **values}


def no_convoys(side):
    return "task_groups", {"side": side}, {"mission": MISSIONS.index("patrol")}


def goal(battle, unit):
    """After the computer has directed it."""
    battle.take(unit)
    battle.call("direct_group", x=unit)
    return battle.peek("group_goal_x", unit), battle.peek("group_goal_y", unit)


def flights(battle, unit):
    battle.take(unit)
    battle.call("direct_aircraft")
    phases, targets, heights = (battle.read(f"flight_{name}", 24) for name in ("phase", "target", "altitude"))
    return [(targets[n], heights[n]) for n in range(24) if phases[n]]


def blue_strikes(*changes):
    """It has lain low for long enough."""
    battle = Battle(calm(no_convoys(f.BLUE), with_mission("strike", "Resolute"), *changes))
    battle.poke("turn", battle.peek("lie_low") * battle.peek("length_end_day"))
    return battle


def red_strikes(*changes):
    return Battle(calm(NO_FORFEITS, no_convoys(f.RED), with_mission("transport", "AP 1"), *changes))


def test_the_flank_that_it_has_drawn_decides_a_forces_station():
    with blue_strikes() as battle:
        stations = []
        for flank in (EAST, WEST, SOUTH):
            battle.poke("approach", flank, f.BLUE)
            stations.append(goal(battle, f.BLUE_CARRIER))
        assert stations[:2] == [(11, 12), (3, 12)] and distance(stations[2], (7, 12)) in range(4, 7)


def test_a_defender_at_first_lets_its_quarry_come_to_it():
    with blue_strikes(NO_FORFEITS) as battle:
        battle.place(f.RED_CARRIER, (20, 14))
        battle.call("sight_group", x=f.RED_CARRIER)
        assert goal(battle, f.BLUE_CARRIER) == (20, 14)
        battle.poke("turn", battle.peek("turn") - 1)
        assert distance(goal(battle, f.BLUE_CARRIER), battle.where(f.BLUE_CARRIER)) <= 6


def test_carriers_close_until_their_bombers_carry_a_full_load():
    with blue_strikes(NO_FORFEITS) as battle:
        battle.take(f.BLUE_CARRIER)
        radius = battle.call("full_load_radius").a - battle.peek("press")
        for hexes, closes in ((radius + 1, True), (radius, False)):
            battle.place(f.RED_CARRIER, there := (5 + hexes, 14))
            battle.call("sight_group", x=f.RED_CARRIER)
            assert goal(battle, f.BLUE_CARRIER) == (there if closes else (5, 14))


def test_a_force_with_a_forfeit_to_lift_does_not_follow_its_quarry_away():
    with blue_strikes() as battle:
        battle.place(f.BLUE_CARRIER, (15, 13))
        battle.place(f.RED_CARRIER, (15, 2))
        battle.call("sight_group", x=f.RED_CARRIER)
        assert distance(goal(battle, f.BLUE_CARRIER), (7, 12)) <= 6
        battle.call("set_flags", a=battle.symbols["COMMITTED"], x=f.BLUE_CARRIER)
        assert goal(battle, f.BLUE_CARRIER) == (15, 2)


@pytest.mark.parametrize(
    ("guards", "hours_old", "closes"), [(True, 3, True), (True, 1, False), (False, 3, False)]
)
def test_only_a_convoys_guard_runs_down_a_stale_contact(guards, hours_old, closes):
    convoy = [with_mission("transport", "AP 1")] * guards
    with Battle(calm(NO_FORFEITS, no_convoys(f.RED), with_mission("strike", "Sovereign"), *convoy)) as battle:
        battle.poke("turn", battle.peek("lie_low") * battle.peek("length_end_day"))
        battle.place(f.RED_CARRIER, (14, 14))
        battle.place(f.BLUE_CARRIER, there := (14 - battle.peek("run_down") - 1, 14))
        battle.call("sight_group", x=f.BLUE_CARRIER)
        battle.poke("seen_freshness", battle.symbols["FRESH"] - 12 * hours_old, f.BLUE_CARRIER)
        assert goal(battle, f.RED_CARRIER) == (there if closes else (14, 14))


@pytest.mark.parametrize(("eighths", "follows"), [(2, True), (3, False)])
def test_a_convoys_guard_pays_a_small_forfeit_to_follow_its_quarry(eighths, follows):
    with red_strikes(
        with_mission("strike", "Sovereign"), ("objectives", None, {"penalty": eighths})
    ) as battle:
        battle.place(f.RED_CARRIER, (22, 2))
        battle.place(f.BLUE_CARRIER, there := (5, 14))
        battle.call("sight_group", x=f.BLUE_CARRIER)
        assert (goal(battle, f.RED_CARRIER) == there) == follows


@pytest.mark.parametrize(("margin", "stirs"), [(0, False), (1, True)])
def test_a_defender_stops_lying_low_when_a_quarry_is_close_to_its_base(margin, stirs):
    with blue_strikes(NO_FORFEITS) as battle:
        battle.poke("turn", 0)
        battle.place(f.RED_CARRIER, there := (16, 8))
        for unit in (f.RED_CARRIER, f.CONVOY):
            battle.call("sight_group", x=unit)
        battle.poke("alarm", distance(there, battle.where(f.PORT_AMBLE)) + margin)
        assert (goal(battle, f.BLUE_CARRIER) == there) == stirs


def test_it_remembers_a_lost_contact_but_not_a_sunken_one():
    with blue_strikes() as battle:
        battle.call("sight_group", x=f.RED_CRUISERS)
        battle.poke("seen_freshness", 0, f.RED_CRUISERS)
        battle.take(f.BLUE_CARRIER)
        assert battle.call("find_quarry").x == f.RED_CRUISERS
        for ship in range(40, 44):
            battle.call("lose_status", a=15, x=ship)
        assert battle.call("find_quarry").x == battle.symbols["NONE"]


def test_gunships_go_to_a_convoy_that_is_threatened():
    with red_strikes(with_mission("strike", "Summit", objective=1)) as battle:
        assert goal(battle, f.RED_CRUISERS) != battle.where(f.CONVOY)
        battle.place(f.BLUE_CRUISERS, (9, 3))
        battle.call("sight_group", x=f.BLUE_CRUISERS)
        assert goal(battle, f.RED_CRUISERS) == battle.where(f.CONVOY)


def test_carriers_with_no_quarry_join_a_distant_convoy():
    with red_strikes(with_mission("strike", "Sovereign")) as battle:
        battle.place(f.CONVOY, (1, 2))
        assert goal(battle, f.RED_CARRIER) == (1, 2)


def test_carriers_that_cover_a_convoy_close_up():
    leader = ("task_groups", {"flagship": "AP 1"}, {"task_force": 0, "task_force_command": 1})
    with red_strikes(leader, with_mission("cover", "Sovereign", task_force_command=0)) as battle:
        goal(battle, f.RED_CARRIER)
        assert MISSIONS[battle.peek("group_mission", f.RED_CARRIER)] == "escort"


def test_carriers_and_patrols_gather_off_the_base_that_a_convoy_threatens():
    with blue_strikes(NO_FORFEITS) as battle:
        battle.poke("ambush", battle.peek("air_transports"))  # so that the convoy is no quarry yet
        battle.call("sight_group", x=f.CONVOY)
        station = goal(battle, f.BLUE_CARRIER)
        assert station == goal(battle, f.BLUE_CRUISERS)
        assert distance(station, battle.where(f.PORT_AMBLE)) in range(4, 7)


@pytest.mark.parametrize(("drawn", "rallies"), [(0, True), (255, False)])
def test_bombarding_groups_rally_on_the_largest_in_some_battles(drawn, rallies):
    both = (with_mission("bombard", each, objective=2) for each in ("Sovereign", "Summit"))
    with red_strikes(*both) as battle:
        battle.poke("approach", drawn, f.RED)
        battle.poke("group_ships", 9, f.RED_CRUISERS)
        assert goal(battle, f.RED_CRUISERS) == (5, 5)
        assert goal(battle, f.RED_CARRIER) == (battle.where(f.RED_CRUISERS) if rallies else (5, 5))


def test_torpedoes_go_in_low_and_the_dive_bombers_apart():
    dive_bombers = ("squadrons", {"number": f.RED_SCOUTS + 1}, {"plane_type": 2})
    with red_strikes(dive_bombers, ("plane_types", {"name": "Tern"}, {"torpedo": 0})) as battle:
        battle.place(f.BLUE_CARRIER, (14, 12))
        battle.call("sight_group", x=f.BLUE_CARRIER)
        assert flights(battle, f.RED_CARRIER) == [(f.BLUE_CARRIER, f.LOW), (f.BLUE_CARRIER, f.MEDIUM)]


@pytest.mark.parametrize(("hour", "strikes"), [(7, False), (12, True)])
def test_a_force_saves_its_morning_strike_for_carriers_that_it_has_lost(hour, strikes):
    with blue_strikes() as battle:
        battle.poke("hour", hour)
        battle.place(f.RED_CARRIER, (8, 14))
        battle.place(f.RED_CRUISERS, (12, 14))
        for unit in (f.RED_CARRIER, f.RED_CRUISERS):
            battle.call("sight_group", x=unit)
        battle.poke("seen_freshness", 0, f.RED_CARRIER)
        assert bool(flights(battle, f.BLUE_CARRIER)) == strikes

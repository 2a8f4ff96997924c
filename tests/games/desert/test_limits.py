"""What chance would not find: the largest figures, the thickest crowds and the longest searches."""

from random import Random

import pytest

from pipeline.machines.sim.events import Kind
from pipeline.model.hexmap import Hex, HexMap
from tests.games.desert.field import BLUE, CLIFF, OPEN, RED, ROAD, ROUGH, UNARMED, UNITS, steps
from tests.harness.guards.battle import play_guarded
from tests.harness.guards.guarded import Guarded

RING = ((10, 4), (11, 4), (11, 5), (10, 6), (9, 5), (9, 4))  # around 10,5


def largest_map(plan, terrain):
    plan.scenario.map = HexMap(39, 28, {(x, y): Hex(terrain) for x in range(39) for y in range(28)})
    plan.change("settings", stacking=9)


def test_the_most_points_stop_at_the_largest_score(plan, begin):
    plan.change("settings", last_turn=63, allied_handicap=9999, stacking=9)
    plan.change("effects", targeted=250, distributed=250)
    for x in range(24):
        plan.objective(BLUE, x, 0, 30, 255)
    gun = plan.add(BLUE, "artillery", 10, 7, strength=40)
    for _ in range(9):
        for place in RING[:2]:
            plan.add(RED, "tank", *place, strength=1, points=250, firer=UNARMED)
    field = begin()
    for place in RING[:2]:
        field.must(gun, "shell", place)
        field.turn()
    assert field.scores() == (9999 + 24 * (2 * 30 + 255) + 18 * 250, 0)
    field.call("play_battle")
    assert field.scores() == (0xFFFF, 0) and field.peek("winner") == BLUE


@pytest.mark.parametrize(("figure", "percent", "mean"), [(250, 250, 0xFFFF), (250, 0, 0), (0, 250, 0)])
def test_fire_at_the_ends_of_the_tables_does_not_wrap(plan, begin, figure, percent, mean):
    plan.change("settings", dusk_hour=0)
    plan.change("effects", targeted=figure)
    plan.change("modifiers", percent=percent)
    tank = plan.add(BLUE, "tank", 2, 2, strength=40, morale=1)
    enemy = plan.add(RED, "artillery", 2, 5, "limbered", strength=40)
    field = begin()
    field.must(tank, "fire", partner=enemy)
    field.turn()
    assert (field.mean, field.of(enemy, "strength")) == (mean, 0 if mean else 40)


def test_the_last_fuel_and_the_last_round_can_be_spent_and_no_more(plan, begin):
    plan.change("targets", fuel_use=100)
    plan.change("firers", ammunition_use=100)
    plan.change("effects", targeted=1)
    mover, firer = plan.add(BLUE, "tank", 2, 2), plan.add(BLUE, "tank", 12, 2)
    enemy = plan.add(RED, "tank", 12, 4, firer=UNARMED)
    field = begin()
    field.must(mover, "move", (2, 9))
    field.must(firer, "fire", partner=enemy)
    field.turn()
    assert (field.at(mover), field.of(mover, "fuel"), field.of(firer, "ammunition")) == ((2, 3), 0, 0)
    assert field.order_of(mover) == field.order_of(firer) == "carry on"


def test_the_longest_move_is_24_hexes(plan, begin):
    largest_map(plan, OPEN)
    plan.change("terrain", wheel_cost=1)
    car = plan.add(BLUE, "reconnaissance", 0, 0, movement=24)
    field = begin()
    field.must(car, "move", (0, 27))
    assert steps(field.turn(), car) == [(0, y) for y in range(1, 25)]


def test_a_unit_of_the_computers_fires_though_it_is_beset_by_54(plan, begin):
    plan.change("settings", stacking=9)
    tank = plan.add(BLUE, "tank", 10, 5)
    for place in RING * 9:
        plan.add(RED, "tank", *place)
    field = begin()
    field.call("computer_orders")
    assert field.order_of(tank) == "fire"


def test_both_sides_crowding_into_one_hex_keep_the_limit(plan):
    plan.change("settings", last_turn=2, stacking=2)
    plan.change("effects", targeted=2, distributed=2)
    for side in (BLUE, RED):
        plan.objective(side, 10, 5, 30, 255)
    for unit in range(40):
        plan.add(unit % 2, "tank", 7 + 6 * (unit % 2), 3 + unit // 8, arrival=unit // 30, morale=4)
    assert play_guarded(plan.scenario, Random(1))["fights"] > 20


def test_a_way_too_long_for_steering_is_still_the_cheapest(plan, begin):
    largest_map(plan, OPEN)
    for x in range(38):
        plan.hex(x, 14).terrain = CLIFF
    cars = [plan.add(BLUE, "reconnaissance", 0, 13, movement=24) for _ in range(2)]
    field = begin()
    for car in cars:
        field.must(car, "move", (0, 15))
    events = [event for _ in range(7) for event in field.turn()]
    assert [(len(steps(events, car)), field.at(car)) for car in cars] == [(38 + 1 + 38, (0, 15))] * 2


@pytest.mark.parametrize("ground", ["walled", pytest.param("dear", marks=pytest.mark.soak)])
def test_the_computer_rations_its_searches_and_all_its_units_still_advance(plan, ground):
    """Tracks, feet and wheels take turns, so that no search serves the next unit."""
    largest_map(plan, ROUGH)
    plan.change("terrain", {"code": ROUGH}, foot_cost=9, wheel_cost=9, track_cost=9)
    plan.change("terrain", {"code": ROAD}, foot_cost=1, wheel_cost=1, track_cost=1)
    plan.change("terrain", {"code": CLIFF}, foot_cost=0)
    for x in range(39) if ground == "walled" else ():
        plan.hex(x, 10).terrain = CLIFF
    plan.objective(BLUE, 38, 27, 30, 255)
    plan.hex(38, 27).owner = RED
    for unit in range(UNITS - 1):
        plan.add(BLUE, ("tank", "infantry", "motorised")[unit % 3], unit // 3, 0, movement=24)
    plan.add(RED, "infantry", 0, 27)
    with Guarded(plan.scenario) as sim:
        sim.begin(1, ("computer", "passive"))
        sim.poke("turn", 1)  # on the first, chance may keep a detachment where it is
        sim.listen([Kind.MOVE])
        sim.play_turn()
        movers = {event.first for event in sim.events}
        assert sim.measures().longest < 40_000_000
    assert movers >= set(range(6 if ground == "walled" else 0, UNITS - 1))

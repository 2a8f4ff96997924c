"""The computer's ideas, each in a staged position."""

import pytest

from pipeline.model.hexgrid import distance
from tests.games.desert.field import BLUE, NONE, RED, UNARMED

KEY = (12, 5)
HOLD = 1  # the stance


def key(plan, holder, at=KEY):
    plan.objective(BLUE, *at, 1, 20)
    plan.hex(*at).owner = holder


def detached(field):
    field.call("computer_orders")
    return [unit for unit, post in enumerate(field.read("unit_post", 91)) if post != NONE]


def test_the_unit_that_is_soonest_there_takes_an_empty_objective_while_the_rest_fight(plan, begin):
    key(plan, RED, (2, 1))
    plan.objective(BLUE, *KEY, 30, 255)
    plan.hex(*KEY).owner = RED
    plan.add(RED, "infantry", *KEY, firer=UNARMED)
    plan.add(BLUE, "infantry", 9, 5, movement=4)
    car = plan.add(BLUE, "motorised", 10, 9, movement=12)
    plan.add(BLUE, "artillery", 3, 1, formation=2)
    field = begin()
    for _ in range(3):
        assert detached(field) == [car]
        field.turn()
    assert field.at(car) == (2, 1)


@pytest.mark.parametrize(("last_turn", "covers"), [(0, False), (1, True)])
def test_it_covers_only_what_the_enemy_can_reach_before_the_end(plan, begin, last_turn, covers):
    plan.change("settings", last_turn=last_turn)
    key(plan, BLUE)
    tank = plan.add(BLUE, "tank", 10, 5)
    plan.add(RED, "tank", 22, 5)  # ten hexes off, and taken to go six a turn
    assert detached(begin()) == [tank] * covers


def test_a_hex_that_scores_for_both_sides_draws_one_unit_and_of_two_alike_the_cheaper(plan, begin):
    key(plan, RED)
    plan.objective(RED, *KEY, 1, 20)
    _, cheap = (plan.add(BLUE, "tank", 8, 5, points=points) for points in (40, 10))
    plan.add(RED, "tank", 23, 11)
    assert detached(begin()) == [cheap]


@pytest.mark.parametrize(("column", "goes"), [(8, True), (7, False)])
def test_a_formation_that_holds_sends_a_unit_no_further_than_one_move(plan, begin, column, goes):
    plan.change("formations", stance=HOLD)
    key(plan, RED)
    tank = plan.add(BLUE, "tank", column, 5)
    plan.add(RED, "tank", 23, 11)
    assert detached(begin()) == [tank] * goes


@pytest.mark.parametrize(("posture", "hexes"), [("dug in", 1), ("ready", 6)])
def test_its_first_unspotted_shells_fall_beside_an_enemy_that_is_free_to_move(plan, begin, posture, hexes):
    gun = plan.add(BLUE, "artillery", 4, 5)
    plan.add(RED, "infantry", *KEY, posture)
    field, aims = begin(), set()
    for seed in range(40):
        field.restart(seed)
        field.call("computer_orders")
        assert field.order_of(gun) == "shell"
        aims.add((field.of(gun, "aim_x"), field.of(gun, "aim_y")))
    assert [distance(aim, KEY) for aim in aims] == [hexes > 1] * hexes

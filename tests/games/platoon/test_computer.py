"""The computer's ideas, each on a bare board (docs/platoon.md, How the computer plays)."""

import pytest

from pipeline.games.platoon.tables import ORDERS, UNITS
from pipeline.machines.sim.emulator import Sim, sim_program
from tests.games.platoon.board import ALLIED, AXIS, HOME, VILLAGE, south
from tests.harness.scenarios import bundled

FAR = (12, 20)
each_seed = pytest.mark.parametrize("seed", range(3))


def play(board, phase, seed=1, turn=1):
    """Has the computer play one phase of the first side."""
    board.start(result="", seed=seed)
    board.sim.poke("turn", turn)
    board.go_to(phase)
    board.sim.call("computer_orders")


def send(board, unit, order, objective):
    board.scenario.tables["companies"][unit.number].values.update(
        order=ORDERS.index(order), objective=objective
    )


def has_fired(unit):
    return bool(unit.flags & unit.board.sim.symbols["SPENT"])


@each_seed
def test_defenders_stack_on_an_objective(board, seed):
    board.ground(HOME, VILLAGE)
    goal = board.objective(HOME, ALLIED, 20)
    units = [board.unit(at=at, movement=6) for at in (HOME, south(1), south(-1))]
    for unit in units:
        send(board, unit, "defend", goal)
    board.enemy(at=south(5))
    play(board, "movement", seed)
    assert [unit.at for unit in units] == [HOME] * 3


def move_for_the_far_corner(board, seed, turn):
    """The first company has chosen to attack there, whatever else is on the board."""
    sim = board.start("movement", seed=seed).sim
    sim.poke("turn", turn)
    sim.call("make_plans")
    for name, value in zip(("task", "task_x", "task_y"), (ORDERS.index("attack"), *FAR), strict=True):
        sim.poke(name, value, 1)
    sim.call("move_all")


@each_seed
@pytest.mark.parametrize("holder", [ALLIED, AXIS])
@pytest.mark.parametrize(
    ("turn", "order", "goes"), [(19, "free", True), (1, "free", False), (19, "attack", False)]
)
def test_a_free_unit_turns_back_for_an_empty_objective_only_at_the_end(
    board, holder, turn, order, goes, seed
):
    board.objective(south(-2), holder, 20)
    tank = board.unit("tank")
    send(board, tank, order, board.objective(FAR, AXIS, 50))
    move_for_the_far_corner(board, seed, turn)
    assert (tank.at == south(-2)) == goes


@each_seed
def test_under_fire_it_approaches_through_cover(board, seed):
    board.set("terrain", cost=2)
    board.ground((5, 4), VILLAGE)
    unit = board.unit(movement=2, defence=6)
    send(board, unit, "attack", board.objective((5, 8), AXIS, 50))
    board.enemy(at=(5, 8), soft=30), board.enemy(at=(4, 8), soft=30)
    play(board, "movement", seed)
    assert unit.at == (5, 4)


@each_seed
@pytest.mark.parametrize(("strong", "weak"), [((0, 10), (8, 10)), ((8, 10), (0, 10))])
def test_its_companies_mass_on_the_objective_with_the_smaller_garrison(board, strong, weak, seed):
    board.set(judged_side=ALLIED)
    companies = [board.unit().number + 1 for _ in range(3)]
    for at, garrison in ((strong, 4), (weak, 1)):
        board.objective(at, AXIS, 30)
        for _ in range(garrison):
            board.enemy(at=at)
    sim = board.start(seed=seed).sim
    sim.call("make_plans")
    assert {(sim.peek("task_x", each), sim.peek("task_y", each)) for each in companies} == {weak}


@each_seed
@pytest.mark.parametrize(("turn", "order", "goal"), [(1, "defend", south(1)), (19, "attack", south(5))])
def test_in_the_closing_turns_the_defender_too_makes_for_an_empty_objective(board, turn, order, goal, seed):
    board.set(judged_side=AXIS)
    board.unit(), board.enemy(at=(8, 4))
    board.objective(south(1), ALLIED, 20), board.objective(south(5), AXIS, 20)
    sim = board.start(seed=seed).sim
    sim.poke("turn", turn)
    sim.call("make_plans")
    assert [sim.peek(name, 1) for name in ("task", "task_x", "task_y")] == [ORDERS.index(order), *goal]


@pytest.mark.parametrize(
    ("turn", "guards", "fires"), [(1, False, True), (19, False, False), (19, True, True)]
)
def test_in_the_closing_turns_only_a_guard_gives_up_its_move_to_fire(board, turn, guards, fires):
    unit = board.unit()
    send(board, unit, "defend", board.objective(HOME if guards else south(-1), ALLIED, 20))
    board.enemy(defence=2)
    play(board, "prep", turn=turn)
    assert has_fired(unit) == fires


@pytest.mark.parametrize("phase", ["prep", "offensive"])
@pytest.mark.parametrize(("defence", "fires"), [(63, False), (2, True)])
def test_a_tank_gives_up_no_move_for_a_shot_at_the_lowest_odds(board, phase, defence, fires):
    tank = board.unit("tank")
    send(board, tank, "attack", board.objective(FAR, AXIS, 50))
    board.enemy(defence=defence)
    play(board, phase)
    assert has_fired(tank) == fires


def test_a_shot_that_costs_nothing_is_taken_at_any_odds(board):
    unit = board.unit()
    send(board, unit, "attack", board.objective(FAR, AXIS, 50))
    board.enemy(defence=63)
    play(board, "offensive")
    assert has_fired(unit)


def test_each_step_of_boldness_assaults_at_a_column_less(board):
    def assaults(assault, boldness):
        board.scenario.tables.update(types=[], companies=[], units=[], objectives=[])
        unit = board.unit(assault=assault)
        send(board, unit, "attack", board.objective(FAR, AXIS, 50))
        board.enemy(at=south(1), assault=0)
        sim = board.start("assault", result="").sim
        sim.poke("assault_needs", 4)
        sim.call("make_plans")
        sim.poke("task_boldness", boldness, 1)
        sim.call("assault_all")
        return bool(unit.flags & sim.symbols["FIRED"])

    strengths = (3, 4, 6, 12, 18)  # with the assault's shift, from 1:3 to 2:1
    assert [sum(assaults(each, boldness) for each in strengths) for boldness in range(4)] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    "name", ["clervaux", "stavelot", "noville", pytest.param("hemroulle", marks=pytest.mark.soak)]
)
def test_the_pairs_that_spotting_passes_over_could_not_see_each_other(name):
    sim = Sim(sim_program(bundled(name)))
    sim.begin(1)
    while not sim.peek("game_over"):
        if sim.peek("ordering_side") in (ALLIED, AXIS):
            sim.call("computer_orders")
        sim.call("advance_game")
        phase, quick = sim.peek("phase"), sim.read("unit_flags", UNITS.slots)
        sim.poke("phase", 0)  # in which every pair is tried
        sim.call("spot_units")
        sim.poke("phase", phase)
        assert sim.peek("game_over") or sim.read("unit_flags", UNITS.slots) == quick

"""Each row of the terrain table, and then its special cases (docs/platoon.md, Terrain; Sight and fog)."""

import pytest

from pipeline.scenario.folder import bundled_names
from tests.games.platoon.board import (
    BUILDING,
    CITY,
    CLEAR,
    FOREST,
    HOME,
    TUNNEL,
    VILLAGE,
    south,
)
from tests.harness.scenarios import bundled, template

NEXT = south(1)


def costs(board, phase="movement"):
    """Of the step south, for a tank and for a truck."""
    board.corridor(1)
    tank, truck = board.unit("tank"), board.unit("truck")
    board.start(phase)
    return tank.cost_to(NEXT), truck.cost_to(NEXT)


def odds_into(board, kind="infantry"):
    """Of fire that is 3:1 in the open, three hexes south."""
    firer, target = board.unit(soft=36, hard=36), board.enemy(kind)
    board.start()
    return firer.odds(target)


def sees_across(board):
    """Whether two units see each other across the two hexes south of home."""
    own, enemy = board.unit(), board.enemy()
    board.start()
    assert own.spotted == enemy.spotted
    return enemy.spotted


def test_the_scenarios_have_the_tables_that_are_tested_here():
    chart = template("platoon").tables
    scenarios = [each for each in map(bundled, bundled_names()) if each.rules.name == "platoon"]
    assert len(scenarios) == 4
    assert all(
        each.tables[name] == chart[name] for each in scenarios for name in ("terrain", "factors", "results")
    )


# ---- The rows

GROUND = {
    "building": (BUILDING, (2, 4), False, "1:1"),
    "city": (CITY, (1, 1), False, "1:1"),
    "clear": (CLEAR, (2, 4), True, "3:1"),
    "forest": (FOREST, (15, 15), False, "2:1"),
    "tunnel": (TUNNEL, (None, None), True, "3:1"),
    "village": (VILLAGE, (1, 1), False, "1:1"),
}
each_ground = pytest.mark.parametrize(("terrain", "cost", "sight", "odds"), GROUND.values(), ids=GROUND)


@each_ground
def test_what_fills_a_hex(board, terrain, cost, sight, odds):
    for at in (NEXT, south(3, (8, 4)), south(1, (12, 14))):
        board.ground(at, terrain)
    firer, target = board.unit(at=(8, 4), soft=36), board.enemy(at=south(3, (8, 4)))
    for y in range(21):
        board.ground((10, y), height=7)
    hidden = board.unit(at=(12, 14)), board.enemy(at=(12, 16))
    assert costs(board) == cost
    assert firer.odds(target) == odds
    assert [unit.spotted for unit in hidden] == [sight, sight]


SIDES = {
    "stream": (4, 8),
    "river": (None, None),
    "road": (1, 1),
    "railway": (2, 2),
    "heavy_bridge": (2, 4),
    "heavy_road_bridge": (1, 1),
}


@pytest.mark.parametrize(("kind", "cost"), SIDES.items(), ids=SIDES)
def test_a_side_costs_its_due_and_does_nothing_to_sight_or_fire(board, kind, cost):
    board.side(kind)
    board.side(kind, (8, 6))
    firer, target = board.unit(at=(8, 4), soft=36), board.enemy(at=(8, 7))
    assert costs(board) == cost
    assert firer.odds(target) == "3:1"


def test_a_railway_negates_forest(board):
    board.ground(NEXT, FOREST)
    board.side("railway")
    assert costs(board) == (2, 2)


def test_a_railway_does_not_open_a_tunnel(board):
    board.ground(NEXT, TUNNEL)
    board.side("railway")
    assert costs(board) == (None, None)


@pytest.mark.parametrize(("height", "cost"), [(2, (3, 6)), (3, (3, 6)), (0, (2, 4))])
def test_a_hill_costs_more_only_upwards(board, height, cost):
    board.ground(HOME, height=1)
    board.ground(NEXT, height=height)
    assert costs(board) == cost


def test_a_hill_blocks_sight(board):
    board.ground(NEXT, height=1)
    assert not sees_across(board)


def test_no_assault_crosses_a_river(board):
    board.side("river")
    board.unit(), board.enemy(at=NEXT)
    assert board.start("assault").assault_odds(NEXT) == "cannot act"


@pytest.mark.parametrize(
    ("kind", "odds"),
    [
        ("fortification", "1:1"),
        ("improved position", "2:1"),
        ("minefield", "3:1"),
        ("roadblock", "3:1"),
        ("wreck", "3:1"),
    ],
)
def test_a_special_costs_nothing_and_has_its_effect_on_fire(board, kind, odds):
    board.special(kind, NEXT)
    board.special(kind, (8, 7))
    firer, target = board.unit(at=(8, 4), soft=36), board.enemy(at=(8, 7))
    assert costs(board) == (2, 4)
    assert firer.odds(target) == odds


@pytest.mark.parametrize("kind", ["fortification", "improved position", "minefield", "roadblock", "wreck"])
def test_of_the_specials_only_a_wreck_blocks_sight(board, kind):
    board.special(kind, NEXT)
    assert sees_across(board) == (kind != "wreck")


def smoked(board, *hexes):
    board.set(allied_smoke=9)
    guns = [board.unit("mortar", (0, 4), soft_range=20, smoke=1) for _ in hexes]
    board.start()
    assert [gun.smoke(at) for gun, at in zip(guns, hexes, strict=True)] == ["obeyed"] * len(hexes)


@pytest.mark.parametrize(
    ("hexes", "odds"),
    [([HOME], "2:1"), ([south(3)], "2:1"), ([south(3), HOME], "1:1"), ([NEXT], "out of sight")],
)
def test_smoke_blocks_sight_and_halves_fire_into_it_and_out_of_it(board, hexes, odds):
    firer, target = board.unit(soft=48), board.enemy()
    smoked(board, *hexes)
    assert firer.odds(target) == odds


def test_smoke_costs_nothing_and_does_nothing_to_an_assault(board):
    walker = board.unit(at=(8, 4))
    board.unit(), board.enemy(at=NEXT)
    smoked(board, NEXT, (8, 5))
    board.go_to("movement")
    assert walker.cost_to((8, 5)) == 2
    board.go_to("assault")
    assert board.assault_odds(NEXT) == ("3:2", "1:1")


# ---- The special cases

LIGHT = {"infantry", "engineers", "machine guns", "mortar", "light gun", "wagon"}
MEDIUM = LIGHT | {"heavy gun", "anti-aircraft gun", "artillery", "truck", "jeep"}
HEAVY = MEDIUM | {
    "halftrack",
    "armoured car",
    "tank",
    "heavy tank",
    "assault gun",
    "mobile artillery",
    "mobile anti-aircraft",
}
BRIDGES = {
    "river": set(),
    "light_bridge": LIGHT,
    "medium_bridge": MEDIUM,
    "medium_road_bridge": MEDIUM,
    "heavy_bridge": HEAVY,
    "heavy_road_bridge": HEAVY,
}


@pytest.mark.parametrize(("kind", "able"), BRIDGES.items(), ids=BRIDGES)
def test_a_river_is_crossed_only_by_a_bridge_that_bears_the_unit(board, kind, able):
    board.corridor(1)
    board.side(kind)
    units = {name: board.unit(name) for name in sorted(HEAVY)}
    board.start("movement")
    assert {name for name, unit in units.items() if unit.cost_to(NEXT)} == able


def test_an_assault_too_needs_a_bridge_that_bears_the_unit(board):
    board.side("medium_bridge")
    board.unit("tank", assault=24), board.unit(), board.enemy(at=NEXT)
    assert board.start("assault").assault_odds(NEXT) == ("3:2", "1:1")


def test_only_trucks_pay_the_second_cost(board):
    units = {name: board.unit(name) for name in sorted(HEAVY)}
    board.start("movement")
    assert {name for name, unit in units.items() if unit.cost_to(NEXT) != 2} == {"truck"}


@pytest.mark.parametrize(
    ("heights", "forest", "seen"),
    [
        ((1, 1), 2, True),
        ((2, 0), 1, True),
        ((2, 0), 2, True),
        ((1, 0), 1, True),
        ((1, 0), 2, False),
        ((0, 0), 1, False),
    ],
)
def test_an_obstacle_blocks_only_a_line_that_is_below_it(board, heights, forest, seen):
    board.ground(HOME, height=heights[0])
    board.ground(south(3), height=heights[1])
    board.ground(south(forest), FOREST)
    assert sees_across(board) == seen


@pytest.mark.parametrize(("height", "odds"), [(0, "1:2"), (1, "1:3")])
def test_cover_counts_for_four_columns_at_most_and_a_hill_beyond_that(board, height, odds):
    board.set("factors", improved_cover=3)
    board.ground(south(3), VILLAGE, height)
    board.special("improved position", south(3))
    assert odds_into(board) == odds


@pytest.mark.parametrize("kind", ["tank", "truck"])
def test_a_building_and_a_fortification_do_nothing_for_vehicles(board, kind):
    board.ground(south(3), BUILDING)
    board.special("fortification", south(3))
    assert odds_into(board, kind) == "3:1"


def test_a_village_does_cover_vehicles(board):
    board.ground(south(3), VILLAGE)
    assert odds_into(board, "tank") == "1:1"


@pytest.mark.parametrize(("side", "cost"), [("open", None), ("railway", None), ("road", 1)])
def test_only_a_road_leads_into_forest_in_the_mechanised_phase(board, side, cost):
    board.set("factors", mechanised_share=100)
    board.ground(NEXT, FOREST)
    board.side(side)
    assert costs(board, "mechanised") == (cost, cost)


def test_specials_add_to_the_terrain_and_to_one_another(board):
    board.ground(south(3), FOREST)
    board.special("improved position", south(3))
    board.special("fortification", south(3))
    assert odds_into(board) == "1:3"


def test_a_fortification_adds_twenty_to_each_defender_but_vehicles(board):
    board.special("fortification", NEXT)
    for _ in range(4):
        board.unit(assault=25)
    board.enemy(at=NEXT, defence=3), board.enemy(at=NEXT, defence=3), board.enemy("tank", NEXT, defence=4)
    assert board.start("assault").assault_odds(NEXT)[0] == "3:1"  # 100 against 50, and one column


@pytest.mark.parametrize(("high", "direct", "assault"), [("home", "3:2", "2:1"), ("there", "1:2", "1:1")])
def test_a_hill_shifts_direct_fire_and_assaults_but_not_indirect_fire(board, high, direct, assault):
    board.ground(HOME if high == "home" else NEXT, height=1)
    firer, mortar, target = board.unit(soft=6), board.unit("mortar", soft=6, assault=0), board.enemy(at=NEXT)
    board.start()
    assert (firer.odds(target), mortar.odds(target)) == (direct, "1:1")
    board.go_to("assault")
    assert board.assault_odds(NEXT) == (assault, "1:1")


@pytest.mark.parametrize("kind", ["minefield", "roadblock"])
def test_mines_and_roadblocks_halt_a_unit_until_its_next_turn(board, kind):
    board.corridor(2)
    board.special(kind, NEXT)
    tank = board.unit("tank")
    board.start("movement", result="")
    assert tank.cost_to(south(2)) is None
    assert (tank.move(NEXT), tank.mp) == ("obeyed", 0)
    board.next_turn("movement")
    assert tank.move(south(2)) == "obeyed"


@pytest.mark.parametrize(("kind", "enters", "leaves"), [("minefield", None, 2), ("roadblock", 2, None)])
def test_in_the_mechanised_phase_none_enters_mines_or_leaves_a_roadblock(board, kind, enters, leaves):
    board.special(kind, NEXT)
    outside, inside = board.unit("tank"), board.unit("tank", NEXT)
    board.start("mechanised", result="")
    assert (outside.cost_to(NEXT), inside.cost_to(south(2))) == (enters, leaves)


def test_a_road_does_not_help_into_a_roadblock(board):
    board.side("road")
    board.special("roadblock", NEXT)
    assert costs(board) == (2, 4)


@pytest.mark.parametrize(("strength", "column"), [(1, "1:1"), (2, "2:1"), (3, "3:1")])
def test_mines_attack_the_mover_in_the_enemys_defensive_fire_at_their_own_odds(board, strength, column):
    board.always("")
    board.always("eliminated", [column])
    for at in (HOME, south(9)):
        board.special("minefield", at, strength)
        board.ground(at, VILLAGE)
    own, enemy = [board.unit(defence=63), board.unit("tank")], board.enemy(at=south(9))
    board.start("movement")
    assert [unit.state for unit in own] == ["on map"] * 2
    board.advance()
    assert [unit.state for unit in (*own, enemy)] == ["dead", "wrecked", "on map"]


@pytest.mark.parametrize(
    ("units", "wrecks", "passengers", "cost"),
    [(1, 0, 0, 1), (2, 0, 0, 15), (1, 1, 0, 15), (0, 2, 0, 15), (1, 0, 1, 1)],
)
def test_a_road_helps_only_two_in_a_hex_counting_wrecks_but_not_passengers(
    board, units, wrecks, passengers, cost
):
    board.ground(NEXT, FOREST)
    board.side("road")
    there = [board.unit("truck", NEXT) for _ in range(units)]
    if passengers:
        board.unit(at=NEXT, rides=there[0])
    if wrecks:
        board.special("wreck", NEXT, wrecks)
    assert costs(board) == (cost, cost)


def test_a_road_does_not_negate_a_climb(board):
    board.ground(NEXT, FOREST, height=1)
    board.side("road")
    assert costs(board) == (2, 3)

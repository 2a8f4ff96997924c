"""Direct and indirect fire, smoke, aircraft, and what attacks do (docs/platoon.md, Fire; Results)."""

from collections import Counter

import pytest

from pipeline.model.hexgrid import distance
from tests.games.platoon.board import AXIS, BUILDING, CLEAR, FOREST, HOME, ODDS, VILLAGE, N, S, Unit, south
from tests.harness.scenarios import around

NEXT, THERE = south(1), south(3)


@pytest.mark.parametrize(
    ("strength", "defence", "odds"),
    [(13, 6, "2:1"), (13, 5, "2:1"), (1, 63, "1:4"), (63, 1, "6:1")]
    + [
        (s, 12, odds)
        for odds, least, most in zip(
            ODDS, (3, 4, 6, 12, 18, 24, 36, 48), (3, 5, 11, 17, 23, 35, 47, 63), strict=False
        )
        for s in {least, most}
    ]
    + [(59, 10, "4:1"), (60, 10, "6:1")],
)
def test_odds_round_down_to_a_column(board, strength, defence, odds):
    firer, target = board.unit(soft=strength), board.enemy(defence=defence)
    board.start()
    assert firer.odds(target) == odds


def test_a_shift_stops_at_either_end_of_the_table(board):
    board.ground(THERE, VILLAGE)
    board.ground((8, 4), height=1)
    weak, dug_in = board.unit(soft=1), board.enemy()
    strong, below = board.unit(at=(8, 4), soft=63), board.enemy(at=(8, 7), defence=1)
    board.start()
    assert (weak.odds(dug_in), strong.odds(below)) == ("1:4", "6:1")


@pytest.mark.parametrize(
    ("reach", "bands"),
    [(1, "m"), (2, "mm"), (3, "sml"), (4, "smll"), (5, "smmll"), (6, "ssmmll"), (9, "sssmmmlll")],
)
def test_fire_is_doubled_at_short_range_and_halved_at_long(board, reach, bands):
    firer, targets = board.unit(soft_range=reach), [board.enemy(at=south(n)) for n in range(1, reach + 2)]
    board.start()
    names = {"s": "2:1", "m": "1:1", "l": "1:2"}
    assert [firer.odds(target) for target in targets] == [*map(names.get, bands), "out of range"]


def test_armour_is_attacked_with_the_hard_figures_and_all_else_with_the_soft(board):
    firer, unarmed = board.unit(hard=36, hard_range=2, soft=6), board.unit(hard=0)
    tank, far_tank, truck = board.enemy("tank", NEXT), board.enemy("halftrack"), board.enemy("truck")
    board.start()
    assert [firer.odds(each) for each in (tank, far_tank, truck)] == ["3:1", "out of range", "1:2"]
    assert unarmed.odds(tank) == "harmless"


def test_disruption_and_moving_each_halve_fire(board):
    firer, target = board.unit(at=south(-1), soft=48), board.enemy()
    board.start("movement")
    firer.move(HOME)
    board.go_to("offensive")
    assert firer.odds(target) == "2:1"
    firer.disrupt()
    assert firer.odds(target) == "1:1"


def test_a_unit_that_moved_in_its_own_turn_defends_at_full_strength(board):
    firer, target = board.unit(at=south(-1)), board.enemy()
    board.start("movement")
    firer.move(HOME)
    board.go_to("defensive", AXIS)
    assert firer.odds(target) == "1:1"


def test_who_may_fire_in_each_phase(board):
    own, mortar, enemy, enemy_mortar = (
        board.unit(),
        board.unit("mortar"),
        board.enemy(),
        board.enemy("mortar"),
    )
    board.start()
    able = {}
    for _ in range(6):
        units = (own, mortar, enemy, enemy_mortar)
        able[board.phase] = [u for u in units if not board.sim.call("may_fire", x=u.number).carry]
        board.advance()
    assert able == {
        "prep": [own, mortar],
        "movement": [],
        "defensive": [enemy],
        "offensive": [own],
        "assault": [],
        "mechanised": [],
    }


def test_prep_fire_costs_a_unit_its_move_and_its_offensive_fire(board):
    firer, other, target = board.unit("tank"), board.unit(), board.enemy()
    board.start(result="")
    assert [firer.fire(target), firer.fire(target), other.fire(target)] == ["obeyed", "cannot act", "obeyed"]
    board.go_to("movement")
    assert firer.move(NEXT) == "cannot act"
    board.go_to("offensive")
    assert firer.fire(target) == "cannot act"
    board.go_to("defensive", AXIS)
    assert [firer.fire(target), firer.fire(target)] == ["obeyed", "cannot act"]
    board.go_to("prep")
    assert firer.fire(target) == "obeyed"


def test_direct_fire_needs_the_firers_own_sight_and_hits_one_unit(board):
    board.ground(NEXT, FOREST)
    blind, seeing = board.unit(), board.unit(at=south(5))
    target, beside = board.enemy(), board.enemy()
    board.start(result="eliminated")
    assert (blind.fire(target), seeing.fire(seeing), seeing.fire(target)) == (
        "out of sight",
        "no target",
        "obeyed",
    )
    assert (target.state, beside.state) == ("dead", "on map")


def test_nothing_is_seen_beyond_the_visibility(board):
    board.set(visibility=3)
    firer, near, far = board.unit(), board.enemy(), board.enemy(at=south(4))
    board.start()
    assert (near.spotted, far.spotted, firer.odds(far)) == (True, False, "no target")


@pytest.mark.parametrize(
    ("kind", "armed", "spots"),
    [
        ("infantry", 0, True),
        ("halftrack", 1, True),
        ("halftrack", 0, False),
        ("truck", 1, False),
        ("wagon", 0, False),
        ("jeep", 0, True),
    ],
)
def test_indirect_fire_needs_a_spotter_that_is_no_mere_transport(board, kind, armed, spots):
    board.ground(NEXT, FOREST)
    mortar, target = board.unit("mortar"), board.enemy()
    board.unit(kind, south(5), soft=armed, hard=0)
    board.start()
    assert mortar.odds(target) == ("1:1" if spots else "out of sight")


def test_indirect_fire_falls_on_each_unit_in_the_hex_at_its_own_odds(board):
    board.always("")
    board.always("eliminated", ["3:1"])
    mortar = board.unit("mortar", hard=36)
    units = [board.enemy(defence=4), board.enemy(), board.enemy("tank"), board.enemy(at=south(4), defence=4)]
    board.start()
    assert mortar.fire(units[1]) == "obeyed"
    assert [unit.state for unit in units] == ["dead", "on map", "wrecked", "on map"]


def test_guns_off_the_board_fire_from_further_away_and_are_never_seen_or_moved(board):
    guns = board.unit("artillery", off_board=9, soft_range=18)
    target, too_far = board.enemy(), board.enemy(at=south(10))
    board.unit(at=south(6))
    board.start()
    assert (guns.state, guns.spotted, guns.odds(target), guns.odds(too_far)) == (
        "off board",
        False,
        "1:1",
        "out of range",
    )
    board.go_to("movement")
    assert guns.move(NEXT) == "cannot act"


def test_smoke_is_limited_needs_the_right_gun_and_a_spotter_and_lasts_a_turn(board):
    board.set(allied_smoke=2)
    board.ground(south(-1), FOREST)
    guns, rockets = [board.unit("mortar", smoke=1) for _ in range(3)], board.unit("artillery")
    board.start()
    assert rockets.smoke(THERE) == "none left"
    assert [guns[0].smoke(at) for at in (south(7), south(-3), THERE, NEXT)] == [
        "out of range",
        "out of sight",
        "obeyed",
        "none left",
    ]
    assert [guns[1].smoke(THERE), guns[1].smoke(NEXT), guns[2].smoke(HOME)] == [
        "done already",
        "obeyed",
        "none left",
    ]
    board.go_to("mechanised", AXIS)
    assert board.marks(THERE) == board.sim.symbols["SMOKY"]
    board.advance()
    assert board.marks(THERE) == 0


def test_an_air_attack_is_called_in_movement_once_a_hex_and_strikes_before_offensive_fire(board):
    board.set(allied_air=2)
    board.unit()
    target, beside, other, third = (
        board.enemy(),
        board.enemy(),
        board.enemy(at=south(4)),
        board.enemy(at=south(5)),
    )
    board.start(result="eliminated")
    assert board.air_attack(target) == "none left"
    board.go_to("movement")
    assert [*map(board.air_attack, (target, beside, other, third))] == [
        "obeyed",
        "done already",
        "obeyed",
        "none left",
    ]
    board.go_to("defensive")
    assert (target.state, board.plane().state) == ("on map", "flying")
    board.advance()
    assert [unit.state for unit in (target, beside, other, board.plane())] == [
        "dead",
        "on map",
        "dead",
        "absent",
    ]


@pytest.mark.parametrize(
    ("flak", "strike"), [("", "2:1"), ("disrupted", "1:1"), ("shaken", "1:1"), ("eliminated", None)]
)
def test_anti_aircraft_fire_halves_an_air_attack_or_ends_it_and_scores_nothing(board, flak, strike):
    board.set(allied_air=1)
    board.set("factors", air_soft=24, air_defence=4)
    board.unit()
    target, gun = board.enemy(), board.enemy("anti-aircraft gun", south(6))
    board.start("movement")
    board.air_attack(target)
    board.go_to("defensive")
    board.always(flak)
    assert (target.odds(board.plane()), gun.odds(board.plane())) == ("harmless", "3:1")
    assert gun.fire(board.plane()) == "obeyed"
    assert board.sim.read("lost_low", 4) == bytes(4)
    board.always("" if strike else "eliminated")
    board.always("eliminated", [strike or "1:4"])
    board.advance()
    assert target.state == ("dead" if strike else "on map")


def test_the_dice_follow_the_table(board):
    board.set("results", disrupted=30, shaken=20, eliminated=10)
    target, outcomes = board.enemy(), Counter()
    board.start()
    board.sim.write("foe", bytes([target.number]))
    board.sim.poke("column", 3)
    for _ in range(600):
        target.morale = 9
        board.sim.call("roll_result")
        outcomes[board.sim.peek("outcome")] += 1
        target.status = 0x80
    assert [outcomes[n] / 600 for n in range(4)] == pytest.approx([0.4, 0.3, 0.2, 0.1], abs=0.06)


@pytest.mark.parametrize(
    ("result", "morale", "after"),
    [
        ("", 9, ("on map", False, 9)),
        ("disrupted", 9, ("on map", True, 9)),
        ("shaken", 9, ("on map", True, 8)),
        ("shaken", 1, ("dead", False, 0)),
        ("eliminated", 9, ("dead", False, 9)),
    ],
)
def test_each_result(board, result, morale, after):
    firer, target = board.unit(), board.enemy(morale=morale)
    board.start(result=result)
    firer.fire(target)
    assert (target.state, target.disrupted, target.morale) == after
    assert board.sim.peek("lost_low", AXIS) == 5 * (after[0] == "dead")


def fire_again_and_again(board, firer, target, times):
    """What became of the target each time, from the same start but for the dice."""
    before = board.sim.state()
    for _ in range(times):
        dice = board.sim.read("generator", 4)
        board.sim.write("game_state", before)
        board.sim.write("generator", dice)
        firer.fire(target)
        yield target.at if target.state == "on map" else None


@pytest.mark.parametrize(("result", "morale", "share"), [("disrupted", 8, 0.2), ("shaken", 4, 0.7)])
def test_a_roll_above_its_morale_drives_a_unit_one_hex_away(board, result, morale, share):
    firer, target = board.unit(), board.enemy(morale=morale)
    board.start(result=result)
    moves = [at for at in fire_again_and_again(board, firer, target, 300) if at != THERE]
    assert len(moves) / 300 == pytest.approx(share, abs=0.08)
    assert all(distance(at, THERE) == 1 and distance(at, HOME) == 4 for at in moves)


@pytest.mark.parametrize(
    ("ways", "mined", "end"), [((N, S), False, 4), ((N,), False, 2), ((N, S), True, 2), ((S,), True, 4)]
)
def test_a_unit_retreats_towards_the_attacker_if_the_way_back_is_barred_or_mined(board, ways, mined, end):
    firer, target = board.unit(), board.enemy()
    board.fence(THERE, but=ways)
    if mined:
        board.special("minefield", south(4))
    board.start(result="disrupted")
    target.morale = 0  # which no die is within
    firer.fire(target)
    assert target.at == south(end)


@pytest.mark.parametrize("trap", ["slow", "rivers", "enemies", "full"])
def test_a_unit_that_cannot_retreat_is_eliminated(board, trap):
    firer, target = board.unit(), board.enemy(morale=1, movement=1 if trap == "slow" else 2)
    if trap in ("rivers", "full"):
        board.fence(THERE, but=[3] * (trap == "full"))
    for at in around(THERE) * (trap == "enemies"):
        board.unit(at=at)
    for _ in range(4 * (trap == "full")):
        board.enemy(at=south(4))
    board.start(result="disrupted")
    assert set(fire_again_and_again(board, firer, target, 30)) - {THERE} == {None}


def test_morale_returns_a_point_at_a_time_and_then_good_order_by_a_roll_within_it(board):
    units = [board.unit(at=(n % 12, n // 12), morale=6) for n in range(30)]
    enemy = board.enemy(at=south(15), morale=9)
    board.start()
    tries = Counter()
    for _ in range(10):
        board.go_to("mechanised", AXIS)
        for unit in (*units, enemy):
            unit.disrupt()
            unit.morale = 3 if unit.number % 2 else 6
        board.advance()
        tries.update((unit.number % 2, unit.disrupted, unit.morale) for unit in units)
        assert enemy.disrupted
    assert tries.keys() == {(0, True, 6), (0, False, 6), (1, True, 3), (1, True, 4)}
    assert [tries[0, False, 6] / 150, tries[1, True, 4] / 150] == pytest.approx([0.6, 0.3], abs=0.11)


@pytest.mark.parametrize(
    ("carrier", "result", "after"),
    [
        ("truck", "shaken", ("riding", True, 8)),
        ("halftrack", "eliminated", ("dead", False, 9)),
        ("tank", "disrupted", ("dead", False, 9)),
        ("tank", "", ("riding", False, 9)),
    ],
)
def test_a_passenger_shares_its_carriers_fate_but_dies_on_a_disrupted_tank(board, carrier, result, after):
    firer, target = board.unit(), board.enemy(carrier)
    passenger = board.enemy(rides=target)
    board.start(result=result)
    assert firer.odds(passenger) == ("6:1" if carrier == "tank" else "no target")
    firer.fire(target)
    assert (passenger.state, passenger.disrupted, passenger.morale) == after
    assert bool(target.cargo) == (after[0] == "riding")
    board.go_to("defensive")
    assert passenger.fire(firer) == "cannot act"


@pytest.mark.parametrize(
    ("terrain", "special", "odds"),
    [(CLEAR, "fortification", "2:1"), (BUILDING, None, "2:1"), (VILLAGE, None, "1:2")],
)
def test_a_rider_is_a_soft_target_with_a_defence_of_1_and_its_tanks_cover(board, terrain, special, odds):
    firer, tank = board.unit(hard=0, soft=2), board.enemy("assault gun")
    rider = board.enemy(rides=tank)
    board.ground(south(3), terrain)
    if special:
        board.special(special, south(3))
    board.start()
    assert (firer.odds(tank), firer.odds(rider)) == ("harmless", odds)


@pytest.mark.parametrize("by", ["infantry", "mortar", "air"])
@pytest.mark.parametrize(("result", "state"), [("eliminated", "dead"), ("shaken", "riding")])
def test_an_attack_on_a_rider_leaves_its_tank_unharmed(board, by, result, state):
    firer, tank = board.unit(by.replace("air", "truck"), hard=0), board.enemy("tank")
    rider = board.enemy(rides=tank, morale=2)
    board.set(allied_air=1)
    board.start("movement" if by == "air" else "prep", result=result)
    assert (board.air_attack(rider) if by == "air" else firer.fire(rider)) == "obeyed"
    board.go_to("assault")
    assert (rider.state, rider.disrupted, rider.at) == (state, state == "riding", south(3))
    assert (tank.state, tank.disrupted, bool(tank.cargo)) == ("on map", False, state == "riding")


def test_a_rider_is_a_target_where_its_tank_has_gone_and_only_while_that_is_seen(board):
    board.set(visibility=4)
    tank, firer = board.unit("tank"), board.enemy(at=south(7))
    rider = board.unit(rides=tank)
    board.start("movement")
    assert not rider.spotted
    tank.move(south(4))
    board.go_to("defensive")
    assert (firer.odds(rider), board.sim.peek("range")) == ("6:1", 3)
    board.go_to("mechanised")
    tank.move(HOME)
    board.advance()
    assert firer.odds(rider) == "no target"


def test_armour_leaves_a_wreck_up_to_three_in_a_hex_and_a_saved_game_keeps_them(board):
    firers = [board.unit() for _ in range(4)]
    targets = [board.enemy("tank") for _ in range(4)]
    board.start(result="eliminated")
    assert [*map(Unit.fire, firers, targets)] == ["obeyed"] * 4
    assert board.marks(THERE) == 3
    board.sim.call("rebuild_map")
    assert board.marks(THERE) == 3


def test_engineers_in_good_order_are_safe_in_mines_and_clear_a_point_a_turn(board):
    board.special("minefield", HOME, 2)
    board.special("minefield", THERE, 2)
    sapper, shaken = board.unit("engineers"), board.unit("engineers", THERE)
    truck = board.unit("truck", THERE)
    rider = board.unit("engineers", THERE, rides=truck)
    board.start("movement", result="eliminated")
    shaken.disrupt()
    strengths = []
    for _ in range(3):
        board.go_to("offensive")
        strengths.append((board.marks(HOME) // 4, board.marks(THERE) // 4))
        board.next_turn()
    assert strengths == [(1, 2), (0, 2), (0, 2)]
    assert [unit.state for unit in (sapper, shaken, rider)] == ["on map", "dead", "dead"]

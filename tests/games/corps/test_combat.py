"""docs/corps.md: Combat."""

import pytest

from pipeline.games.corps.tables import CLASSES
from pipeline.model.hexmap import WATER, Side
from tests.games.corps.field import AFTERNOON, BLUE, NIGHT, ORDERS, POWER, RED, STRENGTH, WOODS, N
from tests.harness.scenarios import around

HERE, THERE = (6, 10), (6, 11)  # the attacker's hex, and the defender's
ARMOURED = ("reconnaissance", "tank destroyer", "armour", "assault gun")
HEAVY = ("tank destroyer", "armour", "assault gun")


def about(*forces):
    """Each step of the engine rounds down."""
    return pytest.approx(forces, abs=4)


def duel(field, attacker=None, defender=None):
    return field.add(BLUE, HERE, **attacker or {}), field.add(RED, THERE, **defender or {})


def odds(field, attacker, order="assault"):
    attacker.order(order, THERE)
    return field.fight().odds


def odds_at_once(field, attacker):
    field.start()
    return odds(field, attacker)


# ---- Who fights whom


@pytest.mark.parametrize(("goal", "attacked"), [((2, 12), (5, 10)), ((10, 12), (7, 10))])
def test_an_attacker_picks_the_enemy_nearest_its_regiments_hex(field, goal, attacked):
    unit = field.add(BLUE, HERE)
    field.add(RED, (5, 10))
    field.add(RED, (7, 10))
    field.start()
    unit.order("assault", goal)
    assert field.attack() == [attacked]


def test_attackers_gang_up_and_fight_together(field):
    unit, _ = duel(field)
    field.add(BLUE, (5, 10))
    field.add(RED, (7, 10), strength=1, rating=0)
    field.start()
    unit.order("assault", (7, 11))  # as near to the one as to the other
    assert field.fight().odds == about(2 * POWER, POWER)


def test_artillery_a_marching_regiment_and_the_unsupplied_do_not_attack(field):
    line, _ = duel(field)
    field.add(BLUE, (5, 10), "artillery")
    marching = field.add(BLUE, (7, 10), regiment=2)
    field.start()
    line.order("assault", THERE)
    marching.order("move", THERE)
    line.supply = 0
    assert field.attack() == []


# ---- Power


@pytest.mark.parametrize(
    ("strength", "rating", "experience", "fatigue", "leaders", "supply"),
    [
        (15, 15, 7, 7, (7, 7), 99),
        (15, 8, 0, 0, (0, 3), 32),
        (9, 15, 3, 4, (6, 1), 31),
        (12, 12, 5, 7, (5, 5), 1),
    ],
)
def test_power(field, strength, rating, experience, fatigue, leaders, supply):
    unit, _ = duel(
        field, {"strength": strength, "rating": rating, "experience": experience, "fatigue": fatigue}
    )
    field.staff(unit, leadership=leaders[0])
    field.hq(BLUE, (6, 2), leadership=leaders[1])
    field.start()
    unit.supply = supply
    power = (
        strength
        * (rating + 1)
        * (experience + 5)
        / 10
        * (8 * fatigue + 7 + 48)
        / 111
        * (sum(leaders) + 16)
        / 26
    )
    assert odds(field, unit) == about(power * min((supply + 32) / 64, 1), POWER)


@pytest.mark.parametrize(
    ("ground", "side", "infantry", "armour"),
    [
        ({"terrain": WOODS}, Side.OPEN, 6 / 8, 3 / 8),
        ({"terrain": WOODS, "town": True}, Side.OPEN, 5 / 8, 4 / 8),
        ({"terrain": WOODS, "fort": True}, Side.OPEN, 6 / 8 * 4 / 8, 3 / 8 * 2 / 8),
        ({"terrain": WOODS}, Side.RIVER, 6 / 8 * 4 / 8, 3 / 8 * 2 / 8),
        ({}, Side.BRIDGE, 6 / 8, 5 / 8),
    ],
    ids=str,
)
@pytest.mark.parametrize("kind", ["infantry", "reconnaissance"])
def test_the_ground_weakens_each_arm_by_its_own_column(field, ground, side, infantry, armour, kind):
    field.ground(THERE, **ground)
    field.scenario.map.set_side(THERE, N, side)
    unit, _ = duel(field, {"kind": kind})
    assert odds_at_once(field, unit) == about(POWER * (infantry if kind == "infantry" else armour), POWER)


@pytest.mark.parametrize("kind", CLASSES[:-1])
def test_each_class_has_its_column_and_heavy_armour_its_bonus(field, kind):
    field.ground(THERE, town=True)
    unit, _ = duel(field, {"kind": kind})
    effect = 3 if kind in ARMOURED else 4 + 2 if kind == "engineer" else 4
    assert odds_at_once(field, unit) == about(
        POWER * (effect + 1) / 8 * (5 / 4 if kind in HEAVY else 1), POWER
    )


@pytest.mark.parametrize("kind", CLASSES)
def test_no_class_in_defence_cancels_the_bonus_of_armour(field, kind):
    unit, _ = duel(field, {"kind": "armour"}, {"kind": kind})
    defence = 5 / 4 if kind in HEAVY else 1 / 2 if kind == "artillery" else 1
    assert odds_at_once(field, unit) == about(POWER * 5 / 4, POWER * defence)


def test_nobody_attacks_across_a_blocked_side(field):
    field.scenario.map.set_side(THERE, N, Side.BLOCKED)
    unit, _ = duel(field)
    field.start()
    unit.order("assault", THERE)
    assert field.attack() == []


@pytest.mark.parametrize(("order", "share"), [("probe", 3 / 4), ("support", 1)])
def test_another_regiment_attacks_in_full_only_in_support(field, order, share):
    unit, _ = duel(field)
    other = field.add(BLUE, (5, 10), regiment=2)
    field.start()
    other.order(order, THERE, partner=unit)
    assert odds(field, unit) == about(POWER * (1 + share), POWER)


def test_exploiting_and_the_night_weaken_an_attack(field):
    field.set(first_period=NIGHT)
    unit, _ = duel(field, {"movement": 20})
    field.start()
    assert odds(field, unit, "exploit") == about(POWER * 7 / 8 * 3 / 4, POWER)


@pytest.mark.parametrize(
    ("dug_in", "routed", "share"), [(1, False, 9 / 8), (4, False, 12 / 8), (0, True, 1 / 2)]
)
def test_the_defender_gains_by_digging_and_loses_by_rout(field, dug_in, routed, share):
    unit, enemy = duel(field)
    field.start()
    enemy.dug_in = dug_in
    if routed:
        enemy.rout()
    assert odds(field, unit) == about(POWER, POWER * share)


def test_friends_beside_the_defender_help(field):
    unit, _ = duel(field)
    for at in ((6, 12), (5, 11), (6, 13)):
        field.add(RED, at, regiment=2)
    assert odds_at_once(field, unit) == about(POWER, POWER * (1 + 2 / 6))


def test_a_regiment_that_is_caught_resting_defends_badly(field):
    unit, enemy = field.add(BLUE, (6, 9)), field.add(RED, THERE)
    field.start()
    enemy.order("rest")
    unit.order("assault", THERE)
    field.move()
    assert field.fight().odds == about(POWER * (61 + 48) / 111, POWER * 3 / 4)


# ---- Fire from a distance


@pytest.mark.parametrize(
    ("guns", "lends"),
    [
        ({"range": 5}, True),
        ({"range": 4}, False),
        ({"range": 5, "regiment": 2}, False),
        ({"range": 5, "regiment": "asset"}, True),
        ({"range": 5, "regiment": "asset", "division": 2}, False),
    ],
    ids=str,
)
def test_guns_in_range_lend_fire_to_their_own(field, guns, lends):
    field.ground(THERE, terrain=WOODS)
    unit, _ = duel(field)
    guns = field.add(BLUE, (6, 6), "artillery", **guns)
    alone = POWER * 6 / 8
    assert odds_at_once(field, unit) == about((alone + POWER / 2 * 5 / 8) * 5 / 4 if lends else alone, POWER)
    assert guns.supply == 99 - 5 * lends


def test_the_defenders_guns_lend_fire_whatever_the_ground(field):
    field.ground(HERE, THERE, terrain=WOODS)
    unit, _ = duel(field)
    field.add(RED, (6, 15), "artillery", range=4)
    assert odds_at_once(field, unit) == about(POWER * 6 / 8, POWER * 3 / 2 * 5 / 4)


def test_guns_that_have_moved_lend_half_as_much(field):
    unit, _ = duel(field)
    field.add(BLUE, (6, 2), "artillery", range=5)
    field.start()
    unit.order("assault", THERE)
    field.move()
    assert field.fight().odds == about((POWER + POWER * (61 + 48) / 111 / 4) * 5 / 4, POWER)


def test_guns_in_contact_lend_no_fire(field):
    unit, _ = duel(field)
    field.add(BLUE, (6, 6), "artillery", range=9)
    field.add(RED, (6, 5))
    assert odds_at_once(field, unit) == about(POWER, POWER)


def test_a_battalion_with_a_range_is_its_own_supporting_arm(field):
    unit, _ = duel(field, {"range": 1})
    assert odds_at_once(field, unit) == about(POWER * 5 / 4, POWER)


def test_guns_and_fire_points_come_once_in_a_sides_attacks(field):
    field.set(allied_air_support=10, air_superiority=6)
    unit, _ = duel(field)
    guns = field.add(BLUE, (6, 6), "artillery", range=9)
    field.add(BLUE, (2, 10))
    field.add(RED, (2, 11))
    field.start().poke("weather", 7)
    unit.order("assault", THERE)
    unit.allot(10)
    assert len(field.attack()) == 2 and guns.supply == 99 - 5
    assert (
        field.sim.peek("force_low") + 256 * field.sim.peek("force_high") <= POWER * 20 / 16
    )  # of the second


@pytest.mark.parametrize(
    ("settings", "weather", "defender", "delivered"),
    [
        ({}, 7, "infantry", 28),
        ({}, 3, "infantry", 12),
        ({}, 0, "infantry", 0),
        ({"air_superiority": 0}, 7, "infantry", 7),
        ({}, 7, "anti-aircraft", 14),
        ({"first_period": AFTERNOON, "month": 11, "day": 14}, 7, "infantry", 28),
        ({"first_period": AFTERNOON, "month": 11, "day": 15}, 7, "infantry", 14),
        ({"first_period": AFTERNOON, "month": 3, "day": 14}, 7, "infantry", 14),
        ({"first_period": AFTERNOON, "month": 3, "day": 15}, 7, "infantry", 28),
        ({"month": 1}, 7, "infantry", 28),
    ],
    ids=str,
)
def test_air_support(field, settings, weather, defender, delivered):
    field.set(**{"allied_air_support": 56, "air_superiority": 6} | settings)
    unit, _ = duel(field, defender={"kind": defender})
    field.start().poke("weather", weather)
    assert unit.allot(28)
    assert odds(field, unit) == about((POWER + 10 * delivered) * 5 / 4 if delivered else POWER, POWER)


@pytest.mark.parametrize(("water", "delivered"), [((6, 15), 10), ((6, 16), 0), ((5, 13), 0)])
def test_by_night_only_ships_in_a_straight_line_deliver(field, water, delivered):
    field.set(axis_air_support=20, axis_naval_support=20, naval_range=4, first_period=NIGHT)
    field.ground(water, terrain=WATER)
    unit, enemy = duel(field)
    field.start()
    assert enemy.allot(20)
    assert odds(field, unit) == about(POWER * 3 / 4, (POWER + 10 * delivered) * 5 / 4 if delivered else POWER)


# ---- Losses


@pytest.mark.parametrize(
    ("order", "stance", "divisor"),
    [("assault", "defend", 7), ("probe", "defend", 14), ("assault", "delay", 14)],
)
def test_each_loses_by_the_others_force(field, order, stance, divisor):
    unit, enemy = duel(field, defender={"movement": 0})
    second = field.add(BLUE, (5, 10), rating=3)
    for seed in range(4):
        field.start(seed)
        unit.order(order, THERE)
        enemy.order(stance)
        fight = field.fight()
        assert STRENGTH - enemy.strength == fight.attack // divisor
        assert STRENGTH - unit.strength == STRENGTH - second.strength == fight.defence // 2 // divisor


def test_nobody_loses_more_than_four_points_in_a_fight(field):
    unit, enemy = duel(field, {"strength": 15}, {"movement": 0, "strength": 15, "experience": 7})
    for at in ((5, 10), (7, 10)):
        field.add(BLUE, at, strength=15)
    odds_at_once(field, unit)
    assert enemy.strength == 11 * 16


@pytest.mark.parametrize(("left", "state"), [(12, "ready"), (11, "destroyed")])
def test_a_battalion_below_12_sixteenths_is_destroyed(field, left, state):
    unit, _ = duel(field)
    field.start().call("inflict", a=STRENGTH - left, x=unit.number)
    assert (unit.state, bool(field.record(HERE).standing)) == (state, state == "ready")


@pytest.mark.parametrize(
    ("order", "vigour", "supply"), [("probe", 3, 8), ("assault", 6, 14), ("exploit", 8, 18)]
)
@pytest.mark.parametrize("night", [False, True])
def test_fighting_uses_vigour_and_supply(field, order, vigour, supply, night):
    field.set(first_period=NIGHT * night)
    unit, enemy = duel(field, {"movement": 20, "rating": 5})
    field.start()
    odds(field, unit, order)
    assert (63 - unit.vigour, 99 - unit.supply) == (vigour + 3 * night, supply)
    assert (63 - enemy.vigour, 99 - enemy.supply) == (3 + 3 * night, 8)


# ---- Rout and retreat


@pytest.mark.parametrize(("experience", "leadership", "strength"), [(0, 0, 150), (4, 3, 100), (7, 7, 50)])
def test_the_weaker_force_routs_by_its_losses_and_its_nerve(field, experience, leadership, strength):
    unit, enemy = duel(field, defender={"experience": experience, "movement": 0, "rating": 3})
    field.staff(enemy, leadership=leadership)
    outcomes = set()
    for seed in range(16):
        field.start(seed)
        enemy.strength = strength + 9
        unit.order("assault", THERE)
        fight = field.fight()
        ((faces, roll),) = fight.dice
        lost = 100 * (STRENGTH - strength - 9 + fight.attack // 7) // STRENGTH
        assert faces == 32 - 3 * leadership
        assert enemy.state == ("routed" if lost > 24 + 8 * experience - roll else "ready")
        outcomes.add(enemy.state)
    assert len(outcomes) == 2


def test_weaker_attackers_rout_too(field):
    unit, enemy = duel(field, {"experience": 0})
    field.start()
    unit.strength = 100
    odds(field, unit)
    assert (unit.state, enemy.state) == ("routed", "ready")


def test_the_routed_flee_to_their_hq(field):
    unit, _ = duel(field)
    field.start()
    unit.order("assault", THERE)
    unit.rout()
    assert field.attack() == []
    field.move()
    assert unit.at == (6, 2)


@pytest.mark.parametrize(
    ("stance", "eighths"), [("defend", 13), ("delay", 6), ("withdraw", 6), ("rest", 8), ("move", 10)]
)
@pytest.mark.parametrize("order", ["assault", "probe"])
def test_a_defender_gives_ground_at_its_orders_odds(field, stance, eighths, order):
    eighths *= 2 if order == "probe" else 1
    unit, enemy = duel(field, {"rating": round(eighths / 2) - 1}, {"rating": 3 + (stance == "rest")})
    outcomes = set()
    for seed in range(16):
        field.start(seed).poke("regiment_order", ORDERS.index(stance), enemy.formation)
        unit.order(order, THERE)
        fight = field.fight()
        outcomes.add(retreats := fight.attack >= fight.defence * eighths // 8)
        assert enemy.at == ((6, 12) if retreats else THERE)
        assert unit.at == (THERE if retreats and order == "assault" else HERE)
    assert len(outcomes) == 2


def overwhelm(field, **defender):
    unit, enemy = duel(field, defender={"rating": 1, "experience": 7} | defender)
    field.start()
    return unit, enemy


def extra_loss(field, unit, enemy):
    unit.order("assault", THERE)
    lost = field.fight().attack // 7
    return STRENGTH - enemy.strength - lost


def test_a_retreat_into_contact_costs_more(field):
    field.corridor()
    field.add(BLUE, (6, 13), regiment=2, experience=0)
    unit, enemy = overwhelm(field)
    assert (extra_loss(field, unit, enemy), enemy.at) == (8, (6, 12))


@pytest.mark.parametrize(("behind", "more"), [(RED, 0), (BLUE, 16)])
def test_a_defender_with_no_way_back_stays(field, behind, more):
    field.corridor()
    field.add(behind, (6, 12), regiment=2, rating=0, experience=0)
    unit, enemy = overwhelm(field)
    assert (extra_loss(field, unit, enemy), enemy.at) == (more, THERE)


@pytest.mark.parametrize("routed", [False, True])
def test_a_battalion_of_no_movement_gives_ground_only_if_routed(field, routed):
    unit, enemy = overwhelm(field, movement=0)
    if routed:
        enemy.rout()
    odds(field, unit)
    assert (enemy.at != THERE) == routed


def test_the_routed_surrender_when_they_are_trapped(field):
    field.flood({HERE, THERE})
    unit, enemy = overwhelm(field)
    enemy.rout()
    odds(field, unit)
    assert (enemy.state, unit.at) == ("destroyed", THERE)


def test_the_strongest_attacker_takes_the_hex(field):
    field.ground(THERE, owner=RED)
    strongest = field.add(BLUE, (5, 10), strength=11)
    unit, _ = overwhelm(field)
    odds(field, unit)
    assert (strongest.at, unit.at, field.record(THERE).owner) == (THERE, HERE, BLUE)


def test_winners_that_exploit_move_again_at_half_speed(field):
    unit, enemy = duel(field, {"movement": 20}, {"strength": 1})
    field.start()
    unit.order("exploit", (6, 27))
    field.fight()
    assert (enemy.state, unit.at) == ("destroyed", (6, 11 + 10))


# ---- Skirmishing


@pytest.mark.parametrize(("dug_in", "divisor"), [(1, 8), (2, 16)])
def test_those_who_only_face_the_enemy_skirmish(field, dug_in, divisor):
    _, enemy = duel(field, {"strength": 15})
    for seed in range(8):
        field.start(seed)
        enemy.dug_in = dug_in
        assert field.attack() == []
        ((faces, roll),) = field.dice()
        assert (faces, STRENGTH - enemy.strength) == (5 + 1, roll * 15 // divisor)


@pytest.mark.parametrize(
    ("period", "kind", "supply"), [(NIGHT, "infantry", 99), (0, "artillery", 99), (0, "infantry", 0)]
)
def test_no_skirmish_at_night_by_guns_or_without_supply(field, period, kind, supply):
    field.set(first_period=period)
    unit = field.add(BLUE, HERE, kind)
    field.add(RED, around(HERE)[0])
    field.start()
    unit.supply = supply
    field.attack()
    assert field.dice() == []

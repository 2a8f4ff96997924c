"""What the suite needs to know of the carrier game."""

from collections import Counter

from pipeline.games.carrier.tables import MISSIONS
from pipeline.model.scenario import Row
from tests.games.carrier.audit import audit
from tests.games.carrier.generated import generated
from tests.harness.hooks import Hooks
from tests.harness.scenarios import edit, template

GROUPS_A_SIDE, UNITS, FLIGHTS_A_SIDE, FRESH = 23, 69, 12, 144
ESCORT, RETIRE = MISSIONS.index("escort"), MISSIONS.index("retire")
IN_COMBAT = """ship_classes.* *.aa_accuracy *.damage_control ships.sub_* briefing.*torpedoes
briefing.passive_asw briefing.fire_control plane_types.torpedo plane_types.altitude_low"""

# Of the enemy, a player knows only his own sightings, where the bases are, and what has sunk.
GROUP_SECRETS = {
    "unit_x": range(16),
    "unit_y": range(16),
    "unit_status": (0, 4, 5, 6, 7),
    "unit_arcs": range(256),
    "group_mission": range(8),
    "group_flags": range(256),
    "group_goal_x": range(16),
    "group_leg_x": range(16),
    "group_heading": range(8),
    "group_fuel": range(200),
    "report_x": range(16),  # on its way to this side, and not yet read
    "report_delay": (0, 0x11, 0x88),
}


def hide(sim, side, dice):
    for name, values in GROUP_SECRETS.items():
        sim.write(
            sim.address(name) + (1 - side) * GROUPS_A_SIDE, bytes(dice.choices(values, k=GROUPS_A_SIDE))
        )
    for name, values in (("seen_freshness", range(FRESH + 1)), ("seen_x", range(16))):  # what he has seen
        sim.write(sim.address(name) + side * GROUPS_A_SIDE, bytes(dice.choices(values, k=GROUPS_A_SIDE)))
    sim.poke("approach", dice.randrange(256), 1 - side)
    sim.write(sim.address("flight_phase") + (1 - side) * FLIGHTS_A_SIDE, bytes(FLIGHTS_A_SIDE))
    enemy = [owner != side for owner in sim.read("unit_side", UNITS)]
    for name, owners, values in (
        ("ship_condition", sim.read("ship_group", 246), [n for n in range(64) if n % 16]),
        ("squadron_aircraft", sim.read("squadron_unit", 126), range(1, 40)),
        ("base_status", range(2 * GROUPS_A_SIDE, UNITS), range(16)),
    ):
        old = sim.read(name, len(owners))
        pairs = zip(old, owners, strict=True)
        sim.write(name, bytes(dice.choice(values) if v and u < UNITS and enemy[u] else v for v, u in pairs))


def amble(table="settings", where=None, **values):
    return edit(template("carrier"), table, where, **values)


def with_row(scenario, table, like, **values):
    """Adds a row that is otherwise the same as the one with the number `like`."""
    rows = scenario.tables[table]
    rows.append(Row(next(row.values for row in rows if row.values["number"] == like) | values))
    return scenario


def at_close_quarters():
    """Every arm is in action within two hours, and every loss shows in the score."""
    scenario = amble(ship_points=15, aircraft_points=15)
    edit(scenario, "length", start_hour=13, end_hour=0)
    edit(scenario, "carriers", radar=7)
    edit(scenario, "ship_classes", heavy_aa=20, light_aa=20)
    edit(scenario, "plane_types", vulnerability=0, manoeuvrability=0)
    edit(scenario, "task_groups", {"side": 1, "number": 1}, start_x=7, start_y=13)
    edit(scenario, "task_groups", {"number": 2}, start_x=18, start_y=5)
    for boat, (x, y) in ((4, (7, 13)), (9, (5, 14))):
        edit(scenario, "ships", {"ship_class": boat}, sub_patrol_x=x, sub_patrol_y=y, sub_speed=7)
    return scenario


def hove_to_among_submarines():
    return edit(at_close_quarters(), "ship_classes", max_speed=0, torpedo_loads=3, torpedo_tubes=1)


def under_a_storm_front():
    return amble("weather", {"sector": 6}, condition=3)


def one_hour():
    """Too short for Red's convoy to come near the beaches, in which one wreck of it is scuttled."""
    scenario = edit(amble("length", start_hour=23, end_hour=0), "ships", {"pennant": "AP 1"}, damage_status=1)
    return edit(scenario, "victories", {"number": 1}, winner=1, lead=0, auxiliaries_sunk=0)


def without_flagships():
    return with_row(amble("task_groups", flagship=""), "ship_classes", 1, number=63, max_speed=5)


def landplanes_afloat():
    return amble("plane_types", {"name": "Tern"}, carrier=0)


def too_heavy_for_their_field():
    """Port Amble's bombers cannot land there again, and the carrier has room for them."""
    scenario = edit(amble("plane_types", {"name": "Tern"}, crew=4), "bases", {"number": 1}, airstrip=2)
    return edit(edit(scenario, "squadrons", carrier_ops=1), "carriers", air_capacity=127)


def with_a_follower():
    return amble("task_groups", {"side": 0, "number": 2}, mission=ESCORT, task_force=0, task_force_command=0)


def aircraft_on_long_key():
    """Blue raids them at dawn."""
    scenario = edit(amble(aircraft_points=15), "bases", {"name": "Cape Tarn"}, assigned_squadrons="10")
    edit(scenario, "squadrons", {"number": 12}, aircraft=40)
    edit(scenario, "plane_types", {"name": "Tern"}, vulnerability=0, manoeuvrability=0)
    edit(scenario, "squadrons", {"plane_type": 2}, experience=0)
    edit(scenario, "bases", {"name": "Long Key"}, heavy_aa=12)
    return edit(scenario, "bases", {"name": "Long Key"}, assigned_squadrons="12")


def lying_off_the_port():
    """With enough fuel to stay once its forfeit is lifted, if the port has topped it up."""
    scenario = amble(
        "task_groups", {"side": 0, "number": 2}, endurance=2, start_x=5, start_y=11, mission=ESCORT
    )
    return edit(scenario, "objectives", {"side": 0, "number": 2}, x=5, y=5, penalty=3)


def at_the_beaches():
    scenario = amble("task_groups", {"side": 1, "number": 3}, start_x=23, start_y=15, objective=3)
    return with_row(scenario, "objectives", 1, side=1, number=3, x=23, y=15)


def retiring():
    scenario = amble("briefing", anchor_2_x=10, anchor_2_y=12)
    return edit(scenario, "task_groups", mission=RETIRE)


def commands(player):
    player.press("H")
    return player.screen()


def japan_is_beaten_as_in_history(series):
    assert Counter((game.winner, game.level) for game in series.games).most_common(1)[0][0] == (0, "minor")
    allied, japanese = map(sum, zip(*(game.losses for game in series.games), strict=True))
    assert japanese >= 3 * allied


HOOKS = Hooks(
    hide=hide,
    generated=generated,
    audit=audit,
    runs=[
        ("sides_anchor_1_x", "sides_anchor_2_x"),
        ("sides_anchor_1_y", "sides_anchor_2_y"),
        ("group_due", "battle_ended"),
        ("air_carriers", "gun_light"),
        ("strike_bears", "patrol_bears"),
        ("strike_carriers", "strike_light"),
    ],
    phrases=(" \rK\r", " \rK\rBCA", " \rX\rA", " \rM", " \rO", " \rH", " \rI", " \rL", "OA", "RS", "F", "F"),
    unreachable=("finish", "report_score"),  # F does not ask, and the score has a report of its own
    most_cycles=48_000_000,
    chances={
        "plane_types.seaplane": landplanes_afloat,
        "carriers.air_capacity": too_heavy_for_their_field,
        "carriers.ship_class": without_flagships,
        "carriers.task_group": without_flagships,
        "ships.seaplane_squadron": lambda: with_row(amble(), "squadrons", 11, number=126, recon_ops=0),
        "task_groups.task_force": with_a_follower,
        "task_groups.task_force_command": with_a_follower,
        "objectives.penalty": one_hour,
        "bases.port_facilities": lying_off_the_port,
        "briefing.invasion_multiplier": at_the_beaches,
        "briefing.para_frags": aircraft_on_long_key,
        "briefing.anchor_*": retiring,
        "briefing.abort_direction": retiring,
        "victories.*": one_hour,
        **dict.fromkeys(("*.anti_sub", "ships.sub_depth"), hove_to_among_submarines),
        "weather.*": under_a_storm_front,
        "bases.damage_control": lambda: amble("bases", damage_status=6),
        **dict.fromkeys(("bases.radar", "bases.*aa*"), aircraft_on_long_key),
        **dict.fromkeys(IN_COMBAT.split(), at_close_quarters),
    },
    looks={"bases.theatre": commands},
    balance={"leyte-gulf": japan_is_beaten_as_in_history},
)

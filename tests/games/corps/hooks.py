"""What the suite needs to know of the corps game."""

from collections import defaultdict
from functools import partial

from pipeline.games.common import LAST_TURN, OBJECTIVES
from pipeline.games.common_checks import ROAD
from pipeline.games.corps.tables import BATTALIONS
from pipeline.layout.hexes import COLUMN_SIZE, RECORD_SIZE
from pipeline.machines.sim.events import Kind
from pipeline.model.hexmap import WATER
from pipeline.model.scenario import Row
from tests.harness.hooks import Hooks
from tests.harness.scenarios import edit, template

SIDE_BATTALIONS, SIDE_FORMATIONS, ORDERS = 60, 15, 10
ON_MAP, MINEFIELD, OWNER, EXPOSED = 0x80, 0x10, 0x08, 0x04
UNITS, DUE, DESTROYED = 126, 1, 2
NO_WAY = {"mech_cost": 0, "non_mech_cost": 0}
ANZIO_BEACHHEAD = ((1, 12), (2, 14))  # Anzio and Nettuno
ARNHEM_BRIDGE = (26, 12)

# Of the enemy, a player sees only where his counters stand, their kind, and whether they have routed.
BATTALION_SECRETS = {
    "unit_strength": range(16, 241),
    "unit_vigour": range(64),
    "unit_supply": range(100),
    "unit_line": range(4),
    "unit_dug_in": range(5),
    "battalions_movement": range(32),
    "battalions_rating": range(16),
    "battalions_range": range(16),
    "battalions_arrival": range(64),
    "battalions_experience": range(8),
}
FORMATION_SECRETS = {
    "regiment_order": range(ORDERS),
    "regiment_x": range(7),
    "regiment_y": range(7),
    "regiment_support": range(20),
    "regiment_edge": range(3),
    "formations_admin": range(8),
    "formations_leadership": range(8),
    "formations_supply": range(8),
}


def hide(sim, side, dice):
    for secrets, count in ((BATTALION_SECRETS, SIDE_BATTALIONS), (FORMATION_SECRETS, SIDE_FORMATIONS)):
        for name, values in secrets.items():
            sim.write(sim.address(name) + (1 - side) * count, bytes(dice.choices(values, k=count)))
    first = (1 - side) * SIDE_BATTALIONS
    for unit, status in enumerate(sim.read(sim.address("unit_status") + first, SIDE_BATTALIONS), first):
        if not status & ON_MAP:  # where it will enter
            sim.poke("unit_x", dice.randrange(7), unit)
            sim.poke("unit_y", dice.randrange(7), unit)
    if sim.peek("turn"):
        records = bytearray(sim.read("hexes", sim.peek("scenario_columns") * COLUMN_SIZE))
        for place in range(0, len(records), RECORD_SIZE):
            if records[place] & (OWNER | EXPOSED) == (1 - side) * OWNER:
                records[place] ^= dice.choice((0, MINEFIELD))
        sim.write("hexes", records)


def crossing(table="settings", where=None, **values):
    return edit(template("corps"), table, where, **values)


def with_ships():
    scenario = crossing(allied_naval_support=40, axis_naval_support=40)
    scenario.tables["terrain"].append(Row(scenario.tables["terrain"][0].values | {"code": WATER, **NO_WAY}))
    for x in range(7, scenario.map.columns):
        scenario.map.hexes[x, 0].terrain = WATER
    return scenario


def with_mines():
    """All around Red's regiment, and known to Blue."""
    scenario = template("corps")
    for h in scenario.map.hexes.values():
        h.minefield = h.exposed = h.owner == 1
    return scenario


def with_victories_at(marginal, major, decisive):
    """Blue leads by about 1,000."""
    return crossing(
        allied_handicap=1000, marginal_victory=marginal, major_victory=major, decisive_victory=decisive
    )


def first_screen(player):
    return player.screen()


def counter_under_cursor(player):
    return player.drawn(player.cursor)


def is_hard_for_the_british_but_they_reach_the_bridge(series):
    assert 20 <= series.wins(0) <= 45
    assert sum(any(turn[ARNHEM_BRIDGE] == 0 for turn in game.held) for game in series.games) >= 50


def is_even_and_the_beachhead_holds(series):
    assert series.is_even
    assert (
        sum(all(turn[at] == 0 for turn in game.held for at in ANZIO_BEACHHEAD) for game in series.games) >= 90
    )


def generated(scenario, recipe, dice):
    scenario.settings.values["last_turn"] = LAST_TURN if recipe.turns is None else recipe.turns - 1
    scenario.tables["factors"][0].values.update(
        map_across=None, map_down=None, map_columns=None, map_rows=None
    )


def whole_points(sixteenths):
    return -(-sixteenths // 16)


def recounted_score(sim, side):
    """From the objectives that were held as each turn ended, the other side's losses, and events."""
    tables, turn, name = sim.scenario.tables, 0, ("allied", "axis")[side]
    own = {OBJECTIVES.slot_of(r.values): r.values for r in tables["objectives"] if r.number("side") == side}
    score = sim.scenario.settings.number(f"{name}_handicap")
    score += sim.peek("event_points_low", side) + 256 * sim.peek("event_points_high", side)
    for event in sim.events:
        turn += event.kind == Kind.TURN
        if event.kind == Kind.HELD and event.first == side and (row := own.get(event.second)):
            score += row["points_per_turn"] * (row["start"] <= turn <= row["end"])
    for row in own.values():
        flags = sim.peek("hexes", row["x"] * COLUMN_SIZE + row["y"] * RECORD_SIZE)
        score += row["points_at_end"] * (not row["optional"] and bool(flags & OWNER) == side)
    for offset, way in ((0, "non_mech"), (2, "mech")):
        lost = sim.peek("points_lost", 4 * (1 - side) + offset, 2)
        score += lost * tables["factors"][0].number(f"{name}_points_{way}")
    return min(score, 0xFFFF)


def audit(sim):
    for side in (0, 1):
        assert sim.peek("score_low", side) + 256 * sim.peek("score_high", side) == recounted_score(sim, side)
    scenario = sim.scenario
    status, xs, ys, strength, vigour, supply = (
        sim.read(f"unit_{name}", UNITS) for name in ("status", "x", "y", "strength", "vigour", "supply")
    )
    wheels = defaultdict(lambda: True)  # an HQ is mechanised
    for row in scenario.tables["battalions"]:
        wheels[BATTALIONS.slot_of(row.values)] = row.number("movement") > scenario.settings.number("mech_min")
    places = {unit: (xs[unit], ys[unit]) for unit in range(UNITS) if status[unit] & ON_MAP}
    assert len(set(places.values())) == len(places), "two units share a hex"
    costs = {
        r.number("code"): (r.number("non_mech_cost"), r.number("mech_cost"))
        for r in scenario.tables["terrain"]
    }
    for unit, place in places.items():
        h = scenario.map.hexes[place]
        assert costs[h.terrain][wheels[unit]] or (h.road and costs[ROAD][wheels[unit]]), (
            f"{unit} is at {place}"
        )
    assert max(vigour) <= sim.symbols["FRESH"] and max(supply) <= sim.symbols["FULL_SUPPLY"]
    lost, losses = [0, 0], [event for event in sim.events if event.kind == Kind.LOSS]
    for row in scenario.tables["battalions"]:
        unit = BATTALIONS.slot_of(row.values)
        assert whole_points(strength[unit]) <= row.number("strength")
        assert row.number("strength") == 0 or (strength[unit] == 0) == (status[unit] == DESTROYED)
        assert status[unit] <= DUE or row.number("arrival") <= sim.peek("turn")
        points = row.number("strength") - whole_points(strength[unit])
        assert points == sum(event.second for event in losses if event.first == unit)
        lost[row.number("side")] += points
    assert lost == [sum(sim.peek("points_lost", 4 * side + way, 2) for way in (0, 2)) for side in (0, 1)]


HOOKS = Hooks(
    generated=generated,
    audit=audit,
    runs=[
        ("muster_results", "mean_supply"),
        ("force_low", "arms"),
        ("terrain_attack_armour", "terrain_attack_infantry"),
        ("factors_adjacent_enemy_penalty_1", "factors_adjacent_enemy_penalty_6"),
    ],
    most_cycles=90_000_000,  # test_computer.py has the longest turn that is known
    hide=hide,
    chances={
        "settings.day": partial(crossing, month=11, allied_air_support=60),  # winter begins on the 15th
        "settings.*naval_*": with_ships,
        "settings.mine_cost": with_mines,
        "settings.marginal_victory": partial(with_victories_at, 2000, 3000, 4000),
        "settings.major_victory": partial(with_victories_at, 100, 2000, 4000),
        "settings.decisive_victory": partial(with_victories_at, 200, 400, 800),
        "formations.admin": partial(crossing, "battalions", fatigue=1),
        "factors.*_points_mech": partial(crossing, mech_min=9),
    },
    looks={"battalions.equipment": first_screen, "battalions.counter": counter_under_cursor},
    balance={
        "arnhem": is_hard_for_the_british_but_they_reach_the_bridge,
        "anzio": is_even_and_the_beachhead_holds,
    },
)

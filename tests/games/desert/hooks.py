"""What the suite needs to know of the desert game."""

from collections import Counter, defaultdict
from functools import partial

from pipeline.games.common import LAST_TURN
from pipeline.games.common_checks import ROAD, first_uses, location_of
from pipeline.games.desert import DESERT
from pipeline.games.desert.tables import CLASSES, MODIFIERS, ORDERS, SUPPLIED, TOWED, TRACKED
from pipeline.machines.emulator import RETURN
from pipeline.machines.sim.events import Kind
from pipeline.model.scenario import Row
from tests.harness.hooks import Hooks
from tests.harness.scenarios import edit, template

UNITS, ESTIMATE_STEP = 91, 4
ON_MAP, LIMBERED, DUG_IN, IDLE, DUE = 0x80, 0x40, 0x20, 0x02, 0x01
UNSETTLED, CAUSES, MOST_POINTS = 0x01, 6, 0xFFFF

# Of an enemy on the map, a player sees its hex, type, worth, posture, last turn's deeds, and its strength
# rounded up.
SECRETS = {
    "unit_morale": range(10),
    "unit_fuel": range(101),
    "unit_ammunition": range(101),
    "unit_order": range(len(ORDERS)),
    "unit_aim_x": range(9),
    "unit_aim_y": range(9),
    "units_morale": range(10),
    "units_movement": range(25),
    "units_arrival": range(64),
    "units_x": range(9),
    "units_y": range(9),
}


def hide(sim, side, dice):
    sides, statuses, strengths, full = (
        sim.read(name, UNITS) for name in ("units_side", "unit_status", "unit_strength", "units_strength")
    )
    enemies = [unit for unit in range(UNITS) if sides[unit] != side and statuses[unit]]
    for unit in enemies:
        for name, values in SECRETS.items():
            sim.poke(name, dice.choice(values), unit)
        friends = [each for each in range(UNITS) if sides[each] == side]
        firing = sim.peek("unit_order", unit) == ORDERS.index("fire")
        sim.poke("unit_partner", dice.choice(friends if firing else enemies), unit)
        least = (strengths[unit] - 1) // ESTIMATE_STEP * ESTIMATE_STEP + 1
        sim.poke("unit_strength", dice.randint(least, min(least + ESTIMATE_STEP - 1, full[unit])), unit)
        if statuses[unit] & ON_MAP:
            sim.poke(
                "unit_status", statuses[unit] ^ dice.choice((0, IDLE, UNSETTLED, IDLE | UNSETTLED)), unit
            )


def won_by_1000(marginal, major, decisive):
    levels = {"marginal_victory": marginal, "major_victory": major, "decisive_victory": decisive}
    return edit(template("desert"), "settings", allied_handicap=1000, **levels)


def provide(scenario, recipe, dice, table, **key):
    """Add a row that others need, unless it is there."""
    if any(key.items() <= row.values.items() for row in scenario.tables[table]):
        return
    for field in DESERT.table(table).fields:
        if field.kind == "text":
            key[field.name] = "W" * field.width
        else:
            ends = {"low": [field.low], "high": [field.high], "ends": [field.low, field.high]}
            key[field.name] = dice.choice(ends.get(recipe.values, range(field.low, field.high + 1)))
    scenario.tables[table].append(Row(key))


def generated(scenario, recipe, dice):
    scenario.settings.values["last_turn"] = LAST_TURN if recipe.turns is None else recipe.turns - 1
    need, units = partial(provide, scenario, recipe, dice), scenario.tables["units"]
    if recipe.rows == "fewest":
        for side, unit in enumerate(units):
            unit.values["side"] = side
    for row in scenario.tables["objectives"]:
        row.values["start"], row.values["end"] = sorted((row.number("start"), row.number("end")))
    for modifier in range(len(MODIFIERS)):
        need("modifiers", modifier=modifier)
    for code in first_uses(scenario.map):
        if code <= ROAD:
            need("terrain", code=code)
    for unit in units:
        need("formations", side=unit.number("side"), number=unit.number("formation"))
    for row in (*units, *scenario.tables["effects"]):
        need("firers", number=row.number("firer"))
        need("targets", number=row.number("target"))


def may_stand(scenario, kind, place):
    way = "foot_cost" if kind == "infantry" else "track_cost" if kind in TRACKED else "wheel_cost"
    allowed = {row.number("code") for row in scenario.tables["terrain"] if row.number(way)}
    here = scenario.map.hexes[place]
    return here.terrain in allowed or (here.road and ROAD in allowed)


def units_of(sim):
    """Each row of `units`, with its part of the state."""
    names = ("status", "x", "y", "strength", "morale", "fuel", "ammunition", "order")
    state = {name: sim.read(f"unit_{name}", UNITS) for name in names}
    rows = {row.number("number") - 1: row for row in sim.scenario.tables["units"]}
    assert not any(state["status"][unit] for unit in range(UNITS) if unit not in rows)
    return [(row, {name: state[name][unit] for name in names}) for unit, row in rows.items()]


def audit_units(sim, units):
    scenario, stacks = sim.scenario, defaultdict(list)
    for row, now in units:
        kind, status, place = CLASSES[row.number("class")], now["status"], (now["x"], now["y"])
        assert (now["strength"] == 0) == (status == 0) and now["order"] < len(ORDERS)
        assert now["strength"] <= row.number("strength") and now["morale"] <= row.number("morale")
        for store in ("fuel", "ammunition"):
            assert now[store] <= 100 if kind in SUPPLIED else now[store] == row.number(store)
        if status & ON_MAP:
            assert row.number("arrival") <= sim.peek("turn")
            assert place == location_of(row) or may_stand(scenario, kind, place), f"{row} is at {place}"
            assert not status & LIMBERED or (kind in TOWED and not status & DUG_IN)
            stacks[place].append(row.number("side"))
        else:
            assert status in (0, DUE) and now["order"] == 0
    most = scenario.settings.number("stacking")
    assert all(len(sides) <= most and len(set(sides)) == 1 for sides in stacks.values())
    for row, now in units:
        if now["status"] == DUE and row.number("arrival") <= sim.peek("turn") and not sim.peek("game_over"):
            sides = stacks[location_of(row)]
            assert len(sides) == most or 1 - row.number("side") in sides, f"{row} waits for nothing"


def audit_losses(sim, units):
    lost, told = Counter(), Counter()
    sides = {row.number("number") - 1: row.number("side") for row, _ in units}
    for row, now in units:
        lost[row.number("side")] += row.number("strength") - now["strength"]
    for event in sim.events:
        if event.kind == Kind.LOSS:
            told[sides[event.first]] += event.second
    booked = {
        side: sum(sim.peek("losses_by_cause", 4 * cause + 2 * side, 2) for cause in range(CAUSES))
        for side in (0, 1)
    }
    assert lost == told == Counter(booked)


def audit_scores(sim, units):
    """Counts who holds each objective, and what it has earned, from turn to turn."""
    scenario, played = sim.scenario, sim.peek("turn") + sim.peek("game_over") - 1
    if played < 0:
        sim.holders, sim.earned = {place: h.owner for place, h in scenario.map.hexes.items()}, [0, 0]
        sim.in_play = set()
    on_map = [(row, now) for row, now in units if now["status"] & ON_MAP]
    for row, now in on_map:
        if row.number("number") in sim.in_play:  # an arrival comes after the score
            sim.holders[now["x"], now["y"]] = row.number("side")
    sim.in_play = {row.number("number") for row, _ in on_map}
    scores = [scenario.settings.number(f"{side}_handicap") for side in ("allied", "axis")]
    for row in scenario.tables["objectives"]:
        if not row.number("optional") and sim.holders[location_of(row)] == (side := row.number("side")):
            scores[side] += row.number("points_at_end")
            if row.number("start") <= played <= row.number("end"):
                sim.earned[side] += row.number("points_per_turn")
    for row, now in units:
        scores[1 - row.number("side")] += row.number("points") * (now["strength"] == 0)
    for side in (0, 1):
        shown = sim.peek("score_low", side) + 256 * sim.peek("score_high", side)
        assert shown == min(scores[side] + sim.earned[side], MOST_POINTS)


def audit(sim):
    units = units_of(sim)
    audit_units(sim, units)
    audit_losses(sim, units)
    audit_scores(sim, units)


PAIRED = (
    "stronger",
    "weaker",
    "threatened",
    "pull",
    "final_pull",
    "staying",
    "caution",
    "moving",
    "garrison",
)
HOOKS = Hooks(
    generated=generated,
    audit=audit,
    finishing_keys="C",
    phrases=[
        *(f" {RETURN}{keys}{RETURN}" for keys in ("S", "FB", "WWF")),
        *(f" {RETURN}{keys}" for keys in (f"WM {RETURN}V", "I ", "WI")),
        "HCY",
        "RCA",
    ],
    runs=[
        ("help_range", "threat_radius"),
        ("garrison_bonus", "capture_bonus"),
        *((f"behind_{name}", f"ahead_{name}") for name in PAIRED),
    ],
    most_cycles=90_000_000,
    hide=hide,
    chances={
        "settings.marginal_victory": partial(won_by_1000, 2000, 3000, 4000),
        "settings.major_victory": partial(won_by_1000, 100, 2000, 4000),
        "settings.decisive_victory": partial(won_by_1000, 200, 400, 800),
    },
)

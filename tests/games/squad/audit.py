"""What must hold between turns. It goes by the terms in the state, which a player may have designed."""

from collections import defaultdict
from itertools import pairwise, product

from pipeline.games.squad import SQUAD
from pipeline.games.squad.checks import can_step
from pipeline.games.squad.tables import AREAS, FORCES, LEADER_NUMBERS, SETTINGS, WEAPON_KINDS, area_hexes
from pipeline.layout.tables import table_size, unpack_table
from pipeline.machines.sim.events import Kind
from pipeline.model.hexgrid import distance, neighbour
from tests.games.squad.game import ATTACKER, DEFENDER, FAILED, GOAL, UNITS, Flag, fallen, force

ELITE, DEMO = 0, WEAPON_KINDS.index("DEMO")


def terms_of(sim):
    """The rows of `settings`, `forces` and `areas` that the battle has."""
    terms, address = {}, sim.address("terms")
    for table in (SETTINGS, FORCES, AREAS):
        terms[table.name] = [row.values for row in unpack_table(table, sim.read(address, table_size(table)))]
        address += table_size(table)
    return terms


def _area(sim, terms, use):
    return {h for row in terms["areas"] if row["area"] == use for h in area_hexes(row, sim.scenario.map)}


def _issued(sim, terms, side, what):
    """The row of each squad or weapon that a side receives, by its digits."""
    given = terms["forces"][side]
    rows = (row.values for row in sim.scenario.tables[f"{what}s"] if row.values["nation"] == given["nation"])
    return {
        digits: row
        for row in rows
        for digits in range(row["first"], row["last"] + 1)
        if given[f"first_{what}"] <= digits <= given[f"last_{what}"]
    }


def _heads(units):
    return sum(unit["men"] + bool(unit["leader"]) for unit in units)


def _audit_men(sim, terms, side, units):
    squads, flags, types = (
        _issued(sim, terms, side, "squad"),
        *(sim.read(a, UNITS) for a in ("unit_flags", "unit_type")),
    )
    for digits, unit in units.items():
        own = Flag(flags[2 * digits + side])
        assert unit["men"] <= squads[digits]["men"]
        assert types[2 * digits + side] == SQUAD.table("squads").slot_of(squads[digits])
        assert unit["leader"] or Flag.LEADER_BROKEN not in own
        assert Flag.BERSERK not in own or not (unit["weapons"] or Flag.BROKEN in own)
    leaders, given = [n for n in sim.read("unit_leader", UNITS)[side::2] if n], LEADER_NUMBERS[: len(squads)]
    assert sorted(leaders) == sorted({unit["leader"] for unit in units.values()} & set(given))
    assert not (sim.peek("leaderless", side) and given[0] in leaders)
    lost = sum(row["men"] for row in squads.values()) + len(given) - _heads(units.values())
    assert lost == sum(fallen(sim, side))
    assert lost == sum(e.second for e in sim.events if e.kind == Kind.LOSS and e.first % 2 == side)


def _audit_weapons(sim, terms, side, units):
    squads, weapons = (_issued(sim, terms, side, what) for what in ("squad", "weapon"))
    numbers, types = sim.read("held_number", 2 * UNITS), sim.read("held_type", 2 * UNITS)
    for digits, hand in product(units, (side, side + UNITS)):
        if number := numbers[2 * digits + hand] & ~FAILED:
            row = weapons.pop(number)  # so that none is held twice
            assert types[2 * digits + hand] == SQUAD.table("weapons").slot_of(row)
            assert row["kind"] < DEMO or squads[digits]["kind"] == ELITE


def _audit_places(sim, terms, sides):
    hex_map, flags = sim.scenario.map, sim.read("unit_flags", UNITS)
    places = {2 * n + side: unit["hex"] for side, units in enumerate(sides) for n, unit in units.items()}
    assert all(hex_map.hexes[place].terrain for place in places.values())
    if not sim.peek("turn"):
        areas = [_area(sim, terms, side) for side in (ATTACKER, DEFENDER)]
        assert all(place in areas[unit % 2] for unit, place in places.items())
        return
    for one, other in product(places, repeat=2):
        if (one + other) % 2 and (apart := distance(places[one], places[other])) < 2:
            assert apart and flags[one] & Flag.SPOTTED, f"{one} and {other} are {apart} apart"
    trails = defaultdict(list)
    for event in sim.events:
        if event.kind == Kind.MOVE:
            trails[event.first].append((event.x, event.y))
    for unit, trail in trails.items():
        assert places.get(unit, trail[-1]) == trail[-1]
        for start, end in pairwise(trail):
            (direction,) = (each for each in range(6) if neighbour(start, each) == end)
            assert can_step(sim.scenario, start, direction)


def _audit_score(sim, terms, sides):
    goal, (settings,) = _area(sim, terms, GOAL), terms["settings"]
    attackers, defenders = (_heads(u for u in units.values() if u["hex"] in goal) for units in sides)
    scores = [sim.peek("score_low", side) + 256 * sim.peek("score_high", side) for side in (0, 1)]
    assert scores == [attackers, defenders + settings["margin"] - 1]
    assert sim.peek("game_over") == (sim.peek("turn") == settings["turns"])
    if sim.peek("game_over"):
        lead = abs(scores[ATTACKER] - scores[DEFENDER])
        level = 1 + (lead >= settings["major_victory"]) + (lead >= settings["decisive_victory"])
        winner = ATTACKER if attackers - defenders >= settings["margin"] else DEFENDER
        assert (sim.peek("winner"), sim.peek("victory_level")) == (winner, level)


def audit(sim):
    terms, sides = terms_of(sim), [force(sim, side) for side in (ATTACKER, DEFENDER)]
    for side, units in enumerate(sides):
        _audit_men(sim, terms, side, units)
        _audit_weapons(sim, terms, side, units)
    _audit_places(sim, terms, sides)
    assert all((e.first + e.second) % 2 for e in sim.events if e.kind == Kind.ATTACK), "it fired on friends"
    if sim.peek("turn"):
        _audit_score(sim, terms, sides)


def play_audited(sim):
    """A battle that has begun, to its end. Returns what the guards measured."""
    sim.poke("quiet", 0xFF)
    sim.listen([Kind.LOSS, Kind.MOVE, Kind.ATTACK])
    audit(sim)
    while not sim.peek("game_over"):
        sim.play_turn()
        audit(sim)
    return sim.measures()

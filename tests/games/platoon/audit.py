"""What must be true of a platoon battle whenever it stops, by a recount in Python."""

from collections import Counter, defaultdict
from types import SimpleNamespace

from pipeline.games.platoon.checks import ARMOUR, LEVELS, VEHICLES, can_carry, can_cross
from pipeline.games.platoon.tables import BOARD, CLASSES, SPECIALS, STACK
from pipeline.machines.sim.events import Kind
from pipeline.model.events import DEEDS
from pipeline.model.hexgrid import distance, neighbour
from tests.games.platoon.board import FIRST_PLANE, PHASES, STATES
from tests.games.platoon.generated import by_number, place

SLOTS, SMOKES, MOST_WRECKS = FIRST_PLANE + 4, 16, 3
LOST = ("dead", "wrecked")


class Position:
    def __init__(self, sim):
        self.sim, self.scenario, self.settings = sim, sim.scenario, sim.scenario.settings.values
        types, companies, rows = (by_number(sim.scenario, name) for name in ("types", "companies", "units"))
        arrays = [sim.read(f"unit_{name}", SLOTS) for name in ("status", "x", "y", "morale", "mp", "cargo")]
        self.slots = [
            SimpleNamespace(slot=slot, state=STATES[status], at=(x, y), morale=morale, mp=mp, cargo=cargo)
            for slot, (status, x, y, morale, mp, cargo) in enumerate(zip(*arrays, strict=True))
        ]
        self.units = {number - 1: self.slots[number - 1] for number in rows}
        for slot, unit in self.units.items():
            unit.row = row = rows[slot + 1]
            unit.type, unit.company = types[row["type"]], companies[row["company"]]
            unit.kind, unit.side = CLASSES[unit.type["class"]], unit.company["side"]
        self.stacks = defaultdict(list)
        for unit in self.those("on map"):
            self.stacks[unit.at].append(unit)
        self.lost = [sum(u.type["points"] for u in self.those(*LOST) if u.side == side) for side in (0, 1)]

    def those(self, *states):
        return [unit for unit in self.units.values() if unit.state in states]

    def audit_units(self):
        assert [each.slot for each in self.slots[:FIRST_PLANE] if each.state != "absent"] == sorted(
            self.units
        )
        for unit in self.units.values():
            assert unit.state != "flying" and (unit.state != "wrecked" or unit.kind in ARMOUR), unit
            assert (unit.state == "off board") == bool(unit.company["off_board"]), unit
            assert unit.state in LOST or 1 <= unit.morale <= unit.company["morale"], unit
            assert unit.mp <= unit.type["movement"] * (unit.state in ("on map", "due")), unit
            if unit.state == "due":
                assert unit.company["arrival"] and unit.at == place(unit.row), unit
            elif unit.state != "riding" and not unit.row["rides"]:
                assert unit.company["arrival"] <= self.sim.peek("turn") + 1, unit

    def audit_passengers(self):
        carriers = [unit for unit in self.units.values() if unit.cargo]
        assert sorted(unit.cargo - 1 for unit in carriers) == sorted(u.slot for u in self.those("riding"))
        for carrier in carriers:
            passenger = self.units[carrier.cargo - 1]
            assert carrier.state in ("on map", "due") and carrier.side == passenger.side, carrier
            assert can_carry(carrier.kind, passenger.kind), carrier

    def audit_stacks(self):
        terrain = {row.number("code"): row for row in self.scenario.tables["terrain"]}
        wrecks = Counter(unit.at for unit in self.those("wrecked"))
        for number, row in by_number(self.scenario, "specials").items():
            strength, kind = self.sim.peek("special_strength", number - 1), [*SPECIALS][row["kind"]]
            assert strength == row["strength"] or (kind == "minefield" and strength < row["strength"])
            wrecks[place(row)] += strength * (kind == "wreck")
        assert max(wrecks.values(), default=0) <= MOST_WRECKS
        for at, stack in self.stacks.items():
            assert len({unit.side for unit in stack}) == 1, f"both sides are in {at}"
            assert len(stack) + wrecks[at] <= STACK, f"{at} is overstacked"
            ground = terrain[self.scenario.map.hexes[at].terrain]
            for unit in stack:
                assert ground.number("truck_cost" if unit.kind == "truck" else "cost"), unit

    def audit_support(self):
        sim, planes = self.sim, [each for each in self.slots[FIRST_PLANE:] if each.state != "absent"]
        mover, xs, ys = sim.peek("mover"), sim.read("smoke_x", SMOKES), sim.read("smoke_y", SMOKES)
        assert not planes or PHASES[sim.peek("phase")] in ("movement", "defensive")
        assert len({plane.at for plane in planes}) == len(planes)
        assert all(p.state in ("flying", "dead") and self.units[p.cargo - 1].side != mover for p in planes)
        smoke = [(x - 1, y) for x, y in zip(xs, ys, strict=True) if x]
        assert len(set(smoke)) == len(smoke) and set(smoke) <= self.scenario.map.hexes.keys()
        for side, name in enumerate(("allied", "axis")):
            events = (row for row in self.scenario.values["events"] if row["whose"] == side)
            granted = [row["amount"] for row in events if DEEDS[row["do"]] == "support"]
            most = max([self.settings[f"{name}_air"], *granted])
            assert sim.peek("air_left", side) + len(planes) * (side == mover) <= most
            assert (
                sim.peek("smoke_left", side) + sum(map(bool, xs[side::2])) <= self.settings[f"{name}_smoke"]
            )

    def audit_score(self):
        sim, judged, held = self.sim, self.settings["judged_side"], 0
        for number, row in by_number(self.scenario, "objectives").items():
            holder = sim.peek("objective_holder", number - 1)
            assert {unit.side for unit in self.stacks.get(place(row), ())} <= {holder} <= {0, 1}
            held += row["points"] * (holder == judged)

        def words(name):
            return [sim.peek(f"{name}_low", side) + 256 * sim.peek(f"{name}_high", side) for side in (0, 1)]

        worst, bad, good, best = (self.settings[name] for name in LEVELS)
        assert words("lost") == self.lost
        middle = (bad + good) // 2
        assert words("score")[judged] == max(0, -middle) + held + self.lost[1 - judged]
        assert words("score")[1 - judged] == max(0, middle) + self.lost[judged]
        if sim.peek("game_over"):
            total = held + self.lost[1 - judged] - self.lost[judged]
            level = (total >= good) + (total >= best) - (total <= bad) - (total <= worst)
            winner = judged if level > 0 else 1 - judged if level else sim.symbols["NOBODY"]
            assert (sim.peek("winner"), sim.peek("victory_level")) == (winner, abs(level))

    def audit_events(self):
        """Every step crosses one side that bears the unit. A passenger's ride makes no event."""
        events, hex_map = self.sim.events, self.scenario.map
        losses = sorted((event.first, event.second) for event in events if event.kind == Kind.LOSS)
        assert losses == sorted((unit.slot, unit.type["points"]) for unit in self.those(*LOST))
        places = {slot: place(unit.row) for slot, unit in self.units.items()}
        kinds = {(unit.side, unit.kind) for unit in self.units.values()}
        walkers = {
            slot
            for slot, unit in self.units.items()
            if unit.kind in VEHICLES or not any(s == unit.side and can_carry(k, unit.kind) for s, k in kinds)
        }
        for event in events:
            if event.kind == Kind.MOVE and event.first in walkers:
                unit, here, there = self.units[event.first], places[event.first], (event.x, event.y)
                places[event.first] = there
                if here != there or not unit.company["arrival"]:
                    assert distance(here, there) == 1, (unit, here, there)
                    heading = next(n for n in range(6) if neighbour(here, n) == there)
                    assert can_cross(BOARD.side_kinds[hex_map.side(here, heading)], unit.kind), (unit, there)
        assert all(self.units[slot].at == places[slot] for slot in walkers)


def audit_position(sim):
    """All that needs no events, and so holds after undoing, RESET and loading too."""
    position = Position(sim)
    position.audit_units()
    position.audit_passengers()
    position.audit_stacks()
    position.audit_support()
    position.audit_score()
    return position


def audit(sim):
    audit_position(sim).audit_events()

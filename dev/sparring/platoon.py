"""Sparring in the platoon game. A plan moves the units, and each fires where the cursor would point."""

import re
from collections.abc import Iterator
from heapq import heappop, heappush

from dev.sparring.plans import by_name, fall_back, march, spread
from dev.sparring.seat import Briefing, Goal, Goals, Piece, Prize, Seat, Sparrer, Stance
from pipeline.games.platoon.checks import INDIRECT, can_cross
from pipeline.games.platoon.tables import BOARD, CLASSES, ODDS, SPECIALS, STACK, UNITS
from pipeline.model.hexgrid import Location, distance, neighbours
from pipeline.model.scenario import Scenario

_PREP_FIRE, _MOVEMENT, _DEFENSIVE_FIRE, _OFFENSIVE_FIRE, _ASSAULT, _MECHANISED = range(6)
_DUE, _OFF_BOARD, _ON_MAP = 4, 5, 0x80
_SPOTTED = 0x40
_ONE_TO_ONE, _THREE_TO_TWO = 3, 4  # columns of odds
_MEAN_COST = 2  # of a hex
_DISMOUNT = 3  # hexes from its goal or an enemy, at which a carrier unloads
_MORTAR_RANGE = 6  # from its goal, at which indirect fire stops
_AMERICAN, _GERMAN = 0, 1
_HOLD = Stance.HOLD
_MINEFIELD = [*SPECIALS].index("minefield")
_DETOUR = 6  # that it makes round mines
_FAR = 9999
_REACHED = re.compile(b"[\xc0-\xff]")  # a cell's mark, with MARK_REACHED and MARK_SEEN

# By a scenario's id, a goal and a class. It holds the scenario, so that the id stays its own.
_WAYS: dict[tuple[int, Location, str], tuple[Scenario, dict[Location, int]]] = {}


def last_dash(seat: Seat) -> Goals | None:
    """Plays as the computer does, until in the last two turns all make for the places that seem empty."""
    foes = seat.foes()
    places = [prize.at for prize in seat.prizes() if not prize.held and prize.at not in foes]
    if seat.turns_left() > 2 or not places:
        return None
    held = {prize.at for prize in seat.prizes() if prize.held}
    guards = {piece.at: piece for piece in seat.pieces() if piece.at in held}.values()
    others = [piece for piece in seat.pieces() if piece not in guards]
    return {**spread(list(guards), (), _HOLD), **spread(others, places, Stance.ATTACK)}


class PlatoonSeat(Seat):
    sparrers = (
        Sparrer("fall back", fall_back),
        Sparrer("last dash", last_dash),
        Sparrer("stack on the bridges", march([(8, 7), (6, 2)]), "clervaux", _AMERICAN),
    )
    briefings = (
        Briefing(
            "clervaux",
            _AMERICAN,
            by_name("South end", "Chateau", "Hotel", stance=_HOLD),
            by_name("Chateau", "Hotel", stance=_HOLD),
        ),
        Briefing("stavelot", _AMERICAN, by_name("Bridge", "Market", "Abbey"), by_name("Parfondruy")),
        Briefing(
            "noville",
            _AMERICAN,
            by_name("Noville", "Church", "North end", "Foy", stance=_HOLD),
            by_name("Vaux", "Hill 510", "Cobru", stance=_HOLD),
        ),
        Briefing(
            "hemroulle",
            _AMERICAN,
            by_name("Square", "Church", "Barracks", stance=_HOLD),
            by_name("Champs", "Hemroulle", "Savy", stance=_HOLD),
        ),
        Briefing(
            "hemroulle", _GERMAN, by_name("Square", "Church", "Barracks"), by_name("Champs", "Hemroulle")
        ),
    )

    def _units(self, side: int) -> dict[int, Location]:
        """Its own that do not ride, or the enemy's that are spotted."""
        names = "side", "status", "flags", "x", "y"
        rows = enumerate(zip(*(self.sim.read(f"unit_{name}", UNITS.slots) for name in names), strict=True))
        return {
            unit: (x, y)
            for unit, (owner, status, flags, x, y) in rows
            if owner == side
            and status in (_DUE, _OFF_BOARD, _ON_MAP)
            and (side == self.side or flags & _SPOTTED)
        }

    def _figure(self, unit: int, name: str) -> int:
        if (unit, name) not in self.notes:
            self.notes[unit, name] = self.sim.peek(f"types_{name}", self.sim.peek("units_type", unit) - 1)
        figure: int = self.notes[unit, name]
        return figure

    def pieces(self) -> list[Piece]:
        units = self._units(self.side).items()
        return [Piece(unit, at, self._figure(unit, "movement") / _MEAN_COST) for unit, at in units]

    def foes(self) -> list[Location]:
        return list(self._units(1 - self.side).values())

    def turns_left(self) -> int:
        return self.sim.peek("settings_turns") - self.sim.peek("turn")

    def prizes(self) -> list[Prize]:
        holders = self.sim.read("objective_holder", self.scenario.rules.table("objectives").slots)
        return [
            Prize((row["x"], row["y"]), row["name"], row["points"], holders[row["number"] - 1] == self.side)
            for row in self.scenario.values["objectives"]
        ]

    def carry_out(self, goals: Goals) -> None:
        sim, phase = self.sim, self.sim.peek("phase")
        if phase == _ASSAULT:
            self._assault({piece.number for piece, goal in goals.items() if goal.stance == Stance.ATTACK})
        elif phase in (_MOVEMENT, _MECHANISED):
            sim.poke("sees_all", 0)
            sim.call("take_census")
            for piece, goal in goals.items():
                self._move(piece, goal)
            if not sim.call("free_plane").carry and self._has_shot(_THREE_TO_TWO):
                sim.call("order_air")
        else:
            flags = sim.read("unit_flags", UNITS.slots)
            for piece, goal in goals.items():
                if phase == _PREP_FIRE or flags[piece.number] & _SPOTTED:  # the unseen see no target
                    self._fire(piece, goal, phase)

    def _has_shot(self, least_column: int) -> bool:
        return not self.sim.call("best_target").carry and self.sim.peek("column") >= least_column

    def _fire(self, piece: Piece, goal: Goal, phase: int) -> None:
        """Prep fire costs a move, so one that is on its way wants good odds for it."""
        if self.sim.call("may_fire", x=piece.number).carry:
            return
        self.sim.poke("unit", piece.number)
        is_free = phase != _PREP_FIRE or self._has_arrived(piece, goal)
        if (is_free or goal.stance != Stance.AVOID) and self._has_shot(0 if is_free else _THREE_TO_TWO):
            self.sim.call("order_fire")

    def _has_arrived(self, piece: Piece, goal: Goal) -> bool:
        """Beside a goal is near enough, if that is full or the enemy's."""
        away = distance(piece.at, goal.at)
        if CLASSES[self._figure(piece.number, "class")] in INDIRECT and goal.stance != Stance.AVOID:
            return away <= _MORTAR_RANGE or not piece.pace
        if away == 1:
            return goal.at in self.foes() or [*self._units(self.side).values()].count(goal.at) >= STACK
        return not (away and piece.pace)

    def _move(self, piece: Piece, goal: Goal) -> None:
        """To the hex in reach that has the shortest way to the goal, and no mines if it can."""
        sim, at = self.sim, piece.at
        if not sim.peek("unit_mp", piece.number):
            return
        sim.poke("unit", piece.number)
        if sim.peek("unit_status", piece.number) == _DUE or not self._has_arrived(piece, goal):
            sim.call("search")
            ways = self._ways(goal.at, CLASSES[self._figure(piece.number, "class")])
            at = min(self._reached(), key=lambda each: ways.get(each, _FAR), default=at)
            sim.write("aim_x", bytes(at))
            sim.call("order_move")
        if sim.peek("unit_cargo", piece.number) and any(
            distance(at, each) <= _DISMOUNT for each in (goal.at, *self.foes())
        ):
            sim.call("order_unload")

    def _reached(self) -> Iterator[Location]:
        """The hexes that the search has marked, as a person sees them."""
        sim, board = self.sim, self.scenario.map
        size = sim.symbols["CELL_COLUMN"]
        cells = sim.read(sim.symbols["cells"] + sim.symbols["CELL_HERE"], size * board.columns)
        found = (divmod(each.start(), size) for each in _REACHED.finditer(cells))
        return ((x, y) for x, y in found if y < board.rows)

    def _ways(self, goal: Location, unit_class: str) -> dict[Location, int]:
        """About what it costs from each hex to the goal."""
        board, values = self.scenario.map, self.scenario.values
        if (key := (id(self.scenario), goal, unit_class)) not in _WAYS:
            crossable = [can_cross(kind, unit_class) for kind in BOARD.side_kinds]
            costs = {row["code"]: row["cost"] for row in values["terrain"]}
            mined = {(row["x"], row["y"]) for row in values["specials"] if row["kind"] == _MINEFIELD}
            ways, queue = dict[Location, int](), [(0, goal)]
            while queue:
                way, at = heappop(queue)
                if at in ways or at not in board.hexes or not (cost := costs[board.hexes[at].terrain]):
                    continue
                ways[at] = way + _DETOUR * (at in mined)
                for direction, beside in enumerate(neighbours(at)):
                    if crossable[side := board.side(at, direction)]:
                        heappush(
                            queue, (ways[at] + (1 if "road" in BOARD.side_kinds[side] else cost), beside)
                        )
            _WAYS[key] = self.scenario, ways
        return _WAYS[key][1]

    def _assault(self, willing: set[int]) -> None:
        """At 1:1 or better, unless the counter-assault has better odds."""
        sim = self.sim
        for at in dict.fromkeys(self.foes() if willing else ()):
            sim.write("aim_x", bytes(at))
            if sim.call("gather_assault").zero and willing & {*sim.read("listed", sim.peek("listed_count"))}:
                sim.call("assault_odds")
                column, counter = sim.peek("column"), sim.peek("counter_column")
                if column >= _ONE_TO_ONE and not column < counter < len(ODDS):
                    sim.call("order_assault")


SEAT = PlatoonSeat

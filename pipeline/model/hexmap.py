"""A scenario's map: its hexes, and what lies on them and between them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import wraps
from typing import Any, TypeVar

from pipeline.model.georeference import Georeference
from pipeline.model.hexgrid import DIRECTIONS, Location, hex_name, neighbour, opposite

MAX_COLUMNS = 39
MAX_ROWS = 28
CHART_COLUMNS = 84
CHART_ROWS = 72
MAX_BLOCKED_SIDES = 12  # on a chart
WATER = 0  # the terrain code
STORED_SIDES = 3  # N, NE and SE; the others belong to the neighbours
_Fact = TypeVar("_Fact")


@dataclass(frozen=True)
class Board:
    """A map that has heights, and kinds of side of its own. Both lie in planes beside the hex records.

    Its roads are sides too, so it has none of the record's marks: roads, towns, forts, mines and control.
    """

    rows: int  # the most that it may have, which sets the size of the planes
    heights: int  # how many levels there are, up to 16
    sides: tuple[tuple[str, str], ...]  # up to 15 kinds beside open: each one's name, and its shapes
    lettered: bool = False  # hexes are named from A1, and not from 0,0
    columns: int = MAX_COLUMNS
    terrains: int = 16
    chart: bool = False  # a sea chart: no planes and no records, but two bits a hex and a few blocked sides

    @property
    def side_kinds(self) -> tuple[str, ...]:
        return ("open", *(name for name, _ in self.sides))

    def side_groups(self, kind: int) -> list[str]:
        """The groups of shapes that show a kind of side: up to three, from the bottom up."""
        return self.sides[kind - 1][1].split() if kind else []


class Side(IntEnum):
    """What lies between two hexes."""

    OPEN = 0
    RIVER = 1
    BRIDGE = 2
    BLOCKED = 3
    APART = 4  # open, but the roads on its two sides do not join


@dataclass
class Hex:
    terrain: int = WATER
    town: bool = False
    fort: bool = False
    road: bool = False
    minefield: bool = False
    exposed: bool = False  # the minefield is known to both sides
    owner: int = 0  # the side that holds it at the start
    sides: list[int] = field(default_factory=lambda: [Side.OPEN] * STORED_SIDES)  # places in `side_kinds`
    height: int = 0


@dataclass
class HexMap:
    columns: int
    rows: int
    hexes: dict[Location, Hex]
    board: Board | None = None
    georeference: Georeference | None = field(default=None, compare=False)  # no image has it
    facts: dict[object, Any] | None = field(default=None, init=False, compare=False, repr=False)

    def settle(self) -> None:
        """Promises that it will be edited no more, so that `once_a_map` may remember. A copy may be."""
        self.facts = self.facts or {}

    def __getstate__(self) -> dict[str, Any]:
        """What deepcopy and pickle take, so that their copies are not settled either."""
        return vars(self) | {"facts": None}

    def copy(self) -> "HexMap":
        """Much quicker than deepcopy."""
        hexes = {at: replace(each, sides=each.sides.copy()) for at, each in self.hexes.items()}
        return replace(self, hexes=hexes)

    @property
    def lettered(self) -> bool:
        return self.board is not None and self.board.lettered

    @property
    def side_kinds(self) -> tuple[str, ...]:
        """What files call the values of a side."""
        return self.board.side_kinds if self.board else tuple(side.name.lower() for side in Side)

    @property
    def most_columns(self) -> int:
        return self.board.columns if self.board else MAX_COLUMNS

    @property
    def most_rows(self) -> int:
        return self.board.rows if self.board else MAX_ROWS

    def name(self, location: Location) -> str:
        """What files and messages call a hex."""
        return hex_name(location) if self.lettered and min(location) >= 0 else "{},{}".format(*location)

    def _stored_at(self, location: Location, direction: int) -> tuple[Hex | None, int]:
        if direction >= STORED_SIDES:
            location, direction = neighbour(location, direction), opposite(direction)
        return self.hexes.get(location), direction

    def side(self, location: Location, direction: int) -> int:
        """What lies on one of a hex's six sides."""
        holder, index = self._stored_at(location, direction)
        return holder.sides[index] if holder else Side.OPEN

    def may_mark_apart(self, location: Location) -> bool:
        """Whether a hex's record has room to say that roads are apart on its sides: see docs/formats.md."""
        sides = (self.side(location, direction) for direction in range(len(DIRECTIONS)))
        return location in self.hexes and not self.hexes[location].minefield and Side.BLOCKED not in sides

    def sides_apart(self) -> list[tuple[Location, Location]]:
        """The pairs of hexes between which roads do not join."""
        marked = () if self.board else marked_sides(self)
        return [(at, neighbour(at, d)) for at, d in marked if self.hexes[at].sides[d] == Side.APART]

    def set_side(self, location: Location, direction: int, side: int) -> None:
        """Set a side between two hexes of the map."""
        holder, index = self._stored_at(location, direction)
        assert holder is not None
        holder.sides[index] = side


def once_a_map(work_out: Callable[[HexMap], _Fact]) -> Callable[[HexMap], _Fact]:
    """For what takes a pass over all the hexes: every machine and variation asks for it again."""

    @wraps(work_out)
    def remembered(hex_map: HexMap) -> _Fact:
        facts = {} if hex_map.facts is None else hex_map.facts
        if work_out not in facts:
            facts[work_out] = work_out(hex_map)
        fact: _Fact = facts[work_out]
        return fact

    return remembered


@once_a_map
def terrain_in_use(hex_map: HexMap) -> frozenset[int]:
    return frozenset(each.terrain for each in hex_map.hexes.values())


@once_a_map
def marked_sides(hex_map: HexMap) -> list[tuple[Location, int]]:
    """Those that are not open, each as the hex that stores it and its direction, in order."""
    hexes = ((at, each.sides) for at, each in hex_map.hexes.items() if any(each.sides))
    return sorted((at, direction) for at, sides in hexes for direction, side in enumerate(sides) if side)

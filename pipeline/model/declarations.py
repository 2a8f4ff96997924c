"""The words in which a rule set declares its tables.

A field's name, range, width and meaning are written once. The readers, the range checks, the Construct
schemas, the ca65 include file and the reference page all come from these objects.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import prod
from typing import Any, Literal, NamedTuple

from pipeline.model.hexgrid import Location
from pipeline.model.hexmap import HexMap

Value = int | str | None
COUNTERS_PER_SIDE = 24  # cells in a sheet of shapes
LONG_NAME = 60  # characters of a name in full
FieldKind = Literal["number", "flag", "choice", "side", "text", "hex", "list", "arcs"]
COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")


@dataclass(frozen=True)
class Field:
    """One column of a table, or one setting.

    Text is a str. Every other value is an int from `low` to `high`: a flag is 0 or 1, a side is its place in
    the scenario's `sides`, and a choice is its place in `choices`. A hex of a lettered board is
    x + 256y. Arcs have a bit for each point of the COMPASS. A list is a str of up to `width` numbers,
    sorted and spaced. An empty cell gives `default`.
    """

    name: str
    kind: FieldKind
    meaning: str
    low: int = 0
    high: int = 0
    width: int = 0  # of text, in characters
    longest: int = 0  # what a designer may write, if that is more than the width
    short: str = ""  # the column in which the designer may give the form that the game shows
    among: tuple[str, ...] = ()  # short forms need differ only among the rows that agree in these columns
    choices: tuple[str, ...] = ()
    numbered: bool = False  # a choice that files may also give by its number
    required: bool = True
    default: Value = None
    fallback: str = ""  # the column to read when this one is empty
    label: str = ""  # the heading that the magazine printed
    refers_to: str = ""  # the table in which this number is the key
    packed: bool = True  # False: for checks and variations only; the engine never sees it
    shown_only: bool = False  # no rule reads it and no state holds it, so saved games outlive a change
    since: int = 1  # the rule set's revision that added it


@dataclass(frozen=True)
class Table:
    """One file of rows. Its key fields give each row a slot, so the order of rows never matters."""

    name: str
    meaning: str
    key: tuple[Field, ...]
    fields: tuple[Field, ...]
    # "arrays": a byte or more a field. "planes": bit fields, with an array for each byte. "records": bit
    # fields, a row's bytes together. The last two keep their text in the section `names`.
    packing: Literal["arrays", "planes", "records"] = "arrays"
    lends_slots: bool = False  # the engine never prints an unused slot's text, so other text may lie there

    @property
    def columns(self) -> tuple[Field, ...]:
        return self.key + self.fields

    @property
    def slots(self) -> int:
        """The most rows that it can hold: one, if it has no key."""
        return prod(field.high - field.low + 1 for field in self.key)

    def side_of(self, values: Mapping[str, Value]) -> int:
        """Whose a row is, by its first column of sides. Without one, the first side's."""
        return next((int(values[field.name] or 0) for field in self.columns if field.kind == "side"), 0)

    def slot_of(self, values: Mapping[str, Value]) -> int:
        """Where a row is stored: its key, read as digits with the first the most significant."""
        slot = 0
        for field in self.key:
            value = values[field.name]
            assert isinstance(value, int)
            slot = slot * (field.high - field.low + 1) + value - field.low
        return slot

    def key_of(self, slot: int) -> dict[str, Value]:
        """The key of the row in a slot."""
        values: dict[str, Value] = {}
        for field in reversed(self.key):
            slot, digit = divmod(slot, field.high - field.low + 1)
            values[field.name] = digit + field.low
        return dict(reversed(values.items()))

    def at_revision(self, revision: int) -> "Table":
        return replace(self, fields=tuple(field for field in self.fields if field.since <= revision))


class Unit(NamedTuple):
    """A counter at its entry hex."""

    side: int
    counter: int  # which of its side's counter cells, from 0
    location: Location
    arrival: int


class Marker(NamedTuple):
    """A shape that a table lays on a hex before the battle."""

    group: str
    variant: int  # which of the group's shapes
    location: Location


class Objective(NamedTuple):
    """A hex that is fought for."""

    location: Location
    side: int  # for which it scores; on a Board, which holds it at first
    name: str


Tables = Mapping[str, Sequence[Mapping[str, Any]]]  # each row's values, by the name of its table


class Placed(NamedTuple):
    """A table whose rows may stand on a Tiled map as objects, which give them their first hex."""

    table: str
    counter: Callable[[Mapping[str, Any]], int] | None = None  # a row's counter cell; None shows a flag
    side: Callable[[Mapping[str, Any]], int] | None = None  # whose a row is, if no column of sides says so


@dataclass(frozen=True)
class Storage:
    """For a rule set whose engine wants other tables than modders write: joined, inverted or worked out."""

    tables: tuple[Table, ...]
    store: Callable[[Tables, HexMap], Tables]
    restore: Callable[[Tables], Tables]  # gives tables that store as the same again


class Member(NamedTuple):
    """What a number in a rule set's events stands for: a unit, or another cause of losses."""

    name: str  # no other of its side and formation has it
    side: int | None  # None for a cause that is nobody's, such as hunger
    formation: str = ""  # the name of what it belongs to, if anything
    # A "post" cannot move. A "part", such as a ship of a task group, is not on the map itself.
    kind: Literal["unit", "post", "part", "cause"] = "unit"
    is_staff: bool = False  # an HQ, which does its work without moving or fighting

    @property
    def full_name(self) -> str:
        return f"{self.name} of {self.formation}" if self.formation not in ("", self.name) else self.name


class Words(NamedTuple):
    """What a playtest calls the numbers in a rule set's events."""

    members: Callable[[Tables], Mapping[int, Member]]
    sources: tuple[str, ...]  # of points, by the Y of add_score
    orders: tuple[str, ...]  # by the Y of EVENT_ORDER: a name, or a whole line as in `events`
    losses: str = "strength points"  # what EVENT_LOSS counts
    takers: Callable[[Tables], Mapping[int, str]] = lambda tables: {}  # those of orders that are no members
    turn: Callable[[Tables, int], str] = lambda tables, turn: f"turn {turn}"  # as the screen shows it
    # Its own kinds, from EVENT_OWN. Each may hold {x}, {y} and {hex_x}; {unit} and {taker}, which are named
    # by X; and {other}, the member that Y names.
    events: tuple[str, ...] = ()


class Mark(NamedTuple):
    """A figure that decides the result, such as a handicap, and what it would have to be."""

    table: str
    column: str
    row: Mapping[str, Any]
    wanted: int  # which may lie outside the column's range
    least: int = 0  # if lower values mean something else


class NewsRoom(NamedTuple):
    """How much battle news the state keeps. An item takes 6 bytes, and its figures and notes, twice over."""

    shared: int  # items that both sides may read
    own: int = 0  # items that only one may read, for each side
    figures: int = 1  # bytes of an item that add up when repeats are merged
    notes: int = 0  # bytes that do not


class Goal(NamedTuple):
    """The most cycles that a bundled scenario may average, with both sides on computer, for `bench`."""

    scenario: str
    million_cycles: int
    per: Literal["battle", "turn", "player turn"]  # a player turn is half a turn


def _field(name: str, kind: FieldKind, meaning: str, **more: Any) -> Field:
    return Field(name, kind, meaning, required="default" not in more and "fallback" not in more, **more)


def number(name: str, low: int, high: int, meaning: str, **more: Any) -> Field:
    """A whole number. Giving a `default`, even None, lets the cell be empty."""
    return _field(name, "number", meaning, low=low, high=high, **more)


def flag(name: str, meaning: str, **more: Any) -> Field:
    """Y or N."""
    return _field(name, "flag", meaning, high=1, **more)


def choice(name: str, choices: tuple[str, ...], meaning: str, **more: Any) -> Field:
    """One of several words."""
    return _field(name, "choice", meaning, high=len(choices) - 1, choices=choices, **more)


def side(name: str, meaning: str, **more: Any) -> Field:
    """One of the scenario's two sides."""
    return _field(name, "side", meaning, high=1, **more)


def board_hex(name: str, meaning: str) -> Field:
    """A hex of a lettered board, by its name."""
    return _field(name, "hex", meaning, high=0xFFFF, width=len("MM28"))


def text(name: str, width: int, meaning: str, **more: Any) -> Field:
    """A name of at most `width` characters of the font."""
    return _field(name, "text", meaning, width=width, **more)


def named(name: str, width: int, meaning: str, **more: Any) -> tuple[Field, Field]:
    """A name in full, of which the game shows `width` characters, and the column for that short form."""
    shown = f"The `{name}` that the game shows. If empty, a longer one than this allows is abbreviated."
    short = text(f"short_{name}", width, shown, default="", packed=False)
    return text(name, width, meaning, longest=LONG_NAME, short=short.name, **more), short


def numbers(name: str, count: int, high: int, meaning: str, **more: Any) -> Field:
    """Up to `count` different numbers from 1 to `high`, with spaces between them. No plain table packs it."""
    return _field(name, "list", meaning, low=1, high=high, width=count, default="", **more)


def arcs(name: str, meaning: str, **more: Any) -> Field:
    """Points of the compass, such as `N,E` or, clockwise from one to another, `SW-N`."""
    return _field(name, "arcs", meaning, high=0xFF, default=0, **more)

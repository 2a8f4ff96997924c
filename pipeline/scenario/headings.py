"""Which of a table's fields a heading means, in all the ways that people write one."""

import re
from collections.abc import Iterable, Sequence

from pipeline.model.declarations import Field, Table
from pipeline.model.findings import BadValueError, quoted
from pipeline.model.scenario import RuleSet
from pipeline.scenario.values import Spelling, cell_text, folded

# As the magazine printed what a field allows: 0-31, T0-T15, [8], (x,y), Y/N.
PRINTED_RANGE = r"(?i:[(\[]?(T?\d+ ?(-|\u2013|to) ?T?\d+|x, ?y|Y/N)[)\]]?|\[(\d+|-)\])"
_LOCATION = ("location", "hex", "xy", "position")
# The columns that give a hex by its place on earth, each with its other headings.
EARTH_COLUMNS = {
    "latitude": ("lat",),
    "longitude": ("lon", "long", "lng"),
    "coordinates": ("coords", "latlon", "latlong", "latlng"),
}


def location_fields(table: Table) -> list[tuple[Field, Field]]:
    """The pairs of fields that hold a hex: x and y, or start_x and start_y."""
    fields = {field.name: field for field in table.columns}
    return [
        (field, fields[name[:-1] + "y"])
        for name, field in fields.items()
        if (name == "x" or name.endswith("_x")) and name[:-1] + "y" in fields
    ]


def hex_fields(table: Table) -> dict[str, tuple[Field, ...]]:
    """The fields of each hex that a row has, by what comes before `latitude` in that hex's headings."""
    pairs = {x.name[:-1]: (x, y) for x, y in location_fields(table)}
    return {**pairs, **{f"{field.name}_": (field,) for field in table.columns if field.kind == "hex"}}


def spot_fields(table: Table) -> tuple[Field, ...]:
    """What an object on a Tiled map gives a row: its first x and y, or else its first named hex."""
    named = [(field,) for field in table.fields if field.kind == "hex"]
    return [*location_fields(table), *named][0]


def placed_fields(rules: RuleSet, table: Table) -> tuple[Field, ...]:
    """The `spot_fields` of a table whose rows may be objects, and else none."""
    return spot_fields(table) if any(placed.table == table.name for placed in rules.placed) else ()


class Headings:
    """The headings that a table answers to: its fields' names, and the labels that the magazine printed."""

    def __init__(self, table: Table, spelling: Spelling, on_earth: bool = True) -> None:
        self.table, self.spelling = table, spelling
        self._meanings: dict[str, tuple[Field, ...]] = {}
        for field in table.columns:
            if label := folded(field.label):
                self._meanings[label] = (*self._meanings.get(label, ()), field)
        for prefix in hex_fields(table) if on_earth else ():
            for name, others in EARTH_COLUMNS.items():
                for heading in (name, *others):
                    self._meanings.setdefault(folded(prefix + heading), (Field(prefix + name, "text", ""),))
        for x, y in location_fields(table):
            self._meanings |= dict.fromkeys([folded(x.name[:-1])] if x.name != "x" else _LOCATION, (x, y))
        self._meanings |= {name: (field,) for name, field in spelling.columns(table.columns).items()}

    def find(self, heading: str) -> tuple[Field, ...]:
        if len(heading) > 80:
            return ()
        found = self._meanings.get(folded(heading))
        return found or self._meanings.get(folded(re.sub(f"{PRINTED_RANGE}$", "", heading)), ())

    def knows(self, cell: object) -> bool:
        return isinstance(cell, str) and bool(self.find(cell_text(cell)))

    def count(self, cells: Iterable[object]) -> int:
        """How many different headings there are among some cells."""
        return len({self.find(cell_text(cell)) for cell in cells if isinstance(cell, str)} - {()})

    def fit(self, texts: Sequence[str]) -> float:
        """The share of the table's columns that some cells name, if they can be its headings; else 0."""
        known, columns = [fields for text in texts if (fields := self.find(text))], self.table.columns
        named = {field for fields in known for field in fields}
        enough = len(named) >= min(2, len(columns)) and 3 * len(known) >= 2 * len(texts)
        return (
            len(named) / len(columns)
            if enough and 2 * len(named & {*self.table.key}) >= len(self.table.key)
            else 0
        )

    def fields(self, heading: str) -> tuple[Field, ...]:
        """One field; or several in a known order, as for a location."""
        fields = self.find(heading)
        if not fields:
            names = map(self.spelling.column, self.table.columns)
            raise self.spelling.unknown("column", heading, [*names, "notes"])
        in_order = fields in location_fields(self.table) or all(f.name[-1].isdigit() for f in fields)
        if len(fields) > 1 and not in_order:
            listed = ", ".join(map(self.spelling.column, fields))
            raise BadValueError(f"{quoted(heading)} does not say which figure is which; name each: {listed}")
        return fields

    def optional_twin(self, field: Field) -> Field | None:
        """Where a figure goes that the magazine printed in brackets: optional_strength, for strength."""
        return next((f for f in self.table.fields if f.name == f"optional_{field.name}"), None)

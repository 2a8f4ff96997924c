"""variations/<name>.toml: changes to a scenario's settings, rows and hexes."""

import math
import operator
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pipeline.model.declarations import Field, Value, side
from pipeline.model.findings import BadValueError, Findings, allowed, quoted, refusal, shown
from pipeline.model.hexgrid import DIRECTIONS, Location, neighbour
from pipeline.model.hexmap import HexMap
from pipeline.model.scenario import Row, Scenario
from pipeline.scenario.files import VARIATIONS, child, files_in
from pipeline.scenario.headings import EARTH_COLUMNS, Headings, hex_fields
from pipeline.scenario.hex_table import KEY_VALUES, hex_values, hexes_table, plain_cell, set_value
from pipeline.scenario.read.description import NAME, NAME_RULE, read_texts, text_keys
from pipeline.scenario.read.positions import locate
from pipeline.scenario.read.records import Record
from pipeline.scenario.read.tables import key_text, sorted_rows
from pipeline.scenario.read.toml_file import TomlFile, read_toml
from pipeline.scenario.values import Spelling, folded, is_empty, range_of
from pipeline.support import limits
from pipeline.support.errors import Place, ProblemsError
from pipeline.support.text import tidy

_KEYS = ("format", "description", "expect", "instead_of", "briefing", "closing", "change")
_ARITHMETIC: dict[str, Callable[[int, Any], int]] = {
    "add": operator.add,
    "multiply": lambda value, factor: math.floor(round(value * factor, 6) + 0.5),  # halves go up
    "at_most": min,
    "at_least": max,
}
_EDITS = ("set", *_ARITHMETIC)
_CHANGE_KEYS = ("table", "where", "except", *_EDITS, "insert", "remove", "clamp", "with", "without")


@dataclass(frozen=True)
class Variation:
    name: str
    description: str
    expect: str | None  # the side that it should favour, as the file spells it
    file: TomlFile
    folder: Path  # the scenario's


def variation_files(folder: Path) -> dict[str, Path]:
    """A scenario's variations by name, in alphabetical order."""
    within = child(folder, VARIATIONS)
    files = [path for path in files_in(within) if path.suffix.lower() == ".toml"]
    if len(files) > limits.VARIATIONS:
        raise refusal(Place(shown(within)), f"has too many variations; allowed: up to {limits.VARIATIONS}")
    return dict(sorted((path.stem, path) for path in files))


def open_variation(folder: Path, name: str, findings: Findings) -> Variation:
    """Read a variation's file, without applying it."""
    files = variation_files(folder)
    if name not in files:
        raise refusal(Place(shown(folder)), f"has no variation {quoted(name)}; {allowed(name, files)}")
    file = read_toml(files[name], findings)
    if not re.fullmatch(NAME, name):
        findings.error(file.place(), f"its name becomes part of an image's name; allowed: {NAME_RULE}")
    file.refuse_unknown([key for key in file.values if not key.endswith("_briefing")], _KEYS, findings)
    for key in ("description", "expect"):
        if not isinstance(file.values.get(key, ""), str):
            raise refusal(file.place(key), f"{key} must be text, in quotes")
    expect = tidy(file.values.get("expect", "")).lower() or None
    return Variation(name, tidy(file.values.get("description", "")), expect, file, folder)


def read_variation(folder: Path, name: str) -> Variation:
    """A variation's description and expectation."""
    findings = Findings()
    variation = open_variation(folder, name, findings)
    if findings.errors:
        raise ProblemsError(findings.problems)
    return variation


def _store_hex(hex_map: HexMap, row: Row, changed: set[str]) -> None:
    location = row.number("x"), row.number("y")
    for name in changed.difference(DIRECTIONS):
        set_value(hex_map, location, name, row.number(name))
    hex_map.hexes[location].exposed &= hex_map.hexes[location].minefield
    for direction, name in enumerate(DIRECTIONS):
        if name in changed:
            if neighbour(location, direction) not in hex_map.hexes:
                raise BadValueError(
                    f"the {name} side of {hex_map.name(location)} is the map's edge; "
                    "a side must lie between two hexes"
                )
            hex_map.set_side(location, direction, row.number(name))


class _Change:
    """One [[change]], and what it needs to be applied."""

    def __init__(self, scenario: Scenario, written: dict[str, Any], place: Place, findings: Findings) -> None:
        self.scenario, self.written, self.place, self.findings = scenario, written, place, findings
        self.spelling = Spelling(scenario.prose.sides, scenario.prose.side_names)
        self.hexes = hexes_table(scenario.rules.board)
        tables = {t.name: t for t in (scenario.rules.settings, self.hexes, *scenario.rules.folder_tables)}
        name = written.get("table", "")
        if (table := {folded(n): t for n, t in tables.items()}.get(folded(name))) is None:
            raise BadValueError(f"table is {quoted(name) if name else 'missing'}; {allowed(name, tables)}")
        self.table, self.headings = table, Headings(table, self.spelling)

    def apply(self) -> None:
        edits = [key for key in self.written if key in _EDITS]
        insert, remove = "insert" in self.written, self._switch("remove")
        if bool(edits) + insert + remove != 1:
            raise BadValueError(f"a change needs edits ({', '.join(_EDITS)}), or insert, or remove = true")
        if not edits and (self.table is self.hexes or not self.table.key):
            raise BadValueError(f"{self.table.name} has no rows to insert or remove; use set")
        if self.table is self.hexes:
            chosen = self._chosen([Row(hex_values(self.scenario.map, at)) for at in self._candidates()])
            changed = self._edit(chosen, edits)
            for row in chosen:
                _store_hex(self.scenario.map, row, changed)
            return
        rows = [Row(dict(row.values), row.place) for row in self.scenario.tables[self.table.name]]
        if insert:
            rows += self._inserted()
        elif remove:
            gone = set(map(id, self._chosen(rows)))
            rows = [row for row in rows if id(row) not in gone]
        else:
            self._edit(self._chosen(rows), edits)
        self._refuse_repeats(rows)
        self.scenario.tables[self.table.name] = sorted_rows(self.table, rows)

    def _candidates(self) -> list[Location]:
        """The hexes whose place suits `where`, so that a change to a few does not cost as much as the map."""
        locations = list(self.scenario.map.hexes)
        for field, raw in self._pairs("where", self.written["where"]) if "where" in self.written else ():
            if field in self.hexes.key:
                test, value = self._test(field, raw), KEY_VALUES[field.name]
                locations = [at for at in locations if test(value(at))]
        return locations

    def _switch(self, key: str) -> bool:
        if not isinstance(value := self.written.get(key, False), bool):
            raise BadValueError(f"{key} is {quoted(value)}; allowed: true or false, without quotes")
        return value

    def _field(self, name: str) -> Field:
        what = "setting" if self.table is self.scenario.rules.settings else f"column of {self.table.name}"
        return self.spelling.field(name, self.table.columns, what)

    def _located(self, written: dict[str, Any]) -> list[tuple[str, Any]]:
        """Columns and values, with a hex in the place of a location, or of a latitude and a longitude."""
        record, spots = Record(self.place), hex_fields(self.table)
        names = {prefix + column for prefix in spots for column in EARTH_COLUMNS}
        names |= {field.name for fields in spots.values() for field in fields}
        others = []
        for name, raw in written.items():
            fields = self.headings.find(name)
            if fields and fields[0].name in names - record.cells.keys():
                is_pair = isinstance(raw, list) and len(raw) == 2 and fields[0].name.endswith("coordinates")
                record.put(fields, "{}; {}".format(*raw) if is_pair else raw, self.place)
            else:
                others.append((name, raw))
        trial = Findings()
        trial.incomplete = self.findings.incomplete.copy()
        if not locate(record, self.table, self.scenario.map, trial):
            raise ProblemsError(trial.problems)
        return [*others, *((name, raw) for name, (raw, _) in record.cells.items())]

    def _pairs(self, key: str, written: object) -> list[tuple[Field, Any]]:
        if not isinstance(written, dict) or not written:
            raise BadValueError(f"{key} must give columns and values, such as {key} = {{ column = 1 }}")
        pairs = [(self._field(name), raw) for name, raw in self._located(written)]
        if len(dict(pairs)) < len(pairs):
            raise BadValueError(f"{key} has one column under two spellings; give each once")
        return pairs

    def _read(self, field: Field, raw: object) -> Value:
        return self.spelling.read(field, plain_cell(field, raw), self.place, self.findings)

    def _test(self, field: Field, raw: object) -> Callable[[Value], bool]:
        if isinstance(raw, list):
            plain = {self._read(field, one) for one in raw if not isinstance(one, list | dict)}
            tests = [self._test(field, one) for one in raw if isinstance(one, list | dict)]
            return cache(lambda value: value in plain or any(test(value) for test in tests))
        if not isinstance(raw, dict):
            wanted = self._read(field, raw)
            return lambda value: value == wanted
        if field.kind in ("text", "hex", "list"):
            raise BadValueError(f"{field.name} has no spans; give its value, or several in [ ]")
        if not raw or not set(raw) <= {"from", "to"} or any(map(is_empty, raw.values())):
            raise BadValueError(f"a span of {field.name} must be of numbers, such as {{ from = 1, to = 4 }}")
        ends = {"from": field.low, "to": field.high} | {
            key: self._read(field, end) for key, end in raw.items()
        }
        low, high = ends["from"], ends["to"]
        assert isinstance(low, int) and isinstance(high, int)
        return lambda value: isinstance(value, int) and low <= value <= high

    def _matching(self, key: str, rows: list[Row]) -> list[Row]:
        tests = [(field.name, self._test(field, raw)) for field, raw in self._pairs(key, self.written[key])]
        found = [row for row in rows if all(test(row.values[name]) for name, test in tests)]
        if not found:
            raise BadValueError(f"{key} matches nothing in {self.table.name}; it must match at least one row")
        return found

    def _chosen(self, rows: list[Row]) -> list[Row]:
        if "where" in self.written:
            rows = self._matching("where", rows)
        if "except" in self.written:
            spared = set(map(id, self._matching("except", rows)))
            rows = [row for row in rows if id(row) not in spared]
        if not rows:
            raise BadValueError(f"the change is left with no row of {self.table.name}; it needs at least one")
        return rows

    def _edit(self, rows: list[Row], edits: list[str]) -> set[str]:
        """Apply the edits in the order written. Returns the names of the columns that they touch."""
        changed = set()
        for edit in edits:
            before = [Row(dict(row.values)) for row in rows]
            for field, raw in self._pairs(edit, self.written[edit]):
                if self.table is self.hexes and field in self.hexes.key:
                    raise BadValueError(f"a hex's {field.name} cannot change; choose hexes with where")
                changed.add(field.name)
                for row, value in zip(rows, self._results(edit, field, raw, before), strict=True):
                    if field.short and field.short not in changed and value != row.values[field.name]:
                        row.values[field.short] = ""  # it stood for the old name
                    row.values[field.name], row.place = value, self.place
        return changed

    def _results(self, edit: str, field: Field, raw: Any, rows: list[Row]) -> list[Value]:
        if edit == "set" and not isinstance(raw, dict):
            return [self._read(field, raw)] * len(rows)
        source = field
        if edit == "set":
            if list(raw) != ["column"]:
                raise BadValueError(f'to copy a column, write {field.name} = {{ column = "name" }}')
            source, edit, raw = self._field(str(raw["column"])), "add", 0
        elif type(raw) not in ((int, float) if edit == "multiply" else (int,)) or not abs(raw) <= 0xFFFF:
            what = "a number" if edit == "multiply" else "a whole number"
            raise BadValueError(f"{edit} has {field.name} = {quoted(raw)}; it must be {what}, without quotes")
        if not field.kind == source.kind == "number":
            raise BadValueError(f"{field.name} cannot be worked out; that needs columns of numbers")
        if all(row.values[source.name] is None for row in rows):
            raise BadValueError(f"{source.name} is empty in every row chosen; at least one must have a value")
        return [
            row.values[field.name]
            if row.values[source.name] is None
            else self._in_range(field, row, _ARITHMETIC[edit](row.number(source.name), raw))
            for row in rows
        ]

    def _in_range(self, field: Field, row: Row, result: int) -> int:
        clamped = min(max(result, field.low), field.high)
        if not self._switch("clamp") and result != clamped:
            whose = f" for {key_text(self.table, row, self.spelling)}" if self.table.key else ""
            raise BadValueError(
                f"{field.name} becomes {result}{whose}; allowed: {range_of(field)}, or say clamp = true"
            )
        return clamped

    def _inserted(self) -> list[Row]:
        if "where" in self.written or "except" in self.written:
            raise BadValueError("insert adds a row and chooses none; leave out where and except")
        written, rows = self.written["insert"], []
        for one in written if isinstance(written, list) and written else [written]:
            cells = {field.name: raw for field, raw in self._pairs("insert", one)}
            values = {
                field.name: self.spelling.read_from(field, cells, self.place, self.findings)
                for field in self.table.columns
            }
            rows.append(Row(values, self.place))
        return rows

    def _refuse_repeats(self, rows: list[Row]) -> None:
        seen: dict[int, Row] = {}
        for row in rows:
            if seen.setdefault(self.table.slot_of(row.values), row) is not row:
                key = key_text(self.table, row, self.spelling)
                raise BadValueError(f"{self.table.name} would have two rows for {key}; each may appear once")


def _others(key: str, written: dict[str, Any], variation: Variation) -> set[str]:
    names = {name.strip() for name in str(written[key]).split("+")} if key in written else set()
    known = [name for name in variation_files(variation.folder) if name < variation.name] if names else []
    for name in sorted(names - set(known)):
        fault = "which is no variation before this in the alphabet"
        raise BadValueError(f"{key} has {quoted(name)}, {fault}; {allowed(name, known)}")
    return names


def rivals(variation: Variation) -> set[str]:
    """Those with which a disk does not offer it."""
    return _others("instead_of", variation.file.values, variation)


def _is_due(written: dict[str, Any], variation: Variation, chosen: Collection[str]) -> bool:
    needed, barred = (_others(key, written, variation) for key in ("with", "without"))
    return needed.issubset(chosen) and barred.isdisjoint(chosen)


def apply_variation(
    scenario: Scenario, variation: Variation, findings: Findings, chosen: Collection[str] = ()
) -> None:
    """Make a variation's changes, in order. `chosen` names those that it is combined with."""
    file, changes = variation.file, variation.file.values.get("change")
    if variation.expect:
        with findings.at(place := file.place("expect")):
            Spelling(scenario.prose.sides).read(side("expect", ""), variation.expect, place, findings)
    with findings.at(file.place("instead_of")):
        rivals(variation)
    texts = text_keys(scenario.prose.sides)
    file.refuse_unknown([key for key in file.values if key.endswith("_briefing")], texts, findings)
    read_texts(file, scenario.prose, findings)
    if changes is None and not file.values.keys().isdisjoint(texts):
        return
    if not (isinstance(changes, list) and changes and all(isinstance(change, dict) for change in changes)):
        findings.error(file.place("change"), "a variation needs one or more changes, each headed [[change]]")
        return
    if len(changes) > limits.CHANGES:
        findings.error(file.place("change"), f"has too many changes; allowed: up to {limits.CHANGES}")
        return
    headings = file.headings("change")
    for index, written in enumerate(changes):
        line, errors = headings[index] if len(headings) == len(changes) else 0, findings.errors
        file.refuse_unknown(written, _CHANGE_KEYS, findings, line)
        with findings.at(place := file.place(after=line)):
            if findings.errors == errors and _is_due(written, variation, chosen):
                apply_change(scenario, written, place, findings)


def apply_change(scenario: Scenario, written: dict[str, Any], place: Place, findings: Findings) -> None:
    """One [[change]], as TOML gives it."""
    with findings.at(place):
        change = _Change(scenario, written, place, findings)
        if findings.whole("map" if change.table is change.hexes else change.table.name):
            change.apply()

"""Finding the records in a grid, past titles, comments and ranges, whichever way round it is laid out."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from pipeline.model.declarations import Field
from pipeline.model.findings import BadValueError, Findings, quoted, refusal
from pipeline.scenario.coordinates import is_position
from pipeline.scenario.files import is_notes
from pipeline.scenario.headings import PRINTED_RANGE, Headings
from pipeline.scenario.read.grids import Grid, column_letters
from pipeline.scenario.values import cell_text, folded, is_empty, is_formula_error, whole_number
from pipeline.support.errors import Place

_CORNERS = ("field", "fields", "column", "setting", "factor", "key", "item", "name")  # above turned headings
_TOTALS = ("total", "totals", "subtotal", "grandtotal", "sum")


@dataclass
class Record:
    """The cells of one row, by field name, not yet checked."""

    place: Place
    cells: dict[str, tuple[object, Place]] = field(default_factory=dict)
    is_object: bool = False  # on a Tiled map
    title: str = ""  # the object's name
    # By their prefix, the hexes such as 31.0, -177 that on real ground are a latitude and a longitude.
    in_degrees: dict[str, tuple[object, Place]] = field(default_factory=dict)

    def raw(self, name: str) -> object:
        return self.cells[name][0] if name in self.cells else None

    def place_of(self, name: str) -> Place:
        return self.cells[name][1] if name in self.cells else self.place

    def put(self, fields: Sequence[Field], raw: object, place: Place) -> None:
        """Store a cell that holds one field, or several: a location as 7,15."""
        parts: Sequence[object] = [raw] * len(fields)
        if len(fields) > 1 and not is_empty(raw):
            text = cell_text(raw)
            parts = re.split(r" ?[,;] ?| ", text.strip("'()[] "))
            is_hex = len(parts) == 2 and None not in map(whole_number, map(str, parts))
            if fields[0].name.endswith("x") and is_position(text):
                if not is_hex:
                    self.cells[f"{fields[0].name[:-1]}coordinates"] = raw, place
                    return
                self.in_degrees[fields[0].name[:-1]] = raw, place
            if len(parts) != len(fields):
                names = ",".join(f.name for f in fields)
                cause = " (a spreadsheet has made a number of it: format the column as text)"
                hint = cause if re.fullmatch(r"[\d.]+", text) else ""
                self.cells.update({f.name: (f.low, place) for f in fields})
                raise BadValueError(
                    f"{quoted(text)} is not {names}{hint}; write {len(fields)} numbers, as in 7,15"
                )
        for each, part in zip(fields, parts, strict=True):
            if not (each.name.endswith("coordinates") and is_empty(part)):
                self.cells[each.name] = part, place


def _is_comment(cell: object) -> bool:
    return (text := cell_text(cell)).startswith("#") and not is_formula_error(text)


class _Layout:
    """A grid seen so that each record is a line, and one line has the headings."""

    def __init__(self, grid: Grid, headings: Headings) -> None:
        self.grid, self.turned = grid, False
        self.lines = dict(grid.rows)
        self.filled = cache(self._filled)
        self.header, found = self._best(self.lines, headings)
        if found < len(headings.table.columns) - 1 or found < 2:
            numbers = [n for n, cells in grid.rows.items() if not cell_text(cells[0]).startswith("#")]
            rows = [[*grid.rows[n], *[""] * grid.width][: grid.width] for n in numbers]
            columns: dict[int, Sequence[object]] = dict(enumerate(zip(*rows, strict=True)))
            header, found_turned = self._best(dict(list(columns.items())[:5]), headings)
            if found_turned > found:
                self.turned, self.lines, self.header, found = True, columns, header, found_turned
                self._numbers = numbers
        if not found:
            for line, cells in grid.rows.items():
                if grid.width == 1 and headings.count(re.split("[,;\t|]", cell_text(cells[0]))) > 1:
                    advice = "split them with the spreadsheet's Data > Text to Columns, and save again"
                    raise refusal(grid.place(line), f"has all its headings in one cell; {advice}")
            names = ", ".join(map(headings.spelling.column, headings.table.columns))
            raise refusal(grid.place(min(grid.rows)), f"has no line of headings; allowed: {names}")

    @staticmethod
    def _best(lines: dict[int, Sequence[object]], headings: Headings) -> tuple[int, int]:
        best, most = 0, 0
        for number, cells in lines.items():
            # Headings may stand in a comment, but others that are as good take their place.
            found, commented = headings.count(cells), _is_comment(lines[best][0]) if most else False
            if found > most or (commented and found and not _is_comment(cells[0]) and found * 2 > most):
                best, most = number, found
            if most * 2 > len(headings.table.columns) and not _is_comment(lines[best][0]):
                break
        return best, most

    def place(self, line: int, index: int | None = None) -> Place:
        """Where a cell is; without `index`, where its line is."""
        if not self.turned:
            return self.grid.place(line, index)
        number = self._numbers[index or 0]
        if self.grid.sheet:
            return self.grid.place(number, line)
        return Place(self.grid.file, f"{number}:{column_letters(line)}")

    def _filled(self, index: int) -> list[str]:
        """What stands under one heading."""
        lines = (cells for number, cells in self.lines.items() if number != self.header)
        return [text for cells in lines if index < len(cells) and (text := cell_text(cells[index]))]


def _columns(layout: _Layout, headings: Headings, findings: Findings) -> dict[int, tuple[Field, ...]]:
    """The fields under each heading. Notes, and headings that are in error, have none."""
    texts = list(map(cell_text, layout.lines[layout.header]))
    columns: dict[int, tuple[Field, ...]] = {}
    taken: dict[str, int] = {}
    for index, text in enumerate(texts):
        if index in columns or not text:
            continue
        columns[index] = ()
        if is_notes(text) and not headings.knows(text):
            continue
        is_title = not layout.filled(index) or (not taken and folded(text) in _CORNERS)
        if layout.turned and is_title and not headings.knows(text):
            continue
        with findings.at(layout.place(layout.header, index), headings.table.name):
            fields = headings.fields(text)
            twin = headings.optional_twin(fields[0])
            if twin and text == fields[0].label and index and texts[index - 1] == text:
                fields = (twin,)  # the magazine has one label for both
            if repeated := [f.name for f in fields if f.name in taken]:
                first = layout.place(layout.header, taken[repeated[0]]).line
                where = first if layout.turned or layout.grid.sheet else f"column {taken[repeated[0]] + 1}"
                raise BadValueError(f"the column {repeated[0]} is here twice, first at {where}; give it once")
            span = range(index, index + len(fields))
            following = [(texts[i] if i < len(texts) else "", i) for i in span[1:]]
            # One heading may stand over several columns.
            if all(t == text or (not t and layout.filled(i)) for t, i in following):
                columns |= {i: (f,) for i, f in zip(span, fields, strict=True)}
            else:
                columns[index] = fields
            taken |= dict.fromkeys((f.name for f in fields), index)
    return columns


def _is_ranges(texts: list[str]) -> bool:
    """Whether a line says what each field allows, as the magazine's tables do."""
    ranges = sum(bool(re.fullmatch(PRINTED_RANGE, text)) for text in texts)
    return ranges * 2 >= len(texts) and ranges > 0 and all(whole_number(text) is None for text in texts)


class _Reader:
    def __init__(self, grid: Grid, headings: Headings, findings: Findings) -> None:
        self.headings, self.findings, self.table = headings, findings, headings.table
        self.layout = _Layout(grid, headings)
        self.columns = _columns(self.layout, headings, findings)
        self.names = {f.name for fields in self.columns.values() for f in fields}
        self.header = list(map(cell_text, self.layout.lines[self.layout.header]))
        self._is_margin = cache(self._numbers_the_rows)

    def _has_key(self, cells: Sequence[object]) -> bool:
        """Whether a line's key can be read, which marks it as a record."""
        raws = {fields[0].name: cells[i] for i, fields in self.columns.items() if fields and i < len(cells)}
        try:
            for key in self.table.key:
                self.headings.spelling.read_from(key, raws, Place(""), Findings())
        except BadValueError:
            return False
        return bool(self.table.key)

    def _is_record(self, number: int, cells: Sequence[object]) -> bool:
        texts = [cell_text(cell) for i, cell in enumerate(cells) if self.columns.get(i) != ()]
        filled = [text for text in texts if text]
        if not filled or list(map(cell_text, cells)) == self.header:
            return False
        if any(map(_is_comment, cells[: min(self.columns) + 1])):
            return False
        if _is_comment(filled[0]):  # after empty cells, it may be a name
            return self._has_key(cells)
        if folded(filled[0]) in _TOTALS and not self._has_key(cells):
            self.findings.note(self.layout.place(number), "a line of totals is left out")
            return False
        if not any(map(str.isdigit, filled)) and _is_ranges(filled):
            return False
        if number < self.layout.header:  # a title, unless the headings were sorted in with the rows
            numbers = sum(whole_number(text) is not None for text in filled)
            return (self._has_key(cells) and len(set(filled)) > 1) or numbers > max(2, len(self.names) // 2)
        if len(set(filled)) == 1 and not is_empty(filled[0]) and any(map(str.isalpha, filled[0])):
            if not self._has_key(cells) and self.findings.whole(self.table.name):
                message = f"{quoted(filled[0])} stands alone and is left out; begin a comment with #"
                self.findings.warn(self.layout.place(number), message)
            return False
        return True

    def _record(self, number: int, cells: Sequence[object]) -> Record:
        record = Record(self.layout.place(number))
        one_place = not (self.layout.turned or self.layout.grid.sheet)
        for index, raw in enumerate([*cells, *[""] * (max(self.columns) + 1 - len(cells))]):
            if raw == "" and not self.columns.get(index):
                continue
            place = record.place if one_place else self.layout.place(number, index)
            try:
                if fields := self.columns.get(index):
                    record.put(fields, raw, place)
                elif fields is None and not is_empty(raw) and not self._is_margin(index):
                    comma = '; put a cell that has a comma in quotes ("7,15")' if one_place else ""
                    raise BadValueError(
                        f"{quoted(cell_text(raw))} has no heading; head its column notes{comma}"
                    )
            except BadValueError as error:
                self.findings.error(place, str(error))
                self.findings.damaged.add(record.place)
        return record

    def _numbers_the_rows(self, index: int) -> bool:
        """Whether a column without a heading comes before all others, and only numbers the rows."""
        return index < min(self.columns) and (
            self.layout.turned or all(whole_number(text) is not None for text in self.layout.filled(index))
        )

    def _warn_of_odd_lengths(self, lines: dict[int, Sequence[object]]) -> None:
        """A comma too many or too few moves every later figure into the wrong column."""
        usual = len(self.header)
        if Counter(map(len, lines.values()))[usual] >= 0.8 * len(lines):
            for number, cells in lines.items():
                if len(cells) != usual and not any(map(cell_text, cells[usual:])):
                    message = (
                        f"has {len(cells)} cells where the others have {usual}; see that none has slipped"
                    )
                    self.findings.warn(self.layout.place(number), message)

    def _warn_of_lost_zeros(self, lines: dict[int, Sequence[object]], map_rows: int) -> None:
        """Where the decimal mark is a comma, a spreadsheet saves the hex 4,10 or the list 4,10 as 4,1."""
        for index, fields in self.columns.items():
            if not (len(fields) == 2 or any(field.kind == "list" for field in fields)):
                continue
            texts = {n: cell_text(cells[index]) for n, cells in lines.items() if index < len(cells)}
            pairs = {n: text for n, text in texts.items() if re.fullmatch(r"\d{1,3},\d{1,3}", text)}
            if any(text.endswith("0") for text in pairs.values()):  # so no spreadsheet has been at them
                continue
            most = min(fields[-1].high, map_rows - 1) if fields[-1].name.endswith("y") else fields[-1].high
            if doubts := [(n, t) for n, t in pairs.items() if 10 * int(t.partition(",")[2]) <= most]:
                number, text = doubts[0]
                others = ", ".join(dict.fromkeys(t for _, t in doubts if t != text))
                spaced = text.replace(",", " ")
                self.findings.warn(
                    self.layout.place(number, index),
                    f"{text} may be {text}0, which a spreadsheet took for a decimal"
                    f"{f' (and likewise {others})' if others else ''}; "
                    f"write the one that you mean with a space: {spaced}0 or {spaced}",
                )

    def records(self, map_rows: int) -> list[Record]:
        layout = self.layout
        lines = {n: c for n, c in layout.lines.items() if n != layout.header and self._is_record(n, c)}
        if not layout.grid.sheet:
            self._warn_of_odd_lengths(lines)
            self._warn_of_lost_zeros(lines, map_rows)
        if doubtful := layout.grid.doubtful:
            self.findings.warn(
                layout.grid.place(*doubtful[0]),
                f"{len(doubtful)} of the sheet's formulas give 0, which may be a dummy, since no spreadsheet "
                "has worked them out; open it in one, recalculate all, and save it",
            )
        return [self._record(number, cells) for number, cells in lines.items()]


def read_records(
    grid: Grid, headings: Headings, map_rows: int, findings: Findings
) -> tuple[list[Record], Place]:
    """A grid's records, and where its headings are."""
    if all(cell_text(cells[0]).startswith("#") for cells in grid.rows.values()):
        findings.warn(
            grid.place(), "is empty, as a failed export leaves it; write its headings, or remove it"
        )
        return [], grid.place()
    reader = _Reader(grid, headings, findings)
    records, header = reader.records(map_rows), reader.layout.place(reader.layout.header)
    if not (records or headings.table.key):
        findings.warn(header, "has no row under its headings, so every figure takes its default")
    return records, header

"""A look over a workbook's XML, before calamine reads it.

Calamine gives a formula that failed, or was never worked out, as an empty cell, which would pass for a
default. It also trusts the file: it makes room for every cell up to the furthest, and for every repeat of a
text. So it is given only the parts that were looked over here. Damage raises ValueError or LookupError.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from pipeline import limits
from pipeline.scenario.findings import BadValueError, quoted
from pipeline.scenario.grids import TOO_MANY_CELLS, column_letters
from pipeline.scenario.xmltrees import XmlReader

_NO_VALUE = "#NO VALUE"
_LEAST_NUMBER = -(10**10)  # calamine panics at one far below this that is formatted as a date or a time
_LAST_SHOWN = 999_999_998  # of a row or a column that a message names
_TOO_LARGE = f"is too large; a workbook may unpack to {limits.in_words(limits.WORKBOOK_UNPACKED_BYTES)}"
_ODS_VALUES = {"value-type", "value", "string-value", "date-value", "time-value", "boolean-value", "formula"}


class Mark(NamedTuple):
    """A cell that is filled."""

    y: int
    x: int
    fault: str  # what is wrong with it, if anything
    characters: int  # with its repeats


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _attribute(element: Element, name: str, default: str = "") -> str:
    """An attribute, in whichever namespace."""
    return next((value for key, value in element.items() if _local(key) == name), default)


def _count(element: Element, name: str) -> int:
    if (count := int(_attribute(element, name, "1"))) < 1:
        raise ValueError(name)
    return count


def _length(element: Element) -> int:
    return sum(map(len, element.itertext()))


def _is_before_all_dates(value: str) -> bool:
    try:
        return float(value) < _LEAST_NUMBER
    except ValueError:
        return False


def _rows(sheet: Element, row: str, cell: str) -> list[Element]:
    """A sheet's rows, which must hold all its cells and no other row."""
    rows = sheet.findall(f".//{{*}}{row}")
    if any(each.find(f".//{{*}}{row}") is not None for each in rows):
        raise ValueError(row)
    if sum(len(each.findall(f"{{*}}{cell}")) for each in rows) != len(sheet.findall(f".//{{*}}{cell}")):
        raise ValueError(cell)
    return rows


def _xlsx_marks(sheet: Element, shared: dict[str, int]) -> Iterator[Mark]:
    """`shared` has the length of each shared string."""
    y = -1
    for row in (row for data in sheet.iterfind(".//{*}sheetData") for row in _rows(data, "row", "c")):
        y, x = int(row.get("r", y + 2)) - 1, -1
        for cell in row.iterfind("{*}c"):
            x += 1
            if "r" in cell.attrib:
                ((letters, digits),) = re.findall(r"\A([A-Z]{1,3})([0-9]+)\Z", cell.attrib["r"].upper())
                x = sum((ord(c) - ord("@")) * 26**n for n, c in enumerate(reversed(letters))) - 1
                y = int(digits) - 1
            value, kind = cell.findtext("{*}v"), cell.get("t")
            if kind in (None, "n") and "s" in cell.attrib and _is_before_all_dates(value or ""):
                raise BadValueError(f"has {quoted(value)} in a cell; allowed: numbers from {_LEAST_NUMBER:,}")
            if kind == "e":
                yield Mark(y, x, value or _NO_VALUE, 0)
            elif len(cell):
                unworked = cell.find("{*}f") is not None and not value and kind != "str"
                length = shared[str(int(value))] if kind == "s" and value else _length(cell)
                yield Mark(y, x, _NO_VALUE if unworked else "", length)


def _ods_marks(sheet: Element) -> Iterator[Mark]:
    y = -1
    for row in _rows(sheet, "table-row", "table-cell"):
        y, x = y + (down := _count(row, "number-rows-repeated")), -1
        for cell in row:
            x += (across := _count(cell, "number-columns-repeated"))
            if _ODS_VALUES.isdisjoint(map(_local, cell.attrib)):
                continue
            kinds = [value for key, value in cell.items() if _local(key) == "value-type"]
            unworked = not kinds and _attribute(cell, "formula") and not len(cell)
            spaces = sum(_count(space, "c") for space in cell.iterfind(".//{*}s"))
            length = _length(cell) + spaces + sum(map(len, cell.attrib.values()))
            fault = "#VALUE!" if "error" in kinds else _NO_VALUE if unworked else ""
            yield Mark(y, x, fault, length * down * across)


class Survey:
    """The sheets of an .xlsx or .ods file. Raises BadValueError past a limit."""

    def __init__(self, data: bytes) -> None:
        if data.count(b"PK\1\2") > limits.WORKBOOK_PARTS:  # each entry of a zip file's directory begins so
            raise BadValueError(f"is too large; a workbook may have {limits.WORKBOOK_PARTS:,} parts")
        self._archive, self._xml = zipfile.ZipFile(io.BytesIO(data)), XmlReader()
        self._parts = {part.filename.replace("\\", "/").lower(): part for part in self._archive.infolist()}
        if sum(part.file_size for part in self._parts.values()) > limits.WORKBOOK_UNPACKED_BYTES:
            raise BadValueError(_TOO_LARGE)
        self._seen: dict[str, bytes] = {}
        self._cells = self._characters = 0
        self._faults: dict[str, list[Mark]] = {}
        self.sheet_names = self._open_ods() if "content.xml" in self._parts else self._open_xlsx()
        if len(self.sheet_names) > limits.WORKBOOK_PARTS:
            raise BadValueError(f"is too large; a workbook may have {limits.WORKBOOK_PARTS:,} sheets")

    def _read(self, name: str) -> bytes:
        """No more than the part says that it has, which only these two methods can be held to."""
        part = self._parts[name.lower()]
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(name)
        with self._archive.open(part) as stream:
            return self._seen.setdefault(part.filename, stream.read(part.file_size))

    def _tree(self, name: str) -> Element:
        """A part that is absent is empty here; calamine says whether it can do without."""
        return self._xml.tree(self._read(name)) if name.lower() in self._parts else Element("")

    def _open_ods(self) -> list[str]:
        """Calamine loads all of an .ods at once, so every sheet is looked over."""
        self._read("mimetype")
        self._tree("META-INF/manifest.xml")
        sheets = self._tree("content.xml").findall(".//{*}table")
        for sheet in sheets:
            name = _attribute(sheet, "name")
            self._faults[name] = self._weighed(name, _ods_marks(sheet))
        return [_attribute(sheet, "name") for sheet in sheets]

    def _open_xlsx(self) -> list[str]:
        for name in ("_rels/.rels", "xl/styles.xml"):
            self._tree(name)
        strings = self._tree("xl/sharedStrings.xml")
        if any(int(each.get("uniqueCount", 0)) > limits.XML_ELEMENTS for each in strings.iter()):
            raise ValueError("uniqueCount")
        self._shared = {str(n): _length(text) for n, text in enumerate(strings.iterfind(".//{*}si"))}
        targets = {
            link.get("Id"): link.get("Target", "") for link in self._tree("xl/_rels/workbook.xml.rels")
        }
        sheets = self._tree("xl/workbook.xml").findall(".//{*}sheet")
        self._targets = {sheet.get("name", ""): targets[_attribute(sheet, "id")] for sheet in sheets}
        return [sheet.get("name", "") for sheet in sheets]

    def faults(self, sheet: str) -> list[Mark]:
        """The cells of a sheet whose formulas gave nothing."""
        if sheet not in self._faults:
            tree = self._tree(posixpath.join("/xl", self._targets[sheet]).lstrip("/"))
            self._faults[sheet] = self._weighed(sheet, _xlsx_marks(tree, self._shared))
        return self._faults[sheet]

    def _weighed(self, sheet: str, marks: Iterable[Mark]) -> list[Mark]:
        faults, rows, columns = [], 0, 0
        for mark in marks:
            if mark.y < 0:
                raise ValueError(sheet)
            if mark.y >= limits.SHEET_ROWS or mark.x >= limits.TABLE_COLUMNS:
                cell = f"{column_letters(min(mark.x, _LAST_SHOWN))}{min(mark.y, _LAST_SHOWN) + 1}"
                raise BadValueError(
                    f"has something in cell {cell} of {quoted(sheet)}; a sheet may reach as far as "
                    f"{column_letters(limits.TABLE_COLUMNS - 1)}{limits.SHEET_ROWS}"
                )
            rows, columns = max(rows, mark.y + 1), max(columns, mark.x + 1)
            self._characters += mark.characters
            faults += [mark] if mark.fault else []
        self._cells += rows * columns
        if rows * columns > limits.TABLE_CELLS:
            raise BadValueError(f"the sheet {quoted(sheet)} {TOO_MANY_CELLS}")
        if self._cells > limits.WORKBOOK_CELLS:
            raise BadValueError(f"is too large; a workbook may have {limits.WORKBOOK_CELLS:,} cells in all")
        if self._characters > limits.WORKBOOK_UNPACKED_BYTES:
            raise BadValueError(_TOO_LARGE)
        return faults

    def seen_parts(self) -> io.BytesIO:
        """A workbook of the parts that were looked over, and no others."""
        with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
            for name, data in self._seen.items():
                archive.writestr(name, data)
        stream.seek(0)
        return stream

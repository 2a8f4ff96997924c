"""Reading .xlsx and .ods workbooks, with python-calamine."""

import struct
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree
from xml.parsers import expat

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from pipeline import limits
from pipeline.errors import Place
from pipeline.scenario.findings import BadValueError, quoted, refusal
from pipeline.scenario.grids import TOO_MANY_CELLS, Grid
from pipeline.scenario.sources import read_bytes, shown
from pipeline.scenario.survey import Mark, Survey

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_PANIC = "PanicException"  # how a fault in Rust arrives: it is no Exception, and cannot be imported
_DAMAGE = (
    CalamineError, zipfile.BadZipFile, zlib.error, struct.error, ElementTree.ParseError, expat.ExpatError,
    LookupError, ValueError, ArithmeticError, EOFError, OSError, RuntimeError,
)  # fmt: skip


def _grid(file: str, sheet: CalamineSheet, faults: list[Mark]) -> Grid:
    rows: dict[int, list[object]] = {y: [*r] for y, r in enumerate(sheet.to_python(skip_empty_area=False))}
    for y, x, fault, _ in faults:
        row = rows.setdefault(y, [])
        row += [""] * (x + 1 - len(row))
        row[x] = fault
    merged = 0
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or []:  # their value holds for every cell
        for y in range(top, min(bottom + 1, len(rows))):
            across = range(left, min(right + 1, len(rows.get(y, [])), len(rows.get(top, []))))
            if (merged := merged + (len(across) or 1)) > limits.TABLE_CELLS:  # only if they overlap
                raise BadValueError(f"the sheet {quoted(sheet.name)} {TOO_MANY_CELLS}")
            for x in across:
                rows[y][x] = rows[top][left]
    grid = Grid(file, sheet.name)
    for y, cells in sorted(rows.items()):
        grid.add(y + 1, cells)
    return grid


def read_workbook(path: Path, wanted: Callable[[str, int], bool]) -> list[Grid]:
    """A workbook's sheets. Only those that are `wanted`, by name and number of sheets, have their cells."""
    data, file = read_bytes(path, limits.TABLE_BYTES), shown(path)
    if data.startswith(_OLD_OFFICE):
        raise refusal(Place(file), "has a password or is in the old .xls format; save it as a plain .xlsx")
    try:
        names = (survey := Survey(data)).sheet_names
        if len(set(names)) < len(names):
            raise BadValueError("has two sheets of one name; rename one")
        faults = {name: survey.faults(name) for name in names if wanted(name, len(names))}
        book = CalamineWorkbook.from_filelike(survey.seen_parts())
        grids = [
            _grid(file, book.get_sheet_by_name(name), faults[name]) if name in faults else Grid(file, name)
            for name in names
        ]
    except BadValueError as error:
        raise refusal(Place(file), str(error)) from error
    except BaseException as error:
        if not isinstance(error, _DAMAGE) and type(error).__name__ != _PANIC:
            raise
        raise refusal(
            Place(file), "is damaged, or is not a workbook; save it again as .xlsx or .ods"
        ) from error
    return grids

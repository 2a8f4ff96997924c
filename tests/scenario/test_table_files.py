"""Tables as spreadsheets and people write them give the same bytes, or a message that names the cause."""

import datetime
import random
from functools import cache, partial
from itertools import groupby
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import CoveredTableCell, Table, TableCell, TableRow

from pipeline.games.corps import CORPS
from pipeline.scenario.folder import find_scenario, load_scenario
from pipeline.scenario.read import workbooks
from pipeline.scenario.values import range_of
from tests.harness.folders import packed, problems, read_rows, replace_in, set_cell, write_rows
from tests.harness.workbooks import as_workbook, one_location, tables, write_ods, write_xlsx

clean = cache(lambda: packed(find_scenario("arnhem")))


@pytest.mark.parametrize(
    "form",
    [
        {"delimiter": ";"},
        {"delimiter": "\t"},
        {"quoting": 1},
        {"lineterminator": "\r"},
        {"lineterminator": "\r\n", "encoding": "utf-8-sig"},
        {"encoding": "utf-16", "delimiter": "\t"},
        {"encoding": "utf-16-be"},
        {"encoding": "cp1252", "delimiter": ";"},
    ],
    ids=str,
)
def test_delimiters_encodings_and_line_ends(arnhem, form):
    for table, rows in tables(arnhem).items():
        accented = [[cell.replace("Hospital", "Hôspital") for cell in row] for row in rows]
        write_rows(arnhem / f"{table.name}.csv", accented, **form)
    assert packed(arnhem) == clean()


def each_cell(change):
    """Changes the cells of columns that are not text."""

    def form(table, rows):
        kinds = {field.name: field.kind for field in table.columns}
        body = [
            [change(c, kinds[h]) if c else c for h, c in zip(rows[0], row, strict=True)] for row in rows[1:]
        ]
        return [rows[0], *body]

    return form


def numbers(pattern):
    return each_cell(lambda cell, kind: pattern.format(int(cell)) if kind == "number" else cell)


def flags(yes, no):
    return each_cell(lambda cell, kind: (no, yes)[cell == "Y"] if kind == "flag" else cell)


def printed_labels(table, rows):
    """The magazine's, wherever one stands for a single column or for a run of them."""
    labels = {f.name: f.label for f in table.columns if "points_" not in f.name or table.name != "factors"}
    return [[labels.get(name) or name for name in rows[0]], *rows[1:]]


def magazine_layout(table, rows):
    fields = {field.name: field for field in table.columns}
    ranges = [
        f"{f.low}-{f.high}" if f.kind == "number" else f"[{f.width}]" if f.kind == "text" else "[-]"
        for f in map(fields.get, rows[0])
    ]
    body = [[cell or ("N/A", "-")[number % 2] for cell in row] for number, row in enumerate(rows[1:])]
    return list(zip(printed_labels(table, rows)[0], ranges, *body, strict=True))


FORMS = {
    "title": lambda t, rows: [["Arnhem, September 1944"], [], *rows],
    "empty rows and columns": lambda t, rows: [r for row in rows for r in ([*row, "", ""], [""] * len(row))],
    "columns reversed": lambda t, rows: [row[::-1] for row in rows],
    "notes": lambda t, rows: [["Notes", *rows[0]], *(["see p. 4, top", *row] for row in rows[1:])],
    "rows shuffled": lambda t, rows: [rows[0], *random.Random(1).sample(rows[1:], len(rows) - 1)],
    "headings as words": lambda t, rows: [[name.replace("_", " ").title() for name in rows[0]], *rows[1:]],
    "totals": lambda t, rows: [*rows, ["Total", *["12"] * (len(rows[0]) - 1)]],
    "words in capitals": each_cell(lambda cell, kind: cell if kind == "text" else cell.upper()),
    "stray spaces": each_cell(lambda cell, kind: f" {cell}\u00a0"),
    "07": numbers("0{}"),
    "7.0": numbers("{}.0"),
    "7,0": numbers("{},0"),
    "7.00E+00": numbers("{:.2E}"),
    "yes": flags("yes", "no"),
    "TRUE": flags("TRUE", "FALSE"),
    "1": flags("1", "0"),
    "7,15": one_location,
    "printed labels": printed_labels,
    "magazine layout": magazine_layout,
}


@pytest.mark.parametrize("kind", [",", ";", "xlsx"])
@pytest.mark.parametrize("form", FORMS)
def test_layouts_and_spellings(arnhem, form, kind):
    if kind == "xlsx":
        as_workbook(arnhem, FORMS[form])
    else:
        for table, rows in tables(arnhem).items():
            write_rows(arnhem / f"{table.name}.csv", FORMS[form](table, rows), delimiter=kind)
    assert packed(arnhem) == clean()


def test_an_open_document_spreadsheet(arnhem):
    as_workbook(arnhem, write=write_ods, name="Arnhem.ods")
    assert packed(arnhem) == clean()


def runs(cells):
    """The first and last places of each run of like cells."""
    found = ([n for n, _ in run] for _, run in groupby(enumerate(cells), key=lambda each: each[1]))
    return [(run[0], run[-1]) for run in found if len(run) > 1]


def merged_down(rows):
    return [(a, x, b, x) for x, column in enumerate(zip(*rows, strict=True)) for a, b in runs(column)]


def merged_across(rows):
    return [(y, a, y, b) for y, row in enumerate(rows) for a, b in runs(row)]


@pytest.mark.parametrize("merges", [merged_down, merged_across])
@pytest.mark.parametrize(("write", "name"), [(write_ods, "tables.ods"), (write_xlsx, "tables.xlsx")])
def test_a_merged_cell_holds_for_all_its_cells(arnhem, write, name, merges):
    as_workbook(arnhem, write=partial(write, merges=merges), name=name)
    assert packed(arnhem) == clean()


def test_a_repeated_row_of_an_ods_repeats_its_merged_cells(tmp_path):
    book = OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(sheet := Table(name="a"))
    sheet.addElement(line := TableRow(numberrowsrepeated=2))
    line.addElement(TableCell(valuetype="float", value=7, numbercolumnsspanned=3))
    line.addElement(CoveredTableCell(numbercolumnsrepeated=2))
    line.addElement(TableCell(valuetype="float", value=8))
    book.save(tmp_path / "a.ods")
    (grid,) = workbooks.read_workbook(tmp_path / "a.ods", lambda name, count: True)
    assert grid.rows == {1: [7, 7, 7, 8], 2: [7, 7, 7, 8]}


def test_a_line_that_names_the_separator_lock_files_and_names_in_capitals(arnhem):
    write_rows(path := arnhem / "battalions.csv", read_rows(path), delimiter=";")
    (arnhem / "BATTALIONS.CSV").write_text(f"sep=;\n{path.read_text()}")
    path.unlink()
    for lock in ("~$tables.xlsx", ".~lock.terrain.csv#", "._terrain.csv"):
        (arnhem / lock).write_bytes(b"\0\1")
    assert packed(arnhem.rename(arnhem.with_name("Ärnhem é 2"))) == clean()


def test_formulas_give_their_cached_values(arnhem):
    rows = read_rows(arnhem / "equipment.csv")
    (arnhem / "equipment.csv").unlink()
    with xlsxwriter.Workbook(arnhem / "equipment.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, rows[0])
        for y, (number, name) in enumerate(rows[1:], 1):
            sheet.write_formula(y, 0, "=ROW()-1", None, int(number))
            sheet.write_string(y, 1, name)
    assert packed(arnhem) == clean()


@pytest.mark.parametrize(
    ("cell", "value", "words"),
    [
        (
            "E2",
            datetime.date(2026, 1, 1),
            "a spreadsheet has turned a name such as 1/1 into a date; format the",
        ),
        ("O2", "=1+1", "is #NO VALUE: a formula that failed, or that no spreadsheet has worked out"),
        ("O2", "#REF!", "range is #REF!"),
        ("L3", 16, "strength is 16, out of range; allowed: 0 to 15"),
    ],
)
def test_a_bad_cell_of_a_workbook_is_named(arnhem, cell, value, words):
    book = openpyxl.load_workbook(path := as_workbook(arnhem))
    book["Battalions"][cell] = value
    book.save(path)
    (problem,) = problems(arnhem)
    assert problem.startswith(f"tables.xlsx:Battalions!{cell}: ") and words in problem


@pytest.mark.parametrize("date", ["1-Jan", "01/01/2026", "2026-01-01", "46023", "01. Jan", "Jan-01"])
def test_a_name_that_became_a_date_is_never_packed(arnhem, date):
    set_cell(arnhem / "battalions.csv", 2, "id", date)
    (problem,) = problems(arnhem)
    assert problem.startswith("battalions.csv:2: ") and "into a date; format the column as text" in problem


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        ("strength", "16", "strength is 16, out of range; allowed: 0 to 15"),
        ("strength", "-1", "strength is -1, out of range; allowed: 0 to 15"),
        ("strength", "7.5", 'strength is "7.5", not a whole number; allowed: 0 to 15'),
        ("strength", "1,000", 'strength is "1,000", which may be a decimal or have a thousands separator'),
        ("strength", "", "strength is empty; allowed: 0 to 15"),
        ("class", "armor", 'class is "armor"; did you mean armour? allowed: infantry, '),
        ("side", "alied", 'side is "alied"; did you mean allied? allowed: allied, axis'),
        ("id", "1234", 'id "1234" has no short form of its own in 3 characters; give one as short_id'),
        ("id", "Ж", 'the font has nothing like "Ж" (U+0416)'),
        ("id", "Ã¶", '"Ã¶" is UTF-8 that was opened as Windows-1252'),
        (
            "equipment",
            "30",
            "equipment is 30, which equipment lacks; add that row, or use another: the nearest",
        ),
        ("y", "21", "hex 8,21 is off the map; allowed: x 0 to 38, y 0 to 20"),
        ("slot", "1", "side allied, division 1, regiment 1, slot 1 is also at battalions.csv:2"),
        ("division", "3", "formations has no row for regiment 1 of allied division 3; add one"),
    ],
)
def test_a_bad_value_gives_one_message(arnhem, column, value, message):
    set_cell(arnhem / "battalions.csv", 3, column, value)
    (problem,) = problems(arnhem)
    assert problem.startswith(f"battalions.csv:3: {message}")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (",fatigue,", ",fatige,", 'battalions.csv:1: unknown column "fatige"; did you mean fatigue?'),
        (",fatigue,", ",Range,", "battalions.csv:1: the column range is here twice, first at column 15"),
        (",rating,", ",notes,", "battalions.csv:1: the column rating is missing; it needs 0 to 15"),
        (",2/1,", ',"2/1,', "battalions.csv:3: cannot be split into cells"),
    ],
)
def test_a_bad_heading_or_quote_is_named(arnhem, old, new, message):
    replace_in(arnhem / "battalions.csv", old, new)
    (problem,) = problems(arnhem)
    assert problem.startswith(message)


@pytest.mark.parametrize("table", ["battalions", "equipment", "factors"])
def test_text_that_was_pasted_into_one_column_is_named(arnhem, table):
    path = arnhem / f"{table}.csv"
    write_rows(path, [[line] for line in path.read_text().splitlines()])
    (problem,) = problems(arnhem)
    assert problem.startswith(f"{table}.csv:") and "has all its headings in one cell" in problem


@pytest.mark.parametrize("table", CORPS.tables, ids=lambda table: table.name)
def test_each_number_is_held_to_its_declared_range(arnhem, table):
    rows = read_rows(path := arnhem / f"{table.name}.csv")
    fields = [field for field in table.fields if field.kind == "number" and field.name in rows[0]]
    for field in fields:
        set_cell(path, 2, field.name, field.high + 1)
    assert sorted(problem.rpartition("allowed: ")[2] for problem in problems(arnhem)) == sorted(
        map(range_of, fields)
    )


def test_a_table_that_is_there_twice(arnhem):
    write_xlsx(arnhem / "more.xlsx", {"terrain": read_rows(arnhem / "terrain.csv")})
    assert problems(arnhem) == [
        "terrain.csv: the table terrain is also in more.xlsx:terrain; keep one of the two"
    ]


def test_a_misnamed_table(arnhem):
    (arnhem / "battalions.csv").rename(arnhem / "batallions.csv")
    (problem,) = problems(arnhem)
    assert problem.startswith("batallions.csv: is not read, but seems meant for battalions; save it as")


def test_a_locked_file_gives_one_line(arnhem, monkeypatch):
    def locked(path, *arguments, opened=Path.open, **more):
        if path.name == "tables.xlsx":
            raise PermissionError(13, "Permission denied")
        return opened(path, *arguments, **more)

    as_workbook(arnhem)
    monkeypatch.setattr(Path, "open", locked)
    assert problems(arnhem) == [
        "tables.xlsx: is locked or may not be read; close the program that has it open"
    ]


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"", "is damaged"), (b"PK\3\4junk", "is damaged"), (b"\xd0\xcf\x11\xe0", "has a password")],
)
def test_a_workbook_that_cannot_be_read(arnhem, data, words):
    as_workbook(arnhem).write_bytes(data)
    (problem,) = problems(arnhem)
    assert problem.startswith(f"tables.xlsx: {words}")


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("factors.csv", "", "factors.csv: warning: is empty"),
        ("factors.csv", "map_rows,map_columns\n", "factors.csv:1: warning: has no row under its headings"),
        ("objectives.csv", "side,number,name\n", "objectives.csv: warning: there is no objective"),
    ],
)
def test_a_table_that_lost_its_rows_is_not_passed_in_silence(arnhem, name, text, words):
    (arnhem / name).write_text(text)
    assert any(warning.startswith(words) for warning in problems(arnhem, "warning"))


def test_accents_and_typographic_quotes_become_the_fonts_letters_with_a_note(arnhem):
    set_cell(arnhem / "formations.csv", 2, "id", "\u201cGöring\u201d")
    assert '"Goring"' in [row.values["id"] for row in load_scenario(arnhem).tables["formations"]]
    (note,) = problems(arnhem, "note")
    assert note.startswith("formations.csv:2: note: ") and 'is shown as ""Goring""' in note

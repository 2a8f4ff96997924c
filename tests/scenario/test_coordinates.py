"""Hexes that are given by latitude and longitude, and the table of places."""

import shutil

import openpyxl
import pytest
from PIL import Image
from pypdf import PdfReader

from pipeline.games import RULE_SETS
from pipeline.layout.scenario import rules_crc
from pipeline.model.findings import BadValueError
from pipeline.model.georeference import Georeference
from pipeline.model.hexgrid import centre, named_hex
from pipeline.scenario.coordinates import is_position, position
from pipeline.scenario.folder import load_scenario, template_folder
from pipeline.scenario.headings import hex_fields
from tests.harness.folders import packed, problems, read_rows, replace_in, write_rows

KNOWN = Georeference((6, 4), -9.5, 179.9, 5)
TOML = "\n[georeference]\nx = 6\ny = 4\nlatitude = -9.5\nlongitude = 179.9\nhex_km = 5\n"


def on_earth(folder):
    (path := folder / "scenario.toml").write_text(path.read_text() + TOML)
    return folder


@pytest.mark.parametrize(
    "text",
    [
        "-9.5, 160.25", "-9.5,160.25", "(\u22129.5 160.25)", "-9,5; 160,25", "-9,5 160,25", "-9,5, 160,25",
        "9.5S 160.25E", "9.5° S, 160.25° E", "S9.5 E160.25", "160.25E 9.5S", "9.5s160.25e",
        "9°30'00\"S 160°15'00\"E", "9°30\u2032S 160°15\u2032E", "9 30 S 160 15 E", "S 9 30.0 E 160 15.0",
        "9:30:00S, 160:15:00E", "geo:-9.5,160.25?z=9", "Point (160.25 -9.5)",
        "https://www.google.com/maps/@-9.5,160.25,12z", "https://www.openstreetmap.org/#map=12/-9.5/160.25",
        "https://www.google.com/maps/place/X/@-9,160,9z/data=!3d-9.5!4d160.25",
    ],
)  # fmt: skip
def test_the_forms_that_people_paste(text):
    assert is_position(text) and position(text) == (-9.5, 160.25)


@pytest.mark.parametrize(
    "text", ["95.1, 20.2", "9°70'S 160°E", "-9.5S 160E", "9N 10N", "9.5", "9 30 160 15 7 1 2"]
)
def test_what_is_no_position(text):
    with pytest.raises(BadValueError):
        position(text)


@pytest.mark.parametrize("form", ["two columns", "one cell", "workbook"])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_hex_of_every_table(tmp_path, rules, form):
    folder, changed = on_earth(shutil.copytree(template_folder(rules), tmp_path / "mine")), 0
    for table in RULE_SETS[rules].tables:
        if not hex_fields(table):
            continue
        headings, *rows = read_rows(path := folder / f"{table.name}.csv")
        rows = [dict(zip(headings, row, strict=True)) for row in rows]
        for row in rows:
            for prefix, fields in hex_fields(table).items():
                cells, where = [row.pop(field.name, "") for field in fields], ("", "")
                if cells[0]:
                    where = KNOWN.position(
                        centre(tuple(map(int, cells)) if cells[1:] else named_hex(cells[0]))
                    )
                    changed += 1
                if form == "one cell":
                    row[prefix[:-1] or "location"] = "{:.4f}, {:.4f}".format(*where) if cells[0] else ""
                else:
                    row[f"{prefix}lat"], row[f"{prefix}Longitude"] = where
        write_rows(path, cells := [[*rows[0]], *([*row.values()] for row in rows)])
        if form == "workbook":
            book = openpyxl.Workbook()
            for row in cells:
                book.active.append(row)
            book.save(path.with_suffix(".xlsx"))
            path.unlink()
    assert changed and packed(folder) == packed(template_folder(rules))


@pytest.mark.parametrize("cells", ["-9501;179901", "-9.5;179901", "-9501;179,9"])
def test_a_spreadsheet_may_have_taken_the_point_for_that_of_thousands(battle, cells):
    (on_earth(battle) / "places.csv").write_text(f"name;lat;lon\nHere;{cells}\n")
    assert load_scenario(battle).other_names() == {(6, 4): "Here"}


def test_variations(battle):
    (on_earth(battle) / "variations/v.toml").write_text("""format = 1
        [[change]]
        table = "objectives"
        where = { location = "10 4" }
        set = { lat = -9.5, lon = 179.9 }
        [[change]]
        table = "hexes"
        where = { location = "9°30'S 179°54'E" }
        set = { fort = true }
        [[change]]
        table = "places"
        insert = { name = "Here", coordinates = [-9.5, 179.9] }
    """)
    scenario = load_scenario(battle, "v")
    assert scenario.place_names()[6, 4] == "Sellac" and scenario.map.hexes[6, 4].fort
    assert scenario.other_names() == {(6, 4): "Here"}


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("A,,,9.5,179.9", "9.5000 N 179.9000 E is off the map; is a sign wrong?"),
        ("A,,,-20,170", "its corners are 9.3201 S 179.6632 E and 9.6798 S 179.8630 W"),
        ("A,,,-9.5,", "has only one of latitude and longitude"),
        ("A,,,south,170", '"south" is not a latitude'),
        ("A,1,1,-9.5E+00,1.799E+02", "lie in hex 6,4, but it also has 1,1"),
        (",1,1,,", "name is empty"),
        ("A,40,1,,", "hex 40,1 is off the map"),
        (f"{'A' * 61},1,1,,", "allowed: up to 60"),
    ],
)
def test_a_bad_place_has_one_error(battle, row, words):
    (on_earth(battle) / "places.csv").write_text(f"name,x,y,lat,lon\nB,0,0,,\n{row}\n")
    (error,) = problems(battle)
    assert error.startswith("places.csv:3: ") and words in error


@pytest.mark.parametrize(
    ("origin", "text", "wanted"),
    [
        ((9, 3), "9.0, 3.0", (6, 4)),
        ((9, 3), "9, 3", (9, 3)),
        ((31, -177), "31, -177", (6, 4)),
        ((-9, 160), "-9 160", (6, 4)),
        (None, "9.0, 3.0", (9, 3)),
    ],
)
def test_whole_degrees_under_location(battle, origin, text, wanted):
    if origin:
        replace_in(on_earth(battle) / "scenario.toml", "-9.5", str(origin[0]))
        replace_in(battle / "scenario.toml", "179.9", str(origin[1]))
    (battle / "places.csv").write_text(f'name,location\nHere,"{text}"\n')
    assert load_scenario(battle).other_names() == {wanted: "Here"}


def test_a_line_is_not_blamed_for_a_fault_of_the_georeference(battle):
    replace_in(on_earth(battle) / "scenario.toml", "hex_km = 5", 'hex_km = "5"')
    (path := battle / "map.txt").write_text(path.read_text() + "[lines]\nroad -9.5, 179.9; 0,0\n")
    (error,) = problems(battle)
    assert "hex_km is" in error


def test_a_position_needs_a_georeference(battle):
    (battle / "places.csv").write_text("name,lat,lon\nA,1.5,2.5\nB,1.6,2.5\n")
    (error,) = problems(battle)
    assert "need [georeference]" in error


def test_places_are_drawn_and_copied_but_change_no_game(battle, hexpress, tmp_path):
    def preview():
        hexpress("preview", "--scenario", battle, "--machine", "c64")
        return Image.open(tmp_path / "images/crossing.c64.png").tobytes()

    before = preview()
    (battle / "places.csv").write_text("name,x,y\nWindmill Hill,11,0\n")
    assert preview() != before and rules_crc(packed(battle)) == rules_crc(packed(template_folder("corps")))
    hexpress("print", "--scenario", battle)
    (pdf,) = tmp_path.glob("images/*.pdf")
    assert any("Windmill Hill" in page.extract_text() for page in PdfReader(pdf).pages)
    hexpress("new", "--like", battle, "--out", "book", "--tables", "xlsx")
    hexpress("new", "--like", "book", "--out", "again")
    assert read_rows(tmp_path / "again/places.csv") == read_rows(battle / "places.csv")

"""Inputs that once gave a traceback or a garbled message, each with the line that it gives now."""

import io
from dataclasses import replace

import pytest
from PIL import Image

from pipeline.games import RULE_SETS
from pipeline.layout.envelope import SCENARIO
from pipeline.layout.scenario import pack_scenario, split_sections, unpack_scenario
from pipeline.machines.apple2 import files as apple2
from pipeline.machines.apple2 import tape
from pipeline.machines.apple2.files import Span
from pipeline.machines.media import medium_for
from pipeline.machines.sim.emulator import Sim
from pipeline.scenario.checks import require_sound
from pipeline.scenario.folder import bundled_names, find_scenario, load_scenario, template_folder
from tests.fuzz.originals import (
    BY_ENDING,
    contents,
    layer,
    objects,
    opening,
    png_chunk,
    template_with,
    text_files,
    tiled,
    write_files,
    xlsx_rows,
)
from tests.fuzz.trials import assert_plain


def _png_with_empty_profile():
    Image.new("RGB", (1, 1)).save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()[:-12] + png_chunk(b"iCCP", b"a\0") + stream.getvalue()[-12:]


FOLDERS = {
    "a date before all dates": (xlsx_rows('<row><c s="1"><v>-1e15</v></c></row>'), 'is "-1000000000'),
    "an empty colour profile": (
        {"title.png": _png_with_empty_profile()},
        "title.png: cannot be read by Pillow",
    ),
    "rows without hexes": ({"map.txt": "[terrain]\n0\n1\n"}, "map.txt:1: [terrain] has 0 hexes in a row"),
    "a file's name": ({"a\n\x1b[2J.csv": "", "map.txt": ""}, "a\\n\\x1b[2J.csv: warning: is not read"),
    "a column's two spellings": (
        {"variations/v.toml": 'format = 1\n[[change]]\ntable = "settings"\nset = { day = 5, Day = 6 }'},
        "v.toml:2: set has one column under two spellings",
    ),
    "an object's id": (tiled(layer(), objects([{"id": "9" * 5000, "gid": 2}])), "lacks side"),
    "a tileset's long name": (
        tiled(layer(), tilesets=[{"firstgid": 1, "source": "a" * 5000}]),
        "cannot be read",
    ),
    "a tileset's odd name": (
        tiled(layer(), tilesets=[{"firstgid": 1, "source": "a\0"}]),
        "no file can have this name",
    ),
}


@pytest.mark.parametrize("case", FOLDERS)
def test_a_folder(case, hexpress, tmp_path):
    files, words = FOLDERS[case]
    template_with(tmp_path, files)
    assert_plain(outcome := hexpress("check", "--scenario", "battle", code=1), ["battle"])
    assert words in outcome.err


@pytest.fixture
def refusal(hexpress, tmp_path):
    """What a command says of a template's image in which some files were changed."""

    def run(command, rules, ending, **changes):
        name, target = f"odd.{ending}", BY_ENDING[ending]
        (tmp_path / name).write_bytes(medium_for(target).write(replace(contents(rules, target), **changes)))
        out = [] if command == "inspect" else ["--out", "out"]
        assert_plain(outcome := hexpress(command, "--image", name, *out, code=1), [name])
        return outcome.err

    return run


def sound(rules, ending="d64"):
    return contents(rules, BY_ENDING[ending])


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"capacity": 1 << 70}, "damaged at `capacity`"),
        ({"entry": -1}, "damaged at `entry`"),
        ({"release": "\x1b[2J"}, "damaged at `release`"),
        ({"scenario_address": 0xFFF0}, "it places a file beyond the end of RAM"),
    ],
)
def test_a_descriptor_with_a_right_checksum(changes, words, refusal):
    engine = sound("island").engine
    engine = replace(engine, descriptor=replace(engine.descriptor, **changes))
    assert words in refusal("inspect", "island", "d64", engine=engine)


def test_an_engine_that_cannot_be_unpacked(refusal):
    engine = replace(sound("island", "atr").engine, program=b"\0\x20\xff\xff")
    assert "the engine is damaged: it cannot be unpacked" in refusal(
        "inspect", "island", "atr", engine=engine
    )


def test_a_title_that_lies_off_the_screen(refusal, monkeypatch):
    files, title = tape._files, {tape._TITLE: [Span(apple2.HIRES_PAGE - 1, b"ab")]}
    monkeypatch.setattr(tape, "_files", lambda contents: files(contents) | title)
    assert "a part of it lies off the screen" in refusal("inspect", "island", "wav")


@pytest.mark.parametrize("command", ["inspect", "extract", "preview"])
@pytest.mark.parametrize("letter", [b"\x1b", b"\n", b"\xe9"])
def test_a_title_with_a_letter_that_the_font_lacks(command, letter, refusal):
    packed = sound("island").scenario
    title = unpack_scenario(packed).prose.title.encode()
    changed = SCENARIO.seal(SCENARIO.open(packed).replace(title, letter + title[1:]))
    assert "a character that the font lacks" in refusal(command, "island", "d64", scenario=changed)


@pytest.mark.parametrize(
    ("changes", "words"), [({"class": 99}, "class is 99"), ({"x": 38, "y": 27}, "hex 38,27 is off the map")]
)
def test_a_row_that_no_scenario_may_have_is_not_drawn(changes, words, refusal):
    scenario = unpack_scenario(sound("corps").scenario)
    scenario.tables["battalions"][0].values |= changes
    told = refusal("preview", "corps", "d64", scenario=pack_scenario(scenario))
    assert f"odd.d64: table battalions is damaged: {words}" in told


def test_a_ship_of_a_class_that_is_not_there(hexpress, refusal, tmp_path):
    change = 'format = 1\n[[change]]\ntable = "ships"\nset = { ship_class = 63 }'
    write_files(tmp_path / "battle", text_files("carrier") | {"variations/v.toml": change})
    assert_plain(hexpress("check", "--scenario", "battle", code=1), ["battle"])
    sections = split_sections(sound("carrier").scenario)
    sections["ship_classes"] = bytes(len(sections["ship_classes"]))
    packed = SCENARIO.seal(b"".join(sections.values()))
    assert " is damaged: " in refusal("preview", "carrier", "d64", scenario=packed)


def test_a_span_of_a_column_of_lists(hexpress, tmp_path):
    change = 'table = "carriers"\nremove = true\nwhere = { assigned_squadrons = { to = 3 } }'
    files = text_files("carrier") | {"variations/v.toml": f"format = 1\n[[change]]\n{change}"}
    write_files(tmp_path / "battle", files)
    outcome = hexpress("check", "--scenario", "battle", code=1)
    assert "v.toml:2: assigned_squadrons has no spans" in outcome.out + outcome.err


def test_a_terrain_that_the_board_lacks(refusal):
    rules = next(r for r in RULE_SETS.values() if r.board and not r.has_chart and r.board.terrains < 16)
    sections = split_sections(sound(rules.name).scenario)
    sections["hexes"] = b"\0\xf0" + sections["hexes"][2:]
    packed = SCENARIO.seal(b"".join(sections.values()))
    assert "has a terrain, height or side" in refusal("extract", rules.name, "d64", scenario=packed)


@pytest.mark.parametrize("code", [b"\xff", b"\x18\x90\xfe"], ids=["no opcode", "endless loop"])
def test_a_saved_game_that_derails_its_rules(code, refusal, monkeypatch):
    """Which states do so changes with the rules, so the routine that draws one is corrupted instead."""

    def call(sim, routine, *registers, sound=Sim.call, **more):
        if routine == "rebuild_map":
            sim.write(routine, code)
        return sound(sim, routine, *registers, **more)

    game = opening("island")
    monkeypatch.setattr(Sim, "call", call)
    told = refusal("preview", "island", "d64", saves={3: game})
    assert told == "odd.d64: slot 3: the saved game is damaged: its rules cannot draw it\n"


@pytest.mark.parametrize(
    "like", [*RULE_SETS, *(pytest.param(n, marks=pytest.mark.soak) for n in bundled_names())]
)
def test_nothing_that_check_passes_is_taken_for_damage(like):
    folder = template_folder(like) if like in RULE_SETS else find_scenario(like)
    require_sound(unpack_scenario(pack_scenario(load_scenario(folder))))

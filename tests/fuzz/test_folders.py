"""Changed scenario folders: `check` gives a verdict in plain lines, and what it accepts can be pressed."""

import base64
import csv
import io
import json
import struct
import tomllib
import zlib
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageCms

from pipeline.art.sources import DEFAULTS
from pipeline.cli.commands import new
from pipeline.games import RULE_SETS
from pipeline.layout.scenario import pack_scenario, unpack_scenario
from pipeline.machines import TARGETS
from pipeline.machines.engines import build_engine
from pipeline.scenario.checks import require_sound
from pipeline.scenario.folder import load_scenario, map_files
from pipeline.scenario.hex_table import hexes_table
from pipeline.scenario.read.tiled import TILESET
from pipeline.scenario.read.tiled.document import Documents
from pipeline.scenario.values import Spelling
from pipeline.scenario.write.text import csv_text, table_cells
from tests.fuzz import mutations, originals
from tests.fuzz.originals import text_files, without
from tests.fuzz.trials import sweeps
from tests.harness.scenarios import template

FOLDER = "battle"
PICTURE_KINDS = [("PNG", m) for m in ("P", "RGBA", "LA", "1", "I;16")] + [("GIF", "P"), ("BMP", "P")]


def judge(trial, rules, files, variation=""):
    """Check a folder, and if it passes with other bytes than the template's, press it for one target."""
    folder = originals.write_files(trial.folder / FOLDER, files)
    flags = ["--scenario", FOLDER, *(["--variation", variation] if variation else [])]
    if trial.run("check", *flags, names=[FOLDER]).code:
        return
    scenario = load_scenario(folder, variation)
    require_sound(unpack_scenario(packed := pack_scenario(scenario)))
    if packed != pack_scenario(template(rules)) or any(folder.glob("*.png")):
        target = trial.dice.choice(TARGETS)
        build_engine(scenario.rules, target)
        flags += ["--machine", target.machine.name, "--medium", target.medium]
        pressed = trial.run("data", *flags, names=[FOLDER])
        assert pressed.code == 0, f"check passed what data refuses: {pressed.err}"


def corrupted(dice, data):
    """A text file with other words, or with other bytes in one of the encodings that are read."""
    if dice.random() < 0.85:
        return mutations.of_text(dice, data.decode())
    return mutations.of_bytes(dice, data.decode().encode(dice.choice(["utf-8", "utf-8-sig", "utf-16"])))


def in_range(dice, field):
    """A value that a field allows, and most often an extreme one."""
    if field.kind == "text":
        return "W" * dice.choice([1, field.width])
    if field.kind == "list":
        return " ".join(str(dice.randint(1, field.high)) for _ in range(dice.randint(1, field.width)))
    if field.kind == "hex":
        return Spelling().write(field, dice.randrange(40) + 256 * dice.randrange(20))
    number = dice.choice([field.low, field.high, dice.randint(field.low, field.high)])
    return Spelling().write(field, number)


def description(trial):
    dice, files = trial.dice, text_files(rules := trial.in_turn(RULE_SETS))
    tree, settings = tomllib.loads(files["scenario.toml"].decode()), RULE_SETS[rules].settings.fields
    match dice.randrange(3):
        case 0:
            text = corrupted(dice, files["scenario.toml"])
        case 1:
            text = mutations.toml_text(mutations.of_tree(dice, tree, ["variation", "sides", "side_names"]))
        case 2:
            tree["settings"] |= {field.name: in_range(dice, field) for field in dice.choices(settings, k=2)}
            text = mutations.toml_text(tree)
    judge(trial, rules, files | {"scenario.toml": text})


def map_text(trial):
    files = text_files(rules := trial.in_turn(RULE_SETS))
    judge(trial, rules, files | {"map.txt": corrupted(trial.dice, files["map.txt"])})


def csv_tables(trial):
    dice, files = trial.dice, text_files(rules := trial.in_turn(RULE_SETS))
    for table in dice.sample(RULE_SETS[rules].tables, dice.choice([1, 1, 2])):
        name, rows = f"{table.name}.csv", table_cells(template(rules), table)
        if dice.random() < 0.3:
            files[name] = corrupted(dice, csv_text(rows).encode())
            continue
        for _ in range(dice.choice([1, 2, 6])):
            row, field = dice.choice(rows[1:] or rows), dice.choice(table.columns)
            if (heading := Spelling(template(rules).prose.sides).column(field)) not in rows[0]:
                for each in rows:  # an optional column is written only where it is used
                    each.append(heading if each is rows[0] else "")
            value = in_range(dice, field) if dice.random() < 0.7 else mutations.word(dice)
            row[rows[0].index(heading)] = value
        if dice.random() < 0.2:
            rows = rows[: dice.randint(1, len(rows))]
        stream = io.StringIO()
        writer = csv.writer(stream, delimiter=dice.choice(",,;\t"))
        writer.writerows(zip(*rows, strict=True) if dice.random() < 0.2 else rows)
        files[name] = stream.getvalue()
    judge(trial, rules, files)


def _change(dice, rules):
    """A change that is sound in form, on any table."""
    scenario = template(rules)
    table = dice.choice([scenario.rules.settings, hexes_table(scenario.rules.board), *scenario.rules.tables])
    field, chooser = dice.choice(table.columns), dice.choice(table.columns)
    rows = [row.values for row in scenario.tables.get(table.name, [])]
    value = Spelling().write(chooser, dice.choice(rows)[chooser.name]) if rows else in_range(dice, chooser)
    action = dice.choice([
        {"set": {field.name: in_range(dice, field)}},
        {"set": {field.name: in_range(dice, field)}},
        {"set": {field.name: {"column": chooser.name}}},
        {dice.choice(["add", "multiply", "at_most", "at_least"]): {field.name: dice.randint(-3, 300)}},
        {"remove": True},
        {"insert": {column.name: in_range(dice, column) for column in table.columns}},
    ])  # fmt: skip
    choice = {dice.choice(["where", "except"]): {chooser.name: dice.choice([value, [value], {"to": value}])}}
    return {"table": table.name, "clamp": True} | action | ({} if "insert" in action else choice)


def variations(trial):
    dice, rules = trial.dice, trial.in_turn(RULE_SETS)
    tree = {
        "format": 1,
        "expect": "axis",
        "change": [_change(dice, rules) for _ in range(dice.randint(1, 2))],
    }
    text = mutations.toml_text(mutations.of_tree(dice, tree) if dice.random() < 0.4 else tree)
    text = corrupted(dice, text.encode()) if dice.random() < 0.1 else text
    judge(trial, rules, text_files(rules) | {"variations/other.toml": text}, "other")


def _workbook(trial, name, parts_of):
    dice, parts = trial.dice, parts_of(rules := trial.in_turn(RULE_SETS))
    kinds = dice.choice(
        [("sheets/", "content"), ("sheets/", "content"), ("workbook", "Strings", "styles", "content")]
    )
    part = dice.choice([each for each in parts if any(kind in each for kind in kinds)])
    match dice.randrange(10):
        case 0:
            data = mutations.of_bytes(dice, originals.zipped(parts))
        case 1:
            data = originals.zipped(without(parts, dice.choice(list(parts))))
        case 2 | 3:
            data = originals.zipped(parts | {part: corrupted(dice, parts[part])})
        case _:
            data = originals.zipped(parts | {part: mutations.of_xml(dice, parts[part])})
    judge(trial, rules, without(text_files(rules), ".csv") | {name: data})


def xlsx(trial):
    _workbook(trial, "tables.xlsx", originals.xlsx_parts)


def ods(trial):
    _workbook(trial, "tables.ods", originals.ods_parts)


@cache
def _tiled(rules):
    """A template's files as `new --map tiled` writes them, its map's name, and that map as a tree."""
    with TemporaryDirectory() as name, redirect_stdout(io.StringIO()):
        new.run(rules, name, "tiled", "csv", "")
        files = {path.name: path.read_bytes() for path in sorted(Path(name).glob("*.*"))}
        (path,) = map_files(Path(name))
        return without(files, ".png"), path.name, Documents(path).read(path)


def tiled_xml(trial):
    dice, (files, name, _) = trial.dice, _tiled(rules := trial.in_turn(RULE_SETS))
    name = dice.choice([name, name, TILESET])
    change = corrupted if dice.random() < 0.25 else mutations.of_xml
    judge(trial, rules, files | {name: change(dice, files[name])})


def tiled_json(trial):
    dice, (files, name, tree) = trial.dice, _tiled(rules := trial.in_turn(RULE_SETS))
    tree = originals.json_map(tree, compression := dice.choice([None, *originals.PACKERS]))
    if compression is not None and dice.random() < 0.3:
        layer = dice.choice([layer for layer in tree["layers"] if "data" in layer])
        layer["data"] = base64.b64encode(mutations.of_bytes(dice, base64.b64decode(layer["data"]))).decode()
    else:
        keys = ["chunks", "template", "source", "offsetx", "rotation", "infinite", "layers", "class"]
        keys += ["visible", "opacity", "tileoffset", "gid", "propertytype", "polygon"]
        tree = mutations.of_tree(dice, tree, keys)
    judge(trial, rules, without(files, name) | {"map.tmj": json.dumps(tree)})


def _resealed_png(dice, data):
    """With one chunk changed, its pixels while unpacked, and every checksum right."""
    chunks, at = [], 8
    while at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        chunks.append((kind, data[at + 8 : at + 8 + size]))
        at += size + 12
    kind, body = chunks[index := dice.randrange(len(chunks))]
    if kind == b"IDAT":
        chunks[index] = kind, zlib.compress(mutations.of_bytes(dice, zlib.decompress(body)))
    elif kind == b"iCCP":
        name, _, profile = body.partition(b"\0\0")
        chunks[index] = (
            kind,
            name + b"\0\0" + zlib.compress(mutations.of_bytes(dice, zlib.decompress(profile))),
        )
    elif kind == b"IEND":
        extra = dice.choice([b"tRNS", b"PLTE", b"gAMA", b"acTL", b"fcTL", b"zTXt", b"iCCP", b"eXIf", b"cHRM"])
        chunks.insert(dice.randint(1, index), (extra, dice.randbytes(dice.choice([0, 1, 2, 6, 8, 26, 300]))))
    else:
        chunks[index] = kind, mutations.of_bytes(dice, body)
    return data[:8] + b"".join(originals.png_chunk(*chunk) for chunk in chunks)


def pictures(trial):
    dice, (form, mode) = trial.dice, trial.in_turn([*PICTURE_KINDS, ("JPEG", "RGB")])
    name = dice.choice(["shapes.png", "shapes.png", "shapes.c64.png", "title.png", "title.apple2.png"])
    with Image.open(DEFAULTS / "shapes.png") as sheet:
        picture = sheet.crop((0, 0, sheet.width, 40))
    if mode != "P":
        picture = picture.convert("RGBA").convert("L" if mode == "I;16" else mode).convert(mode)
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    profile[24:36] = bytes(12)  # the day on which it was made
    size = dice.choice([picture.size, (256, 80), (256, 40), (320, 200), (560, 384)])
    exif = Image.Exif()
    exif[0x0112] = dice.choice([1, 1, 3, 6])  # the orientation
    picture.resize(size, Image.Resampling.NEAREST).save(
        stream := io.BytesIO(), form, icc_profile=dice.choice([None, bytes(profile)]), exif=exif
    )
    if form == "PNG" and dice.random() < 0.8:
        data = _resealed_png(dice, stream.getvalue())
    else:
        data = mutations.in_place(dice, stream.getvalue(), dice.choice([None, range(60)]))
    judge(trial, "island", text_files("island") | {name: data})


@sweeps({
    description: (6, 600), map_text: (12, 600), csv_tables: (12, 1500), variations: (12, 1200),
    xlsx: (6, 600), ods: (6, 600), tiled_xml: (6, 600), tiled_json: (6, 600), pictures: (4, 400),
})  # fmt: skip
def test_a_changed_folder_is_pressed_or_refused_in_plain_lines(sweep, case, count):
    sweep(case, count)

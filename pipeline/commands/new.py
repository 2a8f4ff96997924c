"""`new`: a scenario's folder, started from a template or from another scenario."""

import re
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from pipeline.commands import options
from pipeline.errors import HexpressError, ProblemsError
from pipeline.files import filling, write_atomically
from pipeline.press.checking import check_folder
from pipeline.press.fingerprints import is_source
from pipeline.rules import RULE_SETS
from pipeline.scenario.description import DESCRIPTION, checked_name
from pipeline.scenario.findings import BadValueError, allowed, quoted
from pipeline.scenario.folder import bundled_names, find_scenario, map_files, template_folder
from pipeline.scenario.maptext import MAP_TEXT
from pipeline.scenario.model import Scenario
from pipeline.scenario.sources import child, files_in, read_bytes, read_text
from pipeline.scenario.tablefiles import holds_tables
from pipeline.scenario.tiled import TILESET, TILESET_PICTURE
from pipeline.scenario.variations import VARIATIONS, variation_files
from pipeline.scenario.writing import csv_text, scenario_files, table_cells
from pipeline.shapes.kit import write_art_kit
from pipeline.shapes.sources import picture_name
from pipeline.shapes.tiles import tiles_png

Files = dict[str, bytes]


def run(like: str, out: str, map_form: str, table_form: str, name: str) -> None:
    source, folder = _original(like), options.out_folder(out)
    tiled = options.one_of("map", map_form, ("text", "tiled")) == "tiled"
    workbook = options.one_of("tables", table_form, ("csv", "xlsx")) == "xlsx"
    scenario, problems = check_folder(source)
    if scenario is None:
        raise ProblemsError(problem for problem in problems if problem.severity == "error")
    files = _other_files(scenario, source) | {DESCRIPTION: _description(source, name)}
    files |= _map(scenario, source, tiled) | _tables(scenario, source, tiled, workbook)
    with filling(folder) as work:
        for path, data in files.items():
            write_atomically(work / path, data)
        write_art_kit(scenario, work)
        if tiled:
            write_atomically(work / TILESET_PICTURE, tiles_png(replace(scenario, folder=work)))
    print(f"{folder}: {', '.join(sorted(entry.name for entry in folder.iterdir()))}")
    print(f"Its images will be named {name or scenario.stem}, after `name` in {DESCRIPTION}.")


def _original(like: str) -> Path:
    names = [*RULE_SETS, *bundled_names()]
    options.required("like", like, f"one of {', '.join(names)}, or a scenario's folder")
    if like.lower() in RULE_SETS and not child(Path(like), DESCRIPTION).is_file():
        return template_folder(like.lower())
    try:
        return find_scenario(like)
    except HexpressError:
        choices = f"{allowed(like, names)}, or a folder that holds {DESCRIPTION}"
        raise HexpressError(f"--like: {quoted(like)} is not known; {choices}") from None


def _other_files(scenario: Scenario, source: Path) -> Files:
    """What is copied as it is: variations, titles, machines' own sheets and notes."""
    made_anew = {
        DESCRIPTION,
        TILESET,
        picture_name("shapes", None),
        *(p.name.lower() for p in map_files(source)),
    }
    files = {
        path.name: read_bytes(path)
        for path in files_in(source)
        if is_source(path) and path.name.lower() not in made_anew and not holds_tables(path, scenario.rules)
    }
    return files | {f"{VARIATIONS}/{p.name}": read_bytes(p) for p in variation_files(source).values()}


def _description(source: Path, name: str) -> bytes:
    text = read_text(child(source, DESCRIPTION))
    if name:
        try:
            line = f'name = "{checked_name(name)}"'
        except BadValueError as error:
            raise HexpressError(f"--{error}") from error
        text = re.sub(r"""(?m)^[ \t]*["']?name["']?[ \t]*=[ \t]*("+[^"]*"+|'+[^']*'+)""", line, text, count=1)
    return text.encode()


def _map(scenario: Scenario, source: Path, tiled: bool) -> Files:
    if tiled:
        from pipeline.scenario.tiled.writing import tiled_files

        return tiled_files(scenario)
    if (path := child(source, MAP_TEXT)).is_file():
        return {MAP_TEXT: read_bytes(path)}
    return {MAP_TEXT: scenario_files(scenario)[MAP_TEXT].encode()}


def _tables(scenario: Scenario, source: Path, tiled: bool, workbook: bool) -> Files:
    """A CSV file is copied, with its comments, unless its hexes move onto a Tiled map or off one."""
    if workbook:
        from pipeline.scenario.newbook import WORKBOOK, workbook_bytes

        return {WORKBOOK: workbook_bytes(scenario, locations=not tiled)}
    moves = tiled or not child(source, MAP_TEXT).is_file()
    placed, files = {each.table for each in scenario.rules.placed}, {}
    for table in scenario.rules.tables:
        path = source / f"{table.name}.csv"
        if path.is_file() and not (moves and table.name in placed):
            files[path.name] = read_bytes(path)
        else:
            lines = read_text(path).splitlines(keepends=True) if path.is_file() else []
            comments = "".join(takewhile(lambda line: line.startswith("# "), lines))
            files[path.name] = (
                comments + csv_text(table_cells(scenario, table, locations=not tiled))
            ).encode()
    return files

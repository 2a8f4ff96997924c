"""Everything that can be wrong with a scenario's pictures."""

import json
from collections import defaultdict
from collections.abc import Iterator

from pipeline.art.packing import pack_art
from pipeline.art.sheet_files import read_sheet
from pipeline.art.sources import Source, cached_picture, defined_terrain, sheet_sources, title_source
from pipeline.art.title_files import title_warnings
from pipeline.layout.shape_table import shapes_in
from pipeline.machines import all_graphics
from pipeline.model import catalogue
from pipeline.model.findings import shown
from pipeline.model.scenario import Scenario
from pipeline.support.errors import Place, Problem, ProblemsError


def sheets_and_titles(scenario: Scenario) -> tuple[list[Source], list[Source]]:
    """Those of all the machines."""
    sheets = dict.fromkeys(source for g in all_graphics() for source in sheet_sources(scenario, g))
    titles = dict.fromkeys(source for g in all_graphics() if (source := title_source(scenario, g)))
    return list(sheets), list(titles)


def check_pictures(scenario: Scenario) -> list[Problem]:
    """All errors and warnings about the sheets and titles. Cached by content, like the pictures."""
    sheets, titles = sheets_and_titles(scenario)
    units = [] if scenario.faulty else scenario.units()
    counters = sorted({catalogue.counter_shape(unit.side, unit.counter) for unit in units})
    folder = shown(scenario.folder) if scenario.folder else scenario.stem

    def make() -> bytes:
        problems = dict.fromkeys([*_check_sheets(scenario, sheets, counters, folder), *_check_titles(titles)])
        return json.dumps([(p.place.file, p.message, p.severity) for p in problems]).encode()

    files = [shown(source.path) for source in sheets + titles]
    found = json.loads(
        cached_picture(("check", folder, files, counters, defined_terrain(scenario)), sheets + titles, make)
    )
    return [Problem(Place(file), *rest) for file, *rest in found]


def _check_titles(titles: list[Source]) -> Iterator[Problem]:
    for source in titles:
        try:
            yield from (
                Problem(Place(shown(source.path)), text, "warning") for text in title_warnings(source)
            )
        except ProblemsError as error:
            yield from error.problems


def _check_sheets(
    scenario: Scenario, sources: list[Source], counters: list[int], folder: str
) -> Iterator[Problem]:
    sheets = {}
    for source in sources:
        try:
            sheets[source], problems = read_sheet(source, clashes=not source.default)
        except ProblemsError as error:
            problems = error.problems
        yield from problems
    if len(sheets) < len(sources):
        return

    missing = defaultdict(list)
    for graphics in all_graphics():
        for number in counters:
            if not any(number in sheets[source] for source in sheet_sources(scenario, graphics)):
                missing[number].append(graphics.name)
        try:
            listed = shapes_in(pack_art(scenario, graphics))
        except ProblemsError as error:
            yield from error.problems
            continue
        if listed < catalogue.SHAPE_COUNT:
            yield Problem(
                Place(shown(sheet_sources(scenario, graphics)[0].path)),
                f"the shapes leave no room on {graphics.name} for the marks from shape {listed} on, which "
                "are left out; use fewer terrains or counters, or draw smaller overlays",
                "warning",
            )
    for number, machines in missing.items():
        yield Problem(
            Place(folder),
            f"a unit shows shape {number} ({catalogue.shape_name(number)}), which no sheet draws for "
            f"{', '.join(machines)}; draw it in shapes.png, or give the unit another counter",
        )

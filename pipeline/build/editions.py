"""A scenario under each of its variations, and under their combinations, for the menu on a disk."""

import json
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain, combinations
from math import comb
from pathlib import Path

from pipeline.art.sources import defined_terrain
from pipeline.build.fingerprints import inputs_key
from pipeline.build.picture_checks import check_pictures, sheets_and_titles
from pipeline.layout.scenario import pack_scenario
from pipeline.layout.variations import MOST_CHOICES, MOST_VARIATIONS, description_rows
from pipeline.model.findings import Findings, TooManyErrors, shown
from pipeline.model.image import Menu, Offer
from pipeline.model.scenario import Scenario
from pipeline.scenario.checks import cross_check
from pipeline.scenario.lettering import in_font
from pipeline.scenario.read.variations import (
    Variation,
    apply_variation,
    read_variation,
    rivals,
    variation_files,
)
from pipeline.scenario.values import folded
from pipeline.support.cache import cached
from pipeline.support.errors import HexpressError, ProblemsError

Names = tuple[str, ...]  # in alphabetical order


@dataclass
class Editions:
    """Those that have no errors. With any combination, all its parts are here too."""

    descriptions: dict[str, str] = field(default_factory=dict)
    packed: dict[Names, bytes] = field(default_factory=dict)
    terrain: dict[Names, list[int]] = field(default_factory=dict)  # whose shapes each needs
    warnings: list[str] = field(default_factory=list)
    other_shapes: bool = False  # some need shapes that the base does not, so that the pictures have a say

    def dumped(self) -> bytes:
        editions = [(names, packed.hex(), self.terrain[names]) for names, packed in self.packed.items()]
        return zlib.compress(
            json.dumps([self.descriptions, editions, self.warnings, self.other_shapes]).encode(), 1
        )

    @classmethod
    def loaded(cls, data: bytes) -> "Editions":
        descriptions, editions, *rest = json.loads(zlib.decompress(data))
        packed = {tuple(names): bytes.fromhex(text) for names, text, _ in editions}
        return cls(descriptions, packed, {tuple(names): codes for names, _, codes in editions}, *rest)

    def among(self, names: list[str], most: int) -> list[Names]:
        """The choices of at most so many of some variations."""
        return [each for each in self.packed if len(each) <= most and set(each) <= set(names)]

    def menu(self, choices: list[Names]) -> Menu | None:
        names = sorted({name for each in choices for name in each})
        offers = tuple(Offer(name, description_rows(self.descriptions[name])) for name in names)
        numbered = ((sum(1 << names.index(name) for name in each), self.packed[each]) for each in choices)
        return Menu(offers, tuple(sorted(numbered))) if choices else None


def _varied(scenario: Scenario, variation: Variation, earlier: Names) -> Scenario:
    """A checked copy. A change makes a new table, but alters the map where it is."""
    changes = variation.file.values.get("change")
    tables = (
        [each.get("table") for each in changes if isinstance(each, dict)] if isinstance(changes, list) else []
    )
    hex_map = scenario.map.copy() if "hexes" in map(folded, tables) else scenario.map
    varied = replace(scenario, prose=replace(scenario.prose), map=hex_map, tables=dict(scenario.tables))
    findings = Findings(errors_only=True)
    with suppress(TooManyErrors):
        apply_variation(varied, variation, findings, earlier)
        if hex_map is not scenario.map:
            hex_map.settle()
        cross_check(varied, findings)
    if findings.errors:
        raise ProblemsError(findings.in_order())
    return varied


def _combinations(names: list[str]) -> Iterator[Names]:
    """All pairs, then all threes and so on, for as long as a menu can list them."""
    listed = 1 + len(names)
    for size in range(2, len(names) + 1):
        if (listed := listed + comb(len(names), size)) > MOST_CHOICES:
            return
        yield from combinations(names, size)


def _shapes_needed(scenario: Scenario) -> tuple[object, ...]:
    return frozenset((unit.side, unit.counter) for unit in scenario.units()), *defined_terrain(scenario)


def _make(base: Scenario, files: dict[str, Path], folder: Path) -> Editions:
    found, scenarios, variations = Editions(), dict[Names, Scenario]({(): base}), dict[str, Variation]()
    drawn = {_shapes_needed(base)}

    def add(names: Names) -> None:
        scenario = _varied(scenarios[names[:-1]], variations[names[-1]], names[:-1])
        if (shapes := _shapes_needed(scenario)) not in drawn:
            found.other_shapes = True
            if errors := [problem for problem in check_pictures(scenario) if problem.severity == "error"]:
                raise ProblemsError(errors)
            drawn.add(shapes)
        found.packed[names] = pack_scenario(scenario)
        scenarios[names], found.terrain[names] = scenario, defined_terrain(scenario)

    for name, path in files.items():
        try:
            if len(found.descriptions) == MOST_VARIATIONS:
                raise HexpressError(f"a disk offers only the first {MOST_VARIATIONS}")
            variations[name] = read_variation(folder, name)
            add((name,))
            found.descriptions[name] = in_font(variations[name].description)
        except HexpressError as error:
            reason = "it has errors, which `check` lists" if isinstance(error, ProblemsError) else error
            found.warnings.append(f"{shown(path)}: warning: is left off the disks, since {reason}")
    for names in _combinations(list(found.descriptions)):
        has_parts = all(part in scenarios for part in combinations(names, len(names) - 1))
        if has_parts and rivals(variations[names[-1]]).isdisjoint(names):
            with suppress(HexpressError):
                add(names)
    return found


def editions_of(scenario: Scenario, packed: bytes) -> Editions:
    """There are none for a scenario that is one of its folder's variations already."""
    try:
        files = variation_files(scenario.folder) if scenario.folder else {}
    except ProblemsError as error:
        problem = replace(error.problems[0], severity="warning")
        return Editions(warnings=[f"{problem}; the disks offer none"])
    if not (folder := scenario.folder) or not files or files.keys() & scenario.prose.variation.split("+"):
        return Editions()
    started, key = time.time_ns(), inputs_key(folder, "", pictures=False)
    if key is None:
        return _make(scenario, files, folder)
    make = cache(lambda: _make(scenario, files, folder).dumped())

    def following(pictures: list[Path]) -> Editions:
        facts = key, packed, scenario.values, pictures
        return Editions.loaded(cached("editions", facts, make, [*files.values(), *pictures], started))

    # Most do not depend on the pictures, and so outlast an edit of the art.
    if not (found := following([])).other_shapes:
        return found
    return following([source.path for source in chain(*sheets_and_titles(scenario))])

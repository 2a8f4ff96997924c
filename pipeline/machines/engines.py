"""Finished engines: cached under a hash of the sources from which they were made, or carried by the wheel."""

import json
import os
import shutil
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from pipeline import __version__
from pipeline.machines import SIM, Target
from pipeline.machines.media import medium_for
from pipeline.model.image import Descriptor, Engine
from pipeline.model.scenario import RuleSet
from pipeline.support.cache import content_key, is_cached, is_whole, making
from pipeline.support.errors import HexpressError
from pipeline.support.resources import ASM, CARRIED_ENGINES, PACKAGE, STARTED, cache_folder, shaping_files
from pipeline.support.tools import installed

PRESSED_FILES = ("descriptor.txt", "packed-loader", "packed-engine", "packed-overlays")
_SYMBOLS = "symbols.json"  # only sim's engines have it
_CARRIED = (*PRESSED_FILES, _SYMBOLS, "engine.labels")


def _assembly_files() -> list[Path]:
    """Without the hidden files and the backups that editors keep."""
    found = ((folder, name) for folder, _, names in os.walk(ASM) for name in names)
    return [Path(folder, name) for folder, name in found if name[0] not in ".#" and name[-1] != "~"]


@cache
def engine_sources() -> list[Path]:
    """Everything but the assembler that goes into an engine."""
    return [
        *_assembly_files(),
        *shaping_files(),
        *PACKAGE.glob("machines/**/*.py"),
        *PACKAGE.glob("toolchain/*.py"),
    ]


@cache
def sources_key() -> str:
    return content_key(engine_sources(), PACKAGE.parent, __version__)


def engine_name(rules: str, target: Target) -> str:
    return f"{rules}-{target}"


def _cached(rules: RuleSet, target: Target) -> Path:
    return cache_folder() / "engines" / sources_key() / engine_name(rules.name, target)


def _finished(rules: RuleSet, target: Target, needed: Sequence[str] | None) -> Path | None:
    cached, carried = _cached(rules, target), CARRIED_ENGINES / engine_name(rules.name, target)
    if is_cached(cached.parent) and is_whole(cached, needed):
        return cached
    return carried if carried.is_dir() else None


def engine_folder(rules: RuleSet, target: Target, needed: Sequence[str] | None = None) -> Path:
    """The folder of the current sources' engine, with its listings, maps and symbol files.

    The engine is assembled unless the cache has it whole; to name the files that are `needed` saves checking
    megabytes of others. Without cc65 the wheel's stands in, with no listings.
    """
    folder, cached = _finished(rules, target, needed), _cached(rules, target)
    if folder is None or (folder != cached and installed("ca65")):
        _assemble_engine(rules, target, cached)
        return cached
    return folder


def read_engine(folder: Path) -> Engine:
    descriptor = Descriptor.parse((folder / "descriptor.txt").read_bytes())
    return Engine(descriptor, *((folder / name).read_bytes() for name in PRESSED_FILES[1:]))


def sim_symbols(rules: RuleSet) -> dict[str, int]:
    """The labels and constants of the current engine for sim."""
    return dict(json.loads((engine_folder(rules, SIM, [_SYMBOLS]) / _SYMBOLS).read_bytes()))


def build_engine(rules: RuleSet, target: Target) -> Engine:
    """The engine for the current sources, assembled unless the cache has it."""
    return read_engine(engine_folder(rules, target, PRESSED_FILES))


def finished_engine(rules: RuleSet, target: Target) -> Engine:
    """The engine that is cached for the current sources, else the wheel's. Never runs the assembler."""
    if folder := _finished(rules, target, PRESSED_FILES):
        return read_engine(folder)
    raise HexpressError(
        f"no {rules.name} engine is assembled yet; run `build` once, or give --base an image to take it from"
    )


def export_engines(rule_sets: Iterable[RuleSet], targets: Iterable[Target], folder: Path) -> None:
    """Assemble engines, and copy what a wheel carries of them into a folder."""
    from concurrent.futures import ThreadPoolExecutor
    from itertools import product

    with ThreadPoolExecutor() as pool:
        for source in pool.map(lambda pair: engine_folder(*pair), product(rule_sets, targets)):
            (folder / source.name).mkdir(parents=True)
            for name in (name for name in _CARRIED if (source / name).exists()):
                shutil.copyfile(source / name, folder / source.name / name)


def _assemble_engine(rules: RuleSet, target: Target, folder: Path) -> None:
    from pipeline.layout.envelope import SCENARIO
    from pipeline.layout.parts import FIRST_OVERLAY, STAMP_SIZE, blocks_for, joined
    from pipeline.layout.scenario import layout_hash
    from pipeline.machines.linking import link_program
    from pipeline.toolchain.assembler import refuse_if_edited

    medium = medium_for(target)
    with making(folder) as work:
        program = link_program(rules, target, work)
        symbols, overlays = program.symbols, joined(program.overlays)
        descriptor = Descriptor(
            rules=rules.name,
            machine=target.machine.name,
            medium=target.medium,
            release=__version__,
            scenario_format=SCENARIO.version,
            layout=layout_hash(rules),
            codec=medium.CODEC,
            entry=symbols["machine_start"],
            scenario_address=symbols["scenario_data"],
            capacity=rules.capacity,
            art_address=symbols["art_data"],
            art_capacity=program.segment_sizes["ART"],
            save_address=symbols["saved_game"],
            save_size=program.segment_sizes["STATE"],
            idle_address=symbols["key_wanted"],
            status_address=symbols["status_block"],
            free_ram=program.free_ram,
            state_version=rules.state_version,
            overlay_blocks=blocks_for(len(overlays)),
            overlay_stamp=int.from_bytes(program.overlays.get(FIRST_OVERLAY, b"")[:STAMP_SIZE], "little"),
        )
        loader, engine = medium.prepare(program, descriptor)
        (work / "descriptor.txt").write_bytes(descriptor.text())
        (work / "packed-loader").write_bytes(loader)
        (work / "packed-engine").write_bytes(engine)
        (work / "packed-overlays").write_bytes(overlays)
        if target == SIM:
            (work / _SYMBOLS).write_text(json.dumps(dict(symbols)))
        refuse_if_edited(STARTED, {*engine_sources(), *_assembly_files()})

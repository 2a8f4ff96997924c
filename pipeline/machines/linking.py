"""Linking one rule set's engine, and its loader, for one target.

Sources are found by folder: what is used of asm/core/, asm/rules/<rules>/, asm/machines/<machine>/ and
asm/machines/<machine>/<medium>/ make the engine, with asm/rules/<rules>/sim/ for sim. The loader is
<medium>/boot/*.s with loader.cfg.
"""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from pipeline.art.font import font_bytes
from pipeline.layout.includes import scenario_include
from pipeline.layout.parts import LONGEST_BODY, OVERLAY_AREA_SIZE, STAMP_SIZE, Parts, seal_part, stamp_of
from pipeline.layout.variations import variation_parts_include
from pipeline.machines import SIM, Target
from pipeline.model.program import Chunk, Program
from pipeline.model.scenario import RuleSet
from pipeline.support.resources import ASM
from pipeline.toolchain import memory
from pipeline.toolchain.assembler import Object, assemble, link
from pipeline.toolchain.overlays import (
    block_symbols,
    first_blocks,
    in_the_cells,
    overlays_among,
)
from pipeline.toolchain.tokens import Tokens, strings_in, tokens_for


def _sources(*folders: Path) -> list[Path]:
    # state.s leads, so that the saved game's header comes first in its segment.
    return [p for folder in folders for p in sorted(folder.glob("*.s"), key=lambda p: (p.stem != "state", p))]


def _is_default(item: Object) -> bool:
    return item.source.stem.startswith("default")


def _in_use(objects: list[Object]) -> list[Object]:
    """All but those files of the core that offer no name which the others need.

    No file is linked for the sake of a name that has a default.
    """
    names = {item: item.names() for item in objects}
    defaults = {name for item in objects if _is_default(item) for name in names[item][1]}
    linked = {item for item in objects if item.source.parent != ASM / "core"}
    while True:
        needed = {name for item in linked for name in names[item][0]}
        needed -= {name for item in linked for name in names[item][1]}
        more = {item for item in objects if names[item][1] & needed - defaults}
        if not (more := more or {item for item in objects if _is_default(item) and names[item][1] & needed}):
            return [item for item in objects if item in linked]
        linked |= more


def _tokens(sources: list[Path]) -> Tokens:
    found = (strings_in(path.relative_to(ASM).as_posix(), path.read_bytes()) for path in sources)
    return tokens_for(tuple(string for strings in found for string in strings))


def _generated(rules: RuleSet, target: Target) -> dict[str, bytes]:
    medium = {
        "ON_TAPE": target.medium == "tape",
        "HAS_LINK": target.has_link,
        "OVERLAY_AREA_SIZE": OVERLAY_AREA_SIZE,
        "STAMP_BYTES": STAMP_SIZE,
    }
    files = {
        "scenario.inc": scenario_include(rules).encode(),
        "medium.inc": "".join(f"{name} = {value:d}\n" for name, value in medium.items()).encode(),
        "variation_parts.inc": variation_parts_include().encode(),
    }
    if target == SIM:
        files["scenario.inc"] += b"CHECKED = 1\n"  # for what only sim checks or counts
    else:
        files["font.bin"] = font_bytes(target.machine.graphics)
    if any("HEX_BSS" in each.only and each.end <= 0x100 for each in memory.regions_of(target.machine.name)):
        files["scenario.inc"] += b"HEX_IN_ZERO_PAGE = 1\n"
    return files


def _chunks(placements: list[memory.Placement], output: Path) -> list[Chunk]:
    """The program segments, joined where they follow one another."""
    chunks: list[Chunk] = []
    joins = False
    for placement in placements:
        if placement.segment.is_program:
            data = output.with_suffix(f".{placement.segment.name}").read_bytes()
            if joins and chunks[-1].region == placement.region.name:
                last = chunks.pop()
                data = last.data.ljust(placement.address - last.address, b"\0") + data
                chunks.append(Chunk(last.region, last.address, data))
            else:
                chunks.append(Chunk(placement.region.name, placement.address, data))
            joins = True
        elif not any(other.address == placement.address and other.segment.is_program for other in placements):
            joins = False
    return chunks


def _stamped(
    chunks: list[Chunk], overlays: list[memory.Segment], address: int, output: Path
) -> tuple[list[Chunk], Parts]:
    """The program with its stamp at an address, and the overlays as parts that only it will take."""
    # Sim never runs them from there, and its checks may have made one too long.
    bodies = [output.with_suffix(f".{each.name}").read_bytes()[:LONGEST_BODY] for each in overlays]
    stamp = stamp_of([*(chunk.data for chunk in chunks), *bodies])

    def marked(chunk: Chunk) -> Chunk:
        if not 0 <= (at := address - chunk.address) < len(chunk.data):
            return chunk
        return replace(chunk, data=chunk.data[:at] + stamp + chunk.data[at + STAMP_SIZE :])

    blocks = zip(first_blocks(overlays), bodies, strict=False)
    return list(map(marked, chunks)), {block: seal_part(stamp, block, body) for block, body in blocks}


def _link_loader(
    boot: Path, generated: dict[str, bytes], folder: Path
) -> tuple[dict[str, bytes], Mapping[str, int]]:
    if not boot.is_dir():
        return {}, {}
    symbols = link(assemble(_sources(boot), generated), boot / "loader.cfg", folder / "loader")
    parts = [
        path for path in sorted(folder.glob("loader.*")) if path.suffix not in (".map", ".labels", ".dbg")
    ]
    return {path.suffix[1:]: path.read_bytes() for path in parts}, symbols


def link_program(rules: RuleSet, target: Target, folder: Path) -> Program:
    """Assemble and link into `folder`, which also receives the listings, maps and symbol files."""
    machine = ASM / "machines" / target.machine.name
    generated = _generated(rules, target)
    own = ASM / "rules" / rules.name
    sources = _sources(ASM / "core", own, own / target.machine.name, machine, machine / target.medium)
    tokens = _tokens(sources)
    objects = _in_use(assemble(sources, generated | {"tokens.inc": tokens.include()}, tokens))
    regions = memory.regions_of(target.machine.name)
    segments, what = memory.measure(objects), f"{rules.name} engine for {target}"
    overlays = overlays_among(segments)
    if target == SIM:  # whose runner takes code only from where it was linked
        placements, on_demand = memory.place(segments, regions, what), []
        overlays = [replace(each, size=min(each.size, LONGEST_BODY)) for each in overlays]
    else:
        placements = memory.place([each for each in segments if each not in overlays], regions, what)
        on_demand = in_the_cells(overlays, placements, what)
    config = folder / "engine.cfg"
    config.write_text(memory.linker_config(placements + on_demand, block_symbols(overlays)))
    symbols = link(objects, config, folder / "engine")
    chunks, parts = _chunks(memory.as_loaded(placements), folder / "engine"), Parts()
    if target.medium != "tape":
        chunks, parts = _stamped(chunks, overlays, symbols["overlay_stamp"], folder / "engine")
    return Program(
        chunks,
        symbols,
        {p.segment.name: p.segment.size for p in placements},
        memory.free_ram(placements, regions),
        folder / "engine.dbg",
        *_link_loader(machine / target.medium / "boot", generated, folder),
        parts,
    )

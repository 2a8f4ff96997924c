"""What the three disks and sim share: which parts an image has, and what its loader gets as the scenario."""

from dataclasses import replace

from pipeline.layout.envelope import ENVELOPE_SIZE, SCENARIO
from pipeline.layout.hall import COPIES, HALL_SIZE, hall_in, hall_parts
from pipeline.layout.parts import NO_STAMP, STAMP_SIZE, Parts, Reader, joined, parts_in, reader
from pipeline.layout.variations import loaded_scenario, pack_menu, unpack_menu
from pipeline.model.image import Contents, Descriptor, Engine, Menu


def _overlays(descriptor: Descriptor, read: Reader) -> Parts:
    stamp = descriptor.overlay_stamp.to_bytes(STAMP_SIZE, "little")
    return dict(parts_in(stamp, descriptor.overlay_blocks, read))


def stored_parts(engine: Engine, scenario: bytes, menu: Menu | None) -> Parts:
    overlays = _overlays(engine.descriptor, reader(engine.overlays))
    return overlays | (pack_menu(scenario, menu, engine.descriptor.overlay_blocks) if menu else {})


def all_parts(engine: Engine, scenario: bytes, menu: Menu | None, hall: bytes) -> Parts:
    """With those that the game writes to."""
    parts = stored_parts(engine, scenario, menu)
    return parts and hall_parts(hall, scenario) | parts


def hall_copies(read: Reader) -> list[bytes]:
    return [read(block)[:HALL_SIZE] for block in range(COPIES)]


def scenario_file(engine: Engine, scenario: bytes, menu: Menu | None) -> bytes:
    """An engine that has overlays finds the stamp of the variations after the scenario."""
    if menu:
        return loaded_scenario(scenario, menu)
    return scenario + NO_STAMP if engine.descriptor.overlay_blocks else scenario


def with_parts(contents: Contents, read: Reader) -> Contents:
    """A disk's whole contents, from those that its loader reads."""
    descriptor, loaded = contents.engine.descriptor, contents.scenario
    if not descriptor.overlay_blocks:
        return contents
    engine = replace(contents.engine, overlays=joined(_overlays(descriptor, read)))
    length = ENVELOPE_SIZE + len(SCENARIO.open(loaded)) if loaded.startswith(SCENARIO.magic) else -STAMP_SIZE
    scenario, stamp = loaded[:length], loaded[length:][:STAMP_SIZE]
    menu = unpack_menu(loaded, scenario, stamp, descriptor.overlay_blocks, read) if any(stamp) else None
    return replace(contents, engine=engine, scenario=scenario, menu=menu, hall=hall_in(hall_copies(read)))

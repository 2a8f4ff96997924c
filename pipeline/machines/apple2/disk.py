"""The Apple II disk: our own loader on track 0, and files that any DOS 3.3 tool can list.

The files lie one after another from track 1, in the order in which sectors pass the head. The loader reads
no catalogue, but a plan that says where each of those sectors belongs: see asm/machines/apple2/disk/boot/.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, permutations

from construct import Byte, Bytes, FixedSized, GreedyBytes, Int16ul, Struct

from pipeline.layout.parts import Reader, joined, reader
from pipeline.machines.apple2 import dos33, runs, slots
from pipeline.machines.apple2 import files as apple2
from pipeline.machines.apple2.dos33 import SECTOR_SIZE, SECTORS, Sector
from pipeline.machines.apple2.files import Span
from pipeline.machines.disk_parts import all_parts, hall_copies, scenario_file, with_parts
from pipeline.machines.rescue import Rescue
from pipeline.model.image import Contents, Descriptor, Engine
from pipeline.model.program import Program
from pipeline.support.errors import HexpressError

CODEC = runs.CODEC

_LOADER_SIZE = 5 * SECTOR_SIZE
_BOOT_PLACES = [Sector.physical(0, 3 * page % SECTORS) for page in range(9)]  # the loader, then the plan
_FILE_PLACES = [Sector.physical(t, s) for t in range(1, dos33.CATALOGUE_TRACK) for s in range(SECTORS)]
_PART_PLACES = [Sector.physical(t, s) for t in (16, 15, 14, 28, 30, 32, 34) for s in range(SECTORS)[::-1]]
_DOS_PLACES = [Sector.physical(26, s) for s in range(SECTORS)]  # for what the game itself never reads
_SPARE_PAGES = range(0x1300, 0x1E00, SECTOR_SIZE)  # from the loader's tables to `start_up` of memory.toml
_SCREEN_END = 0x4000
_MOVES_SIZE = 210
_PLAN = Struct(
    *(
        table / FixedSized(256, GreedyBytes) for table in ("low", "high", "checks")
    ),  # each sector's address, and sum
    "sectors" / Byte,
    "entry" / Int16ul,
    "balance" / Byte,  # brings the sum of the track to 0
    "label" / Bytes(apple2.SCREEN_COLUMNS),
    "title" / Int16ul,  # where its runs begin
    "moves" / FixedSized(_MOVES_SIZE, GreedyBytes),  # for the sectors that do not go whole to one place
)
_MOVE = Struct("count" / Byte, "source" / Int16ul, "target" / Int16ul)
_MOST_TRACKS = 42
LOADED = ("TITLE", "ENGINE", "SCENARIO", "ART")


@dataclass(frozen=True)
class _File:
    """A binary file, and the spans in it by their offset from its address."""

    address: int
    data: bytes
    spans: list[tuple[int, Span]]


def prepare(program: Program, descriptor: Descriptor) -> tuple[bytes, bytes]:
    return program.loader["boot"], in_fewest_parts(apple2.engine_file(program))


def in_fewest_parts(engine: bytes) -> bytes:
    """The engine's runs of code, in the order that needs the fewest spare pages.

    A header that lies across two sectors costs one more than the loader may have.
    """

    def spare_pages(data: bytes) -> int:
        sectors = _parts(_File(0, data, apple2.engine_spans(data)))
        return sum(not parts or parts[0][0] < SECTOR_SIZE for parts in sectors)

    spans = [span for _, span in apple2.engine_spans(engine)]
    return min(map(apple2.pack_engine, permutations(spans)), key=spare_pages)


def _title_file(title: bytes) -> _File:
    """Its runs are loaded to the end of the screen, and unpacked from there over all of it.

    They are never overtaken, as the blank rows below the picture come all through the screen, and at its end.
    Zeros go before them, so that the file's sectors go whole to their places, with its header.
    """
    ((lot, _),) = runs.packed(apple2.title_page(apple2.title_spans(title)), _SCREEN_END)
    data = b"".join(lot) + runs.END
    data = bytes(-(apple2.SPAN_HEADER_SIZE + len(data)) % SECTOR_SIZE) + data
    sectors = Span(_SCREEN_END - len(data), data).with_header()
    loaded = Span(_SCREEN_END - len(sectors), sectors)
    return _File(_SCREEN_END - len(data), data, [(-apple2.SPAN_HEADER_SIZE, loaded)])


def _files(contents: Contents) -> dict[str, _File]:
    descriptor, program = contents.engine.descriptor, contents.engine.program
    scenario = Span(
        descriptor.scenario_address, scenario_file(contents.engine, contents.scenario, contents.menu)
    )
    even, odd = apple2.art_spans(contents)
    files = (
        _title_file(contents.title),
        _File(0, program, apple2.engine_spans(program)),
        _File(*scenario, [(0, scenario)]),
        _File(even.address, contents.art, [(0, even), (len(even.data), odd)]),
    )
    return dict(zip(LOADED, files, strict=True))


def _check(sector: bytes) -> int:
    """The loader's checksum, which takes turns between exclusive-or and addition."""
    value = 0
    for first, second in zip(sector[::2], sector[1::2], strict=True):
        value = (value ^ first) + second
    return value & 0xFF


def _parts(file: _File) -> Iterator[list[tuple[int, int, int]]]:
    """For each sector of a file, what it holds of the spans: a count, an offset in it, and an address."""
    for start in range(-apple2.SPAN_HEADER_SIZE, len(file.data), SECTOR_SIZE):
        parts = []
        for offset, span in file.spans:
            first, end = max(start, offset), min(start + SECTOR_SIZE, offset + len(span.data))
            if first < end:
                parts.append((end - first, first - start, span.address + first - offset))
        yield parts


def _boot_track(contents: Contents, files: dict[str, _File], image: bytearray) -> bytes:
    """The loader and its plan, for files that are already in the image."""
    addresses, moves, spare = [], b"", iter(_SPARE_PAGES)
    for parts in (parts for file in files.values() for parts in _parts(file)):
        if parts and parts[0][0] == SECTOR_SIZE:
            addresses.append(parts[0][2])
            continue
        if (page := next(spare, None)) is None or len(moves) + (
            len(parts) + 1
        ) * _MOVE.sizeof() > _MOVES_SIZE:
            raise HexpressError("the engine is in more parts than the disk's loader can place")
        addresses.append(page)
        moves += b"".join(_MOVE.build({"count": n, "source": page + at, "target": to}) for n, at, to in parts)
    plan = {
        "low": bytes(address & 0xFF for address in addresses),
        "high": bytes(address >> 8 for address in addresses),
        "checks": bytes(_check(dos33.get(image, [place])) for place in _FILE_PLACES[: len(addresses)]),
        "sectors": len(addresses),
        "entry": contents.engine.descriptor.entry,
        "title": _SCREEN_END - len(files["TITLE"].data.lstrip(b"\0")),
        "label": apple2.label_line(contents.label),
        "moves": moves,
    }

    def track(balance: int) -> bytes:
        return contents.engine.loader + bytes(_PLAN.build(plan | {"balance": balance}))

    return track(-sum(track(0)) & 0xFF)


def write(contents: Contents) -> bytes:
    contents.check_codec(CODEC)
    apple2.check_sizes(contents)
    files = _files(contents)
    stored = {name: Span(file.address, file.data).with_header() for name, file in files.items()}
    stored["DESCRIPTOR"] = bytes(b | 0x80 for b in contents.engine.descriptor.text().replace(b"\n", b"\r"))
    if parts := all_parts(contents.engine, contents.scenario, contents.menu, contents.hall):
        stored["PARTS"] = joined(parts, SECTOR_SIZE)
    sizes = {name: dos33.sectors_for(len(data)) for name, data in stored.items()}
    blocks = sizes.get("PARTS", 0)
    room = len(set(_FILE_PLACES) - set(_PART_PLACES[:blocks]))
    excess = max(sum(sizes[name] for name in LOADED) - room, blocks - len(_PART_PLACES))
    if excess > 0:
        raise HexpressError(f"the files overflow the disk by {excess * SECTOR_SIZE} bytes")

    volume, spare = dos33.Volume(), iter(_DOS_PLACES)
    areas = {"DESCRIPTOR": spare, **dict.fromkeys(LOADED, iter(_FILE_PLACES)), "PARTS": iter(_PART_PLACES)}
    places = {name: list(islice(areas[name], size)) for name, size in sizes.items()}
    kinds = {"DESCRIPTOR": dos33.TEXT, **dict.fromkeys(LOADED, dos33.BINARY), "PARTS": dos33.PLAIN}
    for name in filter(stored.__contains__, kinds):
        lists = list(islice(spare, dos33.lists_for(sizes[name])))
        volume.add(name, kinds[name], stored[name], places[name], lists)
    slots.add_empty_slots(volume, contents.scenario)
    dos33.put(volume.image, _BOOT_PLACES, _boot_track(contents, files, volume.image))
    image = volume.finish()
    for slot, save in contents.saves.items():
        image = slots.write_slot(image, contents.scenario, slot, save)
    return image


def _first_tracks(file: bytes) -> bytes:
    return file[: dos33.IMAGE_SIZE].ljust(dos33.IMAGE_SIZE, b"\0")


def _signs_of_order(image: bytes) -> int:
    """From three tracks, as any may be damaged. A game's checksum is blind to the order of whole sectors."""
    is_bootable = sum(boot := dos33.get(image, _BOOT_PLACES)) & 0xFF == 0 and any(boot)
    return is_bootable + dos33.catalogue_links(image) + slots.headers_in_place(image)


def _reordered(image: bytes, file: bytes) -> bytes:
    """Into a file's order of sectors from DOS order, or back. Names tell nothing of it: they get changed."""
    tracks = _first_tracks(file)
    is_other = _signs_of_order(dos33.other_order(tracks)) > _signs_of_order(tracks)
    return dos33.other_order(image) if is_other else image


def plain(file: bytes) -> bytes:
    """35 tracks in DOS order."""
    if not dos33.IMAGE_SIZE <= len(file) <= _MOST_TRACKS * SECTORS * SECTOR_SIZE:
        raise HexpressError(
            f"not a whole Apple II disk: it has {len(file)} bytes, and 35 tracks have {dos33.IMAGE_SIZE}"
        )
    return _reordered(_first_tracks(file), file)


def in_form_of(image: bytes, old: bytes) -> bytes:
    return _reordered(image, old) + old[dos33.IMAGE_SIZE :]


def _part_reader(image: bytes) -> Reader:
    return reader(dos33.get(image, _PART_PLACES), SECTOR_SIZE)


def rescue(image: bytes) -> Rescue:
    image = _reordered(_first_tracks(image), image)
    return replace(slots.rescue(image), hall_copies=hall_copies(_part_reader(image)))


def read(image: bytes) -> Contents:
    image = plain(image)
    catalogue = dos33.catalogue(image)
    text = apple2.plain_text(dos33.get(image, catalogue.get("DESCRIPTOR", [])))
    descriptor = Descriptor.parse(text.encode("ascii"))
    boot = dos33.get(image, _BOOT_PLACES)
    if sum(boot) & 0xFF:
        raise HexpressError("the disk is damaged: its loader's checksum is wrong")
    plan = _PLAN.parse(boot[_LOADER_SIZE:])
    if [place for name in LOADED for place in catalogue.get(name, [])] != _FILE_PLACES[: plan.sectors]:
        raise HexpressError("the disk is damaged: its files are not where its loader looks for them")
    expected = dict(zip(_FILE_PLACES, plan.checks, strict=True))
    files = {}
    for name in LOADED:
        places = catalogue.get(name, [])
        if not places or any(_check(dos33.get(image, [place])) != expected[place] for place in places):
            raise HexpressError(f"the disk is damaged: the checksum of its file {name} is wrong")
        stored = dos33.get(image, places)
        files[name] = stored[apple2.SPAN_HEADER_SIZE :][: apple2.SPAN_HEADER.parse(stored).length]
    apple2.engine_spans(files["ENGINE"])
    if descriptor.codec == CODEC:
        files["TITLE"] = runs.unpack(files["TITLE"].lstrip(b"\0"), b"", "the title picture")
    contents = Contents(
        Engine(descriptor, boot[:_LOADER_SIZE], files["ENGINE"]),
        apple2.label_of(plan.label),
        files["SCENARIO"],
        files["ART"],
        apple2.title_of(files["TITLE"]),
        slots.read_slots(image, files["SCENARIO"]),
    )
    return with_parts(contents, _part_reader(image))


def space(image: bytes) -> dict[str, int]:
    """`free` is what the game could still grow by; the tracks beyond the catalogue count as used."""
    free = dos33.free_sectors(plain(image), dos33.CATALOGUE_TRACK) * SECTOR_SIZE
    return {"used": dos33.IMAGE_SIZE - free, "free": free}


def with_save(image: bytes, slot: int, save: bytes) -> bytes:
    return in_form_of(slots.write_slot(plain(image), read(image).scenario, slot, save), image)


def with_files_of(image: bytes, old: bytes) -> bytes:
    """On a disk of release 0.1.0, the names that the game has taken since are the user's."""
    taken_since = () if slots.has_autosave(old := plain(old)) else ("PARTS", "SAVE 5A", "SAVE 5B")
    return dos33.with_files_of(image, old, taken_since)

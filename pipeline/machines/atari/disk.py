"""The Atari's boot disk: 720 sectors of 128 bytes, with a DOS 2 directory and no DOS.

asm/machines/atari/disk/storage.s keeps saved games by the same rules.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise
from typing import Any

from construct import Byte, Bytes, BytesInteger, Int16ub, Int16ul, Padded, Struct

from pipeline.layout.parts import Reader, joined, reader
from pipeline.layout.saves import SAVE_CAPACITY, check_slot
from pipeline.machines.atari import files as atari_files
from pipeline.machines.atari.files import RECORD_SIZE, SECTOR_DATA
from pipeline.machines.disk_parts import all_parts, hall_copies, with_parts
from pipeline.machines.rescue import Game, Rescue, sound_game
from pipeline.model.image import AUTOSAVE, SAVE_SLOTS, Contents
from pipeline.support.errors import HexpressError

CODEC = "deflate"
SECTORS = 720
PROTECTION_OFFSET = 15  # in the header: 1 asks an emulator to refuse writes

_ATR = Padded(16, Struct("magic" / Int16ul, "paragraphs" / Int16ul, "sector_size" / Int16ul))
_HEADER: bytes = _ATR.build(
    {"magic": 0x0296, "paragraphs": SECTORS * RECORD_SIZE // 16, "sector_size": RECORD_SIZE}
)
_MAGIC, _SECTOR_SIZE_FIELD = _HEADER[:2], slice(4, 6)
_LINK = Struct("next" / Int16ub, "used" / Byte)  # the file's number lies over the next sector's ten bits
_SECTOR_BITS = 10

_VTOC = 360
_VTOC_FIELDS = Struct(
    "dos" / Byte, "sectors" / Int16ul, "free" / Padded(7, Int16ul), "map" / BytesInteger(SECTORS // 8)
)
_FILE_SECTORS = 707
_DIRECTORY = 361
_ENTRY = Struct("flags" / Byte, "sectors" / Int16ul, "first" / Int16ul, "name" / Bytes(11))
_IN_USE, _LOCKED, _DELETED = 0x42, 0x20, 0x80
_ENTRIES = 64
_SLOT_NAMES = (*(f"SLOT{slot}   SAV" for slot in range(1, SAVE_SLOTS + 1)), "AUTO    SAV")
_FILE_NAMES = (*(f"{name.upper():8}BIN" for name in atari_files.FILES), "DESCRIPTTXT")
_NAMES = (*_SLOT_NAMES, *_FILE_NAMES)
_PARTS, _PARTS_NAME = len(_NAMES), b"PARTS   BIN"  # its entry, on a disk that has any
_TAKEN_SINCE = _SLOT_NAMES[-1].encode(), _PARTS_NAME  # release 0.1.0 left these to the user

_AREA_SECTORS = -(-SAVE_CAPACITY // SECTOR_DATA)
_PAST_DIRECTORY, _SPARE_DIRECTORY = 369, 699
_AREAS = range(_PAST_DIRECTORY, _SPARE_DIRECTORY, _AREA_SECTORS)  # release 0.1.0 saves to every other one
_SAVE_AREAS = _AREAS[-AUTOSAVE - 1 :]
_PARTS_END = _SAVE_AREAS[0] - 1  # an even sector
_GAME_SECTORS = [*range(1, _VTOC), *range(_PAST_DIRECTORY, _PARTS_END)]
_PART_BLOCKS = range(_PARTS_END - 2, _PAST_DIRECTORY, -2)  # each has two sectors
_PART_SECTORS = [sector + half for sector in _PART_BLOCKS for half in (0, 1)]

prepare = atari_files.prepare


def sector_offset(sector: int) -> int:
    return len(_HEADER) + (sector - 1) * RECORD_SIZE


def _put(disk: bytearray, offset: int, data: bytes) -> None:
    disk[offset : offset + len(data)] = data


def _entry_offset(number: int, directory: int = _DIRECTORY) -> int:
    return sector_offset(directory) + number * int(_ENTRY.sizeof())


def _entry(image: bytes, number: int, directory: int = _DIRECTORY) -> Any:
    return _ENTRY.parse(image[_entry_offset(number, directory) : _entry_offset(number + 1, directory)])


def _link(image: bytes, sector: int) -> Any:
    return _LINK.parse(image[sector_offset(sector) + SECTOR_DATA : sector_offset(sector + 1)])


def _sectors_for(data: bytes) -> int:
    return -(-len(data) // SECTOR_DATA)


def _put_chain(disk: bytearray, number: int, places: Sequence[int], parts: Sequence[bytes]) -> None:
    for (place, following), part in zip(pairwise([*places, 0]), parts, strict=True):
        # As _LINK, whose `build` would take a third of the whole disk's time.
        link = (number << _SECTOR_BITS | following).to_bytes(2) + bytes([len(part)])
        _put(disk, sector_offset(place), part.ljust(SECTOR_DATA, b"\0") + link)


def _put_file(disk: bytearray, number: int, places: Sequence[int], data: bytes, flags: int) -> None:
    parts = [data[start : start + SECTOR_DATA] for start in range(0, len(data), SECTOR_DATA)]
    _put_chain(disk, number, places[: len(parts)], parts)
    name = _PARTS_NAME if number == _PARTS else _NAMES[number].encode()
    entry = {"flags": flags, "sectors": len(parts), "first": places[0], "name": name}
    _put(disk, _entry_offset(number), _ENTRY.build(entry))


def _sectors(image: bytes, number: int) -> Iterator[tuple[int, bytes]]:
    """Each sector of a file with its bytes, as far as its links hold."""
    sector = (entry := _entry(image, number)).first
    for _ in range(min(entry.sectors, SECTORS)):
        if not sector or sector_offset(sector + 1) > len(image):
            break
        start, link = sector_offset(sector), _link(image, sector)
        yield sector, image[start : start + min(link.used, SECTOR_DATA)]
        sector = link.next % (1 << _SECTOR_BITS)


def _file(image: bytes, number: int) -> bytes:
    """Checksums tell whether this is all of it."""
    return b"".join(part for _, part in _sectors(image, number))


def _slot_count(image: bytes) -> int:
    """Release 0.1.0 has no autosave, so its files begin an entry sooner."""
    names = (_entry(image, SAVE_SLOTS, place).name for place in (_DIRECTORY, _SPARE_DIRECTORY))
    return SAVE_SLOTS if _FILE_NAMES[0].encode() in names else AUTOSAVE


def _file_numbers(image: bytes) -> range:
    """The entries of _FILE_NAMES."""
    return range(first := _slot_count(image), first + len(_FILE_NAMES))


def _is_empty(entry: Any) -> bool:
    """Whether a slot's is as a build leaves it, or as DOS does when it deletes the file."""
    is_reserved = (entry.flags, entry.sectors, entry.first) == (_IN_USE | _LOCKED, 0, 0)
    return bool(entry.flags == _DELETED or is_reserved)


def _has_parts(image: bytes) -> bool:
    return _slot_count(image) == AUTOSAVE and _entry(image, _PARTS).name == _PARTS_NAME


def _users_files(image: bytes) -> list[int]:
    """DOS gives a new file the first entry that is free, which may be that of an empty slot."""
    found, ours = [], _file_numbers(image)
    for number in (*range(ours.start), *range(ours.stop + _has_parts(image), _ENTRIES)):
        entry = _entry(image, number)
        # The game leaves an entry's name as it finds it.
        is_game = number < ours.start and (entry.first in _AREAS or entry.name == _NAMES[number].encode())
        if 0 < entry.flags < _DELETED and not is_game:
            found.append(number)
    return found


def _copy_file(disk: bytearray, old: bytes, number: int, places: list[int], name: bytes) -> None:
    """Write a file of another disk to these sectors, under the first free entry after the game's."""
    unused = (
        n
        for n in range(_file_numbers(bytes(disk)).stop, _ENTRIES)
        if not 0 < disk[_entry_offset(n)] < _DELETED
    )
    if (new := next(unused, None)) is None:
        raise HexpressError("the disk's directory is full")
    _put_chain(disk, new, places, [part for _, part in _sectors(old, number)])
    entry = {**_entry(old, number), "first": places[0] if places else 0, "name": name}
    _put(disk, _entry_offset(new), _ENTRY.build(entry))


def _copy_directory(disk: bytearray) -> None:
    start = sector_offset(_DIRECTORY)
    _put(disk, sector_offset(_SPARE_DIRECTORY), bytes(disk[start : start + RECORD_SIZE]))


def _unused(image: bytes) -> list[int]:
    """The sectors that the game could still grow into."""
    last = _entry(image, _file_numbers(image)[-1])
    end = _PARTS_END - _entry(image, _PARTS).sectors * _has_parts(image)
    return [sector for sector in _GAME_SECTORS if last.first <= sector < end][last.sectors :]


def _beyond_game(image: bytes) -> list[int]:
    """The sectors for other files. The areas for saved games are never among them."""
    return [*(sector for sector in _unused(image) if sector < _VTOC), *range(_SPARE_DIRECTORY + 1, SECTORS)]


def _vtoc(free: list[int]) -> bytes:
    bitmap = sum(1 << SECTORS - 1 - sector for sector in free)
    return bytes(_VTOC_FIELDS.build({"dos": 2, "sectors": _FILE_SECTORS, "free": len(free), "map": bitmap}))


def write(contents: Contents) -> bytes:
    contents.check_codec(CODEC)
    packed = atari_files.pack(contents)
    files = [*map(b"".join, packed.blocks), packed.descriptor]
    free = _GAME_SECTORS[len(packed.loader) // RECORD_SIZE :]
    parts = joined(all_parts(contents.engine, contents.scenario, contents.menu, contents.hall))
    excess = max(
        sum(map(_sectors_for, [*files, parts])) - len(free), _sectors_for(parts) - len(_PART_SECTORS)
    )
    if excess > 0:
        raise HexpressError(f"the game overflows the disk by {excess * SECTOR_DATA} bytes, packed")
    disk = bytearray((_HEADER + packed.loader).ljust(sector_offset(SECTORS + 1), b"\0"))
    for number in range(SAVE_SLOTS):
        _put_file(disk, number, [0], b"", _DELETED)
    # Were its entry free, DOS might give it to a file, which the game would then replace unasked.
    _put_file(disk, AUTOSAVE - 1, [0], b"", _IN_USE | _LOCKED)
    for number, data in enumerate(files, AUTOSAVE):
        _put_file(disk, number, free, data, _IN_USE | _LOCKED)
        del free[: _sectors_for(data)]
    if parts:
        _put_file(disk, _PARTS, _PART_SECTORS, parts, _IN_USE | _LOCKED)
    _put(disk, sector_offset(_VTOC), _vtoc(_beyond_game(bytes(disk))))
    _copy_directory(disk)
    image = bytes(disk)
    for slot, save in sorted(contents.saves.items()):
        image = with_save(image, slot, save)
    return image


def _has_header(file: bytes) -> bool:
    """An .xfd is an .atr without one."""
    return file.startswith(_MAGIC) or len(file) % RECORD_SIZE == len(_HEADER)


def plain(file: bytes) -> bytes:
    return file if _has_header(file) else _HEADER + file


def in_form_of(image: bytes, old: bytes) -> bytes:
    return image if _has_header(old) else image[len(_HEADER) :]


def _checked(file: bytes) -> bytes:
    """The disk, with a header. One of enhanced density has more sectors, which do no harm."""
    image = plain(file)
    if not image.startswith(_MAGIC) or image[_SECTOR_SIZE_FIELD] != _HEADER[_SECTOR_SIZE_FIELD]:
        raise HexpressError(
            f"not an Atari disk with sectors of {RECORD_SIZE} bytes, or its header is damaged"
        )
    if len(image) < (size := sector_offset(SECTORS + 1)):
        raise HexpressError(f"the disk is cut short: {len(image)} bytes of {size}")
    if [_entry(image, number).name for number in _file_numbers(image)] != [*map(str.encode, _FILE_NAMES)]:
        raise HexpressError("not a Hexpress disk, or a damaged one: its directory lists other files")
    return image


def _owner(image: bytes, sector: int) -> int | None:
    """The number of the file that a sector was written for."""
    if not sector or sector_offset(sector + 1) > len(image):
        return None
    link = _link(image, sector)
    return link.next >> _SECTOR_BITS if 0 < link.used <= SECTOR_DATA else None


def _is_sound_entry(image: bytes, number: int, directory: int) -> bool:
    """Whether a slot's entry is empty, or leads to an area, or to a file that DOS has written."""
    entry = _entry(image, number, directory)
    flags, first = int(entry.flags), entry.first
    is_dos_file = not _AREAS[0] <= first < _SPARE_DIRECTORY and _owner(image, first) == number
    return _is_empty(entry) or (flags & ~_LOCKED == _IN_USE and (first in _AREAS or is_dos_file))


def _area(image: bytes, first: int) -> bytes:
    """Its sectors follow one another, so their links may be damaged."""
    starts = map(sector_offset, range(first, first + _AREA_SECTORS))
    data = b"".join(image[start : start + SECTOR_DATA] for start in starts)
    return sound_game(data) or data[:SAVE_CAPACITY]


def _part_reader(image: bytes) -> Reader:
    return reader(b"".join(image[start : start + SECTOR_DATA] for start in map(sector_offset, _PART_SECTORS)))


def rescue(image: bytes) -> Rescue:
    """By the directory, or else by its spare copy, or else by the slot that an area's first sector names."""
    image, found = plain(image).ljust(sector_offset(SECTORS + 1), b"\0"), Rescue()
    left = {first: game for first in _AREAS if (game := sound_game(_area(image, first)))}
    found.hall_copies, lost = hall_copies(_part_reader(image)), []
    for number, slot in enumerate(range(1, _slot_count(image) + 1)):
        sound = [place for place in (_DIRECTORY, _SPARE_DIRECTORY) if _is_sound_entry(image, number, place)]
        if _DIRECTORY not in sound:
            spare = "; its spare copy is sound" if sound else ", and so is its spare copy"
            found.damage.append(f"the directory is damaged at slot {slot}{spare}")
        if not sound:
            lost.append(slot)
            continue
        entry = _entry(image, number, sound[0])
        if not _is_empty(entry) and entry.first in _AREAS:
            left.pop(entry.first, None)
            found.games[slot] = Game(_area(image, entry.first))
        elif not _is_empty(entry) and entry.name == _NAMES[number].encode():
            found.games[slot] = Game(_file(image, number))
    for first, game in left.items():
        if (owner := _owner(image, first)) is not None and owner + 1 in lost:
            doubt = f"was saved to slot {owner + 1}, but may have been deleted or saved over since"
            found.add_rivals(owner + 1, [game], doubt)
        else:
            found.add_other(Game(game, "has been deleted or saved over, or was never finished", stale=True))
    return found


def read(image: bytes) -> Contents:
    image = _checked(image)
    boot = image[len(_HEADER) :]
    *files, descriptor = (_file(image, number) for number in _file_numbers(image))
    loader = boot[: atari_files.loader_size(boot)]
    contents = atari_files.unpack(loader, list(atari_files.blocks_in(loader, b"".join(files))), descriptor)
    contents = with_parts(contents, _part_reader(image))
    slots = (
        n for n in range(_slot_count(image)) if _entry(image, n).flags < _DELETED and _entry(image, n).sectors
    )
    return replace(contents, saves={n + 1: _file(image, n) for n in slots if n not in _users_files(image)})


def space(image: bytes) -> dict[str, int]:
    """`free` is what the game could still grow by; the areas for saved games count as used."""
    free = len(_unused(_checked(image))) * SECTOR_DATA
    return {"used": SECTORS * RECORD_SIZE - free, "free": free}


def with_save(image: bytes, slot: int, save: bytes) -> bytes:
    file, image = image, _checked(image)
    check_slot(slot, save, slots := _slot_count(image))
    taken = {_entry(image, number).first for number in range(slots)}
    disk = bytearray(image)
    if slot - 1 in _users_files(image):
        places = [sector for sector, _ in _sectors(image, slot - 1)]
        _copy_file(disk, image, slot - 1, places, _entry(image, slot - 1).name)
    area = next(area for area in _SAVE_AREAS if area not in taken)
    _put_file(disk, slot - 1, range(area, SECTORS), save, _IN_USE)
    _copy_directory(disk)
    return in_form_of(bytes(disk), file)


def with_files_of(image: bytes, old: bytes) -> bytes:
    """A file whose name the game has taken since release 0.1.0 gets a number for its extension."""
    disk, free, old = bytearray(image), _beyond_game(image), plain(old)
    names = {number: _entry(old, number).name for number in _users_files(old)}
    for number, name in names.items():
        if (excess := (size := len(list(_sectors(old, number)))) - len(free)) > 0:
            raise HexpressError(f"the files overflow the disk by {excess * SECTOR_DATA} bytes or more")
        numbered = (each for n in count(1) if (each := b"%s%-3d" % (name[:8], n)) not in names.values())
        _copy_file(disk, old, number, free[:size], next(numbered) if name in _TAKEN_SINCE else name)
        del free[:size]
    _put(disk, sector_offset(_VTOC), _vtoc(free))
    return bytes(disk)

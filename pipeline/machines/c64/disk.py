"""The C64's disk: a 1541 image whose first file is the loader."""

import zlib
from itertools import count
from operator import ne

from construct import Bytes, GreedyBytes, Int16ul, Prefixed, Struct

from pipeline.layout.envelope import SAVED_GAME, checksum
from pipeline.layout.parts import Reader
from pipeline.layout.saves import check_slot
from pipeline.machines.c64 import fastload
from pipeline.machines.c64 import files as c64
from pipeline.machines.c64.cbmdos import (
    BLOCK_DATA,
    CAPACITY,
    INNER_TRACKS,
    PRG,
    SEQ,
    USR,
    Block,
    Disk,
    Entry,
    Layout,
    shown,
)
from pipeline.machines.disk_parts import all_parts, hall_copies, with_parts
from pipeline.machines.rescue import Game, Rescue, sound_game
from pipeline.model.image import ALL_SLOTS, AUTOSAVE, Contents, Descriptor
from pipeline.model.program import Program
from pipeline.support.errors import HexpressError

CODEC = "deflate+lz"

FIRST, FASTLOAD, LOADER = b"HEXPRESS", b"FASTLOAD", b"LOADER"
_DESCRIPTOR = b"DESCRIPTOR"
_TYPES = {FASTLOAD: USR, _DESCRIPTOR: SEQ}
_BASIC_START, _LOADER_START = 0x0801, 0x0836
_ADDRESS_SIZE = 2  # a program file begins with its load address
_CHECK_SIZE = 2
_BAR_CELLS = 32
_ID_LETTERS = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_LOADERS = Struct(  # as an Engine keeps them
    "first" / Prefixed(Int16ul, GreedyBytes), "fast" / Bytes(fastload.PROGRAMS_SIZE), "kernal" / GreedyBytes
)

# DOS is slow to move the head, so what it has to read at first lies beside the directory. FASTLOAD goes on
# over the outer tracks, with the step that suits the skew from track to track which VICE gives a disk.
_LAYOUTS = {
    FIRST: Layout(first=8, lead=2),
    FASTLOAD: Layout(gap=4, step=9, first=9, lead=fastload.DRIVE_BLOCKS, lead_gap=8),
    b"SCENARIO": Layout(INNER_TRACKS[1:], first=14, lead=1),  # each save begins by reading its first block
}
_PART_LAYOUT = Layout(INNER_TRACKS[1:], gap=6)  # the nearest track is left to saved games
_KERNAL_LAYOUT = Layout(INNER_TRACKS[1:])


def prepare(program: Program, descriptor: Descriptor) -> tuple[bytes, bytes]:
    kernal, engine = c64.plan_load(program, descriptor, program.loader["boot"], _BAR_CELLS)
    fast = fastload.programs(program, descriptor)
    return _LOADERS.build({"first": program.loader["first"], "fast": fast, "kernal": kernal}), engine


def _program_file(address: int, data: bytes) -> bytes:
    return address.to_bytes(_ADDRESS_SIZE, "little") + data


def _checked(loader: bytes) -> bytes:
    """For `read`: no other file vouches for a loader."""
    return loader + checksum(loader)


def _layout(name: bytes) -> Layout:
    return _LAYOUTS.get(name, _PART_LAYOUT if name.startswith(b"PART") else _KERNAL_LAYOUT)


def _add_files(disk: Disk, files: dict[bytes, bytes]) -> None:
    """The engine adds no block to the directory, so that has room for every slot."""
    disk.keep_entries_free(len(files) + len(ALL_SLOTS))
    for name, data in files.items():
        disk.add(name, _TYPES.get(name, PRG), data, _layout(name))


def _slot_names(slot: int) -> tuple[bytes, bytes]:
    """A slot's file, and the name that a new game has until it has been read back."""
    return b"SAVE%d" % slot, b"NEW%d" % slot


def _part_name(block: int) -> bytes:
    return b"PART" + bytes(_ID_LETTERS[nibble] for nibble in divmod(block, 16))


def _put_save(disk: Disk, descriptor: Descriptor, slot: int, save: bytes) -> None:
    check_slot(slot, save)
    names = _slot_names(slot)
    for name in names:
        disk.remove(name)
    disk.add(names[0], PRG, _program_file(descriptor.save_address, save))


def write(contents: Contents) -> bytes:
    contents.check_codec(CODEC)
    files = c64.pack_files(contents)
    # A drive tells one disk from the next by its ID, so different games should have different ones.
    number = zlib.crc32(files["SCENARIO"])
    identity = bytes(_ID_LETTERS[n % len(_ID_LETTERS)] for n in divmod(number, len(_ID_LETTERS)))
    disk = Disk.formatted(c64.short_name(contents.label), identity)
    loaders = _LOADERS.parse(contents.engine.loader)
    parts = all_parts(contents.engine, contents.scenario, contents.menu, contents.hall)
    ours = {
        FIRST: _program_file(_BASIC_START, _checked(loaders.first)),
        FASTLOAD: loaders.fast + fastload.game(contents, files),  # the starter takes the second file
        **{_part_name(block): _program_file(c64.STAGE, part) for block, part in parts.items()},
        LOADER: _program_file(_LOADER_START, _checked(loaders.kernal + checksum(loaders.fast))),
        **{name.encode(): _program_file(c64.STAGE, data) for name, data in files.items()},
        _DESCRIPTOR: contents.engine.descriptor.text(),
    }
    _add_files(disk, ours)
    # A save looks for the scenario and its slot several times, so both are in the directory's first block.
    disk.list_first([FIRST, FASTLOAD, b"SCENARIO", *(None for _ in ALL_SLOTS)])
    for slot, save in sorted(contents.saves.items()):
        _put_save(disk, contents.engine.descriptor, slot, save)
    return bytes(disk.image)


def _descriptor_text(disk: Disk) -> bytes:
    return disk.read(_DESCRIPTOR) if _DESCRIPTOR in disk.names() else b""


def _closed_files(entries: list[Entry]) -> dict[bytes, Block]:
    return {entry.name: entry.first for entry in reversed(entries) if entry.is_closed}


def _slots(entries: list[Entry]) -> dict[int, Block]:
    """Where each slot's game begins."""
    files = _closed_files(entries)
    return {slot: files[name] for slot in ALL_SLOTS for name in reversed(_slot_names(slot)) if name in files}


def _program_at(disk: Disk, first: Block) -> bytes:
    return disk.read_from(first)[_ADDRESS_SIZE:]


def _slots_like(name: bytes) -> list[int]:
    """The slots whose file has this name but for one letter, the nearest first."""
    padded = name.ljust(c64.NAME_LENGTH)
    wrong = {slot: sum(map(ne, padded, _slot_names(slot)[0].ljust(c64.NAME_LENGTH))) for slot in ALL_SLOTS}
    return sorted((slot for slot in ALL_SLOTS if wrong[slot] <= 1), key=wrong.__getitem__)


def _part_reader(disk: Disk) -> Reader:
    """It gives a part as far as its links hold, and the envelope tells whether that is all."""
    files = _closed_files(disk.surviving_entries())
    return lambda block: _program_at(disk, first) if (first := files.get(_part_name(block))) else b""


def rescue(image: bytes) -> Rescue:
    """A game is known by its first block. The map tells one that has lost its entry from a scratched one."""
    disk, found = Disk.salvaged(image), Rescue()
    entries, starts = disk.surviving_entries(), disk.blocks_holding(SAVED_GAME.magic, _ADDRESS_SIZE)
    found.hall_copies = hall_copies(_part_reader(disk))
    slots, has_map = _slots(entries), disk.has_sound_map
    if unread := disk.unread_blocks():
        more = f", and {len(unread) - 1} more" if unread[1:] else ""
        found.damage.append(f"the copier could not read track {unread[0][0]}, sector {unread[0][1]}{more}")
    if not has_map:
        found.damage.append("the map of free blocks is damaged")
    for slot, first in slots.items():
        is_astray = first in starts and (
            (has_map and disk.is_free(first)) or [*slots.values()].count(first) > 1
        )
        doubt = "may be a deleted game, or another slot's: its entry in the directory leads astray"
        found.games[slot] = Game(_program_at(disk, first), doubt if is_astray else "")
    vacant = [slot for slot, first in slots.items() if first not in starts]
    vacant += [slot for slot in ALL_SLOTS if slot not in slots]
    has_directory = any(entry.name == _DESCRIPTOR for entry in entries)
    for first in starts:
        if first in slots.values() or not (game := sound_game(_program_at(disk, first))):
            continue
        own = [entry for entry in entries if entry.first == first]
        if files := [entry.name for entry in own if entry.is_closed and not _slots_like(entry.name)]:
            found.add_other(Game(game, f"is the file {shown(files[0])}, and in no slot", stale=True))
        elif disk.is_free(first) if has_map else has_directory:
            found.add_other(Game(game, "has been deleted, or saved over", stale=True))
        else:
            found.damage.append(f"the directory has lost the game at track {first[0]}, sector {first[1]}")
            doubt = "has lost its entry in the directory: it may be another slot's, or a deleted game"
            likely = [slot for entry in own for slot in _slots_like(entry.name) if slot in vacant] + vacant
            if likely:
                vacant.remove(likely[0])
                found.games[likely[0]] = Game(game, doubt)
            else:
                found.add_other(Game(game, doubt))
    return found


def plain(image: bytes) -> bytes:
    """A .d64 has but one order, and no header."""
    return image


def in_form_of(image: bytes, old: bytes) -> bytes:
    return image


def _unsound(name: bytes) -> HexpressError:
    return HexpressError(f"the file {name.decode()} is missing or damaged")


def _loaders(disk: Disk, descriptor: Descriptor) -> bytes:
    """As an Engine keeps them. A disk of an earlier codec has only the first."""

    def file(name: bytes) -> bytes:
        return disk.read(name) if name in disk.names() else b""

    def vouched(name: bytes, data: bytes) -> bytes:
        if data != _checked(data[:-_CHECK_SIZE]):
            raise _unsound(name)
        return data[:-_CHECK_SIZE]

    first = vouched(FIRST, file(FIRST)[_ADDRESS_SIZE:])
    if descriptor.codec != CODEC:
        return first
    kernal, copy = vouched(LOADER, file(LOADER)[_ADDRESS_SIZE:]), file(FASTLOAD)
    fast, game = copy[: fastload.PROGRAMS_SIZE], copy[fastload.PROGRAMS_SIZE :]
    if not kernal.endswith(checksum(fast)) or not fastload.is_sound(game):
        raise _unsound(FASTLOAD)
    return bytes(_LOADERS.build({"first": first, "fast": fast, "kernal": kernal[:-_CHECK_SIZE]}))


def read(image: bytes) -> Contents:
    disk = Disk(image)
    present = disk.names()

    def program(name: bytes) -> bytes:
        return disk.read(name)[_ADDRESS_SIZE:]

    files = {name: program(name.encode()) for name in c64.FILES if name.encode() in present}
    files["DESCRIPTOR"] = _descriptor_text(disk)
    saves = {slot: _program_at(disk, first) for slot, first in _slots(disk.surviving_entries()).items()}
    loaders = _loaders(disk, Descriptor.parse(files["DESCRIPTOR"]))
    contents = c64.unpack_files(files, loaders, c64.label_of(disk.name), saves)
    return with_parts(contents, _part_reader(disk))


def space(image: bytes) -> dict[str, int]:
    free = Disk(image).free_blocks
    return {"used": (CAPACITY - free) * BLOCK_DATA, "free": free * BLOCK_DATA}


def with_save(image: bytes, slot: int, save: bytes) -> bytes:
    disk = Disk(image)
    _put_save(disk, Descriptor.parse(_descriptor_text(disk)), slot, save)
    return bytes(disk.image)


def _make_way(disk: Disk) -> None:
    """On a disk of release 0.1.0, give a number to each of the user's files whose name the game now takes."""
    if Descriptor.parse(_descriptor_text(disk)).codec != CODEC:
        taken = {FASTLOAD, LOADER, *_slot_names(AUTOSAVE), *map(_part_name, range(0x100))}
        for name in taken.intersection(disk.names()):
            numbered = (b"%s.%d" % (name, number) for number in count(1))
            disk.rename(name, next(each for each in numbered if each not in disk.names()))


def with_files_of(image: bytes, old: bytes) -> bytes:
    """The game's files move to the old disk, so that the user's stay where they are, of whatever type."""
    new, disk = Disk(image), Disk(old)
    _make_way(disk)
    slots = (name for slot in ALL_SLOTS for name in _slot_names(slot))
    ours = {*new.names(), *slots, *map(_part_name, range(0x100))}
    if set(disk.names()) <= ours:
        return image
    for name in ours:
        disk.remove(name)
    _add_files(disk, {name: new.read(name) for name in new.names()})
    disk.label_like(new)
    return bytes(disk.image)

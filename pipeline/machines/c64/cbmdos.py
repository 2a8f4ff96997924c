"""The file system of a 1541 disk, in memory."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from pipeline.support.errors import HexpressError

SECTOR_SIZE = 256
BLOCK_DATA = 254  # after the link to the next block
TRACKS = 35
_SECTORS = [0] + [21] * 17 + [19] * 7 + [18] * 6 + [17] * 12  # by track, from 1 to 42
_FIRST_SECTOR = [0, *accumulate(_SECTORS)]
IMAGE_SIZE = _FIRST_SECTOR[TRACKS + 1] * SECTOR_SIZE
# Copiers add tracks, which the map does not cover, and then a byte for each sector with the drive's error.
_TRACKS_BY_SIZE = {
    _FIRST_SECTOR[tracks + 1] * size: tracks
    for tracks in range(TRACKS, len(_SECTORS))
    for size in (SECTOR_SIZE, SECTOR_SIZE + 1)
}
_NO_ERROR = 1

_DIRECTORY_TRACK = 18
_MAP = (_DIRECTORY_TRACK, 0)
_NAME_OFFSET = 0x90
_NAME_SIZE = 16
_LABEL_SIZE = _NAME_SIZE + 4  # with the ID
_ENTRY_SIZE = 32
_PAD = b"\xa0"
_DIRECTORY_INTERLEAVE = 6  # which suits the engine's pace
OUTER_TRACKS, INNER_TRACKS = range(_DIRECTORY_TRACK - 1, 0, -1), range(_DIRECTORY_TRACK + 1, TRACKS + 1)
_FILE_TRACKS = [*OUTER_TRACKS, *INNER_TRACKS]
CAPACITY = sum(_SECTORS[track] for track in _FILE_TRACKS)  # in blocks

_CLOSED = 0x80
SEQ, PRG, USR = 0x81, 0x82, 0x83

Block = tuple[int, int]  # track and sector


class Entry(NamedTuple):
    name: bytes
    first: Block
    is_closed: bool  # and not scratched


class Layout(NamedTuple):
    """Where a new file's blocks go. The default is as DOS has it, which suits the KERNAL's pace."""

    tracks: Sequence[int] = OUTER_TRACKS  # these are filled first
    gap: int = 10  # in sectors, from each block to the next
    step: int = 0  # sectors more, to the next track
    first: int = 0  # the first block's sector
    lead: int = 0  # how many of its first blocks lie beside the directory, if there is room,
    lead_gap: int = 10  # and their gap


_AS_DOS = Layout()


def shown(name: bytes) -> str:
    return "".join(chr(c) if 32 <= c < 127 else "?" for c in name)


def _blocks(tracks: int) -> list[Block]:
    return [(track, sector) for track in range(1, tracks + 1) for sector in range(_SECTORS[track])]


def _offset(block: Block) -> int:
    return (_FIRST_SECTOR[block[0]] + block[1]) * SECTOR_SIZE


def blocks_for(size: int) -> int:
    return max(1, -(-size // BLOCK_DATA))


class Disk:
    """A .d64 image."""

    def __init__(self, image: bytes) -> None:
        if len(image) not in _TRACKS_BY_SIZE:
            raise HexpressError(
                f"not a whole .d64: it has {len(image)} bytes, and 35 tracks have {IMAGE_SIZE}"
            )
        self.image, self._tracks = bytearray(image), _TRACKS_BY_SIZE[len(image)]
        self._errors = _FIRST_SECTOR[self._tracks + 1] * SECTOR_SIZE  # where they begin, if there are any
        self._is_reserved = False  # whether the map is known to have every file's blocks

    @classmethod
    def salvaged(cls, image: bytes) -> "Disk":
        """From a file of any length."""
        return cls(image if len(image) in _TRACKS_BY_SIZE else image[:IMAGE_SIZE].ljust(IMAGE_SIZE, b"\0"))

    @classmethod
    def formatted(cls, name: bytes, identity: bytes) -> "Disk":
        disk = cls(bytes(IMAGE_SIZE))
        header = bytes([_DIRECTORY_TRACK, 1]) + b"A\0"
        for count in _SECTORS[1 : TRACKS + 1]:
            header += bytes([count]) + ((1 << count) - 1).to_bytes(3, "little")
        header += name.ljust(_NAME_SIZE + 2, _PAD) + identity + _PAD + b"2A" + _PAD * 4
        disk._put(_offset(_MAP), header)
        disk._mark(_MAP, free=False)
        disk._start_directory_block((_DIRECTORY_TRACK, 1))
        return disk

    @property
    def name(self) -> bytes:
        return self._name_at(_offset(_MAP) + _NAME_OFFSET)

    @property
    def free_blocks(self) -> int:
        table = self.image[_offset(_MAP) : _offset(_MAP) + SECTOR_SIZE]
        maps = {t: int.from_bytes(table[4 * t + 1 : 4 * t + 4], "little") for t in _FILE_TRACKS}
        return sum((bits % (1 << _SECTORS[track])).bit_count() for track, bits in maps.items())

    def label_like(self, other: "Disk") -> None:
        """Take another disk's name and ID."""
        start = _offset(_MAP) + _NAME_OFFSET
        self._put(start, bytes(other.image[start : start + _LABEL_SIZE]))

    def names(self) -> list[bytes]:
        """Of the closed files, in the directory's order."""
        return [self._name_at(entry + 5) for entry in self._entries() if self.image[entry + 2] & _CLOSED]

    def read(self, name: bytes) -> bytes:
        return self._data(self._file_blocks(self._entries_named(name)[0]))

    def read_from(self, first: Block) -> bytes:
        """A file, as far as its links hold."""
        return self._data(self._sound_chain(first))

    def blocks_holding(self, data: bytes, offset: int) -> list[Block]:
        """Whether they are in a file or not."""
        return [b for b in _blocks(self._tracks) if self.image.startswith(data, _offset(b) + 2 + offset)]

    def surviving_entries(self) -> list[Entry]:
        """Also those in the sectors of the directory to which no link leads any longer."""
        linked = self._sound_chain((_DIRECTORY_TRACK, 1))
        track = [(_DIRECTORY_TRACK, sector) for sector in range(1, _SECTORS[_DIRECTORY_TRACK])]
        entries = (
            at for block in linked for at in range(_offset(block), _offset(block) + SECTOR_SIZE, _ENTRY_SIZE)
        )
        firsts = {(self.image[at + 3], self.image[at + 4]) for at in entries if self.image[at + 2] & _CLOSED}
        of_files = {block for first in firsts.intersection(track) for block in self._sound_chain(first)}
        return [
            Entry(
                self._name_at(at + 5), (self.image[at + 3], self.image[at + 4]), self.image[at + 2] >= _CLOSED
            )
            for block in track
            if block in linked or not (self.is_free(block) or block in of_files)
            for at in range(_offset(block), _offset(block) + SECTOR_SIZE, _ENTRY_SIZE)
        ]

    @property
    def has_sound_map(self) -> bool:
        table = self.image[_offset(_MAP) :][: 4 * (TRACKS + 1)]
        return table[0] == _DIRECTORY_TRACK and all(
            table[at] == int.from_bytes(table[at + 1 : at + 4]).bit_count() for at in range(4, len(table), 4)
        )

    def unread_blocks(self) -> list[Block]:
        """Those of the first 35 tracks for which the copier has noted an error."""
        errors = zip(_blocks(TRACKS), self.image[self._errors :], strict=False)
        return [block for block, error in errors if error > _NO_ERROR]

    def _data(self, blocks: list[Block]) -> bytes:
        data = bytearray()
        for at in map(_offset, blocks):
            track, last = self.image[at : at + 2]
            data += self.image[at + 2 : at + (SECTOR_SIZE if track else last + 1)]
        return bytes(data)

    def remove(self, name: bytes) -> None:
        """Scratch a file, if it is there. The blocks of an unclosed one cannot be trusted, and stay."""
        self._is_reserved = False  # another file may share its blocks
        for entry in self._entries_named(name):
            if self.image[entry + 2] & _CLOSED:
                for block in self._file_blocks(entry):
                    self._mark(block, free=True)
            self.image[entry + 2] = 0

    def rename(self, name: bytes, new_name: bytes) -> None:
        for entry in self._entries_named(name):
            self._put(entry + 5, new_name.ljust(_NAME_SIZE, _PAD))

    def add(self, name: bytes, kind: int, data: bytes, layout: Layout = _AS_DOS) -> None:
        if not self._is_reserved:
            self._reserve_files()
        count = blocks_for(len(data))
        if (excess := count - self.free_blocks) > 0:
            raise HexpressError(f"the disk is full: {name.decode()} overflows it by {excess} blocks")
        entry = self._free_entry()
        blocks = self._allocate(count, layout)
        for number, block in enumerate(blocks):
            part = data[number * BLOCK_DATA :][:BLOCK_DATA]
            link = blocks[number + 1] if number + 1 < count else (0, len(part) + 1)
            self._put(_offset(block), bytes(link) + part.ljust(BLOCK_DATA, b"\0"))
        fields = bytes([kind, *blocks[0]]) + name.ljust(_NAME_SIZE, _PAD) + bytes(9)
        self._put(entry + 2, fields + count.to_bytes(2, "little"))

    def _put(self, offset: int, data: bytes) -> None:
        self.image[offset : offset + len(data)] = data
        if len(data) == SECTOR_SIZE and len(self.image) > self._errors:
            self.image[self._errors + offset // SECTOR_SIZE] = _NO_ERROR

    def _name_at(self, offset: int) -> bytes:
        return bytes(self.image[offset : offset + _NAME_SIZE]).rstrip(_PAD)

    def is_free(self, block: Block) -> bool:
        track, sector = block
        at = _offset(_MAP) + 4 * track + 1 + sector // 8
        return track <= TRACKS and bool(self.image[at] >> sector % 8 & 1)

    def _mark(self, block: Block, *, free: bool) -> None:
        if block[0] <= TRACKS and self.is_free(block) != free:
            track, sector = block
            at = _offset(_MAP) + 4 * track
            self.image[at + 1 + sector // 8] ^= 1 << sector % 8
            self.image[at] = sum(byte.bit_count() for byte in self.image[at + 1 : at + 4])

    def _reserve_files(self) -> None:
        """Mark every file's blocks as used, so that a wrong map cannot get one overwritten."""
        for entry in self._entries():
            if self.image[entry + 2] & _CLOSED and self.image[entry + 3]:
                for block in self._file_blocks(entry):
                    self._mark(block, free=False)
        self._is_reserved = True

    def _chain(self, block: Block, what: str) -> Iterator[Block]:
        seen: set[Block] = set()
        while block[0] or not seen:
            if block in seen or not 0 < block[0] <= self._tracks or block[1] >= _SECTORS[block[0]]:
                raise HexpressError(f"{what} is damaged: it leads to track {block[0]}, sector {block[1]}")
            seen.add(block)
            yield block
            block = self.image[_offset(block)], self.image[_offset(block) + 1]

    def _sound_chain(self, first: Block) -> list[Block]:
        blocks: list[Block] = []
        with suppress(HexpressError):
            blocks.extend(self._chain(first, ""))
        return blocks

    def _file_blocks(self, entry: int) -> list[Block]:
        name = shown(self._name_at(entry + 5))
        return list(self._chain((self.image[entry + 3], self.image[entry + 4]), f"the file {name}"))

    def _directory(self) -> list[Block]:
        blocks = list(self._chain((_DIRECTORY_TRACK, 1), "the directory"))
        if len(blocks) > _SECTORS[_DIRECTORY_TRACK]:
            raise HexpressError("the directory is damaged: it is longer than its track")
        return blocks

    def _entries(self) -> Iterator[int]:
        for block in self._directory():
            yield from range(_offset(block), _offset(block) + SECTOR_SIZE, _ENTRY_SIZE)

    def _entries_named(self, name: bytes) -> list[int]:
        found = [e for e in self._entries() if self.image[e + 2] and self._name_at(e + 5) == name]
        return sorted(found, key=lambda entry: not self.image[entry + 2] & _CLOSED)

    def _start_directory_block(self, block: Block) -> None:
        self._mark(block, free=False)
        self._put(_offset(block), b"\0\xff".ljust(SECTOR_SIZE, b"\0"))

    def _free_entry(self) -> int:
        for entry in self._entries():
            if not self.image[entry + 2]:
                return entry
        return self._extend_directory()

    def keep_entries_free(self, count: int) -> None:
        """Lengthen the directory, if it has no room for that many more files."""
        while sum(not self.image[entry + 2] for entry in self._entries()) < count:
            self._extend_directory()

    def list_first(self, names: Iterable[bytes | None]) -> None:
        """Bring these files to the front of the directory. None stands for a free entry."""
        places = list(self._entries())
        left = {at: self._name_at(at + 5) if self.image[at + 2] else None for at in places}
        order = []
        for name in names:
            order.append(at := next(at for at in left if left[at] == name))
            del left[at]
        entries = [bytes(self.image[at + 2 : at + _ENTRY_SIZE]) for at in (*order, *left)]
        for at, entry in zip(places, entries, strict=True):
            self._put(at + 2, entry)

    def _extend_directory(self) -> int:
        directory = self._directory()
        for used in (_MAP, *directory):
            self._mark(used, free=False)
        block = self._free_block(_DIRECTORY_TRACK, directory[-1][1] + _DIRECTORY_INTERLEAVE)
        if block is None:
            raise HexpressError("the disk's directory is full: its track has no free block")
        self._put(_offset(directory[-1]), bytes(block))
        self._start_directory_block(block)
        return _offset(block)

    def _free_block(self, track: int, first: int) -> Block | None:
        blocks = ((track, (first + step) % _SECTORS[track]) for step in range(_SECTORS[track]))
        return next(filter(self.is_free, blocks), None)

    def _allocate(self, count: int, layout: Layout) -> list[Block]:
        blocks: list[Block] = []
        sector = layout.first
        runs = [(_DIRECTORY_TRACK, min(count, layout.lead), layout.lead_gap)] if layout.lead else []
        runs += [(track, count, layout.gap) for track in (*layout.tracks, *_FILE_TRACKS)]
        for track, most, gap in runs:
            while len(blocks) < most and (block := self._free_block(track, sector)):
                self._mark(block, free=False)
                blocks.append(block)
                sector = block[1] + gap
            sector += layout.step
        return blocks

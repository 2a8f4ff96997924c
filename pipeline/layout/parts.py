"""Parts: what a disk keeps until the game wants it. asm/core/overlays.s reads and checks them."""

import zlib
from collections.abc import Callable, Iterable, Iterator

from pipeline.layout import hall
from pipeline.layout.envelope import ENVELOPE_SIZE, Envelope
from pipeline.support.errors import HexpressError

BLOCK_SIZE = 250  # what two of the Atari's sectors hold
OVERLAY_AREA_SIZE = 1024  # of RAM, for the longest part in whole sectors of any machine
LONGEST_BODY = OVERLAY_AREA_SIZE // 256 * BLOCK_SIZE - ENVELOPE_SIZE
FIRST_OVERLAY = hall.COPIES  # a block
STAMP_SIZE = 4
NO_STAMP = bytes(STAMP_SIZE)

Parts = dict[int, bytes]  # by first block
Reader = Callable[[int], bytes]  # gives what a disk has from a block on, which is nothing if it lacks that


def blocks_for(size: int) -> int:
    return -(-size // BLOCK_SIZE)


def stamp_of(pieces: Iterable[bytes]) -> bytes:
    """What tells one set of parts from another. Its first bit is set, for the engine to test."""
    return (zlib.crc32(b"".join(pieces)) | 0x80).to_bytes(STAMP_SIZE, "little")


def seal_part(stamp: bytes, block: int, body: bytes) -> bytes:
    return Envelope("part", stamp, block).seal(body)


def open_part(stamp: bytes, block: int, read: Reader) -> bytes:
    """The body of the part that begins at a block."""
    try:
        return Envelope("part", stamp, block, oldest=block).open(read(block)[: ENVELOPE_SIZE + LONGEST_BODY])
    except HexpressError:
        raise HexpressError(f"the disk is damaged: its part at block {block} is missing or unsound") from None


def parts_in(stamp: bytes, blocks: int, read: Reader) -> Iterator[tuple[int, bytes]]:
    """The overlays, which follow one another in the first so many blocks."""
    block = FIRST_OVERLAY
    while block < blocks:
        yield block, (part := seal_part(stamp, block, open_part(stamp, block, read)))
        block += blocks_for(len(part))


def joined(parts: Parts, block_size: int = BLOCK_SIZE) -> bytes:
    """All the blocks in their order, on a medium that has so many bytes for each."""
    data = b""
    for block, part in sorted(parts.items()):
        data = data.ljust(block * block_size, b"\0") + part.ljust(blocks_for(len(part)) * block_size, b"\0")
    return data


def reader(data: bytes, block_size: int = BLOCK_SIZE) -> Reader:
    """For what `joined` gives."""
    return lambda block: data[block * block_size :]

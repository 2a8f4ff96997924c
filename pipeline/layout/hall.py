"""The Hall of Valor, as asm/core/hall.s reads and writes it. A hall is its body; an empty one is no bytes."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from construct import Byte, Bytes, Int16ul, Struct

from pipeline.layout.envelope import ENVELOPE_SIZE, HALL
from pipeline.support.errors import HexpressError

COPIES = 2  # a disk's first blocks of parts
LEVELS = ("easy", "normal", "hard")
PLACES = 3
NAME_SIZE = 8
_RESULT = Struct("lead" / Int16ul, "victory" / Byte, "seed" / Int16ul, "name" / Bytes(NAME_SIZE))
_SEATS = list(product(LEVELS, range(1, PLACES + 1), range(2)))
_BODY_SIZE: int = len(_SEATS) * _RESULT.sizeof()
_OWNER = slice(5, ENVELOPE_SIZE)  # of the disk's scenario: its length and checksum
HALL_SIZE = ENVELOPE_SIZE + _BODY_SIZE + _OWNER.stop - _OWNER.start


class Result(NamedTuple):
    level: str
    place: int
    side: int
    name: str
    victory: int  # its level, from 1
    lead: int
    seed: int


def results(hall: bytes) -> Iterator[Result]:
    """A name has a space for any byte that is no printable character, as on the screen."""
    for seat, found in zip(_SEATS, _RESULT[len(_SEATS)].parse(hall.ljust(_BODY_SIZE, b"\0")), strict=True):
        if found.victory:
            name = "".join(chr(code) if 0x20 <= code < 0x7F else " " for code in found.name)
            yield Result(*seat, name.strip(), found.victory, found.lead, found.seed)


def hall_parts(hall: bytes, scenario: bytes) -> dict[int, bytes]:
    """The copies for the disk of a packed scenario, by block."""
    return dict.fromkeys(range(COPIES), HALL.seal(hall.ljust(_BODY_SIZE, b"\0")) + scenario[_OWNER])


def sound_halls(copies: Iterable[bytes]) -> Iterator[bytes]:
    """The first is the one that counts."""
    for copy in copies:
        with suppress(HexpressError):
            if len(body := HALL.open(copy)) == _BODY_SIZE:
                yield body if any(body) else b""


def hall_in(copies: Iterable[bytes]) -> bytes:
    return next(sound_halls(copies), b"")

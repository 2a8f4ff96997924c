"""A saved game: the same bytes on every machine. asm/core/state.s lays out the same header."""

import zlib
from dataclasses import dataclass

from construct import Bytes, ConstructError, GreedyBytes, Int8ul, Int32ul, Struct

from pipeline.layout.envelope import ENVELOPE_SIZE, SAVED_GAME
from pipeline.model.image import AUTOSAVE
from pipeline.support.errors import HexpressError

SAVE_CAPACITY = 4096  # what a slot on any medium must hold
PREFERENCES_SIZE = 16
_BODY = Struct(
    "rules" / Int8ul,
    "state_version" / Int8ul,
    "rules_crc" / Int32ul,
    "preferences" / Bytes(PREFERENCES_SIZE),
    "state" / GreedyBytes,
)
STATE_OFFSET = ENVELOPE_SIZE + 6 + PREFERENCES_SIZE


@dataclass(frozen=True)
class SavedGame:
    rules: int  # the rule set's number
    state_version: int
    rules_crc: int
    preferences: bytes  # what stays outside the digest: cursor, sound, who plays
    state: bytes


def digest(state: bytes) -> str:
    """The CRC-32 of a state block, in hex."""
    return f"{zlib.crc32(state):08x}"


def pack_save(save: SavedGame) -> bytes:
    return SAVED_GAME.seal(_BODY.build(vars(save)))


def unpack_save(data: bytes) -> SavedGame:
    try:
        body = _BODY.parse(SAVED_GAME.open(data))
    except ConstructError:
        raise HexpressError("the saved game is cut short in its header") from None
    return SavedGame(body.rules, body.state_version, body.rules_crc, body.preferences, body.state)


def check_slot(slot: int, save: bytes, last: int = AUTOSAVE) -> None:
    """Refuse what a disk cannot hold, whose last slot is this."""
    if not 1 <= slot <= last:
        raise HexpressError(f"there is no slot {slot}; the disk has slots 1 to {last}")
    if not 0 < len(save) <= SAVE_CAPACITY:
        raise HexpressError(f"the saved game has {len(save)} bytes; a slot holds 1 to {SAVE_CAPACITY}")

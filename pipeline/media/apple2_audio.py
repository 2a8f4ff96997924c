"""The sound of an Apple II cassette: records in the monitor's format, and blocks in our fast one.

In both, a bit is one cycle of a square wave, a 1 twice as long as a 0, and a byte's top bit comes first.
"""

import io
import re
import wave
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from operator import xor

from pipeline.errors import HexpressError

RATE = 44100
_HIGH, _LOW, _QUIET = b"\xe0", b"\x20", b"\x80"
_MONITOR_LEADER_SECONDS = 10  # what the monitor itself writes
_BATCH = 1 << 16  # samples
_LEAST_LEADER = 3  # cycles


@dataclass(frozen=True)
class Format:
    """The half cycles of a format, in samples."""

    leader: int
    zero: int
    sync: tuple[int, int]


SLOW = Format(leader=29, zero=11, sync=(9, 11))  # the monitor's: 650, 250, 200 and 250 microseconds
FAST = Format(leader=8, zero=2, sync=(2, 2))


def _cycle(half: int) -> bytes:
    return _HIGH * half + _LOW * half


@cache
def _byte_sounds(form: Format) -> list[bytes]:
    bits = {"0": _cycle(form.zero), "1": _cycle(2 * form.zero)}
    return [b"".join(map(bits.__getitem__, f"{byte:08b}")) for byte in range(256)]


def leader(form: Format, seconds: float) -> bytes:
    return _cycle(form.leader) * round(seconds * RATE / (2 * form.leader))


def record(form: Format, data: bytes) -> bytes:
    """The samples of some bytes. A leader must come before them, and something after, to end the last bit."""
    sync = _HIGH * form.sync[0] + _LOW * form.sync[1]
    return sync + b"".join(map(_byte_sounds(form).__getitem__, data))


def silence(seconds: float) -> bytes:
    return _QUIET * round(seconds * RATE)


def with_parity(data: bytes) -> bytes:
    """Some bytes and the monitor's checksum of them."""
    return data + bytes([reduce(xor, data, 0xFF)])


def monitor_seconds(data: bytes) -> float:
    """How long these bytes last when the monitor writes them."""
    data = with_parity(data)
    ones = int.from_bytes(data, "big").bit_count()
    return _MONITOR_LEADER_SECONDS + (8 * len(data) + ones) * 0.0005


def wav_file(samples: bytes, rate: int = RATE) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 1, rate, len(samples), "NONE", ""))
        sound.writeframes(samples)
    return file.getvalue()


def samples_of(file: bytes) -> tuple[bytes, int]:
    """The first channel of a .wav file as unsigned bytes, and its rate."""
    try:
        with wave.open(io.BytesIO(file)) as sound:
            width, channels, rate = sound.getsampwidth(), sound.getnchannels(), sound.getframerate()
            samples = sound.readframes(sound.getnframes())[width - 1 :: width * channels]
    except (wave.Error, EOFError, RuntimeError) as error:
        raise HexpressError("not a .wav file of plain PCM sound") from error
    if not rate:
        raise HexpressError("the .wav file is damaged: its rate is 0")
    return (samples if width == 1 else samples.translate(bytes(b ^ 0x80 for b in range(256)))), rate


def cycles_of(samples: bytes, *, inverted: bool = False) -> Sequence[int]:
    """The length of each cycle in samples, from one rise to the next. In batches, as noise has many."""
    levels = samples.translate(bytes(b"LH"[(b > _QUIET[0]) != inverted] for b in range(256)))
    cycles, start = array("I"), 0
    while start < len(levels):
        end = levels.find(b"LH", start + _BATCH) + 1 or len(levels)
        cycles.extend(map(len, levels[start:end].replace(b"LH", b"L H").split()))
        start = end
    return cycles


def records(form: Format, cycles: Sequence[int], rate: int) -> Iterator[bytes]:
    """The bytes after each leader of this format, as far as whole ones go."""
    unit = 2 * form.zero * rate / RATE  # a 0
    past_one = (2 * unit + 2 * form.leader * rate / RATE) / 2
    limits = ((0.5 * unit, b"?"), (1.5 * unit, b"0"), (past_one, b"1"), (2 * past_one, b"L"))
    kinds = {n: next((kind for limit, kind in limits if n < limit), b"?")[0] for n in set(cycles)}
    pattern = re.compile(b"L{%d}0([01]{8,})" % _LEAST_LEADER)
    for match in pattern.finditer(bytes(map(kinds.__getitem__, cycles))):
        size, spare = divmod(len(match[1]), 8)
        yield (int(match[1], 2) >> spare).to_bytes(size, "big")

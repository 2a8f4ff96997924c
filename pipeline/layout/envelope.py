"""The nine bytes that begin a packed scenario, a shape table and a saved game."""

from dataclasses import dataclass
from itertools import accumulate

from construct import Bytes, Int8ul, Int16ul, Struct

from pipeline.support.errors import HexpressError

_HEADER = Struct("magic" / Bytes(4), "version" / Int8ul, "length" / Int16ul, "checksum" / Bytes(2))
ENVELOPE_SIZE: int = _HEADER.sizeof()


def checksum(body: bytes, first: int = 0) -> bytes:
    """The sum of the bytes, and of those running sums, modulo 256. They begin at the bytes of `first`."""
    high, low = divmod(first, 0x100)
    return bytes([(low + sum(body)) & 0xFF, (high + low * len(body) + sum(accumulate(body))) & 0xFF])


@dataclass(frozen=True)
class Envelope:
    """A magic, a format version, the length of the whole and a checksum of the body."""

    what: str
    magic: bytes
    version: int  # the one that it writes
    oldest: int = 1  # that it reads

    def seal(self, body: bytes) -> bytes:
        length = ENVELOPE_SIZE + len(body)
        sums = checksum(body, length)  # so that neither a wrong length nor a run of zeros is sound
        fields = {"magic": self.magic, "version": self.version, "length": length, "checksum": sums}
        return bytes(_HEADER.build(fields)) + body

    def open(self, data: bytes) -> bytes:
        """The body, once the envelope is found sound. Padding after it is dropped."""
        if len(data) < ENVELOPE_SIZE or not data.startswith(self.magic):
            raise HexpressError(f"this is not a Hexpress {self.what}")
        header = _HEADER.parse(data)
        if not self.oldest <= header.version <= self.version:
            raise HexpressError(
                f"the {self.what} has format {header.version}; this release reads {self.version}"
            )
        if not ENVELOPE_SIZE <= header.length <= len(data):
            raise HexpressError(f"the {self.what} is cut short: {len(data)} bytes of {header.length}")
        body = data[ENVELOPE_SIZE : header.length]
        if checksum(body, header.length) != header.checksum:
            raise HexpressError(f"the {self.what} is damaged: its checksum is wrong")
        return body


SCENARIO = Envelope("scenario", b"HXSC", 2)
SHAPES = Envelope("shape table", b"HXSH", 1)
SAVED_GAME = Envelope("saved game", b"HXSV", 1)
HALL = Envelope("Hall of Valor", b"HXHV", 1)

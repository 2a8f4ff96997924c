"""What an image holds, whatever its medium."""

import re
import zlib
from dataclasses import dataclass, field, fields

from pipeline.support.errors import HexpressError

MACHINE_NAMES = ("apple2", "c64", "atari")
IMAGE_EXTENSIONS = ("dsk", "wav", "d64", "tap", "atr", "cas")
IMAGE_FORMAT = 1
SAVE_SLOTS = 4  # that a player saves to on a disk, numbered from 1
AUTOSAVE = SAVE_SLOTS + 1  # the slot that the game itself saves to
ALL_SLOTS = range(1, AUTOSAVE + 1)
_FIRST_WORD = "hexpress"
_FORMS: dict[object, str] = {int: r"\$?[0-9A-Fa-f]{1,4}", str: "[ -~]{1,40}"}  # of the descriptor's values
_WIDE_NUMBER = r"\$?[0-9A-Fa-f]{1,8}"
_WIDE = ("layout", "overlay_stamp")
_OPTIONAL = ("overlay_blocks", "overlay_stamp")  # left out if they are 0
_RAM_SIZE = 0x10000


class ForeignError(HexpressError):
    """No program of ours is to be found on a medium, which for a cassette of saved games is no fault."""


def _check(lines: list[str]) -> str:
    return f"crc ${zlib.crc32(' '.join(lines).encode()):08X}"


@dataclass(frozen=True)
class Descriptor:
    """What another release needs to know to use an image's engine. On the medium it is plain text."""

    rules: str
    machine: str
    medium: str
    release: str
    scenario_format: int
    layout: int  # the hash of the table layout
    codec: str
    entry: int
    scenario_address: int
    capacity: int
    art_address: int
    art_capacity: int
    save_address: int  # the game in progress, laid out as a saved game
    save_size: int
    idle_address: int  # passed once each time the engine starts to wait for a key
    status_address: int  # status_block, in asm/core/state.s
    free_ram: int
    state_version: int = 1  # of the saved games that the engine reads and writes
    overlay_blocks: int = 0  # how many of a disk's blocks of parts come before the variations
    overlay_stamp: int = 0

    def text(self) -> bytes:
        """A line a field, and a last one that checks them. Numbers are in hex, after a dollar sign."""
        lines = [f"{_FIRST_WORD} {IMAGE_FORMAT}"]
        values = {name: v for name, v in vars(self).items() if v or name not in _OPTIONAL}
        lines += [f"{name} ${v:X}" if isinstance(v, int) else f"{name} {v}" for name, v in values.items()]
        return "".join(f"{line}\n" for line in [*lines, _check(lines)]).encode("ascii")

    @classmethod
    def parse(cls, text: bytes) -> "Descriptor":
        """Read `text()` again. Padding with zeros, and fields from later releases, are passed over."""
        lines = text.partition(b"\0")[0].decode("ascii", "replace").splitlines()
        found = dict(line.partition(" ")[::2] for line in lines)
        if _FIRST_WORD not in found:
            raise HexpressError("not a Hexpress image, or a damaged one: it has no descriptor")
        if found[_FIRST_WORD] != str(IMAGE_FORMAT):
            raise HexpressError(
                f"the image has format {found[_FIRST_WORD][:20]!r}; this release reads {IMAGE_FORMAT}"
            )
        values = {}
        for item in (item for item in fields(cls) if item.name in found or item.name not in _OPTIONAL):
            try:
                word = found[item.name]
                values[item.name] = int(word.removeprefix("$"), 16) if item.type is int else word
                if not re.fullmatch(_WIDE_NUMBER if item.name in _WIDE else _FORMS[item.type], word):
                    raise ValueError(word)
            except (KeyError, ValueError):
                raise HexpressError(f"the image's descriptor is damaged at `{item.name}`") from None
        if lines[-1] != _check(lines[:-1]):
            raise HexpressError("the image's descriptor is damaged: its checksum is wrong")
        own = cls(**values)  # type: ignore[arg-type]
        if max(own.scenario_address + own.capacity, own.art_address + own.art_capacity) > _RAM_SIZE:
            raise HexpressError("the image's descriptor is damaged: it places a file beyond the end of RAM")
        return own


@dataclass(frozen=True)
class Engine:
    """The part of an image that knows no scenario. Only the medium's module looks inside the two files."""

    descriptor: Descriptor
    loader: bytes
    program: bytes
    overlays: bytes = b""  # those blocks, with zeros for the hall's


@dataclass(frozen=True)
class Offer:
    """A variation, as a disk's menu shows it."""

    name: str
    rows: tuple[str, ...]  # of its description

    @property
    def description(self) -> str:
        return " ".join(self.rows)


@dataclass(frozen=True)
class Menu:
    """The variations on a disk. A choice is a set of them, with bit n for the nth."""

    offers: tuple[Offer, ...]
    editions: tuple[tuple[int, bytes], ...]  # each choice that is offered, in order, and its packed scenario

    def names(self, choice: int) -> str:
        """As --variation has them."""
        return "+".join(offer.name for bit, offer in enumerate(self.offers) if choice >> bit & 1)

    @property
    def choices(self) -> list[str]:
        return sorted((self.names(choice) for choice, _ in self.editions), key=lambda n: (n.count("+"), n))


@dataclass(frozen=True)
class Contents:
    """An image's files. Scenario, art and title are given unpacked."""

    engine: Engine
    label: str  # the scenario's name; a medium may shorten it, and `read` gives what it kept
    scenario: bytes
    art: bytes  # a shape table; on the Apple two of equal length, for even and odd columns
    title: bytes  # the title picture in the machine's own encoding
    saves: dict[int, bytes] = field(default_factory=dict)  # by slot
    menu: Menu | None = None
    hall: bytes = b""  # a disk's Hall of Valor, if anybody is in it

    @property
    def editions(self) -> dict[str, bytes]:
        """Each packed scenario that it can play, by the variations chosen. The fewest come first."""
        if not (menu := self.menu):
            return {"": self.scenario}
        named = {menu.names(choice): packed for choice, packed in menu.editions}
        return {"": self.scenario} | {names: named[names] for names in menu.choices}

    def check_codec(self, codec: str) -> None:
        """Refuse an engine whose loader could not read the files."""
        if (its := self.engine.descriptor.codec) != codec:
            raise HexpressError(f"its loader unpacks {its!r} files; this release writes {codec!r}")

    def check_sizes(self, title_size: int, shape_tables: int = 1) -> None:
        """Refuse files that would be loaded over their neighbours."""
        if len(self.title) != title_size:
            raise HexpressError(f"the title picture has {len(self.title)} bytes; it must have {title_size}")
        if len(self.art) % shape_tables:
            raise HexpressError("the shape tables differ in length; they must be equally long")
        for what, size, room in (
            ("scenario", max(map(len, self.editions.values())), self.engine.descriptor.capacity),
            ("shape table", len(self.art) // shape_tables, self.engine.descriptor.art_capacity),
        ):
            if size > room:
                raise HexpressError(f"the {what} overflows its {room} bytes of RAM by {size - room}")

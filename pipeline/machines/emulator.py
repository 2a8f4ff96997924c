"""What every driver offers, so that one script can play a game on any machine."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self

from pipeline.model.image import Descriptor
from pipeline.support.errors import HexpressError

if TYPE_CHECKING:
    from PIL.Image import Image

# Keys are characters: capitals, digits, space, "?" and these, as in asm/core/machine.inc.
RETURN, ESCAPE, DELETE = "\r", "\x1b", "\x7f"
UP, DOWN, LEFT, RIGHT = "\x01", "\x02", "\x03", "\x04"

TEXT_COLUMNS, TEXT_ROWS = 40, 24
PANEL_ROW = 19  # the first row of text under the map


class EmulatorError(HexpressError):
    """The emulator would not start, or the game did not get where it should in time."""


@dataclass(frozen=True)
class Options:
    roms: Path | None = None  # the user's own firmware, in place of the free one
    pal: bool = False  # C64 and Atari
    slot: int = 6  # of the Apple's disk card
    write_protected: bool = False
    device: int = 8  # of the C64's drive
    drive_speed: float = 1  # its disk's, as a share of what is right
    virtual_drive: bool = False  # VICE answers in its place, with a DOS that runs no programs, as an SD2IEC's
    serial: int | None = None  # Apple and C64: a serial card, whose line is this TCP port of 127.0.0.1
    marks: tuple[int, ...] = ()  # Apple and C64: addresses in the loader, for `Emulator.passed`
    deadline: float = 300  # seconds on the wall clock for any one call, after which the emulator is killed


class Console(ABC):
    """A running game. Between calls the machine stands still, waiting for a key."""

    descriptor: Descriptor

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @abstractmethod
    def close(self) -> None:
        """End the emulator, leaving no process behind. What the game saved is then in the disk image."""

    @abstractmethod
    def press(self, key: str) -> None:
        """Press one key, and run until the engine waits for another."""

    @abstractmethod
    def read(self, address: int, count: int) -> bytes:
        """RAM, as the engine sees it."""

    @abstractmethod
    def text(self) -> list[str]:
        """The 24 rows of 40 characters, inverse or not. Rows that show the map are blank."""

    def type(self, keys: str) -> None:
        for key in keys:
            self.press(key)


class Emulator(Console):
    """A real machine's emulator. Make one with (image, work folder, descriptor, options), then call `boot`.

    It may write to the image, so give it a copy; all its other files go in the work folder.
    """

    def __init__(self, image: Path, work: Path, descriptor: Descriptor, options: Options) -> None:
        work.mkdir(parents=True, exist_ok=True)
        self.image, self.work, self.descriptor, self.options = image, work, descriptor, options
        self.passed: list[tuple[int, float]] = []  # each of the marks that `boot` came to, and when

    @abstractmethod
    def boot(self) -> float:
        """Power on, do what a player does to load, and run until the engine waits for a key.

        Returns the emulated seconds that it took. A loader that gives up raises EmulatorError with its words.
        """

    @abstractmethod
    def screenshot(self) -> "Image":
        """The 24 rows in colour, from the emulator's own output, without the border: 280 or 320 by 192."""

    @abstractmethod
    def picture(self) -> "Image":
        """The same as an "L" image of the machine's own values.

        On the Apple 1 is a lit dot and 0 a dark one; on the C64 a value is a colour number, and on the Atari
        the content of a colour register.
        """

    @abstractmethod
    def reset(self) -> None:
        """Press RESET (RESTORE on the C64), and run until the engine waits for a key."""

    @abstractmethod
    def insert_disk(self, path: Path | None) -> None:
        """Change the disk in the drive that booted, or leave it empty."""

    @abstractmethod
    def insert_tape(self, path: Path, *, record: bool) -> None:
        """Change the tape. With `record` it is a blank one, which is in `path` by the time of `close`."""

    def read_art(self, size: int) -> bytes:
        """The packed art, from where the loader has put it."""
        return self.read(self.descriptor.art_address, size)

    def push_stick(self, direction: str) -> None:
        """Move the joystick (UP, DOWN, LEFT, RIGHT, or two at once) or fire (RETURN), like `press`."""
        raise EmulatorError(f"{self.descriptor.machine} games use no joystick")

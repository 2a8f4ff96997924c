"""What the pipeline knows of a machine."""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from pipeline.art.graphics import Graphics
    from pipeline.machines.emulator import Emulator


@dataclass(frozen=True)
class Machine:
    """One of the packages here, which has a module `graphics`, `emulator`, and one for each medium.

    Those are imported when they are first asked for, since most tasks need few of them. Its assembly is in
    asm/machines/<name>/.
    """

    name: str  # as --machine and the descriptor have it
    title: str
    media: tuple[tuple[str, str], ...]  # each medium, and the extension of its images
    # How `verify` first sets it up, and how for the resumed game. Each has a name, and is for some media.
    setups: tuple[str, str] = ("NTSC", "PAL")
    setup_media: tuple[str, ...] = ("disk", "tape")
    has_joystick: bool = True
    has_serial_port: bool = False
    reset_redraws: bool = True  # RESET starts the game's loop again; else it leaves even the screen as it is

    def __str__(self) -> str:
        return self.name

    def part(self, name: str) -> Any:
        return import_module(f"{__package__}.{self.name}.{name}")

    @property
    def graphics(self) -> "Graphics":
        graphics: Graphics = self.part("graphics").GRAPHICS
        return graphics

    @property
    def emulator(self) -> "type[Emulator]":
        emulator: type[Emulator] = self.part("emulator").EMULATOR
        return emulator

    def target(self, medium: str) -> "Target":
        return Target(self, medium, dict(self.media)[medium])


class Target(NamedTuple):
    """One machine with one medium."""

    machine: Machine
    medium: str
    extension: str

    def __str__(self) -> str:
        return f"{self.machine}-{self.medium}"

    @property
    def has_link(self) -> bool:
        """Whether its engines can play live, which takes overlays."""
        return self.machine.has_serial_port and self.medium != "tape"

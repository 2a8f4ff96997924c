"""The Apple II in MAME: a II Plus with a language card, worked through its keyboard, drive and recorder."""

import re
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from PIL import Image

from pipeline.art.font import UNREADABLE, read_text
from pipeline.machines import emulator
from pipeline.machines.apple2 import files, tape
from pipeline.machines.apple2.graphics import GRAPHICS
from pipeline.machines.apple2.roms import rom_set
from pipeline.machines.emulator import PANEL_ROW, TEXT_COLUMNS, Emulator, EmulatorError, Options
from pipeline.machines.media import read_image, target_of
from pipeline.machines.process import LOOPBACK, Process
from pipeline.model.image import Descriptor
from pipeline.support.files import write_atomically
from pipeline.support.tools import find_tool

_MACHINE = "apple2p"
_SCREEN = (280, 192)
_FRAMES_A_SECOND = 60
_MESSAGE_ROW = 14  # of the text screen, where a loader says why it gave up
_LOAD_ALLOWANCE = 30  # emulated seconds for a disk, and for a tape beyond its length
_CLOSING_SECONDS = 20
_SLOTS = range(1, 8)
_IO_SPACE = range(0xC000, 0xD000)

# The keyboard's matrix: a string a row, a character a bit.
_MATRIX = (
    "34567890:-",
    "QWERTYUIOP",
    f"DFGHJKL;{emulator.LEFT}{emulator.RIGHT}",
    "ZXCVBNM,./",
    "S21\x1bA \0\0\0\r",
)
_SHIFT, _CONTROL = 0x02, 0x08
_KEYS = {
    key: (row, 1 << bit, 0) for row, keys in enumerate(_MATRIX) for bit, key in enumerate(keys) if key != "\0"
}
_KEYS |= {chr(ord(key) ^ 0x10): (*_KEYS[key][:2], _SHIFT) for key in "123456789:;,-./"}
_KEYS |= {
    key: (*_KEYS[letter][:2], _CONTROL)
    for key, letter in ((emulator.UP, "K"), (emulator.DOWN, "J"), (emulator.DELETE, "D"))
}


def _key(key: str) -> tuple[int, int, int]:
    if key not in _KEYS:
        raise EmulatorError(f"an Apple II Plus has no key {key!r}")
    return _KEYS[key]


def _lua(value: object) -> str:
    """A Lua literal. Text is written as numbered bytes, so it can be nothing but text."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"[{_lua(key)}] = {_lua(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "{" + ", ".join(map(_lua, value)) + "}"
    if isinstance(value, str):
        return '"' + "".join(f"\\{byte:03}" for byte in value.encode()) + '"'
    return str(value).lower()


def _medium(image: Path, work: Path, options: Options) -> tuple[list[str], dict[str, object]]:
    """MAME's options and the script's settings for a disk or a tape."""
    if options.slot not in _SLOTS:
        raise EmulatorError(f"an Apple II has no slot {options.slot} for a disk card; it may be 1 to 7")
    if target_of(image).medium == "tape":
        lines = [*(["CALL-151"] if options.roms else []), tape.TYPED_LINE]
        return ["-sl4", "", "-sl6", "", "-cass", str(image)], {
            "typed": [[_key(key) for key in line + emulator.RETURN] for line in lines],
            "load_seconds": round(tape.seconds(image.read_bytes())) + _LOAD_ALLOWANCE,
        }
    if options.write_protected:  # MAME never writes into an archive, whoever runs it
        with zipfile.ZipFile(work / "protected.zip", "w") as archive:
            archive.writestr("protected.dsk", image.read_bytes())
        image = work / "protected.zip"
    cards = {4: "", 6: "", options.slot: "diskiing"}
    arguments = [word for slot, card in cards.items() for word in (f"-sl{slot}", card)]
    if options.serial:
        arguments += ["-sl2", "ssc", "-sl2:ssc:rs232", "null_modem"]
        arguments += ["-bitb", f"socket.{LOOPBACK}:{options.serial}"]
    drive = f":sl{options.slot}:diskiing:0:525"
    return [*arguments, "-flop1", str(image)], {"typed": [], "load_seconds": _LOAD_ALLOWANCE, "drive": drive}


def _prepare(
    image: Path, work: Path, descriptor: Descriptor, options: Options, **settings: object
) -> list[str]:
    """Put the ROMs and the script in `work`, and give the command that keeps MAME's own files there.

    Screenshots and saved states go to the folder in which it is run.
    """
    program = find_tool("mame")
    image, work = image.resolve(), work.resolve()
    for name, content in rom_set(options.roms, disk=descriptor.medium == "disk").items():
        write_atomically(work / "roms" / _MACHINE / name, content)
    try:
        arguments, more = _medium(image, work, options)
    except OSError as error:
        raise EmulatorError(f"{image}: cannot be read: {error.strerror}") from error
    settings |= more | {
        "idle_address": descriptor.idle_address,
        "marks": options.marks,
        "message_address": files.text_row_address(_MESSAGE_ROW),
    }
    script = f"local settings = {_lua(settings)}\n{Path(__file__).with_suffix('.lua').read_text()}"
    write_atomically(work / "script" / "boot.lua", script.encode())
    for folder in ("cfg", "nvram", "input", "diff", "comment"):
        arguments += [f"-{folder}_directory", str(work / folder)]
    arguments += ["-snapshot_directory", ".", "-state_directory", "."]
    return [
        program, _MACHINE, "-noreadconfig", "-skip_gameinfo", "-homepath", str(work),
        "-rompath", str(work / "roms"), "-pluginspath", str(work / "script"), *arguments,
    ]  # fmt: skip


def window_command(image: Path, work: Path, options: Options, labels: Path | None) -> list[str]:
    """Prepare `work`, and give the command that opens a window in which the game loads by itself.

    With `labels`, from ld65's -Ln, the debugger opens too, and has each name as a comment on its address.
    """
    found = re.findall(
        r"^al ([0-9A-F]+) \.([A-Za-z]\w*)$", labels.read_text() if labels else "", re.MULTILINE
    )
    names: dict[int, str] = {}
    for address, name in found:
        if (place := int(address, 16)) not in _IO_SPACE and not name.startswith("LOCAL"):
            names[place] = f"{names[place]} {name}" if place in names else name
    descriptor = read_image(image).engine.descriptor
    command = _prepare(image, work, descriptor, options, window=True, labels=names, ram_seed=0, frameskip=0)
    if labels:
        write_atomically(work / "debugger.txt", b"go\n")
        command += ["-debugscript", str(work.resolve() / "debugger.txt")]
    else:
        command += ["-debugger", "none"]
    # Without -debug, MAME would wait for a key to say that the stand-in ROMs are not Apple's.
    return [*command, "-debug", "-window", "-nomaximize", "-resolution", "1120x840"]


class Mame(Emulator):
    """MAME without a window. RAM starts full of random bytes, from `ram_seed`."""

    ram_seed = 1
    extra_arguments: tuple[str, ...] = ()  # for MAME, to change the machine
    _process: Process | None = None

    def _ask(self, doing: str, *words: object) -> str:
        process = self._process
        if process is None:
            raise EmulatorError("MAME is not running")
        with process.deadline(self.options.deadline, doing):
            process.stdin.write(" ".join(map(str, words)).encode() + b"\n")
            while not (line := self._answers.readline()).startswith(b"@"):
                if not line:
                    raise EOFError
        verdict, _, answer = line.decode(errors="replace").strip().partition(" ")
        if verdict != "@ok":
            raise EmulatorError(answer)
        return answer

    def boot(self) -> float:
        self.close()
        command = _prepare(
            self.image, self.work, self.descriptor, self.options,
            window=False, ram_seed=self.ram_seed, frameskip=10,
        )  # fmt: skip
        command += ["-video", "none", "-sound", "none", "-nothrottle", *self.extra_arguments]
        headless = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        self._process = Process(command, self.work, environment=headless, pipes=True)
        self._answers = open(self._process.stdout.fileno(), "rb", closefd=False)  # noqa: SIM115
        seconds, *words = self._ask("loading", "boot").split()
        self.passed = list(zip(map(int, words[::2]), map(float, words[1::2]), strict=True))
        return float(seconds)

    def close(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError):
                process.stdin.write(b"quit\n")
            process.close(_CLOSING_SECONDS)
            self._answers.close()

    def press(self, key: str) -> None:
        self._ask(f"answering the key {key!r}", "press", *_key(key))

    def strike(self, key: str, seconds: float) -> None:
        """Press a key and run for some emulated time, whether or not the engine then waits for another."""
        self._ask(f"taking the key {key!r}", "strike", *_key(key))
        self.wait(seconds)

    def wait(self, seconds: float) -> None:
        """Let emulated time pass."""
        self._ask("running", "run", round(seconds * _FRAMES_A_SECOND))

    def clock(self) -> float:
        """Emulated seconds since power-on."""
        return float(self._ask("telling the time", "clock"))

    def read(self, address: int, count: int) -> bytes:
        if count and address < _IO_SPACE.stop and address + count > _IO_SPACE.start:
            raise EmulatorError("an Apple II has no RAM at $C000-$CFFF")
        return bytes.fromhex(self._ask("reading RAM", "read", address, count)) if count else b""

    def read_art(self, size: int) -> bytes:
        """The shape table for odd columns lies in a bank that the engine turns on only while it draws."""
        return super().read_art(size // 2) + bytes.fromhex(self._ask("reading RAM", "card", 0, size // 2))

    def _screen(self, kind: str) -> Image.Image:
        width, height = map(int, self._ask("drawing the screen", "screen", kind, "screen.raw").split())
        return Image.frombytes("RGB", (width, height), (self.work / "screen.raw").read_bytes(), "raw", "BGRX")

    def screenshot(self) -> Image.Image:
        return self._screen("colour").resize(_SCREEN, Image.Resampling.NEAREST)

    def picture(self) -> Image.Image:
        # Of a dot's two pixels this takes the second, which the palette bit's delay leaves lit.
        dots = self._screen("dots").convert("L").resize(_SCREEN, Image.Resampling.NEAREST)
        return dots.point(lambda value: value > 127)

    def text(self) -> list[str]:
        rows = read_text(self.picture(), GRAPHICS)
        if any(UNREADABLE in row for row in rows[:PANEL_ROW]):
            rows[:PANEL_ROW] = [" " * TEXT_COLUMNS] * PANEL_ROW
        return rows

    def reset(self, *, like_iie: bool = False) -> None:
        """With `like_iie`, RESET also turns the language card off, as it does on that machine."""
        self._ask("answering RESET", "reset", "off" if like_iie else "kept")

    def insert_disk(self, path: Path | None) -> None:
        self._ask("changing the disk", "disk", *([bytes(path.resolve()).hex()] if path else []))

    def insert_tape(self, path: Path, *, record: bool) -> None:
        self._ask("changing the tape", "tape", "record" if record else "play", bytes(path.resolve()).hex())


EMULATOR = Mame

"""The C64 in VICE: without a window for tests, and with one for players."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from PIL import Image

from pipeline.machines import emulator
from pipeline.machines.c64 import tape
from pipeline.machines.c64.monitor import Monitor
from pipeline.machines.c64.options import (
    OPEN_ROMS,
    firmware_arguments,
    is_tape,
    machine_arguments,
    vice_command,
)
from pipeline.machines.emulator import PANEL_ROW, TEXT_COLUMNS, TEXT_ROWS, Emulator, EmulatorError, Options
from pipeline.machines.media import read_image
from pipeline.machines.process import LOOPBACK, Process, free_port
from pipeline.model.image import Descriptor
from pipeline.support.files import write_atomically

NTSC_CLOCK = 1_022_727
LONGEST_LOAD = 300  # emulated seconds, after which a load has failed

_PETSCII = {
    emulator.UP: 0x91, emulator.DOWN: 0x11, emulator.LEFT: 0x9D, emulator.RIGHT: 0x1D,
    emulator.ESCAPE: 0x03, emulator.DELETE: 0x14,
}  # fmt: skip
_STICK_LINES = {emulator.UP: 1, emulator.DOWN: 2, emulator.LEFT: 4, emulator.RIGHT: 8, emulator.RETURN: 16}
_STICK_PORT, _CENTRED = 2, 0xFF
_MONITOR_STICK = "37"  # the device whose lines the monitor sets
_RANDOM_RAM = ("-raminitstartrandom", "256", "-raminitrepeatrandom", "256")  # so many bytes, in so many

_KERNAL_SCREEN = 0x0400
_KERNAL_CELLS = 1000
_FAILURE = re.compile(r"LOAD ERROR.*|\?[A-Z ]+ ERROR( IN \d+)?")  # from our loaders, or from BASIC
# As in asm/machines/c64/.
_MATRIX, _CODE_OFFSET = 0xDC00, 0x60
_PICTURE_MODE, _BITMAP_BIT = 0x0334, 0x20
_CIA2_TIMER_B, _CIA2_INTERRUPTS, _CIA2_CONTROL_B = 0xDD06, 0xDD0D, 0xDD0F

_FRAME_STEPS = 312 * 63 // 2  # at least a frame, since no instruction takes less than two cycles
_PICTURE_SIZE = (8 * TEXT_COLUMNS, 8 * TEXT_ROWS)
# Where the 24 rows begin in a frame, by its width and whether it is PAL. x64 gives the visible part alone.
_PICTURE_CORNERS = {
    (384, True): (32, 39),
    (384, False): (32, 27),
    (504, True): (136, 54),
    (520, False): (136, 35),
}
_TAPE_STOP, _TAPE_PLAY, _TAPE_RECORD = 0, 1, 4
_LOAD_TAPE = 'LOAD"",1,1'  # Open ROMs takes a plain LOAD to mean the disk
# Plain names, since the text monitor has no way to quote every path.
_TAPE_IN_USE, _DISK_IN_USE = "cassette-{}.tap", "disk.d64"


class Vice(Emulator):
    """Keys reach the KERNAL's buffer, not the keyboard's matrix, to which the monitor has no way."""

    programs = ("x64", "x64sc")  # the first that is installed runs; x64sc is exact to the cycle, and slower
    extra_arguments: tuple[str, ...] = ()

    def __init__(self, image: Path, work: Path, descriptor: Descriptor, options: Options) -> None:
        super().__init__(image, work, descriptor, options)
        self._process: Process | None = None
        self._link: Monitor | None = None
        self._tapes = 0
        self._recording: tuple[Path, Path] | None = None  # the file that VICE writes, and where it belongs

    @property
    def monitor(self) -> Monitor:
        if not self._link:
            raise EmulatorError("VICE is not running; call boot first")
        return self._link

    @contextmanager
    def _deadline(self, doing: str) -> Iterator[Monitor]:
        monitor = self.monitor
        assert self._process
        with self._process.deadline(self.options.deadline, doing):
            yield monitor

    def seconds(self) -> float:
        """Emulated time since power-on."""
        return self.monitor.cycles() / (tape.PAL_CLOCK if self.options.pal else NTSC_CLOCK)

    def wait(self, seconds: float) -> None:
        """Let emulated time pass."""
        with self._deadline("waiting") as monitor:
            end = self.seconds() + seconds
            while self.seconds() < end:
                monitor.run()

    def _launch(self) -> None:
        program = next(filter(shutil.which, self.programs), self.programs[-1])
        binary_port = free_port()
        while (text_port := free_port()) == binary_port:
            pass
        command = vice_command(
            program, "-console", *machine_arguments(self.options), "+sound", "-warp", "-seed", "1",
            *firmware_arguments(self.image, self.work, self.options),
            "-controlport2device", _MONITOR_STICK, *_RANDOM_RAM, *self.extra_arguments,
            "-binarymonitor", "-binarymonitoraddress", f"ip4://{LOOPBACK}:{binary_port}",
            "-remotemonitor", "-remotemonitoraddress", f"ip4://{LOOPBACK}:{text_port}",
        )  # fmt: skip
        if not is_tape(self.image):
            command += [f"-{self.options.device}", str(self.image.resolve())]
        self._process = Process(command, self.work)
        with self._process.deadline(self.options.deadline, "starting"):
            self._link = Monitor(self._process, binary_port, text_port)
            self._link.start()

    def boot(self) -> float:
        self.close()
        try:
            self._launch()
            with self._deadline("loading") as monitor:
                monitor.set_stick(_STICK_PORT, _CENTRED)
                monitor.power_cycle()  # so that the run does not depend on when the monitor was reached
                self._await_basic(1)
                if is_tape(self.image):
                    self.insert_tape(self.image, record=False)
                    monitor.type(f"{_LOAD_TAPE}\r".encode())
                else:
                    monitor.type(b'LOAD"*",%d,1\r' % self.options.device)
                    self._await_basic(2)
                    monitor.type(b"RUN\r")
                self._await_game()
                return self.seconds()
        except BaseException:
            self.close()
            raise

    def _kernal_screen(self) -> list[str]:
        """The rows of BASIC's screen that are not blank."""
        codes = (code & 0x3F for code in self.monitor.read(_KERNAL_SCREEN, _KERNAL_CELLS))
        text = "".join(chr(code if code >= 0x20 else code + 0x40) for code in codes)
        rows = (text[at : at + TEXT_COLUMNS].strip() for at in range(0, _KERNAL_CELLS, TEXT_COLUMNS))
        return [row for row in rows if row]

    def _check_loading(self) -> None:
        for row in self._kernal_screen():
            if _FAILURE.fullmatch(row):
                self.monitor.run()  # for the rest of the message
                raise EmulatorError(f"the C64 says: {next(filter(_FAILURE.match, self._kernal_screen()))}")
        if self.seconds() > LONGEST_LOAD:
            raise EmulatorError(f"the C64 had not loaded the game after {LONGEST_LOAD} s")

    def _await_basic(self, prompts: int) -> None:
        while self._kernal_screen().count("READY.") < prompts:
            self.monitor.run(_FRAME_STEPS)
            self._check_loading()

    def _await_game(self) -> None:
        for address in (self.descriptor.idle_address, *self.options.marks):
            self.monitor.stop_at(address)
        while not self._is_idle(address := self.monitor.run()):
            if address in self.options.marks:
                self.passed.append((address, self.seconds()))
            self._check_loading()

    def _is_idle(self, address: int) -> bool:
        return address == self.descriptor.idle_address

    def _run_until_idle(self) -> None:
        while not self._is_idle(self.monitor.run()):
            pass

    def close(self) -> None:
        process, link, self._process, self._link = self._process, self._link, None, None
        if not process:
            return
        try:
            if link and process.running:
                with suppress(EmulatorError), process.deadline(5, "quitting"):
                    link.quit()
        finally:
            process.close(grace=5 if link else 0)
            if link:
                link.close()
        self._keep_recording()

    def press(self, key: str) -> None:
        with self._deadline(f"acting on the key {key!r}") as monitor:
            monitor.type(bytes([_PETSCII.get(key, ord(key))]))
            self._run_until_idle()

    def strike(self, key: str, seconds: float) -> None:
        """Press a key and run for some emulated time, whether or not the engine then waits for another."""
        with self._deadline(f"taking the key {key!r}") as monitor:
            monitor.type(bytes([_PETSCII.get(key, ord(key))]))
        self.wait(seconds)

    def push_stick(self, direction: str) -> None:
        with self._deadline("acting on the joystick") as monitor:
            monitor.set_stick(_STICK_PORT, _CENTRED - sum(_STICK_LINES[part] for part in direction))
            # Long enough for the engine to take it, and too short for it to repeat.
            idle = any(self._is_idle(monitor.run(_FRAME_STEPS)) for _ in range(4))
            monitor.set_stick(_STICK_PORT, _CENTRED)
            if not idle:
                self._run_until_idle()
            monitor.run(_FRAME_STEPS)

    def reset(self) -> None:
        """The monitor has no RESTORE key, so a timer of the second CIA pulls the same line: the NMI."""
        with self._deadline("acting on RESTORE") as monitor:
            monitor.write_register(_CIA2_TIMER_B, b"\x20\x00")
            monitor.write_register(_CIA2_INTERRUPTS, b"\x82")  # let timer B interrupt
            monitor.write_register(_CIA2_CONTROL_B, b"\x19")  # run it once
            monitor.run(_FRAME_STEPS)
            monitor.write_register(_CIA2_INTERRUPTS, b"\x02")
            monitor.read(_CIA2_INTERRUPTS, 1, "io", as_processor=True)  # which lets go of the line

    def read(self, address: int, count: int) -> bytes:
        with self._deadline("reading memory") as monitor:
            return monitor.read(address, count) if count else b""

    def text(self) -> list[str]:
        codes = self.read(_MATRIX, TEXT_COLUMNS * TEXT_ROWS)
        text = "".join(chr(code - _CODE_OFFSET & 0x7F) for code in codes)
        first = PANEL_ROW if self.read(_PICTURE_MODE, 1)[0] & _BITMAP_BIT else 0
        rows = [text[row * TEXT_COLUMNS :][:TEXT_COLUMNS] for row in range(first, TEXT_ROWS)]
        return [" " * TEXT_COLUMNS] * first + rows

    def picture(self) -> Image.Image:
        with self._deadline("drawing a frame") as monitor:
            monitor.run(2 * _FRAME_STEPS)
            width, dots = monitor.display()
        if (width, self.options.pal) not in _PICTURE_CORNERS:
            raise EmulatorError(f"this VICE draws frames {width} dots wide; VICE 3.7 draws 384, 504 or 520")
        left, top = _PICTURE_CORNERS[width, self.options.pal]
        frame = Image.frombytes("L", (width, len(dots) // width), dots)
        return frame.crop((left, top, left + _PICTURE_SIZE[0], top + _PICTURE_SIZE[1]))

    def screenshot(self) -> Image.Image:
        picture = self.picture()
        with self._deadline("drawing a frame") as monitor:
            picture.putpalette(monitor.palette())
        return picture.convert("RGB")

    def insert_disk(self, path: Path | None) -> None:
        link = self.work / _DISK_IN_USE
        with self._deadline("changing the disk") as monitor:
            monitor.command(f"detach {self.options.device:x}")
            link.unlink(missing_ok=True)
            if path:
                link.symlink_to(path.resolve())
                if "Failed" in monitor.command(f'attach "{link.name}" {self.options.device:x}'):
                    raise EmulatorError(f"VICE does not take {path.name} for a disk")

    def insert_tape(self, path: Path, *, record: bool) -> None:
        with self._deadline("changing the tape") as monitor:
            monitor.command(f"tapectrl {_TAPE_STOP}")
            monitor.command("detach 1")
            self._keep_recording()
            self._tapes += 1
            copy = self.work / _TAPE_IN_USE.format(self._tapes)
            copy.write_bytes(tape.blank() if record else path.read_bytes())
            if "Failed" in monitor.command(f'attach "{copy.name}" 1'):
                raise EmulatorError(f"VICE does not take {path.name} for a tape")
            monitor.command(f"tapectrl {_TAPE_RECORD if record else _TAPE_PLAY}")
            if record:
                self._recording = copy, path

    def _keep_recording(self) -> None:
        if self._recording:
            (copy, path), self._recording = self._recording, None
            write_atomically(path, copy.read_bytes())


def window_command(image: Path, work: Path, options: Options, labels: Path | None) -> list[str]:
    """Prepare `work`, and give the command that opens the game in a window. It loads at full speed.

    The number pad is the joystick. With `labels`, VICE's monitor knows the engine's symbols.
    """
    work.mkdir(parents=True, exist_ok=True)
    idle = read_image(image).engine.descriptor.idle_address
    script = [f"trace exec ${idle:04x}", 'command 1 "warp off; delete 1"']
    if is_tape(image):  # VICE's autostart may type a plain LOAD
        script.append(f"tapectrl {_TAPE_PLAY}")
        loading = ["-keybuf", f"{_LOAD_TAPE.lower()}\\n", "-1"]
    else:
        loading = ["+autostart-warp", "+autostart-handle-tde", "-autostart"]
    if labels:
        script += labels.read_text().splitlines()
    (work / "monitor.txt").write_text("".join(f"{line}\n" for line in script))
    # VICE's own downloads bring the original ROMs along.
    options = replace(options, virtual_drive=not options.roms)  # our stand-in has only a part of DOS
    firmware = firmware_arguments(image, work, options) if options.roms or OPEN_ROMS.is_dir() else []
    return vice_command(
        "x64sc", *machine_arguments(options), *firmware, "-joydev2", "1", "+confirmonexit",
        "-moncommands", str((work / "monitor.txt").resolve()), "-warp", *loading, str(image.resolve()),
    )  # fmt: skip


EMULATOR = Vice

"""Emulated time from power-on to Anzio's title screen, on each medium, and the C64's saved games."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from dev.bench import media
from dev.bench.figures import Figure
from pipeline.build.image import image_contents
from pipeline.machines import APPLE2, ATARI, C64, Machine
from pipeline.machines.c64.emulator import Vice
from pipeline.machines.emulator import Emulator, EmulatorError, Options
from pipeline.machines.engines import engine_folder
from pipeline.machines.media import medium_for
from pipeline.model.scenario import Scenario
from pipeline.scenario.folder import find_scenario, load_scenario
from pipeline.toolchain.assembler import Symbols
from pipeline.verify import shell

_REVOLUTION_SECONDS = 0.2
_OFF_SPEEDS = (0.95, 1.05)
_OFF_DRIVE_SPEEDS = (0.97, 1.03)
_MOTOR_SECONDS = 5  # after which a 1541's has stopped

# Seconds on the original firmware: what release 0.1.0 took, and the target.
_ON_ORIGINALS = {
    "Apple disk": (6.0, 6.0),
    "Apple tape": (63, 63),
    "C64 disk": (86, 12),
    "C64 disk, saving": (15.8, 10),
    "C64 disk, saving over a game": (21.0, 10),
    "C64 disk, loading a game": (5.5, 3),
    "C64 disk, by the KERNAL": (86, 86),
    "C64 tape": (93, 93),
    "Atari disk": (25.5, 20),
    "Atari tape": (513, 450),
}


class _Load:
    """One image, booted. `passed` has each time that the loader came to one of the routines in `marks`."""

    def __init__(
        self, scenario: Scenario, roms: Path | None, machine: Machine, medium: str, *marks: str
    ) -> None:
        self.target = machine.target(medium)
        self.contents = image_contents(scenario, self.target)
        self.image = medium_for(self.target).write(self.contents)
        self.options = Options(roms=roms, pal=machine == C64)  # a .tap counts PAL cycles
        symbols = Symbols(engine_folder(scenario.rules, self.target) / "loader.dbg")
        names = {symbols[name]: name for name in marks}
        with self.machine(self.image, replace(self.options, marks=tuple(names))) as emulator:
            self.seconds = emulator.boot()
            self.passed = [(names[address], seconds) for address, seconds in emulator.passed]

    @contextmanager
    def machine(self, image: bytes, options: Options) -> Iterator[Emulator]:
        with TemporaryDirectory(prefix="hexpress-bench-") as work:
            path = Path(work, f"game.{self.target.extension}")
            path.write_bytes(image)
            descriptor = self.contents.engine.descriptor
            with self.target.machine.emulator(path, Path(work), descriptor, options) as emulator:
                yield emulator

    def failures_off_speed(self, name: str, at_speed: Callable[[bytes, float], bytes]) -> Figure:
        failures = 0
        for speed in _OFF_SPEEDS:
            try:
                with self.machine(at_speed(self.image, speed), self.options) as emulator:
                    emulator.boot()
            except EmulatorError:
                failures += 1
        return Figure(f"{name}, 5% slow and 5% fast", failures, "failed loads", 0)

    def figure(self, on_free_firmware: Figure) -> Figure:
        """The release's figures hold for the original firmware alone."""
        if not self.options.roms:
            return on_free_firmware
        baseline, target = _ON_ORIGINALS[name := on_free_firmware.name]
        return Figure(name, on_free_firmware.value, "s", target, baseline, "release 0.1.0")

    def by_our_loader(self, name: str, seconds: float) -> Figure:
        """For what the C64's fast loader does, the target holds on any firmware."""
        return self.figure(Figure(name, seconds, "s", _ON_ORIGINALS[name][1]))

    def share(self, name: str, share: float, baseline: float, baseline_name: str) -> Figure:
        return self.figure(Figure(name, self.seconds, "s", share * baseline, baseline, baseline_name))


def _apple(anzio: Scenario, roms: Path | None) -> Iterator[Figure]:
    disk = _Load(anzio, roms, APPLE2, "disk", "load", "make_moves")
    tracks, limit, times = media.dsk_tracks(disk.image), "one revolution a track", dict(disk.passed)
    yield disk.figure(Figure("Apple disk", disk.seconds, "s", 6, tracks * _REVOLUTION_SECONDS, limit))
    revolutions = (times["make_moves"] - times["load"]) / _REVOLUTION_SECONDS
    yield Figure("Apple disk, reading", revolutions / tracks, "revolutions a track", 1.5, 1, "the limit")
    tape = _Load(anzio, roms, APPLE2, "tape")
    yield tape.share("Apple tape", 1 / 4, media.wav_baseline(tape.contents), "the monitor's format")
    yield tape.failures_off_speed("Apple tape", media.wav_at_speed)


def _c64_games(disk: _Load) -> Iterator[Figure]:
    """Each from the slot's key to the next wait for a key, with the drive at rest before."""
    with disk.machine(disk.image, disk.options) as vice:
        assert isinstance(vice, Vice)
        vice.boot()
        shell.go_to_setup(vice)
        vice.type("PBG")
        for name, item, keys in (
            ("saving", "S", "1"),
            ("saving over a game", " S", "1Y"),
            ("loading a game", " L", "1"),
        ):
            vice.type(item)
            vice.wait(_MOTOR_SECONDS)
            start = vice.seconds()
            vice.type(keys)
            seconds = vice.seconds() - start
            shell.expect(vice, "The game is saved." if "S" in item else "Turn")
            yield disk.by_our_loader(f"C64 disk, {name}", seconds)


def _c64(anzio: Scenario, roms: Path | None) -> Iterator[Figure]:
    disk = _Load(anzio, roms, C64, "disk")
    yield disk.by_our_loader("C64 disk", disk.seconds)
    for speed in _OFF_DRIVE_SPEEDS:
        with disk.machine(disk.image, replace(disk.options, drive_speed=speed)) as emulator:
            name = f"C64 disk, at {speed:.0%} of the drive's speed"
            yield Figure(name, emulator.boot(), "s", None, disk.seconds, "at the right speed")
    yield from _c64_games(disk)
    with disk.machine(media.d64_for_a_stranger(disk.image), disk.options) as emulator:
        yield disk.figure(Figure("C64 disk, by the KERNAL", emulator.boot(), "s"))
    tape = _Load(anzio, roms, C64, "tape")
    yield tape.share("C64 tape", 1 / 6, media.tap_baseline(tape.contents), "the KERNAL's format")
    yield tape.failures_off_speed("C64 tape", media.tap_at_speed)


def _atari(anzio: Scenario, roms: Path | None) -> Iterator[Figure]:
    disk = _Load(anzio, roms, ATARI, "disk")
    yield disk.figure(Figure("Atari disk", disk.seconds, "s"))
    tape = _Load(anzio, roms, ATARI, "tape")
    yield tape.share("Atari tape", 0.7, media.cas_baseline(tape.contents), "unpacked records")


def measure(roms: Path | None) -> Iterator[Figure]:
    anzio = load_scenario(find_scenario("anzio"))
    for machine in (_apple, _c64, _atari):
        yield from machine(anzio, roms)

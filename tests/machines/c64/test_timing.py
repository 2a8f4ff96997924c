"""The margins of the C64's timed loops, counted on a bare 6502. docs/verify.md has them in a table."""

from bisect import bisect
from functools import partial
from itertools import accumulate, pairwise
from random import Random

import pytest

from pipeline.machines.c64 import tape as tap
from tests.harness.bare_machine import Clocked
from tests.harness.media import D64, TAP

PORT, RASTER, VIC_CONTROL = 0x01, 0xD012, 0xD011
KEY_ROWS, CIA1_INTERRUPTS, TIMER, CIA2_INTERRUPTS, TIMER_CONTROL = 0xDC01, 0xDC0D, 0xDD04, 0xDD0D, 0xDD0E


def with_recorder(machine):
    """PLAY is down, and no key. Each timer of the second CIA runs once or on; reading a flag clears it."""
    due = [None, None]

    def period(timer):
        return int.from_bytes(machine.get(TIMER + 2 * timer, 2), "little") + 1

    def start(timer, cycle, _):
        due[timer] = cycle + period(timer) + 2

    def flag(timer, cycle):
        if due[timer] is None or cycle < due[timer]:
            return 0
        due[timer] = None if machine.ram[TIMER_CONTROL + timer] & 8 else due[timer] + period(timer)
        return 1 << timer

    machine.writes |= {TIMER_CONTROL + timer: partial(start, timer) for timer in (0, 1)}
    machine.reads[CIA2_INTERRUPTS] = lambda cycle: flag(0, cycle) | flag(1, cycle)
    machine.reads[KEY_ROWS] = lambda _: 0xFF
    machine.reads[PORT] = lambda _: machine.ram[PORT] & ~0x10


def play_pulses(machine, pulses, speed):
    ends, taken = [*accumulate(8 * pulse / speed for pulse in pulses)], [0]

    def flag(cycle):
        before, taken[0] = taken[0], bisect(ends, cycle)
        return 0x10 * (taken[0] > before)

    with_recorder(machine)
    machine.reads[CIA1_INTERRUPTS] = flag


# The C64's clocks differ by 3.8%, so the tape is 5% off its speed on either.
@pytest.mark.parametrize("speed", [0.95 / 1.038, 1.05])
@pytest.mark.parametrize("stage", ["first", "boot"])
def test_the_c64_s_loaders_read_a_tape_that_is_off_speed(stage, speed):
    data = Random(1).randbytes(1500)
    if stage == "first":
        machine = Clocked(TAP, 0x326, stage)
        machine.put(0xFF8A, b"\x60")  # the KERNAL's RESTOR
        play_pulses(machine, tap._record(1, data), speed)
        assert machine.call("read_loader", until=["loader_start", 0xFF84]) == "loader_start"
        assert machine.get("loader_start", len(data)) == data
    else:
        machine = Clocked(TAP, 0x80D, stage)
        machine.put("packed", b"\xf0\x3f")
        machine.put("progress_step", [1])  # so that the band grows at every page
        machine.call("start_medium")
        machine.cpu.processorCycles = 0
        play_pulses(machine, tap._record(2, data), speed)
        assert machine.call("fetch_file", until=["give_up"]) is None
        assert machine.get(0x3FF0, len(data)) == data


@pytest.mark.parametrize("speed", [0.85, 1.15])
def test_the_c64_reads_a_saved_game_that_is_off_speed(speed):
    machine = Clocked(TAP)
    game = Random(1).randbytes(machine.symbols["save_size"])
    play_pulses(machine, tap._record(0x80, game), speed)
    machine.call("read_save")
    assert (machine.cpu.a, machine.get("checkpoint", len(game))) == (0, game)


def test_the_c64_writes_each_pulse_near_its_length():
    machine, edges = Clocked(TAP), []
    game = Random(1).randbytes(machine.symbols["save_size"])
    machine.put("saved_game", game)
    machine.writes[PORT] = lambda cycle, value: (value ^ machine.ram[PORT]) & 8 and edges.append(cycle)
    with_recorder(machine)
    machine.call("write_save", most=40_000_000)
    wanted = [8 * pulse for pulse in tap._record(0x80, game)[-8 * len(game) : -8]]
    pulses = [later - earlier for earlier, later in pairwise(edges[::2])][-len(wanted) - 7 : -7]
    assert pulses == pytest.approx(wanted, rel=0.03)


@pytest.mark.parametrize("line_cycles", [63, 65])
def test_the_c64_changes_to_text_between_the_picture_and_the_panel(line_cycles):
    """The stores must come after the picture's last dot, in cycle 58, and before the next line's 12th."""
    found, blackened = [], []
    for start in range(line_cycles):
        machine = Clocked(D64)
        last_line = machine.symbols["SPLIT_LINE"] - 1
        machine.cpu.processorCycles = (last_line - 2) * line_cycles + start
        machine.reads[RASTER] = lambda cycle: (cycle + 3) // line_cycles
        stores, backgrounds = machine.log(VIC_CONTROL), machine.log(0xD021)
        machine.call("split_screen")
        blackened.append(backgrounds[0][0] + 3 - last_line * line_cycles + 1)
        found.append(stores[0][0] + 3 - last_line * line_cycles + 1)
    assert 58 + 4 <= min(found) <= max(found) <= line_cycles + 12 - 6
    assert 58 + 4 <= min(blackened) <= max(blackened) <= line_cycles + 12 - 2


BUS, SERIAL_PORT = 0x1800, 0xDD00
CLOCK, DATA = 0, 1


class Cable:
    """The engine and the drive's program, each on its own clock. A change of a line takes `lag` µs."""

    def __init__(self, megahertz, lag):
        self.c64, self.drive = Clocked(D64), Clocked(D64, 0x502, "drive")
        pages = self.drive.get(0x502, 4 * 253)
        for page in range(1, 4):
            self.drive.put(0x402 + page * 0x100, pages[page * 253 :][:253])
        self._rates, self._lag = {self.c64: megahertz, self.drive: 1}, lag
        self._pulls = {end: [(-1e9, (0, 0))] for end in self._rates}
        self._wire(self.c64, SERIAL_PORT, (0x10, 0x20), lambda out, c, d: out | (not c) << 6 | (not d) << 7)
        self._wire(self.drive, BUS, (0x08, 0x02), lambda out, c, d: out | c << 2 | d)

    def _time(self, end):
        """Of the last cycle of the instruction in hand, if that uses a port."""
        return (end.cpu.processorCycles + 4) / self._rates[end]

    def _wire(self, end, port, outputs, reading):
        def read(_):
            now = self._time(end) - self._lag
            ends = [next(pull for at, pull in reversed(pulls) if at <= now) for pulls in self._pulls.values()]
            own = end.ram[port] & (0x3F if end is self.c64 else 0x1A)
            return reading(own, *(any(pull[line] for pull in ends) for line in (CLOCK, DATA)))

        def write(_, value):
            self._pulls[end].append((self._time(end), [value & mask for mask in outputs]))

        end.reads[port], end.writes[port] = read, write

    def run(self, routine, a, drive_routine):
        """Until the C64's routine has returned. The drive goes on to serve."""
        for end, start, then in (
            (self.c64, routine, 0xFFFF),
            (self.drive, drive_routine, self.drive.symbols["serve"]),
        ):
            end.cpu.stPushWord(then - 1)
            end.cpu.pc, end.cpu.a = end.symbols[start], a
        while self.c64.cpu.pc != 0xFFFF:
            min(self._rates, key=self._time).cpu.step()
            assert self.c64.cpu.processorCycles < 200_000


GCR = [0x0A, 0x0B, 0x12, 0x13, 0x0E, 0x0F, 0x16, 0x17, 0x09, 0x19, 0x1A, 0x1B, 0x0D, 0x1D, 0x1E, 0x15]
CLOCKS = [
    0.985248 * 0.995,
    1.022727 * 1.005,
]  # PAL's and NTSC's, each half a percent further from the drive's


def received(megahertz, lag, data):
    cable = Cable(megahertz, lag)
    cable.drive.put("high_codes", [GCR[byte >> 4] for byte in data])
    cable.drive.put("low_codes", [GCR[byte & 15] for byte in data])
    cable.c64.put("link_buffer", b"\0\xc0")
    cable.c64[SERIAL_PORT] = 0x14
    cable.c64.cpu.processorCycles = 40
    cable.run("receive", 0, "send")
    return cable.c64.get(0xC001, 255) + bytes([cable.c64.cpu.a])


@pytest.mark.parametrize("megahertz", CLOCKS)
def test_the_drive_s_bytes_arrive_if_the_lines_lag_a_microsecond(megahertz):
    data = Random(1).randbytes(256)
    assert [received(megahertz, lag, data) == data for lag in (0, 0.5, 1, 3)] == [True, True, True, False]


@pytest.mark.parametrize("lag", [0, 3])
@pytest.mark.parametrize("megahertz", CLOCKS)
def test_a_block_reaches_the_drive_if_the_lines_lag_three_microseconds(megahertz, lag):
    cable, data = Cable(megahertz, lag), Random(1).randbytes(256)
    cable.c64.put("disk_block", data)
    cable.c64.put("link_sector", [5, 20])
    cable.run("ask", 0x90, "serve")
    assert cable.drive.run(until=["run_job"], most=200) == "run_job"
    assert (cable.drive.get("request", 3), cable.drive.get("high_codes", 256)) == (bytes([5, 20, 0x90]), data)

"""A battle between MAME and VICE, whose serial cards are joined through this process."""

import os
import socket
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random

import pytest

from pipeline.build.image import press
from pipeline.layout.saves import digest
from pipeline.machines.emulator import ESCAPE, RETURN, Options
from pipeline.machines.engines import build_engine
from pipeline.machines.process import LOOPBACK
from pipeline.verify import shell
from pipeline.verify.lockstep import state_of
from tests.harness.lines import Cable, Modems
from tests.harness.live import PROMPT
from tests.harness.media import D64, DSK
from tests.harness.player import HAND_OVER, OPTIONS, Player
from tests.harness.scenarios import bundled, edit, template

SLICE = 0.1  # emulated seconds that each machine runs in its turn
SEED = 11
_WAITING_FOR_KEY = 8  # in the status block


class Station:
    """An emulator, and the socket that is its card's line."""

    def __init__(self, running, scenario, target, folder, **options):
        self.server, self.socket = running.enter_context(socket.create_server((LOOPBACK, 0))), None
        self.server.setblocking(False)
        image, descriptor = (
            folder / f"game.{target.extension}",
            build_engine(scenario.rules, target).descriptor,
        )
        image.write_bytes(press(scenario, target))
        roms = os.environ.get("HEXPRESS_TEST_ROMS")
        options = Options(serial=self.server.getsockname()[1], roms=roms and Path(roms), **options)
        self.emulator = target.machine.emulator(image, folder / str(target), descriptor, options)
        running.enter_context(self.emulator).boot()
        shell.go_to_setup(self.emulator)
        self._running, self._arrived = running, bytearray()

    def arrive(self, when, byte, baud):
        self._arrived.append(byte)

    def trade(self):
        """Hands over what has arrived, and returns what has been sent."""
        with suppress(BlockingIOError):
            self.socket = self._running.enter_context(self.server.accept()[0])
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        arrived, self._arrived = self._arrived, bytearray()
        with suppress(BlockingIOError):
            if self.socket:
                self.socket.sendall(b"" if self.wants_key else arrived)
                return self.socket.recv(0x1000, socket.MSG_DONTWAIT)
        return b""

    @property
    def wants_key(self):
        return self.emulator.read(self.emulator.descriptor.status_address + _WAITING_FOR_KEY, 1)[0]

    def screen(self):
        return " ".join(" ".join(self.emulator.text()).split())


class Match:
    """The first station hosts, and has the first side."""

    def __init__(self, stations, line):
        self.stations, self.line, self.now = stations, line, 0.0
        self.wires = [line.attach(index, station) for index, station in enumerate(stations)]
        self.sent = [0, 0]

    def run(self, until):
        """A machine that waits for a key stands still."""
        end = self.now + 300
        while not until():
            assert self.now < end, [station.screen() for station in self.stations]
            self.now += SLICE
            self.line.tick(self.now)
            for index, station in enumerate(self.stations):
                self._trade(index)
                if not station.wants_key:
                    station.emulator.wait(SLICE)
                    self._trade(index)

    def _trade(self, index):
        for byte in self.stations[index].trade():
            self.sent[index] += 1
            self.wires[index](self.now, byte, 9600)

    def strike(self, index, key):
        """A key that may lead to the line."""
        self.stations[index].emulator.strike(key, SLICE)

    def until_key(self, index):
        self.run(lambda: self.stations[index].wants_key)
        return self.stations[index].screen()

    def connect(self):
        host, caller = (station.emulator for station in self.stations)
        shell.type_seed(host, SEED)
        by_modem = isinstance(self.line, Modems)
        for emulator in (host, caller):
            emulator.type("POKBB" + "M" * by_modem)
        self.strike(0, "H")
        if by_modem:
            caller.type("C" + self.line.number)
        self.strike(1, RETURN if by_modem else "C")

    def take_turn(self, index):
        """Up to the map or the result. Returns the screens on the way."""
        screens, station = [], self.stations[index]
        while "New battle" not in (screen := self.until_key(index)):
            screens.append(screen)
            if station.emulator.read(station.emulator.descriptor.status_address, 1)[0]:
                break
            self.strike(index, "B" if HAND_OVER in screen else " ")
        return screens

    def pass_on(self, index, line):
        while PROMPT not in self.until_key(index):
            self.strike(index, " ")
        self.stations[index].emulator.type(line)
        self.strike(index, RETURN)


def play(scenario, targets, line, folder, **options):
    """The computer gives each side's orders in its player's place, as it does for two people on sim."""
    sim, orders = Player(scenario).start(SEED, ("human", "human")), "CY"
    with ExitStack() as running:
        match = Match([Station(running, scenario, each, folder, **options) for each in targets], line)
        match.connect()
        hand_overs, is_passed = 0, False
        while not sim.at_result:
            sim.take_over()
            side = sim.peek("ordering_side")
            emulator, screens = match.stations[side].emulator, match.take_turn(side)
            assert state_of(emulator) == sim.state()
            assert any(f"MOVE {hand_overs}" in screen for screen in screens) == is_passed
            sim.type(orders)
            sim.settle()
            emulator.press(orders[0])
            match.strike(side, orders[1])
            if is_passed := sim.at_result or sim.peek("ordering_side") != side:
                hand_overs += 1
                match.pass_on(side, f"MOVE {hand_overs}")
                if hand_overs == 2:
                    cut_in_the_middle(match, side)
        for index in (1 - side, side):
            match.take_turn(index)
            assert match.stations[index].emulator.text() == sim.text()
        digests = [digest(state_of(station.emulator)) for station in match.stations]
    assert digests == [sim.digest()] * 2
    assert hand_overs > 2 and line.damaged
    return (
        f"{hand_overs} hand-overs, {line.damaged} damaged bytes and a cut in {match.now:.0f} s: {digests[0]}"
    )


def cut_in_the_middle(match, sender):
    """Meanwhile the Apple is RESET, and the sender saves its game."""
    before, emulator = match.sent[sender], match.stations[sender].emulator
    match.run(lambda: match.sent[sender] > before + 500)
    match.line.cut()
    apple = [station.emulator.descriptor.machine for station in match.stations].index("apple2")
    match.stations[apple].emulator.reset()
    match.pass_on(apple, "")
    end = match.now + 4
    match.run(lambda: match.now > end)
    match.strike(sender, ESCAPE)
    assert OPTIONS in match.until_key(sender)
    emulator.type("S1")
    shell.expect(emulator, "The game is saved.")
    emulator.type(" B")
    match.line.mend()
    match.pass_on(sender, "MOVE 2")


def test_a_battle_by_modem_with_noise_and_a_cut_ends_as_on_sim(tmp_path, record_property):
    scenario = edit(template("island"), "settings", last_turn=2)
    record_property("figures", play(scenario, (DSK, D64), Modems(Random(1), 0.001), tmp_path))


@pytest.mark.soak
@pytest.mark.parametrize("kind", [Cable, Modems])
@pytest.mark.parametrize("targets", [(DSK, D64), (D64, DSK)], ids=["apple2-hosts", "c64-hosts"])
def test_a_bundled_battle(kind, targets, tmp_path, record_property):
    figures = play(bundled("okinawa"), targets, kind(Random(2), 0.001), tmp_path, pal=kind is Cable)
    record_property("figures", figures)

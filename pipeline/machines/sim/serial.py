"""Sim's serial port, which loses whatever a polled 6551 would. Its other half is the engine's serial.s."""

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pipeline.machines.sim.emulator import Sim

CLOCK = 1_000_000  # cycles a second
_BITS_SENT, _BITS_RECEIVED = 12, 10  # the time of a byte, as the driver spaces them, and at the least
_LOWEST_BAUD = 300
_LOADING = 1.5  # seconds, for the overlay that opens the port

Wire = Callable[[float, int, int], None]  # takes a byte: when it has gone, its value, and its baud


class SerialPort:
    """Making one fits it to a Sim, whose menus then offer the link. `card` is the port that has one, if any.

    It has a clock of its own, in seconds. While the engine is `listening`, `listen` lets it run on.
    """

    most_at_once = 255  # bytes that the engine takes between two stops; with 1, the time of each is exact

    def __init__(self, sim: "Sim", card: int | None = 0, wire: Wire = lambda when, byte, baud: None) -> None:
        self.sim, self.card, self.wire, sim.port = sim, card, wire, self
        self.now, self.listening, self.lost = 0.0, False, 0
        self.baud = 0  # until the port is opened
        self._coming = deque[tuple[float, int]]()
        self._cycles = sim.cycles
        sim.poke("link_gate", sim.symbols["MENU_LINK"])

    def arrive(self, when: float, byte: int, baud: int) -> None:
        """Put a byte on the line to this port. At another speed it is garbled."""
        earliest = self._coming[-1][0] + _BITS_RECEIVED / baud if self._coming else 0
        if self.baud:
            self._coming.append(
                (max(when, earliest, self.now * self.listening), byte if baud == self.baud else 0xF8)
            )

    def reset(self) -> None:
        """As the line of RESET does to the chip."""
        self.baud, self.listening = 0, False
        self._coming.clear()

    def serve(self, asked: int) -> int:
        """The answer to what the engine asks."""
        symbols = self.sim.symbols
        self.catch_up()
        if asked == symbols["OPEN_PORT"] and self.sim.peek("link_port") == self.card:
            self.baud = _LOWEST_BAUD << self.sim.peek("link_speed")
            self.now += _LOADING
        self.listening = asked == symbols["LISTEN"]
        return self.sim.peek("link_port") != self.card

    def catch_up(self) -> None:
        """Take account of all that the engine has done since it last stopped."""
        sim = self.sim
        sent, _, taken = sim.read("sent_count", 3)
        for _ in range(min(taken, len(self._coming))):
            self.now = max(self.now, self._coming.popleft()[0])
        if taken <= 1:  # the work on more has been done while they came
            self.now += max(0, sim.cycles - self._cycles) / CLOCK
        self._cycles = sim.cycles
        for byte in sim.read("bytes_sent", sent) if self.baud else b"":
            self.now += _BITS_SENT / self.baud
            self.wire(self.now + _BITS_RECEIVED / self.baud, byte, self.baud)
        sim.write("sent_count", bytes(3))

    def listen(self) -> None:
        """Give the engine the next run of bytes, or one listen's silence."""
        coming, patience = self._coming, 1 / self.sim.symbols["LISTENS_A_SECOND"]
        while len(coming) > 1 and coming[1][0] < self.now:  # the chip holds one byte
            del coming[1]
            self.lost += 1
        run, last = bytearray(), self.now
        for when, byte in coming:
            if when > last + patience or len(run) == self.most_at_once:
                break
            run.append(byte)
            last = when
        self.now += 0 if run else patience
        self.sim.write("bytes_come", bytes(run))
        self.sim.poke("come_count", len(run))
        self.listening = False
        self.sim.go_on("listening")
        self.catch_up()

"""What lies between two serial ports: a cable or a pair of Hayes modems, with noise and cuts.

An end is anything with `arrive(when, byte, baud)`. Times are in seconds.
"""

from functools import partial

GUARD_TIME, RING_TIME, HANDSHAKE, NO_ANSWER = 1, 3, 2, 20


class Cable:
    """Each byte has the chance `noise` of being changed, lost or doubled. While `is_cut`, all are lost."""

    lag = 0  # from one end to the other

    def __init__(self, dice, noise=0.0):
        self.dice, self.noise, self.is_cut = dice, noise, False
        self.ends, self.damaged = [None, None], 0

    def attach(self, index, end):
        """Returns where that end's bytes go."""
        self.ends[index] = end
        return partial(self.send, index)

    def send(self, index, when, byte, baud):
        self.carry(index, when, byte, baud)

    def carry(self, index, when, byte, baud):
        arriving = [] if self.is_cut or not self.ends[1 - index] else [byte]
        if arriving and self.dice.random() < self.noise:
            self.damaged += 1
            other = self.dice.randrange(0x100)
            arriving = self.dice.choice([[], [byte ^ 1 << other % 8], [other], [byte, other]])
        for each in arriving:
            self.ends[1 - index].arrive(when + self.lag, each, baud)

    def cut(self):
        self.is_cut = True

    def mend(self):
        self.is_cut = False

    def tick(self, now):
        """Nothing happens of itself."""


class _Modem:
    def __init__(self):
        self.state, self.since = "idle", 0  # or dialling, answering, online, escaped, hanging up
        self.answers_itself = True
        self.baud, self.typed, self.last_byte, self.pluses, self.rang = 0, bytearray(), -9, 0, -9


class Modems(Cable):
    """The second dials `number` to reach the first, or the first to reach the second.

    As on a telephone line, +++ needs its silences, and any character ends a call that is not yet connected.
    As Zimodem does until S0 is 0, one that answers by itself says CONNECT and yet goes on taking commands.
    """

    hang_up_time = 0  # during which a modem is deaf

    def __init__(self, dice, noise=0.0, number="BBS.EXAMPLE:6400"):
        super().__init__(dice, noise)
        self.number, self.modems, self.dialled, self.calls = number, [_Modem(), _Modem()], 0, 0

    @property
    def states(self):
        return [modem.state for modem in self.modems]

    def _say(self, index, when, words, state=None):
        modem = self.modems[index]
        if state:
            modem.state, modem.since = state, when
        for byte in f"\r\n{words}\r\n".encode() if modem.baud else b"":
            self.ends[index].arrive(when, byte, modem.baud)

    def send(self, index, when, byte, baud):
        modem = self.modems[index]
        may_escape = modem.pluses or when - modem.last_byte >= GUARD_TIME
        modem.pluses = modem.pluses + 1 if byte == ord("+") and may_escape else 0
        modem.baud, modem.last_byte = baud, when
        if modem.state == "online":
            if self.modems[1 - index].state == "online":
                self.carry(index, when, byte, self.modems[1 - index].baud)
        elif modem.state in ("dialling", "answering"):
            self._say(index, when, "NO CARRIER", "idle")
        elif modem.state != "hanging up":
            self.ends[index].arrive(when, byte, baud)
            if byte != ord("\r"):
                modem.typed.append(byte)
                return
            _, found, command = modem.typed.decode("latin-1").partition("AT")
            modem.typed.clear()
            if found:
                self._obey(index, when, command)

    def _obey(self, index, when, command):
        modem, other = self.modems[index], self.modems[1 - index]
        self.dialled += command.startswith("DT")
        if command == "H":
            if modem.state == "escaped" and other.state in ("online", "escaped"):
                self._say(1 - index, when, "NO CARRIER", "idle")
            if modem.state == "escaped" and self.hang_up_time:
                modem.state, modem.since = "hanging up", when
            else:
                self._say(index, when, "OK", "idle")
        elif command in ("", "V1", "S0=0"):
            modem.answers_itself &= command != "S0=0"
            self._say(index, when, "OK")
        elif modem.state != "idle" or (command != "A" and not command.startswith("DT")):
            self._say(index, when, "ERROR")
        elif command == "A":
            modem.state, modem.since = "answering", when
        elif command[2:] != self.number or self.is_cut:
            self._say(index, when + 1, "NO CARRIER")
        elif other.state != "idle":
            self._say(index, when + 1, "BUSY")
        else:
            modem.state, modem.since = "dialling", when

    def cut(self):
        super().cut()
        now = max(modem.last_byte for modem in self.modems)
        for index, modem in enumerate(self.modems):
            if modem.state != "idle":
                self._say(index, now, "NO CARRIER", "idle")

    def tick(self, now):
        for index, (modem, other) in enumerate([self.modems, self.modems[::-1]]):
            if modem.state == "online" and modem.pluses == 3 and now - modem.last_byte >= GUARD_TIME:
                self._say(index, now, "OK", "escaped")
            elif modem.state == "answering" and now - modem.since >= HANDSHAKE and other.state == "dialling":
                self.calls += 1
                for each in (0, 1):
                    self._say(each, now, f"CONNECT {modem.baud}", "online")
            elif modem.state in ("dialling", "answering") and now - modem.since >= NO_ANSWER:
                self._say(index, now, "NO CARRIER", "idle")
            elif modem.state == "hanging up" and now - modem.since >= self.hang_up_time:
                self._say(index, now, "OK", "idle")
            elif modem.state == "idle" and other.state == "dialling" and modem.answers_itself:
                self._say(index, now, "CONNECT 2", "escaped")
                self._say(1 - index, now, "CONNECT 1", "online")
            elif modem.state == "idle" and other.state == "dialling" and now - modem.rang >= RING_TIME:
                modem.rang = now
                self._say(index, now, "RING")

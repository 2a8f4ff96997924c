"""Two people at two sims, with a line between them."""

from pipeline.machines.emulator import RETURN
from pipeline.machines.sim.serial import SerialPort
from tests.harness.lines import Modems
from tests.harness.player import HAND_OVER, Player

HOST, CALLER = "H", "C"
PROMPT = "Type a line to go with the game"
_PATIENCE = 900  # seconds, for anything to happen


class Pair:
    """The first machine hosts. `scenarios` has one for both, or one for each."""

    def __init__(self, line, *scenarios, kind=Player):
        self.line, self.players, self._kind = line, [None, None], kind
        self._scenarios, self.now = (scenarios * 2)[:2], 0.0
        for index in (0, 1):
            self.switch_on(index)

    def switch_on(self, index):
        """Or off and on again. The disk stays."""
        old = self.players[index]
        player = self.players[index] = self._kind(self._scenarios[index], old.saves if old else None)
        port = SerialPort(player)
        port.wire, port.now = self.line.attach(index, port), self.now
        player.to_setup()
        return player

    def type(self, index, keys):
        player = self.players[index]
        for key in keys:
            port = player.port
            if port.listening:
                player.press_while_busy(key)
                self.run_until(lambda: not player.peek("pending_key"))
            else:
                port.now = max(port.now, self.now)
                player.press(key)
                port.catch_up()

    def link(self, index, side=None, role=None, baud=9600):
        """From the set-up or the game's menu."""
        player, role = self.players[index], role or (HOST, CALLER)[index]
        by_modem, is_new = isinstance(self.line, Modems), player.sees("Begin the battle")
        player.press("K")
        wanted = {"B": f"Baud: {baud} ", "M": "Line: modem" if by_modem else "cable"}
        if side is not None:
            wanted["S"] = f"Your side: {player.scenario.prose.side_names[side]}"
        for key, words in wanted.items():
            player.press_until(key, lambda words=words: words in "".join(player.text()))
        self.type(index, role)
        if role == CALLER and by_modem:
            self.type(index, ("" if player.sees(self.line.number) else self.line.number) + RETURN)
        elif role == HOST and is_new:
            self.type(index, player.hooks.setup_keys)

    def begin(self, seed=7, side=0, **settings):
        self.players[0].type(f"N{seed}{RETURN}")
        self.link(0, side, **settings)
        self.link(1, **settings)

    def reset(self, index):
        player = self.players[index]
        player.port.reset()
        player.reset()
        player.poke("waiting_for_key", not player.port.listening)

    def step(self):
        """Let the machine that is behind in time listen once. Returns whether either listens."""
        if ports := [player.port for player in self.players if player.port.listening]:
            port = min(ports, key=lambda port: port.now)
            self.now = max(self.now, port.now)
            self.line.tick(self.now)
            port.listen()
        return bool(ports)

    def run_until(self, arrived):
        end = self.now + _PATIENCE
        while not arrived():
            assert self.step() and self.now < end, "\n".join(player.screen() for player in self.players)

    def run_for(self, seconds):
        end = self.now + seconds
        while self.now < end and self.step():
            pass

    def go_on(self, index):
        """Press the key that leads on, unless the machine listens, or is at the map or the result."""
        player = self.players[index]
        if player.port.listening or player.at_map or (player.at_result and player.sees("New battle")):
            return False
        key = RETURN if player.sees(PROMPT) else "B" if player.sees(HAND_OVER) else player.hooks.go_on_key
        assert not player.sees("refused") and not player.sees("Back to the battle"), player.screen()
        self.type(index, key)
        return True

    def next_to_order(self, meddle=lambda: None):
        """Which machine comes to the map; or None, once both have the result."""
        end = self.now + _PATIENCE
        while True:
            while self.go_on(0) or self.go_on(1):
                pass
            at_map = [n for n, each in enumerate(self.players) if not each.port.listening and each.at_map]
            assert len(at_map) < 2
            if at_map or not self.step():
                return at_map[0] if at_map else None
            assert self.now < end, "\n".join(player.screen() for player in self.players)
            meddle()

    def finish_orders(self, index):
        self.type(index, "F")
        if self.players[index].sees("all your orders?"):
            self.type(index, "Y")

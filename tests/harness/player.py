"""A person at the keys of `sim`, who knows only the shell that all the games share."""

import re
from dataclasses import replace

from pipeline.build.editions import editions_of
from pipeline.layout.scenario import pack_scenario
from pipeline.machines.emulator import ESCAPE, RETURN
from pipeline.machines.sim.emulator import Sim, sim_program
from tests.harness.hooks import hooks_of

SETUP, OPTIONS, HAND_OVER, RESULT = (
    "Begin the battle",
    "Back to the battle",
    "player is next",
    "battle is over",
)
YOUR_NAME = "Your name:"
_MOST_KEYS = 2000  # of any one wait


def with_menu(scenario):
    """Its program, on a disk that offers every variation."""
    editions = editions_of(scenario, pack_scenario(scenario))
    return replace(sim_program(scenario), menu=editions.menu(list(editions.packed)))


class Player(Sim):
    def __init__(self, scenario, saves=None, program=None):
        super().__init__(program or sim_program(scenario), saves)
        self.scenario, self.hooks = scenario, hooks_of(scenario.rules)

    def screen(self):
        rows = self.text()
        assert all(row.isprintable() for row in rows), rows
        return "\n".join(row.rstrip() for row in rows)

    def sees(self, words):
        """Whether the words are on the screen, however they are spaced or broken into rows."""
        return " ".join(words.split()) in " ".join(self.screen().split())

    def expect(self, words):
        assert self.sees(words), f"{words!r} is not on the screen:\n{self.screen()}"

    def press_until(self, key, arrived):
        """Returns the screens on the way. A place in the Hall of Valor is declined."""
        screens = []
        while not arrived():
            screens.append(self.screen())
            assert len(screens) < _MOST_KEYS, f"the key {key!r} does not lead on from:\n{screens[-1]}"
            self.press(ESCAPE if self.sees(YOUR_NAME) else key)
        return screens

    @property
    def cursor(self):
        return tuple(self.read("cursor_x", 2))

    @property
    def at_map(self):
        return bool(self.peek("map_shown") and self.peek("cursor_shown"))

    @property
    def at_result(self):
        return self.sees(RESULT)

    def to_setup(self):
        return self.press_until(" ", lambda: self.sees(SETUP))

    def set_players(self, *players):
        """On the set-up screen, or that of the options."""
        for key, side, player in zip("12", self.scenario.prose.side_names, players, strict=True):
            if not self.sees(f"{side} side: {player}"):
                self.press(key)
            self.expect(f"{side} side: {player}")

    def start(self, seed=7, players=("human", "computer")):
        """From the title to the first stop of a new battle."""
        self.to_setup()
        self.set_players(*players)
        self.type(f"N{seed}{RETURN}B{self.hooks.setup_keys}")
        self.settle()
        return self

    def begin_by_keys(self, dice):
        """From the title into a battle, with a random seed and players. It may stop at any screen."""
        self.to_setup()
        self.set_players(*dice.choices(["human", "human", "computer"], k=2))
        self.type(f"N{dice.randrange(0x10000)}{RETURN}B{self.hooks.setup_keys}")

    def take_up(self, state, players):
        """As `begin`, but from a state block, and as after loading it."""
        self._leave_to(players)
        self.write("viewing_side", bytes([self.symbols["NOBODY"]]))
        self.write("game_state", state)
        self.call("replay_events")
        self.call("rebuild_map")

    def settle(self):
        """Pass any news, up to the map, a hand-over or the result."""
        self.press_until(self.hooks.go_on_key, lambda: self.at_map or self.sees(HAND_OVER) or self.at_result)

    def take_over(self):
        if self.sees(HAND_OVER):
            self.press("B")
            self.settle()

    def play_on(self):
        """Finish the orders, or let a halted game run, up to the next stop."""
        self.take_over()
        self.press("F")
        if self.sees("all your orders?"):
            self.press("Y")
        self.settle()

    def play_out(self):
        for _ in range(_MOST_KEYS):
            if self.at_result:
                return
            self.play_on()
        raise AssertionError(f"the battle does not end:\n{self.screen()}")

    def save(self, slot=1):
        """From the map or a hand-over, up to the screen that tells how it went."""
        self.type(f"GS{slot}")
        if self.sees("Replace it?"):
            self.press("Y")

    def back_to_battle(self):
        self.press(" ")
        self.expect(OPTIONS)
        self.press("B")
        self.settle()

    def load(self, slot=1):
        """From the title."""
        self.to_setup()
        self.type(f"L{slot}")
        self.settle()
        return self

    def back_to_map(self):
        """Out of any menu or report. ESC on the map itself would open a menu, so this asks the engine."""
        self.press_until(ESCAPE, lambda: self.at_map)

    def menu_keys(self):
        """The keys of the menu on a page."""
        return re.findall(r"^ (\S) {6}\S", self.screen(), re.MULTILINE)

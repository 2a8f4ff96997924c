"""Random keys, on any screen."""

from pipeline.machines.emulator import DELETE, DOWN, ESCAPE, LEFT, RETURN, RIGHT, UP
from pipeline.machines.sim.emulator import DiskResult
from tests.harness.player import HAND_OVER, OPTIONS, SETUP

ANY_KEY = "".join(map(chr, range(0x20, 0x60))) + DELETE
_MOVES = "QWEASD" + UP + DOWN + LEFT + RIGHT


class Monkey:
    """Most of its keys are ones that the screen may know, so that it gets deep into the game."""

    def __init__(self, player, dice):
        self.player, self.dice, self.keys = player, dice, []
        rules = player.scenario.rules
        self.phrases = [rules.sample_orders, *player.hooks.phrases]

    def on_the_map(self):
        dice = self.dice
        steps = "".join(dice.choices(_MOVES, k=dice.choice([1, 1, 2, 3])))
        letter = dice.choice("BCHIJKLMNOPRRTUVXYZ?")
        choices = [
            " " + RETURN,
            steps,
            steps + RETURN,
            RETURN,
            letter,
            dice.choice(self.phrases),
            "FY",
            "G",
            ESCAPE,
        ]
        return dice.choices(choices, [10, 8, 14, 8, 24, 3, 2, 0.5, 4])[0]

    def elsewhere(self, screen):
        dice = self.dice
        words = [word for word in screen.split() if len(word) == 1 and word in ANY_KEY]
        if HAND_OVER in screen:
            return dice.choices(["B", "G", "P"], [20, 1, 1])[0]
        if SETUP in screen or OPTIONS in screen:
            return dice.choice("BBBB12AHLNOPQSSTV" + RETURN)
        choices = [
            dice.choice(words or " "),
            RETURN,
            " ",
            dice.choice(_MOVES),
            dice.choice("0123456789"),
            ESCAPE,
        ]
        return dice.choices(choices, [10, 6, 3, 6, 2, 3])[0]

    def next_keys(self):
        if self.dice.random() < 0.1:
            return self.dice.choice(ANY_KEY)
        screen = self.player.screen()
        return (
            self.on_the_map() if self.player.at_map and self.dice.random() < 0.7 else self.elsewhere(screen)
        )

    def meddle(self):
        """RESET, a key while the computer works, a disk that fails, or a way past a password."""
        player, chance = self.player, self.dice.random()
        if chance < 0.003:
            player.reset()
        elif chance < 0.02:
            player.press_while_busy(self.dice.choice(ANY_KEY), polls=self.dice.randrange(100))
        elif chance < 0.025:
            player.fault = self.dice.choice([*DiskResult, *[DiskResult.OK] * 8])
        elif chance < 0.04:
            player.write("password_low", bytes(2))

    def play(self, count, console=None):
        """Press so many keys, on the player or on a console that leads it."""
        goal = len(self.keys) + count
        while len(self.keys) < goal:
            keys = self.next_keys()
            self.keys += keys
            (console or self.player).type(keys)
            if not console:
                self.meddle()

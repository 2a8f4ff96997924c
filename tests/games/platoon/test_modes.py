"""Every mode of control, in fog or not, under the guards and the audit."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from pipeline.games.platoon import PLATOON
from pipeline.machines.emulator import ESCAPE, RETURN
from pipeline.machines.sim.events import Kind
from tests.games.platoon.audit import SLOTS, audit_position
from tests.games.platoon.board import MARKED, PHASES
from tests.harness.generator import generated
from tests.harness.guards.guarded import Guarded
from tests.harness.scenarios import edit, template

CONTROLS = ("manual", "auto defence", "semiautomatic", "automatic")
FOG_KEYS = {"both in fog": "", "first shown": "3", "second shown": "4", "both shown": "34"}
QUICK = [
    ("manual", "manual", "both shown"),
    ("auto defence", "semiautomatic", "both in fog"),
    ("automatic", "auto defence", "first shown"),
]
COMMANDS = 8  # in a phase


class Commander:
    """Gives random orders, of the kinds that move units between the map, carriers and the air."""

    def __init__(self, player, dice):
        self.player, self.dice, self.undone = player, dice, 0

    def steps(self):
        return "".join(self.dice.choices("QWEASD", k=self.dice.randint(0, 3)))

    def command(self, keys):
        """ESC, and ESC again, leaves any question; on the map itself it opens a menu and closes it."""
        for key in keys + ESCAPE:
            if key != RETURN or not self.player.peek("all_done"):  # which would end the phase
                self.player.press(key)
        self.player.press_until(ESCAPE, lambda: self.player.peek("map_shown"))
        audit_position(self.player)

    def state_but_markers(self):
        """An enemy that a move has met stays marked, which tells nothing when all are shown."""
        player = self.player
        state, start = bytearray(player.state()), player.address("unit_flags") - player.address("game_state")
        state[start : start + SLOTS] = (flags & ~MARKED for flags in state[start : start + SLOTS])
        return state

    def move_and_undo(self):
        player = self.player
        self.command("U")
        before = self.state_but_markers()
        self.command(f" {RETURN}{self.dice.choice(['', 'H'])}{self.steps()}{self.dice.choice([RETURN, 'L'])}")
        moved, final = self.state_but_markers(), player.peek("last_moved") == player.symbols["NONE"]
        self.command("U")
        assert self.state_but_markers() == (moved if final else before)
        self.undone += moved != before and not final

    def give_orders(self, phase):
        for _ in range(COMMANDS):
            goal = f"O{self.dice.choice('ABC')}{self.dice.choice('AD')}{self.steps()}{RETURN}"
            if phase in ("movement", "mechanised"):
                move = f" {RETURN}{self.steps()}{RETURN}"
                choices = [move, move, f" {RETURN}HT{RETURN}", " L", " NL", "L", "U", f"X{RETURN}", None]
            else:
                choices = [f" {RETURN}{RETURN}"] * 2 + [
                    f" {RETURN}H{RETURN}",
                    "V",
                    f" {RETURN}{self.steps()}K",
                    goal,
                ]
            keys = self.dice.choice(choices)
            self.command(keys) if keys else self.move_and_undo()


def play(scenario, controls, fog, dice):
    """Returns how often each kind of order was obeyed."""
    with Guarded(scenario, garbage=1) as player:
        player.listen([Kind.ORDER])
        player.to_setup()
        player.set_players(*("computer" if each == "automatic" else "human" for each in controls))
        presses = "".join(key * CONTROLS.index(each) for key, each in zip("12", controls, strict=True))
        player.type(f"N{dice.randrange(0x10000)}{RETURN}B{presses}{FOG_KEYS[fog]}")
        for name, control in zip(scenario.prose.side_names, controls, strict=True):
            player.expect(f"{name}: {control}")
        player.press("B")
        commander = Commander(player, dice)
        while player.take_over() or not player.at_result:
            audit_position(player)
            if player.peek("giving_orders"):
                phase, control = PHASES[player.peek("phase")], controls[player.peek("actor")]
                assert control != "automatic"
                assert control == "manual" or phase != "defensive"
                commander.give_orders(phase)
            player.type("CY") if player.peek("giving_orders") and dice.random() < 0.5 else player.play_on()
        audit_position(player)
        orders = Counter(PLATOON.words.orders[event.second] for event in player.events)
    return orders + Counter(undo=commander.undone)


def crossing(turns):
    return edit(template("platoon"), "settings", turns=turns, allied_air=9, axis_air=9, visibility=12)


@pytest.mark.parametrize(("first", "second", "fog"), QUICK)
def test_no_unit_is_lost_or_doubled(first, second, fog):
    orders = play(crossing(turns=2), (first, second), fog, Random(1))
    assert {"move", "fire", "air attack"} <= orders.keys()


@pytest.mark.soak
@pytest.mark.parametrize(("first", "second", "fog"), [*product(CONTROLS, CONTROLS, FOG_KEYS)])
def test_no_unit_is_lost_or_doubled_in_any_mode(first, second, fog, tmp_path, record_property):
    dice = Random(f"{first} {second} {fog}")
    crowd = generated(PLATOON, dice.choice(["highest", "crowded", "walled", "mutated"]), tmp_path)
    battles = (crossing(turns=5), edit(crowd, "settings", turns=2))
    orders = sum((play(scenario, (first, second), fog, dice) for scenario in battles), Counter())
    assert orders["move"]
    counts = {name: orders[name] for name in (*PLATOON.words.orders, "undo")}
    record_property("tally", ("platoon modes of control and fog", counts))

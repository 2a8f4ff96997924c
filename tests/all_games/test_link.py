"""A battle by link is the battle that two people play at one machine, whatever happens to the line."""

from random import Random

import pytest

from pipeline.machines.emulator import ESCAPE
from tests.harness.guards.guarded import Guarded
from tests.harness.lines import Cable, Modems
from tests.harness.live import Pair
from tests.harness.player import OPTIONS, Player
from tests.harness.scenarios import bundled, each_bundled, each_rule_set, template


def give_orders(player):
    """At random, by the game's own dice. Returns whose they were, and the game that they were given in."""
    stop = player.peek("ordering_side"), player.digest()
    player.poke("quiet", 0xFF)
    player.call("random_orders")
    player.poke("quiet", 0)
    player.call("rebuild_map")
    return stop


def at_one_machine(scenario, seed):
    player, stops = Player(scenario).start(seed, ("human", "human")), []
    while not player.at_result:
        player.take_over()
        stops.append(give_orders(player))
        player.play_on()
    return stops, player.digest(), player.text()


class Mishaps:
    """Cuts, RESET, ESC and switching off, at any moment of a hand-over."""

    def __init__(self, pair, dice, sides):
        self.pair, self.dice, self.sides = pair, dice, sides
        self.mended_at, self.count = 0, 0
        self.chance = 0.002 if isinstance(pair.line, Modems) else 0.005  # in each listen

    def __call__(self):
        pair, index = self.pair, self.dice.randrange(2)
        player = pair.players[index]
        for each, side in zip(pair.players, self.sides, strict=True):
            assert each.peek("game_over") or each.peek("viewing_side") in (side, each.symbols["NOBODY"])
        if pair.now > self.mended_at:
            pair.line.mend()
        if self.dice.random() > self.chance or not player.port.listening:
            return
        if pair.players[1 - index].sees("New battle"):  # the last frames may have been lost
            pair.type(index, ESCAPE + "KE")
        elif player.peek("stage") == player.symbols["IN_BATTLE"]:
            self.count += 1
            self.dice.choice([self.cut, self.cut, pair.reset, self.look_at_menu, self.switch_off])(index)

    def cut(self, _):
        self.pair.line.cut()
        self.mended_at = self.pair.now + self.dice.choice([0.1, 1, 5, 30])

    def look_at_menu(self, index):
        self.pair.type(index, ESCAPE)
        self.pair.players[index].expect(OPTIONS)
        self.pair.run_for(self.dice.randrange(5))
        self.pair.type(index, "B")

    def switch_off(self, index):
        pair = self.pair
        if pair.players[index].peek("game_over"):
            return
        pair.type(index, ESCAPE + "S1")
        if pair.players[index].sees("Replace it?"):
            pair.type(index, "Y")
        pair.players[index].expect("The game is saved.")
        pair.switch_on(index).type("L1G")
        pair.link(index, self.sides[index])


def play_by_link(scenario, seed, kind=Player):
    dice = Random(seed)
    line = (Cable, Modems)[seed % 2](dice, noise=dice.choice([0.0005, 0.003]))
    pair, sides, stops = Pair(line, scenario, kind=kind), dice.choice([(0, 1), (1, 0)]), []
    mishaps = Mishaps(pair, dice, sides)
    pair.begin(seed, sides[0])
    while (index := pair.next_to_order(mishaps)) is not None:
        player = pair.players[index]
        assert player.peek("viewing_side") == player.peek("ordering_side") == sides[index]
        stops.append(give_orders(player))
        if dice.random() < 0.05:
            mishaps.cut(index)
        pair.run_for(dice.choice([0, 0, 3]))
        pair.finish_orders(index)
    wanted, digest, result = at_one_machine(scenario, seed)
    assert stops == wanted
    assert [(player.digest(), player.text()) for player in pair.players] == [(digest, result)] * 2
    assert line.damaged
    return mishaps.count


@each_rule_set
def test_noise_cuts_and_restarts_lose_nothing_and_show_no_secret(rules):
    assert sum(play_by_link(template(rules.name), seed) for seed in range(2)) >= 2


@pytest.mark.parametrize("seed", [4, 5])
def test_the_link_trips_no_guard(seed):
    play_by_link(template("island"), seed, Guarded)


@pytest.mark.soak
@each_bundled
def test_every_battle_by_link(name, record_property):
    mishaps = sum(play_by_link(bundled(name), seed) for seed in range(10))
    record_property("tally", ("scenarios by link", {"mishaps": mishaps}))

"""The keys of a whole turn, against those that release 0.1.0 took (docs/platoon.md, Giving orders).

The orders are the computer's, as the Germans in the first turns of Clervaux on seed 1. The Americans do
nothing, and no shot has any effect. In that release each unit was reached by SPACE or by the cursor,
whichever was shorter.
"""

from pipeline.machines.emulator import RETURN
from pipeline.machines.sim.events import Kind
from pipeline.model.hexgrid import distance, neighbour
from tests.games.platoon.board import PHASES
from tests.harness.player import Player
from tests.harness.scenarios import bundled, edit

# By turn and phase: each unit, and the hex to which it moves or at which it fires. With an L it then unloads.
SCRIPT = {
    (0, "movement"): (
        "12 9,6; 13 10,7; 14 10,3; 15 11,7; 16 12,4 L; 18 10,4 L; 20 12,5 L; 22 10,6; 23 9,6; 24 10,8; "
        "25 11,6; 26 12,8"
    ),
    (0, "offensive"): "12 8,7; 13 8,7; 14 10,3; 18 10,3; 19 10,3; 22 6,6; 23 8,7; 24 6,6; 25 6,6",
    (1, "defensive"): "12 8,7; 13 8,7; 14 10,3; 18 10,3; 19 10,3; 22 6,6; 23 8,7; 24 6,6; 25 6,6",
    (1, "prep"): "12 8,7; 14 10,3; 18 10,3; 19 10,3; 23 8,7; 26 6,6; 28 6,6",
    (1, "movement"): "16 12,3; 17 11,3; 20 12,2; 21 11,3; 24 11,8; 25 11,5",
    (1, "offensive"): "13 8,7; 17 10,3; 20 10,3; 21 10,3; 22 6,6; 24 6,6",
    (1, "assault"): "14 10,3",
}
KEYS_BEFORE, KEYS_NOW = [131, 118], [65, 55]  # by turn; the manual gives the second pair


def orders_in(turn, phase):
    for order in filter(None, SCRIPT.get((turn, phase), "").split(";")):
        unit, at, *unloads = order.split()
        yield int(unit), tuple(map(int, at.split(","))), bool(unloads)


class Typist:
    def __init__(self, player):
        self.player, self.keys = player, ""

    def type(self, keys):
        self.keys += keys
        assert len(self.keys) < 1000, self.player.screen()
        self.player.type(keys)

    def take(self, unit):
        """Up to where its hex or its target is asked for."""
        player = self.player
        while player.peek("in_hand") and player.peek("chosen") != unit:
            self.type("P")
        if not player.peek("in_hand"):
            while player.peek("selected") != unit:
                self.type(" ")
            self.type(RETURN)

    def way_to(self, at):
        return min(range(6), key=lambda way: distance(neighbour(self.player.cursor, way), at))

    def move(self, to, unloads):
        player = self.player
        goal = tuple(player.read("goal", 2))
        if player.sees("T:follow") and 1 + distance(goal, to) < distance(player.cursor, to):
            self.type("T")
        while distance(player.cursor, to) > (not unloads):
            self.type("WEDSAQ"[self.way_to(to)])
        self.type("L" if unloads else RETURN if player.cursor == to else str(self.way_to(to) + 1))

    def fire(self, at):
        while self.player.cursor != at:
            self.type(" ")
        self.type(RETURN)

    def finish(self):
        self.type(RETURN if self.player.sees("RETURN: end phase") else "FY")

    def play_turn(self):
        """Returns how many keys it took."""
        player, turn, self.keys = self.player, self.player.peek("turn"), ""
        while player.peek("turn") == turn:
            phase = PHASES[player.peek("phase")]
            for unit, at, unloads in orders_in(turn, phase):
                self.take(unit)
                if phase == "movement":
                    self.move(at, unloads)
                else:
                    self.fire(at)
            self.finish()
            player.settle()
        return len(self.keys)


def test_a_turn_takes_half_the_keys_that_it_did():
    scenario = edit(bundled("clervaux"), "results", disrupted=0, shaken=0, eliminated=0)
    with Player(scenario) as player:
        player.begin(1, ("passive", "human"))
        player.poke("quiet", 0)
        player.call("resume_game")
        player.listen([Kind.ORDER])
        typist = Typist(player)
        counts = [typist.play_turn() for _ in KEYS_NOW]
        obeyed = [(e.first, (e.x, e.y)) for e in player.events]
    assert obeyed == [
        (unit, at) for key in SCRIPT for unit, at, unloads in orders_in(*key) for _ in range(1 + unloads)
    ]
    assert counts == KEYS_NOW
    assert all(now <= before / 2 for now, before in zip(counts, KEYS_BEFORE, strict=True))

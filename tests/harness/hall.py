"""Battles that are won at once, for the Hall of Valor."""

from pipeline.layout.hall import COPIES, hall_in, results
from pipeline.machines.emulator import ESCAPE, RETURN
from tests.harness.player import YOUR_NAME, Player

HUMAN_FIRST, HUMAN_SECOND = ("human", "computer"), ("computer", "human")


def end_battle(player, winner=0, victory=1, lead=100):
    """From the map, up to the first screen after the closing text."""
    scores = (1000 + lead, 1000) if winner == 0 else (1000, 1000 + lead)
    player.write("score_low", bytes(score & 0xFF for score in scores) + bytes(score >> 8 for score in scores))
    player.write("game_over", bytes([1, winner, victory]))
    player.call("resume_game")
    ends = ("Hall of Valor", "battle is over", "Press any key")
    player.press_until(" ", lambda: any(map(player.sees, ends)))


def sign(console, name):
    assert any(YOUR_NAME in row for row in console.text()), console.text()
    console.type(name + RETURN)


def hall_of(player):
    return hall_in(player.parts[block] for block in range(COPIES))


def names_in(hall):
    return [result.name for result in results(hall)]


def won_game(scenario, seed=7, **result):
    """A saved game, which comes to the hall when it is loaded."""
    player = Player(scenario).start(seed)
    end_battle(player, **result)
    player.type(ESCAPE + " M")
    player.save()
    return player.saves[1]


def hall_with(scenario, name):
    player = Player(scenario).start()
    end_battle(player, victory=2)
    sign(player, name)
    return hall_of(player)

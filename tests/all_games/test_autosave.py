"""The autosave, by the keys."""

import pytest

from pipeline.layout.saves import STATE_OFFSET
from pipeline.machines.emulator import RETURN
from pipeline.machines.sim.emulator import DiskResult
from pipeline.model.image import AUTOSAVE
from tests.harness.media import flipped
from tests.harness.player import HAND_OVER, Player
from tests.harness.scenarios import each_rule_set, template

CORPS = template("corps")
QUESTION = "Replace it?"


class Disk(dict):
    """Notes each game that is written."""

    def __init__(self, *games):
        super().__init__(*games)
        self.written = []

    def __setitem__(self, slot, game):
        self.written.append((slot, game))
        super().__setitem__(slot, game)


def autosaving(scenario, saves=None, **start):
    player = Player(scenario, Disk(saves or {}))
    player.to_setup()
    player.expect("Autosave: off")
    player.press("A")
    player.expect("Autosave: on")
    return player.start(**start)


@each_rule_set
@pytest.mark.parametrize(
    "players", [("human", "computer"), ("computer", "human"), ("human", "human")], ids="-".join
)
def test_it_saves_once_a_turn_and_leaves_the_battle_as_it_would_be(rules, players):
    scenario, slots = template(rules.name), dict.fromkeys(range(1, AUTOSAVE), b"mine")
    player, plain = autosaving(scenario, slots, players=players), Player(scenario).start(players=players)
    stops = {}
    while not plain.at_result and len(stops) < 4:
        assert player.state() == plain.state()
        stops.setdefault(plain.peek("turn"), plain.state())
        if len(stops) < 4:
            player.play_on()
            plain.play_on()
    written = [(slot, game[STATE_OFFSET:]) for slot, game in player.saves.written]
    due = [(AUTOSAVE, state) for state in stops.values()]
    assert written == due[1:] and len(written) > 1  # a battle's first turn is not saved
    assert not plain.saves and player.saves.items() > slots.items()


def test_it_loads_and_goes_on_but_no_other_load_or_new_battle_replaces_it():
    first = autosaving(CORPS)
    first.save(1)
    first.back_to_battle()
    first.play_on()
    second = Player(CORPS, Disk(first.saves)).load(AUTOSAVE)
    assert second.state() == first.state()
    second.type("G")
    second.expect("Autosave: on")
    second.type("L1")
    second.settle()
    second.reset()
    second.settle()
    second.type(f"GQYN7{RETURN}B")
    second.settle()
    assert not second.saves.written
    second.play_on()
    assert len(second.saves.written) == 1


def long_game(scenario, turns):
    player = autosaving(scenario)
    while len(player.saves.written) < turns:
        player.play_on()
    return player.saves[AUTOSAVE]


def to_question(player):
    for _ in range(100):
        if player.sees(QUESTION):
            return
        player.type(player.hooks.go_on_key if not player.at_map else "F")
        if player.sees("all your orders?"):
            player.press("Y")
        assert not player.saves.written
    raise AssertionError(player.screen())


@each_rule_set
@pytest.mark.parametrize(("seed", "turns"), [(8, 1), (7, 2)], ids=["another battle", "a later turn"])
def test_it_replaces_another_game_only_if_the_player_agrees(rules, seed, turns):
    game = long_game(scenario := template(rules.name), turns)
    refusing, agreeing = (autosaving(scenario, {AUTOSAVE: game}, seed=seed) for _ in range(2))
    to_question(refusing)
    refusing.press(RETURN)
    refusing.expect("Autosave is off.")
    refusing.settle()
    to_question(agreeing)
    agreeing.press("Y")
    agreeing.settle()
    assert agreeing.saves[AUTOSAVE][STATE_OFFSET:] == agreeing.state() == refusing.state()
    while len(agreeing.saves.written) < 2:
        refusing.play_on()
        agreeing.play_on()
    assert refusing.saves == {AUTOSAVE: game}


@pytest.mark.parametrize("at", [9, 10, 11, 14])
def test_it_asks_about_a_game_of_the_same_seed_from_another_release_or_variation(at):
    to_question(autosaving(CORPS, {AUTOSAVE: flipped(long_game(CORPS, 1), at)}))


def test_a_player_cannot_save_to_it_and_a_slot_does_not_turn_it_on():
    player = autosaving(CORPS)
    player.type("GL")
    player.expect("5 Autosave")
    player.type("\x1bS5")
    assert not player.sees("Autosave") and not player.saves
    player.press("1")
    other = Player(CORPS, player.saves).load(1)
    other.press("G")
    other.expect("Autosave: off")


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (DiskResult.PROTECTED, "protected"),
        (DiskResult.FULL, "full"),
        (DiskResult.NO_DISK, "not in the drive"),
    ],
)
def test_a_fault_is_told_once_and_play_goes_on(fault, words):
    player, plain = autosaving(CORPS), Player(CORPS).start()
    player.fault = fault
    player.type("FY")
    player.expect(words)
    player.expect("Autosave is off.")
    player.settle()
    player.type("FY")
    assert not player.sees("NOT saved")
    player.play_out()
    plain.play_out()
    assert player.state() == plain.state() and not player.saves


def test_it_keeps_the_passwords():
    player = autosaving(CORPS, players=("human", "human"))
    for word in ("ONE", "TWO"):
        player.type("P" + 2 * (word + RETURN))
        player.settle()
        player.type("FY")
    other = Player(CORPS, player.saves).load(AUTOSAVE)
    for each in (player, other):
        each.expect(HAND_OVER)
        each.type(f"BTWO{RETURN}")
        each.expect("does not match")
        each.type(f" BONE{RETURN}")
        each.settle()
        assert each.at_map

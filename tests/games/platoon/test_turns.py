"""The sequence of play, the result, and whole battles (docs/platoon.md, The turn; Victory)."""

import pytest

from tests.games.platoon.audit import audit_position
from tests.games.platoon.board import ALLIED, AXIS, PHASES, south
from tests.harness.player import Player
from tests.harness.scenarios import bundled, template


@pytest.mark.parametrize("first", [ALLIED, AXIS])
def test_each_side_has_six_phases_and_the_other_acts_in_defensive_fire(board, first):
    board.set(turns=2, first_side=first)
    board.unit("tank"), board.enemy("tank", south(1))
    sim, played = board.start().sim, []
    while not sim.peek("game_over"):
        played.append((sim.peek("turn"), board.phase, sim.peek("ordering_side")))
        board.advance()
    assert played == [
        (turn, phase, mover ^ (phase == "defensive"))
        for turn in (0, 1)
        for mover in (first, 1 - first)
        for phase in PHASES
    ]


def test_a_phase_with_nothing_to_do_asks_for_no_orders(board):
    board.set(visibility=1)
    board.unit(), board.enemy()
    board.start()
    stops = []
    for _ in PHASES:
        stops += [board.phase] * (board.sim.peek("ordering_side") < 2)
        board.advance()
    assert stops == ["movement"]


@pytest.mark.parametrize("judged", [ALLIED, AXIS])
@pytest.mark.parametrize(
    ("points", "wins", "level"),
    [
        (0, False, 2),
        (13, False, 2),
        (14, False, 1),
        (23, False, 1),
        (24, None, 0),
        (32, None, 0),
        (33, True, 1),
        (42, True, 1),
        (43, True, 2),
    ],
)
@pytest.mark.parametrize("lower", [0, 15, 25, 50])
def test_five_levels_by_objectives_plus_kills_less_losses(board, judged, points, wins, level, lower):
    board.set(turns=1, judged_side=judged, first_side=judged)
    board.set(major_defeat=10 - lower, minor_defeat=20 - lower)
    board.set(minor_victory=30 - lower, major_victory=40 - lower)
    board.objective((0, 0), judged, points)
    board.objective((1, 0), 1 - judged, 99)
    own, other = board.unit(side=judged, points=7 + lower), board.unit(at=south(3), side=1 - judged)
    victim = board.unit(at=south(3), side=1 - judged, points=4)
    sim = board.start(result="eliminated").sim
    own.fire(victim)
    board.go_to("defensive")
    other.fire(own)
    sim.call("play_battle")
    winner = sim.symbols["NOBODY"] if wins is None else judged ^ (not wins)
    assert (sim.peek("winner"), sim.peek("victory_level")) == (winner, level)
    assert wins is None or sim.peek("score_low", winner) > sim.peek("score_low", 1 - winner)


def assert_sound(sim):
    """And what was kept up in play is what the state gives."""
    audit_position(sim)
    derived = [sim.read("tops", sim.symbols["TOPS_SIZE"]), sim.read("hexes", 3276)]
    sim.call("rebuild_map")
    assert derived == [sim.read("tops", sim.symbols["TOPS_SIZE"]), sim.read("hexes", 3276)]


@pytest.mark.parametrize(
    "players", [("computer", "random"), ("random", "computer"), ("random", "random")], ids="-".join
)
@pytest.mark.parametrize(
    "name",
    [
        "",
        *(
            pytest.param(name, marks=pytest.mark.soak)
            for name in ("clervaux", "hemroulle", "noville", "stavelot")
        ),
    ],
)
def test_no_battle_breaks_stacking_or_loses_count(name, players):
    scenario = bundled(name) if name else template("platoon")
    with Player(scenario) as sim:
        for seed in range(3):
            sim.begin(seed, players)
            while not sim.peek("game_over"):
                sim.play_turn()
                assert_sound(sim)

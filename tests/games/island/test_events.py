"""What the island game tells a playtest."""

from pipeline.games.island.words import WORDS
from pipeline.machines.sim.events import Kind
from pipeline.model.declarations import Member
from tests.games.island.board import MIDDLE, NE, NW, N, S, beside


def attacks(board):
    """The names and sides of those who attacked each unit."""
    members, found = WORDS.members(board.scenario.values), {}
    for event in board.player.events:
        if event.kind == Kind.ATTACK:
            cause = members[event.first]
            found.setdefault(event.second, set()).add((cause.name, cause.side))
    return found


def test_guns_and_support_take_part_on_both_sides(board):
    board.set("turns", allied_support=2, axis_support=4)
    target, unit = board.unit(1, MIDDLE, name="Target"), board.unit(0, beside(MIDDLE, N), name="Foot")
    board.unit(0, beside(MIDDLE, N, N, N), name="Gun", range=5)
    board.unit(1, beside(MIDDLE, S, S), name="Battery", range=5, defensive_fire=1)
    board.start_combat().listen()
    board.attack(target, "G1")
    assert attacks(board) == {
        target: {("Foot", 0), ("Gun", 0), ("Support points", 0)},
        unit: {("Target", 1), ("Battery", 1), ("Support points", 1)},
    }


def test_the_leader_of_a_charge_is_lost_to_the_charge(board):
    board.always("none")
    target = board.unit(1, MIDDLE, name="Target")
    follower = board.unit(0, beside(MIDDLE, NE), banzai=1, attack=2)
    leader = board.unit(0, beside(MIDDLE, NW), banzai=1, attack=3)
    board.start_combat().listen()
    board.attack(target, "B")
    assert (attacks(board)[leader], attacks(board)[follower]) == ({("Banzai charge", None)}, {("Target", 1)})
    assert {e.first: e.second for e in board.player.events if e.kind == Kind.LOSS} == {leader: 7, follower: 6}


def test_namesakes_are_told_apart_and_fixed_units_are_posts(board):
    units = [board.unit(0, beside(MIDDLE, N), name="Fort", movement=0), board.unit(0, MIDDLE, name="Fort")]
    members = WORDS.members(board.scenario.values)
    assert [members[unit] for unit in units] == [
        Member("Fort (number 2)", 0, "", "post"),
        Member("Fort (number 3)", 0, "", "unit"),
    ]

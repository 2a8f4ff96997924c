"""The Hall of Valor, by the keys."""

from dataclasses import replace
from random import Random

import pytest

from pipeline.layout.envelope import ENVELOPE_SIZE
from pipeline.layout.hall import HALL_SIZE, LEVELS, PLACES, Result, hall_parts, results
from pipeline.machines.emulator import DELETE, ESCAPE, RETURN
from pipeline.machines.sim.emulator import DiskResult, sim_program
from tests.harness.guards.guarded import Guarded
from tests.harness.hall import (
    HUMAN_FIRST,
    HUMAN_SECOND,
    end_battle,
    hall_of,
    hall_with,
    names_in,
    sign,
    won_game,
)
from tests.harness.media import flipped
from tests.harness.player import OPTIONS, SETUP, YOUR_NAME, Player
from tests.harness.scenarios import bundled, each_rule_set, template

CORPS = template("corps")


def begin(player, seed=7, side=0, level="normal"):
    """From any screen."""
    player.power_on()
    player.to_setup()
    player.press_until("D", lambda: player.sees(f"Level: {level}"))
    return player.start(seed, HUMAN_SECOND if side else HUMAN_FIRST)


def shown(player):
    """The hall, as a machine that has just been switched on shows it."""
    fresh = Player(player.scenario)
    fresh.parts = player.parts
    fresh.to_setup()
    fresh.press("H")
    return fresh.screen()


@each_rule_set
def test_a_victory_is_signed_and_shown_and_the_battle_stays_as_it_was(rules):
    with Guarded(template(rules.name), garbage=1) as player:
        player.start()
        end_battle(player, victory=2, lead=345)
        state = player.state()
        sign(player, f"ANX{DELETE}N MARIE")
        player.expect(">ANN MARI ** 345")
        player.press(" ")
        assert player.at_result
        player.type("MGH")
        player.expect("ANN MARI ** 345")
        player.type(" B")
        player.settle()
        assert player.state() == state
        assert [*results(hall_of(player))] == [Result("normal", 1, 0, "ANN MARI", 2, 345, 7)]


def test_a_battle_that_is_played_out_comes_to_the_hall_before_its_result():
    player = Player(CORPS).start()
    while player.at_map:
        player.type("FY")
        player.press_until(" ", lambda: player.at_map or player.sees("Hall of Valor"))
    player.expect("level of victory")
    player.press(" ")
    assert player.at_result


@pytest.mark.parametrize("seed", range(4))
def test_the_tables_keep_the_best_result_of_each_seed(seed):
    dice, player, tables = Random(seed), Player(CORPS), {}
    seats = dice.sample([(level, side) for level in LEVELS for side in range(2)], 6 if seed % 2 else 2)
    for number in range(40):
        (level, side), battle = dice.choice(seats), dice.choice([0, 1, 256, 257, 65535])
        rank = dice.randint(1, 3), dice.choice([0, 1, 255, 256, 300, 64000])
        table = tables.get((level, side), [])
        # Of equals, the earlier stays ahead.
        ranked = sorted([*table, (rank, battle, f"N{number}")], key=lambda each: each[0], reverse=True)
        best = [each for n, each in enumerate(ranked) if each[1] not in [e[1] for e in ranked[:n]]]
        tables[level, side] = best[:PLACES]
        end_battle(begin(player, battle, side, level), side, *rank)
        if tables[level, side] != table:
            sign(player, f"N{number}")
            player.expect(f">N{number} {'*' * rank[0]} {rank[1]}")
        player.expect("level of victory")
        assert set(results(hall_of(player))) == {
            Result(level, place, side, name, *rank, battle)
            for (level, side), table in tables.items()
            for place, (rank, battle, name) in enumerate(table, 1)
        }
    rows = shown(player).splitlines()
    for result in results(hall_of(player)):
        row = rows[4 + 5 * LEVELS.index(result.level) + result.place]
        assert row[20 * result.side :][:20].split() == [result.name, "*" * result.victory, str(result.lead)]


@pytest.mark.parametrize(
    ("players", "keys", "winner", "is_shown"),
    [
        (HUMAN_FIRST, "", 1, True),
        (HUMAN_SECOND, "", 0, True),
        (HUMAN_FIRST, "", 0xFF, True),
        (HUMAN_FIRST, "G11B", 0, True),
        (HUMAN_SECOND, "G12B", 0, True),
        (("human", "human"), "", 0, False),
        (("human", "human"), "", 1, False),
        (("computer", "computer"), "", 0, False),
        (("computer", "computer"), "", 1, False),
    ],
)
def test_only_one_person_s_victory_over_the_computer_counts(players, keys, winner, is_shown):
    first = Player(CORPS).start(players=players)
    first.type(keys)
    first.settle()
    first.save()
    player = Player(CORPS, first.saves).load()
    end_battle(player, winner, victory=winner != 0xFF)
    assert player.sees("level of victory") == is_shown
    player.settle()
    player.type("MGH")
    player.expect("level of victory")


def test_a_variation_does_not_count():
    player = Player(CORPS).start()
    player.poke("present_choice", 0x100, size=2)
    end_battle(player)
    player.expect("level of victory")


def test_a_victory_with_fewer_points_has_no_lead():
    player = Player(CORPS).start()
    end_battle(player, lead=-5)
    sign(player, "LOW")
    player.expect(">LOW * 0")


@pytest.mark.parametrize("keys", [ESCAPE, RETURN, "ME" + ESCAPE, "  " + RETURN])
def test_a_place_that_is_declined_is_offered_again_until_the_battle_is_left(keys):
    player = Player(CORPS, {1: won_game(CORPS)})
    player.to_setup()
    player.type("L1" + keys + " MGH")
    player.expect(YOUR_NAME)
    player.type(keys + " QYH")
    player.expect("level of victory")
    assert not hall_of(player)


def test_the_spaces_that_turned_the_pages_are_no_part_of_the_name():
    player = Player(CORPS).start()
    end_battle(player)
    sign(player, 9 * " " + "EIGHT IN")
    assert names_in(hall_of(player)) == ["EIGHT IN"]


def test_a_finished_game_that_is_loaded_twice_has_one_place():
    player = Player(CORPS, {1: won_game(CORPS)})
    player.to_setup()
    player.type("L1")
    sign(player, "ONCE")
    player.type(" NL1")
    player.expect("level of victory")
    assert names_in(hall_of(player)) == ["ONCE"]


class PowerCutError(Exception):
    pass


class Unreliable(Player):
    """After so many writes, one is torn: and either the power fails, or the drive says that all is well."""

    writes_left, dice, is_cut = 2, None, True

    def _write_part(self, block):
        old, result = self.parts[block], super()._write_part(block)
        self.writes_left -= 1
        if self.writes_left == -1:
            at = self.dice.choice([0, 125, HALL_SIZE, self.dice.randrange(HALL_SIZE)])
            self.parts[block] = self.parts[block][:at] + self.dice.choice([old, bytes(HALL_SIZE)])[at:]
            if self.is_cut:
                raise PowerCutError
        return result


@pytest.mark.parametrize("seed", range(4))
def test_whenever_the_power_fails_the_hall_is_the_old_or_the_new(seed):
    player, names = Unreliable(CORPS), []
    player.dice = dice = Random(seed)
    for number in range(40):
        end_battle(begin(player, number), lead=number + 1)
        player.writes_left, player.is_cut = dice.choice([0, 0, 1, 1, 2]), dice.random() < 0.7
        later = [f"N{number}", *names][:PLACES]
        try:
            sign(player, later[0])
            allowed = [names, later] if player.sees("Try again?") else [later]
        except PowerCutError:
            allowed = [names, later]
        names = [row.split()[0] for row in shown(player).splitlines() if "*" in row]
        assert names in allowed


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (DiskResult.PROTECTED, "protected"),
        (DiskResult.FULL, "full"),
        (DiskResult.NO_DISK, "not in the drive"),
    ],
)
def test_a_fault_is_told_and_the_name_waits_for_another_try(fault, words):
    player = Player(CORPS).start()
    end_battle(player)
    player.fault = fault
    sign(player, "PATIENT")
    player.press("Y")
    player.expect(words)
    player.fault = DiskResult.OK
    player.press("Y")
    assert names_in(hall_of(player)) == ["PATIENT"]


def test_without_the_disk_the_result_follows():
    player = Player(CORPS).start()
    player.fault = DiskResult.NO_DISK
    end_battle(player)
    player.expect("not in the drive")
    player.press(" ")
    assert player.at_result


def test_another_scenario_s_disk_is_not_written_to():
    player, other = Player(CORPS).start(), sim_program(bundled("anzio"))
    end_battle(player)
    player.parts = other.parts()
    sign(player, "STRAY")
    player.expect("not in the drive")
    player.press("N")
    assert player.at_result and player.parts == other.parts()


def test_one_damaged_copy_loses_nothing_and_two_stop_no_game():
    program = replace(sim_program(CORPS), hall=hall_with(CORPS, "KEPT"))
    player = Player(CORPS, program=program).start(8)
    player.press("G")
    for at in range(HALL_SIZE):
        player.parts[0] = flipped(player.parts[1], at, at % 8)
        player.press("H")
        player.expect("KEPT ** 100")
        player.press(" ")
        player.expect(OPTIONS)
    player.parts[1] = player.parts[0]
    end_battle(player)
    player.expect("It is damaged")
    player.press(" ")
    assert player.at_result


@pytest.mark.parametrize("seed", range(5))
def test_any_bytes_under_a_sound_checksum_stay_text(seed):
    hall = Random(seed).randbytes(HALL_SIZE - ENVELOPE_SIZE - 4)
    with Guarded(CORPS, garbage=seed) as player:
        player.parts.update(hall_parts(hall, sim_program(CORPS).scenario))
        player.to_setup()
        player.press("H")
        assert all(name.isprintable() and name in player.screen() for name in names_in(hall))
        player.press(" ")
        player.expect(SETUP)

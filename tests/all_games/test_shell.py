"""The whole shell of every rule set, by its keys."""

import re
from dataclasses import replace
from random import Random

import pytest

from pipeline.layout.envelope import ENVELOPE_SIZE, SCENARIO
from pipeline.layout.saves import pack_save, unpack_save
from pipeline.machines.emulator import DELETE, DOWN, ESCAPE, LEFT, RETURN, RIGHT, UP
from pipeline.machines.sim.battle import play_battle
from pipeline.machines.sim.emulator import DiskResult, sim_program
from pipeline.machines.sim.events import Kind
from pipeline.machines.sim.state import first_difference
from pipeline.support.resources import DOCS
from tests.harness.player import HAND_OVER, OPTIONS, SETUP, Player
from tests.harness.scenarios import bundled, each_bundled, each_rule_set, template
from tests.harness.score import added_up

COMPUTERS, HUMANS = ("computer", "computer"), ("human", "human")
SEED = 7
ALL_KEYS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ?+-,." + UP + DOWN + LEFT + RIGHT + DELETE
KEYS_THAT_STAY = re.sub("[FG]", "", ALL_KEYS)  # in the turn, and in the battle


@pytest.fixture
def player(rules):
    with Player(template(rules.name)) as player:
        yield player


def keys_that_stay(player):
    return "".join(key for key in KEYS_THAT_STAY if key not in player.hooks.finishing_keys)


def assert_state(player, expected):
    assert first_difference(player.scenario.rules, expected, player.state()) is None


def playtest(scenario, players):
    return play_battle(sim_program(scenario), SEED, players)


def give_sample_orders(player):
    before = player.state()
    player.type(player.scenario.rules.sample_orders)
    assert player.at_map and player.state() != before, f"sample_orders gave no order:\n{player.screen()}"


# ---- Before the battle


@each_rule_set
def test_it_has_a_manual(rules):
    assert (DOCS / f"{rules.name}.md").read_text().startswith("# ")


@each_bundled
def test_the_whole_briefing_comes_before_the_setup_and_can_be_read_again(name):
    with Player(bundled(name)) as player:
        prose = player.scenario.prose
        title, *pages = player.to_setup()
        assert prose.subtitle in title
        body = [row for page in pages for row in page.split("\n")[1:-1]]
        assert " ".join(body).split() == f"{prose.briefing} {prose.credits} {prose.byline}".split()
        player.press("T")
        assert player.to_setup() == pages


@each_rule_set
def test_the_seed_comes_from_the_timing_of_keys_and_is_shown(rules):
    seeds = set()
    for wait in (0, 300):
        with Player(template(rules.name)) as player:
            player.type("\0" * wait)  # no key: the engine goes round its loop
            player.to_setup()
            shown = int(re.search(r"Seed of the dice: (\d+)", player.screen())[1])
            player.type("B" + player.hooks.setup_keys)
            assert player.peek("game_seed", size=2) == shown
            seeds.add(shown)
    assert len(seeds) == 2


@each_rule_set
def test_a_seed_can_be_typed_and_corrected(player):
    player.to_setup()
    for keys, seed in (
        ("65535", 65535),
        ("65536", 6553),
        (f"12X3{DELETE}4", 124),
        ("0", 0),
        ("999999", 9999),
    ):
        player.type(f"N{keys}{RETURN}")
        assert re.search(rf"Seed of the dice: {seed}$", player.screen(), re.MULTILINE), keys
    player.type(f"N5{ESCAPE}")
    player.expect("Seed of the dice: 9999")


@each_rule_set
@pytest.mark.parametrize(
    ("offset", "resealed", "message"),
    [
        (0, False, "is not of this game"),
        (4, False, "is from another release"),
        (6, False, "is damaged"),
        (-2, False, "is damaged"),
        (ENVELOPE_SIZE, True, "is for another rule set"),
        (ENVELOPE_SIZE + 1, True, "is from another release"),
    ],
)
def test_a_damaged_or_foreign_scenario_is_refused(rules, offset, resealed, message):
    scenario = template(rules.name)
    program = sim_program(scenario)
    data = bytearray(program.scenario)
    data[offset] ^= 0x40
    data = SCENARIO.seal(data[ENVELOPE_SIZE:]) if resealed else data
    with Player(scenario, program=replace(program, scenario=bytes(data))) as player:
        player.type(f" B{RETURN}{ESCAPE}")
        player.expect(f"The scenario {message}.")


# ---- At the map


@each_rule_set
def test_help_lists_the_keys_and_tells_how_to_play(player):
    before = player.start().state()
    player.press("?")
    keys, *pages = player.press_until(" ", lambda: player.at_map)
    assert all(words in keys for words in ("Move the cursor", "Finish", "Reports", "Help"))
    assert "How to play" in pages[0] and "ESC offers" in pages[0] and len(" ".join(pages).split()) > 40
    assert_state(player, before)


@each_rule_set
def test_every_report_opens_and_closes_and_changes_nothing(player):
    player.start().play_on()
    before, seen = player.state(), set()
    player.press("R")
    menu, keys = player.screen(), player.menu_keys()
    for key in keys:
        player.back_to_map()
        player.type("R" + key)
        seen.add(player.screen())
    player.back_to_map()
    assert len(seen - {menu}) == len(keys) > 1
    assert_state(player, before)


@each_rule_set
def test_the_cursor_reaches_each_corner_and_never_leaves_the_map(player):
    player.start()
    last = {"cursor_x": player.scenario.map.columns - 1, "cursor_y": player.scenario.map.rows - 1}
    for key, axis, far in ((LEFT, "x", 0), (UP, "y", 0), (RIGHT, "x", 1), (DOWN, "y", 1), (LEFT, "x", 0)):
        player.type(key * (last[f"cursor_{axis}"] + 2))
        assert player.peek(f"cursor_{axis}") == far * last[f"cursor_{axis}"]
        assert player.symbols["SHAPE_CURSOR"] in player.drawn(
            (player.peek("cursor_x"), player.peek("cursor_y"))
        )


@each_rule_set
def test_an_order_by_key_is_noted_and_survives_reset(player):
    player.start().listen([Kind.ORDER])
    give_sample_orders(player)
    ordered = player.state()
    assert player.events
    player.reset()
    player.settle()
    assert player.at_map
    assert_state(player, ordered)


@each_rule_set
def test_quitting_asks_first(player):
    before = player.start().state()
    player.type(f"GQ{RETURN}B")
    player.settle()
    assert_state(player, before)
    player.type("GQY")
    player.expect(SETUP)


# ---- Whole battles


@each_rule_set
@pytest.mark.parametrize("side", [0, 1])
def test_a_person_who_gives_no_orders_gets_the_passive_players_result(player, side):
    scenario, order = player.scenario, slice(None, None, 1 - 2 * side)
    player.start(SEED, ("human", "computer")[order]).play_out()
    battle = playtest(scenario, ("passive", "computer")[order])
    assert_state(player, battle.states[-1])
    assert added_up(player) == battle.scores[-1]
    player.expect(
        "Result:" if battle.winner is None else f"Result: {scenario.prose.side_names[battle.winner]}"
    )
    player.expect(f"Seed {SEED}")


@each_rule_set
def test_after_the_result_the_field_can_be_seen_and_a_second_battle_is_like_a_first(player):
    player.start(SEED + 1, COMPUTERS).play_out()
    ended = player.state()
    player.press("M")
    assert player.at_map and not player.sees("play on")
    player.type(f"FR{ESCAPE}")
    assert player.at_result
    assert_state(player, ended)
    player.press("N")
    player.start(SEED, COMPUTERS).play_out()
    assert_state(player, playtest(player.scenario, COMPUTERS).states[-1])


@each_rule_set
def test_two_people_never_see_each_others_map(player):
    player.start(SEED, HUMANS)
    sides = []
    while not player.at_result:
        side = player.peek("ordering_side")
        if sides[-1:] != [side]:
            player.expect(f"The {player.scenario.prose.side_names[side]} {HAND_OVER}")
            player.type(ESCAPE + "X")
            assert player.sees(HAND_OVER) and not player.peek("map_shown")
        player.take_over()
        assert player.peek("viewing_side") == side
        sides.append(side)
        player.play_on()
    assert {*sides} == {0, 1}
    assert_state(player, playtest(player.scenario, ("passive", "passive")).states[-1])


@each_rule_set
def test_an_observer_can_halt_and_look_round_but_changes_nothing(player):
    player.start(SEED, COMPUTERS)
    dice = Random(1)
    for _ in range(3):
        player.press_while_busy(" ", polls=5)
        player.play_on()
        assert player.at_map and not player.peek("game_over")
        for key in dice.choices(keys_that_stay(player) + RETURN * 4 + ESCAPE * 4, k=100):
            # In the ESC menu the arrows would lead to Finish and to the options.
            player.press(ESCAPE if key == RETURN and player.sees("Finish: play on") else key)
        player.type(ESCAPE * 8)
        player.back_to_map()
    player.play_out()
    assert_state(player, playtest(player.scenario, COMPUTERS).states[-1])


@each_rule_set
def test_fighting_is_heard_unless_the_sound_is_off_and_no_option_changes_the_battle(rules):
    ends = []
    for options, heard in (("", True), ("OP", False), ("OPP", False)):
        with Player(template(rules.name)) as player:
            player.to_setup()
            player.type(options)
            player.start(SEED, COMPUTERS).play_out()
            assert any(pitch & player.symbols["SOUND_NOISE"] for pitch, _ in player.sounds) == heard
            assert heard or not player.sounds
            ends.append(player.digest())
    assert len(set(ends)) == 1


@each_rule_set
def test_the_computer_heeds_the_keys_while_it_works(player):
    """`show_busy` looks for a key each time that it turns its wheel. At the fast pace little else does."""
    player.to_setup()
    player.press("P")
    player.expect("Pace: fast")
    player.start(SEED, COMPUTERS).press_while_busy("\0", polls=0xFFFF)
    player.play_out()
    looks = 0xFFFF - player.peek("pending_polls", size=2)
    assert playtest(player.scenario, COMPUTERS).cycles / looks < 500_000  # twice a second


# ---- Saving


def resume_at_each_stop(scenario, players, stops_after):
    """Each stop's save goes on, on a machine fresh from power-on, as the unbroken game did."""
    program, saves, states = sim_program(scenario), [], []
    with Player(scenario) as player:
        player.start(SEED, players).take_over()
        while not player.at_result:
            states.append(player.state())
            player.save()
            player.expect("The game is saved.")
            saves.append(dict(player.saves))
            player.back_to_battle()
            player.play_on()
            player.take_over()
        states.append(player.state())
    difference = first_difference(
        scenario.rules, playtest(scenario, as_passive(players)).states[-1], states[-1]
    )
    assert difference is None, "saving changed the battle"
    for stop, disk in enumerate(saves):
        with Player(scenario, disk, program) as player:
            assert_state(player.load(), states[stop])
            for expected in states[stop + 1 :][:stops_after]:
                player.play_on()
                assert_state(player, expected)


def as_passive(players):
    return [each.replace("human", "passive") for each in players]


@each_rule_set
@pytest.mark.parametrize("players", [("human", "computer"), HUMANS], ids="-".join)
def test_a_game_resumes_on_any_turn(rules, players):
    resume_at_each_stop(template(rules.name), players, stops_after=1)


@pytest.mark.soak
@each_bundled
@pytest.mark.parametrize("players", [("human", "computer"), ("computer", "human"), HUMANS], ids="-".join)
def test_every_scenario_resumes_on_any_turn(name, players):
    resume_at_each_stop(bundled(name), players, stops_after=4)


@each_rule_set
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(1, 30))])
def test_keys_at_random_leave_a_game_that_resumes(player, seed):
    dice = Random(seed)
    player.start(seed, ("human", "computer")[:: 1 - 2 * (seed % 2)])
    for _ in range(500):
        key = dice.choice(keys_that_stay(player) + RETURN * 16 + ESCAPE * 4)
        player.press(ESCAPE if key == RETURN and player.sees("Finish: play on") else key)
    player.type(ESCAPE * 8)
    player.press_until(ESCAPE, lambda: player.at_map or player.sees(HAND_OVER) or player.at_result)
    player.reset()
    player.settle()
    player.save()
    player.back_to_battle()
    player.play_out()
    with Player(player.scenario, player.saves) as resumed:
        resumed.load().play_out()
        assert_state(resumed, player.state())


@each_rule_set
def test_a_save_keeps_orders_half_given_and_the_preferences(player):
    player.to_setup()
    player.type("OP")
    player.start(SEED, HUMANS).take_over()
    give_sample_orders(player)
    player.type(LEFT + UP)
    cursor = player.read("cursor_x", 2)
    player.save(3)
    assert unpack_save(player.saves[3]).state == player.state()
    with Player(player.scenario, player.saves) as resumed:
        resumed.load(3).expect(HAND_OVER)
        assert resumed.read("cursor_x", 2) == cursor
        assert_state(resumed, player.state())
        resumed.press("G")
        for words in ("Sound: off", "Pace: fast", f"{player.scenario.prose.side_names[1]} side: human"):
            resumed.expect(words)


@each_rule_set
def test_a_slot_is_replaced_only_when_the_player_says_so(player):
    player.start().save()
    first = player.saves[1]
    player.back_to_battle()
    player.play_on()
    player.type(f"GS1{RETURN}")
    player.expect(OPTIONS)
    player.type("S2")
    assert player.saves[1] == first != player.saves[2]


@each_rule_set
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (DiskResult.PROTECTED, "write-protected"),
        (DiskResult.FULL, "is full"),
        (DiskResult.NO_DISK, "not in the drive"),
        (DiskResult.FAILED, "has failed"),
    ],
)
def test_a_failed_save_says_so_and_loses_nothing(player, fault, message):
    earlier = player.start().state()
    player.save()
    player.back_to_battle()
    player.play_on()
    now, player.fault = player.state(), fault
    player.save()
    player.expect(message)
    player.expect("NOT saved")
    player.back_to_battle()
    assert_state(player, now)
    player.fault = DiskResult.OK
    player.type("GL1")
    assert_state(player, earlier)


def corrupted_saves(sound):
    """Each with what the screen should say of it."""
    save = unpack_save(sound)
    yield None, "There is no saved game there."
    yield Random(1).randbytes(len(sound)), "is not of this game"
    yield sound[:4] + bytes([sound[4] + 1]) + sound[5:], "is from another release"
    for offset in (6, ENVELOPE_SIZE - 1, len(sound) // 2, len(sound) - 1):
        yield sound[:offset] + bytes([sound[offset] ^ 0x21]) + sound[offset + 1 :], "is damaged"
    yield sound[: len(sound) // 2].ljust(len(sound), b"\x55"), "is damaged"
    yield pack_save(replace(save, state=save.state[:-1])), "is damaged"
    yield pack_save(replace(save, rules=save.rules + 1)), "is for another rule set"
    yield (
        pack_save(replace(save, rules=save.rules + 1, state=save.state + bytes(500))),
        "is for another rule set",
    )
    yield pack_save(replace(save, state_version=save.state_version + 1)), "is from another release"
    yield pack_save(replace(save, rules_crc=save.rules_crc ^ 1 << 31)), "is of another scenario"


@each_rule_set
def test_a_damaged_or_foreign_save_is_refused_and_the_battle_goes_on(player):
    player.start().save()
    player.back_to_battle()
    player.play_on()
    now = player.state()
    for corrupted, message in corrupted_saves(player.saves[1]):
        player.saves.update({2: corrupted} if corrupted else {})
        player.type("GL2")
        player.expect(message)
        player.expect("Nothing was loaded.")
        player.reset()  # which must not go back to what was read
        player.settle()
        assert_state(player, now)


@each_rule_set
def test_a_save_outlives_a_change_of_prose_but_not_of_the_map(player):
    player.start().save()
    edited = template(player.scenario.rules.name)
    edited.prose.briefing = "Other words."
    with Player(edited, player.saves) as other:
        assert_state(other.load(), player.state())
    edited.map.hexes[0, 0].terrain ^= 1
    with Player(edited, player.saves) as other:
        other.to_setup()
        other.type("L1")
        other.expect("is of another scenario")

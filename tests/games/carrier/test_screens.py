"""The carrier game by its keys: the clock, orders, what each screen tells and what it keeps back."""

from itertools import islice

import pytest

from pipeline.machines.emulator import DOWN, ESCAPE, RETURN, RIGHT
from pipeline.machines.sim.battle import play_battle
from pipeline.machines.sim.emulator import sim_program
from pipeline.machines.sim.events import Kind
from pipeline.model.catalogue import counter_shape, shape_number
from tests.games.carrier import fleet as f
from tests.harness.player import Player
from tests.harness.scenarios import bundled, edit, template


@pytest.fixture
def player():
    with Player(template("carrier")) as player:
        yield player.start()


def run_until(player, words):
    while not (player.sees(words) or player.at_result):
        player.play_on()
    player.expect(words)


def test_a_key_stops_the_clock_between_the_hours(player):
    player.expect("12 Aug 06:00")
    player.press_while_busy("X", polls=1)
    player.press("F")
    player.expect("12 Aug 06:05")
    assert player.at_map


def test_the_clock_stops_for_a_sighting_and_shows_it(player):
    run_until(player, "sighted at")
    player.expect("sighted at {},{}".format(*player.cursor))
    assert player.sees("Force ") and any(
        shape >= counter_shape(1, 0) for shape in player.drawn(player.cursor)[:-1]
    )


def test_it_stops_hourly_or_only_at_dawn_as_asked(player):
    player.type("HA" + ESCAPE)
    stops = set()
    while player.peek("turn") < 15:
        player.play_on()
        stops.add((player.peek("turn"), player.peek("step")))
    assert stops >= {(turn, 0) for turn in range(1, 16)}
    player.type("HA" + ESCAPE + "F")
    assert player.peek("game_over")


def test_a_strike_is_offered_planned_and_reported(player):
    run_until(player, "is in reach")
    target = player.peek("unit_target", player.peek("opening"))
    player.type(RETURN + "K" + RETURN)
    for words in ("Launch", "Height: medium", "Lands "):
        player.expect(words)
    offered = [n for n, count in enumerate(player.read("offered", 126)) if count]
    player.type("BBCA")
    assert player.peek("flight_target") == target and player.peek("flight_altitude") == f.LOW
    assert [n for n, duty in enumerate(player.read("squadron_duty", 6)) if duty] == offered[1:]
    player.type("RF")
    player.expect("arming Force")
    player.back_to_map()
    player.type("HA" + ESCAPE)
    while player.peek("flight_phase") not in (0, 3):
        player.play_on()
    player.press("B")
    player.expect("raids Force")


def test_course_mission_speed_patrol_and_search_by_keys(player):
    player.type(RETURN + "M" + RIGHT * 3 + RETURN)
    player.expect("to 8,14")
    player.type(RETURN + "VPH" + "G" + ESCAPE + RETURN + "OH")
    player.expect("retire")
    player.expect("32 knots")
    assert (player.peek("unit_status") % 4, player.peek("unit_arcs")) == (3, 0b1001111)
    player.type("OC" + ESCAPE)
    player.expect("Port Amble")
    player.type(" " + RETURN + "M" + "W" * 9 + "A" + RETURN)
    player.expect("Ships find no way there.")


def test_commands_left_to_the_computer_play_as_the_computer_does(player):
    player.type("HBCD" + ESCAPE + RETURN + "M")
    player.expect("The computer commands it")
    player.listen([Kind.ORDER])
    player.play_out()
    assert any(event.first == f.BLUE_CARRIER and event.second == 5 for event in player.events)


def test_one_command_can_be_left_to_the_computer_alone(player):
    player.type("HD" + ESCAPE)
    player.listen([Kind.ORDER])
    player.play_out()
    assert {event.first for event in player.events if event.first < 23 or event.first == 46} == {f.PORT_AMBLE}


def test_no_screen_shows_an_enemy_that_is_unseen():
    def screens(scenario):
        with Player(scenario) as player:
            player.start()
            seen = []
            for keys in ("", "M", "L", "O", "B", "RF", "RA", "RO", "RS", RETURN + "K", "D", "TT"):
                player.type(keys)
                seen.append(player.screen())
                player.back_to_map()
            return seen, [player.drawn((x, y)) for x in range(13) for y in range(9, 16)]

    moved = edit(template("carrier"), "task_groups", {"side": 1}, start_x=10, start_y=12)
    assert screens(moved) == screens(template("carrier"))


def test_space_goes_round_the_units_that_are_not_left_to_the_computer(player):
    player.type("HC" + ESCAPE + "W")
    visited = []
    for _ in range(3):
        player.press(" ")
        visited.append(player.peek("selected"))
    assert visited == [f.PORT_AMBLE, f.BLUE_CARRIER, f.PORT_AMBLE]
    player.type("HBD" + ESCAPE + " ")
    player.expect("You command no unit.")


def test_n_goes_round_the_units_of_one_hex():
    with Player(edit(template("carrier"), "task_groups", {"side": 0}, start_x=5, start_y=14)) as player:
        player.start()
        for words in ("Marsh 1: carrier group of 3 +1", "Ellery 2: heavy group of 4 +1", "Marsh 1"):
            player.expect(words)
            player.press("N")


def test_the_chart_flags_ones_own_objectives_and_marks_a_groups_goal(player):
    flag, mark = shape_number("objective"), shape_number("mark")
    assert {flag, mark} <= {*player.drawn((7, 12))}
    player.type(RETURN + "M" + RIGHT * 3 + RETURN)
    assert mark in player.drawn((8, 14)) and player.drawn((7, 12))[1:] == [flag]
    player.press("T")
    for words in ("Objective of Marsh 1", "Marsh 1 lies 3 hexes SW", "Long Key lies 8 hexes NE"):
        player.expect(words)
    player.press("T")
    assert player.cursor == (6, 7) and shape_number("objective", 1) not in player.drawn((5, 5))
    player.press("T")
    assert player.cursor == (7, 12)


def test_two_people_who_watch_the_clock_see_no_goal_or_objective():
    with Player(template("carrier")) as player:
        player.start(players=("human", "human")).play_on()
        player.take_over()
        player.call("show_clock")
        view_x, view_y = player.read("view_x", 2)
        drawn = {
            shape for x in range(12) for y in range(7) for shape in player.drawn((view_x + x, view_y + y))
        }
        assert drawn.isdisjoint(
            {shape_number("mark"), shape_number("objective"), shape_number("objective", 1)}
        )


def test_the_whole_map_names_what_it_points_at_and_jumps_there():
    with Player(bundled("leyte-gulf")) as player:
        player.start()
        before = player.cursor
        player.type("M" + RIGHT * 30 + DOWN * 4)
        player.expect("Yap")
        player.press(ESCAPE)
        assert player.cursor == before
        player.type("M" + RIGHT * 30 + DOWN * 4 + RETURN)
        player.expect("Yap: Japanese base")
        player.type("M" + DOWN * 30 + RETURN)
        assert player.cursor == (83, 71)


def test_the_reports_tell_of_arrivals_forfeits_and_the_end():
    with Player(edit(template("carrier"), "task_groups", {"flagship": "Ardent"}, arrival_date=1)) as player:
        player.start().type("RA")
        player.expect("Hex Ellery 2 4 heavy 13 Aug 2,11 Press")
        player.type(" O")
        player.expect("Marsh 1 7,12 3 4/8 Ellery 2 6,7 6 none Press")
        player.type(" S")
        player.expect("The battle ends on 13 Aug at 06:00.")


def test_leytes_lists_have_its_names():
    with Player(bundled("leyte-gulf")) as player:
        player.start(players=("computer", "human")).type("HAA" + ESCAPE + "F")
        player.expect("23 Oct 05:00")
        player.type("OCI")
        for words in ("KURITA 3", "*BB 8 Yamato BB 1940A 15 28", "DD147"):
            player.expect(words)
        player.type(" OAL")
        player.expect("Zuikaku")


@pytest.mark.parametrize(("year", "date"), [(44, "29 Feb"), (43, "1 Mar")])
def test_the_calendar_turns_the_month(year, date):
    with Player(
        edit(template("carrier"), "length", start_hour=23, start_day=28, month=2, year=year)
    ) as player:
        player.start().type("HA" + ESCAPE + "F")
        run_until(player, f" {date} 00:00 night")


@pytest.mark.soak
def test_japanese_ships_reach_the_transports_in_five_of_a_hundred_games():
    program, gunfire, transports = sim_program(bundled("leyte-gulf")), len(Kind), 12
    battles = (play_battle(program, seed, kinds=[gunfire]) for seed in range(1000, 1100))
    reached = (any(event.second == transports for event in battle.events) for battle in battles)
    assert len([*islice(filter(None, reached), 5)]) == 5

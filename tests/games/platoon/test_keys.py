"""The platoon game's own screens, by their keys
(docs/platoon.md, A first turn; Who commands; Sight and fog).
"""

import pytest

from pipeline.machines.emulator import ESCAPE, RETURN
from tests.games.platoon.board import ALLIED, AXIS, HOME, VILLAGE, south

NO_FOG, SEMIAUTOMATIC, AUTO_DEFENCE = "4", "11", "1"


def shows(player, at, shape):
    return player.symbols[f"SHAPE_{shape}"] in player.drawn(at)


def enemy_counter(player, at):
    first = player.symbols["SHAPE_SECOND_COUNTER"]
    return next(
        (player.scenario.rules.counters[n - first] for n in player.drawn(at) if 0 <= n - first < 24), None
    )


def go_to(board, player, phase):
    while board.phase != phase:
        player.play_on()


def test_a_move_marks_the_hexes_in_reach_and_tells_their_cost(board):
    unit = board.unit(movement=4, name="Rifles")
    player = board.by_keys()
    player.expect("H12/6 S12/6 As12 Df12 Mv4 Mr9 Pt5")
    player.type(RETURN + "SS")
    player.expect("It costs 4")
    assert shows(player, south(2), "MARK") and not shows(player, south(3), "MARK")
    player.press("S")
    player.expect("Out of reach")
    player.press(RETURN)
    assert (unit.at, player.cursor) == (HOME, south(2))
    player.type("W" + RETURN)
    assert unit.at == south(1) and not shows(player, south(2), "MARK")
    player.expect("Mv2")
    player.type(RETURN * 2)
    player.expect("It is there already")


@pytest.mark.parametrize(
    ("specials", "row"),
    [(1, "dug in, Elevenwords"), (3, "dug in roadblock fort     +"), (4, "mines 1 dug in roadblock  +")],
)
def test_a_crowded_hex_keeps_to_its_row_and_is_explained_in_full(board, specials, row):
    board.add("objectives", name="Elevenwords", x=4, y=4, side=ALLIED, points=1)
    for kind in ("improved position", "roadblock", "fortification", "minefield")[:specials]:
        board.special(kind, HOME)
    board.unit(name="Rifles")
    player = board.by_keys()
    assert f"\n4,4 Clear h0 {row}\nRifles A\n" in player.screen()
    player.press("I")
    player.expect("dug in" if specials == 1 else "dug in roadblock fort")
    player.expect("Elevenwords")


def test_the_panel_names_each_bridge_of_a_hex_on_the_edge(board):
    board.side("light_bridge", (0, 1), 0), board.side("medium_road_bridge", (0, 0), 2)
    board.unit(at=(0, 0))
    assert "0,0 Clear h0 light bridge medium bridge\n" in board.by_keys().screen()


def test_fog_hides_an_enemy_then_marks_it_and_then_names_it(board):
    board.set(visibility=1)
    board.unit(), board.enemy("tank", south(2), name="Tiger", order="hold")
    board.always("")
    player = board.by_keys()
    assert enemy_counter(player, south(2)) is None
    for report in ("RU ", "RA", "M"):
        player.type(report)
        assert not player.sees("Tiger") and "X" not in "".join(player.text()[2:-1])
        player.back_to_map()
    player.type(f"{RETURN}S{RETURN}S")
    assert enemy_counter(player, south(2)) == "unknown"
    assert player.sees("Unknown enemy") and not player.sees("Tiger")
    player.play_on()
    assert enemy_counter(player, south(2)) == "tank"


def test_without_fog_the_whole_enemy_is_shown(board):
    board.set(visibility=1)
    board.unit(), board.enemy("tank", south(2)), board.enemy(arrival=5, name="Late")
    player = board.by_keys(NO_FOG)
    assert enemy_counter(player, south(2)) == "tank"
    player.type("RA")
    player.expect("5 Late")


def test_the_arrivals_have_each_passenger_under_its_carrier(board):
    board.unit(), board.enemy()
    wagon = board.unit("wagon", arrival=5, name="Wagon")
    board.unit(arrival=5, name="Guns", rides=wagon), board.unit(arrival=6, name="Late")
    player = board.by_keys()
    player.type("RA")
    player.expect("5 Wagon A 4,4 with Guns 6 Late A 4,4 Press any key")


def test_the_long_help_has_one_page(board):
    board.unit(), board.enemy()
    player = board.by_keys()
    player.type("? ")
    player.expect("and then assault. Press any key")
    player.expect("six phases")


def test_two_people_choose_fog_before_the_battle_and_cannot_lift_it(board):
    board.set(visibility=1)
    board.unit(), board.enemy(at=south(2))
    player = board.by_keys("3", ("human", "human"))
    player.take_over()
    player.type("K34")
    player.expect("American units: all shown 4 German units: in fog")


def test_fire_shows_its_odds_first_and_its_result_after(board):
    board.always("eliminated", ["1:1", "3:1"])
    board.ground(south(3), VILLAGE)
    board.unit(soft=36, name="Rifles")
    first, second = board.enemy(name="One"), board.enemy(at=south(-4), name="Two", points=9)
    player = board.by_keys()
    player.press(RETURN)
    player.expect("Rifles at Two Range 4, 3:1")
    player.press(" ")
    player.expect("Rifles at One Range 3, 3:1 -3 = 1:1 D0 M0 X100")
    player.press(RETURN)
    player.expect("German One: DESTROYED")
    assert (first.state, second.state) == ("dead", "on map")


def test_a_friend_is_not_named_as_the_target(board):
    board.unit(name="Rifles"), board.unit(at=south(2), name="Friend"), board.enemy(name="Foe")
    player = board.by_keys()
    player.press(RETURN)
    assert player.text()[-5].strip() == "Rifles at Foe"
    player.press("W")
    assert player.cursor == south(2) and player.text()[-5].strip() == "Rifles"


def test_return_on_an_enemy_offers_the_best_firer(board):
    board.unit(name="Weak"), board.unit(soft=40, name="Strong"), board.enemy()
    player = board.by_keys()
    player.type("SSS" + RETURN)
    player.expect("Strong at")


def test_guns_off_the_board_are_found_by_space_and_fire_smoke(board):
    board.set(allied_smoke=1)
    board.unit(soft=0), board.unit("artillery", (0, 4), off_board=5, soft_range=30, smoke=1, name="Guns")
    player = board.by_keys()
    player.expect("Guns A off board")
    player.type(RETURN + "DK")
    assert shows(player, (1, 4), "SMOKE")


def test_an_air_attack_by_key(board):
    board.set(allied_air=1)
    board.unit(soft=0), board.enemy()
    player = board.by_keys()
    player.type("X" + RETURN)
    player.expect("Aircraft are over 4,7")
    player.press("X")
    player.expect("None is to be had")


def test_an_assault_shows_both_odds_and_lets_a_unit_stay_out(board):
    board.always("")
    first, second = board.unit(name="One"), board.unit(name="Two")
    board.enemy(at=south(1))
    player = board.by_keys()
    go_to(board, player, "assault")
    player.press(RETURN)
    player.expect("2 assault at 2:1 +1 = 3:1")
    player.press("C")
    player.expect("1 assault at 1:1 +1 = 3:2 D0 M0 X0 Counter-assault: 1:1")
    player.expect("B One 4,4 C Two out")
    player.press("A")
    player.expect("The hex is German.")
    fought = player.symbols["FIRED"]
    assert (first.flags & fought, second.flags & fought) == (fought, 0)


def test_n_turns_the_stack_and_l_loads_and_unloads(board):
    rider, _ = board.unit(name="Rifles"), board.unit("truck", name="Truck")
    player = board.by_keys()
    player.expect("Rifles A N 1/2")
    assert shows(player, HOME, "STACK")
    player.press("N")
    player.expect("Truck A N 2/2")
    player.type("NL")
    player.expect("Carries Rifles")
    assert rider.state == "riding"
    player.press("L")
    assert rider.state == "on map"


def test_each_highlight_marks_its_own_units(board):
    board.always("")
    board.set(visibility=2)
    fired, moved, shaken = board.unit(at=(2, 2)), board.unit(at=(8, 2)), board.unit(at=(10, 2))
    mortar, enemy = board.unit("mortar", (12, 2)), board.enemy(at=(2, 4))
    player = board.by_keys()
    player.type(RETURN * 2)
    player.play_on()
    player.type(f"{RETURN}S{RETURN}{ESCAPE}AA")
    shaken.disrupt()
    units = (fired, moved, shaken, mortar, enemy)
    for name, lit in (
        ("moved", [moved]),
        ("fired", [fired]),
        ("spotted", [fired, enemy]),
        ("disrupted", [shaken]),
        ("indirect fire", [mortar]),
        ("company", [moved]),
        ("none", []),
    ):
        player.press("H")
        player.expect(f"Highlight: {name}")
        assert [unit for unit in units if shows(player, unit.at, "MARK")] == lit


def test_the_overview_shows_the_board_and_jumps(board):
    board.unit(soft=0), board.enemy()
    board.objective((9, 15), ALLIED, 5)
    player = board.by_keys()
    player.type("M" + "S" * 12)
    assert player.patches and player.text()[20].startswith("4,16 ")
    player.press(RETURN)
    assert player.at_map and player.cursor == south(12)


def test_the_reports_count_strength_objectives_and_victory(board):
    board.always("eliminated")
    board.objective((9, 15), ALLIED, 30)
    board.unit(name="Rifles"), board.enemy(name="Foe", points=8)
    player = board.by_keys()
    player.type(RETURN * 2 + "RU")
    player.expect("Rifles 5 1 0 0")
    player.press(" ")
    player.expect("Foe 8 1")
    player.type(" S")
    for words in ("Enemy units lost 8 0", "Score 38 20", "As it stands: American minor victory"):
        player.expect(words)
    player.type(" O")
    player.expect("9,15 30 American")
    player.type(" T")
    player.expect("^ Forest 15 15 1 3")
    player.expect("T Tunnel - - 0 0")


def test_t_goes_round_the_objectives(board):
    places = [(9, 15), (1, 1), (12, 20)]
    for at in places:
        board.objective(at, ALLIED, 30)
    board.unit()
    player = board.by_keys()
    for at in places * 2:
        player.press("T")
        assert player.cursor == at


def test_the_control_of_a_side_that_the_computer_plays_stays_as_it_is(board):
    board.unit()
    assert board.by_keys("12").read("control", 2) == bytes([1, 0])


def test_the_last_row_tells_what_is_new_and_then_what_to_press(board):
    board.unit(movement=2), board.unit(at=(0, 0), arrival=1)
    player = board.by_keys()
    for keys, hint in (
        ("", "1 ready to enter  RETURN: move"),
        ("SW", "RETURN: move  F: finish"),
        (RETURN, "RETURN:go P:pass"),
        (f"4{ESCAPE}S", "SPACE: next unit  F: finish"),
    ):
        player.type(keys)
        assert player.text()[-1].startswith(hint) and "?" in player.text()[-1]


def test_only_a_carrier_that_may_unload_offers_to(board):
    board.set(allied_air=1)
    board.unit(rides=board.unit("truck"), name="Rifles"), board.enemy()
    player = board.by_keys()
    player.type("SW")
    assert player.sees("Carries Rifles") and not player.sees("L: unload")
    player.press("X")
    player.expect("Aircraft are called in movement")
    player.play_on()
    player.type("SW")
    player.expect("Carries Rifles. L: unload")


@pytest.mark.parametrize(
    ("keys", "goal"), [("ASSSSS\r", south(5)), ("DDDDD\r", (8, 6)), ("WWWWW\r", south(-4)), ("H", HOME)]
)
def test_a_semiautomatic_side_stops_in_each_phase_and_its_companies_obey(board, keys, goal):
    board.objective((0, 20), AXIS, 50)
    unit = board.unit()
    player = board.by_keys(SEMIAUTOMATIC)
    player.type(f"O{RETURN}{keys}{ESCAPE}")
    player.play_on()
    assert (player.peek("turn"), board.phase) == (1, "movement")
    assert unit.at == goal or (keys[0] == "D" and unit.at in {(6, 5), (7, 5), (6, 6), (7, 6), (8, 4), (8, 5)})


def test_a_semiautomatic_order_can_be_changed_between_two_phases(board):
    board.always("")
    tank = board.unit("tank", hard=0, soft=0, movement=8)
    board.unit(at=(12, 16), order="hold"), board.enemy(at=(12, 17), order="hold")
    player, stops = board.by_keys(SEMIAUTOMATIC), []
    while not player.peek("turn"):
        stops.append((board.phase, tank.at))
        player.expect("O: order companies")
        if board.phase in ("movement", "mechanised"):
            player.type(f"O{RETURN}A{('S' if board.phase == 'movement' else 'W') * 4}{RETURN}{ESCAPE}")
        player.play_on()
    assert [phase for phase, _ in stops] == ["prep", "movement", "assault", "mechanised"]
    assert (stops[-1][1], tank.at) == (south(4), south(2))


def test_a_rider_is_picked_out_of_its_hex_and_shot(board):
    board.always("eliminated")
    board.unit()
    tank = board.enemy("tank", name="Panther", order="hold")
    rider = board.enemy(rides=tank, name="Pioneers")
    player = board.by_keys()
    player.type("SSSN")
    player.expect("Pioneers A riding")
    player.expect(" Df1 ")
    player.type(RETURN)
    player.expect("at Pioneers")
    player.type(RETURN)
    assert (rider.state, tank.state, tank.cargo) == ("dead", "on map", 0)


@pytest.mark.parametrize(("setup", "stops"), [("", True), (AUTO_DEFENCE, False)])
def test_defensive_fire_can_be_left_to_the_computer(board, setup, stops):
    board.always("eliminated")
    board.set(first_side=AXIS)
    board.unit()
    enemy = board.enemy(soft=0, order="hold")
    board.by_keys(setup)
    assert (board.phase == "defensive", enemy.state == "on map") == (stops, stops)


def test_the_computer_finishes_a_phase_a_step_at_a_time(board):
    board.objective(south(12), AXIS, 50)
    units = [board.unit(at=(2 * n, 4), movement=4) for n in range(4)]
    player = board.by_keys()
    player.type(f"{RETURN}WW{RETURN}{ESCAPE}PCY")
    for moved in (2, 3):
        player.expect("Paused")
        assert [unit.y != 4 for unit in units] == [n < moved for n in range(4)]
        player.press(" " if moved == 2 else RETURN)
    assert player.at_map and player.peek("turn") == 1 and units[0].at == (0, 2) and units[3].y > 4


def test_p_pauses_the_computer_while_it_works(board):
    board.objective(HOME, ALLIED, 50)
    board.unit(soft=0), board.enemy(at=south(9))
    player = board.by_keys()
    player.press_while_busy("P")
    player.type("FY")
    player.expect("Paused")

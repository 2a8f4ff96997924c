"""The link's screens and its protocol, case by case. tests/all_games/test_link.py plays whole battles."""

from binascii import crc_hqx
from random import Random

import pytest

from pipeline.machines.emulator import DELETE, ESCAPE, RETURN
from pipeline.machines.sim.emulator import DiskResult
from pipeline.machines.sim.serial import SerialPort
from tests.harness.guards.guarded import Guarded
from tests.harness.lines import Cable, Modems
from tests.harness.live import CALLER, HOST, PROMPT, Pair
from tests.harness.player import HAND_OVER, OPTIONS, SETUP, Player
from tests.harness.scenarios import edit, template

each_line = pytest.mark.parametrize("kind", [Cable, Modems])


def playing(kind=Cable, hand_overs=0, **settings):
    """A battle of the corps game, at the map of the machine whose orders are due."""
    pair = Pair(kind(Random(0)), template("corps"))
    pair.begin(**settings)
    for _ in range(hand_overs):
        pair.finish_orders(pair.next_to_order())
    assert pair.next_to_order() == hand_overs % 2
    return pair


def until_seen(pair, index, words):
    pair.run_until(lambda: pair.players[index].sees(words))


def passed(pair, index):
    """Finish the orders, and send the game without a line. Returns its digest."""
    pair.finish_orders(index)
    while pair.go_on(index):
        pass
    return pair.players[index].digest()


def last_frame(player):
    """The header that this machine would send now, as it goes on the line."""
    header = player.read("mine", player.symbols["HEADER_BYTES"])
    coded = bytearray()
    for byte in header + crc_hqx(header, 0xFFFF).to_bytes(2, "big"):
        byte = (byte + 0x22) % 0x100
        is_plain = 0x20 <= byte & 0x7F < 0x7D and chr(byte & 0x7F) not in "Aa"
        coded += bytes([byte] if is_plain else [0x7D, byte ^ 0x22])
    return b"\x7e" + coded + b"\x7e"


def test_only_a_sim_with_a_port_offers_the_link_and_only_a_card_begins_it():
    player = Player(template("corps"))
    player.to_setup()
    assert "K" not in player.menu_keys()
    SerialPort(player, card=1)
    player.type("KH")
    player.expect("No serial card answers at port 1.")
    player.type(" " + ESCAPE)
    player.expect(SETUP)
    assert player.read("players", 2) == b"\0\1"
    player.type("KPC")
    assert player.port.listening


def test_a_line_goes_with_the_game():
    pair = playing()
    host, caller = pair.players
    pair.finish_orders(0)
    host.expect(PROMPT)
    line = "~}+++ YOUR MOVE, AT LAST?! 0123456789:"
    pair.type(0, DELETE + "X" + DELETE + line + "TOO LONG" + RETURN)
    until_seen(pair, 1, "The game has come.")
    assert f" {line} " in caller.text()
    until_seen(pair, 0, "The other player has the game.")
    assert caller.sees("Press any key") and pair.next_to_order() == 1


@pytest.mark.parametrize("code", [0x0B, 0x1F, 0x80, 0xC1])
def test_a_line_ends_at_what_is_not_a_character(code):
    pair = playing()
    passed(pair, 0)
    host = pair.players[0]
    host.write(host.symbols["mine"] + host.symbols["HEADER_BYTES"], b"HI" + bytes([code]) + b"THERE")
    until_seen(pair, 1, "The game has come.")
    assert pair.players[1].text()[host.symbols["THEIR_LINE_ROW"]].strip() == "HI"


@pytest.mark.parametrize("players", ["", "12", "1", "2"])
def test_the_level_favours_the_side_that_the_set_up_named(players):
    pair = Pair(Cable(Random(0)), template("corps"))
    pair.type(0, players + "D")
    (promise,) = (row for row in pair.players[0].text() if "gets the better" in row)
    pair.begin()
    pair.type(pair.next_to_order(), "G")
    assert promise in pair.players[0].text()


def test_no_frame_has_a_byte_on_which_a_modem_acts():
    player = Player(template("corps"))
    sent = bytearray()
    port = SerialPort(player, wire=lambda when, byte, baud: sent.append(byte))
    player.call("exchange_open")
    for value in range(0x100):
        player.call("send_coded", a=value)
    port.catch_up()
    assert len(sent) > 0x100
    assert {chr(byte & 0x7F) for byte in sent} <= set(map(chr, range(0x20, 0x7E))) - set("Aa")


@pytest.mark.parametrize("baud", [300, 9600])
def test_a_clean_line_loses_no_byte_of_a_game(baud, monkeypatch):
    monkeypatch.setattr(SerialPort, "most_at_once", 1)
    pair = playing(baud=baud)
    digest = passed(pair, 0)
    until_seen(pair, 1, "Receiving part 3")
    lost = pair.players[1].port.lost
    assert pair.next_to_order() == 1
    assert (pair.players[1].port.lost, pair.players[1].digest()) == (lost, digest)


@pytest.mark.parametrize(
    ("bauds", "lag", "most"),
    [((2400, 2400), lag, 30 + 30 * lag) for lag in (0.1, 0.2, 0.3, 0.45, 0.7, 1.2)]
    + [((9600, 9600), 0.15, 20), ((9600, 300), 0, 80), ((300, 2400), 0.1, 80)],
)
def test_a_late_or_slower_line_does_not_keep_frames_meeting(bauds, lag, most):
    """The spare header is one that crossed another on the way."""
    pair = Pair(Modems(Random(0)), template("island"))
    pair.line.lag = lag
    for index, baud in enumerate(bauds):
        pair.link(index, baud=baud)
    for index in (0, 1, 0, 1):
        assert pair.next_to_order() == index
        passed(pair, index)
        began = pair.now
        until_seen(pair, 1 - index, "Receiving part 3")
        sender = pair.players[index]
        for byte in last_frame(pair.players[1 - index]):
            sender.port.arrive(pair.now + 0.4, byte, sender.port.baud)
        assert pair.next_to_order() == 1 - index and pair.now - began < most


def test_at_unlike_speeds_both_wait_and_can_leave():
    pair = Pair(Cable(Random(0)), template("corps"))
    pair.link(0, baud=2400)
    pair.link(1, baud=4800)
    pair.run_for(30)
    for index, menu in enumerate([OPTIONS, SETUP]):
        pair.players[index].expect("Waiting for the other machine.")
        pair.type(index, ESCAPE)
        pair.players[index].expect(menu)


def _in_own_battle(pair, seed, side):
    pair.players[1].type(f"2N{seed}{RETURN}B")
    pair.players[1].settle()
    pair.players[1].press("G")
    pair.link(1, side)


def _of_another_release(pair):
    pair.line.cut()
    pair.link(1)
    pair.players[1].poke("mine", 99, index=6)
    pair.line.mend()


REFUSALS = {
    "rules": (template("island"), lambda pair: pair.link(1), "another scenario"),
    "edition": (edit(template("corps"), "settings", last_turn=7), lambda pair: pair.link(1), "variations"),
    "release": (template("corps"), _of_another_release, "another release"),
    "battle": (template("corps"), lambda pair: _in_own_battle(pair, 8, 1), "another battle"),
    "side": (template("corps"), lambda pair: _in_own_battle(pair, 7, 0), "the same side"),
    "role": (template("corps"), lambda pair: pair.link(1, 1, HOST), "One of you must host"),
}


@pytest.mark.parametrize(("other", "join", "words"), REFUSALS.values(), ids=REFUSALS)
def test_both_are_told_of_a_refusal_and_keep_their_games(other, join, words):
    pair = Pair(Cable(Random(0)), template("corps"), other)
    pair.players[0].type(f"N7{RETURN}")
    pair.link(0, 0)
    join(pair)
    while pair.go_on(1):
        pass
    before = [player.state() for player in pair.players]
    pair.run_until(lambda: all(player.sees("refused") for player in pair.players))
    for player, state in zip(pair.players, before, strict=True):
        player.expect(words)
        player.press(" ")
        assert player.sees(OPTIONS) or player.sees(SETUP)
        assert player.state() == state


@each_line
def test_a_lost_acknowledgement_loses_nothing(kind):
    pair = playing(kind)
    passed(pair, 0)
    until_seen(pair, 1, "Receiving part 16 of 16")
    host_port = pair.players[0].port
    pair.run_until(lambda: pair.players[0].sees("Sending part 16"))
    pair.line.ends[0] = None
    assert pair.next_to_order() == 1
    pair.line.ends[0] = host_port
    pair.run_for(10)
    pair.players[0].expect("Sending")
    digest = passed(pair, 1)
    assert (pair.next_to_order(), pair.players[0].digest()) == (0, digest)


@each_line
@pytest.mark.parametrize("age", [1, 2, 3, 4])
def test_an_old_saved_game_gives_way_to_the_other_machines(kind, age):
    """Even one in which its own orders are due."""
    pair = playing(kind, hand_overs=5 - age)
    for count in range(age):
        index = pair.next_to_order()
        if not count:
            pair.type(0, "GS1 B" if index == 0 else ESCAPE + "S1 B")
        pair.finish_orders(pair.next_to_order())
    assert pair.next_to_order() == 1
    digest = passed(pair, 1)
    pair.switch_on(0).type("L1G")
    pair.link(0, 0)
    assert (pair.next_to_order(), pair.players[0].digest()) == (0, digest)


@each_line
def test_a_player_who_has_no_saved_game_calls_and_gets_the_battle_and_the_side(kind):
    pair = playing(kind, hand_overs=3)
    digest = passed(pair, 1)
    pair.switch_on(0)
    pair.link(0, side=1, role=CALLER)
    pair.type(1, ESCAPE)
    pair.link(1, role=HOST)
    assert (pair.next_to_order(), pair.players[0].digest()) == (0, digest)
    assert pair.players[0].peek("viewing_side") == 0


def test_blocks_of_two_games_are_not_taken_for_one():
    pair = playing()
    pair.type(0, "GS1 B")
    passed(pair, pair.next_to_order())
    until_seen(pair, 1, "Receiving part 9")
    host = pair.switch_on(0)
    host.type("L1B")
    host.settle()
    host.type(host.scenario.rules.sample_orders)
    host.play_on()
    host.press("G")
    pair.link(0, 0)
    assert (pair.next_to_order(), pair.players[1].digest()) == (1, host.digest())


def test_the_waiting_player_cannot_take_the_other_side_and_a_password_guards_its_saved_game():
    pair = playing()
    host, caller = pair.players
    pair.type(0, f"GBPSECRET{RETURN}SECRET{RETURN}")
    host.settle()
    passed(pair, 0)
    passed(pair, pair.next_to_order())
    pair.type(1, ESCAPE + "12")
    assert caller.read("players", 2) == bytes(2)
    pair.type(1, "KE")
    caller.expect(HAND_OVER)
    caller.press("B")
    caller.expect("password")


def test_the_cursor_and_the_settings_stay_with_their_machine():
    pair = playing()
    host, caller = pair.players
    pair.type(0, "GOPB")
    pair.next_to_order()
    pair.type(0, "DDD")
    passed(pair, 0)
    pair.next_to_order()
    assert (host.peek("sound_on"), caller.peek("sound_on"), caller.peek("pace")) == (0, 1, 1)
    assert caller.cursor != host.cursor


def test_both_machines_autosave_each_turn():
    pair = playing()
    for player in pair.players:
        player.poke("autosave_on", 1)
    for _ in range(4):
        pair.finish_orders(pair.next_to_order())
    pair.next_to_order()
    for player in pair.players:
        assert Player(player.scenario, player.saves).load(5).peek("turn") == 2


def test_loading_or_quitting_ends_the_link():
    pair = playing()
    pair.type(0, "GS1 L1")
    pair.players[0].expect(HAND_OVER)
    pair.type(1, ESCAPE + "2B")
    assert pair.players[1].at_map and [player.peek("link_sides") for player in pair.players] == [0, 0]


def test_without_the_disk_the_game_is_kept_and_passes_later():
    pair = playing()
    pair.players[0].fault = DiskResult.NO_DISK
    pair.finish_orders(0)
    pair.players[0].expect("The game's disk is not in the drive.")
    pair.players[0].fault = DiskResult.OK
    pair.type(0, " B")
    assert pair.next_to_order() == 1


def test_modems_connect_once_call_again_after_a_cut_and_hang_up_at_the_end():
    pair = playing(Modems, hand_overs=2)
    assert (pair.line.calls, pair.line.states) == (1, ["online"] * 2)
    pair.line.cut()
    until_seen(pair, 1, "NO CARRIER No connection. It will call again.")
    pair.line.mend()
    pair.finish_orders(0)
    pair.type(0, "STILL THERE?" + RETURN)
    until_seen(pair, 1, "STILL THERE?")
    while (index := pair.next_to_order()) is not None:
        pair.finish_orders(index)
    assert (pair.line.calls, pair.line.states) == (2, ["idle"] * 2)


@pytest.mark.parametrize("hand_overs", [1, 2])
def test_a_machine_that_missed_no_carrier_finds_out(hand_overs):
    pair = playing(Modems, hand_overs)
    pair.line.cut()
    pair.line.mend()
    pair.run_for(5)
    digest = passed(pair, hand_overs % 2)
    assert pair.players[pair.next_to_order()].digest() == digest
    assert pair.line.calls == 2


def test_the_player_hangs_up():
    pair = playing(Modems)
    pair.type(0, "GKE")
    until_seen(pair, 0, HAND_OVER)
    assert "online" not in pair.line.states


def test_the_caller_stops_after_ten_calls():
    pair = Pair(Modems(Random(0)), template("corps"))
    pair.line.modems[0].answers_itself = False
    pair.link(1)
    until_seen(pair, 1, "Any key calls again.")
    assert pair.line.dialled == 10
    pair.type(1, " " + ESCAPE)
    pair.players[1].expect(SETUP)


@pytest.mark.parametrize("seconds", [4, 20])
def test_a_modem_that_is_slow_to_hang_up_is_waited_for(seconds):
    pair = playing(Modems, hand_overs=1)
    pair.line.hang_up_time = seconds
    pair.type(0, ESCAPE + "KH")
    passed(pair, 1)
    assert (pair.next_to_order(), pair.line.calls) == (0, 2)


def test_a_modem_that_is_off_is_reported():
    pair = Pair(Cable(Random(0)), template("corps"))
    pair.type(0, "KMH")
    until_seen(pair, 0, "The modem does not answer.")
    pair.type(0, ESCAPE)
    pair.players[0].expect(OPTIONS)


@each_line
def test_random_keys_on_the_links_screens_trip_no_guard(kind):
    pair, dice, screens = Pair(kind(Random(0)), template("island"), kind=Guarded), Random(1), set()
    for _ in range(600):
        index = dice.randrange(2)
        player = pair.players[index]
        keys = "G" if player.at_map else "KKKHHCCSMMEBL1 " + RETURN * 3 + ESCAPE * 2 + DELETE
        pair.type(index, dice.choice(keys))
        pair.run_for(dice.choice([0, 0.2, 3]))
        screens |= {words for words in ("refused", "to dial", PROMPT, "Clearing") if player.sees(words)}
    assert len(screens) >= 3


@pytest.mark.parametrize("by_modem", ["", "M"])
def test_escape_is_heard_through_endless_garbage(by_modem):
    pair, dice = Pair(Cable(Random(0)), template("corps")), Random(1)
    pair.type(0, f"K{by_modem}H")
    before = pair.players[0].state()
    for byte in dice.randbytes(20_000):
        pair.players[0].port.arrive(0, byte, 2400)
    pair.run_for(20)
    pair.type(0, ESCAPE)
    pair.players[0].expect(OPTIONS)
    assert pair.now < 30 and pair.players[0].state() == before

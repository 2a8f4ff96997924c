"""The 6551's driver on a bare 6502. docs/verify.md has its margins."""

from functools import partial
from itertools import pairwise

import pytest

from tests.harness.bare_machine import Clocked
from tests.harness.media import D64, DSK

DATA, STATUS, COMMAND, CONTROL = range(4)
RATES = (
    0,
    50,
    75,
    110,
    135,
    150,
    300,
    600,
    1200,
    1800,
    2400,
    3600,
    4800,
    7200,
    9600,
    19200,
)  # by the data sheet
BAUDS = (300, 600, 1200, 2400, 4800, 9600)
FASTEST_CLOCK, SLOWEST_CLOCK = 1_023_000, 985_248
CARDS = {DSK: [0xC088 + 16 * slot for slot in (2, 3, 4, 5, 6, 7, 1)], D64: [0xDE00, 0xDF00]}
PORT, ALL_RAM = 0x01, 0x34
CARRY = 0x01

each_card = pytest.mark.parametrize("target", CARDS, ids=str)


def with_card(target, overlay, port=0, baud=9600):
    machine = Clocked(target)
    machine.bring_in(overlay)
    machine.put("link_port", [port])
    machine.put("link_speed", [BAUDS.index(baud)])
    machine.put(PORT, [ALL_RAM])
    return machine, CARDS[target][port]


@each_card
@pytest.mark.parametrize("name", ["modem", "exchange"])
@pytest.mark.parametrize("baud", BAUDS)
def test_bytes_go_at_the_chosen_rate_without_a_look_at_the_transmitters_flag(target, name, baud):
    machine, card = with_card(target, f"{name.upper()}_OVERLAY", baud=baud)
    sent, looks = [], machine.log(card + STATUS)
    machine.writes[card + DATA] = lambda cycle, value: sent.append((cycle, value))
    machine.call(f"{name}_open")
    for value in (0, 0xFF, 0x55):
        machine.call(f"{name}_send", a=value, x=3, y=4)
        assert (machine.cpu.x, machine.cpu.y, machine.ram[PORT]) == (3, 4, ALL_RAM)
    control = machine.ram[card + CONTROL]
    assert RATES[control & 0x0F] * (2 if target == D64 else 1) == baud
    assert (control & 0xF0, machine.ram[card + COMMAND], looks) == (0x10, 0x0B, [])
    assert [value for _, value in sent] == [0, 0xFF, 0x55]
    assert all(12 <= (b - a) * baud / FASTEST_CLOCK < 13.5 for (a, _), (b, _) in pairwise(sent))


@each_card
def test_a_listen_lasts_a_sixteenth_of_a_second(target):
    machine, _ = with_card(target, "EXCHANGE_OVERLAY")
    machine.call("exchange_receive", x=3, y=4)
    cpu = machine.cpu
    assert (cpu.p & CARRY, cpu.x, cpu.y, machine.ram[PORT]) == (CARRY, 3, 4, ALL_RAM)
    assert FASTEST_CLOCK / 16 <= cpu.processorCycles < 1.1 * SLOWEST_CLOCK / 16


@each_card
def test_a_byte_of_a_block_takes_less_than_half_its_time_at_9600_baud(target):
    machine, card = with_card(target, "EXCHANGE_OVERLAY")
    coming, taken = [*range(0x20, 0x7D), *range(0xA0, 0xD0), 0x7E], []
    machine.reads[card + STATUS] = lambda _: 0x08
    machine.reads[card + DATA] = lambda cycle: taken.append(cycle) or coming[len(taken) - 1]
    machine.put("my_wanted", [2])
    with pytest.raises(IndexError):
        machine.call("listen")
    assert len(taken) > len(coming)
    assert max(b - a for a, b in pairwise(taken)) < SLOWEST_CLOCK * 10 / 9600 / 2


def finds_card(machine):
    machine.call("find_card")
    assert machine.ram[PORT] == ALL_RAM
    return not machine.cpu.p & CARRY


def sign(machine, card, last=0x31):
    """As the firmware of a Super Serial Card does."""
    for offset, value in {0x05: 0x38, 0x07: 0x18, 0x0B: 0x01, 0x0C: last}.items():
        machine.put(0xC000 + 16 * (card & 0x70) + offset, [value])


@pytest.mark.parametrize(("target", "port"), [(t, n) for t in CARDS for n in range(len(CARDS[t]))], ids=str)
def test_a_card_is_found_at_each_port_and_an_empty_bus_is_not_taken_for_one(target, port):
    machine, card = with_card(target, "LINK_MENU_OVERLAY", port)
    if target == DSK:
        sign(machine, card)
    machine.put(card + CONTROL, [0x1E])
    assert finds_card(machine) and machine.ram[card + CONTROL] == 0x1E
    for value in (0x00, 0x15, 0x1A, 0xFF):
        machine.reads[card + CONTROL] = partial(lambda value, _: value, value)
        assert not finds_card(machine)


def test_the_apple_touches_no_register_of_another_card():
    machine, card = with_card(DSK, "LINK_MENU_OVERLAY", port=4)
    sign(machine, card, last=0x88)
    uses = machine.log(*range(0xC080, 0xC100))
    assert not finds_card(machine) and not uses

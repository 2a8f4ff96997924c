"""What sim refuses to draw, and that a real machine's compose_hex ends whatever it is given."""

from random import Random

import pytest

from pipeline.art.packing import pack_art
from pipeline.layout.envelope import SHAPES
from pipeline.layout.shape_table import compose
from pipeline.machines import C64
from pipeline.machines.emulator import EmulatorError
from pipeline.model.catalogue import SHAPE_COUNT, SHAPE_NUMBERS, is_solid, shape_number
from pipeline.model.screen import HEX_SIZE
from tests.harness.bare_machine import Clocked
from tests.harness.scenarios import template

TOWN, ROAD, END = shape_number("town"), shape_number("road"), 0xFF
MOST_CYCLES = 150_000  # for 31 layers of 255 bytes


def draw(sim, layers=(1, END), place=(0, 0)):
    sim.write("hex_layers", bytes(layers))
    sim.poke("hex_column", place[0])
    sim.poke("hex_row", place[1])
    sim.call("draw_hex")


def write(sim, character="A", column=0, row=19):
    sim.poke("text_column", column)
    sim.poke("text_row", row)
    sim.call("draw_character", a=ord(character))


REFUSED = {
    "an overlay at the bottom": (lambda sim: draw(sim, [ROAD, END]), r"shapes \[72\]"),
    "no layer": (lambda sim: draw(sim, [END]), r"shapes \[\]"),
    "terrain on top": (lambda sim: draw(sim, [1, 15, END]), r"shapes \[1, 15\]"),
    "a town on top": (lambda sim: draw(sim, [1, TOWN, END]), "shapes"),
    "past the last shape": (lambda sim: draw(sim, [1, SHAPE_COUNT, END]), "shapes"),
    "no end": (lambda sim: draw(sim, [1, *[ROAD] * 31]), "shapes"),
    "right of the view": (lambda sim: draw(sim, place=(13, 0)), "outside the view"),
    "below the view": (lambda sim: draw(sim, place=(0, 7)), "outside the view"),
    "a hex on a page": (lambda sim: (sim.call("show_text"), draw(sim)), "outside the view"),
    "a control character": (lambda sim: write(sim, "\x9f"), "font lacks"),
    "right of the screen": (lambda sim: write(sim, column=40), "off the screen"),
    "below the screen": (lambda sim: write(sim, row=24), "off the screen"),
    "text on the picture": (lambda sim: write(sim, row=18), "on the picture"),
    "a sound of no length": (lambda sim: sim.call("play_sound", a=1, x=0), "sound"),
    "too high a pitch": (lambda sim: sim.call("play_sound", a=64, x=1), "sound"),
    "slot 0": (lambda sim: sim.call("write_save", a=0), "slot"),
    "slot 6": (lambda sim: sim.call("read_save", a=6), "slot"),
}


@pytest.mark.parametrize(("ask", "message"), REFUSED.values(), ids=REFUSED)
def test_sim_refuses_what_a_machine_cannot_give(sim, ask, message):
    draw(sim, [TOWN, *[SHAPE_COUNT - 1] * 30, END], (12, 6))
    write(sim, "\xa0", 39, 23)
    with pytest.raises(EmulatorError, match=message):
        ask(sim)


class Composer(Clocked):
    def __init__(self, art):
        super().__init__(C64.target("disk"))
        self.put("art_data", art)

    def composed(self, layers):
        """It may write only its own hex, its variables and its own operands."""
        self.put("hex_layers", layers)
        before = bytes(self.ram)
        self.call("compose_hex", most=MOST_CYCLES)
        at = self.symbols
        own = [
            range(0x200),
            range(at["composed"], at["composed"] + HEX_SIZE),
            range(at["hex_layers"] + 31, at["hex_layers"] + 32),
            range(at["compose_hex"], at["find_shape"]),
        ]
        after = bytearray(self.ram)
        for span in own:
            after[span.start : span.stop] = before[span.start : span.stop]
        assert after == before
        return self.get(int.from_bytes(self.get("hex_source", 2), "little"), HEX_SIZE)

    def art_is_sound(self):
        self.call("check_shapes")
        return not self.cpu.p & self.cpu.CARRY


def test_a_hex_is_composed_of_any_layers():
    art, dice = pack_art(template("corps"), C64.graphics), Random(1)
    machine, (table,) = Composer(art), C64.graphics.unpack_tables(art)
    for _ in range(300):
        layers = dice.choices(range(dice.choice([128, 256])), k=32)
        bottom, *rest = layers[: next((n for n in range(1, 31) if layers[n] >= 128), 31)]
        picture = machine.composed(layers)
        if bottom >= SHAPE_COUNT or (bottom in SHAPE_NUMBERS and is_solid(bottom)):
            drawn = [n for n in rest if n in SHAPE_NUMBERS and not is_solid(n)]
            assert (
                picture
                == compose(table, [bottom if bottom < SHAPE_COUNT else shape_number("void"), *drawn]).bits
            )


def test_art_that_is_ill_made_under_a_right_checksum_is_refused_or_harmless():
    art, dice, verdicts = pack_art(template("corps"), C64.graphics), Random(2), []
    assert Composer(art).art_is_sound()
    for _ in range(25):
        body = bytearray(SHAPES.open(art))
        for _ in range(4):
            body[dice.randrange(1, len(body))] = dice.randrange(256)
        machine = Composer(SHAPES.seal(bytes(body)))
        verdicts.append(machine.art_is_sound())
        for first in range(0, SHAPE_COUNT, 30) if verdicts[-1] else ():
            machine.composed([1, *range(first, first + 30), END])
    assert 5 <= sum(verdicts) <= 20

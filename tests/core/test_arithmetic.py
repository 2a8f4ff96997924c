"""math.s, score.s, victory.s and blocks.s, against Python's own arithmetic."""

from itertools import product
from random import Random

import pytest

from pipeline.layout.envelope import ENVELOPE_SIZE, SCENARIO, checksum

LARGEST = 0xFFFF
BYTES = (0, 1, 2, 127, 128, 129, 254, 255)
WORDS = (0, 1, 255, 256, 257, 0x7FFF, 0x8000, 0x8001, 0xFF00, 0xFFFE, LARGEST)
KEPT = 0x5A  # in X, which none of these may destroy


def cases(*kinds):
    """Every mix of the edge values, and then values of all magnitudes."""
    dice = Random(1)
    yield from product(*kinds)
    for _ in range(200):
        yield tuple(dice.getrandbits(dice.randint(1, kind[-1].bit_length())) for kind in kinds)


def worked(sim, routine, number, **registers):
    sim.poke("number", number, size=2)
    after = sim.call(routine, x=KEPT, carry=bool(number & 1), **registers)
    assert after.x == KEPT
    return sim.peek("number", size=2), after.a


def test_multiply(sim):
    for a, y in cases(BYTES, BYTES):
        assert worked(sim, "multiply", a, a=a, y=y)[0] == a * y


def test_scale_rounds_down_and_never_wraps(sim):
    for number, a, y in cases(WORDS, BYTES, BYTES):
        assert worked(sim, "scale", number, a=a, y=y)[0] == (min(number * a // y, LARGEST) if y else LARGEST)


def test_divide_by_byte(sim):
    for number, a in cases(WORDS, BYTES):
        result = worked(sim, "divide_by_byte", number, a=a)
        assert result == divmod(number, a) if a else result[0] == LARGEST


def test_divide(sim):
    for number, operand in cases(WORDS, WORDS):
        sim.poke("operand", operand, size=2)
        quotient, remainder = worked(sim, "divide", number)[0], sim.peek("remainder", size=2)
        assert (quotient, remainder) == divmod(number, operand) if operand else quotient == LARGEST


def test_sums_and_bytes_stop_at_their_largest(sim):
    for number, more in cases(WORDS, WORDS):
        assert worked(sim, "add_to_number", number, a=more % 256, y=more // 256)[0] == min(
            number + more, LARGEST
        )
        assert worked(sim, "number_to_byte", number)[1] == min(number, 255)


def set_scores(sim, scores):
    sim.write("score_low", bytes(score % 256 for score in scores))
    sim.write("score_high", bytes(score // 256 for score in scores))


def test_a_score_stops_at_its_largest_and_leaves_the_other_alone(sim):
    for score, more in cases(WORDS, WORDS):
        set_scores(sim, (77, score))
        sim.poke("number", more, size=2)
        sim.call("add_score", x=1)
        for side, expected in enumerate((77, min(score + more, LARGEST))):
            sim.call("load_score", x=side)
            assert sim.peek("number", size=2) == expected


@pytest.mark.parametrize("levels", [(25, 256, 9999), (0, 0, 300)])
def test_the_lead_decides_the_level_of_victory(sim, levels):
    for name, lead in zip(("marginal", "major", "decisive"), levels, strict=True):
        sim.poke(f"settings_{name}_victory", lead, size=2)
    for lead, side in product(
        {0, 40000, *(abs(each + off) for each in levels for off in (-1, 0, 1))}, (0, 1)
    ):
        set_scores(sim, (250 + lead, 250)[:: 1 - 2 * side])
        sim.call("judge_by_lead")
        level = sum(lead >= each for each in levels) if lead else 0
        assert (sim.peek("winner"), sim.peek("victory_level")) == (side if level else 0xFF, level)


@pytest.mark.parametrize("count", [0, 1, 246, 247, 248, 255, 256, 257, 700])
def test_blocks_are_copied_cleared_and_summed_to_the_byte(sim, count):
    data, source, target = Random(count).randbytes(count), sim.address("hexes"), sim.address("hexes") + 1001
    sim.write(source, SCENARIO.seal(data))
    sim.poke("source", source, size=2)
    sim.call("sum_block")
    assert sim.read("number", 2) == checksum(data, ENVELOPE_SIZE + count)
    for routine, expected in (("copy_block", data), ("clear_block", bytes(count))):
        sim.write(target - 1, b"\xee" * (count + 2))
        for name, value in (("source", source + ENVELOPE_SIZE), ("target", target), ("count", count)):
            sim.poke(name, value, size=2)
        sim.call(routine)
        assert sim.read(target - 1, count + 2) == b"\xee" + expected + b"\xee"

"""Least-cost paths, against a textbook search."""

import heapq
from random import Random

import pytest
from py65.assembler import Assembler
from py65.devices.mpu6502 import MPU

from tests.core.maps import SIZES, beside, go_to, hex_in_hand, put_map, random_map

AT_SOURCE, MAX_STEP_COST = 6, 63
COSTS = {
    "even": [1],
    "mixed": [0, 1, 1, 2, 3, 5, 8],
    "maze": [0, 0, 0, 1, 2],
    "extreme": [0, 1, MAX_STEP_COST - 1, MAX_STEP_COST, MAX_STEP_COST],
}


def put_cost_routine(sim, costs, ending=()):
    """A step costs costs[16 * the terrain that it enters + the step]. It goes where sim has no art."""
    table, at = sim.address("art_data"), sim.address
    spare, routine = table + 256, table + 257
    lines = (
        f"ldy ${at('record_offsets'):04x},x", "iny", f"lda (${at('record'):02x}),y", "and #$f0",
        f"stx ${spare:04x}", f"ora ${spare:04x}", "tay", f"lda ${table:04x},y", *ending, "rts",
    )  # fmt: skip
    sim.write(
        table, bytes([*costs, 0, *(byte for line in lines for byte in Assembler(MPU()).assemble(line))])
    )
    return routine


def least_costs(hex_map, sources, step_cost):
    found, waiting = {}, [(0, source) for source in sorted(sources)]
    while waiting:
        cost, here = heapq.heappop(waiting)
        if here not in found:
            found[here] = cost
            for direction in range(6):
                if beside(here, direction) in hex_map.hexes and step_cost(here, direction):
                    heapq.heappush(waiting, (cost + step_cost(here, direction), beside(here, direction)))
    return found


def search(sim, routine, sources, most=None):
    """Each hex that the engine takes, with its cost, in order."""
    go_to(sim, sources[0])
    sim.call("start_paths", a=routine % 256, x=routine // 256)
    for source in sources[1:]:
        go_to(sim, source)
        sim.call("add_path_source")
    taken = []
    while len(taken) != most and not sim.call("next_path_hex").carry:
        taken.append((hex_in_hand(sim), sim.peek("path_cost", size=2)))
        sim.call("spread_paths")
    return taken


def assert_least_costs(sim, seed, size, kind, source_count=1):
    hex_map = random_map(dice := Random(seed), *size)
    costs = dice.choices(COSTS[kind], k=256)
    put_map(sim, hex_map)
    sim.call("clear_cells")
    routine, places = put_cost_routine(sim, costs), sorted(hex_map.hexes)

    def step_cost(here, direction):
        return costs[16 * hex_map.hexes[beside(here, direction)].terrain + 6 * (here[0] % 2) + direction]

    search(sim, routine, dice.sample(places, 1), most=20)  # one that is broken off must leave nothing behind
    sources = dice.sample(places, source_count)
    taken, least = search(sim, routine, sources), least_costs(hex_map, sources, step_cost)
    assert dict(taken) == least
    assert [cost for _, cost in taken] == sorted(least.values())
    for here in dice.sample(places, min(len(places), 80)):
        go_to(sim, here)
        back = sim.call("path_back")
        assert back.carry == (here not in least)
        if here in least:
            assert (back.a == AT_SOURCE) == (here in sources)
        if least.get(here):
            step = step_cost(before := beside(here, back.a), (back.a + 3) % 6)
            assert step and least[before] + step == least[here]


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_on_maps_of_every_shape(sim, size):
    assert_least_costs(sim, 1, size, "mixed")


@pytest.mark.parametrize("kind", COSTS)
@pytest.mark.parametrize("source_count", [1, 3])
def test_with_costs_of_every_kind(sim, kind, source_count):
    assert_least_costs(sim, 2, (20, 14), kind, source_count)


def test_when_the_queue_overflows(sim):
    assert_least_costs(sim, 3, (39, 28), "extreme", source_count=300)
    assert sim.peek("fresh_entry") == 0xFF


def test_free_steps_are_found_while_the_queue_is_full(sim):
    """Every step to the east is free, and so leads to a column that has been searched already."""
    hex_map = random_map(Random(4), 39, 28)
    put_map(sim, hex_map)
    sim.call("clear_cells")
    costs = [0 if step % 16 % 6 in (1, 2) else 9 for step in range(256)]
    routine = put_cost_routine(sim, costs, ending=["ldy #$01"])
    sources = [at for at in sorted(hex_map.hexes) if at[0] % 4 == 0 or at[1] % 2 == 0]
    taken = search(sim, routine, sources)
    assert sorted(taken) == [(at, 0) for at in sorted(hex_map.hexes)]


@pytest.mark.soak
@pytest.mark.parametrize("kind", COSTS)
def test_on_many_maps(sim, kind):
    for seed in range(40):
        assert_least_costs(sim, seed, (39, 28), kind, source_count=Random(seed).choice([1, 2, 40, 200, 400]))

"""Fitting segments into RAM."""

import random
import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import pytest

from pipeline.games import RULE_SETS
from pipeline.machines import TARGETS
from pipeline.machines.engines import build_engine
from pipeline.machines.linking import link_program
from pipeline.support.errors import HexpressError
from pipeline.support.resources import ASM
from pipeline.toolchain.memory import Region, Segment, as_loaded, free_ram, place, regions_of

REGIONS = [
    Region("art", 0xD000, 0xE000, only=["ART"]),
    Region("low", 0x0400, 0x2000, load_from=0x1000, holds=["CELLS"]),
    Region("main", 0x4000, 0x6000),
]


def test_placed_segments_keep_every_rule():
    dice, fitted = random.Random(1), 0
    for _ in range(200):
        names = ["ART", "CELLS", "STATE", "BSS", "CODE", "RODATA", "SCENARIO"]
        segments = [Segment(name, dice.randint(1, 4000), dice.choice([1, 1, 256])) for name in names]
        with suppress(HexpressError):
            placed = sorted(place(segments, REGIONS, "test"), key=lambda p: p.address)
            fitted += 1
            assert {p.segment for p in placed} == set(segments)
            assert all(a.address + a.segment.size <= b.address for a, b in pairwise(placed))
            for p in placed:
                assert p.region.start <= p.address <= p.region.end - p.segment.size
                assert p.address % p.segment.align == 0
                assert p.segment.is_variable or p.address >= p.region.load_from
                assert (p.region.name == "art") == (p.segment.name == "ART")
                assert p.region.name == "low" or p.segment.name != "CELLS"
            loadable = sum(max(0, p.address + p.segment.size - max(p.address, 0x1000)) for p in placed[:-1])
            assert free_ram(placed, REGIONS) == 0x3000 - loadable
    assert 100 < fitted < 200


def test_a_tight_fit_is_found_though_the_first_region_tempts():
    sizes = {"A_BSS": 0x1000, "B_BSS": 0x1000, "C_BSS": 0xE00, "D_BSS": 0xE00}
    placed = place([Segment(name, size, 1) for name, size in sizes.items()], REGIONS, "test")
    assert free_ram(placed, REGIONS) == 0


@pytest.mark.parametrize("machine", ["apple2", "atari"])
def test_many_segments_fill_a_machine_to_within_a_few_bytes(machine):
    regions, dice = regions_of(machine), random.Random(2)
    sizes = {f"PART{n}": dice.randint(50, 1500) for n in range(30)}
    sizes |= {f"PART{n}_BSS": dice.randint(50, 1500) for n in range(14)} | {"DRIVE": 490}
    segments = [Segment(name, size, 1) for name, size in sizes.items()]
    room = free_ram(place(segments, regions, "test"), regions)
    assert free_ram(place([*segments, Segment("REST", room - 10, 1)], regions, "test"), regions) == 10
    with pytest.raises(HexpressError, match=r"overflows by \d bytes"):
        place([*segments, Segment("REST", room + 1, 1)], regions, "test")


def test_code_that_runs_once_shares_the_room_of_a_variable():
    regions = [Region("main", 0x4000, 0x6000, load_from=0x5000, lends=["START_UP", "CHECKPOINT"])]
    placed = place([Segment("START_UP", 300, 1), Segment("CHECKPOINT", 2000, 1)], regions, "test")
    assert len(placed) == 2 and placed[0].address == placed[1].address >= 0x5000
    assert free_ram(placed, regions) == 0x1000 - 2000


def test_an_overflow_says_what_and_by_how_much():
    with pytest.raises(HexpressError) as refusal:
        place([Segment("CODE", 0x2005, 1), Segment("BSS", 10, 1)], REGIONS, "the engine")
    assert (
        str(refusal.value)
        == "the engine: RAM region main ($4000-$5FFF) overflows by 5 bytes; it holds CODE 8197"
    )


@pytest.mark.parametrize("target", TARGETS[::2], ids=str)
def test_an_engine_that_outgrows_its_machine_stops_the_build(target, tmp_path):
    greedy = replace(RULE_SETS["corps"], capacity=40_000)
    with pytest.raises(
        HexpressError, match=rf"corps engine for {target}: RAM region .* overflows by \d+ bytes"
    ):
        link_program(greedy, target, tmp_path)


@pytest.mark.parametrize("target", TARGETS, ids=str)
@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_engine_keeps_500_bytes_free(rules, target):
    assert build_engine(RULE_SETS[rules], target).descriptor.free_ram >= 500


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_rule_sets_name_their_segments_alike(rules):
    jobs = {"RULES", "COMBAT", "MOVEMENT", "COMPUTER", "ORDERS", "SCREENS", "REPORTS"}
    sources = "".join(path.read_text() for path in (ASM / "rules" / rules).rglob("*.s"))
    used = {name.removesuffix("_BSS") for name in re.findall(r'\.segment +"(\w+)"', sources)}
    assert {"RULES", "BSS"} <= used <= jobs | {"BSS", "CHECKPOINT", "HELP_OVERLAY", "PASSING_OVERLAY"}


def test_code_runs_where_the_loader_was_only_if_it_must():
    regions = [
        Region("low", 0x0400, 0x0C00, load_from=0x0C00, moves=["COMBAT", "STATE"]),
        Region("main", 0x4000, 0x6000),
    ]

    def addresses(rules, state=3000):
        segments = [Segment("STATE", state, 1), Segment("RULES", rules, 1), Segment("COMBAT", 1000, 1)]
        placed = place(segments, regions, "it")
        assert free_ram(placed, regions) == 0x2800 - state - rules - 1000
        return [
            next(p.address for p in each if p.segment.name == "COMBAT")
            for each in (placed, as_loaded(placed))
        ]

    assert addresses(4000) == [0x4000 + 3000] * 2
    assert addresses(5000) == [0x0400, 0x4000 + 2000]
    with pytest.raises(HexpressError, match="overflows by 8 bytes"):
        addresses(5200)
    with pytest.raises(HexpressError, match="COMBAT cannot be loaded in STATE"):
        addresses(7250, state=900)


def test_moved_code_shares_its_variable_with_code_that_runs_once():
    lends, moves = ["START_UP", "CHECKPOINT"], ["COMBAT", "CHECKPOINT"]
    regions = [Region("main", 0x0400, 0x4000, load_from=0x2000, holds=["START_UP"], lends=lends, moves=moves)]

    def placed(combat, rules):
        sizes = {"START_UP": 400, "CHECKPOINT": 3000, "COMBAT": combat, "RULES": rules}
        return place([Segment(name, size, 1) for name, size in sizes.items()], regions, "it")

    loaded = [(p.segment.name, p.address) for p in as_loaded(placed(2000, 5000)) if p.segment.is_program]
    assert loaded == [("START_UP", 0x2000), ("COMBAT", 0x2000 + 1000), ("RULES", 0x2000 + 3000)]
    assert free_ram(placed(2000, 5000), regions) == 192 + 600
    assert free_ram(placed(2600, 5192), regions) == 0
    with pytest.raises(HexpressError, match="COMBAT cannot be loaded in CHECKPOINT"):
        placed(2601, 5000)

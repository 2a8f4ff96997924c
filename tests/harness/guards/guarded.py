"""`sim` on a 6502 with guards, which stops at the instruction that goes wrong. docs/testing.md lists them."""

import ctypes
import subprocess
from ctypes import c_uint8, c_uint16, c_uint32, c_uint64
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, takewhile
from pathlib import Path
from random import Random

from construct import GreedyRange

from pipeline.layout.event_code import FIGURES_PAGE, INSTRUCTION, Op, event_code
from pipeline.layout.hexes import COLUMN_SIZE
from pipeline.layout.scenario import section_offsets
from pipeline.machines import SIM
from pipeline.machines.disk_parts import scenario_file
from pipeline.machines.engines import build_engine
from pipeline.machines.sim.processor import RAM_SIZE, Registers
from pipeline.support.cache import content_key
from pipeline.support.files import publishing
from pipeline.support.resources import cache_folder
from tests.harness.guards.regions import CODE, STACK, WRITABLE, regions_of
from tests.harness.hooks import hooks_of
from tests.harness.player import Player

MOST_STACK = 96  # bytes. The rest of the page is for a machine's own routines and its interrupts.
_JSR = 0x20

# The core's variables that are indexed as one: the first, and the last.
CORE_RUNS = (
    ("status_block", "halt_wanted"),
    ("saved_game", "news_unread"),
    ("preferences", "news_unread"),
    ("winner", "score_high"),
    ("save_rules", "save_rules_crc"),
    ("password_low", "news_unread"),
    ("link_sides", "link_by_modem"),
    ("modem_commands", "dial_by_tone"),
    ("overlay_stamp", "variations_stamp"),
    ("present_choice", "wanted_choice"),
    ("hex_x", "hex_y"),
    ("event_points_low", "event_points_high"),
    ("view_x", "view_y"),
    ("opposite", "step_direction"),
    ("settings_marginal_victory", "settings_decisive_victory"),
)
CORE_WRAPPING = ("generator",)

_FAULTS = {
    "steered": "a branch or an address depends on unknown bits, which {source} read from {variable}",
    "leaked": "the state or the screen gets unknown bits, which {source} read from {variable}",
    "overrun": "a write runs out of its table, to {variable}",
    "stray": "a write goes to {variable}, which is no variable",
    "wrapped": "{variable} wrapped in {source}, and nothing heeded it",
    "deep": "the stack is too deep",
    "shallow": "the stack is empty",
    "slow": "the turn takes too many cycles",
    "lost": "the program runs on to {variable}, which is not code",
    "opcode": "the opcode is not one that an engine may use",
}


class GuardError(AssertionError):
    def __init__(self, kind, message):
        super().__init__(message)
        self.kind = kind


@dataclass(frozen=True)
class Measures:
    cycles: int
    longest: int  # cycles of one turn, or one key
    deepest: int  # bytes of stack
    reached: bytes  # by address: 1 if an instruction ran there


class _Machine(ctypes.Structure):
    """The start of machine.h's."""

    _fields_ = (
        ("ram", c_uint8 * RAM_SIZE),
        ("registers", Registers),
        ("most_cycles", c_uint64),
        ("most_stack", c_uint32),
        ("turn", c_uint16),
        ("host_return", c_uint16),
        ("uses", c_uint8 * RAM_SIZE),
        ("unknown", c_uint8 * RAM_SIZE),
        ("tables", c_uint8 * (3 * 2 * RAM_SIZE)),
        ("reached", c_uint8 * RAM_SIZE),
        ("longest", c_uint64),
        *((name, c_uint32) for name in ("deepest", "fault_at", "fault_origin")),
    )


@cache
def _library():
    """Compiled unless the cache has it. It holds the GIL, since it runs one machine at a time."""
    here = Path(__file__).parent
    folder = cache_folder() / "guards" / content_key(list(here.glob("*.[ch]")), here, "")
    if not folder.is_dir():
        with publishing(folder) as work:
            subprocess.run(
                ["cc", "-O2", "-shared", "-fPIC", "-o", work / "guards.so", here / "library.c"], check=True
            )
    library = ctypes.PyDLL(str(folder / "guards.so"))
    library.run.restype = ctypes.c_char_p
    return library


@cache
def _engine_map(rules):
    regions, hooks = regions_of(rules), hooks_of(rules)
    by_side = [
        (name, name.replace("allied", "axis")) for _, name in regions.labels if "allied" in name.split("_")
    ]
    firsts, lasts = regions.table_ends((*CORE_RUNS, *by_side, *hooks.runs))
    meant = regions.tables_meant(build_engine(rules, SIM).program, firsts)
    uses = bytes(regions.uses((*CORE_WRAPPING, *hooks.wrapping)))
    return uses, b"".join(part.tobytes() for part in (firsts, lasts, meant))


class _GuardedProcessor:
    def __init__(self, program, rules, garbage):
        self._regions, self._garbage = regions_of(rules), garbage
        self._whole = bytearray(ctypes.c_int.in_dll(_library(), "machine_size").value)
        self.machine = machine = _Machine.from_buffer(self._whole)
        self.memory, self.registers = memoryview(self._whole), machine.registers
        self._uses, tables = _engine_map(rules)
        self._unknown = unknown = memoryview(machine.unknown).cast("B")
        memoryview(machine.uses).cast("B")[:], memoryview(machine.tables).cast("B")[:] = self._uses, tables
        unknown[:] = self._uses.translate(bytes(0 if use & CODE else 0xFF for use in range(0x100)))
        # decode_hex looks at the column left of the map, and then drops what it found there.
        start, symbols = program.engine.descriptor.scenario_address, program.symbols
        loaded = len(scenario_file(program.engine, program.scenario, program.menu))
        self._scenario = slice(start, start + loaded)
        unknown[start - COLUMN_SIZE : self._scenario.stop] = bytes(COLUMN_SIZE + loaded)
        unknown[symbols["busy_count"]] = 0  # the wheel may begin anywhere
        machine.most_cycles, machine.most_stack = hooks_of(rules).most_cycles, MOST_STACK
        machine.turn, machine.host_return = symbols["turn"], symbols["host_return"]

    def load(self, ram):
        parts = zip(ram, Random(self._garbage).randbytes(RAM_SIZE), self._uses, strict=True)
        self.memory[:RAM_SIZE] = bytes(kept if use & CODE else other for kept, other, use in parts)
        self.memory[self._scenario] = ram[self._scenario]

    def write(self, address, data):
        span = slice(address, address + len(data))
        self.memory[span], self._unknown[span] = data, bytes(len(data))

    def run(self):
        if fault := _library().run(ctypes.byref(self.machine)):
            raise GuardError(fault.decode(), self._in_words(fault.decode()))

    def _in_words(self, kind):
        regions, (source, address) = self._regions, divmod(self.machine.fault_origin, RAM_SIZE)
        what = _FAULTS[kind].format(source=regions.source_at(source), variable=regions.variable_at(address))
        stack = self.memory[STACK.start + self.registers.s + 1 : STACK.stop]
        calls = [(low | high << 8) - 2 for low, high in pairwise(stack)]
        callers = [regions.routine_at(call) for call in calls if self.memory[call] == _JSR]
        return f"in {regions.source_at(self.machine.fault_at)}: {what}\n  called from {', '.join(callers)}"


def _patched_by_events(scenario):
    """The offsets that the first part of their program puts back. Events may write nowhere else."""
    code = GreedyRange(INSTRUCTION).parse(event_code(scenario, section_offsets(scenario.rules)))
    for op, low, count, _ in takewhile(any, code):
        if (page := op - Op.SET) != FIGURES_PAGE:
            yield from range(256 * page + low, 256 * page + low + count)


class Guarded(Player):
    """A Player whose machine starts with garbage in its RAM, and raises GuardError at the first fault."""

    def __init__(self, scenario, saves=None, program=None, garbage=0):
        self.regions, self._garbage, self._scenario = regions_of(scenario.rules), garbage, scenario
        super().__init__(scenario, saves, program)

    def _new_processor(self, program):
        processor = _GuardedProcessor(program, self.regions.rules, self._garbage)
        varied = range(program.engine.descriptor.capacity)  # a variation may change any of it
        for offset in varied if program.menu else _patched_by_events(self._scenario):
            processor.machine.uses[program.symbols["scenario_data"] + offset] = WRITABLE
        return processor

    def measures(self):
        machine = self._processor.machine
        return Measures(self.cycles, machine.longest, machine.deepest, bytes(machine.reached))

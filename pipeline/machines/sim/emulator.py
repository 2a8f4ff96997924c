"""The sim machine: an engine on the runner, with its keys, text screen, memory and routines in reach."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property
from typing import NamedTuple

from pipeline.layout.hall import HALL_SIZE
from pipeline.layout.parts import Parts
from pipeline.layout.saves import STATE_OFFSET, digest
from pipeline.layout.scenario import pack_scenario
from pipeline.machines import SIM
from pipeline.machines.disk_parts import all_parts, scenario_file
from pipeline.machines.emulator import TEXT_COLUMNS, TEXT_ROWS, Console, EmulatorError
from pipeline.machines.engines import build_engine, sim_symbols
from pipeline.machines.sim.events import ALL_KINDS, Event, logged
from pipeline.machines.sim.processor import RAM_SIZE, Processor
from pipeline.machines.sim.serial import SerialPort
from pipeline.model.hexgrid import Location
from pipeline.model.image import Engine, Menu
from pipeline.model.patches import Patch
from pipeline.model.scenario import RuleSet, Scenario
from pipeline.model.screen import VIEW_ROWS

PLAYERS = ("human", "computer", "passive", "random")  # as asm/core/core.inc numbers them
LEVELS = {"easy": -1, "hard": 1}  # the computer, with fortune against it and for it
HIGHEST_SEED = 0xFFFF

_KEY, _WRITE, _READ, _SOUND, _STATE, _EVENTS, _FAULT, _PATCH, _PART = range(9)  # of sim.inc
_WRITE_PART, _SERIAL = 10, 11
_STACK = 0x100
_CARRY, _ZERO = 0x01, 0x02
_INVERSE = 0x80
_BAD_BRANCH, _BAD_LAYERS = 0, 4
_BRANCH_AND_CALL = 4  # from the branch to the address that its JSR pushes
_REFUSED = {
    1: "a character that the font lacks",
    2: "text off the screen or on the picture",
    3: "a hex outside the view",
    _BAD_LAYERS: "a hex of the shapes {}",
    5: "a sound out of range",
    6: "a slot that the disk lacks",
    7: "a patch off the picture, among hexes or in no paint",
}


class DiskResult(IntEnum):
    """How a save or a load ends, as in asm/core/machine.inc."""

    OK = 0
    PROTECTED = 1
    FULL = 2
    NO_DISK = 3
    EMPTY = 4
    FAILED = 5


class Returned(NamedTuple):
    """The registers after a routine."""

    a: int
    x: int
    y: int
    flags: int

    @property
    def carry(self) -> bool:
        return bool(self.flags & _CARRY)

    @property
    def zero(self) -> bool:
        return bool(self.flags & _ZERO)


@dataclass(frozen=True)
class SimProgram:
    """A sim engine with a scenario."""

    engine: Engine
    symbols: dict[str, int]
    scenario: bytes
    menu: Menu | None = None
    hall: bytes = b""

    def parts(self) -> Parts:
        return all_parts(self.engine, self.scenario, self.menu, self.hall)

    def ram(self) -> bytes:
        ram, start = self.engine.program[:RAM_SIZE], self.engine.descriptor.scenario_address
        loaded = scenario_file(self.engine, self.scenario, self.menu)
        return ram[:start] + loaded + ram[start + len(loaded) :]


@cache
def _engine(rules: RuleSet) -> tuple[Engine, dict[str, int]]:
    return build_engine(rules, SIM), sim_symbols(rules)


def sim_program(scenario: Scenario) -> SimProgram:
    """The current engine of a scenario's rule set, with the scenario."""
    return SimProgram(*_engine(scenario.rules), pack_scenario(scenario))


class Sim(Console):
    """A game that stands at its title screen once it is made.

    A place in memory is an address, or the name of a label. `saves` is its disk, by slot, and may be shared
    with another Sim; while `fault` is set, every save and load ends with it. `parts` is the rest of
    the disk, by block.
    """

    most_cycles = 50_000_000_000  # from power-on. The longest battle that is known takes a quarter of that.
    port: SerialPort | None = None

    def __init__(self, program: SimProgram, saves: dict[int, bytes] | None = None) -> None:
        self.descriptor, self.symbols = program.engine.descriptor, program.symbols
        self.saves = {} if saves is None else saves
        self.fault, self._program = DiskResult.OK, program
        self._ram, self._processor = program.ram(), self._new_processor(program)
        self._registers = self._processor.registers
        self.power_on()

    def _new_processor(self, program: SimProgram) -> Processor:
        return Processor(program.engine.loader, program.engine.program[RAM_SIZE:])

    @cached_property
    def parts(self) -> Parts:
        return self._program.parts()

    def power_on(self) -> None:
        self._log, self._events = bytearray(), list[Event]()
        self.states: list[bytes] = []  # the state block after each turn of `play_turn` and `play_battle`
        self.sounds: list[tuple[int, int]] = []  # pitch and duration
        self._patches: list[Patch] = []
        self._processor.load(self._ram)
        self._registers.cycles_left, self._registers.flags = self.most_cycles, 0
        self._run(self.descriptor.entry, "starting")

    def close(self) -> None:
        """There is no process to end."""

    @property
    def cycles(self) -> int:
        """Since power-on."""
        return self.most_cycles - int(self._registers.cycles_left)

    # ---- Keys and the screen

    def press(self, key: str) -> None:
        self._registers.a = ord(key)
        self.go_on(f"obeying the key {key!r}")

    def go_on(self, doing: str) -> None:
        """From where it waits for a key, or listens at its serial port."""
        self._run(self.symbols["ask_host"] + 1, doing)

    def press_while_busy(self, key: str, polls: int = 0) -> None:
        """Have a key pressed while the computer next works, once it has looked for one this many times."""
        self.write("pending_key", key.encode("ascii") + polls.to_bytes(2, "little"))

    def reset(self) -> None:
        """As RESET on a real machine."""
        self.call("restart_game")

    def text(self) -> list[str]:
        screen = bytes(byte & ~_INVERSE for byte in self.read("text_screen", TEXT_COLUMNS * TEXT_ROWS))
        return [screen[n : n + TEXT_COLUMNS].decode() for n in range(0, len(screen), TEXT_COLUMNS)]

    def drawn(self, location: Location) -> list[int]:
        """The shapes that were last drawn for a hex that is in view."""
        column, row = location[0] - self.peek("view_x"), location[1] - self.peek("view_y")
        most = self.symbols["MAX_LAYERS"]
        layers = self.read(self.symbols["view_layers"] + (column * VIEW_ROWS + row) * most, most)
        return list(layers.partition(bytes([self.symbols["LAYERS_END"]]))[0])

    @property
    def patches(self) -> list[Patch]:
        """Those of which the picture is painted, if it is the overview."""
        return self._patches if self.peek("painted") == self.symbols["HAS_PATCHES"] else []

    # ---- Memory and routines

    def address(self, place: int | str) -> int:
        return self.symbols[place] if isinstance(place, str) else place

    def read(self, address: int | str, count: int) -> bytes:
        start = self.address(address)
        return bytes(self._processor.memory[start : min(start + count, RAM_SIZE)])

    def write(self, place: int | str, data: bytes) -> None:
        self._processor.write(self.address(place), data)

    def peek(self, place: int | str, index: int = 0, size: int = 1) -> int:
        """The number of `size` bytes that lies `index` bytes after a place."""
        return int.from_bytes(self.read(self.address(place) + index, size), "little")

    def poke(self, place: int | str, value: int, index: int = 0, size: int = 1) -> None:
        self.write(self.address(place) + index, value.to_bytes(size, "little"))

    def call(self, routine: int | str, a: int = 0, x: int = 0, y: int = 0, carry: bool = False) -> Returned:
        """Run a routine until it returns, or until it waits for a key; then the registers mean nothing."""
        registers = self._registers
        self.poke("waiting_for_key", 0)
        for byte in (self.symbols["host_return"] - 1).to_bytes(2):
            self.poke(_STACK + registers.s, byte)
            registers.s -= 1
        registers.a, registers.x, registers.y, registers.flags = a, x, y, _CARRY * carry
        self._run(self.address(routine), f"running {routine}")
        self.poke("waiting_for_key", 1)
        return Returned(registers.a, registers.x, registers.y, registers.flags)

    # ---- Battles

    def state(self) -> bytes:
        return self.read("game_state", self.descriptor.save_size - STATE_OFFSET)

    def digest(self) -> str:
        return digest(self.state())

    def listen(self, kinds: Iterable[int] = ALL_KINDS) -> None:
        """Gather these kinds of event in `events`, and no others."""
        wanted = set(kinds)
        self.write("events_wanted", bytes(kind in wanted for kind in ALL_KINDS))

    def take_log(self) -> bytes:
        """The events since the last call, for `logged`."""
        log, self._log = bytes(self._log), bytearray()
        return log

    @property
    def events(self) -> list[Event]:
        """Those of the kinds given to `listen`."""
        self._events += map(Event._make, logged(self.take_log()))
        return self._events

    def begin(self, seed: int, players: Sequence[str] = ("computer", "computer")) -> None:
        """Make a battle ready, with nothing to be drawn. A `human` here gives no orders, like `passive`."""
        self._leave_to(players)
        self.call("begin_battle", a=seed & 0xFF, x=seed >> 8)
        first, second = (LEVELS.get(player, 0) for player in players)
        self.poke("fortune", (first > second) + 2 * (second > first))

    def _leave_to(self, players: Sequence[str]) -> None:
        """Give the sides to these players, and draw nothing."""
        self.poke("quiet", 0xFF)
        self.write(
            "players", bytes(PLAYERS.index("computer" if each in LEVELS else each) for each in players)
        )

    def play_turn(self) -> None:
        self.call("play_turn")

    # ---- The host

    def _run(self, address: int, doing: str) -> None:
        """Serve the machine until it waits for a key or a byte, or has returned from a call."""
        registers, symbols = self._registers, self.symbols
        while True:
            registers.pc = address
            self._processor.run()
            log = symbols["event_log"]
            self._log += self.read(log, self.peek("log_end", size=2) - log)
            self.poke("log_end", log, size=2)
            if registers.cycles_left < 0:
                fault = f"it is still busy after {self.most_cycles:,} cycles"
            elif registers.pc == symbols["host_return"]:
                return
            elif registers.pc != symbols["ask_host"]:
                fault = f"it stopped at {self._named(registers.pc)}, for an opcode that it may not use"
            elif registers.y == _KEY:
                return
            elif registers.y == _SERIAL and self.port:
                registers.a, address = self.port.serve(registers.a), registers.pc + 1
                if self.port.listening:
                    return
                continue
            elif not (fault := self._answer(registers.y, registers.a)):
                address = registers.pc + 1
                continue
            raise EmulatorError(f"the engine is at fault: while {doing}, {fault}")

    def _answer(self, asked: int, number: int) -> str:
        """Returns the fault, if there is one."""
        if asked in (_WRITE, _READ):
            self._registers.a = self.fault or (self._save if asked == _WRITE else self._load)(number)
        elif asked == _PART:
            self._read_part(number, self._registers.x)
        elif asked == _WRITE_PART:
            self._registers.a = self.fault or self._write_part(number)
        elif asked == _SOUND:
            self.sounds.append((number, self._registers.x))
        elif asked == _STATE:
            self.states.append(self.state())
        elif asked == _PATCH:
            self._patches = self._patches if number else []
            self._patches.append(Patch(*self.read("patch", 5)))
        elif asked == _FAULT:
            return self._fault(number)
        return ""

    def _named(self, address: int) -> str:
        labels = (
            (start, name) for name, start in self.symbols.items() if start <= address and name.islower()
        )
        start, name = max(labels, default=(0, "0"))
        return f"{name}+{address - start}"

    def _fault(self, number: int) -> str:
        """What asm/machines/sim/checks.s has refused."""
        if number == _BAD_BRANCH:
            at = self.peek("fault_caller", size=2) - _BRANCH_AND_CALL
            return f"the branch at {self._named(at)} was not taken, though it always should be"
        layers = self.read("hex_layers", self.symbols["MAX_LAYERS"]) if number == _BAD_LAYERS else b""
        shapes = list(layers.partition(bytes([self.symbols["LAYERS_END"]]))[0])
        refused = _REFUSED.get(number, "something").format(shapes)
        return f"it asked for {refused}, which a real machine cannot give"

    def _read_part(self, block: int, blocks: int) -> None:
        """Like the Apple, it fills all the room that it is given."""
        if self.fault != DiskResult.NO_DISK and block in self.parts:
            size = blocks * 0x100
            self.write(self.peek("target", size=2), self.parts[block].ljust(size, b"\xdb")[:size])

    def _write_part(self, block: int) -> DiskResult:
        """Like the Apple, it uses all the room that it is given."""
        self.parts[block] = part = self.read("checkpoint", HALL_SIZE)
        self.write("checkpoint", part.ljust(self.symbols["WRITE_PART_ROOM"], b"\xdb"))
        return DiskResult.OK

    def _save(self, slot: int) -> DiskResult:
        self.saves[slot] = self.read(self.descriptor.save_address, self.descriptor.save_size)
        return DiskResult.OK

    def _load(self, slot: int) -> DiskResult:
        if slot not in self.saves:
            return DiskResult.EMPTY
        self.write("checkpoint", self.saves[slot][: self.descriptor.save_size])
        return DiskResult.OK

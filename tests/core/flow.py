"""Every path through a linked sim engine, and the bytes of scratch zero page that each instruction names."""

import re
from collections import defaultdict
from functools import cache

from py65.devices.mpu6502 import MPU

from pipeline.games import RULE_SETS
from pipeline.machines import SIM
from pipeline.machines.engines import build_engine
from pipeline.support.resources import ASM
from pipeline.toolchain.memory import Segment
from tests.harness.guards.regions import Regions

STORES = {"STA", "STX", "STY"}
_DATA = re.compile(r"[^;]*\.(byte|addr|d?word|lobytes|hibytes|asciiz|res)\b")
_AREA = re.compile(r"scratch|work|inner|\w+_(zp|work)")
_SIZES = {"imp": 1, "acc": 1, "abs": 3, "abx": 3, "aby": 3, "ind": 3}


class Flow(Regions):
    """`code` has each instruction's action, mode and operand; `uses` has its (byte, name, place)."""

    def __init__(self, rules):
        super().__init__(rules)
        self._read_code(build_engine(rules, SIM).program)
        self._read_names()
        filled = {operand - 1 for action, _, operand in self.code.values() if action in STORES}
        calls = {at for at, (action, _, _) in self.code.items() if action in ("JSR", "JMP")}
        self.patched = filled & calls - set(self.segments["MACHINE"])  # sim's own are calls to its host
        self._loops = {
            at for at in calls for to in self._callee(at) if self._takes_body(to) and self._patched_by(at)
        }
        self._handed = {at: (self._patched_by(at), them) for at in self.code if (them := self._named_by(at))}

    def _read_code(self, ram):
        source, self._data = cache(lambda name: (ASM / name).read_text().split("\n")), set()
        for line in self._records["line"].values():
            name, number = self._records["file"][line["file"]]["name"], int(line["line"])
            if "span" in line and not name.startswith("/") and _DATA.match(source(name)[number - 1]):
                self._data.update(*map(self._span, line["span"].split("+")))
        self.code, self._after = {}, {}  # `_after` passes over the text that follows a call
        for segment in (span for name, span in self.segments.items() if Segment(name, 0, 1).is_program):
            end = segment.start
            while (at := end) in segment:
                if at not in self._data:
                    action, mode = MPU.disassemble[ram[at]]
                    assert action != "???", f"data is taken for code in {self.source_at(at)}"
                    end += _SIZES.get(mode, 2)
                    operand = int.from_bytes(ram[at + 1 : end], "little", signed=mode == "rel")
                    self.code[at] = action, mode, end + operand if mode == "rel" else operand
                while end in self._data:
                    end += 1
                self._after[at] = end

    def _read_names(self):
        symbols, lines, self._named = self._records["sym"], self._records["line"], defaultdict(set)
        for symbol in symbols.values():
            if "seg" in (defined := symbols.get(symbol.get("exp"), symbol)) and "ref" in symbol:
                line = lines[defined["def"].split("+")[0]]
                place = f"{self._records['file'][line['file']]['name']}:{line['line']}"
                for span in {span for key in symbol["ref"].split("+") for span in self._spans(lines[key])}:
                    for at in span:
                        self._named[at].add((int(defined["val"], 16), defined["name"], place))
        self.uses, scratch = defaultdict(list), {*self._table("scratch"), *self._table("rules_zp")}
        for at, (_, mode, operand) in self.code.items():
            if operand in scratch and mode != "imm":
                start, name, place = max(each for each in self._named[at] if each[0] <= operand)
                if _AREA.fullmatch(name):  # bytes without a name of their own belong to the routine
                    place = self.routine_at(at)
                for byte in range(operand, operand + 1 + (mode == "iny")):
                    pair = byte > start and name.endswith("_x")  # as in `copy16 aim_x, hex_x`
                    ys = (e[1:] for a in self._named.values() for e in a if e[:2] == (byte, name[:-1] + "y"))
                    self.uses[at].append((byte, *(next(ys, (name, place)) if pair else (name, place))))

    def _named_by(self, at):
        """The routines whose addresses an instruction takes: itself, in its text, or in a table or a menu."""
        action, mode, operand = self.code[at]
        text = range(at + 3, self._after[at]) if action == "JSR" else ()
        values = [at + 3] if at in self._loops else [value for a in text for value, *_ in self._named[a]]
        for value, *_ in self._named[at]:  # a macro's line names more than this one instruction does
            if value in self.code and not action.startswith("LD"):  # a sum's operand may match by chance
                continue
            if value & 0xFF == operand if mode == "imm" else mode in ("abx", "aby") and value in self._data:
                values.append(value)
        for value in values:
            if value in self._data:
                end = next((a for a, name in self.labels if a > value and "MACRO" not in name), value)
                table = self._data.intersection(range(value, end))
                values += {each[0] for a in table for each in self._named[a]} - set(values)
        return frozenset(filter(self.code.__contains__, values))

    def _onward(self, at):
        action, mode, operand = self.code[at]
        if action == "JSR" and operand == self.symbols["branch_not_taken"]:
            return [at]  # it never returns
        jumps = mode == "rel" or (action == "JMP" and at not in self.patched)
        return [
            a
            for a in [self._after[at]] * (action not in ("RTS", "JMP")) + [operand] * jumps
            if a in self.code
        ]

    def _callee(self, at):
        action, _, operand = self.code[at]
        return [operand] if action == "JSR" and operand in self.code and at not in self.patched else []

    def _patched_by(self, start):
        """The first call whose operand is filled in, from here to the end of the next call."""
        seen = {(start, False)}
        for at, inside in (queue := list(seen)):
            action, _, operand = self.code[at]
            if action in STORES and operand - 1 in self.patched:
                return operand - 1
            more = [(a, True) for a in self._callee(at)]
            more += [(a, inside) for a in self._onward(at) if inside or action != "JSR"]
            queue += [each for each in more if each not in seen]
            seen.update(more)
        return None

    def _takes_body(self, at):
        """Whether a routine first pulls its return address, to run the rest of its caller in a loop."""
        while self.code[at][0] not in ("PLA", "PHA", "JSR") and (on := max(self._onward(at), default=0)) > at:
            at = on
        return self.code[at][0] == "PLA"

    def graph(self):
        """For each node: the routines of which it calls one, those that it may call, and what may come next.

        A node is an address, with the callbacks that were handed over on the way to it and may yet be called.
        A patched call that has been handed none may go to any that it is ever handed.
        """
        before = defaultdict(list)
        for at in self.code:
            for a in self._onward(at) + self._callee(at):
                before[a].append(at)
        reaches = {call: {call} for call in self.patched}
        for call, found in reaches.items():
            for at in (queue := [call]):
                queue += set(before[at]) - found
                found.update(before[at])

        def node(at, given):
            return at, frozenset(each for each in given.items() if at in reaches[each[0]])

        entries = [at for at in self.code if not before[at] or at in self.segments["MACHINE"]]
        graph, waiting = {}, [node(at, {}) for at in entries]
        while waiting:
            if (here := waiting.pop()) in graph:
                continue
            (at, given), (call, routines) = here, self._handed.get(here[0], (None, ()))
            given = dict(given) | ({call: routines} if call else {})
            called = [node(a, given) for a in self._callee(at)]
            onward = [node(a, given) for a in self._onward(at)]
            maybe = (
                [] if call else [node(a, {}) for a in routines]
            )  # printing and tables call them on the spot
            if at in self.patched:
                handed = given.items() if at in given else self._handed.values()
                called = [node(a, {}) for to, them in handed if to == at for a in them]
            graph[here] = called, maybe, [] if at in self._loops else onward
            waiting += called + maybe + onward
        return graph


flow_of = cache(lambda name: Flow(RULE_SETS[name]))

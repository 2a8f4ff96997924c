"""What each byte of a sim engine's memory is for, from the linker's debug file: the map of machine.h."""

from array import array
from bisect import bisect_right
from collections import defaultdict
from functools import cache
from itertools import pairwise

from pipeline.layout.scenario import section_offsets
from pipeline.layout.tables import stored_fields
from pipeline.machines import SIM
from pipeline.machines.engines import engine_folder, sim_symbols
from pipeline.machines.sim.processor import RAM_SIZE
from pipeline.toolchain.instructions import debug_records, routines
from pipeline.toolchain.memory import Segment

STACK = range(0x100, 0x200)
CODE, WRITABLE, SINK, COUNTER = 1, 2, 4, 8
_IN_PAGE_ZERO = {0x15, 0x16, 0x35, 0x36, 0x55, 0x56, 0x75, 0x76, 0x94, 0x95, 0x96, 0xB4, 0xB5, 0xB6}
_IN_PAGE_ZERO |= {0xD5, 0xD6, 0xF5, 0xF6}
_ANYWHERE = {row + column for row in range(0x10, 0x100, 0x20) for column in (0x09, 0x0D, 0x0E)} | {0xBC}
_MACRO_LINE = "2"
_VARIABLES_AMONG_CODE = (
    "variation_label",
    "overlay_stamp",
    "variations_stamp",
    "link_number",
    "modem_answer",
)
_VARIABLES_AMONG_CODE += ("link_side", "link_speed", "link_port", "link_by_modem")


class Regions:
    """An engine's segments, labels and lines of source."""

    def __init__(self, rules):
        folder = engine_folder(rules, SIM)
        self.rules, self.symbols = rules, sim_symbols(rules)
        self._records = records = debug_records(folder / "engine.dbg")
        self.segments = {
            each["name"]: range(start := int(each["start"], 16), start + int(each["size"], 16))
            for each in records["seg"].values()
            if int(each["size"], 16)
        }
        labels = {(int(s["val"], 16), s["name"]) for s in records["sym"].values() if s["type"] == "lab"}
        self.labels = sorted(labels | self._parts_of_scenario() | {(STACK.start, "the stack")})
        self.routines = routines(records)

    def _parts_of_scenario(self):
        rules, start = self.rules, self.symbols["scenario_data"]
        arrays = [t for t in rules.stored_tables if t.packing == "arrays"]
        names = [f"{table.name}_{field.name}" for table in arrays for field in stored_fields(table)]
        sections = {(start + offset, name) for name, offset in section_offsets(rules).items()}
        return sections | {(self.symbols[name], name) for name in names}

    def _span(self, key):
        span = self._records["span"][key]
        start = int(self._records["seg"][span["seg"]]["start"], 16) + int(span["start"])
        return range(start, start + int(span["size"]))

    def _spans(self, line):
        """What a line assembled. That of a macro counts as of the line that uses it."""
        keys = line["span"].split("+") if "span" in line and line.get("type") != _MACRO_LINE else ()
        return map(self._span, keys)

    def _table(self, name):
        """The bytes from a label up to the next."""
        start = self.symbols[name]
        return range(start, min(address for address, _ in self.labels if address > start))

    def uses_of(self, name):
        """The bytes of each line that names a label."""
        symbols = (symbol for symbol in self._records["sym"].values() if symbol["name"] == name)
        lines = (self._records["line"][key] for s in symbols if "ref" in s for key in s["ref"].split("+"))
        return [span for line in lines for span in self._spans(line)]

    # ---- In words

    def variable_at(self, address):
        if address not in STACK and not any(address in each for each in self.segments.values()):
            return f"${address:04X}, which is in no segment"
        start, name = self.labels[bisect_right(self.labels, address, key=lambda label: label[0]) - 1]
        return name if address == start else f"{name}+{address - start}"

    def routine_at(self, address):
        holding = [span for span in self.routines if address in span]
        return self.routines[max(holding, key=len)] if holding else self.variable_at(address)

    def source_at(self, address):
        lines = [line for line in self._records["line"].values() for s in self._spans(line) if address in s]
        places = [f"{self._records['file'][line['file']]['name']}:{line['line']}" for line in lines]
        return f"{self.routine_at(address)} ({', '.join(places)})"

    # ---- The map

    def uses(self, wrapping):
        """`wrapping` names the parts of the state that may wrap."""
        uses = bytearray(RAM_SIZE)

        def mark(span, use):
            uses[span.start : span.stop] = bytes([use]) * len(span)

        mark(STACK, WRITABLE)
        for name, span in self.segments.items():
            segment = Segment(name, len(span), 1)
            mark(span, CODE if segment.is_program else WRITABLE if segment.is_variable else 0)
        mark(self.segments["STATE"], WRITABLE | SINK | COUNTER)
        for name in ("text_screen", "view_layers", *wrapping):
            mark(self._table(name), WRITABLE | SINK)
        for name in _VARIABLES_AMONG_CODE:
            mark(self._table(name), CODE | WRITABLE)
        if not self.rules.has_chart:  # the records hold the standing shapes, and flags that change
            mark(self._table("hexes"), WRITABLE)
        return uses

    def table_ends(self, runs):
        """For each address, the first and last of its table. A run lets a table reach through later ones."""
        ends = {edge for span in (STACK, *self.segments.values()) for edge in (span.start, span.stop)}
        edges = sorted(ends | {address for address, _ in self.labels} | {0, RAM_SIZE})
        end_of, places = dict(pairwise(edges)), defaultdict(list)
        for address, name in self.labels:
            places[name].append(address)
        reach = dict(end_of)
        for first, last in runs:
            for start in places[first]:
                reach[start] = max(reach[start], end_of[min(a for a in places[last] if a >= start)])
        firsts, lasts = array("H"), array("H")
        for start, end in end_of.items():
            firsts += array("H", [start]) * (end - start)
            lasts += array("H", [reach[start] - 1]) * (end - start)
        return firsts, lasts

    def tables_meant(self, ram, firsts):
        """The table of each indexed instruction whose operand lies before it, as in `table-1,x`."""
        symbols, named = self._records["sym"], defaultdict(set)
        for symbol in symbols.values():
            if "seg" in (defined := symbols.get(symbol.get("exp"), symbol)) and "ref" in symbol:
                for key in symbol["ref"].split("+"):
                    for span in self._spans(self._records["line"][key]):
                        named[span].add(int(defined["val"], 16))
        meant = array("H", bytes(2 * RAM_SIZE))
        for span, addresses in sorted(named.items(), key=lambda item: -len(item[0])):
            for at in span[:-1]:
                if ram[at] in _IN_PAGE_ZERO | _ANYWHERE:
                    base = ram[at + 1] | (ram[at + 2] << 8 if ram[at] in _ANYWHERE else 0)
                    if not any(firsts[address] == firsts[base] for address in addresses):
                        meant[at] = min((a for a in addresses if 0 < a - base <= 0x100), default=0)
        return meant


regions_of = cache(Regions)

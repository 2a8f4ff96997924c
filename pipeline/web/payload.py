"""The page's script, and what it unpacks: a sim engine, a scenario, its parts and its art."""

import json
import re
import zlib
from contextlib import suppress
from dataclasses import replace
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import htpy as h

from pipeline.build.editions import editions_of
from pipeline.build.image import menus
from pipeline.layout.parts import Parts
from pipeline.layout.scenario import briefings_of, rules_crc
from pipeline.machines import MACHINES
from pipeline.machines.sim.emulator import SimProgram, sim_program
from pipeline.model.scenario import Scenario
from pipeline.support.errors import HexpressError
from pipeline.web.looks import in_base64, look

_SCRIPTS = Path(__file__).with_name("script")
_IMPORT = re.compile(r'(?m)^import [^;]* from "\./(\w+\.js)";\n')


@cache
def script() -> str:
    """The modules as one, each after those that it imports."""
    texts = {path.name: path.read_text(encoding="utf-8") for path in sorted(_SCRIPTS.glob("*.js"))}
    order = TopologicalSorter({name: _IMPORT.findall(text) for name, text in texts.items()}).static_order()
    return "\n".join(re.sub(r"(?m)^export ", "", _IMPORT.sub("", texts[name])) for name in order)


def symbols_used() -> list[str]:
    return sorted(set(re.findall(r"\bat\.(\w+)", script())))


def _disk(scenario: Scenario) -> tuple[SimProgram, Parts, list[dict[str, object]]]:
    """The game with the largest menu of variations that the engine can take, its parts and its looks."""
    plain = sim_program(scenario)

    def offering(varied: Scenario, program: SimProgram) -> tuple[SimProgram, Parts, list[dict[str, object]]]:
        return program, program.parts(), [look(varied, machine.graphics) for machine in MACHINES]

    for varied, menu in menus(scenario, plain.scenario, editions_of(scenario, plain.scenario)):
        with suppress(HexpressError):
            return offering(varied, replace(plain, menu=menu))
    return offering(scenario, plain)


def payload(scenario: Scenario) -> list[h.Element]:
    (program, parts, looks), rules = _disk(scenario), scenario.rules
    editions = {0: program.scenario} | dict(program.menu.editions if program.menu else ())
    crcs = sorted({rules_crc(packed) for packed in editions.values()})
    facts = {
        "name": scenario.stem,
        "edition": f"{zlib.crc32(repr((rules.number, rules.state_version, crcs)).encode()):08x}",
        "crcs": crcs,
        "briefings": {choice: briefings_of(packed) for choice, packed in editions.items()},
        "parts": {block: in_base64(part) for block, part in parts.items()},
        "looks": looks,
        "symbols": {name: program.symbols[name] for name in symbols_used()},
    }
    packed = {"facts": json.dumps(facts).encode(), "module": program.engine.loader, "ram": program.ram()}
    return [
        h.script(id=name, type="application/octet-stream")[in_base64(zlib.compress(data))]
        for name, data in packed.items()
    ]

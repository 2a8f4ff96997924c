"""Instructions that an engine must not use, since some machine or the simulator would run them wrongly."""

import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from pipeline.support.errors import Place, Problem, ProblemsError

# ca65 refuses all but the documented NMOS instructions, unless a source changes the processor.
_OTHER_PROCESSOR = re.compile(rb"^[^;\"\n]*(\.(?:setcpu|pc02|psc02|p816|p4510|p02x|pdtv))\b", re.I | re.M)

# What sim65 of cc65 2.19 gets wrong, by the instruction's first bytes.
_WRONG_IN_SIM65 = {
    b"\x3e": "sim65 runs `ROL abs,X` wrongly; load, rotate A and store, or use zero page",
    b"\xd1\xff": "sim65 runs `CMP ($FF),Y` wrongly; keep the pointer elsewhere",
    b"\xf8": "sim65 subtracts wrongly in decimal mode; do without SED",
}
Records = dict[str, dict[str, dict[str, str]]]
_IN_USE = {"line": "(?=.*span=)", "sym": "(?=.*(?:ref=|type=lab))"}
_SUSPECT = re.compile(r"\s*(?:[@\w]*:\s*)?(?:rol|cmp|sed)\b", re.IGNORECASE)


@cache  # most sources include the same files
def refuse_other_processors(name: str, source: bytes) -> None:
    """Refuse a source that turns on undocumented instructions, or those of a later processor."""
    if found := _OTHER_PROCESSOR.search(source):
        place = Place(name, source.count(b"\n", 0, found.start()) + 1)
        message = f"`{found[1].decode()}` is not allowed; use the documented NMOS 6502 instructions only"
        raise ProblemsError([Problem(place, message)])


def _with_paths(line: str) -> dict[str, str]:
    return {name: value.strip('"') for name, value in re.findall(r'(\w+)=("[^"]*"|[^,]*)', line)}


def _plain(line: str) -> dict[str, str]:
    """The same, for the many records that have no comma in a value, in a fifth of the time."""
    words = map(sys.intern, line.replace('"', "").replace("=", ",").split(","))
    return dict(zip(words, words, strict=True))


def debug_records(debug_file: Path, *, used_only: bool = False) -> Records:
    """The files, lines, segments, spans, scopes and symbols in ld65's debug file, by their ids.

    `used_only` leaves out the three quarters that are lines without bytes, or constants that nothing uses.
    """
    text = debug_file.read_text(encoding="utf-8", errors="replace")
    records: Records = {}
    for kind in ("file", "line", "seg", "span", "scope", "sym"):
        wanted = _IN_USE.get(kind, "") if used_only else ""
        lines = re.findall(rf"\n{kind}\t{wanted}(.*)", text)
        fields = map(_with_paths if kind in ("file", "seg") else _plain, lines)
        records[kind] = {each["id"]: each for each in fields}
    return records


def untyped_spans(records: Records) -> set[tuple[int, int]]:
    """The address and size of all that was assembled, but for data. Each instruction is among them."""
    spans = (span for span in records["span"].values() if "type" not in span)
    segments = {key: int(each["start"], 16) for key, each in records["seg"].items() if "ooffs" in each}
    return {(segments[s["seg"]] + int(s["start"]), int(s["size"])) for s in spans if s["seg"] in segments}


def routines(records: Records) -> dict[range, str]:
    """Each `.proc`, by its addresses."""
    procs = (scope for scope in records["scope"].values() if "sym" in scope and "size" in scope)
    starts = ((int(records["sym"][scope["sym"]]["val"], 16), scope) for scope in procs)
    return {range(start, start + int(scope["size"])): scope["name"] for start, scope in starts}


def _suspects(records: Records, sources: Path) -> Iterator[tuple[Place, bytes]]:
    """Each instruction that may be a wrong one, with its bytes. That of a macro comes once for each use."""
    output = cache(lambda name: Path(name).read_bytes())

    @cache
    def lines_of(name: str) -> list[str]:
        return (sources / name).read_text().split("\n") if (sources / name).is_file() else []

    for line in (line for line in records["line"].values() if "span" in line):
        name, number = records["file"][line["file"]]["name"], int(line["line"])
        if any(map(_SUSPECT.match, lines_of(name)[number - 1 : number])):
            for span in (records["span"][key] for key in line["span"].split("+")):
                segment = records["seg"][span["seg"]]
                start = int(segment["ooffs"]) + int(span["start"])
                yield Place(Path(name).as_posix(), number), output(segment["oname"])[start : start + 2]


def refuse_what_sim65_gets_wrong(records: Records, sources: Path) -> None:
    """Look through a linked program, whose sources are named from the folder `sources`."""
    problems = {
        Problem(place, message)
        for place, code in _suspects(records, sources)
        for start, message in _WRONG_IN_SIM65.items()
        if code.startswith(start)
    }
    if problems:
        raise ProblemsError(sorted(problems, key=str))

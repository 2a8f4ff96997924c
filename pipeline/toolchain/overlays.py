"""Overlays: the segments whose names end in _OVERLAY. They are linked to run in the cells, one at a time."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from pathlib import Path

from pipeline.layout.envelope import ENVELOPE_SIZE
from pipeline.layout.parts import FIRST_OVERLAY, LONGEST_BODY, blocks_for
from pipeline.support.errors import HexpressError, Place, Problem, ProblemsError
from pipeline.toolchain.instructions import Records
from pipeline.toolchain.memory import Placement, Segment

_BRINGS_IN = re.compile(r"\bbring_in\b")
_CALLS_BY_ADDRESS = re.compile(r"\b(?:call_overlay|print_long_help|open_reference)\b")
_JUMP = re.compile(r"\b(?:jsr|jmp|jcc|jcs|jeq|jne|jmi|jpl)\b")


def overlays_among(segments: Iterable[Segment]) -> list[Segment]:
    """That of saving comes first, where a disk is quickest to reach it."""
    overlays = (each for each in segments if each.name.endswith("_OVERLAY"))
    return sorted(overlays, key=lambda each: (each.name != "SAVING_OVERLAY", each.name))


def in_the_cells(overlays: Sequence[Segment], placements: Sequence[Placement], what: str) -> list[Placement]:
    """Each runs where it is read to, after its envelope."""
    for each in overlays:
        if (excess := each.size - LONGEST_BODY) > 0:
            raise HexpressError(f"{what}: {each.name} overflows its {LONGEST_BODY} bytes by {excess}")
    (cells,) = (placement for placement in placements if placement.segment.name == "CELLS")
    return [Placement(each, cells.region, cells.address + ENVELOPE_SIZE) for each in overlays]


def first_blocks(overlays: Sequence[Segment]) -> list[int]:
    """Where each begins among a disk's parts, and then where they end."""
    return list(
        accumulate((blocks_for(ENVELOPE_SIZE + each.size) for each in overlays), initial=FIRST_OVERLAY)
    )


def block_symbols(overlays: Sequence[Segment]) -> Mapping[str, int]:
    """Those numbers, by the names that asm/core/overlays.inc imports."""
    names = [*(f"__{each.name}_BLOCK__" for each in overlays), "__OVERLAY_BLOCKS__"]
    return dict(zip(names, first_blocks(overlays), strict=True))


def _uses(records: Records) -> Iterator[tuple[str, str, str, Place]]:
    """Each label and its segment, with the segment and the line of a use of it."""
    for symbol in records["sym"].values():
        label = records["sym"].get(symbol.get("exp", ""), symbol)
        if "seg" not in label or "ref" not in symbol:
            continue
        for line in filter(None, map(records["line"].get, symbol["ref"].split("+"))):
            name = Path(records["file"][line["file"]]["name"]).as_posix()
            if "span" in line and name.endswith(".s"):  # and not a macro's own lines
                user = records["seg"][records["span"][line["span"].split("+")[0]]["seg"]]["name"]
                yield (
                    label["name"],
                    records["seg"][label["seg"]]["name"],
                    user,
                    Place(name, int(line["line"])),
                )


def refuse_absent_code(records: Records, sources: Path) -> None:
    """Refuse a use of code that a real machine may not have in RAM just then. On sim it always is."""

    def reads_in(segment: str, place: Place) -> bool:
        source = (sources / place.file).read_text()
        is_jump = _JUMP.search(source.splitlines()[int(place.line or 1) - 1])
        is_read = _BRINGS_IN.search(source) or (_CALLS_BY_ADDRESS.search(source) and not is_jump)
        return bool(is_read) and not segment.endswith("_OVERLAY")

    problems = set()
    for label, home, user, place in _uses(records):
        if home == "START_UP" != user and label != "start_game":
            problems.add(Problem(place, f"{label} is in START_UP, which is gone once the set-up is shown"))
        elif home.endswith("_OVERLAY") and home != user and not reads_in(user, place):
            advice = "only resident code that reads it in may use it"
            problems.add(Problem(place, f"{label} is in {home}; {advice}"))
    if problems:
        raise ProblemsError(sorted(problems, key=str))

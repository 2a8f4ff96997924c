"""What a series of games says to the designer: warnings, and the figures that would make it even."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from pipeline.model.declarations import Member
from pipeline.model.hexgrid import Location, distance
from pipeline.model.scenario import Row, Scenario, names_by_hex
from pipeline.playtest.intervals import Estimate, median
from pipeline.playtest.results import SIDES, Series
from pipeline.playtest.tally import Record
from pipeline.scenario.read.tables import key_text
from pipeline.scenario.values import Spelling

_FEWEST_GAMES = 10  # of which "never" says something


class Advice(NamedTuple):
    """A figure of the scenario, and what would make the battle even."""

    name: str
    now: int
    even: Estimate  # within the figure's range
    is_enough: bool  # else it would have to go beyond that


def objective_names(scenario: Scenario) -> dict[Location, str]:
    """The objectives in play. One without a name goes by its hex."""
    return names_by_hex((at, name or scenario.map.name(at)) for at, _, name in scenario.objectives())


def even_marks(series: Series) -> list[Advice]:
    """By the median lead: with these figures, each side would have been ahead in half of these games."""
    scenario, lead = series.scenario, median(series.margins)
    if math.isinf(lead.high):
        return []
    spelling, found = Spelling(scenario.prose.sides), []
    leads = (
        scenario.rules.even_marks(scenario.values, round(each)) for each in (lead.value, lead.low, lead.high)
    )
    for mark, *ends in zip(*leads, strict=True):
        table = scenario.rules.table(mark.table)
        column = next(each for each in table.columns if each.name == mark.column)
        row = f" of {table.name}, {key_text(table, Row(dict(mark.row)), spelling)}" if table.key else ""
        value, *span = (max(column.low, mark.least, min(each.wanted, column.high)) for each in (mark, *ends))
        now, even = mark.row[column.name], Estimate(value, min(span), max(span))
        if {now} != {mark.wanted, *span}:
            found.append(Advice(spelling.column(column) + row, now, even, value == mark.wanted))
    return found


def _commands(series: Series, side: int) -> Iterator[tuple[str, list[Member], Record | None]]:
    """A side's formations, and its units that are in none: the name, the members, and the record."""
    tally, rosters = series.tally, dict[str, list[Member]]()
    for number, member in tally.members.items():
        if member.side == side and member.kind in ("unit", "post"):
            if member.formation:
                rosters.setdefault(member.formation, []).append(member)
            elif number in tally.units:
                yield member.name, [member], tally.units[number]
    yield from ((name, roster, tally.formations.get((side, name))) for name, roster in rosters.items())


def _idlers(series: Series, side: int) -> Iterator[str]:
    kinds: dict[str, list[str]] = {}
    for name, members, record in _commands(series, side):
        is_mobile = any(member.kind == "unit" for member in members)
        if record is None:
            kinds.setdefault("come onto the map", []).append(name)
        elif all(member.is_staff for member in members):
            continue
        elif failings := ["move"] * (is_mobile and not record.moved) + ["fight"] * (not record.first_fights):
            kinds.setdefault(" or ".join(failings), []).append(name)
    for failing, names in kinds.items():
        yield f"{series.scenario.prose.side_names[side]} forces that never {failing}: {', '.join(names)}."


def _quiet_objectives(series: Series) -> Iterator[str]:
    holders = {(at, side) for game in series.games for _, at, side in game.captures}
    quiet = [
        name
        for at, name in objective_names(series.scenario).items()
        if ((at, 0) in holders) != ((at, 1) in holders)
        and not any(distance(at, fight) <= 1 for fight in series.tally.fights)
    ]
    if quiet:
        yield f"Objectives that never change hands, and are never fought for: {', '.join(quiet)}."


def warnings(series: Series) -> list[str]:
    """What happened in none of the games, though a designer would expect it to."""
    if len(series.games) < _FEWEST_GAMES:
        return []
    names = series.scenario.prose.side_names
    found = [f"The {names[side]} side never wins." for side in SIDES if not series.wins(side)]
    found += [line for side in SIDES if series.players[side] != "passive" for line in _idlers(series, side)]
    return [*found, *_quiet_objectives(series)]

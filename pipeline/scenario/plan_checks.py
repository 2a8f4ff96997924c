"""What the table `plans` must get right, and what is allowed in it but seldom meant."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import TypeVar

from pipeline.model.findings import Findings
from pipeline.model.plan_rows import Plans, Step, in_plan
from pipeline.model.plans import GOALS, MOST_ALTERNATIVES, PLANS
from pipeline.model.scenario import Row, Scenario

_Choice = TypeVar("_Choice")


def _or_none(choices: Sequence[_Choice]) -> Sequence[_Choice | None]:
    return choices or [None]


class _Checks:
    def __init__(self, scenario: Scenario, findings: Findings) -> None:
        self.scenario, self.findings, self.plans = scenario, findings, Plans(scenario)
        self.planning, self.name = self.plans.planning, scenario.map.name
        self.steps: list[Step] = []
        for row in self.plans.rows:
            with findings.at(row.place):
                self.steps += filter(None, [self.plans.step(row)])
        self.starts = [step for step in self.steps if step.kind == "start"]

    def repeats(self) -> None:
        groups: dict[tuple[object, ...], list[Row]] = defaultdict(list)
        for row in self.plans.alternatives:
            groups["plan", row.number("side")].append(row)
        for step in self.steps:
            groups[step.kind, step.formation.number, step.plan].append(step.row)
        for (kind, *_), rows in groups.items():
            if kind == "order" and rows[1:]:
                self.findings.error(rows[1].place, f"its formation has an order at {rows[0].place}; keep one")
            elif kind not in GOALS and (more := rows[MOST_ALTERNATIVES:]):
                self.findings.error(more[0].place, f"is one {kind} too many; allowed: {MOST_ALTERNATIVES}")

    def goals(self) -> None:
        first, holdable = self.plans.turns.start, self.planning.holdable
        hexes = set(holdable(self.plans.tables, self.scenario.map)) if holdable else set()
        for step in (step for step in self.steps if step.kind in GOALS):
            release = step.given("release", first)
            if release < first:
                self.findings.error(step.row.place, f"release is {release}; the first turn is {first}")
            elif (until := step.given("until", release)) < release:
                self.findings.error(step.row.place, f"until is {until}, before its release on turn {release}")
            if step.kind == "take" and step.location not in hexes:
                self.findings.error(step.row.place, "only an objective can be taken; use pass or hold")

    def starts_on_the_map(self) -> None:
        for step in self.starts:
            for location in self.plans.hexes(step.formation, step):
                if location not in self.scenario.map.hexes:
                    self.findings.error(
                        step.row.place,
                        f"this start puts a unit of {step.formation.name} off the map, since its units keep "
                        "their places around the first; choose a hex further in",
                    )
                    break

    def _started(self, step: Step) -> Scenario:
        """The scenario as if its tables had this start."""
        hexes = self.plans.hexes(step.formation, step)
        moves = {
            id(unit): dict(zip(self.planning.hex_columns, location, strict=True))
            for unit, location in zip(step.formation.units, hexes, strict=True)
        }
        tables = {
            name: [
                replace(row, values=row.values | moves.get(id(values), {}))
                for row, values in zip(rows, self.plans.tables[name], strict=True)
            ]
            for name, rows in self.scenario.tables.items()
        }
        return replace(self.scenario, tables=tables)

    def starts_by_the_rules(self) -> None:
        """Each start must pass the rule set's own checks."""
        known = set(self.findings.problems)
        for step in self.starts:
            self.scenario.rules.check(self._started(step), trial := Findings())
            for problem in (problem for problem in trial.problems if problem not in known):
                report = self.findings.error if problem.severity == "error" else self.findings.warn
                report(step.row.place, f"with this start, {problem.place}: {problem.message}")

    def starts_apart(self) -> None:
        at_once = [step for step in self.starts if step.formation.arrival <= self.plans.turns.start]
        for first, second in combinations(() if self.planning.gives_way else at_once, 2):
            plans = {first.plan, second.plan} - {None}
            rivals = first.formation.side == second.formation.side and len(plans) > 1
            shared = {*self.plans.hexes(first.formation, first)} & {
                *self.plans.hexes(second.formation, second)
            }
            if shared and first.formation != second.formation and not rivals:
                self.findings.error(
                    second.row.place,
                    f"this start and that at {first.row.place} both use hex {self.name(min(shared))}; "
                    "move one",
                )

    def courses(self) -> None:
        """Follow each formation through each of its side's plans."""
        reach = self.planning.reach(self.plans.tables, self.scenario.map)
        for formation in self.plans.formations:
            own = [step for step in self.steps if step.formation is formation]
            plans = [row.number("number") for row in self.plans.of_side(formation.side)]
            for plan in _or_none(plans):
                self._timetable(goals := in_plan(own, plan, *GOALS))
                for start in _or_none(in_plan(own, plan, "start")):
                    units = list(zip(formation.units, self.plans.hexes(formation, start), strict=True))
                    for step in (*in_plan(own, plan, "order"), *goals):
                        if step.location and not any(reach(*unit, step.location) for unit in units):
                            self.findings.warn(
                                step.row.place,
                                f"{formation.name} cannot reach {self.name(step.location)} from "
                                f"{self.name(units[0][1])}; move the goal, or open a way to it",
                            )

    def _timetable(self, goals: list[Step]) -> None:
        last, earliest, blocker = self.plans.turns[-1], self.plans.turns.start, None
        for step in goals:
            release = step.given("release", 0)
            begins = max(earliest, release, step.formation.arrival)
            if release > last:
                why = f"its release is after the last turn, {last}"
            elif blocker and earliest > last:
                why = f"the hold at {blocker.row.place} lasts to the end; give that an earlier until"
            elif begins > step.given("until", last):
                why = f"{step.formation.name} cannot begin it before turn {begins}"
            else:
                why = ""
            if why:
                self.findings.warn(step.row.place, f"this goal never comes: {why}")
            earliest = max(earliest, release)
            if step.kind == "hold" and (free := step.given("until", last) + 1) > earliest:
                earliest, blocker = free, step


def check_plans(scenario: Scenario, findings: Findings) -> None:
    """Names and hexes mean little until the other tables are sound, so each stage waits for no errors."""
    if not scenario.tables.get(PLANS) or findings.errors:
        return
    checks = _Checks(scenario, findings)
    stages = (
        (checks.repeats, checks.goals, checks.starts_on_the_map),
        (checks.starts_by_the_rules, checks.starts_apart),
        () if findings.errors_only else (checks.courses,),
    )
    for stage in stages:
        for check in stage:
            check()
        if findings.errors:
            return

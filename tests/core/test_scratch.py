"""On no path through an engine is a scratch byte written under one name, and then read under another.

A variable is one byte under one name. The code from an instruction to its `rts` has an effect, of three bit
sets of variables: those that it needs, those whose bytes it always writes, and those that it may leave there.
"""

from collections import defaultdict
from functools import reduce
from operator import or_

import pytest

from pipeline.games import RULE_SETS
from tests.core.flow import STORES, flow_of

CHANGES = {"INC", "DEC", "ASL", "LSR", "ROL", "ROR"}
NOTHING, NEVER_RETURNS = (0, 0, 0), (0, -1, 0)

# Names that mean the same bytes on purpose.
SAME = [
    {
        "detail",
        "hits",
        "raiders_lost",
        "defenders_lost",
    },  # the carrier game's names for the bytes of a piece of news
    {"work", "ships_sunk"},  # its count_losses clears all its counts in one loop
]
# Routines that only seem to need a variable from every caller.
NOT_NEEDED = {
    "count_losses": "auxiliaries_out",  # that loop clears it too
    "judge": "auxiliaries_out",  # it calls count_losses first
    "print_needs": "auxiliaries_out",  # and so does this
    "air_combat": "pressure",  # its first call of `interceptors` only counts them, and shoots at nobody
    "offer_advance": "listed",  # only its own list calls its printer, and no menu does
    "overrun": "defence_losses",  # `retreat` adds to it for a battalion, and this is for an HQ
    "nearer_goal": "least",  # find_moves calls it only in the search that has asked for it
}


def then(first, rest):
    return first[0] | rest[0] & ~first[1], first[1] | rest[1], rest[2] | first[2] & ~rest[1]


def either(effects):
    return reduce(lambda a, b: (a[0] | b[0], a[1] & b[1], a[2] | b[2]), effects, NEVER_RETURNS)


def solve(graph, step, start):
    """The value of each node, once `step` changes none."""
    values, users, waiting = (
        defaultdict(lambda: start),
        defaultdict(set),
        dict.fromkeys(sorted(graph, key=lambda n: n[0])),
    )
    for node, parts in graph.items():
        for other in (other for part in parts for other in part):
            users[other].add(node)
    while waiting:
        node, _ = waiting.popitem()
        if (value := step(node, values)) != values[node]:
            values[node] = value
            waiting.update(dict.fromkeys(users[node]))
    return values


def overlaps(flow, uses):
    """Which variables overwrite which others that are still needed, and where."""
    graph, variables = flow.graph(), sorted({each for named in uses.values() for each in named})
    bit = {each: 1 << n for n, each in enumerate(variables)}
    sharing = {each: sum(bit[other] for other in variables if other[0] == each[0]) for each in variables}
    own, begun = defaultdict(lambda: NOTHING), defaultdict(int)
    for at, named in uses.items():
        (action, mode, _), bits = flow.code[at], sum(map(bit.get, named))
        writes = action in STORES | CHANGES and mode != "iny"
        own[at] = (bits * (action in CHANGES), sharing[named[0]], bits) if writes else (bits, 0, 0)

    def halves(node, effects):
        """The effect of an instruction with what it calls, and of what follows."""
        called, maybe, onward = graph[node]
        calls, maybes = (
            [(effects[n][0] & ~begun[n], *effects[n][1:]) for n in part] for part in (called, maybe)
        )
        first = either(calls) if calls else own[node[0]]
        rest = either(effects[n] for n in onward) if onward else NOTHING
        return then(first, either([NOTHING, *maybes])), rest

    def begins(node, found):
        """The variables that may be set before anything reads them. `ror flag` sets one too."""
        (called, maybe, onward), (_, _, left) = graph[node], own[node[0]]
        sets = left if flow.code[node[0]][0] in STORES | {"ROR", "LSR"} else 0
        later = reduce(or_, (found[n] for n in onward + maybe), 0) & ~halves(node, plain)[0][0]
        return reduce(or_, (found[n] for n in called), sets | later)

    # A routine that may begin by setting a variable does not need it from its caller. Where it seems to,
    # it reads the variable only if it has set it, as a search does with its best find.
    plain = solve(graph, lambda *step: then(*halves(*step)), NEVER_RETURNS)
    begun = solve(graph, begins, 0)
    entries = {at for called, _, _ in graph.values() for at, _ in called} | set(flow.symbols.values())
    excused = {at: NOT_NEEDED.get(flow.routine_at(at)) for at in entries & flow.code.keys()}
    excused = {at: sum(bit[v] for v in variables if v[1] == name) for at, name in excused.items() if name}

    def effect(node, effects):
        needs, writes, leaves = then(*halves(node, effects))
        return needs & ~excused.get(node[0], 0), writes, leaves

    effects, found = solve(graph, effect, NEVER_RETURNS), {}
    for node in graph:
        (_, _, left), (needed, _, _) = halves(node, effects)
        for written in (each for each in variables if left & bit[each]) if left and needed else ():
            if hit := needed & sharing[written] & ~bit[written]:
                found.update({(written, read): node[0] for read in variables if hit & bit[read]})
    return {
        f"{written[1]} ({written[2]}) overwrites {read[1]} ({read[2]})": flow.source_at(at)
        for (written, read), at in found.items()
        if not any({written[1], read[1]} <= names for names in SAME)
    }


@pytest.mark.parametrize("rules", RULE_SETS)
def test_no_scratch_byte_is_written_under_one_name_while_another_needs_it(rules):
    flow = flow_of(rules)
    graph = flow.graph()
    assert not set(map(flow.routine_at, flow.code.keys() - {at for at, _ in graph}))
    assert all(called for (at, _), (called, _, _) in graph.items() if at in flow.patched)
    assert overlaps(flow, flow.uses) == {}


@pytest.mark.parametrize(
    ("rules", "moved", "onto"),
    [
        ("corps", "least", "columns"),  # nearest_unit keeps it while it calls `distance`
        ("squad", "drift", "whole_step"),  # both in line_of_sight
        ("island", "value", "best_value"),  # in a callback of find_moves
        ("carrier", "aim", "defence"),  # in the body of a loop
    ],
)
def test_a_name_that_is_moved_onto_anothers_byte_is_found(rules, moved, onto):
    flow = flow_of(rules)
    byte = min(each[0] for named in flow.uses.values() for each in named if each[1] == onto)
    uses = {at: [(byte, *v[1:]) if v[1] == moved else v for v in named] for at, named in flow.uses.items()}
    assert any({moved, onto} <= set(found.split()) for found in overlaps(flow, uses))

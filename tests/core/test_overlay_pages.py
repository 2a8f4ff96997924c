"""A page that is read from the disk lies over the cells, so nothing that it calls may use them."""

import pytest

from pipeline.games import RULE_SETS
from tests.core.flow import flow_of


def users_of_cells(flow, spans):
    """The routines that use the cells, among all that the code in these spans can reach."""
    graph, cells = flow.graph(), flow.segments["CELLS"]
    reached = {node for node in graph if any(node[0] in span for span in spans)}
    assert reached
    for node in (queue := list(reached)):
        found = {each for part in graph[node] for each in part} - reached
        queue += found
        reached |= found
    return {
        flow.routine_at(at)
        for at, _ in reached
        for _, mode, operand in [flow.code[at]]
        if (operand == flow.symbols.get("cell") if mode == "iny" else mode[:2] == "ab" and operand in cells)
    }


@pytest.mark.parametrize("rules", RULE_SETS)
def test_no_page_uses_the_cells(rules):
    flow = flow_of(rules)
    pages = [span for name, span in flow.segments.items() if name in ("HELP_OVERLAY", "REFERENCE_OVERLAY")]
    assert users_of_cells(flow, pages) == set()


@pytest.mark.parametrize(("rules", "user"), [("carrier", "is_own"), ("platoon", "find_cell")])
def test_a_page_that_drew_the_map_would_be_found(rules, user):
    flow = flow_of(rules)
    assert user in users_of_cells(flow, [[flow.symbols["draw_view"]]])

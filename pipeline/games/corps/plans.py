"""What the table `plans` needs of the corps game."""

from collections import defaultdict
from collections.abc import Iterator

from pipeline.games.corps.checks import Ground
from pipeline.games.corps.tables import ASSETS, FORMATIONS
from pipeline.games.corps.words import formation_names
from pipeline.model.declarations import Tables
from pipeline.model.formations import Formation, Values
from pipeline.model.hexgrid import Location
from pipeline.model.hexmap import HexMap
from pipeline.model.plans import Planning, Reach


def _follows(battalion: Values) -> int:
    """The slot of the formation with which it begins."""
    attached = battalion["regiment"] == ASSETS and battalion["attachment"]
    return FORMATIONS.slot_of({**battalion, "regiment": attached - 1} if attached else battalion)


def _formations(tables: Tables) -> Iterator[Formation]:
    """A division stands for its HQ and its loose assets."""
    names, followers = formation_names(tables), defaultdict[int, list[Values]](list)
    for unit in sorted(tables["battalions"], key=lambda row: (row["regiment"], row["slot"])):
        if unit["strength"]:
            followers[_follows(unit)].append(unit)
    for row in tables["formations"]:
        slot, is_hq = FORMATIONS.slot_of(row), row["regiment"] == ASSETS
        if units := (*[row] * is_hq, *followers[slot]):
            arrival = min(unit["arrival"] for unit in units)
            others = row["id"], row["short_id"]
            yield Formation(slot, row["side"], names[slot], others, units, arrival, takes_orders=not is_hq)


def _reach(tables: Tables, hex_map: HexMap) -> Reach:
    foot, wheels = (Ground(tables, hex_map, mechanised) for mechanised in (False, True))

    def reaches(unit: Values, start: Location, goal: Location) -> bool:
        ground = wheels if unit["movement"] > tables["settings"][0]["mech_min"] else foot
        return goal in ground.reach(start) if unit["movement"] else goal == start

    return reaches


_TO_A_HEX = ("move", "probe", "assault", "exploit", "defend")
PLANNING = Planning(
    formation="A regiment's `id`; for a start, also a division's.",
    formations=_formations,
    orders=(*_TO_A_HEX, "delay", "withdraw", "reserve", "rest"),
    orders_to_a_hex=_TO_A_HEX,
    turns=lambda tables: range(tables["settings"][0]["last_turn"] + 1),
    reach=_reach,
)

"""What a playtest calls the numbers in the corps game's events, which asm/rules/corps/corps.inc defines."""

from collections import Counter

from pipeline.games.common import OBJECTIVE_SOURCES
from pipeline.games.corps.tables import ASSETS, BATTALIONS, CLASSES, FORMATIONS
from pipeline.model.declarations import Member, Tables, Words

_CAUSES = {
    **{128 + side: Member("Mines", side, kind="cause") for side in (0, 1)},
    **{130 + side: Member("Fire points", side, kind="cause") for side in (0, 1)},
    132: Member("Lack of supply", None, kind="cause"),
    133: Member("Air landing", None, kind="cause"),
}
_FORMATION_TAG = 192
_ORDERS = (
    "move", "probe", "assault", "exploit", "support", "defend", "delay", "withdraw", "reserve", "rest",
    "attach", "{taker}: {hex_x} fire points",
)  # fmt: skip


def formation_names(tables: Tables) -> dict[int, str]:
    """By slot. Those of a side that share a name are told apart by division and regiment."""
    rows, names = tables["formations"], {}
    uses = Counter((row["side"], row["id"]) for row in rows)
    for row in rows:
        place = f"{row['division']}/{'HQ' if row['regiment'] == ASSETS else row['regiment'] + 1}"
        names[FORMATIONS.slot_of(row)] = row["id"] + f" ({place})" * (uses[row["side"], row["id"]] > 1)
    return names


def _members(tables: Tables) -> dict[int, Member]:
    """A battalion has its id and class, as on the screen. An asset or an HQ belongs to its division."""
    formations, members = formation_names(tables), dict(_CAUSES)
    rows = [row for row in tables["battalions"] if row["strength"]]
    uses = Counter((FORMATIONS.slot_of(row), row["id"], row["class"]) for row in rows)
    for row in rows:
        formation, name = FORMATIONS.slot_of(row), f"{row['id']} {CLASSES[row['class']]}"
        name += f" (slot {row['slot']})" * (uses[formation, row["id"], row["class"]] > 1)
        members[BATTALIONS.slot_of(row)] = Member(name, row["side"], formations[formation])
    for row in tables["formations"]:
        if row["regiment"] == ASSETS:
            slot = FORMATIONS.slot_of(row)
            hq = Member("HQ", row["side"], formations[slot], is_staff=True)
            members[BATTALIONS.slots + slot // (ASSETS + 1)] = hq
    return members


WORDS = Words(
    members=_members,
    sources=(*OBJECTIVE_SOURCES, "Enemy losses, on foot", "Enemy losses, mechanised"),
    orders=_ORDERS,
    takers=lambda tables: {_FORMATION_TAG + slot: name for slot, name in formation_names(tables).items()},
    events=("it goes with {taker}",),
)

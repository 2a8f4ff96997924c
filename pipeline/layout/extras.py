"""The optional parts of a packed scenario, each of any length.

To add one, list it in EXTRAS under a new number. scenario.inc then has EXTRA_<NAME>, for `find_extra`.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from construct import ConstructError, GreedyBytes, Int8ul, Prefixed, RepeatUntil, Struct

from pipeline.layout.event_rows import pack_events, unpack_events
from pipeline.layout.plans import pack_plans, unpack_plans
from pipeline.model.events import EVENTS
from pipeline.model.places import PLACES
from pipeline.model.scenario import Row, Scenario
from pipeline.support.errors import HexpressError


class Extra(NamedTuple):
    name: str
    number: int  # never changes. That of a string of the prose stands in for that string.
    pack: Callable[[Scenario], bytes]  # gets the short names; gives nothing if the scenario lacks this part
    unpack: Callable[[Scenario, bytes], None]
    is_text: bool = False  # for print_wrapped alone, so it need not lie in one piece
    bears_on_play: bool = False  # it counts in the rules CRC


def _text(name: str, number: int) -> Extra:
    def unpack(scenario: Scenario, data: bytes) -> None:
        setattr(scenario.prose, name, data.decode("ascii", "replace"))

    return Extra(name, number, lambda s: str(getattr(s.prose, name)).encode("ascii"), unpack, is_text=True)


def _side_briefing(name: str, number: int, side: int) -> Extra:
    def unpack(scenario: Scenario, data: bytes) -> None:
        text, (first, second) = data.decode("ascii", "replace"), scenario.prose.briefings
        scenario.prose.briefings = (first, text) if side else (text, second)

    return Extra(name, number, lambda s: s.prose.briefings[side].encode("ascii"), unpack, is_text=True)


_BYLINE = re.compile(r"(?:By (.*?))?(?:(?:^V|, v)ersion (.*))?")


def _unpack_byline(scenario: Scenario, data: bytes) -> None:
    if found := _BYLINE.fullmatch(data.decode("ascii", "replace")):
        scenario.prose.author, scenario.prose.version = found.groups("")


_PLACE = Struct("x" / Int8ul, "y" / Int8ul, "name" / GreedyBytes)
_RECORDS = RepeatUntil(lambda record, *_: not record, Prefixed(Int8ul, GreedyBytes))


def _pack_places(scenario: Scenario) -> bytes:
    rows = sorted(scenario.values[PLACES.name], key=PLACES.slot_of)
    records = [_PLACE.build({**row, "name": row["name"].encode("ascii")}) for row in rows]
    return bytes(_RECORDS.build([*records, b""])) if records else b""


def _unpack_places(scenario: Scenario, data: bytes) -> None:
    try:
        places = [_PLACE.parse(record) for record in _RECORDS.parse(data)[:-1]]
    except ConstructError:
        raise HexpressError("the scenario is damaged: its places are cut short") from None
    defaults = {field.name: field.default for field in PLACES.fields}
    scenario.tables[PLACES.name] = [
        Row(defaults | {"x": each.x, "y": each.y, "name": each.name.decode("ascii", "replace")})
        for each in places
    ]


def _event_text(slot: int, reader: int | None) -> Extra:
    def rows(scenario: Scenario) -> list[Row]:
        return [row for row in scenario.tables[EVENTS.name] if EVENTS.slot_of(row.values) == slot]

    def pack(scenario: Scenario) -> bytes:
        texts = (str(row.values["text"]) for row in rows(scenario) if row.values["reader"] == reader)
        return "".join(texts).encode("ascii")

    def unpack(scenario: Scenario, data: bytes) -> None:
        for row in rows(scenario):
            row.values |= {"text": data.decode("ascii", "replace"), "reader": reader}

    number = FIRST_EVENT_TEXT + 4 * slot + (2 if reader is None else reader)
    return Extra("event_text", number, pack, unpack, is_text=True)


EVENT_CODE = 22  # made from the events, and so not unpacked
FIRST_EVENT_TEXT = 128
EVENT_TEXTS = tuple(_event_text(slot, reader) for slot in range(EVENTS.slots) for reader in (0, 1, None))
# These two are strings of the prose, unless the scenario fits only if they go into its unused room.
MOVABLE = (_text("credits", 6), _text("briefing", 5))
EXTRAS = (
    _side_briefing("first_briefing", 16, 0),
    _side_briefing("second_briefing", 17, 1),
    _text("closing", 18),
    Extra("byline", 19, lambda s: s.prose.byline.encode("ascii"), _unpack_byline, is_text=True),
    Extra("places", 20, _pack_places, _unpack_places),
    Extra("plans", 24, pack_plans, unpack_plans, bears_on_play=True),
    Extra("events", 21, pack_events, unpack_events, bears_on_play=True),
)

"""The packed scenario: a header, the hexes, the tables at their limits, the prose and the extras.

It is the same on every machine. Every section before the prose has a fixed size, so an engine knows each
array's address when it is assembled. Format 1 is format 2 without extras.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from construct import Int8ul, Int32ul, Struct

from pipeline.games import RULE_SETS
from pipeline.layout import bits
from pipeline.layout.envelope import ENVELOPE_SIZE, SCENARIO
from pipeline.layout.event_code import event_code
from pipeline.layout.extras import EVENT_CODE, EVENT_TEXTS, EXTRAS, MOVABLE, Extra
from pipeline.layout.hexes import HEXES_SIZE, pack_hexes, unpack_hexes
from pipeline.layout.planes import pack_planes, plane_size, with_planes
from pipeline.layout.room import Piece, extras_count, lay_out, read_directory, read_piece, unused_room
from pipeline.layout.sea_chart import CHART_SIZE, pack_chart, unpack_chart
from pipeline.layout.tables import cell_size, pack_table, stored_fields, table_size, unpack_table
from pipeline.model.hexgrid import Location
from pipeline.model.hexmap import HexMap
from pipeline.model.names import shortened
from pipeline.model.scenario import Prose, Row, RuleSet, Scenario, contradictions_refused, values_of
from pipeline.support.errors import HexpressError

HEADER = Struct(
    "rules" / Int8ul,
    "layout" / Int32ul,
    "rules_crc" / Int32ul,  # of all that bears on play; a saved game must match it
    "columns" / Int8ul,
    "rows" / Int8ul,
)
# The strings of the `prose` section, each ended by a zero.
PROSE = (
    "first_side_name", "second_side_name", "title", "subtitle", "variation", "briefing", "credits",
    "name", "first_side", "second_side",
)  # fmt: skip


def layout_hash(rules: RuleSet) -> int:
    """Changes whenever an array moves or changes its meaning."""
    arrays = [
        f"{table.name}.{field.name}:{table.slots}x{cell_size(field)}"
        for table in rules.stored_tables
        if table.packing == "arrays"
        for field in stored_fields(table)
    ]
    arrays += [part for table in bits.tables_of(rules) for part in bits.layout(table)]
    return zlib.crc32(" ".join([rules.name, *arrays]).encode())


def rules_with_layout(rules: RuleSet, layout: int) -> RuleSet:
    """The revision of a rule set that has a layout hash."""
    for revision in range(rules.revision, 0, -1):
        if layout_hash(earlier := rules.at_revision(revision)) == layout:
            return earlier
    raise HexpressError(f"its {rules.name} tables have layout {layout:08x}, which needs a later Hexpress")


def section_offsets(rules: RuleSet) -> dict[str, int]:
    """Where each section begins, counted from the envelope's first byte."""
    sizes = {"header": HEADER.sizeof(), "hexes": CHART_SIZE if rules.has_chart else HEXES_SIZE}
    if rules.board and not rules.has_chart:
        sizes["planes"] = 2 * plane_size(rules.board)
    sizes |= {t.name: table_size(t) if t.packing == "arrays" else bits.size(t) for t in rules.stored_tables}
    offsets, offset = {}, ENVELOPE_SIZE
    for name, size in (sizes | {"prose": 0}).items():
        offsets[name] = offset
        offset += size
    return offsets


def objective_bits(scenario: Scenario) -> dict[Location, int]:
    bits: dict[Location, int] = defaultdict(int)
    bits.update(dict.fromkeys(scenario.objective_area(), 1))
    for objective in scenario.objectives():
        bits[objective.location] |= 1 << objective.side
    return bits


def _pack_prose(prose: Prose) -> bytes:
    strings = vars(prose) | {
        "first_side": prose.sides[0],
        "second_side": prose.sides[1],
        "first_side_name": prose.side_names[0],
        "second_side_name": prose.side_names[1],
    }
    return b"".join(strings[name].encode("ascii") + b"\0" for name in PROSE)


def _unpack_prose(section: bytes) -> Prose:
    strings = section.decode("ascii", "replace").split("\0")[:-1]
    if len(strings) != len(PROSE):
        raise HexpressError(f"the scenario's prose has {len(strings)} parts; it needs {len(PROSE)}")
    s = dict(zip(PROSE, strings, strict=True))
    sides, names = (s["first_side"], s["second_side"]), (s["first_side_name"], s["second_side_name"])
    return Prose(
        s["name"], s["variation"], s["title"], s["subtitle"], sides, names, s["briefing"], s["credits"]
    )


def _pieces(scenario: Scenario, extras: Iterable[Extra]) -> list[Piece]:
    return [Piece(each.number, data, each.is_text) for each in extras if (data := each.pack(scenario))]


def _extras(scenario: Scenario) -> list[Piece]:
    return _pieces(
        scenario, (each for each in (*EXTRAS, *EVENT_TEXTS) if each.is_text or not scenario.faulty)
    )


def _variable_part(
    scenario: Scenario, names: bytes, extras: list[Piece], *, moved: bool
) -> tuple[dict[int, bytes], bytes]:
    """What goes into the unused room, by offset, and all from the prose on. See MOVABLE for `moved`."""
    offsets = section_offsets(scenario.rules)
    words = _pack_prose(replace(scenario.prose, briefing="", credits="") if moved else scenario.prose) + names
    room = list(unused_room(scenario, offsets))
    pieces = extras + _pieces(scenario, MOVABLE * moved)
    if not scenario.faulty and (code := event_code(scenario, offsets)):
        pieces.append(Piece(EVENT_CODE, code, is_text=False))
    written, added = lay_out(pieces, room, offsets["prose"] + len(words))
    return written, words + added


def _fitted(scenario: Scenario, names: bytes, extras: list[Piece]) -> tuple[dict[int, bytes], bytes]:
    """The variable part in its plain form if that fits, and else in the shorter."""
    plain = _variable_part(scenario, names, extras, moved=False)
    if section_offsets(scenario.rules)["prose"] + len(plain[1]) <= scenario.rules.capacity:
        return plain
    return min(plain, _variable_part(scenario, names, extras, moved=True), key=lambda form: len(form[1]))


def packed_size(scenario: Scenario) -> int:
    """Bytes that the scenario takes of its rule set's capacity; for a faulty one, the least that it can."""
    scenario = shortened(scenario)
    names = b"" if scenario.faulty else bits.pack_names(scenario.rules, _stored_rows(scenario))
    return section_offsets(scenario.rules)["prose"] + len(_fitted(scenario, names, _extras(scenario))[1])


def text_room(scenario: Scenario) -> int:
    """By how many characters the briefing of a scenario that fits could grow."""
    more = scenario.rules.capacity  # so many fill all the room, and the rest can be measured
    longer = replace(scenario, prose=replace(scenario.prose, briefing=scenario.prose.briefing + "x" * more))
    return max(0, more + scenario.rules.capacity - packed_size(longer))


def overflow(scenario: Scenario, size: int | None = None) -> str:
    """Why a scenario does not fit, if it does not. `size` is its `packed_size`, if that is known."""
    if (excess := (size or packed_size(scenario)) - scenario.rules.capacity) <= 0:
        return ""
    fewer = " or ".join(table.name for table in scenario.rules.optional_tables if scenario.tables[table.name])
    return (
        f"the scenario overflows its {scenario.rules.capacity} bytes of RAM by {excess}; "
        f"shorten the briefing or the credits{fewer and ', or have fewer '}{fewer}"
    )


def _stored_rows(scenario: Scenario) -> dict[str, list[Row]]:
    if not (storage := scenario.rules.storage):
        return scenario.tables
    written = scenario.values
    stored = {"settings": written["settings"], **storage.store(written, scenario.map)}
    return {name: [Row(dict(values)) for values in rows] for name, rows in stored.items()}


def _pack_tables(rules: RuleSet, rows: dict[str, list[Row]], *, names: bool) -> bytes:
    return b"".join(
        pack_table(t, rows[t.name], names=names) if t.packing == "arrays" else bits.pack(t, rows[t.name])
        for t in rules.stored_tables
    )


def _unpack_tables(rules: RuleSet, sections: dict[str, bytes]) -> dict[str, list[Row]]:
    tables = {
        t.name: (unpack_table if t.packing == "arrays" else bits.unpack)(t, sections[t.name])
        for t in rules.stored_tables
    }
    bits.unpack_names(rules, sections.get("names", b""), tables)
    if not rules.storage:
        return tables
    with contradictions_refused():
        written = rules.storage.restore(values_of(tables))
    return {"settings": tables["settings"]} | {
        t.name: [
            Row({f.name: values.get(f.name, f.default) for f in t.columns}) for values in written[t.name]
        ]
        for t in rules.tables
    }


def _pack_map(scenario: Scenario) -> bytes:
    hex_map = scenario.map
    hexes = pack_chart(hex_map) if scenario.rules.has_chart else pack_hexes(hex_map, objective_bits(scenario))
    return hexes + pack_planes(hex_map)


def _in_play(rules: RuleSet, rows: dict[str, list[Row]]) -> dict[str, list[Row]]:
    """The rows with zeros for what is only shown. A table that has nothing but names has none."""
    kept = {}
    for table in rules.stored_tables:
        zeros = {field.name: 0 for field in table.fields if field.shown_only}
        has_figures = any(field.kind != "text" for field in table.fields)
        kept[table.name] = [Row(row.values | zeros) for row in rows[table.name] if has_figures]
    return kept


def _crc(scenario: Scenario, hexes: bytes, rows: dict[str, list[Row]], extras: list[Piece]) -> int:
    size = bytes([scenario.map.columns, scenario.map.rows])
    counted = {each.number for each in EXTRAS if each.bears_on_play}
    added = b"".join(bytes([piece.number]) + piece.data for piece in extras if piece.number in counted)
    return zlib.crc32(size + hexes + _pack_tables(scenario.rules, rows, names=False) + added)


def possible_crcs(scenario: Scenario) -> set[int]:
    """The rules CRC that a scenario gets today, and that from release 0.1.0, which counted all but text."""
    scenario = shortened(scenario)
    hexes, rows, extras = _pack_map(scenario), _stored_rows(scenario), _extras(scenario)
    return {_crc(scenario, hexes, each, extras) for each in (_in_play(scenario.rules, rows), rows)}


def pack_scenario(scenario: Scenario, crc: int | None = None) -> bytes:
    """The bytes that an engine of the scenario's rule set loads. `crc` is a rules CRC that it is to keep."""
    scenario = shortened(scenario)
    rules, hex_map, rows, extras = scenario.rules, scenario.map, _stored_rows(scenario), _extras(scenario)
    written, words = _fitted(scenario, bits.pack_names(rules, rows), extras)
    if fault := overflow(scenario, section_offsets(rules)["prose"] + len(words)):
        raise HexpressError(f"{scenario.stem}: {fault}")
    hexes = _pack_map(scenario)
    header = {
        "rules": rules.number,
        "layout": layout_hash(rules),
        "rules_crc": _crc(scenario, hexes, _in_play(rules, rows), extras) if crc is None else crc,
        "columns": hex_map.columns,
        "rows": hex_map.rows,
    }
    body = bytearray(HEADER.build(header) + hexes + _pack_tables(rules, rows, names=True) + words)
    for offset, data in written.items():
        body[offset - ENVELOPE_SIZE : offset - ENVELOPE_SIZE + len(data)] = data
    return SCENARIO.seal(bytes(body))


def rules_of(packed: bytes) -> RuleSet:
    """The rule set, at its revision, for which a scenario was packed."""
    body = SCENARIO.open(packed)
    if len(body) < HEADER.sizeof():
        raise HexpressError("the scenario is cut short in its header")
    header = HEADER.parse(body)
    for rules in RULE_SETS.values():
        if rules.number == header.rules:
            return rules_with_layout(rules, header.layout)
    raise HexpressError(f"the scenario is for rule set number {header.rules}, which needs a later Hexpress")


def split_sections(packed: bytes) -> dict[str, bytes]:
    """A packed scenario's sections by name."""
    offsets = section_offsets(rules := rules_of(packed))
    length = ENVELOPE_SIZE + len(SCENARIO.open(packed))
    if length < offsets["prose"]:
        raise HexpressError(f"the scenario is cut short: its tables need {offsets['prose']} bytes")
    rest = packed[offsets["prose"] : length].split(b"\0", len(PROSE))[-1]
    if bits.tables_of(rules):  # their names follow the prose
        offsets["names"] = length - len(rest)
    if extras_count(packed[:length]):
        offsets["extras"] = length - len(rest) + bits.names_size(rules, rest)
    ends = [*list(offsets.values())[1:], length]
    return {name: packed[start:end] for (name, start), end in zip(offsets.items(), ends, strict=True)}


def rules_crc(packed: bytes) -> int:
    """The CRC-32 by which a saved game knows its scenario."""
    return int(HEADER.parse(split_sections(packed)["header"]).rules_crc)


def briefing_of(packed: bytes) -> bytes:
    """Without decoding the rest."""
    number = PROSE.index("briefing")
    if moved := read_directory(packed, 0).get(number):
        return read_piece(packed, *moved, is_text=True)
    return split_sections(packed)["prose"].split(b"\0")[number]


def briefings_of(packed: bytes) -> list[str]:
    """That, and then each side's."""
    found, numbers = read_directory(packed, 0), {each.name: each.number for each in EXTRAS}
    pieces = (found.get(numbers[name]) for name in ("first_briefing", "second_briefing"))
    own = [read_piece(packed, *piece, is_text=True) if piece else b"" for piece in pieces]
    return [text.decode("ascii") for text in (briefing_of(packed), *own)]


def _require_plain_text(scenario: Scenario) -> None:
    """An image may come from anybody, and its words go on to files and to the terminal."""
    prose = scenario.prose
    lines = [prose.name, prose.variation, prose.title, prose.subtitle, *prose.sides, *prose.side_names]
    texts = prose.briefing, *prose.briefings, prose.closing, prose.credits
    lines += [prose.author, prose.version, *(line for text in texts for line in text.split("\n"))]
    rows = (row for rows in scenario.tables.values() for row in rows)
    lines += [value for row in rows for value in row.values.values() if isinstance(value, str)]
    if not all(line.isascii() and line.isprintable() for line in lines):
        raise HexpressError("the scenario is damaged: its text has a character that the font lacks")


def _unpack_extras(scenario: Scenario, packed: bytes, size: int) -> None:
    known = {each.number: each for each in (*EXTRAS, *EVENT_TEXTS, *MOVABLE)}
    for number, (offset, length) in read_directory(packed, len(packed) - size).items():
        if number == EVENT_CODE:
            continue
        if (extra := known.get(number)) is None:
            raise HexpressError(f"the scenario has extra number {number}, which needs a later Hexpress")
        extra.unpack(scenario, read_piece(packed, offset, length, extra.is_text))


def unpack_scenario(packed: bytes) -> Scenario:
    """Decode a packed scenario."""
    rules, sections = rules_of(packed), split_sections(packed)
    header = HEADER.parse(sections["header"])
    hex_map = HexMap(header.columns, header.rows, {}, rules.board)
    columns, rows = hex_map.most_columns, hex_map.most_rows
    if not (0 < header.columns <= columns and 0 < header.rows <= rows):
        raise HexpressError(f"the map is {header.columns} by {header.rows}; at most {columns} by {rows}")
    if rules.has_chart:
        unpack_chart(hex_map, sections["hexes"])
    else:
        hex_map = unpack_hexes(sections["hexes"], header.columns, header.rows)
        hex_map = with_planes(hex_map, rules.board, sections.get("planes", b""))
    scenario = Scenario(rules, _unpack_prose(sections["prose"]), hex_map, _unpack_tables(rules, sections))
    _unpack_extras(
        scenario, packed[: ENVELOPE_SIZE + len(SCENARIO.open(packed))], len(sections.get("extras", b""))
    )
    _require_plain_text(scenario)
    return scenario

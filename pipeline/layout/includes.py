"""The ca65 include file that tells an engine where its scenario's arrays lie."""

import re

from pipeline.layout import bits, envelope, event_code, hall, room, saves, sea_chart
from pipeline.layout.extras import EVENT_CODE, EXTRAS, FIRST_EVENT_TEXT
from pipeline.layout.hexes import HEXES_SIZE
from pipeline.layout.planes import plane_size
from pipeline.layout.plans import plan_constants
from pipeline.layout.scenario import HEADER, PROSE, layout_hash, section_offsets
from pipeline.layout.tables import EMPTY, cell_size, stored_fields
from pipeline.model import catalogue
from pipeline.model.declarations import Table
from pipeline.model.events import MOST_EVENTS
from pipeline.model.hexmap import MAX_BLOCKED_SIDES, MAX_COLUMNS, MAX_ROWS, Board
from pipeline.model.scenario import RuleSet


def _constant(name: str, value: int) -> str:
    return f"{re.sub(r'[^A-Z0-9]', '_', name.upper())} = {value}"


def _address(name: str, offset: int, meaning: str = "") -> str:
    return f"{name} = scenario_data + {offset}" + (f"  ; {meaning}" if meaning else "")


def _events(rules: RuleSet) -> dict[str, int]:
    return {f"op_{op.name}": op.value for op in event_code.Op} | {
        "extra_event_code": EVENT_CODE,
        "extra_event_texts": FIRST_EVENT_TEXT,
        "event_slots": MOST_EVENTS,
        "event_instruction_size": event_code.INSTRUCTION.sizeof(),
        "event_while": event_code.WHILE,
        "figures_page": event_code.FIGURES_PAGE,
        "events_have_figures": int(rules.events.has_figures),
        "events_have_own_deed": int(rules.events.has_own_deed),
        "events_send_units": int(rules.events.sends_units),
    }


def _formats(rules: RuleSet) -> list[str]:
    values = {
        "rules_number": rules.number,
        "state_version": rules.state_version,
        "sandy": int(rules.sandy),
        "turn_offset": rules.turn_offset,
        "second_rolls": rules.second_rolls,
        "cells_have_own": int(rules.cells_have_own),
        "layout_hash": layout_hash(rules),
        "scenario_capacity": rules.capacity,
        "envelope_size": envelope.ENVELOPE_SIZE,
        "save_capacity": saves.SAVE_CAPACITY,
        "save_state_offset": saves.STATE_OFFSET,
        "hexes_size": HEXES_SIZE,
        "max_columns": MAX_COLUMNS,
        "max_rows": MAX_ROWS,
        "empty_cell": EMPTY,
        "art_capacity": catalogue.ART_CAPACITY,
        "shape_count": catalogue.SHAPE_COUNT,
        "least_shapes": catalogue.LEAST_SHAPES,
        "counters_per_side": catalogue.COUNTERS_PER_SIDE,
        "hall_copies": hall.COPIES,
        "hall_places": hall.PLACES,
        "hall_name_size": hall.NAME_SIZE,
        "hall_size": hall.HALL_SIZE,
    }
    for name in ("SCENARIO", "SHAPES", "SAVED_GAME", "HALL"):
        kind: envelope.Envelope = getattr(envelope, name)
        values |= {f"{name}_magic": int.from_bytes(kind.magic, "little"), f"{name}_format": kind.version}
    values |= {f"shape_{name}": first for name, (first, _) in catalogue.GROUPS.items()}
    values |= {f"counter_{name}": index for index, name in enumerate(rules.counters)}
    values |= {f"news_{name}": count for name, count in rules.news._asdict().items()}
    values |= plan_constants()
    values |= {f"prose_{name}": index for index, name in enumerate(PROSE)}
    values |= {
        "prose_strings": len(PROSE),
        "text_goes_on": room.GOES_ON,
        "extra_entry_size": room.ENTRY.sizeof(),
    }
    values |= {f"extra_{extra.name}": extra.number for extra in EXTRAS}
    return [_constant(name, value) for name, value in (values | _events(rules)).items()]


def _table(table: Table, offset: int) -> list[str]:
    lines = ["", f"; {table.meaning}", _constant(f"{table.name}_slots", table.slots)]
    for field in stored_fields(table):
        lines.append(_address(f"{table.name}_{field.name}", offset, field.meaning))
        offset += cell_size(field) * table.slots
    for field in table.columns:
        if field.kind == "text":
            lines.append(_constant(f"{table.name}_{field.name}_width", field.width))
        lines += [_constant(f"{table.name}_{field.name}_{c}", i) for i, c in enumerate(field.choices)]
    return lines


def _board(board: Board, offset: int) -> list[str]:
    lines = ["", _constant("board_rows", board.rows), _constant("board_heights", board.heights)]
    shapes: list[int] = []
    for kind, name in enumerate(board.side_kinds):
        firsts = [catalogue.shape_number(group) for group in board.side_groups(kind)]
        shapes += [*firsts, 0, 0, 0, 0][:4]  # each list ends with a 0
        lines.append(_constant(f"board_{name}", kind))
    lines.append(_constant("board_sides", len(board.sides)))
    lines.append(f".define BOARD_SIDE_SHAPES {', '.join(map(str, shapes))}")
    return [*lines, _address("height_plane", offset), _address("side_plane", offset + plane_size(board))]


def _chart(offset: int) -> list[str]:
    lines = [
        "",
        _constant("chart_column_size", sea_chart.COLUMN_SIZE),
        _constant("chart_sides", MAX_BLOCKED_SIDES),
    ]
    for part in sea_chart.CHART.subcons:
        lines.append(_address(f"chart_{part.name}", offset))
        offset += part.sizeof()
    return lines


def _bit_table(table: Table, offset: int, first_name: int) -> list[str]:
    """For each field the address of its byte in slot 0, and its place in that byte."""
    lines = ["", f"; {table.meaning}", _constant(f"{table.name}_slots", table.slots)]
    lines += [_address(f"{table.name}_bytes", offset), _constant(f"{table.name}_first_name", first_name)]
    for field, byte, shift, width in bits.places(table):
        name, step = f"{table.name}_{field.name}", table.slots if table.packing == "planes" else 1
        lines.append(_address(name, offset + byte * step, field.meaning))
        lines += [
            f"{name}_byte = {byte}",
            f"{name}_shift = {shift}",
            f"{name}_mask = {(1 << width) - 1 << shift}",
        ]
        lines += [_constant(f"{name}_{c}", i) for i, c in enumerate(field.choices)]
    return lines


def scenario_include(rules: RuleSet) -> str:
    """The text of scenario.inc."""
    offsets = section_offsets(rules)
    lines = ["; Generated from the table declarations.", ".global scenario_data", *_formats(rules), ""]
    offset = offsets["header"]
    for part in HEADER.subcons:
        lines.append(_address(f"scenario_{part.name}", offset))
        offset += part.sizeof()
    lines += [_address("hexes", offsets["hexes"]), _address("prose", offsets["prose"])]
    if rules.has_chart:
        lines += _chart(offsets["hexes"])
    elif rules.board:
        lines += _board(rules.board, offsets["planes"])
    first_name = 0
    for table in rules.stored_tables:
        if table.packing == "arrays":
            lines += _table(table, offsets[table.name])
        else:
            lines += _bit_table(table, offsets[table.name], first_name)
            first_name += table.slots * len(bits.text_fields(table))
    return "\n".join(lines) + "\n"

"""Rows that give a hex by its latitude and longitude."""

import re

from pipeline.model.declarations import Table
from pipeline.model.findings import BadValueError, Findings
from pipeline.model.hexgrid import hex_name, named_hex
from pipeline.model.hexmap import HexMap
from pipeline.scenario.coordinates import Position, angle, hex_of, is_position, position
from pipeline.scenario.headings import EARTH_COLUMNS, hex_fields
from pipeline.scenario.read.records import Record
from pipeline.scenario.values import cell_text, is_empty, whole_number


def _with_point(cell: str) -> str:
    """A German spreadsheet takes the point of 35.529 for that of thousands, and saves 35529."""
    return re.sub(r"^(-?[1-9]\d{0,2})(\d{3})$", r"\1.\2", cell)


def _position(latitude: str, longitude: str, both: str, prefix: str) -> Position:
    if both and (latitude or longitude):
        raise BadValueError(f"has its {prefix}latitude and {prefix}longitude twice; give them once")
    if both:
        return position(both)
    if not (latitude and longitude):
        raise BadValueError(f"has only one of {prefix}latitude and {prefix}longitude; give both or neither")
    return angle(_with_point(latitude), "latitude"), angle(_with_point(longitude), "longitude")


def locate(record: Record, table: Table, hex_map: HexMap, findings: Findings) -> bool:
    """Put a hex in the place of each position. Returns whether all were good; the others become 0,0."""
    good = True
    for prefix, fields in hex_fields(table).items():
        names = [prefix + column for column in EARTH_COLUMNS]
        if len(fields) == 1 and is_position(cell_text(record.raw(fields[0].name))):
            record.cells[names[-1]] = record.cells.pop(fields[0].name)
        if hex_map.georeference and prefix in record.in_degrees:
            record.cells[names[-1]] = record.in_degrees[prefix]
            record.cells |= {field.name: ("", record.place) for field in fields}
        places = [record.place_of(name) for name in names if not is_empty(record.raw(name))]
        raws = [record.cells.pop(name, ("",))[0] for name in names]
        if not places:
            continue
        location = None
        with findings.at(places[0]):
            latitude, longitude, both = ("" if is_empty(raw) else cell_text(raw) for raw in raws)
            where = _position(latitude, longitude, both, prefix)
            if findings.whole("map size", "georeference"):
                found = hex_of(where, hex_map)
                given = [cell_text(record.raw(f.name)) for f in fields if not is_empty(record.raw(f.name))]
                if given and found not in (named_hex(given[0]), tuple(map(whole_number, given))):
                    raise BadValueError(
                        f"its latitude and longitude lie in hex {hex_map.name(found)}, but it also has "
                        f"{','.join(given)}; give one of the two"
                    )
                location = found
        good &= location is not None
        values = (location or (0, 0)) if len(fields) > 1 else [hex_name(location or (0, 0))]
        record.cells |= {field.name: (value, places[0]) for field, value in zip(fields, values, strict=True)}
    return good

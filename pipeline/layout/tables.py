"""Declared tables as bytes: one array a field, indexed by slot, which is how a 6502 likes them."""

from collections.abc import Iterable
from functools import lru_cache

from construct import Array, Bytes, Int8ul, Int16ul, Struct

from pipeline.model.declarations import Field, Table, Value
from pipeline.model.scenario import Row

EMPTY = 0xFF  # stands for an empty cell in a field whose default is None
PRESENT = Field("present", "flag", "Whether the slot holds a row.", high=1)


def stored_fields(table: Table) -> list[Field]:
    """The arrays of a table's section, in order. The key is not stored: the slot stands for it."""
    return [*([PRESENT] if table.key else []), *(field for field in table.fields if field.packed)]


def cell_size(field: Field) -> int:
    """Bytes that one value takes."""
    return field.width if field.kind == "text" else 1 if field.high <= 0xFF else 2


def table_size(table: Table) -> int:
    return table.slots * sum(map(cell_size, stored_fields(table)))


def _array(field: Field, slots: int) -> Array:
    cell = Bytes(field.width) if field.kind == "text" else (Int8ul, Int16ul)[cell_size(field) - 1]
    return Array(slots, cell)


def _stored(field: Field, value: Value) -> int | bytes:
    if field.kind == "text":
        return str(value or "").encode("ascii").ljust(field.width)
    if field is PRESENT:
        return 1
    return EMPTY if value is None else int(value) % 0x100 ** cell_size(field) if field.low < 0 else int(value)


@lru_cache(maxsize=1024)  # a scenario's variations have most of their columns in common
def _packed(field: Field, slots: int, used: tuple[int, ...], values: tuple[Value, ...]) -> bytes:
    """One array, given the slots that have rows and their values."""
    cells = [_stored(field, "") if field.kind == "text" else 0] * slots
    for slot, value in zip(used, values, strict=True):
        cells[slot] = _stored(field, value)
    return bytes(_array(field, slots).build(cells))


def pack_table(table: Table, rows: Iterable[Row], *, names: bool = True) -> bytes:
    """A table's section; without `names`, only what bears on play."""
    by_slot = {table.slot_of(row.values): row.values for row in rows}
    return b"".join(
        _packed(field, table.slots, tuple(by_slot), tuple([row.get(field.name) for row in by_slot.values()]))
        for field in stored_fields(table)
        if names or field.kind != "text"
    )


def unpack_table(table: Table, section: bytes) -> list[Row]:
    """The rows in a table's section. Fields that are not packed get their defaults."""
    arrays = Struct(*(f.name / _array(f, table.slots) for f in stored_fields(table))).parse(section)

    def value(field: Field, slot: int) -> Value:
        if not field.packed:
            return field.default
        stored = arrays[field.name][slot]
        if isinstance(stored, bytes):
            return stored.decode("ascii", "replace").rstrip()
        if field.low < 0:
            return int.from_bytes(stored.to_bytes(cell_size(field)), signed=True)
        return None if stored == EMPTY and not field.required and field.default is None else int(stored)

    slots = [slot for slot in range(table.slots) if not table.key or arrays[PRESENT.name][slot]]
    return [Row(table.key_of(slot) | {f.name: value(f, slot) for f in table.fields}) for slot in slots]

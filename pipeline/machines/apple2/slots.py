"""Saved games on an Apple II disk, laid out as asm/machines/apple2/disk/slots.s reads and writes them."""

from statistics import mode

from pipeline.layout.envelope import ENVELOPE_SIZE, SCENARIO
from pipeline.layout.saves import check_slot
from pipeline.machines.apple2 import dos33
from pipeline.machines.apple2.dos33 import SECTOR_SIZE, SECTORS, Sector
from pipeline.machines.apple2.files import SPAN_HEADER, SPAN_HEADER_SIZE
from pipeline.machines.rescue import Game, Rescue, sound_game
from pipeline.model.image import ALL_SLOTS, AUTOSAVE, SAVE_SLOTS

HEADER_TRACK = 18
_FIRST_COPY_TRACK = 19
_LIST_TRACK = 24
_COPIES = 2 * AUTOSAVE
_TRACK_SIZE = SECTORS * SECTOR_SIZE
_GENERATION = SPAN_HEADER_SIZE + ENVELOPE_SIZE  # its place in a header


def header_place(copy: int) -> Sector:
    return Sector.physical(HEADER_TRACK, copy)


def page_places(copy: int) -> list[Sector]:
    """The players' copies are on every other track, as in release 0.1.0, and the autosave's lie between."""
    between, place = divmod(copy, 2 * SAVE_SLOTS)
    track = _FIRST_COPY_TRACK + 2 * place + between
    return [Sector.physical(track, ~(3 * page) % SECTORS) for page in range(SECTORS)]


def _pages(image: bytes, copy: int) -> bytes:
    return dos33.get(image, page_places(copy))


def _file_start(tracks: int) -> bytes:
    length = SECTOR_SIZE - SPAN_HEADER_SIZE + tracks * _TRACK_SIZE
    return bytes(SPAN_HEADER.build({"address": 0, "length": length}))


def has_autosave(image: bytes) -> bool:
    """Release 0.1.0 has none, and its copies are files of two tracks."""
    starts = [header[:SPAN_HEADER_SIZE] for header in _headers(image)]
    return starts.count(_file_start(1)) > starts.count(_file_start(2))


def _slots(image: bytes) -> range:
    return ALL_SLOTS if has_autosave(image) else ALL_SLOTS[:SAVE_SLOTS]


def _header(scenario: bytes, with_autosave: bool) -> bytes:
    """What a header holds before its generation. By this the game knows its own disk."""
    return _file_start(1 if with_autosave else 2) + scenario[:ENVELOPE_SIZE].ljust(ENVELOPE_SIZE, b"\0")


def add_empty_slots(volume: dos33.Volume, scenario: bytes) -> None:
    header = _header(scenario, with_autosave=True)
    for copy in range(_COPIES):
        places = [header_place(copy), *page_places(copy)]
        lists = [Sector.physical(_LIST_TRACK, copy)]
        volume.add(f"SAVE {copy // 2 + 1}{'AB'[copy % 2]}", dos33.BINARY, header, places, lists)


def _newer_copy(image: bytes, scenario: bytes, slot: int) -> tuple[int, int] | None:
    """The copy that holds the slot's game, and its generation; None if both headers are damaged."""
    headers = {copy: dos33.get(image, [header_place(copy)]) for copy in (2 * slot - 2, 2 * slot - 1)}
    own = _header(scenario, has_autosave(image))
    sound = [(copy, h[_GENERATION]) for copy, h in headers.items() if h.startswith(own)]
    if len(sound) == 2 and 0 < (sound[1][1] - sound[0][1]) % 256 < 128:
        return sound[1]
    return sound[0] if sound else None


def read_slots(image: bytes, scenario: bytes) -> dict[int, bytes]:
    """The game in each slot that has one. A damaged game comes with all of its copy's padding."""
    saves = {}
    for slot in _slots(image):
        copy, generation = _newer_copy(image, scenario, slot) or (0, 0)
        if generation:
            pages = _pages(image, copy)
            saves[slot] = sound_game(pages) or pages
    return saves


def _following(generation: int) -> int:
    return generation % 255 + 1


def _headers(image: bytes) -> list[bytes]:
    return [dos33.get(image, [header_place(copy)]) for copy in range(_COPIES)]


def headers_in_place(image: bytes) -> int:
    return sum(header.startswith(SCENARIO.magic, SPAN_HEADER_SIZE) for header in _headers(image))


def rescue(image: bytes) -> Rescue:
    """The copies lie in fixed places, so this needs neither the catalogue nor the scenario."""
    found, headers = Rescue(), _headers(image)
    usual = mode(header[:_GENERATION] for header in headers)
    pages = [_pages(image, copy) for copy in range(_COPIES)]
    games, generations = list(map(sound_game, pages)), [header[_GENERATION] for header in headers]
    for slot in _slots(image):
        older, newer = copies = 2 * slot - 2, 2 * slot - 1
        if generations[older] == _following(generations[newer]):
            older, newer = newer, older
        is_clear = all(generations[copy] or not games[copy] for copy in copies) and (
            generations[newer] == _following(generations[older])
            or not (generations[newer] or generations[older])
        )
        if not is_clear or any(headers[copy][:_GENERATION] != usual for copy in copies):
            found.damage.append(f"a header of slot {slot} is damaged, or was never written")
        if not is_clear:
            is_alone = not all(any(pages[copy]) for copy in copies)
            doubt = f"is one of the two copies of slot {slot}, and may be the earlier"
            found.add_rivals(slot, [games[c] for c in copies if games[c]], "" if is_alone else doubt)
        elif generations[newer]:
            found.games[slot] = Game(games[newer] or pages[newer])
            if games[older]:
                found.add_other(Game(games[older], f"is an earlier game of slot {slot}", stale=True))
    return found


def write_slot(image: bytes, scenario: bytes, slot: int, save: bytes) -> bytes:
    """The disk with a game in the slot's older copy."""
    check_slot(slot, save, _slots(image)[-1])
    newer, generation = _newer_copy(image, scenario, slot) or (2 * slot - 2, 0)
    result = bytearray(image)
    dos33.put(result, page_places(newer ^ 1), save)
    header = _header(scenario, has_autosave(image)) + bytes([_following(generation)])
    dos33.put(result, [header_place(newer ^ 1)], header)
    return bytes(result)

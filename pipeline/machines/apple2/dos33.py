"""The file system of Apple DOS 3.3, on a 35-track image in DOS order. None of DOS itself is on the disk."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count, product
from typing import Any, NamedTuple

from construct import Byte, Bytes, Int16ub, Int16ul, Padded, Padding, Struct

from pipeline.support.errors import HexpressError

TRACKS, SECTORS, SECTOR_SIZE = 35, 16, 256
IMAGE_SIZE = TRACKS * SECTORS * SECTOR_SIZE
CATALOGUE_TRACK = 17
TEXT, BINARY, PLAIN, LOCKED = 0x00, 0x04, 0x08, 0x80  # PLAIN is type S, which has no header
PAIRS_A_LIST = 122

# The number that DOS, and so the image, gives to each sector in the order in which they pass the head.
_LOGICAL = (0, 7, 14, 6, 13, 5, 12, 4, 11, 3, 10, 2, 9, 1, 8, 15)
_VTOC = Struct(
    Padding(1),
    "catalogue" / Bytes(2),  # its first track and sector
    "dos_release" / Padded(3, Byte),
    "volume" / Padded(33, Byte),
    "pairs_a_list" / Padded(9, Byte),
    "last_allocated" / Padded(4, Bytes(2)),  # a track, and the direction in which DOS goes on
    "tracks" / Byte,
    "sectors" / Byte,
    "sector_size" / Int16ul,
    "free" / Padded(4, Int16ub)[TRACKS],  # a bit for each sector
)
_LIST = Padded(12, Struct(Padding(1), "next" / Padded(4, Bytes(2)), "place_in_file" / Int16ul))
_ENTRY = Struct("first_list" / Bytes(2), "type" / Byte, "name" / Bytes(30), "sectors" / Int16ul)
_FIRST_ENTRY, _ENTRIES = 11, 7
_DELETED = _DOWNWARDS = 0xFF


class Sector(NamedTuple):
    track: int
    sector: int  # as DOS numbers it

    @classmethod
    def physical(cls, track: int, sector: int) -> "Sector":
        return cls(track, _LOGICAL[sector])

    @property
    def bytes_in_image(self) -> slice:
        if self.track >= TRACKS or self.sector >= SECTORS:
            raise HexpressError(f"the disk is damaged: it refers to track {self.track}, sector {self.sector}")
        start = (self.track * SECTORS + self.sector) * SECTOR_SIZE
        return slice(start, start + SECTOR_SIZE)


_VTOC_PLACE = Sector(CATALOGUE_TRACK, 0)


def sectors_for(size: int) -> int:
    return -(-size // SECTOR_SIZE)


def lists_for(sectors: int) -> int:
    """How many track and sector lists a file needs."""
    return max(1, -(-sectors // PAIRS_A_LIST))


def get(image: bytes | bytearray, places: Sequence[Sector]) -> bytes:
    return b"".join(image[place.bytes_in_image] for place in places)


def put(image: bytearray, places: Sequence[Sector], data: bytes) -> None:
    """Fill the sectors with the data, and then with zeros."""
    for index, place in enumerate(places):
        part = data[index * SECTOR_SIZE : (index + 1) * SECTOR_SIZE]
        image[place.bytes_in_image] = part.ljust(SECTOR_SIZE, b"\0")


def other_order(image: bytes) -> bytes:
    """A disk in ProDOS order from one in DOS order, or the reverse."""
    order = (0, *range(SECTORS - 2, 0, -1), SECTORS - 1)
    return get(image, [Sector(track, sector) for track in range(TRACKS) for sector in order])


def catalogue_links(image: bytes) -> int:
    """How many of the catalogue's sectors lead to the one below, as DOS lays them out."""
    links = (get(image, [Sector(CATALOGUE_TRACK, sector)])[1:3] for sector in range(2, SECTORS))
    return sum(link == bytes([CATALOGUE_TRACK, below]) for below, link in enumerate(links, 1))


def _shown(name: str) -> bytes:
    return bytes(ord(letter) | 0x80 for letter in name.ljust(30))


class Volume:
    """A disk in the making, whose maker says where each file lies. The boot track is never free."""

    def __init__(self) -> None:
        self.image = bytearray(IMAGE_SIZE)
        self._used = {Sector(*place) for place in product((0, CATALOGUE_TRACK), range(SECTORS))}
        self._entries: list[bytes] = []

    @classmethod
    def reopened(cls, image: bytes) -> "Volume":
        volume = cls()
        volume.image[:] = image
        for entry in _entries(image):
            links = [entry.stored[:2], *(part[1:3] for part in entry.lists)]
            volume._used.update(_places(entry.lists), (Sector(*link) for link in links))
            volume._entries.append(entry.stored)
        return volume

    def add(
        self, name: str, kind: int, data: bytes, places: Sequence[Sector], lists: Sequence[Sector]
    ) -> None:
        """Add a locked file."""
        put(self.image, places, data)
        entry = {"first_list": bytes(lists[0]), "type": kind | LOCKED, "name": _shown(name)}
        self._enter(_ENTRY.build(entry | {"sectors": len(places) + len(lists)}), places, lists)

    def copy(self, file: "_Entry", disk: bytes) -> None:
        """Add a file of another disk as it is there, with its type and its holes."""
        every = (Sector(*place) for place in product(range(TRACKS), range(SECTORS)))
        free, old = [place for place in every if place not in self._used], _places(file.lists)
        if len(file.lists) + sum(bool(place.track) for place in old) > len(free):
            raise HexpressError(f"the disk has no room for the file {file.name!r}")
        if len(self._entries) == (SECTORS - 1) * _ENTRIES:
            raise HexpressError(f"the disk's catalogue has no room for the file {file.name!r}")
        lists = [free.pop() for _ in file.lists]
        places = [free.pop() if place.track else Sector(0, 0) for place in old]
        put(self.image, [p for p in places if p.track], get(disk, [p for p in old if p.track]))
        self._enter(bytes(lists[0]) + file.stored[2:], places, lists)

    def _enter(self, entry: bytes, places: Sequence[Sector], lists: Sequence[Sector]) -> None:
        for index, place in enumerate(lists):
            following = lists[index + 1] if index + 1 < len(lists) else (0, 0)
            pairs = places[index * PAIRS_A_LIST : (index + 1) * PAIRS_A_LIST]
            header = _LIST.build({"next": bytes(following), "place_in_file": index * PAIRS_A_LIST})
            put(self.image, [place], header + b"".join(map(bytes, pairs)))
        self._entries.append(entry)
        self._used.update(places, lists)

    def finish(self) -> bytes:
        """The image, with its catalogue and its table of free sectors."""
        for index, sector in enumerate(range(SECTORS - 1, 0, -1)):
            link = bytes([0, CATALOGUE_TRACK, sector - 1] if sector > 1 else []).ljust(_FIRST_ENTRY, b"\0")
            entries = self._entries[index * _ENTRIES : (index + 1) * _ENTRIES]
            put(self.image, [Sector(CATALOGUE_TRACK, sector)], link + b"".join(entries))
        free = [
            sum(1 << s for s in range(SECTORS) if (track, s) not in self._used) for track in range(TRACKS)
        ]
        vtoc = _VTOC.build({
            "catalogue": bytes([CATALOGUE_TRACK, SECTORS - 1]), "dos_release": 3, "volume": 254,
            "pairs_a_list": PAIRS_A_LIST, "last_allocated": bytes([CATALOGUE_TRACK, _DOWNWARDS]),
            "tracks": TRACKS, "sectors": SECTORS, "sector_size": SECTOR_SIZE, "free": free,
        })  # fmt: skip
        put(self.image, [_VTOC_PLACE], vtoc)
        return bytes(self.image)


def _chain(image: bytes, place: Sector) -> Iterator[bytes]:
    """Sectors that each name the next."""
    seen = set()
    while place.track:
        if place in seen:
            raise HexpressError(f"the disk is damaged: a list on track {place.track} leads back to itself")
        seen.add(place)
        sector = get(image, [place])
        yield sector
        place = Sector(sector[1], sector[2])


def _vtoc(image: bytes) -> Any:
    vtoc = _VTOC.parse(get(image, [_VTOC_PLACE]))
    if (vtoc.tracks, vtoc.sectors) != (TRACKS, SECTORS):
        raise HexpressError("not a Hexpress disk, or a damaged one: it has no DOS 3.3 catalogue")
    return vtoc


class _Entry(NamedTuple):
    name: str
    stored: bytes  # as in the catalogue
    lists: list[bytes]


def _entries(image: bytes) -> Iterator[_Entry]:
    lists = 0
    for sector in _chain(image, Sector(*_vtoc(image).catalogue)):
        for entry in _ENTRY[_ENTRIES].parse(sector[_FIRST_ENTRY:]):
            if (first := Sector(*entry.first_list)).track not in (0, _DELETED):
                parts = list(_chain(image, first))
                if (lists := lists + len(parts)) > TRACKS * SECTORS:
                    raise HexpressError("the disk is damaged: its files have more lists than it has sectors")
                yield _Entry(
                    bytes(b & 0x7F for b in entry.name).decode().rstrip(), _ENTRY.build(entry), parts
                )


def _places(lists: Sequence[bytes]) -> list[Sector]:
    """With track 0 where a file has a hole, and after its end."""
    pairs = b"".join(part[_LIST.sizeof() :] for part in lists)
    return list(map(Sector, pairs[::2], pairs[1::2]))


def catalogue(image: bytes) -> dict[str, list[Sector]]:
    """The sectors of each file."""
    return {entry.name: [p for p in _places(entry.lists) if p.track] for entry in _entries(image)}


def with_files_of(image: bytes, old: bytes, renamed: Collection[str] = ()) -> bytes:
    """A disk that a Volume made, with those of another's files whose names it lacks.

    Those in `renamed` come too, with a number after their names.
    """
    ours = catalogue(image)
    if not (files := [entry for entry in _entries(old) if entry.name not in ours or entry.name in renamed]):
        return image
    volume, taken = Volume.reopened(image), catalogue(old)
    for file in files:
        stored = file.stored
        if file.name in renamed:
            name = next(each for n in count(1) if (each := f"{file.name}.{n}") not in taken)
            stored = _ENTRY.build(_ENTRY.parse(stored) | {"name": _shown(name)})
        volume.copy(file._replace(stored=stored), old)
    return volume.finish()


def free_sectors(image: bytes, tracks: int = TRACKS) -> int:
    return sum(map(int.bit_count, _vtoc(image).free[:tracks]))

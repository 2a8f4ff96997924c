"""The folder of images: its manifest, and the saved games and halls that outlive a rebuild."""

import hashlib
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any, TextIO

from pipeline.build.origins import Origins, foreign
from pipeline.machines.media import medium_for, target_of
from pipeline.machines.scan import Scan, scan
from pipeline.model.image import Contents
from pipeline.support import limits
from pipeline.support.errors import HexpressError
from pipeline.support.files import WriteError, alone_in, refuse_if_in_use, write_atomically
from pipeline.support.inputs import read_limited

MANIFEST = "manifest.json"
MANIFEST_FORMAT = 1
KEPT_ASIDE = "saved"
_MANIFEST_BYTES = 64 * limits.MB

Entry = dict[str, Any]


@dataclass(frozen=True)
class Pressed:
    """An image, with its file's name and its entry in the manifest."""

    name: str
    data: bytes
    entry: Entry
    source: Path | None  # the scenario's folder


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_if_there(path: Path, limit: int = 0) -> bytes | None:
    """Without a `limit`, that of an image holds."""
    try:
        return read_limited(path, limit or limits.image_bytes(path.suffix))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise HexpressError(f"{path}: cannot be read: {error.strerror}") from error


def read_manifest(folder: Path) -> dict[str, Entry]:
    """The manifest's entries, by file name. One that this release did not write is refused, not replaced."""
    path = folder / MANIFEST
    if not (text := (read_if_there(path, _MANIFEST_BYTES) or b"").strip(b"\0")):
        return {}  # a power cut may leave it empty, or zeros
    try:
        manifest = json.loads(text)
        version, entries = manifest["format"], {name: {**entry} for name, entry in manifest["images"].items()}
    except (ValueError, KeyError, TypeError, AttributeError):
        raise HexpressError(f"{path}: not a Hexpress manifest; move it away, or give another --out") from None
    if version != MANIFEST_FORMAT:
        raise HexpressError(
            f"{path}: has format {version!r}, and this release writes {MANIFEST_FORMAT}; "
            "move it away, or give another --out"
        )
    return entries


def changed_since_built(path: Path) -> bool:
    """Whether a file is there, and but for its hall is not what the manifest beside it says that it was."""
    try:
        entry = read_manifest(path.parent).get(path.name)
    except HexpressError:  # somebody else's manifest says nothing of it
        return False
    data = read_if_there(path)
    if entry is None or data is None or sha256(data) == entry.get("sha256"):
        return False
    return sha256(_without_hall(path, data)) != entry.get("sha256")


def _without_hall(path: Path, data: bytes) -> bytes:
    """A disk as it was before a build carried a hall over to it. Any other file stays as it is."""
    with suppress(HexpressError):
        medium = medium_for(target_of(path))
        if (contents := medium.read(data)).hall and medium.write(contents) == data:
            return medium.write(replace(contents, hall=b""))
    return data


def file_state(path: Path) -> str:
    """Changes whenever a file does, and is much quicker to get than a hash of a tape."""
    try:
        status = path.stat()
    except OSError:
        return "missing"
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def keep_aside(path: Path, data: bytes, reason: str, file: TextIO | None = None) -> None:
    """Write a file's old bytes to a new file in the folder `saved` beside it, and say so."""
    copies = (path.parent / KEPT_ASIDE / f"{path.stem}-{number}{path.suffix}" for number in count(1))
    copy = next(copy for copy in copies if not copy.exists() or _holds(copy, data))
    write_atomically(copy, data, precious=True)
    print(f"{path} {reason}: it is kept as {copy}", file=file)


def _holds(path: Path, data: bytes) -> bool:
    return path.stat().st_size == len(data) and path.read_bytes() == data


def copies_kept_aside(path: Path) -> list[Path]:
    """Those that `keep_aside` has made of a file, oldest first."""
    pattern = re.compile(rf"{re.escape(path.stem)}-([0-9]+){re.escape(path.suffix)}")
    found = ((pattern.fullmatch(copy.name), copy) for copy in (path.parent / KEPT_ASIDE).glob("*"))
    return [copy for _, copy in sorted((int(match[1]), copy) for match, copy in found if match)]


def contents_of(path: Path, data: bytes) -> Contents | None:
    """What a file's bytes hold, if they are a sound image."""
    try:
        return medium_for(target_of(path)).read(data)
    except HexpressError:
        return None


def found_in(path: Path, data: bytes) -> Scan | None:
    """What a file's bytes hold, if that is a sound image or a sound game."""
    try:
        return scan(path, data)
    except HexpressError:
        return None


def worth_keeping(path: Path, data: bytes) -> str:
    """Why a file is more than what a build wrote, if it is."""
    if (found := found_in(path, data)) and found.saves:
        return "held a saved game"
    if contents := found and found.contents:
        with suppress(HexpressError):
            if medium_for(target_of(path)).write(contents) == data:
                return ""
    return "was not as a build leaves it, and may hold a saved game"


def _scenario_in(path: Path, data: bytes) -> object:
    """All that its designer gave to an image."""
    from pipeline.layout.scenario import unpack_scenario

    with suppress(HexpressError):
        if contents := contents_of(path, data):
            return unpack_scenario(contents.scenario), contents.art, contents.title
    return None


def _with_hall_of(path: Path, old: bytes, new: bytes) -> bytes:
    """A new image, with the Hall of Valor of the one that it replaces."""
    if not ((found := found_in(path, old)) and found.hall):
        return new
    medium = medium_for(target_of(path))
    if (new := medium.write(replace(medium.read(new), hall=found.hall))) != old:
        print(f"{path} keeps its Hall of Valor")
    return new


def _make_way(path: Path, image: Pressed, origins: Origins, entry: Entry) -> bytes:
    """Refuse the file that is in an image's place, or keep it aside if it is worth it.

    `entry` is the manifest's for that file. Returns the bytes to write, or none if they are there.
    """
    old, source, data = read_if_there(path), image.source, image.data
    if old != image.data:
        refuse_if_in_use(path)
    if old != image.data and old and any(old):  # a power cut may leave it empty, or zeros
        origins.refuse_rival(path, source)
        if not (entry or origins.knows(path.name) or contents_of(path, old)):
            raise foreign(path)
        is_changed = sha256(old) != entry.get("sha256")
        is_own = origins.is_from(path.name, source) or _scenario_in(path, old) == _scenario_in(path, data)
        if is_changed and (reason := worth_keeping(path, old)):
            keep_aside(path, old, reason)
        elif not is_own:
            keep_aside(path, old, "may have been made of another folder")
        if is_changed and is_own:
            data = _with_hall_of(path, old, data)
    if old != image.data or not origins.rival(path.name, source):
        origins.claim(path.name, source)
    return data if data != old else b""


def _write_manifest(folder: Path, entries: dict[str, Entry]) -> None:
    manifest = {"format": MANIFEST_FORMAT, "images": dict(sorted(entries.items()))}
    write_atomically(folder / MANIFEST, f"{json.dumps(manifest, indent=2)}\n".encode())


def store(folder: Path, images: Sequence[Pressed], refusals: list[str]) -> dict[str, str]:
    """Write images, and merge them into the manifest. Returns each one's `file_state`.

    One whose place is taken is left out, and the reason joins the `refusals`.

    An image's old entry leaves the manifest before the image changes, so that whenever the task is killed,
    the manifest says nothing untrue.
    """
    with alone_in(folder):
        before, origins, to_write = read_manifest(folder), Origins(folder), {}
        for image in images:
            try:
                to_write[image.name] = _make_way(
                    folder / image.name, image, origins, before.get(image.name, {})
                )
            except HexpressError as error:
                refusals.append(str(error))
        if not (images := [image for image in images if image.name in to_write]):
            return {}
        origins.save()
        changing = {image.name for image in images if before.get(image.name, image.entry) != image.entry}
        entries = {n: entry for n, entry in before.items() if n not in changing and (folder / n).is_file()}
        if changing:
            _write_manifest(folder, entries)
        states = {}
        try:
            for image in images:
                if data := to_write[image.name]:
                    write_atomically(folder / image.name, data, precious=data != image.data)
                entries[image.name], states[image.name] = image.entry, file_state(folder / image.name)
        except BaseException:
            with suppress(WriteError):  # the first error is the one to tell
                _write_manifest(folder, entries)
            raise
        _write_manifest(folder, entries)
    return states

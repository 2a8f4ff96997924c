"""The folder of images: its manifest, and the saved games that outlive a rebuild."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from pipeline import limits
from pipeline.errors import HexpressError
from pipeline.files import WriteError, alone_in, write_atomically
from pipeline.inputs import read_limited
from pipeline.media import medium_for, target_of

MANIFEST = "manifest.json"
MANIFEST_FORMAT = 1
KEPT_ASIDE = "saved"
SPACE_UNITS = {"disk": "bytes", "tape": "seconds"}
_MANIFEST_BYTES = 64 * limits.MB

Entry = dict[str, Any]


@dataclass(frozen=True)
class Pressed:
    """An image, with its file's name and its entry in the manifest."""

    name: str
    data: bytes
    entry: Entry


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_if_there(path: Path) -> bytes | None:
    try:
        limit = _MANIFEST_BYTES if path.name == MANIFEST else limits.image_bytes(path.suffix)
        return read_limited(path, limit)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise HexpressError(f"{path}: cannot be read: {error.strerror}") from error


def read_manifest(folder: Path) -> dict[str, Entry]:
    """The manifest's entries, by file name. One that this release did not write is refused, not replaced."""
    path = folder / MANIFEST
    if not (text := (read_if_there(path) or b"").strip(b"\0")):  # a power cut may leave it empty, or zeros
        return {}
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
    """Whether a file is there, and is not what the manifest beside it says that it was."""
    try:
        entry = read_manifest(path.parent).get(path.name)
    except HexpressError:  # somebody else's manifest says nothing of it
        return False
    data = read_if_there(path)
    return entry is not None and data is not None and sha256(data) != entry.get("sha256")


def file_state(path: Path) -> str:
    """Changes whenever a file does, and is much quicker to get than a hash of a tape."""
    try:
        status = path.stat()
    except OSError:
        return "missing"
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def keep_aside(path: Path, data: bytes) -> Path:
    """Write an image's old bytes to a new file in the folder `saved` beside it."""
    copies = (path.parent / KEPT_ASIDE / f"{path.stem}-{number}{path.suffix}" for number in count(1))
    copy = next(copy for copy in copies if read_if_there(copy) in (None, data))
    write_atomically(copy, data, precious=True)
    return copy


def _worth_keeping(path: Path, data: bytes) -> str:
    """Why a file is more than what a build wrote, if it is."""
    medium = medium_for(target_of(path))
    try:
        contents = medium.read(data)
        if contents.saves:
            return "held a saved game"
        if medium.write(contents) == data:
            return ""
    except HexpressError:
        pass
    return "was not as a build leaves it, and may hold a saved game"


def replace_image(path: Path, data: bytes, known: str = "") -> None:
    """Write an image, keeping the old one aside if it is worth it. `known` is its SHA-256 as built."""
    old = read_if_there(path)
    if old == data:
        return
    if old and any(old) and sha256(old) != known and (reason := _worth_keeping(path, old)):
        print(f"{path} {reason}: it is kept as {keep_aside(path, old)}")
    write_atomically(path, data)


def _write_manifest(folder: Path, entries: dict[str, Entry]) -> None:
    manifest = {"format": MANIFEST_FORMAT, "images": dict(sorted(entries.items()))}
    write_atomically(folder / MANIFEST, f"{json.dumps(manifest, indent=2)}\n".encode())


def store(folder: Path, images: Sequence[Pressed]) -> dict[str, str]:
    """Write images, and merge them into the manifest. Returns each one's `file_state`.

    An image's old entry leaves the manifest before the image changes, so that whenever the task is killed,
    the manifest says nothing untrue.
    """
    with alone_in(folder):
        before = read_manifest(folder)
        changing = {image.name for image in images if before.get(image.name, image.entry) != image.entry}
        entries = {n: entry for n, entry in before.items() if n not in changing and (folder / n).is_file()}
        if changing:
            _write_manifest(folder, entries)
        states = {}
        try:
            for image in images:
                replace_image(folder / image.name, image.data, before.get(image.name, {}).get("sha256", ""))
                entries[image.name], states[image.name] = image.entry, file_state(folder / image.name)
        except BaseException:
            with suppress(WriteError):  # the first error is the one to tell
                _write_manifest(folder, entries)
            raise
        _write_manifest(folder, entries)
    return states

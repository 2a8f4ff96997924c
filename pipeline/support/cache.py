"""The cache: entries named by the content that made them, and dropped when they have long been out of use.

Each entry carries its checksums, and a damaged one counts as missing: else it would reach every image.
The library diskcache does not serve: it returns a file that was cut short, and cannot hold folders.
"""

import hashlib
import json
import os
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from pipeline.support import limits
from pipeline.support.files import WriteError, discard, publishing, sweep, write_atomically
from pipeline.support.inputs import read_limited
from pipeline.support.resources import PACKAGE, STARTED, cache_folder, shaping_files

# The cache's folders, and how many entries each keeps. One entry of `engines` is all that one state of the
# sources gave.
MOST_ENTRIES = {
    "editions": 100,
    "engines": 4,
    "lanes": 200,
    "modules": 24,
    "objects": 1500,
    "pictures": 2000,
    "pressed": 2000,
}
_IN_USE_SECONDS = 600  # another process may still be reading an entry that is younger
_ADVICE = "HEXPRESS_CACHE can name another folder for the cache"
_PIECE = 64 * limits.KB
_CHECKSUMS = "checksums"
_DIGEST_SIZE = hashlib.sha256().digest_size


def content_key(files: Iterable[Path], top: Path, *more: str) -> str:
    """A hash of some words, and of files' contents and their names below `top`.

    A file that is too large for any reader counts by its size alone.
    """
    key = hashlib.sha256(repr(more).encode())
    for name, path in sorted((str(path).removeprefix(str(top)), path) for path in files):
        with path.open("rb", buffering=0) as file:
            size = os.fstat(file.fileno()).st_size
            key.update(f"{name!r} {size} ".encode())
            while size <= limits.PICTURE_BYTES and (piece := file.read(_PIECE)):
                key.update(piece)
    return key.hexdigest()[:32]


def edited_since(moment: int, files: Iterable[Path | str]) -> Path | None:
    """A file that went or was written since a `time.time_ns()`, even if it is now as it was.

    What was made of such a file must stay out of the cache.
    """
    for path in files:
        try:
            status = os.stat(path)  # noqa: PTH116
        except OSError:
            return Path(path)
        now = time.time_ns()  # a date in the future comes from a wrong clock
        if moment < status.st_mtime_ns <= now or moment < status.st_ctime_ns <= now:
            return Path(path)
    return None


def is_cached(entry: Path) -> bool:
    """Whether an entry is there. Asking counts as a use."""
    with suppress(OSError):
        os.utime(entry)
    return os.path.exists(entry)  # noqa: PTH110 (which is False for one that may not be read)


# ---- Entries that are files


def get(entry: Path) -> bytes | None:
    """What was given to `put`, if it is there and whole."""
    with suppress(OSError):
        stored = entry.read_bytes()
        if is_cached(entry) and hashlib.sha256(stored[_DIGEST_SIZE:]).digest() == stored[:_DIGEST_SIZE]:
            return stored[_DIGEST_SIZE:]
    return None


def put(entry: Path, data: bytes) -> None:
    with suppress(WriteError):  # which only costs time
        write_atomically(entry, hashlib.sha256(data).digest() + data)


@cache
def _code_digest() -> str:
    return content_key(shaping_files(), PACKAGE.parent)


def _file_digest(path: Path) -> bytes:
    """For a file that cannot be read, the reason, which its reader will give too."""
    try:
        return hashlib.sha256(read_limited(path, limits.PICTURE_BYTES)).digest()
    except OSError as error:
        return str(error.strerror).encode()


def cached(
    kind: str, facts: object, make: Callable[[], bytes], files: Sequence[Path] = (), started: int = 0
) -> bytes:
    """What `make` returns, which must follow from the facts, the files and `shaping_files` alone.

    If it returns work that was done earlier, `started` is the `time.time_ns()` before that.
    """
    started, key = started or time.time_ns(), repr((_code_digest(), facts, list(map(_file_digest, files))))
    entry = cache_folder() / kind / hashlib.sha256(key.encode()).hexdigest()
    if (data := get(entry)) is None:
        data = make()
        if not (edited_since(started, files) or edited_since(STARTED, shaping_files())):
            put(entry, data)
    return data


# ---- Entries that are folders


def _checksum(path: Path) -> list[int]:
    data = path.read_bytes()
    return [len(data), zlib.crc32(data)]


def is_whole(entry: Path, names: Iterable[str] | None = None) -> bool:
    """Whether an entry's files, or the named ones, are as they were made."""
    try:
        checksums = json.loads(get(entry / _CHECKSUMS) or b"")
        return all(_checksum(entry / name) == checksums[name] for name in names or checksums)
    except (OSError, ValueError, KeyError):
        return False


@contextmanager
def making(entry: Path) -> Iterator[Path]:
    """Yield a scratch folder that becomes an entry. If another process got there first, its copy stands."""
    try:
        with publishing(entry, is_whole) as work:
            yield work
            checksums = json.dumps({path.name: _checksum(path) for path in sorted(work.iterdir())}).encode()
            (work / _CHECKSUMS).write_bytes(hashlib.sha256(checksums).digest() + checksums)
    except WriteError as error:
        if _ADVICE in error.reason:
            raise
        raise WriteError(error.path, f"{error.reason}; {_ADVICE}") from error


# ---- Making room


def sweep_all() -> None:
    """Remove what killed processes left half made."""
    with suppress(OSError):
        for folder in (*(cache_folder() / kind for kind in MOST_ENTRIES), *cache_folder().glob("engines/*")):
            sweep(folder)


def prune() -> None:
    """Drop the entries that were used longest ago, down to the numbers in MOST_ENTRIES."""
    sweep_all()
    in_use_since = time.time() - _IN_USE_SECONDS
    for kind, most in MOST_ENTRIES.items():
        with suppress(OSError):  # no such folder yet, or another process is at the same work
            entries = sorted((entry.stat().st_mtime, entry) for entry in (cache_folder() / kind).iterdir())
            for used, entry in entries[:-most]:
                if used < in_use_since:
                    discard(entry)

"""Opening modders' files: finding them, and their encodings."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from pathlib import Path

from pipeline import limits
from pipeline.errors import Place
from pipeline.inputs import read_limited
from pipeline.scenario.findings import refusal

FORMAT = 1
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\3\4": "a workbook or zip file",
    b"\xd0\xcf\x11\xe0": "an Office file",
    b"{\\rt": "rich text",
}


def shown(path: Path) -> str:
    """A path as messages give it: from the current folder, if it lies there."""
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    """At most one more than a folder may have."""
    with os.scandir(folder) as entries:
        return list(islice(entries, limits.FOLDER_ENTRIES + 1))


def files_in(folder: Path) -> list[Path]:
    """A folder's files, without hidden ones and the lock files that office programs leave."""
    try:
        entries = _entries(folder)
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise refusal(Place(shown(folder)), f"cannot be read: {error.strerror}") from error
    if len(entries) > limits.FOLDER_ENTRIES:
        raise refusal(Place(shown(folder)), f"has too many files; allowed: up to {limits.FOLDER_ENTRIES:,}")
    paths = (folder / entry.name for entry in entries if not entry.name.startswith((".", "~$")))
    return sorted(path for path in paths if not os.path.isdir(path))  # noqa: PTH112 (this one never raises)


def child(folder: Path, name: str) -> Path:
    """The entry with this name in any letter case, so that a folder made on Windows works everywhere."""
    try:
        if (folder / name).exists():
            return folder / name
        alike = [entry.name for entry in _entries(folder) if entry.name.casefold() == name.casefold()]
    except (OSError, ValueError):  # whoever opens it will say why
        alike = []
    return folder / min(alike, default=name)


_files_read: ContextVar[list[Path]] = ContextVar("files_read")


@contextmanager
def recording() -> Iterator[list[Path]]:
    """Yield a list that receives each file read in the block: a build depends on them all."""
    token = _files_read.set([])
    try:
        yield _files_read.get()
    finally:
        _files_read.reset(token)


def read_bytes(path: Path, limit: int = limits.PICTURE_BYTES) -> bytes:
    """A whole file, if it is within the limit, which by default is the greatest for a scenario's files."""
    _files_read.get([]).append(path)
    place = Place(shown(path))
    try:
        return read_limited(path, limit)
    except PermissionError as error:
        raise refusal(place, "is locked or may not be read; close the program that has it open") from error
    except OSError as error:
        raise refusal(place, f"cannot be read: {error.strerror}") from error


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data.count(0) * 3 > len(data):  # UTF-16 without a mark: every other byte of Latin text is zero
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def read_text(path: Path, limit: int = limits.TABLE_BYTES) -> str:
    """A text file in UTF-8, UTF-16 or Windows-1252, with every kind of line end made a newline."""
    data, name = read_bytes(path, limit), shown(path)
    if kind := _NOT_TEXT.get(data[:4]):
        raise refusal(Place(name), f"is {kind} under another name; save it as plain text")
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError as error:
        place = Place(name, data.count(b"\n", 0, error.start) + 1)
        raise refusal(place, "is not UTF-8, UTF-16 or Windows-1252 text; save it as UTF-8") from error
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        place = Place(name, text.count("\n", 0, text.index("\0")) + 1)
        raise refusal(place, "holds a zero byte, so it is not text; save it as UTF-8")
    return text

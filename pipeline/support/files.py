"""Writing files so that a reader finds the old content or the new, never a part.

All is written under a scratch name first. What a killed process leaves, the next to write there removes.
The library safer does not serve: it never syncs a file, and fails on FAT, which has no permissions.
"""

import errno
import os
import re
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from pipeline.support import locks
from pipeline.support.errors import HexpressError

_SCRATCH = re.compile(rf"\.hexpress-[0-9a-f]{{12}}\.tmp|{re.escape(locks.LOCK)}")
_ABANDONED_SECONDS = 24 * 3600  # where no lock can tell
_swept: set[Path] = set()


class WriteError(HexpressError):
    """A file or a folder cannot be written."""

    def __init__(self, path: Path | str, reason: str) -> None:
        self.path, self.reason = Path(path), reason
        super().__init__(f"{path}: cannot be written: {reason}")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Blame a path for the system's errors in the block."""
    try:
        yield
    except OSError as error:
        raise WriteError(path, error.strerror or str(error)) from error


@contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    """Make a folder if need be, and wait until no other task is changing the images in it."""
    with ExitStack() as stack:
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(locks.locked(folder))
        yield


def refuse_if_in_use(path: Path) -> None:
    """For a task that is alone in a folder. An emulator would go on saving into a replaced file."""
    if locks.in_use(path):
        raise HexpressError(f"{path}: is in use by `play`; close the emulator's window first")


def _scratch_name(folder: Path) -> Path:
    return folder / f".hexpress-{os.urandom(6).hex()}.tmp"


def _remove(path: Path) -> None:
    with suppress(OSError):
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink()


def sweep(folder: Path) -> None:
    """Remove the scratch files, folders and locks that no living process has in hand."""
    with suppress(OSError):
        for name in filter(_SCRATCH.fullmatch, os.listdir(folder)):  # noqa: PTH208
            with suppress(OSError), locks.holding(path := folder / name, wait=False) as held:
                if held or path.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                    _remove(path)


@contextmanager
def _scratch(folder: Path, make: Callable[[Path], None]) -> Iterator[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    if folder.absolute() not in _swept:
        _swept.add(folder.absolute())
        sweep(folder)
    path = _scratch_name(folder)
    with ExitStack() as stack:
        stack.callback(_remove, path)
        while True:
            make(path)
            with suppress(FileNotFoundError):  # swept away before we had the lock
                stack.enter_context(locks.holding(path))
                break
        yield path


def discard(path: Path) -> None:
    """Remove a file or a folder, under another name first, so that a part never passes for the whole."""
    with suppress(FileNotFoundError):
        _remove(path.rename(_scratch_name(path.parent)))


def write_atomically(path: Path, data: bytes, *, precious: bool = False) -> None:
    """Replace a file in one step, making its folder if need be.

    A `precious` file is one that no build could make again. It keeps its permissions, and is on the disk,
    safe from a power cut, before the old one goes.
    """
    with writing(path), _scratch(path.parent, Path.touch) as scratch:
        with scratch.open("r+b") as file:
            file.write(data)
            if precious:
                file.flush()
                os.fsync(file.fileno())
        if precious and path.exists():
            if not os.access(path, os.W_OK):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            with suppress(OSError):  # a FAT card has no permissions
                shutil.copymode(path, scratch)
        scratch.replace(path)


@contextmanager
def _scratch_folder(folder: Path, parent: Path) -> Iterator[Path]:
    """A stand-in for `folder`, in `parent`. A file that cannot be written there goes by its final name."""
    with writing(folder), _scratch(parent, Path.mkdir) as scratch:
        try:
            yield scratch
        except WriteError as error:
            if not error.path.is_relative_to(scratch):
                raise
            raise WriteError(folder / error.path.relative_to(scratch), error.reason) from error


def _refuse_unless_empty(folder: Path) -> None:
    if folder.exists() and not all(_SCRATCH.fullmatch(entry.name) for entry in folder.iterdir()):
        raise HexpressError(f"{folder}: is not empty; give a new or an empty folder")


@contextmanager
def filling(folder: Path, last: str = "scenario.toml") -> Iterator[Path]:
    """Yield a scratch folder whose entries move into `folder`, new or empty, when the block ends well.

    Into a folder that is there already they move one by one, and `last`, which gives them meaning, last.
    """
    with writing(folder):
        _refuse_unless_empty(folder)
        is_new = not folder.exists()
    # Inside a folder that is there already, since its parent may not be ours to write in.
    with _scratch_folder(folder, folder.resolve().parent if is_new else folder) as scratch:
        yield scratch
        _refuse_unless_empty(folder)
        if is_new:
            scratch.rename(folder)
        else:
            with locks.holding(folder.resolve()):
                _refuse_unless_empty(folder)
                _move_all(sorted(scratch.iterdir(), key=lambda entry: entry.name == last), folder)


def _move_all(entries: list[Path], folder: Path) -> None:
    try:
        for entry in entries:
            entry.rename(folder / entry.name)
    except BaseException:
        for entry in reversed(entries):
            _remove(folder / entry.name)
        raise


@contextmanager
def publishing(folder: Path, stands: Callable[[Path], bool] = lambda folder: False) -> Iterator[Path]:
    """Yield a scratch folder that becomes `folder` when the block ends well.

    It takes the place of one that is there, unless that `stands`: another process may be reading it.
    """
    with _scratch_folder(folder, folder.parent) as scratch:
        yield scratch
        if not _rename_unless_there(scratch, folder):
            with locks.locked(folder.parent):
                if not stands(folder):
                    discard(folder)
                    _rename_unless_there(scratch, folder)


def _rename_unless_there(scratch: Path, folder: Path) -> bool:
    try:
        scratch.rename(folder)
    except OSError as error:
        if error.errno != errno.ENOTEMPTY and not folder.exists():  # it may have been discarded since
            raise
        return False
    return True

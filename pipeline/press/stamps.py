"""Stamps in the cache, which remember what a build made of its inputs so that the next can skip the work."""

import json
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from pipeline.cache import content_key, keep, recall
from pipeline.edits import edited_since
from pipeline.press import shelf
from pipeline.press.debugging import has_debug_files
from pipeline.resources import FIXTURES, PACKAGE, STARTED, cache_folder
from pipeline.scenario.tiled import TILESET_PICTURE
from pipeline.targets import TARGETS, Target
from pipeline.toolchain.engines import engine_name, sources_key

_OUTPUTS = (".zip", TILESET_PICTURE, shelf.MANIFEST, *(f".{target.extension}" for target in TARGETS))


@dataclass(frozen=True)
class Stamp:
    """One image, as it came from one state of a scenario's folder."""

    name: str
    entry: shelf.Entry
    warnings: list[str]
    files: list[str]  # that were read from other folders, such as a Tiled map's tileset
    files_key: str
    written: str  # the `file_state` of the image when it had the entry's SHA-256
    seen: float = field(default_factory=time.time)  # when that was


@cache
def _pipeline_files() -> list[Path]:
    return [*PACKAGE.rglob("*.py"), *FIXTURES.glob("shapes/*.*")]


@cache
def _pipeline_key() -> str:
    return content_key(_pipeline_files(), PACKAGE.parent, sources_key())


def is_source(path: Path) -> bool:
    """Whether a file in a scenario's folder may be part of the scenario, going by its name."""
    return not path.name.startswith((".", "~$")) and not path.name.lower().endswith(_OUTPUTS)


def _files_of(folder: Path) -> list[Path]:
    entries = list(folder.iterdir())
    entries += [p for entry in entries if entry.name.lower() == "variations" for p in entry.iterdir()]
    return [path for path in entries if is_source(path) and path.is_file()]


def edited(moment: int, folder: Path, outside: Iterable[str]) -> bool:
    """Whether the pipeline was saved since it started, or a scenario's files since a moment."""
    try:
        ours = edited_since(STARTED, _pipeline_files())
        return bool(ours or edited_since(moment, [*_files_of(folder), *outside]))
    except OSError:
        return True


def inputs_key(folder: Path, variation: str) -> str | None:
    """A hash of the pipeline and of a scenario's files, or None if they cannot be read."""
    try:
        # Warnings name their files from the current folder.
        words = (_pipeline_key(), str(Path.cwd()), str(folder), variation)
        return content_key(_files_of(folder), folder, *words)
    except OSError:
        return None


def files_key(files: Iterable[str]) -> str:
    """A hash of files by their full names, or "" if one cannot be read."""
    try:
        return content_key(map(Path, files), Path())
    except OSError:
        return ""


def _path(key: str, extension: str) -> Path:
    return cache_folder() / "pressed" / f"{key}.{extension}"


def remember(key: str, stamp: Stamp) -> None:
    keep(_path(key, stamp.entry["format"]), json.dumps(vars(stamp)).encode())


def _image_stands(key: str, stamp: Stamp, path: Path) -> bool:
    state = shelf.file_state(path)
    # A power cut may lose a file's bytes and keep its dates, so those count only until the next boot.
    if state == stamp.written and stamp.seen > time.time() - time.monotonic():
        return True
    if shelf.sha256(shelf.read_if_there(path) or b"") != stamp.entry["sha256"]:
        return False
    remember(key, replace(stamp, written=state, seen=time.time()))
    return True


def _standing(key: str, target: Target, out: Path, manifest: dict[str, shelf.Entry]) -> Stamp | None:
    if not (kept := recall(_path(key, target.extension))):
        return None
    stamp = Stamp(**json.loads(kept))
    sound = (
        manifest.get(stamp.name) == stamp.entry
        and has_debug_files(out, engine_name(stamp.entry["rules"], target))
        and stamp.files_key == files_key(stamp.files) != ""
        and _image_stands(key, stamp, out / stamp.name)
    )
    return stamp if sound else None


def up_to_date(key: str | None, targets: Sequence[Target], out: Path) -> list[Stamp]:
    """A stamp for each target, if `out` holds all that a build of these inputs would write. Else none."""
    manifest = shelf.read_manifest(out)
    stamps = [stamp for target in targets if key and (stamp := _standing(key, target, out, manifest))]
    return stamps if len(stamps) == len(targets) else []

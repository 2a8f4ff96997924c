"""The folder `debug` beside the images: each engine's listings, link maps and symbol files."""

import shutil
from contextlib import suppress
from pathlib import Path

from pipeline.build.origins import foreign
from pipeline.build.output_folder import read_if_there
from pipeline.machines.engines import sources_key
from pipeline.support.files import alone_in, publishing, writing

DEBUG = "debug"
_ORIGIN = "origin.txt"  # which sources the files belong to
_KINDS = (".lst", ".map", ".labels", ".dbg")
_OURS = shutil.ignore_patterns(_ORIGIN, *(f"*{kind}" for kind in _KINDS))


def has_debug_files(out: Path, engine: str) -> bool:
    """Whether those of the current sources are there."""
    return read_if_there(out / DEBUG / engine / _ORIGIN) == sources_key().encode()


def store_debug_files(out: Path, source: Path) -> None:
    """Copy them from an engine's folder, unless they are there."""
    if not has_debug_files(out, source.name):
        with alone_in(out):  # or another build might take the old folder away while it is being read
            _replace(out / DEBUG / source.name, source)


def _replace(folder: Path, source: Path) -> None:
    if folder.exists() and not (folder / _ORIGIN).exists() and (folder.is_file() or any(folder.iterdir())):
        raise foreign(folder)
    with publishing(folder) as work:
        with writing(folder), suppress(FileNotFoundError):  # what the user has put there stays
            shutil.copytree(folder, work, symlinks=True, ignore=_OURS, dirs_exist_ok=True)
        for path in source.iterdir():
            if path.suffix in _KINDS:
                with writing(work / path.name):
                    shutil.copyfile(path, work / path.name)
        (work / _ORIGIN).write_text(sources_key())

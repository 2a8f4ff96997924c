"""The folder `debug` beside the images: each engine's listings, link maps and symbol files."""

import shutil
from pathlib import Path

from pipeline.files import publishing, writing
from pipeline.press.shelf import read_if_there
from pipeline.toolchain.engines import sources_key

DEBUG = "debug"
_ORIGIN = "origin.txt"  # which sources the files belong to
_KINDS = (".lst", ".map", ".labels", ".dbg")


def has_debug_files(out: Path, engine: str) -> bool:
    """Whether those of the current sources are there."""
    return read_if_there(out / DEBUG / engine / _ORIGIN) == sources_key().encode()


def store_debug_files(out: Path, source: Path) -> None:
    """Copy them from an engine's folder, unless they are there."""
    if has_debug_files(out, source.name):
        return
    with publishing(out / DEBUG / source.name, lambda _: has_debug_files(out, source.name)) as work:
        for path in source.iterdir():
            if path.suffix in _KINDS:
                with writing(work / path.name):
                    shutil.copyfile(path, work / path.name)
        (work / _ORIGIN).write_text(sources_key())

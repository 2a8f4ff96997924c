"""The picture of a scenario's Tiled tileset, which follows its art."""

from contextlib import suppress

from pipeline.errors import HexpressError
from pipeline.files import write_atomically
from pipeline.scenario.hextable import hexes_table
from pipeline.scenario.model import Scenario
from pipeline.scenario.tiled import TILESET_PICTURE
from pipeline.shapes.art import cached
from pipeline.shapes.sources import sheet_sources
from pipeline.targets import MACHINES


def tiles_png(scenario: Scenario) -> bytes:
    def make() -> bytes:
        from pipeline.shapes.png import png_bytes
        from pipeline.shapes.tileset import tileset_picture

        return png_bytes(tileset_picture(scenario))

    sources = dict.fromkeys(source for machine in MACHINES for source in sheet_sources(scenario, machine))
    return cached(("tiles", scenario.rules.board, hexes_table(scenario.rules.board)), sources, make)


def refresh_tiles(scenario: Scenario) -> None:
    """Draw the picture again, if the scenario has one and it is out of date. Tiled reloads it by itself."""
    if scenario.folder and (path := scenario.folder / TILESET_PICTURE).is_file():
        with suppress(OSError, HexpressError):  # a folder that may only be read still builds
            picture = tiles_png(scenario)
            if path.stat().st_size != len(picture) or path.read_bytes() != picture:
                write_atomically(path, picture)

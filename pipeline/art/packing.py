"""A scenario's packed pictures. They are slow to make, and so are cached by content."""

from pipeline.art.graphics import Graphics
from pipeline.art.poster import poster
from pipeline.art.sheets import pack_sheets
from pipeline.art.sources import cached_picture, defined_terrain, sheet_sources, title_source
from pipeline.art.title_files import read_title
from pipeline.layout.hexes import pack_hexes
from pipeline.layout.planes import pack_planes
from pipeline.model.hexmap import marked_sides
from pipeline.model.scenario import Scenario


def pack_art(scenario: Scenario, graphics: Graphics) -> bytes:
    """The shape table; for the Apple, that for even columns and then that for odd ones, of equal length."""
    facts = "art", graphics, defined_terrain(scenario)
    return cached_picture(facts, sheet_sources(scenario, graphics), lambda: pack_sheets(scenario, graphics))


def pack_title(scenario: Scenario, graphics: Graphics) -> bytes:
    """The title picture, not compressed: the scenario's own, or one made of its title and its map."""
    if source := title_source(scenario, graphics):
        return cached_picture(
            ("title", graphics), [source], lambda: graphics.encode_title(read_title(source, graphics))
        )
    hex_map, art = scenario.map, pack_art(scenario, graphics)
    sides = pack_planes(hex_map) or marked_sides(hex_map)  # a chart has them in no plane and no record
    ground = hex_map.columns, hex_map.rows, pack_hexes(hex_map, {}), sides
    facts = "poster", graphics, scenario.rules.name, scenario.prose.title, ground, art
    return cached_picture(facts, [], lambda: graphics.encode_title(poster(scenario, graphics, art)))

"""Below the limits, work grows in proportion. It is counted in calls, which no busy computer can change."""

import cProfile

import pytest

from pipeline.media import cas
from pipeline.scenario.folder import check_scenario
from tests.fuzz.originals import layer, objects, template_with, text_files, tiled, write_files


def calls(function, *arguments):
    with cProfile.Profile() as profile:
        function(*arguments)
    return sum(entry.callcount for entry in profile.getstats())


def numbered_rows(count):
    """A column without a heading is looked over once, and not once for each row."""
    return {"equipment.csv": ",number,name\n" + "".join(f"{n},1,Gun\n" for n in range(count))}


def tiles(count):
    tileset = [
        {"id": n, "properties": [{"name": "terrain", "value": 1}, {"name": "a"}]} for n in range(count)
    ]
    painted = {"type": "tilelayer", "width": count, "height": 1, "data": [*range(1, count + 1)]}
    return tiled(painted, tilesets=[{"firstgid": 1, "tiles": tileset}])


def templates(count):
    xml = "<template><object><text/></object>" + "<tile/>" * count + "</template>"
    return tiled(layer(), objects([{"template": "t.tx"}] * count)) | {"t.tx": xml}


@pytest.mark.parametrize("files", [numbered_rows, tiles, templates])
def test_twice_the_input_adds_twice_the_work(files, tmp_path):
    folders = [template_with(tmp_path / str(count), files(count)) for count in (40, 80, 160)]
    check_scenario(folders[0])  # imports, and fills caches
    first, second, third = (calls(check_scenario, folder) for folder in folders)
    assert 0 < third - second < 2.3 * (second - first)


def test_a_change_to_one_hex_costs_less_than_reading_the_map(tmp_path):
    change = '[[change]]\ntable = "hexes"\nwhere = { x = 1, y = 1 }\nset = { terrain = 0 }\n'
    variations = {f"variations/{n}.toml": "format = 1\n" + change * n for n in (1, 11)}
    folder = write_files(tmp_path, text_files("carrier") | variations)
    hexes = len(check_scenario(folder, "1")[0].map.hexes)
    assert (calls(check_scenario, folder, "11") - calls(check_scenario, folder, "1")) / 10 < 10 * hexes


def test_each_record_of_a_cassette_is_read_once():
    """Every record of this game looks like the start of another."""
    game = b"HXSV".ljust(128) * 50
    assert cas.saved_games(cas.saved_tape(game)) == [game]

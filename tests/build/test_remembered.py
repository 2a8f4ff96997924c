"""What is remembered to save time is never served after its inputs have changed."""

import gc
import shutil
import time
import weakref
from copy import deepcopy
from zlib import crc32

import pytest
from PIL import Image

from pipeline.art.packing import pack_art, pack_title
from pipeline.art.poster import poster
from pipeline.art.sources import DEFAULTS
from pipeline.build import editions
from pipeline.build.checking import check_folder
from pipeline.cli.commands import watch
from pipeline.layout.scenario import pack_scenario
from pipeline.machines import C64
from pipeline.model.hexmap import terrain_in_use
from pipeline.scenario.folder import load_scenario
from tests.harness.scenarios import each_rule_set, template

ALL_ARMOUR = 'format = 1\n[[change]]\ntable = "battalions"\nset = { class = "armour" }\n'


def offered(scenario):
    return list(editions.editions_of(scenario, pack_scenario(scenario)).descriptions)


@each_rule_set
def test_a_poster_follows_the_sides_of_its_hexes(rules):
    scenario, graphics = template(rules.name), C64.graphics
    before = pack_title(scenario, graphics)
    for each in scenario.map.hexes.values():
        each.sides[0] = 1
    drawn = graphics.encode_title(poster(scenario, graphics, pack_art(scenario, graphics)))
    assert crc32(before) != crc32(drawn) == crc32(pack_title(scenario, graphics))


def test_a_copy_of_a_checked_map_may_be_edited(battle):
    checked = check_folder(battle)[0].map
    assert 15 not in terrain_in_use(checked)
    for copy in (checked.copy(), deepcopy(checked)):
        copy.hexes[1, 1].terrain = 15
        assert 15 in terrain_in_use(copy)


def test_a_map_may_be_edited_after_its_variations_were_packed(battle):
    scenario = load_scenario(battle)
    assert offered(scenario)
    before = pack_scenario(scenario)
    scenario.map.hexes[1, 1].fort ^= True
    assert pack_scenario(scenario) != before


@pytest.fixture
def sheet(battle):
    """That of a battle which has a variation with other counters."""
    (battle / "variations/armour.toml").write_text(ALL_ARMOUR)
    return shutil.copyfile(DEFAULTS / "shapes.png", battle / "shapes.png")


def test_a_variation_with_other_counters_follows_the_pictures(battle, sheet):
    scenario = load_scenario(battle)
    assert "armour" in offered(scenario)
    Image.new("RGB", (5, 5)).save(sheet)
    assert "armour" not in offered(scenario)


@pytest.mark.parametrize("undone", [False, True])
def test_variations_are_not_cached_if_a_picture_was_saved_meanwhile(battle, sheet, monkeypatch, undone):
    def make(*arguments):
        time.sleep(0.02)
        sheet.write_bytes(b"half saved")
        found = plain(*arguments)
        sheet.write_bytes(whole if undone else whole + b"\0")
        return found

    scenario, whole, plain = load_scenario(battle), sheet.read_bytes(), editions._make
    with monkeypatch.context() as patch:
        patch.setattr(editions, "_make", make)
        assert "armour" not in offered(scenario)
    assert "armour" in offered(scenario)


def test_variations_are_not_cached_if_the_folder_has_no_key(battle, monkeypatch):
    """As when some file in it may not be read."""
    monkeypatch.setattr(editions, "inputs_key", lambda *_, **__: None)
    scenario = load_scenario(battle)
    assert offered(scenario)
    monkeypatch.setattr(editions, "MOST_VARIATIONS", 0)  # as a later release might
    assert not offered(scenario)


def test_watch_frees_what_a_rebuild_leaves_in_cycles(tmp_path):
    class Cycle:
        def __init__(self, folder):
            self.itself = self
            left.append(weakref.ref(self))

    left = []
    gc.disable()
    try:
        watch._survive(Cycle, tmp_path)
    finally:
        gc.enable()
    assert left[0]() is None

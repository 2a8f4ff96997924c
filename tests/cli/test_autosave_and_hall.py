"""What the tasks make of a disk's autosave and its Hall of Valor."""

import json
import lzma
from dataclasses import replace

import pytest

from pipeline.build.working_copy import refresh
from pipeline.cli.commands import verify
from pipeline.layout.parts import BLOCK_SIZE
from pipeline.machines.media import disk_for, read_image
from pipeline.machines.scan import scan_file
from pipeline.model.image import AUTOSAVE
from pipeline.support.errors import HexpressError
from tests.harness.hall import hall_with
from tests.harness.media import ATR, D64, DSK, each_disk, flipped, made_up_game
from tests.harness.scenarios import bundled
from tests.harness.users_files import get_file, put_file
from tests.kept.formats import KEPT


def filled(path, target, **changes):
    path.write_bytes(disk_for(target).write(replace(read_image(path), **changes)))
    return path


@each_disk
def test_the_autosave_is_listed_upgraded_and_kept_by_play(target, built_image, hexpress, tmp_path):
    fresh = (disk := built_image("arnhem", target)).read_bytes()
    saves = {slot: made_up_game(read_image(disk), slot) for slot in range(1, AUTOSAVE + 1)}
    filled(disk, target, saves=saves)
    assert "Slot 5    the autosave; digest" in hexpress("inspect", "--image", disk).out
    report = json.loads(hexpress("inspect", "--image", disk, "--json").out)
    assert ([save["slot"] for save in report["saves"]], report["damage"]) == ([*saves], [])
    hexpress("upgrade", "--image", disk, "--out", "new")
    assert read_image(tmp_path / "new" / disk.name).saves == saves
    refresh(copy := tmp_path / disk.name, fresh, target, disk)
    assert read_image(copy).saves == saves


def test_mail_takes_the_autosave_only_if_it_is_named_or_alone(built_image, hexpress):
    source, target = built_image("arnhem", DSK), built_image("arnhem", D64)
    saved, automatic, later = (made_up_game(read_image(source), seed) for seed in range(3))
    filled(source, DSK, saves={2: saved, AUTOSAVE: automatic})
    filled(target, D64, saves={AUTOSAVE: automatic})
    words = ("mail", "--source", source, "--target", target)
    assert "the autosave is left out; --slot 5 takes it" in hexpress(*words).out
    assert read_image(target).saves == {2: saved, AUTOSAVE: automatic}
    hexpress(*words, "--slot", AUTOSAVE)
    filled(source, DSK, saves={AUTOSAVE: later})
    hexpress(*words)
    hexpress(*words, "--to-slot", AUTOSAVE, code=1)
    assert read_image(target).saves == {1: automatic, 2: saved, 3: later, AUTOSAVE: automatic}


def test_play_gives_a_mailed_game_a_slot_even_if_the_autosave_has_it_too(built_image, tmp_path):
    fresh = (disk := built_image("arnhem", D64)).read_bytes()
    game = made_up_game(read_image(disk), 1)
    refresh(copy := tmp_path / "play" / disk.name, fresh, D64, disk)
    filled(copy, D64, saves={AUTOSAVE: game})
    refresh(copy, fresh, D64, filled(disk, D64, saves={2: game}))
    assert read_image(copy).saves == {2: game, AUTOSAVE: game}


def test_a_rebuild_keeps_a_disk_aside_for_its_autosave(hexpress, tmp_path):
    words = ("build", "--scenario", "arnhem", "--machine", "c64", "--medium", "disk", "--out", "out")
    hexpress(*words)
    disk = tmp_path / "out/arnhem.d64"
    played = filled(disk, D64, saves={AUTOSAVE: made_up_game(read_image(disk), 1)}).read_bytes()
    assert "held a saved game" in hexpress("data", *words[1:]).out
    assert (tmp_path / "out/saved/arnhem-1.d64").read_bytes() == played


def test_atari_dos_cannot_give_the_autosave_s_entry_to_a_file(built_image):
    disk = built_image("arnhem", ATR)
    names = ["A", "B", "C", "D", "E"]
    for name in names:
        put_file(disk, name, name.encode())
    assert get_file(disk, "AUTO    SAV") == b"" and not scan_file(disk).saves
    assert [get_file(disk, name).decode() for name in names] == names


@pytest.mark.parametrize(("target", "name"), [(DSK, "corps/corps.dsk"), (ATR, "squad/squad.atr")], ids=str)
def test_a_released_disk_has_no_place_for_an_autosave(target, name):
    image = lzma.decompress((KEPT / "1" / f"{name}.xz").read_bytes())
    with pytest.raises(HexpressError, match="has slots 1 to 4"):
        disk_for(target).with_save(image, AUTOSAVE, b"game")


@pytest.mark.parametrize(
    ("image", "twice", "taken"),
    [
        ("island.d64", "LOADER", ["SAVE5", "NEW5", "PARTAA", "PARTII", "FASTLOAD"]),
        ("corps.dsk", "PARTS", ["SAVE 5A", "SAVE 5B"]),
    ],
)
def test_a_user_s_file_on_a_released_disk_makes_way_for_the_game_s(hexpress, tmp_path, image, twice, taken):
    disk = tmp_path / image
    disk.write_bytes(lzma.decompress((KEPT / f"1/{disk.stem}/{image}.xz").read_bytes()))
    for name in (*taken, twice, f"{twice}.1"):
        put_file(disk, name, name.encode())
    hexpress("upgrade", "--image", disk, "--out", "new")
    renamed = {f"{name}.1": name for name in taken} | {f"{twice}.1": f"{twice}.1", f"{twice}.2": twice}
    for new, old in renamed.items():
        assert old.encode() in get_file(tmp_path / "new" / image, new) == get_file(disk, old)


@pytest.mark.parametrize("others", range(5))
def test_so_does_one_on_an_atari_s_wherever_it_is_listed(hexpress, tmp_path, others):
    disk = tmp_path / "squad.atr"
    disk.write_bytes(lzma.decompress((KEPT / "1/squad/squad.atr.xz").read_bytes()))
    renamed = {name: name for name in (*"ABCD"[:others], "PARTS   1")}
    renamed |= {"PARTS   2": "PARTS   BIN", "AUTO    1": "AUTO    SAV"}
    for name in renamed.values():
        put_file(disk, name, name.encode())
    hexpress("upgrade", "--image", disk, "--out", "new")
    assert {new: get_file(tmp_path / "new/squad.atr", new).decode() for new in renamed} == renamed


@pytest.fixture(scope="module")
def hall():
    return hall_with(bundled("arnhem"), "[B]<I>&")


@each_disk
def test_the_hall_is_listed_upgraded_and_kept_by_play_and_mail(target, hall, built_image, hexpress, tmp_path):
    fresh = (disk := built_image("arnhem", target)).read_bytes()
    filled(disk, target, hall=hall)
    listing = hexpress("inspect", "--image", disk).out
    assert "normal, allied, 1. [B]<I>&: a victory of level 2 by 100 points, with seed 7" in listing
    assert json.loads(hexpress("inspect", "--image", disk, "--json").out)["hall"] == [
        {"level": "normal", "place": 1, "side": 0, "name": "[B]<I>&", "victory": 2, "lead": 100, "seed": 7}
    ]
    (tmp_path / "game.sav").write_bytes(game := made_up_game(read_image(disk), 1))
    hexpress("mail", "--source", "game.sav", "--target", disk)
    assert "keeps its Hall" in hexpress("upgrade", "--image", disk, "--out", "new").out
    refresh(disk, fresh, target, tmp_path / "none")
    for contents in map(read_image, (disk, tmp_path / "new" / disk.name)):
        assert (contents.hall, contents.saves) == (hall, {1: game})


@each_disk
def test_a_rebuild_after_an_edit_carries_the_hall_over(target, hall, hexpress, tmp_path):
    hexpress("new", "--like", "corps", "--out", "mine", "--name", "mine")
    words = ("--scenario", "mine", "--machine", target.machine.name, "--medium", "disk", "--out", "out")
    hexpress("build", *words)
    before = read_image(disk := filled(tmp_path / f"out/mine.{target.extension}", target, hall=hall))
    settings = tmp_path / "mine/scenario.toml"
    settings.write_text(settings.read_text().replace('subtitle = "', 'subtitle = "A '))
    assert "keeps its Hall of Valor" in hexpress("data", *words).out
    after = read_image(disk)
    assert after.hall == hall and after.scenario != before.scenario
    carried = disk.read_bytes()
    hexpress("build", *words)
    assert disk.read_bytes() == carried and not (tmp_path / "out/saved").exists()

    # The engine's overlay is damaged, and with it the disk; its hall is not.
    overlay = after.engine.overlays[2 * BLOCK_SIZE :][:20]
    disk.write_bytes(flipped(carried, carried.index(overlay) + 15))
    assert "[B]<I>&" in hexpress("inspect", "--image", disk).out
    assert "it is kept as" in hexpress("data", *words).out
    assert disk.read_bytes() == carried


@each_disk
def test_a_damaged_hall_is_told_of_and_mended(target, hall, built_image, hexpress, tmp_path):
    disk = filled(built_image("arnhem", target), target, hall=hall)
    for words, left in ("the other is sound", hall), ("its results are lost", b""):
        disk.write_bytes(disk.read_bytes().replace(b"[B]<I>&", b"[B]<I>!", 1))
        assert words in hexpress("upgrade", "--image", disk, "--out", words).out
        found = scan_file(tmp_path / words / disk.name)
        assert (found.hall, found.damage) == (left, [])


@each_disk
def test_verify_brings_a_disk_with_a_hall_up_to_date(target, hall, hexpress, tmp_path):
    hexpress("new", "--like", "corps", "--out", "mine", "--name", "mine")
    source = (tmp_path / "mine", ())
    (disk,) = verify._built(source, [target], tmp_path / "out")
    before = read_image(filled(disk, target, hall=hall))
    settings = tmp_path / "mine/scenario.toml"
    settings.write_text(settings.read_text().replace('subtitle = "', 'subtitle = "A '))
    verify._built(source, [target], tmp_path / "out")
    after = read_image(disk)
    assert after.hall == hall and after.scenario != before.scenario

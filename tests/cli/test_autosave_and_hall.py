"""What the tasks make of a disk's autosave and its Hall of Valor."""

import json
import lzma
from dataclasses import replace

import pytest

from pipeline.build.working_copy import refresh
from pipeline.machines.media import disk_for, read_image
from pipeline.machines.scan import scan_file
from pipeline.model.image import AUTOSAVE
from pipeline.support.errors import HexpressError
from tests.harness.media import ATR, D64, DSK, each_disk, made_up_game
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
    hexpress(*words)
    assert read_image(target).saves == {2: saved, AUTOSAVE: automatic}
    hexpress(*words, "--slot", AUTOSAVE)
    filled(source, DSK, saves={AUTOSAVE: later})
    hexpress(*words)
    hexpress(*words, "--to-slot", AUTOSAVE, code=1)
    assert read_image(target).saves == {1: automatic, 2: saved, 3: later, AUTOSAVE: automatic}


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

"""A sound game is found whatever else on its disk is damaged, and no other passes for it in silence."""

import json
import random
from functools import cache
from pathlib import Path

import pytest

from pipeline.build.output_folder import worth_keeping
from pipeline.build.working_copy import refresh
from pipeline.layout.saves import unpack_save
from pipeline.machines.apple2 import dos33, slots
from pipeline.machines.atari import disk as atr
from pipeline.machines.c64 import cbmdos
from pipeline.machines.media import medium_for, read_image
from pipeline.machines.scan import scan
from pipeline.support.errors import HexpressError
from tests.harness.media import (
    ATR,
    D64,
    DSK,
    each_disk,
    flipped,
    made_up_game,
)

GEOMETRY = {DSK: (0, 256), D64: (0, 256), ATR: (16, 128)}  # where the sectors begin, and their size


@pytest.fixture(scope="module")
def played(contents_for):
    """A disk with games in three slots and an autosave, and the earlier ones that they were saved over."""

    @cache
    def disk(target):
        medium, contents = medium_for(target), contents_for(target)
        image, games, earlier = medium.write(contents), {}, {}
        for seed, slot in enumerate((1, 2, 4, 5, 1, 2, 5, 1)):
            earlier[slot], games[slot] = games.get(slot), made_up_game(contents, seed)
            before, image = image, medium.with_save(image, slot, games[slot])
            if target == D64 and earlier[slot]:  # as the machine does it, which leaves the old game's blocks
                drive = cbmdos.Disk(before)
                drive.add(b"NEW%d" % slot, cbmdos.PRG, b"\0\x20" + games[slot])
                drive.remove(b"SAVE%d" % slot)
                image = drive.image.replace(b"NEW%d\xa0" % slot, b"SAVE%d" % slot)
        return bytes(image), games, earlier

    return disk


def zeroed(image, start, end):
    return image[:start] + bytes(end - start) + image[end:]


def assert_rescued(target, image, games, touched=b""):
    """`touched` is what the damaged sector held."""
    found = scan(Path(f"a.{target.extension}"), image)
    offered = [game.data for game in found.games.values() if not game.stale]
    for slot, game in games.items():
        assert game in offered or (touched and touched[4:12] in game + bytes(8)), f"slot {slot} is lost"
    for slot, game in found.games.items():
        if not game.doubt and game.data != games.get(slot):
            with pytest.raises(HexpressError):
                unpack_save(game.data)
    return found


@each_disk
@pytest.mark.parametrize("share", [0.15, pytest.param(1, marks=pytest.mark.soak)])
def test_any_used_sector_with_a_wrong_bit_or_zeroed(target, share, played):
    (image, games, _), (first, size), dice = played(target), GEOMETRY[target], random.Random(1)
    for start in range(first, len(image), size):
        sector = image[start : start + size]
        is_game = any(sector[4:12] in game + bytes(8) for game in games.values())
        is_directory = b"SAVE" in sector or b"SLOT" in sector or sector[4:8] == b"HXSC"
        if any(sector) and (dice.random() < share or is_directory):
            wrong_bit = flipped(image, start + dice.randrange(size), dice.randrange(8))
            for damaged in wrong_bit, zeroed(image, start, start + size):
                assert_rescued(target, damaged, games, sector if is_game else b"")


@each_disk
def test_any_wrong_bit_in_what_leads_to_a_game(target, played):
    image, games, _ = played(target)
    start, size = {
        DSK: (slots.header_place(1).bytes_in_image.start, 14),
        D64: (image.find(b"SAVE1") - 3, 9),
        ATR: (atr.sector_offset(361), 6),
    }[target]
    for at in range(start, start + size):
        for bit in range(8):
            damaged = flipped(image, at, bit)
            if (target, at, bit) == (DSK, start + 13, 1):
                continue  # generations 3 and 2 become 1 and 2, as on a sound disk
            if target == D64 and damaged[at : at + 2] == b"3\xa0":
                continue  # SAVE3 is a name as good
            assert_rescued(target, damaged, games)


@each_disk
def test_a_disk_with_nothing_left_but_one_game(target, contents_for, built_image, hexpress, tmp_path):
    medium, contents = medium_for(target), contents_for(target)
    image = medium.with_save(medium.write(contents), 1, game := made_up_game(contents, 1))
    first, size = GEOMETRY[target]
    for start in range(first, len(image), size):
        if image[start + 4 : start + 12] not in game + bytes(8):
            image = zeroed(image, start, start + size)
    (source := tmp_path / f"a.{target.extension}").write_bytes(image)
    told = hexpress("mail", "--source", source, "--target", disk := built_image("arnhem", D64)).out
    assert (read_image(disk).saves, "damaged" in told) == ({1: game}, True)
    assert worth_keeping(source, image) == "held a saved game"


@each_disk
def test_each_task_finds_the_games_behind_a_damaged_engine(target, played, built_image, hexpress, tmp_path):
    image, games, _ = played(target)
    engine = medium_for(target).read(image).engine.program
    at = next(image.index(part) for n in range(5000, 6000, 9) if (part := engine[n : n + 20]) in image)
    (source := tmp_path / f"a.{target.extension}").write_bytes(flipped(image, at))
    report = json.loads(hexpress("inspect", "--image", source, "--json").out)
    assert [(save["slot"], save["problem"], save["doubt"]) for save in report["saves"]] == [
        (slot, None, None) for slot in sorted(games)
    ]
    assert (len(report["damage"]), report["scenario"]) == (1, None)
    assert f"Damage    {report['damage'][0]}" in hexpress("inspect", "--image", source).out

    disk = built_image("arnhem", target)
    fresh = disk.read_bytes()
    assert report["damage"][0] in hexpress("mail", "--source", source, "--target", disk, "--slot", 2).out
    assert read_image(disk).saves == {2: games[2]}

    hexpress("upgrade", "--image", source, "--out", "new")
    assert {slot: (tmp_path / f"new/a-game{slot}.sav").read_bytes() for slot in games} == games

    refresh(source, fresh, target, tmp_path / "none")
    assert read_image(source).saves == games
    assert (tmp_path / f"saved/a-1.{target.extension}").read_bytes() == flipped(image, at)


@each_disk
def test_an_earlier_game_goes_only_when_it_is_asked_for(target, contents_for, played, hexpress, tmp_path):
    image, games, earlier = played(target)
    (source := tmp_path / f"a.{target.extension}").write_bytes(image)
    assert json.loads(hexpress("inspect", "--image", source, "--json").out)["other_games"] == []
    source.write_bytes(flipped(image, image.index(games[1][20:60])))
    words = ("mail", "--source", source, "--target", "new.cas", "--slot")
    told = hexpress(*words, 1, code=1).err
    assert "its checksum is wrong" in told and "--slot 6 " in told
    found = scan(source, source.read_bytes())
    (number,) = (n for n, game in found.games.items() if game.data == earlier[1])
    assert found.games[number].doubt in hexpress(*words, number).out
    assert scan(Path("new.cas"), (tmp_path / "new.cas").read_bytes()).saves == {1: earlier[1]}


def test_an_apple_slot_without_its_newer_header(contents_for, built_image, hexpress, tmp_path):
    """The machine would load the earlier game."""
    contents, medium = contents_for(DSK), medium_for(DSK)
    early, late = (made_up_game(contents, seed) for seed in (1, 2))
    image = bytearray(medium.with_save(medium.with_save(medium.write(contents), 1, early), 1, late))
    dos33.put(image, [slots.header_place(0)], b"")
    (tmp_path / "a.dsk").write_bytes(image)
    told = hexpress("mail", "--source", "a.dsk", "--target", "new.cas", code=1).err
    assert "choose one with --slot" in told and "may be the earlier" in told
    (tmp_path / "game").write_bytes(made_up_game(contents, 3))
    assert "is damaged: it is kept as" in hexpress("mail", "--source", "game", "--target", "a.dsk").out


def test_an_atari_slot_by_the_spare_directory(played):
    image, games, _ = played(ATR)
    found = assert_rescued(ATR, zeroed(image, atr.sector_offset(361), atr.sector_offset(362)), games)
    assert found.saves == games and not any(found.games[slot].doubt for slot in games)


@each_disk
def test_a_disk_that_is_cut_short(target, played):
    image, games, _ = played(target)
    end = max(image.rindex(game[-4:]) for game in games.values()) + 9000
    assert assert_rescued(target, image[: min(end, len(image) - 1000)], games).damage

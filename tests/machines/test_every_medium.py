"""What all six formats promise: they give back what they were given, and notice damage."""

import random
import zlib
from contextlib import suppress
from dataclasses import replace

import pytest

from pipeline.layout.envelope import SAVED_GAME
from pipeline.layout.saves import SAVE_CAPACITY
from pipeline.machines import TARGETS
from pipeline.machines.media import medium_for, space
from pipeline.model.image import AUTOSAVE, Descriptor
from pipeline.support.errors import HexpressError
from tests.harness.media import each_disk, each_target


def saved_game(seed, size=3000):
    return SAVED_GAME.seal(random.Random(seed).randbytes(size - 9))


def loaded(contents):
    return contents.engine, contents.scenario, contents.art, contents.title


@each_target
def test_an_image_reads_back_and_writes_again(target, contents_for):
    medium, contents = medium_for(target), contents_for(target)
    image = medium.write(contents)
    assert medium.read(image) == contents
    assert medium.write(medium.read(image)) == image
    assert min(space(target, image).values()) > 0


@each_target
@pytest.mark.parametrize("seed", range(3))
def test_data_of_any_size_that_will_not_pack(target, seed, contents_for):
    """Seed 0 fills the scenario's and the art's RAM to the last byte."""
    medium, contents, dice = medium_for(target), contents_for(target), random.Random(seed)
    descriptor, tables = contents.engine.descriptor, target.machine.graphics.tables
    scenario, art = (
        dice.randrange(9, n) if seed else n for n in (descriptor.capacity, descriptor.art_capacity)
    )
    noisy = replace(contents, scenario=dice.randbytes(scenario), art=dice.randbytes(art * tables))
    assert medium.read(medium.write(noisy)) == noisy


@each_target
def test_an_engine_of_another_codec_is_refused(target, contents_for):
    """A build asks whether it could have written an old image, before it replaces that."""
    engine = (contents := contents_for(target)).engine
    older = replace(engine, descriptor=replace(engine.descriptor, codec="older"), loader=b"other")
    with pytest.raises(HexpressError, match="its loader unpacks 'older' files"):
        medium_for(target).write(replace(contents, engine=older))


@each_target
def test_data_that_overflows_its_ram_is_refused(target, contents_for):
    medium, contents = medium_for(target), contents_for(target)
    descriptor, tables = contents.engine.descriptor, target.machine.graphics.tables
    with pytest.raises(
        HexpressError, match=f"scenario overflows its {descriptor.capacity} bytes of RAM by 7"
    ):
        medium.write(replace(contents, scenario=bytes(descriptor.capacity + 7)))
    with pytest.raises(HexpressError, match=r"shape table overflows its \d+ bytes of RAM by 3"):
        medium.write(replace(contents, art=bytes((descriptor.art_capacity + 3) * tables)))
    with pytest.raises(HexpressError, match="the title picture has 5 bytes"):
        medium.write(replace(contents, title=bytes(5)))


@each_target
@pytest.mark.parametrize("label", ["a", "x" * 60, 'q"*,:?=\u00e9\n'])
def test_any_label_leaves_a_sound_image(target, label, contents_for):
    medium, contents = medium_for(target), contents_for(target)
    back = medium.read(medium.write(replace(contents, label=label)))
    assert loaded(back) == loaded(contents)
    assert back.label[0] == label[0]


@each_target
def test_damage_is_an_error_or_leaves_the_game_whole(target, contents_for):
    medium, contents, dice = medium_for(target), contents_for(target), random.Random(1)
    image, refused = medium.write(contents), 0
    used = [at for at in dice.sample(range(len(image)), 4000) if image[at]]
    for at in used[: 4 if target.extension == "wav" else 25]:
        damaged = image[:at] + bytes(byte ^ 0xD5 for byte in image[at : at + 5]) + image[at + 5 :]
        try:
            assert loaded(medium.read(damaged)) == loaded(contents), f"unnoticed damage at {at}"
        except HexpressError:
            refused += 1
    assert refused


@each_target
def test_a_short_or_foreign_file_is_refused(target, contents_for):
    medium = medium_for(target)
    image = medium.write(contents_for(target))
    for data in (
        b"",
        image[:7],
        image[:50],
        image[: len(image) // 2],
        random.Random(2).randbytes(len(image)),
    ):
        with pytest.raises(HexpressError):
            medium.read(data)


@each_disk
def test_a_damaged_directory_never_gives_a_traceback(target, contents_for):
    medium, dice = medium_for(target), random.Random(3)
    image = medium.with_save(medium.write(contents_for(target)), 2, saved_game(0))
    start = {"dsk": 17 * 4096 + 14 * 256, "d64": 357 * 256, "atr": 16 + 359 * 128}[target.extension]
    for _ in range(60):
        damaged = bytearray(image)
        for _ in range(4):
            damaged[start + dice.randrange(512)] = dice.randrange(256)
        with suppress(HexpressError):
            before = medium.read(bytes(damaged))
            after = medium.read(medium.with_save(bytes(damaged), 1, saved_game(1)))
            assert (loaded(after), after.saves[1]) == (loaded(before), saved_game(1))


@each_disk
def test_slots_keep_their_games_in_any_order_of_saving(target, contents_for):
    medium, contents, dice = medium_for(target), contents_for(target), random.Random(4)
    image, expected = medium.write(contents), {}
    for seed in range(20):
        slot, size = dice.randint(1, AUTOSAVE), dice.choice([31, 254, 3000, SAVE_CAPACITY])
        expected[slot] = saved_game(seed, size)
        image = medium.with_save(image, slot, expected[slot])
        assert medium.read(image) == replace(contents, saves=expected)
    assert medium.read(medium.write(replace(contents, saves=expected))).saves == expected


@each_disk
@pytest.mark.parametrize("slot", [0, AUTOSAVE + 1])
def test_a_disk_has_four_slots(target, slot, contents_for):
    medium = medium_for(target)
    with pytest.raises(HexpressError, match=f"no slot {slot}"):
        medium.with_save(medium.write(contents_for(target)), slot, saved_game(0))


def test_a_descriptor_passes_over_later_fields_and_refuses_later_formats(contents_for):
    descriptor = contents_for(TARGETS[0]).engine.descriptor
    later = [*descriptor.text().splitlines()[:-1], b"novelty $12"]
    check = b"crc $%08X" % zlib.crc32(b" ".join(later))
    assert Descriptor.parse(b"\n".join([*later, check, b"\0\0"])) == descriptor
    with pytest.raises(HexpressError, match="its checksum is wrong"):
        Descriptor.parse(descriptor.text().replace(b"state_version $", b"state_version $1"))
    with pytest.raises(HexpressError, match="the image has format '2'; this release reads 1"):
        Descriptor.parse(descriptor.text().replace(b"hexpress 1", b"hexpress 2"))
    with pytest.raises(HexpressError, match="damaged at `entry`"):
        Descriptor.parse(descriptor.text().replace(b"entry $", b"entry ?"))

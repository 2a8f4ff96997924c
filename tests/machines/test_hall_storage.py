"""The Hall of Valor in the emulators."""

from dataclasses import replace

import pytest

from pipeline.machines.c64 import cbmdos
from pipeline.machines.media import read_image
from pipeline.machines.scan import scan_file
from pipeline.verify import shell
from tests.harness.hall import names_in, sign, won_game
from tests.harness.media import D64, DISKS, each_disk
from tests.harness.scenarios import bundled
from tests.harness.users_files import get_file, put_file


@pytest.fixture(scope="module")
def won():
    return won_game(bundled("arnhem"))


def spoil_first_copy(image):
    data = bytearray(image.read_bytes())
    at = (data.rindex if image.suffix != ".d64" else data.index)(b"HXHV")
    data[at] ^= 1
    image.write_bytes(data)


@pytest.mark.parametrize(
    ("target", "options"), [*((each, {}) for each in DISKS), (D64, {"virtual_drive": True})], ids=str
)
def test_a_result_is_written_to_both_copies_and_nothing_else(target, options, won, disk_with_game, at_setup):
    put_file(image := disk_with_game(target, won), "NOTES", b"mine")
    before = read_image(image)
    spoil_first_copy(image)
    shell.load(emulator := at_setup(image, **options), 1)
    sign(emulator, "VALOR")
    shell.expect(emulator, ">VALOR")
    emulator.type(" NH")
    shell.expect(emulator, " VALOR")
    emulator.close()
    found = scan_file(image)
    assert (names_in(found.hall), found.damage, replace(found.contents, hall=b"")) == (["VALOR"], [], before)
    assert b"mine" in get_file(image, "NOTES")


@each_disk
def test_a_write_protected_disk_keeps_its_hall(target, won, disk_with_game, at_setup):
    shell.load(emulator := at_setup(disk_with_game(target, won), write_protected=True), 1)
    sign(emulator, "V")
    shell.expect(emulator, "The disk is write-protected.")
    emulator.type("N")
    shell.expect(emulator, "The battle is over")


def test_a_c64_disk_that_lost_power_between_the_scratch_and_the_save(won, disk_with_game, at_setup):
    image = disk_with_game(D64, won)
    (disk := cbmdos.Disk(image.read_bytes())).remove(b"PARTAA")
    image.write_bytes(disk.image)
    shell.load(emulator := at_setup(image, virtual_drive=True), 1)
    sign(emulator, "V")
    emulator.close()
    found = scan_file(image)
    assert (names_in(found.hall), found.damage) == (["V"], [])

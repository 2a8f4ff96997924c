"""Saving in the emulators, where it fails: the game in memory and the earlier save must both live."""

from dataclasses import replace

import pytest

from pipeline.layout.envelope import SAVED_GAME
from pipeline.layout.saves import SAVE_CAPACITY, STATE_OFFSET
from pipeline.machines.atari.emulator import KEY_CODES
from pipeline.machines.atari.monitor import BREAK_KEY, Controls
from pipeline.machines.c64 import cbmdos
from pipeline.machines.emulator import ESCAPE
from pipeline.machines.media import disk_for, read_image, tape_for
from pipeline.machines.scan import scan_file
from pipeline.model.image import AUTOSAVE
from pipeline.verify import shell
from pipeline.verify.lockstep import state_of
from tests.harness.media import CAS, D64, DSK, TAP, WAV, each_disk, made_up_game


def fails_to_save(emulator, message):
    before = state_of(emulator)
    shell.start_saving(emulator, 1)
    shell.expect(emulator, message)
    shell.expect(emulator, "The game is NOT saved.")
    emulator.type(" B")
    assert state_of(emulator) == before


def fails_to_load(emulator, message, slot):
    before = state_of(emulator)
    emulator.type("G")
    shell.load(emulator, slot)
    shell.expect(emulator, message)
    emulator.type(" B")
    assert state_of(emulator) == before


def loads(emulator, game, slot=1):
    emulator.type("G")
    shell.load(emulator, slot)
    assert state_of(emulator) == game[STATE_OFFSET:]


@each_disk
def test_a_write_protected_disk(target, disk_with_game, in_battle, earlier_game):
    emulator = in_battle(disk_with_game(target), write_protected=True)
    fails_to_save(emulator, "The disk is write-protected.")
    fails_to_load(emulator, "There is no saved game there.", 2)
    loads(emulator, earlier_game)
    emulator.type("GABFY")
    shell.expect(emulator, "The disk is write-protected.")
    shell.expect(emulator, "Autosave is off.")


@each_disk
def test_another_game_s_disk_then_its_own_then_none(
    target, disk_with_game, built_image, in_battle, earlier_game
):
    own, other = disk_with_game(target), built_image("anzio", target)
    untouched = other.read_bytes()
    emulator = in_battle(own)
    emulator.insert_disk(other)
    fails_to_save(emulator, "The game's disk is not in the drive.")
    emulator.insert_disk(own)
    for slot in (4, 2, 4):
        shell.save(emulator, slot)
    emulator.insert_disk(None)
    fails_to_save(emulator, "The game's disk is not in the drive.")
    state = state_of(emulator)
    emulator.close()
    games = {slot: game[STATE_OFFSET:] for slot, game in read_image(own).saves.items()}
    assert games == {1: earlier_game[STATE_OFFSET:], 2: state, 4: state}
    assert other.read_bytes() == untouched


@each_disk
def test_the_autosave_lies_beside_four_slots_and_outlasts_the_power(target, built_image, in_battle, at_setup):
    image = built_image("arnhem", target)
    contents = read_image(image)
    slots = {slot: made_up_game(contents, slot) for slot in range(1, AUTOSAVE)}
    image.write_bytes(disk_for(target).write(replace(contents, saves=slots)))
    emulator = in_battle(image)
    fails_to_load(emulator, "There is no saved game there.", AUTOSAVE)
    emulator.type("GAB")
    for _ in range(2):
        emulator.type("FY")
        if shell.shows(emulator, "news"):
            emulator.type(" ")
    state = state_of(emulator)
    emulator.close()
    found = scan_file(image)
    assert found.saves.pop(AUTOSAVE)[STATE_OFFSET:] == state and not found.damage
    assert {slot: found.saves[slot] for slot in slots} == slots
    shell.load(emulator := at_setup(image), AUTOSAVE)
    assert state_of(emulator) == state
    emulator.type("GQYBFY")
    shell.expect(emulator, "The autosave is of another battle")
    emulator.type("N")
    shell.expect(emulator, "Autosave is off.")
    emulator.close()
    assert read_image(image).saves[AUTOSAVE][STATE_OFFSET:] == state


def test_a_full_disk(disk_with_game, in_battle, earlier_game):
    """Only the C64's can be full."""
    image = disk_with_game(D64)
    disk = cbmdos.Disk(image.read_bytes())
    disk.add(b"FILLER", cbmdos.SEQ, bytes((disk.free_blocks - 2) * cbmdos.BLOCK_DATA))
    image.write_bytes(disk.image)
    emulator = in_battle(image)
    fails_to_save(emulator, "The disk is full.")
    loads(emulator, earlier_game)


@each_disk
def test_an_overlong_game_is_refused_and_overwrites_nothing(target, disk_with_game, in_battle, earlier_game):
    overlong = SAVED_GAME.seal(earlier_game[9:].ljust(SAVE_CAPACITY - 9, b"\xff"))
    fails_to_load(in_battle(disk_with_game(target, overlong)), "The saved game is damaged.", 1)


def test_the_apple_s_power_fails_in_the_middle_of_a_save(disk_with_game, in_battle, earlier_game):
    """A save on another machine tells how long one takes."""
    image = disk_with_game(DSK)
    before, emulator, other = image.read_bytes(), in_battle(image), in_battle(disk_with_game(DSK))
    for each in (emulator, other):
        each.type("GS1")
    start = other.clock()
    other.press("Y")
    emulator.strike("Y", 0.75 * (other.clock() - start))
    shell.expect(emulator, "Saving...")
    emulator.close()
    written = image.read_bytes() != before
    assert (written, read_image(image).saves) == (True, {1: earlier_game})


def break_off(emulator):
    """Say that the tape is ready, and then give up."""
    if emulator.descriptor.machine == "atari":
        emulator.perform([Controls(KEY_CODES["Y"])] * 6 + [Controls()] * 300 + [Controls(BREAK_KEY)] * 3)
        return
    if emulator.descriptor.machine == "apple2":
        emulator.strike("Y", 1)
    else:
        emulator.monitor.command("tapectrl 0")
        emulator.monitor.type(b"Y")
    emulator.press(ESCAPE)


@pytest.mark.parametrize("target", [WAV, TAP, CAS], ids=str)
def test_a_tape_game_survives_giving_up_and_a_bad_tape(
    target, built_image, in_battle, earlier_game, tmp_path
):
    emulator = in_battle(built_image("arnhem", target))
    before = state_of(emulator)
    emulator.type("GS")
    shell.expect(emulator, "BLANK tape")
    break_off(emulator)
    shell.expect(emulator, "The game is NOT saved.")
    emulator.type(" B")
    assert state_of(emulator) == before

    bad, good = (tmp_path / f"{name}.{target.extension}" for name in ("bad", "good"))
    bad.write_bytes(tape_for(target).saved_tape(earlier_game[:-1] + bytes([earlier_game[-1] ^ 1])))
    emulator.insert_tape(bad, record=False)
    fails_to_load(emulator, "The saved game is damaged.", None)
    good.write_bytes(tape_for(target).saved_tape(earlier_game))
    emulator.insert_tape(good, record=False)
    loads(emulator, earlier_game, None)

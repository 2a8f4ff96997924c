"""Saving by way of our program in the drive, on a bare 6502, with a look at the disk after every write."""

from random import Random

import pytest

from pipeline.machines.c64 import cbmdos
from pipeline.machines.c64 import disk as d64
from tests.harness.bare_machine import Clocked
from tests.harness.media import D64

OK, FULL, FAILED = 0, 2, 5
JOB_WRITE = 0x90


def save(image, game, spoil=None):
    """The result, or None if it is left to DOS, and the disk after each write. Write `spoil` goes wrong."""
    machine, disk, moments = Clocked(D64), cbmdos.Disk(image), []
    cpu = machine.cpu
    machine.put("drive_use", [machine.symbols["DRIVE_RUNNING"]])
    machine.put("file_name", b"SAVE1".ljust(16, b"\xa0"))
    machine.put("saved_game", game)
    requests = ("read_block", "ask_dos")
    request = machine.call("write_game_fast", until=requests)
    while request:
        sector, track = machine.get("link_sector", 2)
        at = cbmdos._offset((track, sector))
        if request == "read_block":
            machine.put("disk_block", disk.image[at : at + 256])
        elif cpu.a == JOB_WRITE:
            disk.image[at : at + 256] = machine.get("disk_block", 256)
            disk.image[at + 99] ^= len(moments) == spoil
            moments.append(cbmdos.Disk(bytes(disk.image)))
        cpu.a, cpu.p, cpu.pc = OK, cpu.p & ~cpu.CARRY | cpu.ZERO, cpu.stPopWord() + 1
        request = machine.run(requests)
    return None if cpu.p & cpu.CARRY else cpu.a, moments


def files_of(disk):
    return {name: disk.read(name) for name in disk.names()}


def used_blocks(disk):
    entries = [entry for entry in disk.surviving_entries() if entry.is_closed]
    return [block for entry in entries for block in disk._sound_chain(entry.first)]


@pytest.fixture
def games():
    size = Clocked(D64).symbols["save_size"]
    return [Random(seed).randbytes(size) for seed in (1, 2)]


def scattered(image, seed, free):
    """A disk with that many free blocks, here and there."""
    disk, dice = cbmdos.Disk(image), Random(seed)
    blocks = [block for block in cbmdos._blocks(cbmdos.TRACKS) if disk.is_free(block) and block[0] != 18]
    for block in dice.sample(blocks, len(blocks) - free):
        disk._mark(block, free=False)
    return disk


@pytest.mark.parametrize("has_game", [False, True])
@pytest.mark.parametrize(("seed", "spare"), [(1, 0), (2, 0), (3, 5), (4, 300)])
def test_every_moment_has_one_game_or_the_other(seed, spare, has_game, contents_for, games):
    old, new = games
    disk = cbmdos.Disk(d64.write(contents_for(D64)))
    if has_game:
        disk.add(b"SAVE1", cbmdos.PRG, b"\0\0" + old)
    blocks = cbmdos.blocks_for(len(new) + 2)
    disk = scattered(disk.image, seed, blocks + spare)
    others = files_of(disk)
    before = others.pop(b"SAVE1", b"")[2:]
    result, moments = save(disk.image, new)
    slots = []
    for moment in moments:
        files, used = files_of(moment), used_blocks(moment)
        slots.append(files.pop(b"SAVE1", b"")[2:])
        assert files == others and moment.has_sound_map
        assert len(set(used)) == len(used) and not any(map(moment.is_free, used))
    assert (result, slots) == (OK, [before] * (blocks + 1) + [new] * (1 + has_game))
    assert moments[-1].free_blocks == spare + has_game * blocks


def test_a_disk_that_lacks_one_block_is_not_written_to(contents_for, games):
    disk = scattered(d64.write(contents_for(D64)), 1, cbmdos.blocks_for(len(games[0]) + 2) - 1)
    assert save(disk.image, games[0]) == (FULL, [])


def test_a_game_that_reads_back_wrong_does_not_replace_the_old(contents_for, games):
    disk = cbmdos.Disk(d64.write(contents_for(D64)))
    disk.add(b"SAVE1", cbmdos.PRG, b"\0\0" + games[0])
    result, moments = save(disk.image, games[1], spoil=1)
    assert (result, files_of(moments[-1]), moments[-1].free_blocks) == (
        FAILED,
        files_of(disk),
        disk.free_blocks,
    )


def test_a_wrong_map_does_not_get_the_old_game_overwritten(contents_for, games):
    _, moments = save(d64.write(contents_for(D64)), games[0])
    disk = moments[-1]
    for block in disk._file_blocks(disk._entries_named(b"SAVE1")[0]):
        disk._mark(block, free=True)
    _, moments = save(disk.image, games[1])
    assert {moment.read(b"SAVE1")[2:] for moment in moments} == set(games)


def test_a_locked_game_and_a_full_directory_are_left_to_dos(contents_for, games):
    locked, crowded = (cbmdos.Disk(d64.write(contents_for(D64))) for _ in range(2))
    locked.add(b"SAVE1", cbmdos.PRG | 0x40, b"\0\0" + games[0])
    while len(crowded.names()) < len([*crowded._entries()]):
        crowded.add(b"MINE%d" % len(crowded.names()), cbmdos.SEQ, b"x")
    assert save(locked.image, games[1]) == save(crowded.image, games[1]) == (None, [])

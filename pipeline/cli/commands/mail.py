"""`mail`: copying a saved game from a disk, a cassette or a file to another."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pipeline.build.output_folder import keep_aside, read_if_there
from pipeline.build.saves import adapted, free_slot, renewed
from pipeline.cli.commands import options
from pipeline.layout.saves import digest, pack_save, unpack_save
from pipeline.machines.media import disk_for, image_bytes, read_image, tape_for, target_of
from pipeline.machines.scan import Scan, scan_file
from pipeline.model.image import AUTOSAVE, SAVE_SLOTS, Contents
from pipeline.support.errors import HexpressError, naming
from pipeline.support.files import alone_in, refuse_if_in_use, write_atomically

_FILE = ".sav"  # a game alone, as the web page has it
_MOST_GAMES = 99  # on one cassette
_OTHER_MACHINES = (
    "; a .wav is read as an Apple's cassette: "
    "make a .tap of a C64's with Audiotap, and a .cas of an Atari's with a8cas-convert"
)


def run(source: str, target: str, slot: str, to_slot: str) -> None:
    origin_path = Path(options.required("source", source, "the disk image that holds the saved game"))
    path = Path(options.required("target", target, "the disk image to copy it to"))
    wanted = options.whole_number("slot", slot, 1, _MOST_GAMES) if slot else None
    destination = options.whole_number("to-slot", to_slot, 1, SAVE_SLOTS) if to_slot else None
    kind = "file" if path.suffix.lower() == _FILE else target_of(path).medium
    if kind != "disk":
        if destination:
            raise HexpressError(f"{path}: is a {kind}, which has no slots; leave out --to-slot")
        _record(_Source(origin_path, wanted), path, kind)
        return
    origin = _Source(origin_path, wanted)
    disk = read_image(path)  # before its folder is touched
    with alone_in(path.resolve().parent):
        _deliver(origin, disk, path, destination)


class _Source:
    """The file that the game comes from, and the choice among its games."""

    def __init__(self, path: Path, wanted: int | None) -> None:
        self.path, self.found = path, scan_file(path, games_only=True)
        self.found.tell_damage(path)
        games = self.found.games
        if not self.found.target:
            wanted = None
        if wanted and games and wanted not in games:
            raise self._refusal(f"slot {wanted} is empty; in use: {', '.join(map(str, self.found.saves))}")
        self._numbers = [wanted] if wanted else [n for n, game in games.items() if not game.stale]
        if self.found.is_disk and len(self._numbers) > 1 and AUTOSAVE in self._numbers:
            self._numbers.remove(AUTOSAVE)  # a player means a game that was saved on purpose
            print(f"{path}: the autosave is left out; --slot {AUTOSAVE} takes it")
        if not games or not self._numbers:
            advice = _OTHER_MACHINES if path.suffix.lower() == ".wav" and not self.found.damage else ""
            raise self._refusal(f"holds no {'sound ' if self.found.damage else ''}saved game{advice}")

    def _refusal(self, *reasons: str) -> HexpressError:
        """With the games that a player may not know of."""
        doubts = [f"--slot {n} {game.doubt}" for n, game in self.found.games.items() if game.doubt]
        return HexpressError("\n".join(f"{self.path}: {line}" for line in (*reasons, *doubts)))

    def games_for(self, target: Path, adapt: Callable[[bytes], bytes]) -> dict[int, bytes]:
        """The games that can go there. Those that cannot are named, and are an error if none can."""
        games, refusals = {}, []
        for number in self._numbers:
            try:
                games[number] = adapt(self.found.games[number].data)
            except HexpressError as error:
                which = self.found.name(number) if self.found.target else "the game"
                refusals.append(f"{which} cannot go to {target}: {error}")
        if not games:
            raise self._refusal(*refusals)
        for refusal in refusals:
            print(f"{self.path}: {refusal}")
        return games

    def only(self, games: dict[int, bytes]) -> int:
        """The number of the one game among these, which may have been saved more than once."""
        if len(set(games.values())) > 1:
            raise self._refusal(f"has games in slots {', '.join(map(str, games))}; choose one with --slot")
        self.found.tell_doubt(self.path, number := min(games))
        return number


def _deliver(origin: _Source, disk: Contents, path: Path, destination: int | None) -> None:
    games = origin.games_for(path, partial(adapted, origin=origin.found.contents, target=disk))
    found = scan_file(path)
    there = {number: _slot_holding(game, found) for number, game in games.items()}
    fresh = {number: game for number, game in games.items() if there[number] is None}
    if not fresh and destination is None:
        print(f"{path}: already holds that game, in slot {', '.join(map(str, there.values()))}")
        return
    number = origin.only(fresh or games)
    destination = destination or _free_slot(found, number, path)
    _write(path, found, destination, games[number])
    state = unpack_save(games[number]).state
    print(f"{path}: slot {destination} now holds the game with digest {digest(state)}")


def _record(origin: _Source, path: Path, kind: str) -> None:
    """Make a cassette for a game on tape, or a file for the page. The game itself checks the scenario."""

    def adapt(game: bytes) -> bytes:
        return renewed(game, origin.found.contents) if kind == "file" else pack_save(unpack_save(game))

    games = origin.games_for(path, adapt)
    game = games[origin.only(games)]
    data = game if kind == "file" else tape_for(target_of(path)).saved_tape(game)
    with alone_in(path.parent):
        if not os.path.lexists(path):
            write_atomically(path, data, precious=True)
        elif read_if_there(path) != data:
            raise HexpressError(
                f"{path}: is a {kind} that is there already; give a disk image, or a new {kind}'s name"
            )
    print(f"{path}: holds the game with digest {digest(unpack_save(game).state)}")


def _slot_holding(game: bytes, disk: Scan) -> int | None:
    """One from which the machine itself would load it, and which the next autosave does not replace."""
    saves = disk.contents.saves if disk.contents else {}
    return next(
        (number for number, save in saves.items() if number != AUTOSAVE and save.startswith(game)), None
    )


def _free_slot(disk: Scan, preferred: int, path: Path) -> int:
    try:
        return free_slot(disk.saves, preferred)
    except HexpressError as error:
        raise HexpressError(
            f"{path}: {error}; name one with --to-slot, and the old disk is kept aside"
        ) from None


def _write(path: Path, disk: Scan, slot: int, game: bytes) -> None:
    refuse_if_in_use(path)
    old = image_bytes(path)
    with naming(path):
        new = disk_for(target_of(path)).with_save(old, slot, game)
    disk.tell_damage(path)
    if slot in disk.saves and not disk.saves[slot].startswith(game):
        keep_aside(path, old, f"held another game in slot {slot}")
    elif disk.damage:
        keep_aside(path, old, "is damaged")
    write_atomically(path.resolve(), new, precious=True)

"""The working copy that `play` runs: a fresh image, with the player's games, hall and files carried over.

A hidden ledger beside it names the games that have been on it, and those of them that are waiting in the
folder `saved` because an edit put them out of play. Only a waiting game comes back from there.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pipeline.build.origins import foreign, read_lists, write_lists
from pipeline.build.output_folder import (
    copies_kept_aside,
    found_in,
    keep_aside,
    read_if_there,
    sha256,
    worth_keeping,
)
from pipeline.build.saves import adapted, free_slot
from pipeline.layout.saves import unpack_save
from pipeline.machines import Target
from pipeline.machines.media import disk_for, medium_for
from pipeline.machines.scan import Scan, game_in, scan_file
from pipeline.model.image import AUTOSAVE
from pipeline.support.errors import HexpressError
from pipeline.support.files import write_atomically

Found = tuple[Path, Scan, int]  # a game: its disk's file, what that holds, and the slot


def refresh(path: Path, image: bytes, target: Target, built: Path) -> None:
    """Make `image` the working copy. `built` is where `build` writes it, and where a game may be mailed."""
    old, ledger = read_if_there(path) or b"", _Ledger(path, target)
    before, disk = found_in(path, old) if old else None, _Disk(image, target)
    if any(old) and ledger.is_new and not (before and (before.contents or before.is_disk)):
        raise foreign(path)
    if before is None:
        ledger.seen.clear()
    elif target.medium == "disk":
        left = disk.carry(path, old, before)
        for slot in before.saves:
            ledger.note((path, before, slot), waiting=slot in left)
    ledger.save()  # so that a game is known to be waiting before it leaves the disk
    for game in ledger.waiting_games():
        if _identity(game) in ledger.waiting and disk.take(game, tell_misfit=False):
            ledger.note(game, waiting=False)
    for game in _mailed_games(built, target):
        if _identity(game) not in ledger.seen and disk.take(game, tell_misfit=game[0] == built):
            ledger.note(game, waiting=False)
    if disk.image != old and not (before and disk.is_like(before, old)):
        if before and before.damage:
            keep_aside(path, old, "is damaged")
        elif disk.lacks_something:
            keep_aside(path, old, "held more than the new disk can")
        elif any(old) and not (before and target.medium == "disk") and (reason := worth_keeping(path, old)):
            keep_aside(path, old, reason)
        write_atomically(path, disk.image, precious=True)
    ledger.save()


class _Ledger:
    def __init__(self, copy: Path, target: Target) -> None:
        self._copy, self._target, self._path = copy, target, copy.with_name(f".{copy.name}.json")
        self.is_new, lists = not self._path.exists(), read_lists(self._path)
        self.seen = set(lists.get("seen", []))
        self.waiting = set(map(_identity, self._kept_aside()) if self.is_new else lists.get("waiting", []))

    def _kept_aside(self) -> Iterator[Found]:
        return (game for copy in copies_kept_aside(self._copy) for game in _games_on(copy, self._target))

    def waiting_games(self) -> list[Found]:
        return (
            [game for game in self._kept_aside() if _identity(game) in self.waiting] if self.waiting else []
        )

    def note(self, game: Found, *, waiting: bool) -> None:
        self.seen.add(identity := _identity(game))
        (self.waiting.add if waiting else self.waiting.discard)(identity)

    def save(self) -> None:
        write_lists(self._path, {"seen": sorted(self.seen), "waiting": sorted(self.waiting)})


def _games_on(path: Path, target: Target) -> Iterator[Found]:
    with suppress(HexpressError):
        if target.medium == "disk":
            found = scan_file(path)
            yield from ((path, found, slot) for slot in found.saves)


def _mailed_games(built: Path, target: Target) -> list[Found]:
    """Those on the built image, or else those that were on it when a build last replaced it."""
    places = built, *copies_kept_aside(built)[-1:]
    return next(filter(None, (list(_games_on(place, target)) for place in places)), [])


def _identity(game: Found) -> str:
    """The same on any disk, whichever release's rules CRC it has there. An autosave has one of its own."""
    _, disk, slot = game
    data = disk.saves[slot]
    with suppress(HexpressError):
        save = unpack_save(data)
        data = save.preferences + save.state
    return sha256(data)[:16] + ("-autosave" if slot == AUTOSAVE else "")


class _Disk:
    """The new working copy, as it fills."""

    def __init__(self, image: bytes, target: Target) -> None:
        self.image, self._contents, self._target = image, medium_for(target).read(image), target
        self._saves: dict[int, bytes] = {}
        self.lacks_something = self._has_files = False

    def is_like(self, before: Scan, old: bytes) -> bool:
        """Whether the old copy may stay. The user's files never do: on the Atari one may lie in a slot."""
        if before.is_disk and (before.damage or disk_for(self._target).plain(old) != old):
            return False
        return replace(self._contents, saves=self._saves) == before.contents and not self._has_files

    def _put(self, slot: int, save: bytes) -> None:
        self.image = disk_for(self._target).with_save(self.image, slot, save)
        self._saves[slot] = save

    def carry(self, path: Path, old: bytes, before: Scan) -> list[int]:
        """Take over the old copy's hall, games and files. Returns the slots whose games cannot go on."""
        before.tell_damage(path)
        for number in before.games:
            before.tell_doubt(path, number)
        self.lacks_something = any(game.doubt and not game.stale for game in before.games.values())
        if before.hall:
            self._contents = replace(self._contents, hall=before.hall)
            self.image = disk_for(self._target).write(self._contents)
        for slot, save in before.saves.items():
            try:
                self._put(slot, adapted(save, before.contents, self._contents))
            except HexpressError as error:
                print(f"{path}: {game_in(slot)} cannot go on: {error}")
                self.lacks_something = True
        try:
            # A damaged directory would bring along files that nobody made.
            with_files = (
                disk_for(self._target).with_files_of(self.image, old) if before.contents else self.image
            )
            self.image, self._has_files = with_files, with_files != self.image
        except HexpressError as error:
            print(f"{path}: your own files cannot stay on it: {error}")
            self.lacks_something = self._has_files = True
        return [slot for slot in before.saves if slot not in self._saves]

    def take(self, game: Found, *, tell_misfit: bool) -> bool:
        """Put a game from another disk in a free slot, if it fits. Returns whether it is here now."""
        path, origin, slot = game
        try:
            save = adapted(origin.saves[slot], origin.contents, self._contents)
        except HexpressError as error:
            if tell_misfit:
                print(f"{path}: {game_in(slot)} cannot go on: {error}")
            return False
        # The next autosave replaces the last, so a player's game is not safe there.
        if save in (held for place, held in self._saves.items() if place != AUTOSAVE or slot == AUTOSAVE):
            return True
        try:
            free = slot if slot == AUTOSAVE and slot not in self._saves else free_slot(self._saves, slot)
            self._put(free, save)
        except HexpressError as error:
            print(f"{path}: {game_in(slot)} stays there, since on the working copy {error}")
            return False
        origin.tell_doubt(path, slot)
        print(f"Slot {free} now holds the game from slot {slot} of {path}.")
        return True

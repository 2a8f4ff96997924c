"""Scanning an image, a cassette or a saved game for all that can be read of it, however damaged it is."""

from dataclasses import dataclass
from pathlib import Path

from pipeline.layout.envelope import SAVED_GAME, SCENARIO
from pipeline.layout.hall import COPIES, hall_in, sound_halls
from pipeline.machines import Target
from pipeline.machines.media import disk_for, image_bytes, medium_for, tape_for, target_of
from pipeline.machines.rescue import Game, Rescue, sound_game
from pipeline.model.image import AUTOSAVE, Contents, ForeignError
from pipeline.support.errors import HexpressError, naming

_LONGEST_HEADER = 512  # that a file system, or a tool, leaves before a game
_LONGEST_FILE = 8192 + 2 * _LONGEST_HEADER  # an Apple disk's, which is up to two tracks whatever it holds


@dataclass(frozen=True)
class Scan:
    target: Target | None  # None for a saved game in a file of its own
    contents: Contents | None  # None unless the program, scenario and pictures are there and sound
    games: dict[int, Game]  # a slot's may be damaged; all others are sound
    damage: list[str]
    hall: bytes = b""

    @property
    def is_disk(self) -> bool:
        return self.target is not None and self.target.medium == "disk"

    @property
    def saves(self) -> dict[int, bytes]:
        """The games in a disk's slots, or all those of a cassette."""
        return {n: game.data for n, game in self.games.items() if n <= AUTOSAVE or not self.is_disk}

    def name(self, number: int) -> str:
        return game_in(number) if self.is_disk and number <= AUTOSAVE else f"game {number}"

    def tell_damage(self, path: Path) -> None:
        for line in self.damage:
            print(f"{path}: {line}")

    def tell_doubt(self, path: Path, number: int) -> None:
        if doubt := self.games[number].doubt:
            print(f"{path}: {self.name(number)} {doubt}")


def game_in(slot: int) -> str:
    return "the autosave" if slot == AUTOSAVE else f"the game in slot {slot}"


def scan_file(path: Path, *, games_only: bool = False) -> Scan:
    return scan(path, image_bytes(path), games_only=games_only)


def scan(path: Path, data: bytes, *, games_only: bool = False) -> Scan:
    """A file with no sound image, game or hall is refused. `games_only` skips a tape's program."""
    if game := _bare_game(data):
        return Scan(None, None, {1: game}, [])
    target = target_of(path)
    with naming(path):
        return _scan_image(target, data, games_only)


def _bare_game(data: bytes) -> Game | None:
    start = data.find(SAVED_GAME.magic, 0, _LONGEST_HEADER)
    if start < 0 or data.startswith(b"FUJI") or (start and len(data) > _LONGEST_FILE):
        return None
    is_apples = SCENARIO.magic in data[:start]
    doubt = "is one of the two copies of an Apple disk's slot, and may be the earlier" if is_apples else ""
    return Game(sound_game(data[start:]) or data[start:], doubt)


def _scan_image(target: Target, data: bytes, games_only: bool) -> Scan:
    is_tape, contents = target.medium == "tape", None
    found = _cassette(tape_for(target).saved_games(data)) if is_tape else disk_for(target).rescue(data)
    hall = hall_in(found.hall_copies)
    sound = [bool(sound_game(game.data)) for game in found.games.values()]
    try:
        contents = None if is_tape and games_only else medium_for(target).read(data)
    except HexpressError as error:
        is_cassette = is_tape and isinstance(error, ForeignError)
        if not any(sound) and not hall:
            raise HexpressError(found.damage[0]) if is_cassette and found.damage else error from None
        if not is_cassette:
            found.damage.insert(0, str(error))
    games = dict(sorted(found.games.items()))
    # Any disk that has been played on has earlier games. They matter only if something is lost.
    if all(sound) and not found.damage:
        games = {number: game for number, game in games.items() if not game.stale} or games
    if contents and contents.engine.overlays and (left := len([*sound_halls(found.hall_copies)])) < COPIES:
        found.damage.append(
            "a copy of the Hall of Valor is damaged; the other is sound"
            if left
            else "both copies of the Hall of Valor are damaged, and its results are lost"
        )
    return Scan(target, contents, games, found.damage, hall)


def _cassette(recordings: list[bytes]) -> Rescue:
    games = list(map(sound_game, recordings))
    found = Rescue({number: Game(game) for number, game in enumerate(filter(None, games), 1)})
    if broken := games.count(b""):
        verb = "is" if broken == 1 else "are"
        found.damage.append(f"{broken} of the {len(games)} recordings on it {verb} damaged or broken off")
    if found.games and not games[-1]:
        last = len(found.games)
        found.games[last] = Game(found.games[last].data, "may not be the latest: a damaged one follows it")
    return found

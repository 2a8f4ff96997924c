"""Saved games as they are found on a medium that may be damaged."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from pipeline.layout.envelope import ENVELOPE_SIZE, SAVED_GAME
from pipeline.model.image import AUTOSAVE
from pipeline.support.errors import HexpressError


@dataclass(frozen=True)
class Game:
    data: bytes
    doubt: str = ""  # why it may not be the game that was last saved under its number
    stale: bool = False  # it is known not to be, so it goes nowhere unless it is asked for


@dataclass
class Rescue:
    """Games by slot, or in a cassette's order. On a disk, those without a slot have the next numbers."""

    games: dict[int, Game] = field(default_factory=dict)
    damage: list[str] = field(default_factory=list)
    hall_copies: list[bytes] = field(default_factory=list)  # what lies in their places, on a disk

    def add_other(self, game: Game) -> None:
        if all(game.data != known.data for known in self.games.values()):
            self.games[max([AUTOSAVE, *self.games]) + 1] = game

    def add_rivals(self, slot: int, games: list[bytes], doubt: str) -> None:
        """Games of which any may be the slot's."""
        for game in games:
            if slot in self.games:
                self.add_other(Game(game, doubt))
            else:
                self.games[slot] = Game(game, doubt)


def sound_game(data: bytes) -> bytes:
    """The game that these bytes begin with, of whichever release, without padding; or nothing."""
    try:
        body = replace(SAVED_GAME, version=int.from_bytes(data[4:5])).open(data)
    except HexpressError:
        return b""
    return data[: ENVELOPE_SIZE + len(body)]


def best_readings(readings: Iterable[tuple[float, bytes]], near: float) -> list[bytes]:
    """Of a tape that was read in several ways, one reading for each place: a sound one, if there is any."""
    best: list[bytes] = []
    last = -2 * near
    for place, data in sorted(readings):
        game = sound_game(data)
        if place - last > near or (game and sound_game(best[-1]) not in (b"", game)):
            best.append(game or data)
        elif game:
            best[-1] = game
        last = place
    return best

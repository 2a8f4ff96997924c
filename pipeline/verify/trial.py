"""One image's trial: the stages that docs/verify.md lists, one after another."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.build.output_folder import changed_since_built
from pipeline.games import RULE_SETS
from pipeline.layout.envelope import ENVELOPE_SIZE
from pipeline.layout.saves import digest
from pipeline.layout.scenario import unpack_scenario
from pipeline.machines.emulator import DOWN, ESCAPE, LEFT, RETURN, RIGHT, UP, Emulator, Options
from pipeline.machines.engines import build_engine
from pipeline.machines.media import disk_for, read_image, tape_for, target_of
from pipeline.machines.sim.emulator import Sim, SimProgram, sim_program
from pipeline.model.image import Menu
from pipeline.support.errors import HexpressError
from pipeline.verify import screens, shell
from pipeline.verify.lockstep import Lockstep, check_state, state_of

Stages = dict[str, Callable[[], str]]

SEED = 1986
VARIATIONS = "variations"  # the last stage, on a disk that has any
_SLOT = 1
_WALK = "EEDDDDDDDDSSSSSAAQW" + LEFT + UP + RIGHT + DOWN  # far enough to scroll both ways
_STICK = UP + LEFT + LEFT + DOWN + RIGHT
_PICTURES = (
    "title", "briefing", "setup", "map", "orders", "scrolled", "overview", "help", "reset", "turn", "resumed",
    "battle", "variations", "result", "field", "failed", "expected",
)  # fmt: skip
_OTHER_ENGINE = "its engine was not built from these sources, so sim cannot tell what it should do"


@dataclass(frozen=True)
class Outcome:
    """How one stage ended."""

    stage: str
    seconds: float = 0  # on the wall clock
    note: str = ""
    failure: str = ""
    skipped: str = ""


class Trial:
    """Plays a copy of an image, and keeps its screenshots in the folder `pictures`."""

    def __init__(
        self, image: Path, pictures: Path, roms: Path | None = None, seed: int = SEED, hurried: bool = False
    ) -> None:
        self.image, self.pictures, self.target, self.seed = image, pictures, target_of(image), seed
        self.hurried = hurried  # plays even the first turn at the fast pace
        self._options = Options(roms=roms)
        self._running = ExitStack()
        self._shots = 0
        self._emulator: Emulator | None = None
        self._menu: Menu | None = None

    def run(self) -> Iterator[Outcome]:
        """Stages after a failure are skipped, since each goes on from the one before."""
        loading = {"read": self._read, self._where("load", 0): self._load}
        for name in _PICTURES:  # an earlier run's; the user may keep other files there
            for path in self.pictures.glob(f"[0-9][0-9]-{name}.png"):
                path.unlink()
        with TemporaryDirectory(prefix="hexpress-verify-") as work, self._running:
            self._work, skipped = Path(work), ""
            for name, stage in self._stages(loading):
                if name not in loading and not skipped and not self._program:
                    skipped = _OTHER_ENGINE
                if skipped:
                    yield Outcome(name, skipped=skipped)
                    continue
                start = time.perf_counter()
                try:
                    outcome = Outcome(name, note=stage())
                except HexpressError as error:
                    outcome, skipped = Outcome(name, failure=str(error)), f"the stage `{name}` failed"
                    self._keep_evidence(error)
                yield replace(outcome, seconds=time.perf_counter() - start)

    def _stages(self, loading: Stages) -> Iterator[tuple[str, Callable[[], str]]]:
        """The later ones depend on what has been read."""
        yield from loading.items()
        yield from self._playing().items()

    def _playing(self) -> Stages:
        """The stages that follow the loading."""
        return {
            "orders": self._orders,
            "controls": self._controls,
            "turn": self._first_turn,
            "save": self._save,
            self._where("resume", 1): self._resume,
            "two more turns": self._play_on,
            **({VARIATIONS: self._variations} if self._menu else {}),
        }

    def _where(self, stage: str, setup: int) -> str:
        machine = self.target.machine
        return f"{stage} on {machine.setups[setup]}" if self.target.medium in machine.setup_media else stage

    # ---- The stages. Each returns a note for the report.

    def _read(self) -> str:
        self._contents = contents = read_image(self.image)
        if not (contents.saves or contents.hall) and changed_since_built(self.image):
            raise HexpressError(
                "it holds no saved game, yet differs from what the manifest beside it describes"
            )
        self._scenario, self._menu = unpack_scenario(contents.scenario), contents.menu
        rules = RULE_SETS[self._scenario.rules.name]
        self._program: SimProgram | None = None
        if contents.engine == build_engine(rules, self.target):
            self._program = replace(
                sim_program(replace(self._scenario, rules=rules)),
                scenario=contents.scenario,
                menu=contents.menu,
                hall=contents.hall,
            )
        self._copy = self._work / f"game.{self.target.extension}"
        data = self.image.read_bytes()
        self._copy.write_bytes(disk_for(self.target).plain(data) if self.target.medium == "disk" else data)
        return self._scenario.stem

    def _load(self) -> str:
        seconds = self._power_on(self._options)
        self._screenshot("title")
        return f"{seconds:.1f} emulated seconds"

    def _orders(self) -> str:
        game = self._lockstep()
        game.type(" ")
        self._check_screen("briefing")
        shell.go_to_setup(game)
        shell.type_seed(game, self.seed)
        game.type("P" * self.hurried)
        self._check_screen("setup")
        game.type("B")
        shell.await_orders(game, game.sim)
        self._check_screen("map")
        before = game.sim.digest()
        game.type(game.rules.sample_orders)
        self._check_screen("orders")
        return f"digest {before}, and {game.sim.digest()} after the orders"

    def _controls(self) -> str:
        game = self._game
        game.type(_WALK)
        if self.target.machine.has_joystick:
            game.type(_STICK, by_joystick=True)
        self._check_screen("scrolled")
        game.type("MDS")
        self._check_screen("overview")
        game.type(ESCAPE + "?")
        self._check_screen("help")
        game.emulator.reset()
        if not self.target.machine.reset_redraws:
            game.type(RETURN, by_joystick=True)
            game.type(ESCAPE * (not game.sim.peek("map_shown")))
        else:
            game.sim.reset()
        check_state(game.rules, game.emulator, game.sim, game.sim.peek("turn"), "after RESET")
        self._check_screen("reset")
        return ""

    def _first_turn(self) -> str:
        game = self._game
        shell.play_turn(game, game.sim)
        self._check_screen("turn")
        if not (self.hurried or game.sim.peek("game_over")):
            game.type("GPB")
        return f"digest {game.sim.digest()}"

    def _save(self) -> str:
        self._unbroken = self._game.sim  # which never resumes, and so shows what a save must not lose
        self._saved = self._save_and_switch_off()
        return f"{len(self._saved)} bytes, the same as sim's"

    def _resume(self) -> str:
        self._power_on(replace(self._options, pal=True, slot=5))
        game = self._lockstep()
        game.sim.saves[_SLOT] = self._saved
        shell.go_to_setup(game)
        shell.load(game.sim, _SLOT)
        if self._slot is None:
            game.emulator.insert_tape(self._cassette, record=False)
        shell.load(game.emulator, self._slot)
        if shell.shows(game.emulator, "Nothing was loaded"):
            raise HexpressError(f"the game does not load: {shell.screen_words(game.emulator)}")
        check_state(game.rules, game.emulator, self._unbroken, game.sim.peek("turn"), "after loading")
        shell.await_orders(game, game.sim)
        self._check_screen("resumed")
        return ""

    def _play_on(self) -> str:
        game = self._game
        for _ in range(2):
            turn = game.sim.peek("turn")
            shell.play_turn(game, game.sim)
            shell.play_turn(self._unbroken, self._unbroken)
            check_state(
                game.rules, game.emulator, self._unbroken, turn, "against a game that was never saved"
            )
        self._check_screen("battle")
        reached = digest(state_of(game.emulator))
        if not game.sim.peek("game_over"):
            self._save_and_switch_off()
        return f"digest {reached}, as on sim"

    def _variations(self) -> str:
        """The most that can be chosen at once. The game is saved, and loaded with none of them chosen."""
        assert self._menu and self._program
        names, packed = list(self._contents.editions.items())[-1]
        self._running.close()
        self._power_on(self._options)
        game = self._lockstep()
        shell.go_to_setup(game)
        shell.switch_variations(game, names.split("+"))
        self._check_screen("variations")
        game.type(ESCAPE)
        loaded = game.emulator.read(self._contents.engine.descriptor.scenario_address, len(packed))
        if loaded[ENVELOPE_SIZE:] != packed[ENVELOPE_SIZE:]:
            raise HexpressError(f"with {names}, the scenario in RAM is not the one that was packed")
        with Sim(replace(self._program, scenario=packed, menu=None)) as single:
            for each, sim in (game, game.sim), (single, single):
                shell.go_to_setup(each)
                shell.type_seed(each, self.seed)
                each.type("PB")
                shell.await_orders(each, sim)
            shell.save(game.sim, _SLOT)
            shell.save(game.emulator, _SLOT)
            game.type("GQY")
            shell.switch_variations(game, names.split("+"))
            game.type(ESCAPE)
            shell.go_to_setup(game)
            shell.load(game, _SLOT)
            self._scenario = unpack_scenario(packed)
            shell.await_orders(game, game.sim)
            self._check_screen("resumed")
            shell.play_turn(game, game.sim)
            shell.play_turn(single, single)
            check_state(game.rules, game.emulator, single, 0, f"against a single image of {names}")
            return f"with {names}, digest {single.digest()}"

    # ---- Their parts

    @property
    def _slot(self) -> int | None:
        return _SLOT if self.target.medium == "disk" else None

    @property
    def _cassette(self) -> Path:
        return self._work / f"saved.{self.target.extension}"

    def _power_on(self, options: Options) -> float:
        """Boot to the title, and check all that the loader has put in place."""
        contents, descriptor = self._contents, self._contents.engine.descriptor
        emulator = self.target.machine.emulator(self._copy, self._work / "emulator", descriptor, options)
        self._running.enter_context(emulator)
        seconds = emulator.boot()
        self._emulator = emulator
        shell.expect(emulator, "Press any key")
        for what, loaded, packed in (
            (
                "scenario",
                emulator.read(descriptor.scenario_address, len(contents.scenario)),
                contents.scenario,
            ),
            ("art", emulator.read_art(len(contents.art)), contents.art),
        ):
            if wrong := [at for at, byte in enumerate(packed) if loaded[at] != byte]:
                raise HexpressError(
                    f"the {what} in RAM differs in {len(wrong)} bytes, from byte {wrong[0]} on"
                )
        screens.check_picture(
            emulator.picture(), "the title", self.target.machine.graphics.title_screen(contents.title)
        )
        return seconds

    def _lockstep(self) -> Lockstep:
        assert self._emulator and self._program
        sim = self._running.enter_context(Sim(self._program))
        self._game = Lockstep(self._emulator, sim, RULE_SETS[self._scenario.rules.name])
        return self._game

    def _save_and_switch_off(self) -> bytes:
        """What is then on the medium must be what sim saves, byte for byte."""
        emulator, sim = self._game.emulator, self._game.sim
        if self._slot is None:
            self._cassette.unlink(missing_ok=True)
            emulator.insert_tape(self._cassette, record=True)
        shell.save(sim, _SLOT)
        shell.save(emulator, self._slot)
        emulator.close()
        self._emulator = None
        if self._slot is None:
            found = tape_for(self.target).saved_games(self._cassette.read_bytes())
        else:
            after = read_image(self._copy)
            found = [after.saves.get(_SLOT, b"")]
            if replace(after, saves=after.saves | {_SLOT: b""}) != replace(
                self._contents, saves=self._contents.saves | {_SLOT: b""}
            ):
                raise HexpressError("saving has changed more of the disk than its own slot")
        if [game[: len(sim.saves[_SLOT])] for game in found] != [sim.saves[_SLOT]]:
            raise HexpressError(f"the {self.target.medium} does not hold the bytes that sim saves")
        return sim.saves[_SLOT]

    def _check_screen(self, name: str) -> None:
        graphics, sim = self.target.machine.graphics, self._game.sim
        picture = self._game.emulator.picture()
        if sim.peek("map_shown"):
            screens.check_map(picture, graphics, self._contents.art, self._scenario, sim)
        elif sim.patches:
            screens.check_overview(picture, graphics, self._contents.art, self._scenario, sim)
        else:
            screens.check_text(picture, graphics, sim.text(), 0)
        self._screenshot(name)

    def _screenshot(self, name: str) -> None:
        assert self._emulator and name in _PICTURES
        self._shots += 1
        self.pictures.mkdir(parents=True, exist_ok=True)
        self._emulator.screenshot().save(self.pictures / f"{self._shots:02}-{name}.png")

    def _keep_evidence(self, error: HexpressError) -> None:
        with suppress(HexpressError):
            if self._emulator:
                self._screenshot("failed")
        if isinstance(error, screens.PictureError):
            error.expected.save(self.pictures / f"{self._shots:02}-expected.png")

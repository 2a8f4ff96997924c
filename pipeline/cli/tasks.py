"""The users' tasks, and the `hexpress` command that runs them in any folder.

A task here is only its flags and its help. Its body, in `pipeline.cli.commands`, is imported when it runs.
"""

from collections.abc import Callable, Sequence

from invoke.collection import Collection
from invoke.context import Context

from pipeline import __version__
from pipeline.cli.program import Body, Command, Hexpress

_PAPER = "a4 or letter; default: a4."
IMAGES = "images"
UPGRADED = f"{IMAGES}/upgraded"
_SHARED_HELP = {
    "scenario": "A folder that holds scenario.toml, or a bundled name. Repeats; default: all bundled.",
    "machine": "apple2, c64 or atari. Repeats; default: all.",
    "medium": "disk or tape. Repeats; default: both.",
    "variation": "A variation, or several joined by +. Repeats; default: the base scenario.",
    "base": "An image, or a folder of images, to take engines from; default: this release's.",
    "out": f"The folder to write to; default: {IMAGES}.",
    "json": "Print one JSON document, and nothing else.",
    "roms": "A folder of your own firmware, in place of the free one.",
}


def command(**help: str) -> Callable[[Body], Command]:
    """Make a task of a function. `help` describes the flags that are not shared, or that differ here."""
    return lambda body: Command(body, help, _SHARED_HELP)


@command()
def build(
    c: Context,
    scenario: Sequence[str] = (),
    machine: Sequence[str] = (),
    medium: Sequence[str] = (),
    variation: Sequence[str] = (),
    out: str = IMAGES,
) -> None:
    """Assemble the engines, and press scenarios onto disks and tapes."""
    from pipeline.cli.commands.build import run

    run(scenario, machine, medium, variation, out)


@command()
def data(
    c: Context,
    scenario: Sequence[str] = (),
    machine: Sequence[str] = (),
    medium: Sequence[str] = (),
    variation: Sequence[str] = (),
    base: str = "",
    out: str = IMAGES,
) -> None:
    """Press the same images as `build`, with no assembler."""
    from pipeline.cli.commands.data import run

    run(scenario, machine, medium, variation, base, out)


@command()
def web(c: Context, scenario: Sequence[str] = (), variation: Sequence[str] = (), out: str = IMAGES) -> None:
    """Write a game as one HTML file, which plays in a browser with nothing else."""
    from pipeline.cli.commands.web import run

    run(scenario, variation, out)


@command(
    variation="A variation, or several joined by +. Repeats; default: the base and each variation.",
    base="An image, or a folder of images, whose engines the scenario must fit.",
)
def check(
    c: Context,
    scenario: Sequence[str] = (),
    variation: Sequence[str] = (),
    base: str = "",
    json: bool = False,
) -> None:
    """Report every problem in a scenario, and how much RAM it leaves."""
    from pipeline.cli.commands.check import run

    run(scenario, variation, base, json)


@command(
    like="A rule set, for its small template; a bundled scenario; or a scenario's folder.",
    out="The new scenario's folder, which must be new or empty.",
    map="text, for map.txt, or tiled; default: text.",
    tables="csv, or xlsx for one workbook; default: csv.",
    name="The new scenario's name, which names its images; default: that of the original.",
    area="Draw the real coast of this area, in degrees, for the rule set. South and west are negative.",
    geojson="With --area: an export from OpenStreetMap or QGIS, for roads, rivers, woods and towns. Repeats.",
    hex_km="With --area: a hex's width; default: the least at which the area fits.",
)
def new(
    c: Context,
    like: str = "",
    out: str = "",
    map: str = "text",
    tables: str = "csv",
    name: str = "",
    area: str = "",
    geojson: Sequence[str] = (),
    hex_km: str = "",
) -> None:
    """Start a scenario from a template or from another scenario."""
    from pipeline.cli.commands.new import run

    run(like, out, map, tables, name, area, geojson, hex_km)


@command(image="The disk or tape image.", out="The scenario's folder, which must be new or empty.")
def extract(c: Context, image: str = "", out: str = "") -> None:
    """Turn an image back into a scenario's folder."""
    from pipeline.cli.commands.extract import run

    run(image, out)


@command(
    image="An image to verify as it is. Repeats; default: those that the other flags choose.",
    quick="Verify the first scenario on every medium, and each other on one.",
    whole="Have the computer play both sides to the end, with everything drawn, in place of three turns.",
    seed="The seed of the dice, up to 65535; default: 1986.",
    out=f"Where the images are, with the results in `verify` below it; default: {IMAGES}.",
)
def verify(
    c: Context,
    image: Sequence[str] = (),
    scenario: Sequence[str] = (),
    machine: Sequence[str] = (),
    medium: Sequence[str] = (),
    variation: Sequence[str] = (),
    roms: str = "",
    quick: bool = False,
    out: str = IMAGES,
    whole: bool = False,
    seed: str = "",
) -> None:
    """Boot and play images in the emulators; keep screenshots and a JUnit file."""
    from pipeline.cli.commands.verify import run

    run(image, scenario, machine, medium, variation, roms, quick, whole, seed, out)


@command(
    image="The disk or tape image.",
    section="The section to write, unpacked: a name from the list, such as hexes.",
    out="The file to write the section to.",
)
def inspect(c: Context, image: str = "", json: bool = False, section: str = "", out: str = "") -> None:
    """List what an image holds, or write one of its sections to a file."""
    from pipeline.cli.commands.inspect import run

    run(image, json, section, out)


@command(
    source="The disk image or recorded cassette that holds the saved game, or a .sav file.",
    target="A disk image of the same scenario, for any machine. Or the name of a new cassette or .sav file.",
    slot="The source's slot, or 5 for its autosave; default: that of the one game that the target lacks.",
    to_slot="The target's slot; default: a free one. If it holds a game, the old disk is kept aside.",
)
def mail(c: Context, source: str = "", target: str = "", slot: str = "", to_slot: str = "") -> None:
    """Copy a saved game from one disk, cassette or file to another, across machines and the page."""
    from pipeline.cli.commands.mail import run

    run(source, target, slot, to_slot)


@command(
    image="The disk or tape image, or a cassette of saved games. It stays as it is.",
    out=f"The folder for the new one, which has the same name; default: {UPGRADED}.",
)
def upgrade(c: Context, image: str = "", out: str = UPGRADED) -> None:
    """Put an image's own scenario and saved games on this release's engine."""
    from pipeline.cli.commands.upgrade import run

    run(image, out)


@command(
    scenario="A folder that holds scenario.toml, or a bundled name.",
    machine="apple2, c64 or atari; default: none, but the page in your browser.",
    medium="disk or tape; default: disk.",
    variation="A variation, or several joined by +.",
    debug="Load the engine's symbols into the emulator's debugger.",
    link="Fit a serial card, and join it to this TCP port of 127.0.0.1.",
    out=f"The working copy is kept in `play` below this folder; default: {IMAGES}.",
)
def play(
    c: Context,
    scenario: str = "",
    machine: str = "",
    medium: str = "disk",
    variation: str = "",
    debug: bool = False,
    roms: str = "",
    out: str = IMAGES,
    link: str = "",
) -> None:
    """Open a game in your browser, or in an emulator on a working copy that keeps its saved games."""
    from pipeline.cli.commands.play import run

    run(scenario, machine, medium, variation, debug, roms, out, link)


@command()
def watch(
    c: Context,
    scenario: Sequence[str] = (),
    machine: Sequence[str] = (),
    medium: Sequence[str] = (),
    variation: Sequence[str] = (),
    base: str = "",
    out: str = IMAGES,
) -> None:
    """Make the images, the previews and the page again whenever a scenario's file is saved."""
    from pipeline.cli.commands.watch import run

    run(scenario, machine, medium, variation, base, out)


@command(paper=_PAPER)
def release(
    c: Context,
    scenario: Sequence[str] = (),
    machine: Sequence[str] = (),
    medium: Sequence[str] = (),
    variation: Sequence[str] = (),
    base: str = "",
    out: str = IMAGES,
    paper: str = "a4",
) -> None:
    """Make a zip to publish, with the page, images, your README, map, PDF and manual; and one for itch.io."""
    from pipeline.cli.commands.release import run

    run(scenario, machine, medium, variation, base, paper, out)


@command(image="A disk or tape image: draws its saved games, or else its scenario.")
def preview(
    c: Context,
    scenario: Sequence[str] = (),
    image: str = "",
    machine: Sequence[str] = (),
    variation: Sequence[str] = (),
    out: str = IMAGES,
) -> None:
    """Draw the whole map, with its units and objectives, and the title, as each machine shows them."""
    from pipeline.cli.commands.preview import run

    run(scenario, image, machine, variation, out)


@command(
    variation="A variation, or several joined by +, to compare with the base. Repeats.",
    games="How many games of each; default: 100, or 1 with --trace.",
    seed="The first game's seed, up to 65535; default: 1.",
    players="Who plays each side: computer, easy, hard, passive or random; default: computer,computer.",
    sweep="A setting or table.column, and a range to play: last_turn=10:20:2, battalions.strength=50%:150%.",
    where="The rows that --sweep changes, as in side=axis. Repeats; default: all.",
    trace="Log the orders, dice, fights and losses of each game.",
    out=f"The folder for the HTML report; default: {IMAGES}.",
)
def playtest(
    c: Context,
    scenario: Sequence[str] = (),
    variation: Sequence[str] = (),
    games: str = "",
    seed: str = "1",
    players: str = "computer,computer",
    sweep: str = "",
    where: Sequence[str] = (),
    trace: bool = False,
    json: bool = False,
    out: str = IMAGES,
) -> None:
    """Play games with the real engine, and report the balance, what each unit did, and why."""
    from pipeline.cli.commands.playtest import run

    run(scenario, variation, games, seed, players, sweep, where, trace, json, out)


@command(paper=_PAPER)
def print_(
    c: Context,
    scenario: Sequence[str] = (),
    variation: Sequence[str] = (),
    paper: str = "a4",
    out: str = IMAGES,
) -> None:
    """Write a PDF to print: the numbered map, the counters, the tables, the turn track and the briefing."""
    from pipeline.cli.commands.printing import run

    run(scenario, variation, paper, out)


# Every task above this line is collected.
namespace = Collection(*(value for value in list(globals().values()) if isinstance(value, Command)))
program = Hexpress(version=__version__, namespace=namespace, name="Hexpress", binary="hexpress")

"""A scenario folder, read and checked: what the rest of the pipeline calls."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pipeline.model.findings import Findings, TooManyErrors, allowed, quoted, refusal, shown
from pipeline.model.hexmap import HexMap
from pipeline.model.scenario import Scenario
from pipeline.scenario.checks import cross_check
from pipeline.scenario.files import DESCRIPTION, MAP_TEXT, child, files_in
from pipeline.scenario.read.description import Description, read_description
from pipeline.scenario.read.map_text import read_map_text
from pipeline.scenario.read.records import Record
from pipeline.scenario.read.strays import DESCRIPTION_MARK, MAP_MARK, misnamed, report_stray_files
from pipeline.scenario.read.tables import read_tables
from pipeline.scenario.read.variations import apply_variation, open_variation, variation_files
from pipeline.support.errors import HexpressError, Place, Problem, ProblemsError
from pipeline.support.resources import FIXTURES

Edit = Callable[[Scenario, Findings], None]
_Placed = dict[str, list[Record]]  # the objects on a map, by table


def bundled_names() -> list[str]:
    """The scenarios that come with Hexpress."""
    return sorted(path.parent.name for path in FIXTURES.glob(f"*/{DESCRIPTION}"))


def find_scenario(name_or_folder: str) -> Path:
    """A folder that holds scenario.toml, else a bundled scenario."""
    path = Path(name_or_folder)
    try:
        folder = path.parent if path.name.lower() == DESCRIPTION else path
        if name_or_folder and child(folder, DESCRIPTION).is_file():
            return folder
        is_folder = bool(name_or_folder) and folder.is_dir()
    except OSError as error:
        raise HexpressError(f"{quoted(name_or_folder)} cannot be read: {error.strerror}") from error
    if name_or_folder.lower() in bundled_names():
        return FIXTURES / name_or_folder.lower()
    if is_folder and (stray := misnamed(folder, DESCRIPTION_MARK)):
        raise HexpressError(f"{stray}: is not read; save it as {folder / DESCRIPTION}")
    if is_folder:
        raise HexpressError(f"{folder}: has no {DESCRIPTION}; `new` starts a scenario")
    here = sorted(found.parent.name for found in Path().glob(f"*/{DESCRIPTION}"))
    choices = allowed(name_or_folder, dict.fromkeys([*here, *bundled_names()]))
    advice = "; for the one that you are in, give `.`" if Path(DESCRIPTION).is_file() else ""
    raise HexpressError(
        f"no scenario {quoted(name_or_folder)}; {choices}, or a folder that holds {DESCRIPTION}{advice}"
    )


def template_folder(rules: str) -> Path:
    """A rule set's small, commented scenario."""
    return FIXTURES / "templates" / rules


def variation_names(folder: Path) -> list[str]:
    """A scenario's variations, in alphabetical order."""
    return list(variation_files(folder))


def map_files(folder: Path) -> list[Path]:
    """The files that are, or claim to be, the scenario's map."""
    named = (MAP_TEXT, "map.json")
    return [p for p in files_in(folder) if p.name.lower() in named or p.suffix.lower() in (".tmx", ".tmj")]


def _read_map(folder: Path, description: Description, findings: Findings) -> tuple[HexMap, _Placed]:
    files = map_files(folder)
    if not files and (stray := misnamed(folder, MAP_MARK)):
        raise refusal(Place(shown(stray)), f"is not read, but seems meant as the map; save it as {MAP_TEXT}")
    if not files:
        raise refusal(Place(shown(folder)), f"has no map; it needs {MAP_TEXT}, or a Tiled map (.tmx or .tmj)")
    if len(files) > 1:
        raise refusal(Place(shown(files[1])), f"is a second map, beside {files[0].name}; keep one of the two")
    if files[0].name.lower() == MAP_TEXT:
        return read_map_text(files[0], findings, description.rules.board, description.georeference), {}
    from pipeline.scenario.read.tiled.reading import read_tiled_map

    try:
        return read_tiled_map(files[0], description.rules, description.spelling, findings)
    except ProblemsError:  # its objects are lost too
        findings.incomplete.update(placed.table for placed in description.rules.placed)
        raise


def _read(folder: Path, findings: Findings) -> Scenario:
    description = read_description(child(folder, DESCRIPTION), findings)
    rules, hex_map = description.rules, HexMap(0, 0, {}, description.rules.board)
    placed: _Placed = {}
    with findings.at(Place(shown(folder)), "map"):
        hex_map, placed = _read_map(folder, description, findings)
    hex_map.georeference = description.georeference
    if not hex_map.hexes:
        findings.incomplete.add("map size")
    tables = read_tables(folder, rules, description.spelling, placed, hex_map, findings)
    report_stray_files(folder, findings)
    return Scenario(rules, description.prose, hex_map, {"settings": [description.settings], **tables}, folder)


def _vary(scenario: Scenario, folder: Path, variation: str, findings: Findings) -> None:
    names = sorted({name.strip() for name in variation.split("+")})
    for name in names:
        with findings.at(Place(shown(folder))):
            apply_variation(scenario, open_variation(folder, name, findings), findings, names)
    scenario.prose.variation = "+".join(sorted({*names, *scenario.prose.variation.split("+")} - {""}))


def check_scenario(folder: Path, variation: str = "") -> tuple[Scenario | None, list[Problem]]:
    """The scenario, unless it has errors, and all its errors, warnings and notes."""
    findings = Findings()
    scenario = read_scenario(folder, variation, findings)
    return None if findings.errors else scenario, findings.in_order()


def read_scenario(
    folder: Path, variation: str, findings: Findings, edit: Edit | None = None
) -> Scenario | None:
    """As much of the scenario as can be read, in spite of its errors. `edit` comes after the variations."""
    with suppress(TooManyErrors), findings.at(Place(shown(folder))):
        scenario = _read(folder, findings)
        if variation:
            _vary(scenario, folder, variation, findings)
        if edit:
            edit(scenario, findings)
        cross_check(scenario, findings)
        scenario.faulty = findings.errors > 0
        return scenario
    return None


def load_scenario(folder: Path, variation: str = "") -> Scenario:
    """The scenario, with its variations ("a+b") applied. Raises ProblemsError with all its errors."""
    scenario, problems = check_scenario(folder, variation)
    if scenario is None:
        raise ProblemsError(problem for problem in problems if problem.severity == "error")
    return scenario

"""`preview`: pictures of the whole map, as each machine shows it."""

from collections.abc import Sequence
from pathlib import Path

from PIL.Image import Image

from pipeline.art.graphics import Graphics
from pipeline.art.packing import pack_art, pack_title
from pipeline.art.plans import draw_plans
from pipeline.art.png import png_bytes
from pipeline.art.preview import draw_opening, draw_position
from pipeline.build import batch
from pipeline.build.outputs import write_outputs
from pipeline.build.saves import variation_of
from pipeline.cli.commands import options
from pipeline.layout.saves import unpack_save
from pipeline.layout.scenario import pack_scenario, unpack_scenario
from pipeline.machines import Machine
from pipeline.machines.media import read_image, target_of
from pipeline.model.image import AUTOSAVE
from pipeline.model.plans import PLANS
from pipeline.model.scenario import Scenario
from pipeline.scenario.checks import require_sound
from pipeline.support.errors import HexpressError, naming


def run(
    scenario: Sequence[str], image: str, machine: Sequence[str], variation: Sequence[str], out: str
) -> None:
    machines, folder = options.chosen_machines(machine), options.out_folder(out)
    if image and (scenario or machine or variation):
        raise HexpressError("--image has its own scenario, machine and variation; leave those flags out")
    if image:
        paths = _preview_image(Path(image), folder)
    else:
        checked = batch.check_all(options.chosen_scenarios(scenario, variation), ())
        paths = [path for item in checked for path in write_previews(item.scenario, machines, folder)]
    print(*paths, sep="\n")


def write_previews(scenario: Scenario, machines: Sequence[Machine], folder: Path) -> list[Path]:
    """Write <name>.<machine>.png, the map, its .title.png and any .plans.png, for each machine."""
    packed, pictures = pack_scenario(scenario), dict[str, Image]()
    for graphics in (machine.graphics for machine in machines):
        art, title = pack_art(scenario, graphics), pack_title(scenario, graphics)
        pictures |= _pictures(graphics, packed, art, title, scenario)
        if scenario.tables.get(PLANS):
            pictures[f"{graphics.name}.plans.png"] = draw_plans(graphics, scenario)
    return _write(pictures, scenario.stem, folder, scenario.folder)


def _preview_image(path: Path, folder: Path) -> list[Path]:
    """Draw each saved game. The opening shows every unit, so it is drawn only for an image that has none."""
    contents, graphics = read_image(path), target_of(path).machine.graphics
    with naming(path):
        require_sound(unpack_scenario(contents.scenario))
        pictures = (
            {} if contents.saves else _pictures(graphics, contents.scenario, contents.art, contents.title)
        )
    if not contents.saves:
        return _write(pictures, path.stem, folder)
    from pipeline.build.position import position  # whose runner is slow to import

    faults = []
    for slot, save in sorted(contents.saves.items()):
        try:
            names = variation_of(unpack_save(save), contents) or ""
            require_sound(unpack_scenario(packed := contents.editions[names]))
            layers, caption = position(packed, save)
            place = "The autosave" if slot == AUTOSAVE else f"Slot {slot}"
            heading = f"{place}, with {names}." if names else f"{place}."
            picture = draw_position(graphics, packed, contents.art, layers, f"{heading} {caption}")
            pictures[f"{graphics.name}.slot{slot}.png"] = picture
        except HexpressError as error:
            faults.append(f"{path}: slot {slot}: {error}")
    paths = _write(pictures, path.stem, folder)
    if faults:
        raise HexpressError("\n".join([*faults, *(f"{each}: was drawn" for each in paths)]))
    return paths


def _pictures(
    graphics: Graphics, packed: bytes, art: bytes, title: bytes, source: Scenario | None = None
) -> dict[str, Image]:
    return {
        f"{graphics.name}.png": draw_opening(graphics, packed, art, source),
        f"{graphics.name}.title.png": graphics.title_screen(title).enlarged(),
    }


def _write(pictures: dict[str, Image], stem: str, folder: Path, source: Path | None = None) -> list[Path]:
    files = {f"{stem}.{ending}": png_bytes(picture) for ending, picture in pictures.items()}
    if files:
        write_outputs(folder, files, source)
    return [folder / name for name in files]

"""`upgrade`: an image's own scenario and saved games, on today's engine."""

from dataclasses import replace
from pathlib import Path

from pipeline import __version__
from pipeline.art.sheets import renewed_art
from pipeline.build.bases import age, current_engine
from pipeline.build.outputs import write_outputs
from pipeline.build.revisions import with_current_rules
from pipeline.build.saves import adapted, migrated, rules_of_save
from pipeline.cli.commands import options
from pipeline.layout.envelope import SCENARIO
from pipeline.layout.saves import pack_save, unpack_save
from pipeline.layout.scenario import pack_scenario, rules_crc, rules_of, unpack_scenario
from pipeline.machines import Target
from pipeline.machines.media import disk_for, image_bytes, tape_for
from pipeline.machines.scan import Scan, game_in, scan
from pipeline.model.image import Contents
from pipeline.model.scenario import contradictions_refused
from pipeline.support.errors import HexpressError, naming

Made = dict[str, tuple[bytes, str]]  # each file's bytes, and what to say of it, by its name


def run(image: str, out: str) -> None:
    path = Path(options.required("image", image, "a disk or tape image"))
    folder, old = options.out_folder(out), image_bytes(path)
    if (folder / path.name).exists() and (folder / path.name).samefile(path):
        raise HexpressError(f"--out: {folder} holds the original, which stays as it is; give another folder")
    found = scan(path, old)
    found.tell_damage(path)
    with naming(path):
        made = _upgraded(path, old, found)
    write_outputs(folder, {name: data for name, (data, _) in made.items()}, path)
    for name, (_, words) in made.items():
        print(f"{folder / name}: {words}")


def _repacked(packed: bytes) -> bytes:
    """A scenario keeps its rules CRC, by which the games on its cassettes and on other disks know it."""
    scenario = with_current_rules(unpack_scenario(packed))
    if rules_of(packed) == scenario.rules and packed[len(SCENARIO.magic)] == SCENARIO.version:
        return packed
    with contradictions_refused():
        return pack_scenario(scenario, rules_crc(packed))


def _renewed(before: Contents, target: Target) -> Contents:
    if age(before.engine.descriptor) < 0:
        raise HexpressError(
            f"is of release {before.engine.descriptor.release}, which is later than this, {__version__}"
        )
    scenario, menu = with_current_rules(unpack_scenario(before.scenario)), before.menu
    if menu:
        menu = replace(menu, editions=tuple((choice, _repacked(each)) for choice, each in menu.editions))
    art = renewed_art(before.art, scenario, target.machine.graphics)
    engine = current_engine(scenario.rules, target)
    return replace(before, engine=engine, scenario=_repacked(before.scenario), art=art, saves={}, menu=menu)


def _engines(before: Contents) -> str:
    return f"has the engine of {__version__}, in place of {before.engine.descriptor.release}"


def _upgraded(path: Path, old: bytes, found: Scan) -> Made:
    """The image, if it is sound, and a file for each game that is not in one of its slots."""
    before, target, made = found.contents, found.target, Made()
    games = {number: game.data for number, game in found.games.items() if not game.stale}
    for number in found.games:
        found.tell_doubt(path, number)
    if before and target and found.is_disk:
        made[path.name] = _disk(path, old, replace(before, saves=found.saves), target)
        games = {number: game for number, game in games.items() if number not in found.saves}
    elif before and target:
        made[path.name] = tape_for(target).write(_renewed(before, target)), _engines(before)
    elif found.is_disk:
        print(f"{path}: only its saved games are upgraded; `mail` them to a newly built disk")
        if found.hall:
            print(f"{path}: its Hall of Valor stays there; `data` carries it to a disk that replaces it")
    alone = len(games) == 1 and not made and not found.is_disk
    for number, game in games.items():
        try:
            rules = rules_of_save(save := unpack_save(game))
            game = pack_save(migrated(save, rules, rules.state_version))
        except HexpressError as error:
            if alone:
                raise
            print(f"{path}: its game {number} is left out: {error}")
            continue
        name = path.name if alone else f"{path.stem}-game{number}{'.sav' if found.is_disk else path.suffix}"
        if target and not found.is_disk:
            made[name] = (
                tape_for(target).saved_tape(game),
                f"holds saved game {number}, for the upgraded tape",
            )
        else:
            made[name] = game, f"holds saved game {number}"
    if not made:
        raise HexpressError("holds nothing that can be upgraded")
    return made


def _disk(path: Path, old: bytes, before: Contents, target: Target) -> tuple[bytes, str]:
    disk, after, saves = disk_for(target), _renewed(before, target), {}
    for slot, save in before.saves.items():
        try:
            saves[slot] = adapted(save, before, after)
        except HexpressError as error:
            print(f"{path}: {game_in(slot)} is copied as it is, and will not load: {error}")
            saves[slot] = save
    image = disk.with_files_of(disk.write(replace(after, saves=saves)), old)
    games = f"; slots in use: {', '.join(map(str, saves))}" if saves else ""
    hall = "; it keeps its Hall of Valor" if after.hall else ""
    return disk.in_form_of(image, old), _engines(before) + games + hall

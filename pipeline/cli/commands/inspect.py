"""`inspect`: listing what an image holds, or writing one section of it."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from rich.table import Column

from pipeline.build.output_folder import sha256
from pipeline.build.outputs import write_outputs
from pipeline.build.report import offered
from pipeline.build.saves import variation_of
from pipeline.cli.commands import options
from pipeline.layout.hall import results
from pipeline.layout.saves import digest, unpack_save
from pipeline.layout.scenario import rules_crc, split_sections, unpack_scenario
from pipeline.machines import media
from pipeline.machines.media import ENDINGS, SPACE_UNITS, image_bytes
from pipeline.machines.rescue import Game
from pipeline.machines.scan import Scan, scan
from pipeline.model.image import AUTOSAVE, Contents
from pipeline.support.errors import HexpressError, naming
from pipeline.support.text_tables import text_table

Report = dict[str, Any]


def run(image: str, as_json: bool, section: str, out: str) -> None:
    path = Path(options.required("image", image, "a disk or tape image"))
    if section or out:
        options.required("section", section, "the name of the section to write to --out")
        options.required("out", out, "the file to write the section to")
    found = scan(path, file := image_bytes(path))
    with naming(path):
        sections = _sections(found.contents) if found.contents else {}
        sections |= {f"save{number}": game.data for number, game in found.games.items()}
        report = _report(path, file, found, sections)
    if section:
        if not as_json:
            found.tell_damage(path)
            for number in (n for n in found.games if section.lower() == f"save{n}"):
                found.tell_doubt(path, number)
        data = sections[options.one_of("section", section, list(sections))]
        _write_section(Path(out), data)
    if as_json:
        print(json.dumps(report, indent=2))
    elif section:
        print(f"{out}: {len(data)} bytes")
    else:
        print(_text(report))


def _write_section(path: Path, data: bytes) -> None:
    if path.suffix.lower() in ENDINGS:
        raise HexpressError(f"--out: {path} is the name of an image; give one such as {path.stem}.bin")
    if not path.name or path.is_dir():
        raise HexpressError(f"--out: {path} is a folder; give a file")
    # A section has a fixed size, or begins with a magic or a name.
    write_outputs(
        path.parent, {path.name: data}, seems_ours=lambda _, old: len(old) == len(data) or old[:4] == data[:4]
    )


def _sections(contents: Contents) -> dict[str, bytes]:
    return {
        "descriptor": contents.engine.descriptor.text(),
        "scenario": contents.scenario,
        **split_sections(contents.scenario),
        "art": contents.art,
        "title": contents.title,
    }


def _save(slot: int, game: Game, contents: Contents | None) -> Report:
    entry = {
        "slot": slot,
        "variation": None,
        "state_version": None,
        "digest": None,
        "problem": None,
        "doubt": game.doubt or None,
    }
    try:
        save = unpack_save(game.data)
    except HexpressError as error:
        return entry | {"problem": str(error)}
    entry["variation"] = variation_of(save, contents) if contents else None
    if contents and entry["variation"] is None:
        entry["problem"] = "it is a game of another scenario"
    return entry | {"state_version": save.state_version, "digest": digest(save.state)}


def _scenario(contents: Contents) -> Report:
    scenario, menu = unpack_scenario(contents.scenario), contents.menu
    return {
        "name": scenario.prose.name,
        "variation": scenario.prose.variation,
        "variations": {offer.name: offer.description for offer in menu.offers} if menu else {},
        "choices": {
            names: f"{rules_crc(packed):08x}" for names, packed in contents.editions.items() if names
        },
        "title": scenario.prose.title,
        "author": scenario.prose.author,
        "version": scenario.prose.version,
        "sides": list(scenario.prose.sides),
        "columns": scenario.map.columns,
        "rows": scenario.map.rows,
        "rules_crc": f"{rules_crc(contents.scenario):08x}",
        "free_capacity": contents.engine.descriptor.capacity - len(contents.scenario),
    }


def _report(path: Path, data: bytes, found: Scan, sections: dict[str, bytes]) -> Report:
    target, contents, space = found.target, found.contents, None
    if target:
        with suppress(HexpressError):
            space = {**media.space(target, data), "unit": SPACE_UNITS[target.medium]}
    games = {number: _save(number, game, contents) for number, game in found.games.items()}
    return {
        "image": str(path),
        "format": target and target.extension,
        "machine": target and target.machine.name,
        "medium": target and target.medium,
        "size": len(data),
        "sha256": sha256(data),
        "space": space,
        "descriptor": contents and vars(contents.engine.descriptor),
        "scenario": contents and _scenario(contents),
        "sections": {name: len(section) for name, section in sections.items()},
        "saves": [games.pop(number) for number in found.saves],
        "other_games": list(games.values()),
        "hall": [result._asdict() for result in results(found.hall)],
        "damage": found.damage,
    }


def _menu_rows(variations: dict[str, str], choices: list[str]) -> list[tuple[str, str]]:
    rows = [("Offers", offered(choices))] if choices else []
    rows += [("", ": ".join(filter(None, variation))) for variation in variations.items()]
    if len(variations) < len(choices) < 2 ** len(variations) - 1:
        rows.append(("Combines", ", ".join(choices[len(variations) :])))
    return rows


def _text(report: Report) -> str:
    scenario, engine, space = report["scenario"], report["descriptor"], report["space"]
    kind = f"{report['medium']} for {report['machine']}" if report["medium"] else "saved game"
    rows = [("Image", f"{report['image']}, a {kind}"), ("SHA-256", report["sha256"])]
    if space:
        rows.append(("Space", f"{space['used']} {space['unit']} used, {space['free']} free"))
    if scenario:
        stem = "+".join(filter(None, (scenario["name"], scenario["variation"])))
        rows += [
            (
                "Engine",
                f"{engine['rules']}, release {engine['release']}, {engine['free_ram']} bytes of RAM free",
            ),
            ("Scenario", f"{stem}: {scenario['title']}, {scenario['columns']} by {scenario['rows']} hexes"),
            *((key.capitalize(), scenario[key]) for key in ("author", "version") if scenario[key]),
            ("Capacity", f"{engine['capacity']} bytes, {scenario['free_capacity']} free"),
        ]
        rows += _menu_rows(scenario["variations"], list(scenario["choices"]))
    rows += [("Damage", line) for line in report["damage"]]
    for key, label in ("saves", "Slot" if report["medium"] == "disk" else "Game"), ("other_games", "Game"):
        for save in report[key]:
            facts = (
                "the autosave" if (label, save["slot"]) == ("Slot", AUTOSAVE) else None,
                save["digest"] and f"digest {save['digest']}",
                save["variation"] and f"with {save['variation']}",
                save["problem"],
                save["doubt"] and f"it {save['doubt']}",
            )
            rows.append((f"{label} {save['slot']}", "; ".join(filter(None, facts))))
    sides = scenario["sides"] if scenario else ("first side", "second side")
    for each in report["hall"]:
        result = f"a victory of level {each['victory']} by {each['lead']} points, with seed {each['seed']}"
        rows.append(
            ("Hall", f"{each['level']}, {sides[each['side']]}, {each['place']}. {each['name']}: {result}")
        )
    sections = [("Section", "Bytes"), *((name, str(size)) for name, size in report["sections"].items())]
    sizes = text_table(sections, Column(min_width=12), Column(justify="right", min_width=6))
    return f"{text_table(rows, Column(min_width=8))}\n\n{sizes}"

"""docs/tutorial.md, followed step by step, makes the bundled scenario `bastogne`."""

import re
import shlex

from PIL import Image

from pipeline.art.palette import Paint
from pipeline.build.image import press
from pipeline.layout.scenario import pack_scenario
from pipeline.machines import TARGETS
from pipeline.model.hexmap import Side
from pipeline.scenario.folder import find_scenario, load_scenario
from pipeline.support.resources import DOCS
from tests.harness.events import Battle
from tests.harness.folders import packed

BLOCK = re.compile(r"(.*?)^```(\w+)\n(.*?)^```$", re.DOTALL | re.MULTILINE)  # with the prose before it


def paint(folder, paragraph, pixels):
    path = folder / re.search(r"Open `(\S+)`", paragraph)[1]
    left, top = map(int, re.search(r"from (\d+),(\d+)", paragraph).groups())
    sheet = Image.open(path)
    for y, line in enumerate(pixels.split()):
        for x, mark in enumerate(line):
            sheet.putpixel((left + x, top + y), {"#": Paint.BLACK, "W": Paint.WHITE}[mark])
    sheet.save(path)


def test_the_tutorial_makes_bastogne(hexpress, tmp_path, stand_in_emulators):
    hexpress("build", "--scenario", "bastogne")  # the bundled one, as in a checkout
    text = (DOCS / "tutorial.md").read_text()
    blocks = BLOCK.findall(text)
    assert 2 * len(blocks) == text.count("```")
    for prose, kind, body in blocks:
        paragraph = prose.strip().rpartition("\n\n")[2]
        if kind == "pixels":
            paint(tmp_path, paragraph, body)
        elif kind != "sh":
            path, mode = tmp_path / paragraph.split("`")[1], "a" if paragraph.startswith("Add to") else "w"
            with path.open(mode) as file:
                file.write(body)
        for line in body.splitlines() if kind == "sh" else ():
            (program, *words), fault = shlex.split(line, comments=True), line.partition("# fails: ")[2]
            if program == "rm":
                (tmp_path / words[0]).unlink()
            else:
                assert program == "hexpress"
                assert fault in hexpress(*words, code=1 if fault else 0).err

    bundled, variation = (load_scenario(find_scenario("bastogne"), name) for name in ("", "early-relief"))
    bundled.prose.name, variation.prose.name = "my-bastogne", "bastogne-tiled"
    for target in TARGETS:
        assert (tmp_path / f"images/my-bastogne.{target.extension}").read_bytes() == press(bundled, target)
    assert packed(tmp_path / "bastogne-tiled", "early-relief") == pack_scenario(variation)
    assert (tmp_path / "images/my-bastogne.zip").is_file()
    maleme = load_scenario(tmp_path / "maleme")
    assert any(Side.BRIDGE in h.sides for h in maleme.map.hexes.values())
    assert any(Battle(maleme, seed, ("computer", "computer")).until().fired for seed in range(1, 21))
    assert stand_in_emulators.read_text().startswith("x64sc ")

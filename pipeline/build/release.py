"""A release: a scenario's images and all that a player needs with them, in a zip that is always the same."""

import io
import textwrap
import zipfile
from collections.abc import Collection, Mapping, Sequence

from pipeline.build.manual import manual, read_resource
from pipeline.build.output_folder import Pressed, sha256
from pipeline.build.readme import readme_files
from pipeline.machines import MACHINE_NAMED
from pipeline.model.scenario import Scenario
from pipeline.support.resources import LICENCE

_EPOCH = (1980, 1, 1, 0, 0, 0)  # the earliest date that a zip can hold
_UNIX, _READABLE_FILE = 3, 0o100644
_WIDTH = 78


def _wrapped(text: str) -> str:
    return "\n\n".join(textwrap.fill(paragraph, _WIDTH) for paragraph in text.split("\n") if paragraph)


def media_of(images: Sequence[Pressed]) -> dict[str, str]:
    """What each image is, by its name."""
    return {i.name: f"{MACHINE_NAMED[i.entry['machine']].title}: {i.entry['medium']}" for i in images}


def _introduction(editions: Sequence[Scenario], images: Sequence[Pressed], names: Collection[str]) -> str:
    prose = editions[0].prose
    files = {"README.md": "The designer's notes"} if "README.md" in names else {}
    files |= {name: "The game: open it in a browser" for name in names if name.endswith(".html")}
    files |= media_of(images)
    for edition in editions:
        files[f"{edition.stem}.png"] = "The map"
        files[f"{edition.stem}.pdf"] = "The game on paper, with both sides' secrets"
    files |= {
        "loading.md": "How to load the game, in an emulator or on the machine itself",
        "playing.md": "Keys, menus and saved games",
        "link.md": "Live play, by cable or modem",
        f"{editions[0].rules.name}.md": "The rules",
        "CREDITS.txt": "Who made it",
        "LICENSE.txt": "The licence of the engine and of the default art",
        "SHA256SUMS": "Checksums, for `sha256sum -c`",
    }
    width = max(map(len, files)) + 2
    listing = "\n".join(f"{name:<{width}}{meaning}" for name, meaning in files.items())
    heading = "\n".join(filter(None, (prose.title, prose.subtitle, prose.byline)))
    return "\n\n".join(filter(None, (heading, _wrapped(prose.briefing), listing))) + "\n"


def _credits(editions: Sequence[Scenario], images: Sequence[Pressed]) -> str:
    releases = ", ".join(sorted({image.entry["release"] for image in images}))
    credits = dict.fromkeys(text for each in editions for text in (each.prose.byline, each.prose.credits))
    return _wrapped("\n".join([*credits, f"The engine is from Hexpress {releases}; see LICENSE.txt."])) + "\n"


def bundle(editions: Sequence[Scenario], images: Sequence[Pressed], papers: Mapping[str, bytes]) -> bytes:
    """The zip of one scenario, in one or more variations. `papers` has the map, PDF and page of each."""
    first = editions[0]
    files = {image.name: image.data for image in images} | dict(papers) | manual(first.rules.name)
    files |= {"CREDITS.txt": _credits(editions, images).encode(), "LICENSE.txt": read_resource(LICENCE)}
    files |= readme_files(first.folder, files)
    introduction = _introduction(editions, images, files)
    files["CONTENTS.txt" if "README.txt" in files else "README.txt"] = introduction.encode()
    files["SHA256SUMS"] = "".join(f"{sha256(files[name])}  {name}\n" for name in sorted(files)).encode()
    return _zipped(files, f"{first.prose.name}/")


def itch_bundle(editions: Sequence[Scenario], images: Sequence[Pressed], pages: Mapping[str, bytes]) -> bytes:
    """A game for itch.io, which opens the index.html at the top of a zip, and serves the files beside it."""
    files = {image.name: image.data for image in images} | {"index.html": pages[f"{editions[0].stem}.html"]}
    files["loading.md"] = manual(editions[0].rules.name)["loading.md"]
    return _zipped({**pages, **files} if len(pages) > 1 else files)


def _zipped(files: Mapping[str, bytes], folder: str = "") -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in sorted(files):
            member = zipfile.ZipInfo(folder + name, _EPOCH)
            member.create_system, member.external_attr = _UNIX, _READABLE_FILE << 16
            archive.writestr(member, files[name], zipfile.ZIP_DEFLATED)
    return packed.getvalue()

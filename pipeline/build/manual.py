"""The manual of a release: the project's own pages, without what only its scenarios or its commands need.

A page loses the sections in LEFT_OUT and its screenshots, and then each sentence, row of a table and example
that names a bundled scenario or a command. A heading with nothing left under it goes too.
"""

import re
import textwrap
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from pipeline.scenario.files import DESCRIPTION
from pipeline.support.errors import HexpressError
from pipeline.support.resources import DOCS, FIXTURES, LOADING_NOTES

LEFT_OUT = (
    "In a playtest", "Balance", "Figures", "Getting a saved game back", "Going on under a later release",
)  # fmt: skip
_LINK = re.compile(r"(!?)\[([^\]]*)\]\((?!\w+:)([^)#\s]*)(#[^)\s]*)?\)")  # to a file, or within the page
_TASKS = (
    "build|check|data|extract|inspect|mail|new|play|playtest|preview|print|release|upgrade|verify|watch|web"
)
_COMMAND = rf"(?<!\w)(hexpress|invoke|\./run) [a-z]|`({_TASKS})[` ]|\btests/"
_MEASURED = r"\bseeds \d"  # a paragraph with this tells how our scenarios play
_FOR_MODDERS = rf"{_MEASURED}|\bbundled scenario|^!\[|\]\((commands|performance|testing)\.md"
_BLOCK = re.compile(r"(?ms)^```.*?^```|^#[^\n]*|(?:^(?!#|```)[^\n]+\n?)+")
_ITEM = re.compile(r"(?m)^(?=(?:[-*]|\d+\.) )")
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z`*\[])")
_WIDTH = 110


def read_resource(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise HexpressError(
            f"{path}: belongs in the release, but cannot be read: {error.strerror}"
        ) from error


@cache
def _ours() -> re.Pattern[str]:
    """Finds a bundled scenario's name or title, a command, and what else is said to modders alone."""
    bundled = [tomllib.loads(read_resource(path).decode()) for path in FIXTURES.glob(f"*/{DESCRIPTION}")]
    names = [rf"`{re.escape(each['name'])}[`+]|\b{re.escape(each['title'])}\b" for each in bundled]
    return re.compile("|".join([*names, _COMMAND, _FOR_MODDERS]))


def _is_ours(text: str) -> bool:
    return bool(_ours().search(" ".join(text.split())))


def _kept(block: str) -> str:
    """What a release keeps of an example, a table, a list or a paragraph."""
    if not _is_ours(block):
        return block
    if block.startswith("|"):
        lines = block.splitlines()
        rows = [row for row in lines[2:] if not _is_ours(row)]
        return "\n".join([*lines[:2], *rows]) if rows and not _is_ours(lines[0]) else ""
    if block.startswith("```") or re.search(_MEASURED, " ".join(block.split())):
        return ""
    items = []
    for item in filter(None, _ITEM.split(block)):
        bullet = item.split()[0] + " " if _ITEM.match(item) else ""
        sentences = _SENTENCE_END.split(" ".join(item.removeprefix(bullet).split()))
        if words := " ".join(sentence for sentence in sentences if not _is_ours(sentence)):
            items.append(
                textwrap.fill(
                    bullet + words, _WIDTH, subsequent_indent=" " * len(bullet), break_on_hyphens=False
                )
            )
    return "\n".join(items)


def _level(block: str) -> int:
    """Of a heading; 0 for any other block."""
    return len(block) - len(block.lstrip("#"))


def _in_kept_sections(page: str) -> Iterator[str]:
    skipped = 0  # the level of the section that is being left out
    for block in map(str.rstrip, _BLOCK.findall(page)):
        if (level := _level(block)) and (not skipped or level <= skipped):
            skipped = level * (block[level:].strip() in LEFT_OUT or _is_ours(block))
        if not skipped:
            yield block


def for_players(page: str) -> str:
    """A page of Markdown, without what is ours alone."""
    blocks: list[str] = []  # from the last
    lost = False  # whether the block after this one has gone
    for block in reversed(list(_in_kept_sections(page))):
        kept = _kept(block)
        is_bare = _level(block) and (not blocks or 0 < _level(blocks[-1]) <= _level(block))
        if lost and kept.endswith(":"):  # its last sentence led to that block
            kept = " ".join(_SENTENCE_END.split(kept)[:-1])
        if not (lost := is_bare or not kept):
            blocks.append(kept)
    return "\n\n".join(reversed(blocks)) + "\n"


def anchor_of(heading: str) -> str:
    return "#" + re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _anchors(page: str) -> set[str]:
    return {"", *map(anchor_of, re.findall(r"(?m)^#+ (.*)", page))}


def manual(rules: str) -> dict[str, bytes]:
    """The pages by their names in a release. A link to what is not among them becomes plain text."""
    sources = {
        "loading.md": LOADING_NOTES,
        "playing.md": DOCS / "playing.md",
        "link.md": DOCS / "link.md",
        f"{rules}.md": DOCS / f"{rules}.md",
    }
    pages = {name: for_players(read_resource(path).decode()) for name, path in sources.items()}
    names = {path.resolve(): name for name, path in sources.items()}

    def relinked(name: str) -> bytes:
        def relink(link: re.Match[str]) -> str:
            target = names.get((sources[name].parent / link[3]).resolve()) if link[3] else name
            if target is None or (anchor := link[4] or "") not in _anchors(pages[target]):
                return link[2]
            return f"[{link[2]}]({target if link[3] else ''}{anchor})"

        return _LINK.sub(relink, pages[name]).encode()

    return {name: relinked(name) for name in pages}

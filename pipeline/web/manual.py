"""The manual of a release, as HTML within one page."""

import re
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markupsafe import Markup

from pipeline.build.manual import anchor_of, manual


def _id(page: str, anchor: str) -> str:
    return f"{page.removesuffix('.md')}-{anchor.removeprefix('#')}"


@cache
def manual_html(rules: str) -> Markup:
    """How to play, the rules, and how to load an image and play it live. Their links lead to one another."""
    markdown, pages = MarkdownIt("commonmark", {"html": False}).enable("table"), manual(rules)
    html = ""
    for name in ("playing.md", f"{rules}.md", "loading.md", "link.md"):
        tokens = markdown.parse(pages[name].decode())
        for token, following in pairwise(tokens):
            if token.type == "heading_open":
                token.attrSet("id", _id(name, "" if token.tag == "h1" else anchor_of(following.content)))
            for link in (child for child in token.children or () if child.type == "link_open"):
                if re.match(r"\w+:", target := str(link.attrs["href"])):
                    link.attrs.update(target="_blank", rel="noreferrer")
                else:
                    page, _, anchor = target.partition("#")
                    link.attrSet("href", f"#{_id(page or name, anchor)}")
        html += markdown.renderer.render(tokens, markdown.options, {})
    return Markup(html)

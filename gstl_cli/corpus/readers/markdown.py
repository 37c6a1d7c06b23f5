"""The prose of a Markdown file, a paragraph at a time."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from markdown_it import MarkdownIt

from gstl_cli.corpus import limits
from gstl_cli.corpus.document import Paragraph
from gstl_cli.corpus.readers.html import html_paragraphs

_FRONT_MATTER = re.compile(
    r"\A(---|\+\+\+) *\n(?=#|[\w\"-]+ *[:=]).*?\n(?:\1|\.\.\.) *\n", re.DOTALL
)
_FORMULA = re.compile(r"\$\$.*?\$\$", re.DOTALL)

# Blocks first and each one's inline markup after, so that only one paragraph's tokens are held.
_BLOCKS = MarkdownIt("js-default", {"html": True}).disable("inline")
_INLINE = MarkdownIt("js-default", {"html": True})


def markdown_paragraphs(blocks: Iterable[str], source: str) -> Iterator[Paragraph]:
    """Headings, paragraphs, list items and table cells."""
    text = _FRONT_MATTER.sub(_line_ends, "".join(limits.gather(blocks, source)))
    references: dict[str, Any] = {}
    for token in _BLOCKS.parse(text, references):
        if token.map and token.type in ("inline", "html_block"):
            html = token.content
            if token.type == "inline":
                html = _INLINE.renderInline(_FORMULA.sub(_line_ends, html), references)
            yield from html_paragraphs([html], source, token.map[0] + 1)


def _line_ends(match: re.Match[str]) -> str:
    return "\n" * match.group().count("\n")

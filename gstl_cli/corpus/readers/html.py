"""The prose of an HTML page, a paragraph at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser

from gstl_cli.corpus import limits
from gstl_cli.corpus.document import Paragraph
from gstl_cli.runtime.errors import InputError


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_INLINE = _names("""a abbr b bdi bdo big cite code data del dfn em font i img ins kbd mark math nobr
    q rp rt ruby s samp small span strike strong sub sup svg time tt u var wbr""")
# `sup` holds footnote marks and exponents, which would stick to the word before.
_NOT_PROSE = _names("""audio button canvas footer iframe math nav noscript object pre script select
    style sup svg template textarea title video xml""")
_FURNITURE_ROLES = _names("banner contentinfo navigation search")
# Skipping one of these would wait for an end tag that need never come.
_END_OPTIONAL = _names("""area base body br caption col colgroup dd dt embed head hr html img input
    li link meta optgroup option p param rp rt source tbody td tfoot th thead tr track wbr""")


def html_paragraphs(blocks: Iterable[str], source: str, line: int = 1) -> Iterator[Paragraph]:
    """The paragraphs of HTML that starts on `line`."""
    parser, unanswered = _Prose(line), 0
    try:
        for block in blocks:
            parser.feed(block)
            unanswered = 0 if parser.paragraphs else unanswered + len(block)
            if unanswered > limits.RECORD:
                raise limits.oversized(f"{source}: the element at line {parser.getpos()[0]}")
            yield from parser.paragraphs
            parser.paragraphs.clear()
        parser.close()
    except AssertionError as error:  # How html.parser reports a broken <![ section.
        raise InputError(
            f"{source}: broken markup at line {parser.getpos()[0] + line - 1}. "
            "Mend it, or save the page as text."
        ) from error
    parser.end_paragraph()
    yield from parser.paragraphs


class _Prose(HTMLParser):
    def __init__(self, first_line: int) -> None:
        super().__init__()
        self.paragraphs: list[Paragraph] = []
        self._lines_before = first_line - 1
        self._skipping: str | None = None
        self._open_inside = Counter[str]()
        self._parts: list[str] = []
        self._start = self._line = 0
        self._gap = self._after_break = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._skipping in ("sup", "button") and tag == "p":  # It was left unclosed.
            self._skipping = None
        if self._skipping:
            self._open_inside[tag] += 1
            return
        if tag == "br" and not self._after_break:
            self._gap = self._after_break = True
        elif tag not in _INLINE:
            self.end_paragraph()
        if tag in _NOT_PROSE or (tag not in _END_OPTIONAL and _is_furniture(dict(attrs))):
            self._skipping, self._open_inside = tag, Counter()

    def handle_endtag(self, tag: str) -> None:
        if self._skipping and self._open_inside[tag]:
            self._open_inside[tag] -= 1
        elif tag not in _INLINE and tag != "br":
            # The end of a parent also ends a skipped element that was left unclosed.
            self._skipping = None
            self.end_paragraph()
        elif tag == self._skipping:
            self._skipping = None

    def handle_data(self, data: str) -> None:
        if self._skipping:
            return
        first = self.getpos()[0] + self._lines_before
        for line, text in enumerate(data.split("\n"), first):
            self._gap |= line > first or text[:1].isspace()
            if words := text.split():
                self._add(" ".join(words), line)
                self._gap, self._after_break = text[-1].isspace(), False

    def _add(self, text: str, line: int) -> None:
        if not self._parts:
            self._start = self._line = line
        elif self._gap:
            text = " " + text
        # A blank line ends nothing in HTML, so line ends are made up for one to a space.
        owed = min(max(line - self._line, 0), text.count(" "))
        self._parts.append(text.replace(" ", "\n", owed))
        self._line += owed

    def end_paragraph(self) -> None:
        if self._parts:
            self.paragraphs.append((self._start, "".join(self._parts)))
            self._parts = []


def _is_furniture(attributes: dict[str, str | None]) -> bool:
    return (
        "hidden" in attributes
        or attributes.get("role") in _FURNITURE_ROLES
        or "display:none" in (attributes.get("style") or "").replace(" ", "")
    )

"""The text of a PDF, a page at a time, without its running heads and line-end hyphens."""

import io
import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence

import pypdf

from gstl_cli.corpus.document import Paragraph
from gstl_cli.runtime.errors import InputError

_MARGIN_LINES = 2
_LONGEST_HEAD = 150
_HYPHENATED = re.compile(r"\b([^\W\d]+)-\n([^\W\d]+)")
_LAST_BREAK = re.compile(r".*(?:\n\n|[a-z]{4}[.!?]\s(?=[A-Z]))", re.DOTALL)

# pypdf remarks on every flaw that it gets round.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def pdf_paragraphs(content: bytes, source: str) -> Iterator[Paragraph]:
    """Each page's number and text. A sentence that runs over goes with the page it ends on."""
    try:
        texts = [page.extract_text() for page in pypdf.PdfReader(io.BytesIO(content)).pages]
    except pypdf.errors.FileNotDecryptedError as error:
        raise InputError(f"{source}: the PDF needs a password. Save a copy without one.") from error
    except Exception as error:  # A damaged file can raise anything from inside the parser.
        raise InputError(f"{source}: a damaged PDF ({error}). Save it again.") from error
    whole = "\n".join(texts)
    if not whole.strip():
        raise InputError(f"{source}: the PDF has no text, as in a scan. Run OCR on it first.")
    words = frozenset(re.findall(r"\w+(?:-\w+)*", _HYPHENATED.sub("", whole).lower()))
    pages = [[line.strip() for line in text.splitlines() if line.strip()] for text in texts]
    carried = ""
    for number, lines in enumerate(_without_running_heads(pages), 1):
        text = _HYPHENATED.sub(lambda match: _rejoin(match, words), carried + _lay_out(lines))
        finished = _LAST_BREAK.match(text)
        end = finished.end() if finished and number < len(pages) else len(text)
        yield number, text[:end].encode(errors="ignore").decode()
        carried = text[end:]


def _without_running_heads(pages: Sequence[list[str]]) -> Iterator[list[str]]:
    """Drop the lines near a page's edge that recur on several pages, numbers aside."""
    margins = [
        {
            position: re.sub(r"\d+", "0", line)
            for position, line in enumerate(lines)
            if min(position, len(lines) - 1 - position) < _MARGIN_LINES
            and len(line) < _LONGEST_HEAD
        }
        for lines in pages
    ]
    seen = Counter(line for margin in margins for line in set(margin.values()))
    often = 2 if len(pages) < 6 else 3
    for lines, margin in zip(pages, margins, strict=True):
        yield [line for n, line in enumerate(lines) if n not in margin or seen[margin[n]] < often]


def _lay_out(lines: Sequence[str]) -> str:
    """A PDF marks no paragraphs, but a heading or a last line stops well short of the margin."""
    full = sorted(map(len, lines))[len(lines) * 3 // 4] if lines else 0
    return "".join(
        line + ("\n\n" if len(line) < 0.6 * full and not following[:1].islower() else "\n")
        for line, following in zip(lines, [*lines[1:], ""], strict=False)
    )


def _rejoin(match: re.Match[str], words: frozenset[str]) -> str:
    """The rest of the document tells `exer-cise` from `well-known`."""
    first, second = match.group().lower().split("-\n")
    compound = f"{first}-{second}" in words or (
        first + second not in words and {first, second} <= words
    )
    return match.group().replace("-\n", "-" if compound else "")

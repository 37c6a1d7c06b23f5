"""Evidence in plain words, the same in the terminal and on the page."""

from gstl_cli.analysis.evidence import Evidence
from gstl_cli.corpus.cooccurrence import Quote

_MARGIN = 130


def counted(number: int, noun: str) -> str:
    """1 word, 2 words."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def amount(value: float) -> str:
    """A count that need not be whole, to no more digits than a reader wants."""
    return f"{value:,.0f}" if value >= 10 else f"{value:.1f}" if value >= 0.1 else "under 0.1"


def usage(count: int, expected: float) -> str:
    """A word's count beside the one that its usual meaning predicts."""
    return (
        f"{counted(count, 'use')}, where its usual sense predicts {amount(expected)} on this topic"
    )


def no_neighbours_here(evidence: Evidence) -> str:
    """Why a ranked word has no new neighbours."""
    return "no shift was fitted" if evidence.shift is None else "the same: its vector did not move"


def excerpt(quote: Quote) -> tuple[str, str, str]:
    """What comes before the word, the word, and what comes after, with long ends cut off."""
    before, after = quote.text[: quote.start], quote.text[quote.end :]
    if len(before) > _MARGIN:
        before = "… " + before[-_MARGIN:].split(" ", 1)[-1]
    if len(after) > _MARGIN:
        after = after[:_MARGIN].rsplit(" ", 1)[0] + " …"
    return before, quote.text[quote.start : quote.end], after

"""Picking the sentences that show a word's sense best."""

import math
import re
from collections.abc import Sequence

from gstl_cli.analysis.collocates import Collocate
from gstl_cli.corpus.cooccurrence import Quote
from gstl_cli.corpus.function_words import FUNCTION_WORDS

_WORD = re.compile(r"\w+(?:-\w+)*")
_CLUTTER = re.compile(r"[^\w\s,.'’-]|\d+")
_SHORTEST, _LONGEST = 9, 28
_REPEAT = 0.7


def typical_quotes(
    quotes: Sequence[Quote], company: Sequence[Collocate], count: int
) -> list[Quote]:
    """The `count` sentences that hold the word's usual company, read easily and differ most.

    Near-repeats of a chosen sentence come only when there is nothing else.
    """
    strengths = {other.word: math.sqrt(other.strength / company[0].strength) for other in company}
    capitals = [_is_capitalised(quote) for quote in quotes]
    mostly_capitals = 2 * sum(capitals) > len(quotes)
    contents, merits = [], {}
    for number, quote in enumerate(quotes):
        words = _WORD.findall(f"{quote.text[: quote.start]} {quote.text[quote.end :]}".lower())
        contents.append(set(words) - FUNCTION_WORDS)
        typicality = math.fsum(strengths.get(word, 0) for word in contents[-1])
        merits[number] = math.sqrt(0.2 + typicality) * _readability(quote.text, len(words) + 1)
        if capitals[number] != mostly_capitals:
            merits[number] /= 2

    chosen: list[Quote] = []
    while merits and len(chosen) < count:
        best = max(merits, key=merits.__getitem__)
        chosen.append(quotes[best])
        del merits[best]
        for number in merits:
            overlap = _overlap(contents[number], contents[best])
            merits[number] *= 0.01 if overlap >= _REPEAT else 1 - overlap
            if quotes[number].source == quotes[best].source:
                merits[number] *= 0.8
    return chosen


def _is_capitalised(quote: Quote) -> bool:
    return quote.start > 1 and quote.text[quote.start].isupper()


def _readability(text: str, length: int) -> float:
    """1 for a whole sentence of middling length, free of numbers and brackets; less otherwise."""
    size = min(1, length / _SHORTEST, _LONGEST / length) ** 1.5
    whole = text[0].isupper() and text.rstrip("\"'”’)").endswith((".", "?", "!"))
    return float(size) * (1 if whole else 0.6) / (1 + 2 * len(_CLUTTER.findall(text)) / length)


def _overlap(first: set[str], second: set[str]) -> float:
    return len(first & second) / max(1, min(len(first), len(second)))

"""A few words that tell a word's usual sense from its sense here."""

from collections.abc import Sequence
from dataclasses import dataclass

from gstl_cli.analysis.result import Analysis
from gstl_cli.analysis.nearby import neighbours_here, usual_neighbours
from gstl_cli.proxy.proxy import Proxy

_LENGTH = 3


@dataclass(frozen=True)
class Hint:
    """Up to three words for each sense, best first."""

    usually: tuple[str, ...]
    here: tuple[str, ...]


def hints(analysis: Analysis, proxy: Proxy, words: Sequence[str]) -> list[Hint]:
    """A hint for each of `words`, which are among `analysis.words`."""
    usual = usual_neighbours(proxy, words, _LENGTH)
    here = neighbours_here(analysis, proxy, words, _LENGTH)
    return [
        Hint(tuple(n.word for n in before), tuple(n.word for n in after))
        for before, after in zip(usual, here, strict=True)
    ]

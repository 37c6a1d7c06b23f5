"""Finding a typed word in a corpus, and saying why one is not in the ranking."""

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from gstl_cli.analysis.result import Analysis
from gstl_cli.corpus.cooccurrence import Cooccurrence
from gstl_cli.corpus.forms import stem
from gstl_cli.corpus.settings import CountSettings
from gstl_cli.corpus.tokens import sentences
from gstl_cli.corpus.vocabulary import MAX_RARE_WORDS

_SUGGESTIONS = 5


@dataclass(frozen=True)
class Unranked:
    """Why a word has no rank."""

    reason: str
    """One of: function word, not a word, too rare, not in the proxy, not in the text."""
    detail: str
    suggestions: Sequence[str] = ()
    """Other forms, compounds and near spellings that the text does have."""


def as_counted(corpus: Cooccurrence, typed: Iterable[str]) -> list[str]:
    """The typed words as the corpus spells them. A phrase gives each of its words."""
    known = {*corpus.words, *corpus.rare_words}
    words = []
    for text in filter(str.strip, typed):
        spelt = [text] if text in known else _words(text, corpus.settings)
        if corpus.settings.pretokenized:
            spelt = [word if word in known else word.lower() for word in spelt]
        words += spelt or _words(text, replace(corpus.settings, stop_words=())) or [text]
    return list(dict.fromkeys(words))


def why_unranked(analysis: Analysis, word: str) -> tuple[int | None, Unranked]:
    """The count of a word that is not among `analysis.words`, if it was counted, and the reason."""
    corpus, settings = analysis.corpus, analysis.corpus.settings
    count: int | None
    if word in corpus.words:
        count = int(corpus.counts[corpus.words.index(word)])
        proxy = PurePath(analysis.proxy_name).name
        reason = "not in the proxy"
        detail = f"{_used(count)}, but {proxy} lacks it, so it has no usual sense to shift from."
    elif word in corpus.rare_words:
        count = int(corpus.rare_fold_counts[:, corpus.rare_words.index(word)].sum())
        reason = "too rare"
        detail = (
            f"{_used(count)}; {settings.min_count} are needed. To rank it and see its sentences, "
            f"count again with --min-count {count}."
            if count < (settings.min_count or 0)
            else f"{_used(count)}, which leaves it outside --max-vocab {settings.max_vocab}."
        )
    elif _words(word, settings):
        count, reason, detail = 0, "not in the text", "It is never used as a word of its own."
        if len(corpus.rare_words) >= MAX_RARE_WORDS:
            count, detail = None, "It is never used, or so seldom that no count of it was kept."
    elif _words(word, replace(settings, stop_words=())):
        return None, Unranked("function word", "It is on the stop list; see --stop-words.")
    else:
        return None, Unranked(
            "not a word", "Numbers, symbols, single letters and addresses are not counted."
        )
    return count, Unranked(reason, detail, _similar(word, corpus.words))


def _words(text: str, settings: CountSettings) -> list[str]:
    return [word for sentence in sentences(text, settings) for word in sentence]


def _used(count: int) -> str:
    return "Used once" if count == 1 else f"Used {count:,} times"


def _similar(word: str, words: Sequence[str]) -> list[str]:
    key = stem(word)
    forms = [other for other in words if other[:2] == word[:2] and stem(other) == key]
    compounds = [other for other in words if word in other.split("-")]
    close = difflib.get_close_matches(word, words, _SUGGESTIONS + 1, cutoff=0.75)
    return [other for other in dict.fromkeys(forms + compounds + close) if other != word][
        :_SUGGESTIONS
    ]

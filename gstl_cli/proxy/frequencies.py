"""How common each of a proxy's words is in general text.

Counts saved beside the vectors are best. Failing those, rows are usually in frequency order
and Zipf's law will do; but that order is checked against wordfreq, which stands in if it fails.
"""

import itertools
import math
import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from gstl_cli.proxy.table import decode_words
from gstl_cli.proxy.vocabulary import Vocabulary, fold
from gstl_cli.runtime.arrays import Floats, Ints
from gstl_cli.runtime.errors import InputError

# A smaller vocabulary is a selection, whose row numbers are not ranks in the language.
_MIN_ZIPF_WORDS = 5000
_MIN_AGREEMENT = 0.6
_PROBE_WORDS = 10_000


@dataclass(frozen=True)
class Frequencies:
    """Positive weights in proportion to the words' frequencies."""

    weights: Floats
    source: str
    doubtful: bool = False


def zipf(size: int) -> Frequencies:
    """Zipf's law for rows in frequency order, with the steeper tail that real text has."""
    rows = np.arange(size)
    weights = (8000 / np.maximum(rows, 8000)) ** 0.7 / (rows + 2.7)
    return Frequencies(weights, "Zipf's law on the row order")


def read_counts(path: Path, words: Sequence[str]) -> Frequencies:
    """The counts of `words`, from a file with `word count` on each line."""
    counts: dict[str, float] = {}
    lines = decode_words(path.read_bytes().split(b"\n"))
    for number, line in enumerate(lines, 1):
        if not (line := line.removeprefix("\ufeff").replace("\t", " ").rstrip(" \r")):
            continue
        word, _, field = line.rpartition(" ")
        try:
            count = float(field)
        except ValueError:
            count = math.nan
        if not 0 < count < 1e30:
            raise InputError(f"{path}: line {number}: is not a word and a positive count. Mend it.")
        counts.setdefault(word.rstrip(" "), count)
    # Stanford's trainer adds <unk> to the vectors but not to the counts.
    counts.setdefault("<unk>", min(counts.values(), default=1))
    if missing := next((word for word in words if word not in counts), None):
        raise InputError(
            f"{path}: has no count for '{missing[:40]}', so it is not for the vectors beside it. "
            "Replace or remove it."
        )
    return Frequencies(np.array([counts[word] for word in words]), f"counts in {path.name}")


def estimate(words: Sequence[str], vocabulary: Vocabulary) -> Frequencies:
    """Frequencies for vectors that came without counts."""
    language, agreement = _recognise(vocabulary, len(words))
    if language is None:
        ascending = sum(itertools.starmap(operator.lt, itertools.pairwise(fold(words))))
        if not 0.1 < ascending / len(words) < 0.9:
            source = "all equal, since the rows are sorted by alphabet"
            return Frequencies(np.ones(len(words)), source, doubtful=True)
        source = "guessed from the row order, which cannot be checked for these words"
        return Frequencies(zipf(len(words)).weights, source, doubtful=True)
    if agreement < _MIN_AGREEMENT or len(words) < _MIN_ZIPF_WORDS:
        return _from_wordfreq(words, vocabulary, language)
    guess = zipf(len(words))
    # A corpus is lower-cased, so the row that answers for "put" stands for "Put" and "PUT" too.
    variants, answering = _case_variants(words, vocabulary)
    np.add.at(guess.weights, answering, guess.weights[variants])
    return guess


def _case_variants(words: Sequence[str], vocabulary: Vocabulary) -> tuple[Ints, Ints]:
    """The rows that another row answers for in a lower-case corpus, and that row for each."""
    repeats = np.flatnonzero(vocabulary.hashes[1:] == vocabulary.hashes[:-1])
    rows = vocabulary.hashed_rows[np.union1d(repeats, repeats + 1)]
    answering = vocabulary.rows(fold([words[row] for row in rows]))
    variant = (answering != rows) & (answering >= 0)
    return rows[variant], answering[variant]


def _recognise(vocabulary: Vocabulary, size: int) -> tuple[str | None, float]:
    """The words' language, if wordfreq has it, and how well their order agrees with its own."""
    import wordfreq

    def probe(language: str) -> Ints:
        common = itertools.islice(wordfreq.iter_wordlist(language, "small"), _PROBE_WORDS)
        rows = vocabulary.rows(list(common))
        return rows[rows >= 0]

    # Reading every language's list takes seconds, so English gets the chance to settle it.
    language, rows = "en", probe("en")
    ordered = len(rows) > _PROBE_WORDS / 2 and _in_order(rows) >= _MIN_AGREEMENT
    if not ordered and len(rows) < size / 2 and size >= 1000:
        probes = {code: probe(code) for code in sorted(wordfreq.available_languages("small"))}
        language, rows = max(probes.items(), key=lambda item: len(item[1]))
    if len(rows) < min(size, _PROBE_WORDS) / 5:
        return None, 0
    return language, _in_order(rows)


def _in_order(rows: Ints) -> float:
    """Spearman's correlation between distinct numbers and their positions."""
    gaps = np.argsort(rows) - np.arange(len(rows), dtype=float)
    return float(1 - 6 * (gaps @ gaps) / max(len(rows) ** 3 - len(rows), 1))


def _from_wordfreq(words: Sequence[str], vocabulary: Vocabulary, language: str) -> Frequencies:
    import wordfreq

    known: Mapping[str, float] = wordfreq.get_frequency_dict(language)
    floor = min(known.values()) / 2

    def unlisted(word: str) -> float:
        # wordfreq splits at hyphens. A compound is far rarer than its parts, and never common.
        rarest = min(known.get(part, 0) for part in word.split("-"))
        return min(max(rarest / 100, floor), 1e-6)

    weights = np.array([known.get(word.casefold()) or unlisted(word) for word in fold(words)])
    weights[_case_variants(words, vocabulary)[0]] /= 10
    return Frequencies(weights, f"wordfreq ({language})")

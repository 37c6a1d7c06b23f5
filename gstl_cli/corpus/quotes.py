"""For each word, the few distinct passages with the lowest hashes.

That is a uniform sample, and the sample of a whole corpus is among the samples of its parts.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gstl_cli.corpus.batches import MOVED_BREAK
from gstl_cli.corpus.lexicon import normalise
from gstl_cli.runtime.arrays import Bools, Floats, Ints
from gstl_cli.runtime.segments import is_first

QUOTES_PER_WORD = 16
_PENDING_MENTIONS = 1 << 19
_CONTEXT_CHARACTERS = 300
_PLACE_BITS, _POSITION_BITS = 31, 8
_CHUNK = re.compile(r"[^\0- ]+")
_LETTERS = re.compile(r"[^\W\d_](?:[^\W_]|[\xad\u0300-\u036f]|[-‐‑](?=\w))*")


@dataclass(frozen=True)
class Quote:
    """One use of a word: `text[start:end]` is the word as it was written."""

    source: str
    line: int
    text: str
    start: int
    end: int


class Quoted(NamedTuple):
    """One entry for each passage, in the order of the corpus."""

    hash: Ints
    repeats: Ints
    """How often the corpus has a passage of these words."""
    start: Ints
    stop: Ints
    source: Ints
    line: Ints
    spans_lines: Bools


class Mentions(NamedTuple):
    """One entry for each word in each of its passages, by word and then by hash."""

    word: Ints
    passage: Ints
    position: Ints
    """Which of the passage's chunks holds the word."""


class Sample(NamedTuple):
    quoted: Quoted
    mentions: Mentions


@dataclass(frozen=True)
class Quotes:
    """A sample, with the UTF-8 text that its `start` and `stop` point into."""

    sample: Sample
    text: Ints
    sources: Sequence[str]

    def of(self, number: int, word: str) -> list[Quote]:
        mentions = self.sample.mentions
        key = mentions.word.dtype.type(number)
        span = slice(*(np.searchsorted(mentions.word, key, side) for side in ("left", "right")))
        places = zip(mentions.passage[span].tolist(), mentions.position[span].tolist(), strict=True)
        return [self._quote(word, passage, position) for passage, position in places]

    def distinct_share(self, words: int) -> Floats:
        quoted, mentions = self.sample
        distinct = np.bincount(mentions.word, minlength=words)
        total = np.bincount(mentions.word, quoted.repeats[mentions.passage], words)
        share: Floats = distinct.clip(1) / total.clip(1)
        return share

    def _quote(self, word: str, passage: int, position: int) -> Quote:
        quoted = self.sample.quoted
        raw = self.text[quoted.start[passage] : quoted.stop[passage]].tobytes()
        written = raw.decode(errors="replace")
        chunks = list(_CHUNK.finditer(written)) or list(re.finditer(r"\A", written))
        position = min(position, len(chunks) - 1)
        offset = chunks[position].start()
        breaks = written.count("\n", 0, offset) + written.count(MOVED_BREAK, 0, offset)
        lead = sum(len(chunk[0]) + 1 for chunk in chunks[:position])
        start, end = (lead + at for at in _locate(word, chunks[position][0]))
        text = " ".join(chunk[0] for chunk in chunks)
        if len(text) > end + _CONTEXT_CHARACTERS:
            text = text[: end + _CONTEXT_CHARACTERS] + "…"
        if (excess := start - _CONTEXT_CHARACTERS) > 0:
            text, start, end = "…" + text[excess + 1 :], start - excess, end - excess
        line = int(quoted.line[passage]) + breaks * bool(quoted.spans_lines[passage])
        return Quote(self.sources[quoted.source[passage]], line, text, start, end)


def _locate(word: str, chunk: str) -> tuple[int, int]:
    """Where in a chunk a word is, though it may be typeset or inflected there."""
    if chunk == word:
        return 0, len(chunk)
    runs = list(_LETTERS.finditer(chunk))
    found = (
        next((run for run in runs if normalise(run[0]).lower() == word), None)
        or re.search(re.escape(word) + r"[a-z]*?(?=n't|[^a-z]|$)", chunk, re.IGNORECASE)
        or max(runs, key=lambda run: len(run[0]), default=None)
    )
    return found.span() if found else (0, len(chunk))


def select(sample: Sample) -> Sample:
    """Fold repeats into their first occurrence, and keep each word's lowest hashes."""
    quoted, mentions = sample
    hashes, rank = np.unique(quoted.hash, return_inverse=True)
    # `return_index` gives this too, but by a stable sort that takes three times as long.
    firsts = np.full(len(hashes), len(rank))
    np.minimum.at(firsts, rank, np.arange(len(rank)))
    repeats = np.bincount(rank, quoted.repeats, len(firsts)).astype(np.int64)
    is_repeat = firsts[rank] != np.arange(len(rank))

    keys = mentions.word.astype(np.uint64) << (_PLACE_BITS + _POSITION_BITS)
    keys |= (rank.astype(np.uint64) << _POSITION_BITS).take(mentions.passage)
    keys |= mentions.position.astype(np.uint8, copy=False)
    if is_repeat.any():
        keys = keys[~is_repeat.take(mentions.passage)]
    keys.sort()
    keys = keys.compress(is_first(keys >> _POSITION_BITS))
    words = keys >> (_PLACE_BITS + _POSITION_BITS)
    low = np.ones(len(keys), bool)
    low[QUOTES_PER_WORD:] = words[QUOTES_PER_WORD:] != words[:-QUOTES_PER_WORD]
    keys = keys.compress(low)

    passage = firsts[(keys >> _POSITION_BITS).astype(np.int64) & ((1 << _PLACE_BITS) - 1)]
    used = np.zeros(len(rank), bool)
    used[passage] = True
    return Sample(
        Quoted._make(column.compress(used) for column in quoted._replace(repeats=repeats[rank])),
        Mentions(
            words.compress(low).astype(np.int32),
            (np.cumsum(used, dtype=np.int32) - 1)[passage],
            keys.astype(np.uint8),
        ),
    )


def combine(samples: Sequence[Sample]) -> Sample:
    """The sample of several parts of a corpus, whose offsets point into one text."""
    earlier = np.cumsum([0] + [len(quoted.hash) for quoted, _ in samples[:-1]])
    mentions = [
        part._replace(passage=part.passage + shift)
        for (_, part), shift in zip(samples, earlier, strict=True)
    ]
    return select(
        Sample(
            Quoted(*map(np.concatenate, zip(*(quoted for quoted, _ in samples), strict=True))),
            Mentions(*map(np.concatenate, zip(*mentions, strict=True))),
        )
    )


class SampleSum:
    """The sample of a corpus, from the samples of its batches in order."""

    def __init__(self, words: int) -> None:
        self.ceilings = np.full(words, np.iinfo(np.uint64).max, np.uint64)
        """For each word, a hash above which no passage can enter its sample any more."""
        self._parts: list[Sample] = []

    def add(self, part: Sample) -> None:
        self._parts.append(part)
        first, *pending = (len(mentions.word) for _, mentions in self._parts)
        if sum(pending) > max(_PENDING_MENTIONS, first):
            self._parts = [combine(self._parts)]
        quoted, (word, passage, _) = self._parts[-1]
        span = QUOTES_PER_WORD - 1
        last = np.flatnonzero(word[span:] == word[:-span]) + span
        self.ceilings[word[last]] = np.minimum(
            self.ceilings[word[last]], quoted.hash[passage[last]]
        )

    def total(self) -> Sample:
        return combine(self._parts) if len(self._parts) > 1 else self._parts[0]


def with_text(sample: Sample, blocks: Iterable[Ints], sources: Sequence[str]) -> Quotes:
    """Copy the sample's passages out of `blocks`, which make up the text that it points into."""
    quoted = sample.quoted
    # Two passages overlap when a sentence ends inside a chunk, and then share their text.
    start = np.maximum(quoted.start, np.append(0, quoted.stop[:-1]))
    stop = np.cumsum(quoted.stop - start, dtype=np.int64)
    text = np.empty(stop[-1] if len(stop) else 0, np.uint8)
    offset = filled = 0
    for block in blocks:
        here = slice(*np.searchsorted(start, [offset, offset + len(block)]))
        edges = np.column_stack([start[here], quoted.stop[here]]).ravel() - offset
        lengths = np.diff(edges, prepend=0, append=len(block))
        wanted = block[np.repeat(np.arange(len(lengths)) % 2 == 1, lengths)]
        text[filled : filled + len(wanted)] = wanted
        offset, filled = offset + len(block), filled + len(wanted)
    used, source = np.unique(quoted.source, return_inverse=True)
    quoted = quoted._replace(start=stop - (quoted.stop - quoted.start), stop=stop, source=source)
    return Quotes(Sample(quoted, sample.mentions), text, [sources[i] for i in used.tolist()])

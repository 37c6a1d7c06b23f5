"""From a batch of text to its counted words, in sentences."""

from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple

import numpy as np

from gstl_cli.corpus.batches import Batch, Batcher
from gstl_cli.corpus.chunks import Chunks, find_chunks
from gstl_cli.corpus.document import Document
from gstl_cli.corpus.function_words import Slot
from gstl_cli.corpus.lexicon import NO_WORD, Shape, Tokens, build_lexicon
from gstl_cli.corpus.numbering import Numbering, from_lines
from gstl_cli.corpus.settings import CountSettings
from gstl_cli.runtime.arrays import Bools, Ints
from gstl_cli.runtime.segments import expand

PASSAGE_TOKENS = 100
"""A passage is a sentence, or this many tokens of a longer one: the unit of folds and quotes."""

_CONTENT, _EDGE = int(Slot.CONTENT), int(Slot.EDGE)


class Case(IntEnum):
    """What a token's first letter says about its being a name."""

    SILENT = 0
    LOWER = 1
    CAPITAL = 2


class Uses(NamedTuple):
    """One entry for each counted token."""

    word: Ints
    before: Ints
    after: Ints
    case: Ints
    position: Ints
    """Which of its passage's chunks holds it."""


class Passages(NamedTuple):
    """One entry for each passage that has a counted token."""

    size: Ints
    """Its counted tokens."""
    sentence: Ints
    """Sentence 0 began in the batch before."""
    hash: Ints
    start: Ints
    stop: Ints
    document: Ints
    source: Ints
    line: Ints
    spans_lines: Bools


@dataclass(frozen=True)
class Tokenized:
    """A batch with its words numbered."""

    uses: Uses
    passages: Passages
    open_sentence: int
    """The sentence that the next batch would carry on."""


def tokenize(batch: Batch, settings: CountSettings) -> tuple[list[str], Tokenized]:
    """The words of a batch that stands alone, and its tokens as places among them."""
    chunks = find_chunks(batch.text, settings.pretokenized)
    numbers, distinct = Numbering().add(chunks.spans)
    words, lexicon = build_lexicon(distinct, settings)
    tokens = lexicon.tokens(numbers, settings.pretokenized)
    return from_lines(words), find_passages(batch, chunks, tokens, settings.pretokenized)


def find_passages(batch: Batch, chunks: Chunks, tokens: Tokens, pretokenized: bool) -> Tokenized:
    """Cut a batch's tokens into sentences and passages, and say how each word is used."""
    chunk_of, word, slot, shape, checksum = tokens
    opens = np.zeros(len(word) + 1, bool)
    opens[np.searchsorted(chunk_of, chunks.breaks.astype(chunk_of.dtype))] = True
    if not pretokenized:
        opens[1:] |= shape == Shape.STOP.value
        # "...in the U.S. The" ends a sentence; "Dr. Black" does not.
        starter = (shape == Shape.CAPITALISED.value) & (slot > Slot.SYMBOL.value)
        opens[1:-1] |= (shape[:-1] == Shape.ABBREVIATION.value) & starter[1:]
    sentence_starts = np.flatnonzero(opens)
    bounds = _passage_bounds(sentence_starts, len(word))

    is_counted = word != NO_WORD
    counted = slice(None) if is_counted.all() else np.flatnonzero(is_counted)
    sizes = np.add.reduceat(is_counted, bounds[:-1], dtype=np.int32)
    first, last, sizes = bounds[:-1][sizes > 0], bounds[1:][sizes > 0] - 1, sizes[sizes > 0]

    padded = np.pad(slot, 1, constant_values=_EDGE)
    uses = Uses(
        word[counted],
        np.where(opens[:-1], _EDGE, padded[:-2])[counted],
        np.where(opens[1:], _EDGE, padded[2:])[counted],
        _case(shape, opens, counted, sizes),
        (chunk_of[counted] - np.repeat(chunk_of[first], sizes)).clip(max=255).astype(np.uint8),
    )
    start, stop = chunks.spans.starts[chunk_of[first]], chunks.spans.stops[chunk_of[last]]
    passages = Passages(
        sizes,
        np.searchsorted(sentence_starts, first, "right").astype(np.int32),
        _hashes(checksum[counted], sizes),
        start,
        stop,
        *_origins(batch, chunks, start),
    )
    return Tokenized(uses, passages, len(sentence_starts))


def sentences(text: str, settings: CountSettings) -> list[list[str]]:
    """The counted words of each sentence that has any."""
    numbered: list[tuple[int, str]] = []
    earlier = 0
    for batch in Batcher(settings.pretokenized).pack([Document("", text)]):
        words, found = tokenize(batch, settings)
        numbers = np.repeat(found.passages.sentence + earlier, found.passages.size).tolist()
        numbered += zip(numbers, map(words.__getitem__, found.uses.word.tolist()), strict=True)
        earlier += found.open_sentence
    return [[word for _, word in group] for _, group in groupby(numbered, lambda use: use[0])]


def _passage_bounds(sentence_starts: Ints, tokens: int) -> Ints:
    bounds = np.concatenate([[0], sentence_starts, [tokens]])
    parts = -(-np.diff(bounds) // PASSAGE_TOKENS)
    part, sentence = expand(np.zeros_like(parts), parts)
    return np.append(bounds[sentence] + part * PASSAGE_TOKENS, tokens)


def _case(shape: Ints, opens: Bools, counted: Ints | slice, sizes: Ints) -> Ints:
    """A capital suggests a name only where the writer had the choice of lower case."""
    previous = np.roll(shape, 1)
    opening = opens[:-1].copy()
    opening[:1] = True
    opening[1:] |= opening[:-1] & (shape[:-1] <= Shape.UNCASED.value)  # "(The", "3 The"
    opening |= (previous == Shape.OPENER.value) | (previous == Shape.STOP.value)
    upper = shape == Shape.UPPER.value
    # Only within a sentence, or a document's counts would depend on the one beside it.
    paired = np.pad(upper[:-1] & upper[1:] & ~opens[1:-1], 1)
    shouted = (paired[:-1] | paired[1:])[: len(shape)]
    telling = ((shape >= Shape.LOWER.value) & ~opening & ~shouted)[counted]
    shape = shape[counted]
    # A heading in Title Case or a sentence in capitals has no counted word in lower case.
    has_lower = np.logical_or.reduceat(shape == Shape.LOWER.value, np.cumsum(sizes) - sizes)
    telling &= np.repeat(has_lower, sizes)
    case: Ints = telling.view(np.uint8) << (shape > Shape.LOWER.value).view(np.uint8)
    return case


def _hashes(checksums: Ints, sizes: Ints) -> Ints:
    """64 bits for each passage, from its counted words and their order alone."""
    firsts = np.cumsum(sizes) - sizes
    weights = _mix(np.arange(1, PASSAGE_TOKENS + 1, dtype=np.uint64)) | np.uint64(1)
    place = np.arange(len(checksums)) - np.repeat(firsts, sizes)
    terms = _mix(checksums.astype(np.uint64))
    terms *= weights.take(place)
    return _mix(np.add.reduceat(terms, firsts))


def _mix(values: Ints) -> Ints:
    """The finaliser of SplitMix64, in place."""
    values ^= values >> 30
    values *= 0xBF58476D1CE4E5B9
    values ^= values >> 27
    values *= 0x94D049BB133111EB
    values ^= values >> 31
    return values


def _origins(batch: Batch, chunks: Chunks, offsets: Ints) -> tuple[Ints, Ints, Ints, Bools]:
    piece = np.searchsorted(batch.starts, offsets, "right") - 1
    lines_before = np.searchsorted(chunks.line_ends, batch.starts)[piece]
    lines_within = np.searchsorted(chunks.line_ends, offsets) - lines_before
    spans_lines = batch.spans_lines[piece]
    line = batch.lines[piece] + lines_within * spans_lines
    return batch.documents[piece], batch.sources[piece], line, spans_lines

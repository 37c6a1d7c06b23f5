"""What each distinct chunk of text holds. All work done string by string is done here, once."""

import re
import unicodedata
import zlib
from collections.abc import Callable, Iterable
from enum import IntEnum
from itertools import compress, repeat
from typing import NamedTuple

import numpy as np

from gstl_cli.corpus.function_words import Slot
from gstl_cli.corpus.languages import Language, load_language
from gstl_cli.corpus.numbering import Numbering, as_lines, from_lines, numbered
from gstl_cli.corpus.settings import CountSettings
from gstl_cli.runtime.arrays import Bools, Ints
from gstl_cli.runtime.segments import expand

MAX_WORD_LENGTH = 64
MAX_CHUNK_LENGTH = 1000
NO_WORD = -1
STANFORD_TOKEN_BYTES = 999
"""Stanford's tools keep this much of a token."""

# Applied before NFKC, which would glue footnote marks and "TM" to their word.
_INVISIBLE = re.compile("[\u00ad\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff⁰¹²³⁴-⁹™℠®]")
_TYPOGRAPHIC = (
    (re.compile("[‘’‚‛ʼ´′]"), "'"),
    (re.compile("[“”„‟«»]"), '"'),
    (re.compile("[‐‑]"), "-"),
    (re.compile("[\x85\u1680\u200b\u2028]"), " "),
)
_JOINED_WORD = re.compile("(?=.*[a-z]{2})[a-z]+(?:['-][a-z]+)+")
_STOPS = ".!?。।؟"
_OPENERS = "\"':*•#>|-–—"


class Shape(IntEnum):
    """What a token looks like, as far as sentence ends and names go."""

    PUNCTUATION = 0
    STOP = 1
    OPENER = 2
    """Punctuation after which any word may take a capital: a quote, a colon, a bullet."""
    NUMBER = 3
    UNCASED = 4
    ABBREVIATION = 5
    """Its full stop may or may not end the sentence."""
    LOWER = 6
    CAPITALISED = 7
    UPPER = 8


class Tokens(NamedTuple):
    """One entry for each token of a text: the chunk that holds it, and its `Lexicon` entry."""

    chunk: Ints
    word: Ints
    slot: Ints
    shape: Ints
    checksum: Ints


class Lexicon(NamedTuple):
    """Chunk i is `lengths[i]` tokens from `firsts[i]`; the other arrays have an entry a token."""

    firsts: Ints
    lengths: Ints
    word: Ints
    """The number of a word, or `NO_WORD` for a token that is not counted."""
    slot: Ints
    shape: Ints
    checksum: Ints
    """Of the word's letters, and so the same in every corpus."""

    def tokens(self, chunks: Ints, pretokenized: bool) -> Tokens:
        """The tokens of a run of chunks."""
        firsts, lengths, *columns = self
        chunk: Ints
        entries: Ints = chunks.astype(np.intp)
        if pretokenized:
            chunk = np.arange(len(chunks), dtype=np.int32)
        else:
            entries, chunk = expand(firsts.take(entries), lengths.take(entries))
        return Tokens(chunk, *(column.take(entries) for column in columns))

    def renumbered(self, numbers: Ints) -> "Lexicon":
        """With word i called `numbers[i]`."""
        return self._replace(word=np.append(numbers, np.int32(NO_WORD)).take(self.word))


def normalise(text: str) -> str:
    """Undo what typesetting does: ligatures, curly quotes, soft hyphens, decomposed accents."""
    text = _INVISIBLE.sub("", text)
    for fancy, plain in _TYPOGRAPHIC:
        text = fancy.sub(plain, text)
    return unicodedata.normalize("NFKC", text)


def build_lexicon(lines: bytes, settings: CountSettings) -> tuple[bytes, Lexicon]:
    """From distinct chunks to their words, both as lines, and a lexicon that numbers them so."""
    chunks, language = from_lines(lines), load_language(settings.lang, settings.lemmatize)
    if settings.pretokenized:
        for at in np.flatnonzero(_sizes(chunks) > STANFORD_TOKEN_BYTES // 4).tolist():
            chunks[at] = chunks[at].encode()[:STANFORD_TOKEN_BYTES].decode(errors="ignore")
        return as_lines(chunks), _as_they_are(
            chunks, language, frozenset(settings.stop_words or ())
        )
    forms, form, firsts, lengths = _split(chunks, language)
    lower = list(map(str.lower, forms))
    shapes = _shapes(forms)
    stop_words = language.function_words if settings.stop_words is None else settings.stop_words
    stopped = _each(frozenset(stop_words).__contains__, lower)
    is_word = _each(str.isalpha, lower)
    sizes = _sizes(lower)
    doubtful = np.where(is_word, (sizes < 2) | (sizes > MAX_WORD_LENGTH), shapes >= Shape.UNCASED)
    is_word[doubtful] = [_is_word(token) for token in _chosen(lower, doubtful)]

    slots = _slots(lower, language, shapes)
    unlisted = slots == Slot.CONTENT
    slots[unlisted & ~is_word] = Slot.SYMBOL
    slots[unlisted & stopped] = Slot.ADVERB

    counted = is_word & ~stopped
    word = np.full(len(forms), NO_WORD, np.int32)
    if language.lemma:
        words, word[counted] = numbered(list(map(language.lemma, _chosen(forms, counted))))
    else:
        words, word[counted] = numbered(list(_chosen(lower, counted)))
    columns = (word, slots, shapes, np.append(_checksums(words), np.uint32(0)).take(word))
    return as_lines(words), Lexicon(firsts, lengths, *(column.take(form) for column in columns))


def join_lexicons(parts: Iterable[tuple[bytes, Lexicon]]) -> tuple[list[str], Lexicon]:
    """The distinct words, and one lexicon for the chunks of all the parts in turn."""
    numbering, words, entries = Numbering(), bytearray(), 0
    lexicons = [Lexicon(*np.zeros((len(Lexicon._fields), 0), np.uint8))]
    for lines, part in parts:
        numbers, new = numbering.add_lines(lines)
        lexicons.append(part.renumbered(numbers)._replace(firsts=part.firsts + entries))
        words.extend(new)
        entries += len(part.word)
    columns = map(np.concatenate, zip(*lexicons, strict=True))
    return from_lines(bytes(words)), Lexicon._make(columns)


def _as_they_are(tokens: list[str], language: Language, stop_words: frozenset[str]) -> Lexicon:
    places = np.arange(len(tokens), dtype=np.int32)
    word = (
        np.where(_each(stop_words.__contains__, tokens), NO_WORD, places) if stop_words else places
    )
    shapes = _shapes(tokens)
    slots = _slots(map(str.lower, tokens), language, shapes)
    return Lexicon(places, np.ones_like(places), word, slots, shapes, _checksums(tokens))


def _split(chunks: list[str], language: Language) -> tuple[list[str], Ints, Ints, Ints]:
    """Distinct tokens, a run of their numbers, and where in it each chunk starts and its length."""
    # A long run without spaces is data, not prose, and stands for one symbol.
    huge = (_sizes(chunks) > MAX_CHUNK_LENGTH) & language.spaced
    is_ascii = _each(str.isascii, chunks) & ~huge
    plain = is_ascii & _each(str.isalpha, chunks) & language.spaced
    punctuated, typeset = is_ascii & ~plain, ~is_ascii & ~huge
    text = "\n".join([*_chosen(chunks, punctuated), ""])
    text += normalise("\n".join([*_chosen(chunks, typeset), ""]))
    forms, form = numbered(["0", *_chosen(chunks, plain), "\n", *language.split(text)])

    firsts, lengths = np.cumsum(plain, dtype=np.int32) * plain, np.ones(len(chunks), np.int32)
    ends = np.flatnonzero(form == form[1 + np.count_nonzero(plain)])
    was_split = np.append(np.flatnonzero(punctuated), np.flatnonzero(typeset))
    firsts[was_split], lengths[was_split] = ends[:-1] + 1, np.diff(ends) - 1
    return forms, form, firsts, lengths


def _checksums(words: list[str]) -> Ints:
    return np.fromiter(map(zlib.crc32, map(str.encode, words)), np.uint32, len(words))


def _sizes(strings: list[str]) -> Ints:
    return np.fromiter(map(len, strings), np.int32, len(strings))


def _each(test: Callable[[str], bool], strings: list[str]) -> Bools:
    return np.frombuffer(bytearray(map(test, strings)), bool)


def _chosen(strings: list[str], mask: Bools) -> Iterable[str]:
    return compress(strings, mask.tobytes())


def _slots(lower: Iterable[str], language: Language, shapes: Ints) -> Ints:
    slots = np.frombuffer(bytearray(map(language.slots.get, lower, repeat(Slot.CONTENT))), np.uint8)
    slots[shapes < Shape.NUMBER] = Slot.EDGE
    return slots


def _is_word(token: str) -> bool:
    if not 1 < len(token) <= MAX_WORD_LENGTH:
        # From here up in Unicode, one character can be a whole word.
        return len(token) == 1 and token >= "\u2e80" and token.isalpha()
    if token.isalpha():
        return True
    if token.isascii():
        return bool(_JOINED_WORD.fullmatch(token))
    # Many scripts write vowels as marks, which are not letters to `isalpha`.
    return token[0].isalpha() and all(
        unicodedata.category(c)[0] in "LM" or c in "'-\u200c" for c in token
    )


def _shapes(tokens: list[str]) -> Ints:
    first, second = np.array(tokens, "U2").view("U1").reshape(-1, 2).T
    is_letter, is_capital = np.strings.isalpha(first), np.strings.isupper(first)
    rules = {
        Shape.NUMBER: np.strings.isnumeric(first) & ~is_letter,
        Shape.PUNCTUATION: ~is_letter,
        Shape.ABBREVIATION: np.frombuffer(bytes(map(str.endswith, tokens, repeat("."))), bool),
        Shape.UPPER: is_capital & np.strings.isupper(second),
        Shape.CAPITALISED: is_capital,
        Shape.LOWER: np.strings.islower(first),
    }
    shapes = np.select(list(rules.values()), list(rules), Shape.UNCASED).astype(np.uint8)
    marks = shapes == Shape.PUNCTUATION
    shapes[marks] = [_shape_of_mark(token) for token in _chosen(tokens, marks)]
    return shapes


def _shape_of_mark(token: str) -> Shape:
    if any(map(str.isalnum, token)):
        return Shape.UNCASED
    if token[0] in _STOPS and token[-1] not in ",;:":
        return Shape.STOP
    return Shape.OPENER if token[-1] in _OPENERS else Shape.PUNCTUATION

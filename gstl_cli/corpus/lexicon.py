"""What each distinct chunk of text holds. All work done string by string is done here, once."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import compress, count, repeat
from typing import TypeVar

import numpy as np

from gstl_cli.corpus.function_words import Slot
from gstl_cli.corpus.languages import Language, load_language
from gstl_cli.corpus.settings import CountSettings
from gstl_cli.runtime.arrays import Bools, Ints

Text = TypeVar("Text", str, bytes)

MAX_WORD_LENGTH = 64
MAX_CHUNK_LENGTH = 1000
NO_WORD = -1

# Applied before NFKC, which would glue footnote marks and "TM" to their word.
_INVISIBLE = re.compile("[\u00ad\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff⁰¹²³⁴-⁹™℠®]")
_TYPOGRAPHIC = (
    (re.compile("[‘’‚‛ʼ´′]"), "'"),
    (re.compile("[“”„‟«»]"), '"'),
    (re.compile("[‐‑]"), "-"),
    (re.compile("[\x85\u1680\u200b\u2028]"), " "),
)
_JOINED_WORD = re.compile("(?=.*[a-z]{2})[a-z]+(?:['-][a-z]+)+")
_ANY_SYMBOL = "0"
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


@dataclass(frozen=True)
class Lexicon:
    """Chunk i is `lengths[i]` tokens from `firsts[i]`; the other arrays have an entry a token."""

    words: list[str]
    firsts: Ints
    lengths: Ints
    word: Ints
    """A place in `words`, or `NO_WORD` for a token that is not counted."""
    slot: Ints
    shape: Ints


def numbered(items: Sequence[Text]) -> tuple[list[Text], Ints]:
    """The distinct items in order of appearance, and each item's place among them."""
    places: defaultdict[Text, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(places.__getitem__, items), np.int32, len(items))
    return list(places), numbers


def normalise(text: str) -> str:
    """Undo what typesetting does: ligatures, curly quotes, soft hyphens, decomposed accents."""
    text = _INVISIBLE.sub("", text)
    for fancy, plain in _TYPOGRAPHIC:
        text = fancy.sub(plain, text)
    return unicodedata.normalize("NFKC", text)


def build_lexicon(chunks: list[str], settings: CountSettings) -> Lexicon:
    """Describe distinct runs of text without spaces."""
    language = load_language(settings.lang, settings.lemmatize)
    if settings.pretokenized:
        return _as_they_are(chunks, language, frozenset(settings.stop_words or ()))
    tokens, firsts, lengths = _split(chunks, language)
    forms, form = numbered(tokens)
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
    return Lexicon(words, firsts, lengths, word[form], slots[form], shapes[form])


def _as_they_are(tokens: list[str], language: Language, stop_words: frozenset[str]) -> Lexicon:
    places = np.arange(len(tokens), dtype=np.int32)
    word = (
        np.where(_each(stop_words.__contains__, tokens), NO_WORD, places) if stop_words else places
    )
    shapes = _shapes(tokens)
    slots = _slots(map(str.lower, tokens), language, shapes)
    return Lexicon(tokens, places, np.ones_like(places), word, slots, shapes)


def _split(chunks: list[str], language: Language) -> tuple[list[str], Ints, Ints]:
    """Tokens, and for each chunk the place of its first token and their number."""
    is_ascii = _each(str.isascii, chunks)
    plain = is_ascii & _each(str.isalpha, chunks) & language.spaced
    # A long run without spaces is data, not prose.
    huge = (_sizes(chunks) > MAX_CHUNK_LENGTH) & language.spaced
    groups = [plain & ~huge, is_ascii & ~plain & ~huge, ~is_ascii & ~huge]
    tokens, clean, typeset = (list(_chosen(chunks, group)) for group in groups)
    pieces = language.split("\n".join([*clean, ""]) + normalise("\n".join([*typeset, ""])))
    ends = np.flatnonzero(_each("\n".__eq__, pieces))

    firsts, lengths = np.cumsum(groups[0]) - 1, np.ones(len(chunks), np.int64)
    was_split = np.append(np.flatnonzero(groups[1]), np.flatnonzero(groups[2]))
    lengths[was_split] = np.diff(ends, prepend=-1) - 1
    firsts[was_split] = len(tokens) + ends - lengths[was_split]
    firsts[huge] = len(tokens) + len(pieces)
    return [*tokens, *pieces, _ANY_SYMBOL], firsts, lengths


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
        unicodedata.category(c)[0] in "LM" or c in "'-" for c in token
    )


def _shapes(tokens: list[str]) -> Ints:
    shapes = np.full(len(tokens), Shape.LOWER, np.uint8)
    is_alpha = _each(str.isalpha, tokens)
    odd = ~(is_alpha & _each(str.islower, tokens))
    if odd.any():
        titled = is_alpha & _each(str.istitle, tokens)
        shapes[titled] = Shape.CAPITALISED
        odd &= ~titled
        shapes[odd] = bytearray(map(_shape, _chosen(tokens, odd)))
    return shapes


def _shape(token: str) -> Shape:
    first = token[0]
    if first.isalpha():
        if token[-1] == ".":
            return Shape.ABBREVIATION
        if first.isupper():
            return Shape.UPPER if token.isupper() and len(token) > 1 else Shape.CAPITALISED
        return Shape.LOWER if first.islower() else Shape.UNCASED
    if first.isalnum():
        return Shape.NUMBER
    if any(map(str.isalnum, token)):
        return Shape.UNCASED
    if first in _STOPS:
        return Shape.STOP
    return Shape.OPENER if token[-1] in _OPENERS else Shape.PUNCTUATION

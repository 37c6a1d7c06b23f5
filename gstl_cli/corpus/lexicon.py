"""What each distinct chunk of text holds. All work done string by string is done here, once."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain

import numpy as np

from gstl_cli.corpus.function_words import Slot
from gstl_cli.corpus.languages import Language, load_language
from gstl_cli.corpus.settings import CountSettings
from gstl_cli.runtime.arrays import Ints

MAX_WORD_LENGTH = 64
MAX_CHUNK_LENGTH = 1000
NO_WORD = -1

# Applied before NFKC, which would glue footnote marks and "TM" to their word.
_INVISIBLE = re.compile("[\u00ad\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff⁰¹²³⁴-⁹™℠®]")
_TYPOGRAPHIC = (
    (re.compile("[‘’‚‛ʼ´′]"), "'"),
    (re.compile("[“”„‟«»]"), '"'),
    (re.compile("[‐‑]"), "-"),
)
_STOPS = ".!?。।؟"
_OPENERS = "\"':*•#>|-–—"


class Shape(IntEnum):
    """What a token looks like, as far as sentence ends and names go."""

    PUNCTUATION = 0
    STOP = 1
    OPENER = 2
    """Punctuation after which any word may take a capital: a quote, a colon, a bullet."""
    UNCASED = 3
    ABBREVIATION = 4
    """Its full stop may or may not end the sentence."""
    LOWER = 5
    CAPITALISED = 6
    UPPER = 7


@dataclass(frozen=True)
class Lexicon:
    """Chunk i is the next `lengths[i]` tokens; the other arrays have one entry a token."""

    words: list[str]
    lengths: Ints
    word: Ints
    """A place in `words`, or `NO_WORD` for a token that is not counted."""
    slot: Ints
    shape: Ints


def numbered(items: Sequence[str] | Sequence[bytes]) -> tuple[list, Ints]:  # type: ignore[type-arg]
    """The distinct items in order of appearance, and each item's place among them."""
    places: dict[object, int] = {}
    numbers = [places.setdefault(item, len(places)) for item in items]
    return list(places), np.array(numbers, np.int32)


def normalise(text: str) -> str:
    """Undo what typesetting does: ligatures, curly quotes, soft hyphens, decomposed accents."""
    text = _INVISIBLE.sub("", text)
    for fancy, plain in _TYPOGRAPHIC:
        text = fancy.sub(plain, text)
    # NFKC spells a few marks with a space, and words hold none.
    return unicodedata.normalize("NFKC", text).replace(" ", "")


def build_lexicon(chunks: list[str], settings: CountSettings) -> Lexicon:
    """Describe distinct runs of text without spaces."""
    language = load_language(settings.lang, settings.lemmatize)
    if settings.pretokenized:
        return _as_they_are(chunks, language, frozenset(settings.stop_words or ()))
    pieces = [_split(chunk, language) for chunk in chunks]
    forms, form_of_token = numbered(list(chain.from_iterable(pieces)))
    stop_words = (
        language.function_words if settings.stop_words is None else frozenset(settings.stop_words)
    )
    shapes = _shapes(forms)
    words: dict[str, int] = {}
    word_of_form, slots = [], []
    content, symbol, edge = int(Slot.CONTENT), int(Slot.SYMBOL), int(Slot.EDGE)
    for form, is_mark in zip(forms, (shapes < Shape.UNCASED).tolist(), strict=True):
        lower = form.lower()
        if lower in stop_words:
            word, slot = NO_WORD, language.slots.get(lower, Slot.ADVERB)
        elif is_mark:
            word, slot = NO_WORD, edge
        elif _is_word(lower):
            word = words.setdefault(language.word(form), len(words))
            slot = language.slots.get(lower, content)
        else:
            word, slot = NO_WORD, language.slots.get(lower.replace(".", ""), symbol)
            slot = symbol if len(lower) == 2 and lower[1] == "." else slot
        word_of_form.append(word)
        slots.append(slot)
    return Lexicon(
        list(words),
        np.fromiter(map(len, pieces), np.int32, len(pieces)),
        np.array(word_of_form, np.int32)[form_of_token],
        np.array(slots, np.uint8)[form_of_token],
        shapes[form_of_token],
    )


def _as_they_are(tokens: list[str], language: Language, stop_words: frozenset[str]) -> Lexicon:
    word = np.arange(len(tokens), dtype=np.int32)
    if stop_words:
        word[[token in stop_words for token in tokens]] = NO_WORD
    shapes, content = _shapes(tokens), int(Slot.CONTENT)
    slots = np.array([language.slots.get(token.lower(), content) for token in tokens], np.uint8)
    slots[shapes < Shape.UNCASED] = Slot.EDGE
    return Lexicon(tokens, np.ones_like(word), word, slots, shapes)


def _split(chunk: str, language: Language) -> Sequence[str]:
    if not chunk.isascii():
        chunk = normalise(chunk)
    elif language.slots and chunk.isalpha():
        return (chunk,)
    if len(chunk) > MAX_CHUNK_LENGTH and language.spaced:
        return ("0",)  # Data, not prose: it stands for one symbol.
    return language.split(chunk)


def _is_word(token: str) -> bool:
    if not 1 < len(token) <= MAX_WORD_LENGTH:
        # From here up in Unicode, one character can be a whole word.
        return len(token) == 1 and token >= "\u2e80" and token.isalpha()
    if token.isalpha():
        return True
    parts = token.replace("'", "-").split("-")
    return max(map(len, parts)) > 1 and all(
        part.isalpha()
        or (not part.isascii() and all(unicodedata.category(c)[0] in "LM" for c in part))
        for part in parts
    )


def _shapes(tokens: Iterable[str]) -> Ints:
    lower = int(Shape.LOWER)
    return np.array(
        [lower if token.islower() and token[-1] != "." else _shape(token) for token in tokens],
        np.uint8,
    )


def _shape(token: str) -> Shape:
    first = token[0]
    if first.isalpha():
        if token[-1] == ".":
            return Shape.ABBREVIATION
        if first.isupper():
            return Shape.UPPER if token.isupper() and len(token) > 1 else Shape.CAPITALISED
        return Shape.LOWER if first.islower() else Shape.UNCASED
    if first.isalnum() or any(map(str.isalnum, token)):
        return Shape.UNCASED
    if first in _STOPS:
        return Shape.STOP
    return Shape.OPENER if token[-1] in _OPENERS else Shape.PUNCTUATION

"""English inflection, as far as is needed to see that two words are forms of one.

Stemmers also join derivations (general, generate), and those do not share a sense.
"""

import re
from functools import lru_cache

# One syllable that ends in a single vowel and a single consonant. Only here does a final e tell
# two words apart (plan, plane), and only here is it missing from an inflection (planed).
_SHORT = re.compile(r"[^aeiou]*[aeiouy][^aeiouwxy]")
_INFLECTED = re.compile(r"(.*[aeiouy].*?)(?:(?<!e)ed|ing)")
_DOUBLED = re.compile(r"..+([bdgmnprt])\1")


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """A key that a word's regular inflections share: exercise, exercised, exercising."""
    if len(word) > 4 and word.endswith(("ies", "ied")):
        return word[:-3] + "y"
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    if word.endswith(("ed", "ing")) and (inflected := _INFLECTED.fullmatch(word)):
        base = inflected[1]
        if _DOUBLED.fullmatch(base):
            return base[:-1]
        return base + "e" if _SHORT.fullmatch(base) else base
    if len(word) > 3 and word.endswith("e") and not _SHORT.fullmatch(word[:-1]):
        return word[:-1]
    return word


def families(words: list[str]) -> list[int]:
    """For each word, the number of the first of `words` that is a form of it."""
    first: dict[str, int] = {}
    return [first.setdefault(stem(word), number) for number, word in enumerate(words)]

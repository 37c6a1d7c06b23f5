"""English inflection, as far as is needed to see that two words are forms of one."""

import re

_ENDINGS = (
    (re.compile(r"(?<=..)(ies|ied)$"), "y"),
    (re.compile(r"(?<=..[^su'i])s$"), ""),
    (re.compile(r"^(.*[aeiouy].*?)([bdgmnprt])\2(?:ed|ing)$"), r"\1\2"),
    (re.compile(r"^(?=.{5})(.*[aeiouy].*?)(?:(?<!e)ed|ing)$"), r"\1"),
    (re.compile(r"(?<=....)e$"), ""),
)


def stem(word: str) -> str:
    """A key that a word's regular inflections share: exercise, exercised, exercising."""
    for ending, replacement in _ENDINGS:
        word = ending.sub(replacement, word)
    return word

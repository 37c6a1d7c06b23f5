"""English text without spaces, cut into the tokens that GloVe and its like know."""

import re

_ABBREVIATIONS = """al approx apr aug ave blvd capt cf ch co col corp dec dept dr eq eqs esp etc feb
    fig figs gov inc jan jr jul jun lt ltd mr mrs ms mt nov oct pp prof sen sep sept sgt sr st viz
    vol vols vs""".replace("\n", " ").split()

_ALNUM = r"(?:[^\W_][\u0300-\u036f]*+)"
_CLITIC = r"(?i:n't|'(?:s|re|ll|ve|d|m))(?![^\W_])"
_CITATION = r"\[(?:\d{1,3}(?:[-–,]\d{1,3})*+|[a-z]|edit)\]"
_TOKEN = re.compile(
    rf"""
      (?:(?i:https?|ftp)://|(?i:www)\.).*[\w/]              # address
    | [\w.+-]{{1,64}}@\w[\w.-]*\w
    | (?:[^\W\d_]\.){{2,}}+(?!\w) | (?i:ph\.d)\.?           # U.S., e.g.
    | (?i:{"|".join(_ABBREVIATIONS)}|[a-z])\.(?![\w.])      # Dr., J.
    | {_CLITIC}
    | (?:{_ALNUM}(?:(?!{_CLITIC}){_ALNUM})*+)               # a word or a number
      (?:(?:-|_++|(?<=\d)[,:/](?=\d)|(?!{_CLITIC})'|(?!(?<=[a-z]{{2}})\.[A-Z][a-z])\.)
         (?:(?!{_CLITIC}){_ALNUM})++)*+
    | [.!?]++["')\]*_]*+(?!\w*[,;:]|\d)                     # a sentence's end
    | (?:[^\w.!?'])(?:[^\w.!?':"])*+ | [.!?']
    """,
    re.VERBOSE,
)
_CITATIONS = re.compile(_CITATION)
_IRREGULAR_NEGATIVES = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}


def split(chunk: str) -> list[str]:
    """`"don't,"` gives `do`, `n't` and `,`. Citation marks leave no trace."""
    if "[" in chunk:
        chunk = _CITATIONS.sub("", chunk)
    tokens: list[str] = _TOKEN.findall(chunk)
    if "'" in chunk:
        for index, following in enumerate(tokens[1:]):
            if following.lower() == "n't":
                tokens[index] = _IRREGULAR_NEGATIVES.get(tokens[index].lower(), tokens[index])
    return tokens

"""English cut into the tokens that GloVe and its like know."""

import re

_ABBREVIATIONS = """al approx apr aug ave blvd capt cf ch co col corp dec dept dr eq eqs esp etc feb
    fig figs gov inc jan jr jul jun lt ltd mr mrs ms mt nov oct pp prof sen sep sept sgt sr st viz
    vol vols vs"""

_CLITIC = r"(?ai:n't|'(?:s|re|ll|ve|d|m))(?![^\W_])"
_PART = rf"(?:(?!{_CLITIC})[^\W_][\u0300-\u036f]*+)++"
_TOKEN = re.compile(
    rf"""
      \n | [,;).](?=\n) | \d++(?=[,.;)]*\n)                # these two lines are only short cuts
    | [A-Za-z]++(?=[\n,;)"]|'s\n|(?<=[a-z]{{5}})(?<!pprox)\.\n)
    | (?:(?ai:https?|ftp)://|(?ai:www)\.)\S*[\w/]             # addresses
    | [\w.+-]{{1,64}}+@\w[\w.-]*\w
    | (?=[^\W\d_]{{1,6}}+\.) (?:                            # U.S., e.g., Dr., J.
        (?:[^\W\d_]\.){{2,}}+(?!\w) | (?i:ph\.d)\.?
        | (?ai:{"|".join(_ABBREVIATIONS.split())}|[a-z])\.(?![\w.])
      )
    | [^\W_]++(?=[,.;)]*\n)
    | {_CLITIC}
    | {_PART} (?:                                           # a word, a number or a formula
        (?: - | _++ | (?<=\d)[,:/](?=\d) | (?!{_CLITIC})' | (?!(?<=[a-z]{{2}})\.[A-Z][a-z])\. )
        {_PART}
      )*+
    | [.!?]++["')\]*_]*+(?![,;:\d])                         # the end of a sentence
    | [.!?]++["')\]*_]*+[,;:]
    | [^\w.!?'\s]++ | '
    """,
    re.VERBOSE,
)
_BRACKETED_INITIAL = re.compile(r"\[([A-Za-z])\](?=[a-z])")
_CITATION = re.compile(r"\[(?:\d{1,3}(?:[-–,]\d{1,3})*+|[a-z]|edit)\]")
_ROMAN_ITEM = re.compile(r"\((?:x?(?:i[ivx]|iii|vi{1,3})|x[iv])\)")
_FOOTNOTE = re.compile(r"\.(?<=[a-z]{3}\.)\d{1,3}(?:[-–,]\d{1,3})*+\n")
# These would leave "ca" and "wo", which are no words.
_IRREGULAR_NEGATIVES = {
    case(short): case(full)
    for short, full in [
        ("can't", "cann't"),
        ("won't", "willn't"),
        ("shan't", "shalln't"),
        ("ain't", "isn't"),
    ]
    for case in (str.lower, str.capitalize, str.upper)
}


def split(chunks: str) -> list[str]:
    """Each chunk ends with a line break, which is a token too. Citation marks leave no trace."""
    chunks = _CITATION.sub("", _BRACKETED_INITIAL.sub(r"\1", chunks))
    chunks = _ROMAN_ITEM.sub("(0)", chunks)
    for short, full in _IRREGULAR_NEGATIVES.items():
        chunks = chunks.replace(short, full)
    return _TOKEN.findall(_FOOTNOTE.sub(".\n", chunks))

"""One row for each word across many sources."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from gstl_cli.analysis.rows import COLUMNS, Row

SUMMARY_COLUMNS = (*COLUMNS, "flagged_in", "found_in")


def summarise(rows: Iterable[Row]) -> list[Row]:
    """Gather the `ranked_rows` of many sources: most often flagged first, then by best score.

    `source`, `score` and `shift` are those of the source where the word is strongest. `count`
    is its total, and `flagged_in` and `found_in` are numbers of sources.
    """
    strongest: dict[str, dict[str, Any]] = {}
    uses, flagged, found = Counter[str](), Counter[str](), Counter[str]()
    for row in rows:
        word = str(row["word"])
        uses[word] += int(row["count"])
        flagged[word] += bool(row["flagged"])
        found[word] += 1
        if word not in strongest or _strength(row) > _strength(strongest[word]):
            strongest[word] = {name: row[name] for name in COLUMNS}
    words = sorted(strongest, key=lambda word: (-flagged[word], -strongest[word]["score"], word))
    return [
        strongest[word]
        | {"rank": rank, "count": uses[word], "flagged_in": flagged[word], "found_in": found[word]}
        for rank, word in enumerate(words, 1)
    ]


def _strength(row: Row) -> tuple[bool, float]:
    return bool(row["flagged"]), float(row["score"])

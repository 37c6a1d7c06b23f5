"""One row for each word across many sources."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from gstl_cli.analysis.rows import COLUMNS, Row
from gstl_cli.corpus.forms import stem

SUMMARY_COLUMNS = (*COLUMNS, "flagged_in", "found_in")


@dataclass
class Tally:
    """What many sources say of one word, or of all its forms."""

    strongest: Row
    uses: int = 0
    forms: set[str] = field(default_factory=set)
    flagged_in: set[str] = field(default_factory=set)
    found_in: set[str] = field(default_factory=set)

    @property
    def word(self) -> str:
        """The strongest form."""
        return str(self.strongest["word"])

    def add(self, row: Row) -> None:
        """Take in one of `ranked_rows`."""
        self.strongest = max(self.strongest, row, key=lambda row: (row["flagged"], row["score"]))
        self.uses += int(row["count"])
        self.forms.add(str(row["word"]))
        self.found_in.add(str(row["source"]))
        if row["flagged"]:
            self.flagged_in.add(str(row["source"]))


def summarise(rows: Iterable[Row]) -> list[Row]:
    """Gather the `ranked_rows` of many sources: most often flagged first, then by best score.

    `source`, `score` and `shift` are those of the source where the word is strongest. `count`
    is its total, and `flagged_in` and `found_in` are numbers of sources.
    """
    return [
        {name: tally.strongest[name] for name in COLUMNS}
        | {"rank": rank, "count": tally.uses}
        | {"flagged_in": len(tally.flagged_in), "found_in": len(tally.found_in)}
        for rank, tally in enumerate(_tallies(rows, str), 1)
    ]


def tally_families(rows: Iterable[Row]) -> list[Tally]:
    """As `summarise`, but with a word's forms together."""
    return _tallies(rows, stem)


def _tallies(rows: Iterable[Row], key_of: Callable[[str], str]) -> list[Tally]:
    tallies: dict[str, Tally] = {}
    for row in rows:
        if (key := key_of(str(row["word"]))) not in tallies:
            tallies[key] = Tally(row)
        tallies[key].add(row)
    return sorted(
        tallies.values(),
        key=lambda tally: (-len(tally.flagged_in), -float(tally.strongest["score"]), tally.word),
    )

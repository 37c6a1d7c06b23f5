"""What `shifted-words` and `scan` keep of each analysis, and how they print it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, Literal

from gstl_cli.analysis import rows
from gstl_cli.analysis.result import Analysis
from gstl_cli.analysis.settings import FitSettings
from gstl_cli.analysis.summary import SUMMARY_COLUMNS, summarise, tally_families
from gstl_cli.proxy.proxy import Proxy
from gstl_cli.report.formats import MachineFormat, write_batches, write_rows
from gstl_cli.report.listing import Listing, listing

if TYPE_CHECKING:
    from gstl_cli.report.chapter import Chapter


@dataclass(frozen=True)
class Digest:
    """The parts of an analysis that a `View` prints: small enough to send between processes."""

    rows: list[rows.Row]
    listing: Listing | None
    chapter: Chapter | None


@dataclass(frozen=True)
class View:
    """What the user asked to see."""

    form: MachineFormat | Literal["table"]
    top: int | None
    content: Literal["ranking", "summary", "new terms"] = "ranking"
    method: str | None = None
    chapters: int = 0
    """How many corpora share the HTML page; 0 if there is none."""

    @property
    def needs_hints(self) -> bool:
        return self.form == "table" and self.content == "ranking"

    def digest(self, proxy: Proxy | None, analysis: Analysis) -> Digest:
        """Reduce an analysis to what `print` and the page need. Only hints need the proxy."""
        page = None
        if self.chapters and proxy:
            from gstl_cli.report.chapter import chapter

            page = chapter(analysis, proxy, files=self.chapters)
        if self.needs_hints:
            return Digest([], listing(analysis, proxy, self.method, self.top), page)
        if self.content == "new terms":
            return Digest(rows.new_terms(analysis, self.top), None, page)
        top = None if self.content == "summary" else self.top
        return Digest(rows.ranked_rows(analysis, self.method, top), None, page)

    def print(self, digests: Iterable[Digest], settings: FitSettings) -> None:
        """Print each digest as it comes, or their summary at the end."""
        if self.form == "table":
            self._print_table(digests, settings)
            return
        batches = (digest.rows for digest in digests)
        if self.content == "summary":
            summary = summarise(chain.from_iterable(batches))
            write_rows(SUMMARY_COLUMNS, summary[: self.top], self.form)
        elif self.content == "new terms":
            write_batches(rows.NEW_TERM_COLUMNS, batches, self.form)
        else:
            write_batches(rows.columns_of(settings), batches, self.form)

    def _print_table(self, digests: Iterable[Digest], settings: FitSettings) -> None:
        from gstl_cli.report.table import print_listings, print_summary
        from gstl_cli.report.terminal import print_rows

        every_row = (row for digest in digests for row in digest.rows)
        if self.content == "summary":
            print_summary(tally_families(every_row)[: self.top], flags=settings.loss == "counts")
        elif self.content == "new terms":
            print_rows(rows.NEW_TERM_COLUMNS, every_row, "table")
        else:
            print_listings(digest.listing for digest in digests if digest.listing)

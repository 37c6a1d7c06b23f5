"""`gstl scan`: all three steps for each file, in one process."""

import logging
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gstl_cli.cli.corpus_options import (
    Counting,
    FilesFrom,
    Paths,
    Reading,
    corpus_name,
    input_files,
)
from gstl_cli.cli.fit_options import NewTerms, Scanning, Top
from gstl_cli.cli.options import Format, Jobs, ProxyName, Scheduler
from gstl_cli.runtime.errors import InputError
from gstl_cli.runtime.writing import STANDARD_STREAM, refuse_overwriting

if TYPE_CHECKING:
    from gstl_cli.report.chapter import Chapter
    from gstl_cli.report.view import Digest

log = logging.getLogger(__name__)

_USUAL_GROUPS = 20


def scan(
    *,
    paths: Paths = None,
    proxy: ProxyName = None,
    top: Top,
    form: Format = "table",
    pool: Annotated[bool, typer.Option("--pool", help="Rank all the files as one corpus.")] = False,
    group_by: Annotated[
        str | None,
        typer.Option(metavar="FIELD", help="Rank each group of rows of JSONL, CSV or TSV."),
    ] = None,
    summary: Annotated[
        bool, typer.Option("--summary", help="Print one row for each word, across all the files.")
    ] = False,
    new_terms: NewTerms = False,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write an HTML page of the evidence.")
    ] = None,
    fitting: Scanning,
    files_from: FilesFrom = None,
    reading: Reading,
    counting: Counting,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Find the shifted words of each file, in one go.

    It does what cooccur, fit and shifted-words do, and writes no work folder. A bad file is named
    on standard error, the others are still printed, and the exit status is 1.

    \b
    Example:
      gstl scan article.txt
      gstl scan articles/ --top 20 --format tsv
      gstl scan articles/ --pool --report report.html
    """
    if summary and new_terms:
        raise typer.BadParameter("give --summary or --new-terms, not both.")
    if str(report) == STANDARD_STREAM:
        raise typer.BadParameter(
            "the rows go to standard output. Name a file.", param_hint="--report"
        )
    files = input_files(paths, files_from)

    from gstl_cli.analysis.scan import Scanner
    from gstl_cli.proxy.loading import open_proxy
    from gstl_cli.report.view import View
    from gstl_cli.runtime.executor import open_executor
    from gstl_cli.runtime.progress import track

    vectors = open_proxy(proxy)
    view = View(form, top, "summary" if summary else "new terms" if new_terms else "ranking")
    if report:
        refuse_overwriting(report, [*files, *vectors.files, *([files_from] if files_from else [])])
        # How many groups there are is not known until they have been read.
        view = replace(view, chapters=_USUAL_GROUPS if group_by else 1 if pool else len(files))
    reading = replace(reading, group_by=group_by)
    scanner = Scanner(
        reading, counting, fitting, vectors, partial(view.digest, vectors), bool(report)
    )
    tally = _Tally()
    with open_executor(jobs, scheduler) as executor:
        if pool:
            results = scanner.pooled(files, corpus_name(paths, files_from), executor)
        else:
            results = scanner.each(files, executor, remote=bool(scheduler))
        # Results that stream to a terminal are their own sign of progress.
        if (group_by or (len(files) > 1 and not pool)) and (summary or not sys.stdout.isatty()):
            results = track(results, "Scanning", None if group_by else len(files), "texts")
        digests = tally.good(results)
        try:
            view.print(digests, fitting)
        except BrokenPipeError:
            if not report:
                raise
            # The page is still wanted when the rows are not, as with `| head`.
            deque(digests, maxlen=0)
            _write_page(tally.chapters, report)
            raise
    if report:
        _write_page(tally.chapters, report)
    if tally.failed:
        raise typer.Exit(1)


@dataclass
class _Tally:
    """What is left over from the results once they have been printed."""

    failed: bool = False
    chapters: "list[Chapter]" = field(default_factory=list)

    def good(self, results: "Iterable[Digest | InputError]") -> "Iterator[Digest]":
        for result in results:
            if isinstance(result, InputError):
                log.error(result)
                self.failed = True
            else:
                self.chapters += [result.chapter] if result.chapter else []
                yield result


def _write_page(chapters: "list[Chapter]", target: Path) -> None:
    from gstl_cli.report.html import write_report

    if chapters:
        write_report(chapters, target)
        log.info("Wrote %s.", target)

"""`gstl cooccur`: text to counts."""

import logging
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
from gstl_cli.cli.options import COUNTS_FILE, DEFAULT_WORKDIR, Jobs, Scheduler, Workdir
from gstl_cli.runtime.writing import STANDARD_STREAM, refuse_overwriting

if TYPE_CHECKING:
    from gstl_cli.corpus.cooccurrence import Cooccurrence

CountsOutput = Annotated[
    str | None,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        help="Where to write the counts; - is standard output.  [default: in the work folder]",
    ),
]


def cooccur(
    *,
    context: typer.Context,
    paths: Paths = None,
    output: CountsOutput = None,
    files_from: FilesFrom = None,
    reading: Reading,
    counting: Counting,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Count the words of a corpus, and the pairs that stand near each other.

    \b
    Example:
      gstl cooccur articles/ --window 5
    """
    from gstl_cli.corpus.counting import count_files
    from gstl_cli.runtime.executor import open_executor

    files = input_files(paths, files_from)
    target = output or str(workdir / COUNTS_FILE)
    refuse_overwriting(target, filter(None, [*files, files_from, context.params["stop_words"]]))
    with open_executor(jobs, scheduler) as executor:
        source = corpus_name(paths, files_from)
        corpus = count_files(files, reading, counting, source=source, executor=executor)
    write_counts(corpus, target)


def write_counts(corpus: "Cooccurrence", target: str) -> None:
    """Save the counts, and say what they hold."""
    from gstl_cli.store.counts import save_counts

    save_counts(corpus, target)
    documents = f"{corpus.documents:,} document{'s' * (corpus.documents != 1)}"
    written = "" if target == STANDARD_STREAM else f" Wrote {target}."
    logging.getLogger(__name__).info(
        f"Counted {corpus.tokens:,} words in {documents}, and kept {len(corpus.words):,} distinct "
        f"ones (minimum count {corpus.settings.min_count}).{written}"
    )

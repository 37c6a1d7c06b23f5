"""`gstl merge`: counts made apart, as if from one run."""

import os
from typing import Annotated

import typer

from gstl_cli.cli.cooccur import CountsOutput, write_counts
from gstl_cli.cli.corpus_options import MaxVocab, MinCount, corpus_name
from gstl_cli.cli.options import COUNTS_FILE, DEFAULT_WORKDIR, Workdir
from gstl_cli.runtime.writing import refuse_overwriting


def merge(
    files: Annotated[
        list[str],
        typer.Argument(metavar="COUNTS...", help="Files from 'gstl cooccur --min-count 1'."),
    ],
    output: CountsOutput = None,
    min_count: MinCount = None,
    max_vocab: MaxVocab = None,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Add up counts made apart, with the same result as one run over all the text.

    \b
    Example:
      gstl cooccur 2023/ --min-count 1 -o 2023.gstl
      gstl cooccur 2024/ --min-count 1 -o 2024.gstl
      gstl merge 2023.gstl 2024.gstl
    """
    from gstl_cli.corpus.merging import merge_counts
    from gstl_cli.store.counts import load_counts

    target = output or str(workdir / COUNTS_FILE)
    refuse_overwriting(target, files)
    # As in `cooccur`, a file that is named twice counts once.
    distinct = {os.path.realpath(file): file for file in files}
    parts = {file: load_counts(file) for file in distinct.values()}
    source = corpus_name([part.source for part in parts.values()])
    write_counts(merge_counts(parts, min_count, max_vocab, source=source), target)

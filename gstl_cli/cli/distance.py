"""`gstl distance`: how far corpora lie from each other and from general usage."""

import logging
from typing import Annotated

import typer

from gstl_cli.cli import options
from gstl_cli.cli.corpus_options import FilesFrom, Paths, Reading, input_files
from gstl_cli.corpus.settings import CountSettings
from gstl_cli.runtime.errors import InputError

log = logging.getLogger(__name__)


def distance(
    paths: Paths = None,
    *,
    each: Annotated[
        bool, typer.Option("--each", help="Take each file of a folder as a corpus of its own.")
    ] = False,
    proxy: options.ProxyName = None,
    form: options.Format = "table",
    files_from: FilesFrom = None,
    reading: Reading,
    lang: Annotated[
        str, typer.Option(metavar="CODE|MODEL", help="A language code or a spaCy model.")
    ] = CountSettings.lang,
    seed: options.Seed = 0,
) -> None:
    """Measure how far corpora lie from each other and from general usage.

    Each PATH is one corpus. MMD, CORAL and the proxy A-distance are taken over sentence
    vectors, and all three are near 0 for two samples of the same text.

    \b
    Example:
      gstl distance options.txt bonds.txt clinic/
    """
    from gstl_cli.analysis.distance.comparison import COLUMNS, distances
    from gstl_cli.corpus.sources import read_documents
    from gstl_cli.corpus.streams import source_name
    from gstl_cli.proxy.loading import open_proxy
    from gstl_cli.report.distances import print_distances
    from gstl_cli.report.formats import write_rows

    if each or files_from or not paths:
        listed = {file: [file] for file in input_files(paths, files_from)}
    else:
        listed = {path: input_files([path], None) for path in paths}
    corpora = {
        source_name(path): (
            document for file in files for document in read_documents(file, reading)
        )
        for path, files in listed.items()
    }
    failures: list[InputError] = []
    rows = distances(corpora, open_proxy(proxy), CountSettings(lang=lang), seed, failures.append)
    for failure in failures:
        log.error(failure)
    if not rows:
        raise typer.Exit(1)
    if form == "table":
        print_distances(rows)
    else:
        write_rows(COLUMNS, rows, form)
    if failures:
        raise typer.Exit(1)

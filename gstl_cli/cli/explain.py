"""`gstl explain`: the evidence on a few words."""

import os
from typing import Annotated, Literal

import typer

from gstl_cli.analysis.settings import FitSettings
from gstl_cli.cli.corpus_options import Counting, Reading, corpus_name, input_files
from gstl_cli.cli.fit_options import Fitting
from gstl_cli.cli.options import DEFAULT_WORKDIR, Jobs, Workdir
from gstl_cli.cli.stored import open_fit
from gstl_cli.corpus.settings import CountSettings, ReadSettings

Words = Annotated[list[str], typer.Argument(metavar="WORD...", help="The words to look into.")]
Fit = Annotated[
    str | None,
    typer.Option(
        "--fit",
        metavar="FILE",
        help="A file from 'gstl fit', or - for standard input.  [default: the work folder's]",
    ),
]
Texts = Annotated[
    list[str] | None,
    typer.Option(
        "--in", metavar="PATH", help="Count and fit this file or folder now; may be repeated."
    ),
]
Proxy = Annotated[
    str | None,
    typer.Option(
        "--proxy",
        metavar="FILE|NAME",
        help="With --in, the vectors to use; otherwise where the fit's are, if they have moved.",
    ),
]
Sentences = Annotated[int, typer.Option(min=0, metavar="N", help="Sentences to show, at most.")]
Format = Annotated[
    Literal["table", "json"], typer.Option("--format", help="For people, or for programs.")
]


def explain(
    words: Words,
    *,
    fit: Fit = None,
    texts: Texts = None,
    sentences: Sentences = 3,
    form: Format = "table",
    proxy_name: Proxy = None,
    workdir: Workdir = DEFAULT_WORKDIR,
    reading: Reading,
    counting: Counting,
    fitting: Fitting,
    jobs: Jobs = None,
) -> None:
    """Show the evidence on a word, or why it was not ranked.

    That is its count against the expected count, its neighbours before and after the shift, its
    collocates, typical sentences and ranks. Options for reading, counting and fitting go with --in.

    \b
    Example:
      gstl explain put strike
      gstl explain ring --in algebra.txt --format json
    """
    if "-" in words[:1] and not fit:
        fit, words = "-", words[1:]  # as in `gstl shifted-words -`
    if not any(word.strip() for word in words):
        raise typer.BadParameter("name a word to explain.")
    if fit and texts:
        raise typer.BadParameter("give --fit or --in, not both.")
    if not texts and (reading, counting, fitting) != (
        ReadSettings(),
        CountSettings(),
        FitSettings(),
    ):
        raise typer.BadParameter("options for reading, counting and fitting need --in PATH.")

    from gstl_cli.analysis.evidence import gather
    from gstl_cli.analysis.lookup import as_counted
    from gstl_cli.analysis.reopening import reopen_proxy
    from gstl_cli.report.explanation import print_evidence, write_json

    if texts:
        from gstl_cli.analysis.pipeline import analyse
        from gstl_cli.corpus.counting import count_files
        from gstl_cli.proxy.loading import open_proxy
        from gstl_cli.runtime.executor import open_executor

        files = input_files(texts, None)
        proxy = open_proxy(proxy_name or os.environ.get("GSTL_PROXY"))
        with open_executor(jobs) as executor:
            source = corpus_name(texts)
            corpus = count_files(files, reading, counting, source=source, executor=executor)
        analysis = analyse(corpus, proxy, fitting)
    else:
        analysis = open_fit(fit, workdir)
        proxy = reopen_proxy(analysis, proxy_name)

    found = gather(analysis, proxy, as_counted(analysis.corpus, words), sentences)
    if form == "json":
        write_json(found)
    else:
        print_evidence(found, len(analysis.words))

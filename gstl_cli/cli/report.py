"""`gstl report`: a stored fit as one HTML page."""

import logging
from typing import Annotated

import typer

from gstl_cli.cli.options import COUNTS_FILE, DEFAULT_WORKDIR, Workdir
from gstl_cli.cli.stored import FitFile, MovedProxy, fit_path, open_fit

log = logging.getLogger(__name__)

Output = Annotated[
    str,
    typer.Option("-o", "--output", metavar="FILE", help="The page to write; - is standard output."),
]
Top = Annotated[
    int | None,
    typer.Option(
        min=1, metavar="N", help="Words to give evidence for.  [default: 500, and all flagged]"
    ),
]


def report(
    fit: FitFile = None,
    output: Output = "report.html",
    top: Top = None,
    proxy_name: MovedProxy = None,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Write the ranking and its evidence as an offline page.

    \b
    Example:
      gstl report -o report.html
    """
    from gstl_cli.analysis.reopening import reopen_proxy
    from gstl_cli.report.chapter import chapter
    from gstl_cli.report.html import write_report
    from gstl_cli.runtime.writing import STANDARD_STREAM, refuse_overwriting

    analysis = open_fit(fit, workdir)
    proxy = reopen_proxy(analysis, proxy_name)
    texts = analysis.corpus.sample.sources
    refuse_overwriting(
        output, [fit_path(fit, workdir), workdir / COUNTS_FILE, *texts, *proxy.files]
    )
    write_report([chapter(analysis, proxy, top=top)], output)
    if output != STANDARD_STREAM:
        log.info("Wrote %s.", output)

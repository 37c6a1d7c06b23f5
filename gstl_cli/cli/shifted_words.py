"""`gstl shifted-words`: a stored fit's ranking, beside the baselines."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gstl_cli.cli.fit_options import NewTerms, StoredMethod, Top
from gstl_cli.cli.options import DEFAULT_WORKDIR, Format, Workdir
from gstl_cli.cli.stored import FitFile, MovedProxy, fit_path, open_fit
from gstl_cli.runtime.errors import InputError
from gstl_cli.runtime.writing import refuse_overwriting

if TYPE_CHECKING:
    from gstl_cli.analysis.result import Analysis
    from gstl_cli.proxy.proxy import Proxy

log = logging.getLogger(__name__)


def shifted_words(
    *,
    fit: FitFile = None,
    top: Top,
    method: StoredMethod,
    form: Format = "table",
    new_terms: NewTerms = False,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also draw score against count, as .png or .svg."),
    ] = None,
    proxy: MovedProxy = None,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """List a fit's shifted words, beside the baselines.

    The table has a line for each word with its forms; the other formats have a row for each form.

    \b
    Example:
      gstl shifted-words --top 20
      gstl shifted-words --all --format csv > words.csv
    """
    from gstl_cli.report.view import View

    analysis = open_fit(fit, workdir)
    view = View(form, top, "new terms" if new_terms else "ranking", method)
    digest = view.digest(_proxy_for_hints(analysis, proxy) if view.needs_hints else None, analysis)
    if plot:
        from gstl_cli.report.plot import save_plot

        refuse_overwriting(plot, [fit_path(fit, workdir), analysis.proxy_name])
        save_plot(analysis, plot, method)
    view.print([digest], analysis.settings)


def _proxy_for_hints(analysis: "Analysis", name: str | None) -> "Proxy | None":
    """The ranking is all in the fit, so a lost proxy costs only the hints."""
    from gstl_cli.analysis.reopening import reopen_proxy

    try:
        return reopen_proxy(analysis, name)
    except InputError as error:
        if name:
            raise
        log.warning("No hints. %s", error)
        return None

"""One corpus's part of the page, rendered at once so that its analysis can be let go."""

import hashlib
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from gstl_cli.analysis.evidence import gather
from gstl_cli.analysis.flags import THRESHOLD, too_short_to_tell
from gstl_cli.analysis.hints import hints
from gstl_cli.analysis.result import Analysis
from gstl_cli.analysis.rows import Row, new_terms, ranked_rows
from gstl_cli.proxy.proxy import Proxy
from gstl_cli.report import wording
from gstl_cli.report.axes import Frame
from gstl_cli.report.listing import listing, shared_folder
from gstl_cli.report.markup import templates
from gstl_cli.report.path_chart import path_chart
from gstl_cli.report.scatter import scatter

# The page shares out this many words among its texts, within these bounds for each.
_PAGE_WORDS, _FEWEST_WORDS, _MOST_WORDS = 2000, 10, 500
_SIDE_BY_SIDE = 10
_NEW_TERMS = 20
_UNFLAGGED_PICKS = 5


@dataclass(frozen=True)
class Chapter:
    """A corpus as HTML, with what the overview of many corpora needs to know of it."""

    source: str
    anchor: str
    html: Markup
    method: str
    picks: list[Row]
    """The flagged words, or the best few by a method that cannot flag, each with an `anchor`."""


def chapter(analysis: Analysis, proxy: Proxy, *, files: int = 1, top: int | None = None) -> Chapter:
    """Render the evidence on the `top` words.

    By default that is every flagged word, and as many more as suits a page of `files` texts.
    """
    corpus, fit = analysis.corpus, analysis.fit
    ranking = listing(analysis, None)
    share = min(_MOST_WORDS, max(_FEWEST_WORDS, _PAGE_WORDS // max(1, files)))
    last_flag = max((n for n, line in enumerate(ranking.lines, 1) if line.flagged), default=0)
    lines = ranking.lines[: top or max(share, last_flag)]
    words = [line.forms[0] for line in lines]

    # Two corpora may share a name, and a worker does not know its place on the page.
    anchor = hashlib.sha256(ascii((corpus.source, words)).encode()).hexdigest()[:10]
    anchors = {form: f"{anchor}-{n}" for n, line in enumerate(lines, 1) for form in line.forms}
    html = (
        templates()
        .get_template("chapter.html")
        .render(
            analysis=analysis,
            folder=shared_folder(corpus.sample.sources),
            threshold=THRESHOLD,
            too_short=too_short_to_tell(corpus),
            flagged=[line.forms[0] for line in ranking.lines if line.flagged],
            anchors=anchors,
            entries=zip(
                lines, hints(analysis, proxy, words), gather(analysis, proxy, words), strict=True
            ),
            rivals={
                method: best[:_SIDE_BY_SIDE]
                for method, best in {analysis.method: words, **ranking.baselines}.items()
            },
            scatter=scatter(analysis, analysis.method, Frame(width=440, height=380)),
            path=fit and path_chart(fit, Frame(width=440, height=210, left=72)),
            moved=fit and int(np.count_nonzero(fit.shift.any(axis=1))),
            new_terms=new_terms(analysis, _NEW_TERMS),
            wording=wording,
        )
    )
    picked = (
        {line.forms[0] for line in lines if line.flagged}
        if analysis.method == "counts"
        else set(words[:_UNFLAGGED_PICKS])
    )
    picks = [
        row | {"anchor": anchors[str(row["word"])]}
        for row in ranked_rows(analysis)
        if row["word"] in picked
    ]
    return Chapter(corpus.source, anchor, Markup(html), analysis.method, picks)

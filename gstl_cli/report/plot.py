"""Score against count as a PNG or SVG file."""

from __future__ import annotations

import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from gstl_cli.analysis.result import Analysis
from gstl_cli.report.axes import Frame
from gstl_cli.report.scatter import FONT_SIZE, RADIUS, Scatter, scatter
from gstl_cli.runtime.arrays import Bools
from gstl_cli.runtime.errors import InputError
from gstl_cli.runtime.text import printable
from gstl_cli.runtime.writing import open_output

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FRAME = Frame(width=760, height=540, left=68, top=62)
_LONGEST_TITLE = 60
_ACCENT, _INK, _MUTED, _DOT, _GRID = "#b93d0c", "#22252a", "#626872", "#a9afb8", "#e9e7e2"
_STYLE = {
    "font.size": FONT_SIZE,
    "svg.hashsalt": "gstl",  # otherwise the ids in an SVG are random
    "text.parse_math": False,
    "text.color": _INK,
    "axes.labelcolor": _MUTED,
    "xtick.labelcolor": _MUTED,
    "ytick.labelcolor": _MUTED,
}


def plot_format(target: Path) -> str:
    """The kind of picture that the name asks for."""
    form = target.suffix.lower().removeprefix(".")
    if form not in ("png", "svg"):
        raise InputError(
            f"{target}: not a kind of picture gstl draws. End the name in .png or .svg."
        )
    return form


def save_plot(analysis: Analysis, target: Path, method: str | None = None) -> None:
    """Draw each word's score against its count: merely frequent words lie low on the right."""
    form = plot_format(target)
    from matplotlib import style
    from matplotlib.figure import Figure

    method = method or analysis.method
    layout, frame = scatter(analysis, method, _FRAME), _FRAME
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        # At 72 to the inch, the layout's pixels are the points that fonts are measured in.
        figure = Figure(figsize=(frame.width / 72, frame.height / 72))
        axes = figure.add_subplot()
        figure.subplots_adjust(
            left=frame.left / frame.width,
            right=frame.right / frame.width,
            top=1 - frame.top / frame.height,
            bottom=1 - frame.bottom / frame.height,
        )
        _draw_axes(axes, layout, f"score ({method})")
        _draw_words(axes, layout, analysis.rankings[method].flagged)
        source = printable(analysis.corpus.source)
        title = source if len(source) <= _LONGEST_TITLE else "…" + source[-_LONGEST_TITLE:]
        axes.set_title(title, loc="left", fontsize=16, pad=32)
        with open_output(target) as stream:
            figure.savefig(stream, format=form, dpi=144, metadata={"Date": None})


def _draw_axes(axes: Axes, layout: Scatter, score_name: str) -> None:
    frame = layout.frame
    axes.set_xticks([t.position for t in layout.x_ticks], [t.text for t in layout.x_ticks])
    axes.set_yticks([t.position for t in layout.y_ticks], [t.text for t in layout.y_ticks])
    axes.set(xlim=(frame.left, frame.right), ylim=(frame.bottom, frame.top))
    axes.set(xlabel="uses in the text", ylabel=score_name, axisbelow=True, frame_on=False)
    axes.tick_params(length=0)
    axes.grid(color=_GRID)


def _draw_words(axes: Axes, layout: Scatter, flagged: Bools) -> None:
    x, y, area = layout.x, layout.y, (2 * RADIUS) ** 2
    named = [label.number for label in layout.labels]
    axes.scatter(x[~flagged], y[~flagged], area / 2, _DOT, alpha=0.6, lw=0, label="not flagged")
    axes.scatter(x[named], y[named], area, _MUTED, lw=0)
    if flagged.any():
        axes.scatter(x[flagged], y[flagged], area, _ACCENT, lw=0, label="flagged as shifted")
        axes.legend(loc="lower right", bbox_to_anchor=(1, 0.99), ncols=2, frameon=False)
    for label in layout.labels:
        colour = _ACCENT if flagged[label.number] else _INK
        axes.text(label.x, label.y, label.text, color=colour, ha="center", va="center")
        if label.leader:
            ends = zip((x[label.number], y[label.number]), label.leader, strict=True)
            axes.plot(*ends, color=_DOT, lw=0.7, zorder=0.9)

"""An experiment's results as a PNG or SVG file."""

from pathlib import Path

import numpy as np
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullLocator

from gstl_cli.analysis.experiments.outcome import Outcome, Panel
from gstl_cli.report.plot import plot_format
from gstl_cli.runtime.writing import open_output

_ACCENT, _GREY, _OCHRE = "#b93d0c", "#626872", "#b8912a"
_COLOURS = {"transfer": _ACCENT, "fitted": _ACCENT, "gold": _OCHRE}
_DASHES = {"transfer": "-", "gold": "--"}
_STYLE = {"svg.hashsalt": "gstl", "axes.spines.top": False, "axes.spines.right": False}


def save_experiment_plot(outcome: Outcome, target: Path) -> None:
    """Draw the outcome's panels side by side."""
    with style.context(["default", _STYLE]):
        figure = Figure(figsize=(3.5 + 3.5 * len(outcome.panels), 4.4), layout="constrained")
        figure.suptitle(outcome.title, fontsize=11)
        for number, panel in enumerate(outcome.panels, 1):
            _draw(figure.add_subplot(1, len(outcome.panels), number), panel)
        with open_output(target) as stream:
            figure.savefig(stream, format=plot_format(target), dpi=144, metadata={"Date": None})


def _draw(axes: Axes, panel: Panel) -> None:
    width = 0.8 / len(panel.series)
    for number, (name, values) in enumerate(panel.series.items()):
        colour = _COLOURS.get(name, _GREY)
        if panel.bars:
            places = np.add(panel.x, (number + 0.5) * width - 0.4)
            axes.bar(places, values, width, color=colour, label=name)
            axes.xaxis.set_major_locator(MaxNLocator(20, integer=True))
        else:
            axes.plot(panel.x, values, _DASHES.get(name, ":"), marker=".", color=colour, label=name)
    axes.set(xlabel=panel.x_label, ylabel=panel.y_label)
    if panel.log_x:
        axes.set_xscale("log")
        ticks = panel.x[:: 1 + len(panel.x) // 10]
        axes.set_xticks(ticks, [f"{tick:,g}" for tick in ticks])
        axes.xaxis.set_minor_locator(NullLocator())
    if panel.log_y:
        axes.set_yscale("log")
    axes.legend(frameon=False)

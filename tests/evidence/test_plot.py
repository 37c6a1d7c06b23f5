"""The plot of score against count."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure
from matplotlib.image import imread

from gstl_cli.report.axes import linear_axis, log_axis
from gstl_cli.report.plot import save_plot
from gstl_cli.runtime.errors import InputError


@pytest.mark.parametrize("name", ["plot.svg", "plot.PNG"])
def test_the_same_fit_gives_the_same_bytes(analysis, tmp_path, name):
    save_plot(analysis, tmp_path / name)
    first = (tmp_path / name).read_bytes()
    save_plot(analysis, tmp_path / name)
    assert (tmp_path / name).read_bytes() == first
    assert (b"<svg" if name.endswith("svg") else b"\x89PNG") in first[:400]


@pytest.mark.parametrize("method", ["counts", "cca"])
def test_labels_do_not_collide_as_matplotlib_sets_them(analysis, tmp_path, monkeypatch, method):
    figures = []
    monkeypatch.setattr(Figure, "savefig", lambda figure, *_, **__: figures.append(figure))
    save_plot(analysis, tmp_path / "plot.png", method)
    figures[0].draw_without_rendering()
    labels = figures[0].axes[0].texts
    assert len(labels) >= 10
    assert labels[0].get_text() == analysis.words[analysis.rankings[method].order[0]]
    for one, other in combinations(labels, 2):
        assert not one.get_window_extent().overlaps(other.get_window_extent())


def test_names_are_never_read_as_formulas_or_markup(analysis, tmp_path):
    corpus = replace(analysis.corpus, source=r"$\frac{$ --> <script>.txt")
    hostile = replace(analysis, corpus=corpus, words=[rf"$\no{w}$" for w in analysis.words])
    save_plot(hostile, tmp_path / "plot.svg")
    assert "<script" not in (tmp_path / "plot.svg").read_text(encoding="utf-8")


def test_the_command_draws_it(gstl, fit_file, tmp_path):
    gstl("shifted-words", fit_file, "--plot", "words.png")
    assert imread(tmp_path / "words.png").std() > 0.01


def test_another_kind_of_file_is_refused(analysis, tmp_path):
    with pytest.raises(InputError, match=r"\.png or \.svg"):
        save_plot(analysis, tmp_path / "plot.txt")
    assert not list(tmp_path.iterdir())


@given(st.lists(st.integers(1, 10**7), min_size=1, max_size=9), st.integers(-6, 2))
def test_a_tick_lies_where_its_value_would(values, power):
    values = np.array(values) * 10.0**power
    for axis, scale in ((linear_axis, np.asarray), (log_axis, np.log)):
        places, ticks = axis(values, 400, 0)
        assert all(0 <= place <= 400 for place in [*places, *(tick.position for tick in ticks)])
        assert len({tick.text for tick in ticks}) == len(ticks)
        if values.max() > 1.01 * values.min():
            slope, start = np.polyfit(scale(values), places, 1)
            for tick in ticks:
                mark = float(tick.text.replace(",", "").replace("−", "-"))
                assert tick.position == pytest.approx(start + slope * scale(mark), abs=0.5)

"""The layout of score against count, which the page and the picture file both draw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from gstl_cli.analysis.result import Analysis
from gstl_cli.report.axes import Frame, Tick, linear_axis, log_axis
from gstl_cli.runtime.arrays import Floats
from gstl_cli.runtime.text import printable

FONT_SIZE = 12
RADIUS = 3.5
_BEST, _COMMONEST = 18, 8
_LONGEST_LABEL = 24
# Right, left, above, below, then the corners.
_SIDES = np.array([(1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)])
_GAPS = (RADIUS + 2, 14, 24)


@dataclass(frozen=True)
class Label:
    """A word's name, centred on (x, y)."""

    number: int
    text: str
    x: float
    y: float
    leader: tuple[float, float] | None
    """Where a line from the word's point should end, if the name is not right beside it."""


@dataclass(frozen=True)
class Scatter:
    """The d words as points in a frame."""

    frame: Frame
    x: Floats
    y: Floats
    x_ticks: Sequence[Tick]
    y_ticks: Sequence[Tick]
    labels: Sequence[Label]

    @property
    def pixels(self) -> list[list[int]]:
        """The distinct places of the points, to the nearest pixel."""
        places = np.column_stack([self.x, self.y]).round().astype(int)
        return list(np.unique(places, axis=0).tolist())


def scatter(analysis: Analysis, method: str, frame: Frame) -> Scatter:
    """Place every word, and name the best and the commonest where there is room."""
    ranking = analysis.ranking(method)
    counts = analysis.counts
    x, x_ticks = log_axis(counts, frame.left, frame.right)
    y, y_ticks = linear_axis(ranking.scores, frame.bottom, frame.top)
    _, firsts = np.unique(analysis.families[ranking.order], return_index=True)
    leaders = ranking.order[np.sort(firsts)]
    best, rest = leaders[:_BEST], leaders[_BEST:]
    commonest = rest[np.argsort(-counts[rest], kind="stable")[:_COMMONEST]]
    named = np.concatenate([best, commonest])
    texts = {int(n): printable(analysis.words[n])[:_LONGEST_LABEL] for n in named}
    points = np.column_stack([x, y])
    unnamed_flags = np.setdiff1d(np.flatnonzero(ranking.flagged), named)
    labels = list(_place(texts, points, points[unnamed_flags], frame))
    return Scatter(frame, x, y, x_ticks, y_ticks, labels)


def _place(texts: dict[int, str], points: Floats, avoided: Floats, frame: Frame) -> Iterator[Label]:
    """Give each text in turn the nearest spot that is clear of the others and of `avoided`.

    One that finds none is left out.
    """
    centres = np.vstack([points[list(texts)], avoided])
    # A name keeps further from other points than from its own, so that it is clear whose it is.
    halves = np.full(centres.shape, _GAPS[0] + 2.0)
    halves[len(texts) :] = RADIUS - 1
    gaps = np.repeat(_GAPS, len(_SIDES))
    sides = np.tile(_SIDES, (len(_GAPS), 1))
    steps = sides * (gaps / np.linalg.norm(sides, axis=1))[:, None]
    for own, (number, text) in enumerate(texts.items()):
        half = np.array([_width(text) / 2 + 1, FONT_SIZE / 2 + 0.5])
        edges = points[number] + steps
        spots = edges + sides * half
        overlaps = (np.abs(spots[:, None] - centres) < half + halves).all(axis=2)
        clashes = np.delete(overlaps, own, axis=1).any(axis=1)
        inside = (spots - half >= (frame.left, 0)) & (spots + half <= (frame.width, frame.bottom))
        free = np.flatnonzero(inside.all(axis=1) & ~clashes)
        if len(free):
            spot = free[0]
            leader = (edges[spot, 0], edges[spot, 1]) if gaps[spot] > _GAPS[0] else None
            yield Label(number, text, spots[spot, 0], spots[spot, 1], leader)
            centres, halves = np.vstack([centres, spots[spot]]), np.vstack([halves, half])


def _width(text: str) -> float:
    """No less than the text takes in the usual sans-serif fonts, of which DejaVu is the widest."""
    return FONT_SIZE * sum(
        0.42 if letter in "fijlrt'-" else 0.64 if letter.islower() and letter not in "mw" else 1.0
        for letter in text
    )

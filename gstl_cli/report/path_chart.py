"""The layout of held-out loss along the λ path."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gstl_cli.model.problem import Fit, PathPoint
from gstl_cli.report.axes import Frame, Tick, linear_axis, log_axis
from gstl_cli.runtime.arrays import Floats


@dataclass(frozen=True)
class PathChart:
    """Each λ that was tried as a point in a frame, with λ falling from left to right."""

    frame: Frame
    x: Floats
    y: Floats
    x_ticks: Sequence[Tick]
    y_ticks: Sequence[Tick]
    points: Sequence[PathPoint]
    best: int


def path_chart(fit: Fit, frame: Frame) -> PathChart | None:
    """None if there is no line to draw, as when λ was given."""
    points = [p for p in fit.path if p.strength > 0 and np.isfinite(p.held_out_error)]
    if len(points) < 2:
        return None
    errors = np.array([point.held_out_error for point in points])
    x, x_ticks = log_axis(np.array([point.strength for point in points]), frame.right, frame.left)
    y, y_ticks = linear_axis(errors, frame.bottom, frame.top)
    return PathChart(frame, x, y, x_ticks, y_ticks, points, int(errors.argmin()))

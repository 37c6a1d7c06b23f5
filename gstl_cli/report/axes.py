"""Scales and ticks for small charts, in pixels from the top left corner."""

import math
from dataclasses import dataclass

import numpy as np

from gstl_cli.runtime.arrays import Floats, Ints

_MARGIN = 0.05


@dataclass(frozen=True)
class Frame:
    """A picture's size, and the edges of the area inside its axes."""

    width: int
    height: int
    left: int = 58
    top: int = 8

    @property
    def right(self) -> int:
        return self.width - 12

    @property
    def bottom(self) -> int:
        return self.height - 42


@dataclass(frozen=True)
class Tick:
    """A round value and where it falls on its axis."""

    position: float
    text: str


def linear_axis(values: Floats, start: float, end: float) -> tuple[Floats, list[Tick]]:
    """Where the values fall between two pixels, and a few round ticks."""
    low, high = _padded(values)
    power = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(m * power for m in (1, 2, 5, 10) if (high - low) / (m * power) <= 6)
    marks = step * np.arange(math.ceil(low / step), math.floor(high / step) + 1)
    span = (low, high), (start, end)
    return np.interp(values, *span), _ticks(marks, np.interp(marks, *span))


def log_axis(values: Floats | Ints, start: float, end: float) -> tuple[Floats, list[Tick]]:
    """The same on a logarithmic scale, for positive values."""
    logs = np.log10(values)
    low, high = _padded(logs)
    multiples = (1, 2, 5) if high - low < 2.7 else (1,)
    powers = range(math.floor(low), math.ceil(high))
    marks = np.array([m * 10.0**power for power in powers for m in multiples])
    marks = marks[(marks >= 10**low) & (marks <= 10**high)]
    span = (low, high), (start, end)
    return np.interp(logs, *span), _ticks(marks, np.interp(np.log10(marks), *span))


def _padded(values: Floats) -> tuple[float, float]:
    low, high = float(values.min()), float(values.max())
    margin = _MARGIN * (high - low) if high - low > 1e-9 * abs(high) else 0.5 * (abs(high) or 1)
    return low - margin, high + margin


def _ticks(marks: Floats, positions: Floats) -> list[Tick]:
    return [
        Tick(float(position), f"{mark:,.6g}".replace("-", "−"))
        for mark, position in zip(marks, positions, strict=True)
    ]

"""What a loss is fitted to, and what a fit gives back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gstl_cli.corpus.cooccurrence import Fold
from gstl_cli.runtime.arrays import Floats

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class Observations:
    """Some of the folds of a corpus, over the d words that it shares with the proxy."""

    table: csr_array
    """(d, d) symmetric co-occurrence."""
    counts: Floats
    """(d,) uses of each word."""


@dataclass(frozen=True, eq=False)
class Problem:
    """A corpus lined up with a proxy. Every loss and every baseline starts from one."""

    proxy: Floats
    """(d, r) the proxy's rows, P."""
    frequencies: Floats
    """(d,) each word's share of general text."""
    tokens: int
    """Running words in the corpus, function words included."""
    observe: Callable[[Sequence[Fold]], Observations]
    seed: int = 0


@dataclass(frozen=True)
class PathPoint:
    """One λ that `--lambda auto` tried."""

    strength: float
    held_out_error: float
    moved: int


@dataclass(frozen=True)
class Fit:
    """A fitted shift."""

    shift: Floats
    """(d, r) Δ in the proxy's own space and scale. Unmoved rows are exactly zero."""
    scores: Floats
    """(d,) a moved row's penalised length; an unmoved row's pull over λ, less 1 (so ≤ 0)."""
    strength: float
    """λ"""
    max_strength: float
    """λ_max, from which nothing moves."""
    path: tuple[PathPoint, ...]
    """From λ_max down; empty if λ was given."""
    converged: bool
    violation: float
    """How far the result is from optimal, relative to λ_max."""

"""The methods, and how a fit is asked for."""

from dataclasses import dataclass

LOSSES = ("counts", "linear", "glove")
BASELINES = ("procrustes", "cca", "mittens", "kcca", "keyness", "frequency")
DEFAULT_BASELINES = ("procrustes", "cca", "mittens")
METHODS = (*LOSSES, "terms", *BASELINES)


@dataclass(frozen=True)
class FitSettings:
    """How counts and a proxy become rankings."""

    loss: str | None = "counts"
    """None fits no shift and computes only the baselines."""
    strength: float | None = None
    """λ; None picks it by held-out loss."""
    baselines: tuple[str, ...] = DEFAULT_BASELINES
    """Further methods to rank by: any of `BASELINES`, and `terms`."""
    seed: int = 0

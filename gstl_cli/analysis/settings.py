"""The methods, and how a fit is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from gstl_cli.baselines import registry

LOSSES = ("counts", "linear", "glove")
BASELINES = ("terms", *registry.NAMES)
"""The methods that need no fitted shift."""
DEFAULT_BASELINES = ("procrustes", "cca", "mittens")
METHODS = (*LOSSES, *BASELINES)


@dataclass(frozen=True)
class FitSettings:
    """How counts and a proxy become rankings."""

    loss: str | None = "counts"
    """None fits no shift and computes only the baselines."""
    strength: float | None = None
    """λ; None picks it by held-out loss."""
    baselines: tuple[str, ...] = DEFAULT_BASELINES
    """Further methods to rank by: any of `BASELINES`."""
    seed: int = 0

    def __post_init__(self) -> None:
        if self.loss not in (*LOSSES, None):
            raise ValueError(f"{self.loss!r} is not a loss. Choose from {', '.join(LOSSES)}.")
        for method in self.baselines:
            if method not in BASELINES:
                choices = ", ".join(BASELINES)
                raise ValueError(f"{method!r} is not a baseline. Choose from {choices}.")
        if not self.loss and not self.baselines:
            raise ValueError("There is nothing to compute. Name a loss or a baseline.")

    @property
    def methods(self) -> tuple[str, ...]:
        """Everything that is ranked by, the default first."""
        return (self.loss, *self.baselines) if self.loss else self.baselines

    @classmethod
    def for_method(
        cls, method: str, baselines: Sequence[str], strength: float | None = None, seed: int = 0
    ) -> Self:
        """Settings that rank by `method`, with nothing else computed but `baselines`."""
        if method in LOSSES:
            return cls(method, strength, tuple(baselines), seed)
        return cls(None, None, tuple(dict.fromkeys([method, *baselines])), seed)

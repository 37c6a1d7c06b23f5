"""What the solver asks of a loss, and what the choice of λ asks of an estimator."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from gstl_cli.corpus.cooccurrence import Fold
from gstl_cli.runtime.arrays import Floats, Ints

HeldOutError = Callable[[Floats], float]
"""The error of a (d, r) shift on data that it was not fitted to."""


@dataclass(frozen=True)
class Metric:
    """Step sizes for a loss that is far steeper in some directions than in others."""

    axes: Floats
    """(r, r) orthonormal columns."""
    steps: Floats
    """(k, r) one over each row's curvature along each axis."""


class Smooth(Protocol):
    """A differentiable function of k rows of the shift."""

    def gradient(self, shift: Floats, /) -> Floats:
        """(k, r), a new array. It may overflow far from the solution: the solver backs off."""

    def steps(self, shift: Floats, /) -> Floats | Metric:
        """(k,) one over each row's curvature near `shift`. A guess will do: the solver adapts."""


class Loss(Protocol):
    """The misfit of a (d, r) shift to some data, in the loss's own coordinates."""

    @property
    def origin(self) -> Floats:
        """(d, r) zeros, of the type that the solver should compute in."""

    @property
    def weights(self) -> Floats:
        """(d,) each row's positive weight in the penalty."""

    @property
    def separable(self) -> bool:
        """Whether a row's gradient depends on that row alone. Each then goes at its own pace."""

    @property
    def noise(self) -> float:
        """The sampling noise in gradient ÷ weight, up to a constant factor.

        λ is carried from the training folds to the whole corpus in proportion to it. For n
        observations it is √n if the loss is a sum, 1/√n if a mean, and 1 if a sum with weights √n.
        """

    def value(self, shift: Floats, /) -> float:
        """The loss. The solver needs only its gradient."""

    def gradient(self, shift: Floats, /) -> Floats:
        """(d, r), a new array."""

    def restrict(self, rows: Ints, /) -> Smooth:
        """The loss as a function of those rows (ascending), with the others at zero."""


LossT = TypeVar("LossT", bound=Loss)


class Estimator(Protocol[LossT]):
    """One kind of loss, for any folds of one corpus."""

    def loss(self, folds: Sequence[Fold], /) -> LossT:
        """The loss on those folds, with whatever is unpenalised already fitted."""

    def held_out(self, loss: LossT, folds: Sequence[Fold], /) -> HeldOutError:
        """The error on other folds of any shift that was fitted with `loss`."""

    def to_proxy(self, loss: LossT, shift: Floats, /) -> Floats:
        """A shift fitted with `loss`, in the proxy's own space and scale."""

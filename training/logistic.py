"""Logistic regression: the model behind `--method terms`, and the trees' simplest rival."""

from collections.abc import Sequence

from sklearn.linear_model import LogisticRegression

from gstl_cli.analysis.scoring.terms import INTERCEPT
from training.examples import Example, design_matrix


def regress(examples: Sequence[Example]) -> dict[str, float]:
    """A weight for each signal, in the signal's own units."""
    signals = list(examples[0].signals)
    values, right, weights = design_matrix(examples, signals)
    mean, spread = values.mean(axis=0), values.std(axis=0)
    model = LogisticRegression(max_iter=1000).fit((values - mean) / spread, right, weights)
    slopes = model.coef_[0] / spread
    fitted = {
        INTERCEPT: model.intercept_[0] - slopes @ mean,
        **dict(zip(signals, slopes, strict=True)),
    }
    return {name: round(float(weight), 4) for name, weight in fitted.items()}

"""Logistic regression: the model behind `--method terms`, and the trees' simplest rival."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from gstl_cli.analysis.scoring.terms import INTERCEPT
from training.examples import Example, design_matrix


def regress(examples: Sequence[Example]) -> dict[str, float]:
    """A weight for each signal, in the signal's own units.

    Each field has an intercept of its own while fitting, so that no signal is credited merely
    for telling a field with many labelled words from one with few.
    """
    signals = list(examples[0].signals)
    values, right, weights = design_matrix(examples, signals)
    fields = np.repeat(
        [example.text.field for example in examples],
        [np.count_nonzero(example.weights) for example in examples],
    )
    inputs = np.hstack([values, fields[:, None] == np.unique(fields)])
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0)
    model = LogisticRegression(max_iter=1000).fit((inputs - mean) / spread, right, weights)
    slopes = (model.coef_[0] / spread)[: len(signals)]
    intercept = model.intercept_[0] - slopes @ values.mean(axis=0)
    fitted = {INTERCEPT: intercept, **dict(zip(signals, slopes, strict=True))}
    return {name: round(float(weight), 4) for name, weight in fitted.items()}

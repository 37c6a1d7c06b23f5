"""The topic of a text: the t that makes its words most likely under P(w) ∝ p_w · exp(z_w · t)."""

import numpy as np

from gstl_cli.runtime.arrays import Floats

_TOLERANCE = 1e-6
_MAX_STEPS = 50
_PRIOR = 1.0
"""The precision of a normal prior on t, in words: it keeps the topic of a few words finite."""
_CURVATURE_WORDS = 2000


def fit_topic(points: Floats, frequencies: Floats, counts: Floats) -> Floats:
    """(k,) t, for n words with (n, k) whitened points z, general frequencies p and counts.

    Absent words count too. The problem is convex, and is solved by Newton steps whose curvature
    comes from an even sample of the current P(w).
    """
    total = max(float(counts.sum()), 1.0)
    seen = np.flatnonzero(counts)
    observed = counts[seen] @ points[seen] / total
    log_frequencies, ridge = np.log(frequencies).astype(points.dtype), _PRIOR / total

    def evaluate(topic: Floats) -> tuple[float, Floats]:
        logits = log_frequencies + points @ topic.astype(points.dtype)
        peak = logits.max()
        shares = np.exp(logits - peak)
        mass = shares.sum(dtype=np.float64)
        value = np.log(mass) + peak - observed @ topic + ridge / 2 * topic @ topic
        return float(value), shares / points.dtype.type(mass)

    topic = np.zeros(points.shape[1])
    value, shares = evaluate(topic)
    quantiles = (np.arange(_CURVATURE_WORDS) + 0.5) / _CURVATURE_WORDS
    for _ in range(_MAX_STEPS):
        mean = shares @ points
        gradient = mean - observed + ridge * topic
        drawn = np.searchsorted(np.cumsum(shares, dtype=np.float64), quantiles)
        sample = points.take(drawn, axis=0, mode="clip") - mean
        curvature = sample.T @ sample / len(sample) + (ridge + 1e-3) * np.eye(len(topic))
        step = np.linalg.solve(curvature, gradient)
        # Below this, the gain is lost in the rounding of the value.
        while gradient @ step > _TOLERANCE and (trial := evaluate(topic - step))[0] >= value:
            step /= 2
        if not gradient @ step > _TOLERANCE:
            return topic - step
        topic -= step
        value, shares = trial
    return topic

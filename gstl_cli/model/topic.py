"""The topic of a text: the t that makes its words most likely under P(w) ∝ p_w · exp(z_w · t)."""

import numpy as np

from gstl_cli.runtime.arrays import Floats

_TOLERANCE = 2e-4
"""On the Newton decrement: t is then within about 0.01, a fifth of its sampling error or less."""
_MAX_STEPS = 50
_PRIOR = 1.0
"""The precision of a normal prior on t, in words: it keeps the topic of a few words finite."""
_CURVATURE_WORDS = 2000


def fit_topic(
    points: Floats, frequencies: Floats, counts: Floats, start: Floats
) -> tuple[Floats, Floats]:
    """(k,) t and (n,) P(w), for n words with (n, k) whitened points z, frequencies p and counts.

    Absent words count too. The problem is convex, and is solved by Newton steps whose curvature
    comes from an even sample of the current P(w).
    """
    total = max(float(counts.sum()), 1.0)
    seen = np.flatnonzero(counts > 0)
    observed = counts[seen] @ points[seen] / total
    log_frequencies, ridge = np.log(frequencies, dtype=points.dtype), _PRIOR / total

    def evaluate(topic: Floats) -> tuple[float, Floats]:
        logits = log_frequencies + points @ topic.astype(points.dtype)
        peak = logits.max()
        shares = np.exp(logits - peak)
        mass = shares.sum(dtype=np.float64)
        value = np.log(mass) + peak - observed @ topic + ridge / 2 * topic @ topic
        return float(value), shares / points.dtype.type(mass)

    topic = start.astype(np.float64)
    value, shares = evaluate(topic)
    quantiles = (np.arange(_CURVATURE_WORDS) + 0.5) / _CURVATURE_WORDS
    for _ in range(_MAX_STEPS):
        mean = shares @ points
        gradient = mean - observed + ridge * topic
        drawn = np.searchsorted(np.cumsum(shares, dtype=np.float64), quantiles)
        sample = points[drawn] - mean
        curvature = sample.T @ sample / len(sample) + (ridge + 1e-3) * np.eye(len(topic))
        step = np.linalg.solve(curvature, gradient)
        while gradient @ step > _TOLERANCE and (trial := evaluate(topic - step))[0] >= value:
            step /= 2
        if not gradient @ step > _TOLERANCE:
            break
        topic -= step
        value, shares = trial
    return topic, shares

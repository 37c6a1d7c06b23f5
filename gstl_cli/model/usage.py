"""Usage evidence: how often a word would be used here if it had kept its usual meaning."""

from dataclasses import dataclass

import numpy as np

from gstl_cli.model.topic import fit_topic
from gstl_cli.proxy.background import Background
from gstl_cli.runtime.arrays import Floats, Ints

TOPIC_DIMENSIONS = 50


@dataclass(frozen=True)
class Expectation:
    """Counts predicted from the topic, for the background's n words and the corpus's d."""

    topic: Floats
    """(k,) t"""
    background: Floats
    """(n,) from the topic alone."""
    support: Floats
    """(d,) observed over expected uses of each word's neighbours."""
    words: Floats
    """(d,) from the topic, times the support."""


def expect(
    background: Background, counts: Floats, points: Floats, frequencies: Floats, neighbours: Ints
) -> Expectation:
    """Fit the topic to the background's (n,) counts, and predict the counts of d words.

    The words have (d, k) whitened `points`, general `frequencies` and `neighbours` in the
    background. *Strike* is unexpected when *walkout* and *union* are missing; *price* is not when
    *cost* is there.
    """
    topic = np.zeros(points.shape[1], np.float32)
    # Square roots keep a few heavily used words, the very ones in question, from setting the topic.
    topic[:TOPIC_DIMENSIONS] = fit_topic(
        background.points[:, :TOPIC_DIMENSIONS], background.frequencies, np.sqrt(counts)
    )
    rates = background.frequencies * np.exp(background.points @ topic, dtype=np.float64)
    scale = max(counts.sum(), 1) / rates.sum()
    expected = rates * scale
    observed_near, expected_near = counts[neighbours], expected[neighbours]
    # One over-used neighbour is no alibi: it may have shifted too, as *ring* and *group* both do.
    alibi = (observed_near - 2 * (expected_near + 1)).max(axis=1, initial=0)
    support = (observed_near.sum(axis=1) - alibi + 0.5) / (expected_near.sum(axis=1) + 0.5)
    words = scale * frequencies * np.exp(points @ topic) * support
    return Expectation(topic, expected, support, words)

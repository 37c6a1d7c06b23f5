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


@dataclass(frozen=True)
class Words:
    """The d words whose counts are to be predicted."""

    points: Floats
    """(d, k) whitened."""
    frequencies: Floats
    """(d,) in general text."""
    neighbours: Ints
    """(d, m) positions in the background."""


def expect(
    background: Background, counts: Floats, words: Words, guess: Floats | None = None
) -> Expectation:
    """Fit the topic to the background's (n,) counts, from a `guess` if any, and predict counts.

    *Strike* is unexpected when *walkout* and *union* are missing; *price* is not when *cost* is
    there.
    """
    main_axes = slice(TOPIC_DIMENSIONS)
    topic = np.zeros(words.points.shape[1], np.float32) if guess is None else guess.copy()
    # Square roots keep a few heavily used words, the very ones in question, from setting the topic.
    topic[main_axes], shares = fit_topic(
        background.points[:, main_axes], background.frequencies, np.sqrt(counts), topic[main_axes]
    )
    expected = shares * np.float64(max(counts.sum(), 1))
    peak = shares.argmax()
    lifts = np.exp((words.points - background.points[peak]) @ topic)
    by_topic = expected[peak] * lifts * words.frequencies / background.frequencies[peak]

    observed_near, expected_near = counts[words.neighbours], expected[words.neighbours]
    # One over-used neighbour is no alibi: it may have shifted too, as *ring* and *group* both do.
    alibi = (observed_near - 2 * (expected_near + 1)).max(axis=1, initial=0)
    support = (observed_near.sum(axis=1) - alibi + 0.5) / (expected_near.sum(axis=1) + 0.5)
    return Expectation(topic, expected, support, by_topic * support)

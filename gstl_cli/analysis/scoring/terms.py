"""`--method terms`: the field's vocabulary, shifted or not, by a logistic model."""

import json
from collections.abc import Mapping
from functools import cache

import numpy as np

from gstl_cli.analysis.scoring.forest import Signals, path_of
from gstl_cli.analysis.scoring.signals import standardised, word_signals
from gstl_cli.analysis.scoring.verdict import chances
from gstl_cli.analysis.senses import Senses
from gstl_cli.model.penalty import row_lengths
from gstl_cli.proxy.lexemes import lexemes_of
from gstl_cli.proxy.neighbours import unit_rows
from gstl_cli.runtime.arrays import Floats

INTERCEPT = "intercept"

_KEYWORDS = 40
_CLOSEST = 5


def terms(senses: Senses) -> Floats:
    """Each word's chance of having a sense in the text's field."""
    return chances(weigh(term_signals(senses), _weights()))


def weigh(signals: Signals, weights: Mapping[str, float]) -> Floats:
    """The log-odds that the weights make of the signals."""
    weighted = [weights[name] * values for name, values in signals.items()]
    log_odds: Floats = np.sum(weighted, axis=0) + weights[INTERCEPT]
    return log_odds


def term_signals(senses: Senses) -> Signals:
    """How close a word is to what the text is about, how much it is used, and what kind it is."""
    background, lexemes = senses.background, lexemes_of(senses.proxy)
    rates, frequencies = senses.counts / senses.corpus.tokens, senses.problem.frequencies
    keyness = np.log(rates / frequencies).clip(0) * np.sqrt(senses.counts)
    keywords = np.argsort(-keyness, kind="stable")[:_KEYWORDS]
    cosines = senses.units @ senses.units[keywords].T
    cosines[senses.families[:, None] == senses.families[keywords]] = 0

    subject = unit_rows(keyness @ senses.units).astype(np.float32)
    on_subject = background.points @ subject / row_lengths(background.points).clip(1e-9)
    best_form = on_subject.copy()
    np.maximum.at(best_form, background.families, on_subject)

    word = word_signals(senses)
    uses = senses.family_sum(senses.counts * senses.plain_share + 0.3)
    direction = senses.from_background(lexemes.directions, senses.units)
    return {
        "near_keywords": standardised(np.sort(cosines)[:, -_CLOSEST:].mean(axis=1)),
        "best_form_on_subject": standardised(
            senses.from_background(best_form[background.families], senses.units @ subject)
        ),
        "on_topic": direction @ unit_rows(senses.expectation.topic),
        "family_rate": np.log(uses / senses.corpus.tokens),
        "family_frequency": np.log(senses.from_background(lexemes.frequencies, frequencies)),
        "everyday_frequency": word["everyday_frequency"],
        "everyday_frequency_squared": word["everyday_frequency"] ** 2,
        "nearest_cosine": standardised(word["nearest_cosine"]),
        "farthest_cosine": standardised(word["farthest_cosine"]),
        "vector_length": word["vector_length"],
        "has_plural": 1.0 * (np.abs(word["plural_share"] - 0.5) < 0.47),
        "verb_share": word["verb_share"],
    }


@cache
def _weights() -> Mapping[str, float]:
    weights: Mapping[str, float] = json.loads(path_of("terms").read_bytes())
    return weights

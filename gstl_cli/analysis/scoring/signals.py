"""What the score is made from: a few numbers for each word, none of which says which word it is.

They come in groups, so that training can show what each group is worth.
"""

from collections.abc import Mapping

import numpy as np

from gstl_cli.analysis.scoring.forest import Signals
from gstl_cli.analysis.senses import ALL_FOLDS, Senses
from gstl_cli.corpus.forms import stem
from gstl_cli.corpus.function_words import Slot
from gstl_cli.model.contexts import reliability
from gstl_cli.model.losses.counts import GAIN, CountsLoss
from gstl_cli.model.penalty import row_dots, row_lengths
from gstl_cli.proxy.lexemes import lexemes_of
from gstl_cli.proxy.neighbours import unit_rows
from gstl_cli.runtime.arrays import Floats

DEFINING_VERBS = ("called", "defined", "denoted", "known", "referred", "term", "termed")
"""What authors write beside a word when they give it a meaning of their own."""

_RIVALS = 500
_CLOSEST = 10


def shift_signals(senses: Senses, loss: CountsLoss, shift: Floats) -> Signals:
    """How the fit moved each word. `shift` is in the loss's own coordinates."""
    old_sense = unit_rows(loss.company.centred)
    away_in_context = -shift[:, 1] * row_dots(loss.across, old_sense)
    away = away_in_context - shift[:, 0] * (old_sense @ loss.along)
    lift, expectation = GAIN * shift[:, 0], loss.expectation
    fitted = senses.family_sum(expectation.words * np.exp(lift * loss.over_used))
    families = senses.background.families
    by_topic = senses.from_background(
        np.bincount(families, expectation.background)[families].astype(np.float64),
        expectation.words / expectation.support,
    )
    return {
        "away": away,
        "away_in_context": away_in_context,
        "family_away": senses.family_mean(away, senses.counts),
        "lift": standardised(lift, reliability(senses.counts)),
        "lift_over_topic": lift * loss.over_used + np.log(expectation.support),
        "family_lift": np.log(fitted / by_topic),
        "fitted_rate": np.log(fitted / senses.corpus.tokens),
    }


def company_signals(senses: Senses, loss: CountsLoss) -> Signals:
    """Whether a word's contexts describe it as well as they describe other words."""
    company = loss.company
    readings = unit_rows(company.readings).astype(np.float32)
    rivals = readings @ unit_rows(company.centred[:_RIVALS]).T.astype(np.float32)
    closest = min(_CLOSEST, rivals.shape[1])
    best_rivals = np.partition(rivals, -closest, axis=1)[:, -closest:].mean(axis=1)
    # The length at which a reading and the corpus's centre add up to about a unit vector.
    described = unit_rows(0.7 * readings + company.mean)
    neighbours = unit_rows(senses.background.points[senses.neighbours.positions[:, :_CLOSEST]])
    lexeme = senses.from_background(lexemes_of(senses.proxy).directions, senses.units)
    return {
        "agreement": company.agreement,
        "family_agreement": row_dots(readings, unit_rows(lexeme - company.mean)),
        "lead_over_rivals": standardised(
            company.agreement - best_rivals, reliability(senses.counts) ** 2
        ),
        "lead_over_neighbours": row_dots(described, senses.units - neighbours.mean(axis=1)),
    }


def neighbour_signals(senses: Senses) -> Signals:
    """Whether the words that usually go with a word are in this text."""
    near = senses.neighbours.positions
    present = senses.background_counts()[near] > 0
    # Words come in bursts, so one is less likely to appear than its expected count suggests.
    likely = -np.expm1(-senses.expectation.background[near] / 2)
    return {"neighbours_present": (present - likely).mean(axis=1)}


def word_signals(senses: Senses) -> Signals:
    """What kind of word it is in general language."""
    lexemes, frequencies = lexemes_of(senses.proxy), senses.problem.frequencies
    everyday = frequencies
    if senses.corpus.settings.lang.startswith("en"):
        everyday = senses.from_background(lexemes.everyday_frequencies, frequencies)
    unknown = np.zeros(len(frequencies))
    return {
        "length": np.array([len(stem(word)) for word in senses.words], float),
        "plural_share": senses.from_background(lexemes.plural_share, unknown),
        "verb_share": senses.from_background(lexemes.verb_share, unknown),
        "frequency": np.log(frequencies),
        "everyday_frequency": np.log(everyday),
        "likeness_of_forms": senses.from_background(lexemes.likeness, unknown - 1),
        "nearest_cosine": senses.neighbours.cosines[:, 0],
        "farthest_cosine": senses.neighbours.cosines[:, -1],
        "vector_length": row_lengths(senses.points) / np.sqrt(senses.points.shape[1]),
    }


def text_signals(senses: Senses) -> Signals:
    """How much and where the text uses it."""
    corpus, counts, rows = senses.corpus, senses.counts, senses.corpus_rows
    even_spread = corpus.documents * -np.expm1(-counts / corpus.documents)
    keyness = np.log(counts / senses.problem.frequencies)
    return {
        "count": np.log(counts),
        "corpus_size": np.full(len(counts), np.log(corpus.tokens)),
        "topic_strength": np.full(len(counts), np.linalg.norm(senses.expectation.topic)),
        "spread": corpus.usage.documents[rows] / even_spread,
        "name_share": senses.name_share,
        "keyness_of_company": senses.company @ (keyness - np.average(keyness, weights=counts)),
    }


def grammar_signals(senses: Senses) -> Signals:
    """Whether it is written as a term: defined, a noun, the head of a phrase, before a symbol."""
    counts, slots = senses.counts, senses.slots()
    shares = (slots + slots.sum(axis=0) / counts.sum()) / (counts + 1)[:, None]
    before, after = np.hsplit(shares, 2)
    determined = before[:, [Slot.INDEFINITE, Slot.DEFINITE, Slot.DETERMINER]].sum(axis=1)
    defining = np.array([word in DEFINING_VERBS for word in senses.words], float)
    return {
        "defined": senses.problem.observe(ALL_FOLDS).table @ defining / (counts + 3),
        "after_determiner": senses.family_mean(determined, counts),
        "after_a": before[:, Slot.INDEFINITE],
        "before_pause": after[:, Slot.EDGE],
        "before_word": after[:, Slot.CONTENT],
        "before_symbol": after[:, Slot.SYMBOL],
        "before_clause": after[:, Slot.BE] + after[:, Slot.CONJUNCTION],
    }


def all_signals(senses: Senses, loss: CountsLoss, shift: Floats) -> dict[str, Signals]:
    """Every group, by name."""
    return {
        "shift": shift_signals(senses, loss, shift),
        "company": company_signals(senses, loss),
        "neighbours": neighbour_signals(senses),
        "word": word_signals(senses),
        "text": text_signals(senses),
        "grammar": grammar_signals(senses),
    }


def ungrouped(groups: Mapping[str, Signals]) -> Signals:
    """All the groups' signals together."""
    return {name: values for group in groups.values() for name, values in group.items()}


def standardised(values: Floats, weights: Floats | None = None) -> Floats:
    """Less their mean, over their standard deviation."""
    centred = values - np.average(values, weights=weights)
    scores: Floats = centred / np.sqrt(np.average(centred**2, weights=weights) + 1e-9)
    return scores

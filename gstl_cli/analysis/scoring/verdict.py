"""From signals to each word's score and flag."""

import numpy as np

from gstl_cli.analysis.flags import THRESHOLD, fewest_uses, too_short_to_tell
from gstl_cli.analysis.scoring.forest import load_forest
from gstl_cli.analysis.scoring.signals import all_signals, ungrouped
from gstl_cli.analysis.senses import Senses
from gstl_cli.model.contexts import reliability
from gstl_cli.model.losses.counts import CountsLoss
from gstl_cli.model.problem import Fit
from gstl_cli.runtime.arrays import Bools, Floats

_FAMILY_SHARE = 0.6
"""How much of a rare word's log-odds is the mean over its forms. A common one needs no help."""


def judge(senses: Senses, loss: CountsLoss, fit: Fit) -> tuple[Floats, Bools]:
    """Scores and flags, from a fit in the loss's own coordinates."""
    signals = ungrouped(all_signals(senses, loss, fit.shift))
    return verdict(senses, load_forest("shifted").log_odds(signals), fit.scores)


def verdict(senses: Senses, own: Floats, movement: Floats) -> tuple[Floats, Bools]:
    """From each word's `own` log-odds and its `Fit.scores`, which an unmoved word keeps."""
    shared = senses.family_mean(own, np.sqrt(senses.counts))
    uses = senses.family_sum(senses.counts) / fewest_uses(senses.corpus)
    # Only frequent words were labelled, so the trees cannot know how little a few uses prove.
    scarcity = 2 * np.log(np.minimum(uses, 1))
    # The trees also learn from shifts planted in large corpora, so they expect too many there.
    planted = np.interp(np.log(senses.corpus.tokens), np.log([15e3, 60e3, 1e6]), [0, 1.1, 1.7])
    share = _FAMILY_SHARE * (1 - reliability(senses.counts))
    log_odds = (1 - share) * own + share * shared + scarcity - planted
    scores = np.where(movement > 0, chances(log_odds), movement)
    flagged = (scores >= THRESHOLD) & (uses >= 1)
    return scores, flagged & (not too_short_to_tell(senses.corpus))


def chances(log_odds: Floats) -> Floats:
    """The logistic function."""
    shares: Floats = 1 / (1 + np.exp(-log_odds))
    return shares

"""From signals to each word's score and flag."""

from collections import ChainMap
from collections.abc import Mapping

import numpy as np

from gstl_cli.analysis.flags import FEWEST_USES, THRESHOLD, too_short_to_tell
from gstl_cli.analysis.scoring.forest import Forest, Signals, load_forest
from gstl_cli.analysis.scoring.signals import all_signals, plain_signals
from gstl_cli.analysis.senses import Senses
from gstl_cli.model.losses.counts import CountsLoss
from gstl_cli.model.problem import Fit
from gstl_cli.runtime.arrays import Bools, Floats

_FAMILY_SHARE = 0.4
"""How much of a word's log-odds is the mean over its forms."""


def judge(senses: Senses, loss: CountsLoss, fit: Fit) -> tuple[Floats, Bools]:
    """Scores and flags, from a fit in the loss's own coordinates."""
    return verdict(senses, all_signals(senses, loss, fit.shift), fit, load_forest("shifted"))


def verdict(
    senses: Senses, groups: Mapping[str, Signals], fit: Fit, forest: Forest
) -> tuple[Floats, Bools]:
    """A moved word scores its chance of being shifted. An unmoved one keeps its `Fit.scores`."""
    own = forest.log_odds(_flat(groups))
    shared = senses.family_mean(own, np.sqrt(senses.counts))
    uses = senses.family_sum(senses.counts)
    # No word with fewer uses was labelled, so the trees cannot know how little they prove.
    scarcity = 2 * np.log(np.minimum(uses / FEWEST_USES, 1))
    chances = _chances((1 - _FAMILY_SHARE) * own + _FAMILY_SHARE * shared + scarcity)
    scores = np.where(fit.scores > 0, chances, fit.scores)
    flagged = (scores >= THRESHOLD) & (uses >= FEWEST_USES)
    return scores, flagged & (not too_short_to_tell(senses.corpus))


def terms(senses: Senses, forest: Forest | None = None) -> Floats:
    """Each word's chance of being in the field's vocabulary, shifted or not."""
    return _chances((forest or load_forest("terms")).log_odds(_flat(plain_signals(senses))))


def _flat(groups: Mapping[str, Signals]) -> Signals:
    return ChainMap(*map(dict, groups.values()))


def _chances(log_odds: Floats) -> Floats:
    return 1 / (1 + np.exp(-log_odds))

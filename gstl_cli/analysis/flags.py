"""When gstl vouches for a word."""

import math

from gstl_cli.corpus.cooccurrence import Cooccurrence

THRESHOLD = 0.4
"""The score from which a word is flagged."""
FEWEST_TOKENS = 500


def fewest_uses(corpus: Cooccurrence) -> float:
    """How often a word and its forms must be used to be flagged: 4 in an article, 40 in a million.

    The bar rises because a large corpus has thousands of rare words, some odd by chance alone.
    """
    return max(4, math.sqrt(corpus.tokens) / 25)


def too_short_to_tell(corpus: Cooccurrence) -> bool:
    """Whether the corpus is too short for any word to be flagged."""
    return corpus.tokens < FEWEST_TOKENS

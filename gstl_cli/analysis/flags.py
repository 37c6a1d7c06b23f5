"""When gstl vouches for a word."""

from gstl_cli.corpus.cooccurrence import Cooccurrence

THRESHOLD = 0.4
"""The score from which a word is flagged."""
FEWEST_USES = 4
"""Of a word and its forms together."""
FEWEST_TOKENS = 500


def too_short_to_tell(corpus: Cooccurrence) -> bool:
    """Whether the corpus is too short for any word to be flagged."""
    return corpus.tokens < FEWEST_TOKENS

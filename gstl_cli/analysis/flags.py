"""When gstl vouches for a word."""

from gstl_cli.corpus.cooccurrence import Cooccurrence

FEWEST_TOKENS = 500


def too_short_to_tell(corpus: Cooccurrence) -> bool:
    """Whether the corpus is so short that an absence of flags says nothing."""
    return corpus.tokens < FEWEST_TOKENS

"""Each background word taken together with its other forms: bond, bonds, bonded, bonding."""

from dataclasses import dataclass

import numpy as np

from gstl_cli.proxy.background import background_of
from gstl_cli.proxy.neighbours import unit_rows
from gstl_cli.proxy.proxy import Arrays, Proxy
from gstl_cli.runtime.arrays import Floats

_UNLISTED = 3e-7
"""Below the rarest word of wordfreq's small list."""


@dataclass(frozen=True)
class Lexemes:
    """One entry for each of the background's n words."""

    directions: Floats
    """(n, k) the frequency-weighted mean of all its forms, at length 1."""
    likeness: Floats
    """(n,) its cosine with its other forms, or -1 without any. Many senses pull forms apart."""
    frequencies: Floats
    """(n,) all its forms' share of general text, as the proxy has it."""
    everyday_frequencies: Floats
    """(n,) all its forms' share of English as people speak and write it, from wordfreq."""
    plural_share: Floats
    """(n,) the share of its forms' uses that end in -s."""
    verb_share: Floats
    """(n,) the share that end in -ed or -ing."""


def lexemes_of(proxy: Proxy) -> Lexemes:
    """From the proxy's cache when they have been computed before."""
    return Lexemes(**proxy.derived("lexemes", lambda: _compute(proxy)))


def _compute(proxy: Proxy) -> Arrays:
    import wordfreq
    from scipy.sparse import csr_array

    background = background_of(proxy)
    families, units = background.families, unit_rows(background.points)
    size = len(families)
    members = csr_array((np.ones(size, np.float32), (families, np.arange(size))), (size, size))

    def family_sum(values: Floats) -> Floats:
        sums: Floats = (members @ values)[families]
        return sums

    frequencies = background.frequencies.astype(np.float32)[:, None]
    damped = np.sqrt(frequencies) * units
    likeness = np.vecdot(units, unit_rows(family_sum(damped) - damped))
    words = [word.lower() for word in proxy.words_at(background.rows)]

    def share_ending(*endings: str) -> Floats:
        ends = np.array([word.endswith(endings) and not word.endswith("ss") for word in words])
        return family_sum(background.frequencies * ends) / family_sum(background.frequencies)

    listed = wordfreq.get_frequency_dict("en", "small")
    return {
        "directions": unit_rows(family_sum(frequencies * units)),
        "likeness": np.where(family_sum(np.ones(size)) > 1, likeness, -1),
        "frequencies": family_sum(background.frequencies),
        "everyday_frequencies": family_sum(np.array([listed.get(w, _UNLISTED) for w in words])),
        "plural_share": share_ending("s"),
        "verb_share": share_ending("ed", "ing"),
    }

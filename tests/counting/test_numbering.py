"""The hash table against a `dict`."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from gstl_cli.corpus.numbering import Numbering, as_lines, from_lines

# Strings that differ only near the sixteenth byte, or only in their length.
STRINGS = st.builds(
    str.__add__, st.sampled_from(["", "a" * 7, "a" * 14, "é" * 8]), st.text("a\0é", max_size=3)
)


def check(batches):
    numbering, seen = Numbering(), []
    for strings in batches:
        numbers, new = numbering.add_lines(as_lines(strings))
        seen += from_lines(new)
        assert [seen[number] for number in numbers.tolist()] == strings
    assert len(seen) == len(set(seen)) == numbering.size


@given(st.lists(st.lists(STRINGS, max_size=30), max_size=5))
def test_equal_strings_and_no_others_share_a_number(batches):
    check(batches)


def test_numbers_last_while_the_table_grows():
    rng = np.random.default_rng(0)
    check(rng.integers(0, 50_000, size).astype(str).tolist() for size in (9, 900, 90_000, 9000))

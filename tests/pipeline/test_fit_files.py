"""Stored fits."""

from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gstl_cli
from gstl_cli import InputError, load_fit, save_fit


@pytest.fixture(scope="module")
def stored(analysis, tmp_path_factory):
    path = tmp_path_factory.mktemp("fit") / "fit.gstl"
    save_fit(analysis, path)
    return path


def test_a_fit_comes_back_whole(analysis, stored):
    loaded = load_fit(stored)
    assert loaded.settings == analysis.settings
    assert list(loaded.rankings) == list(analysis.rankings)
    for method in analysis.rankings:
        rows = gstl_cli.shifted_words(analysis, None, method)
        assert gstl_cli.shifted_words(loaded, None, method) == rows
    np.testing.assert_equal(asdict(loaded.fit), asdict(analysis.fit))
    assert gstl_cli.explain(loaded, "strike") == gstl_cli.explain(analysis, "strike")


def test_the_same_input_gives_the_same_bytes(article, tiny_proxy, stored, tmp_path):
    save_fit(gstl_cli.fit(gstl_cli.cooccur(article), tiny_proxy), tmp_path / "again.gstl")
    assert (tmp_path / "again.gstl").read_bytes() == stored.read_bytes()


@given(place=st.floats(0, 1), in_index=st.booleans(), cut=st.booleans())
def test_a_damaged_fit_gives_the_right_rows_or_a_clear_error(
    analysis, stored, place, in_index, cut
):
    content = bytearray(stored.read_bytes())
    at = -1 - int(place * (3000 if in_index else len(content) - 1))
    content[at] ^= 0x55
    damaged = stored.with_name("damaged.gstl")
    damaged.write_bytes(content[:at] if cut else content)
    try:
        outcome = gstl_cli.shifted_words(load_fit(damaged))
    except InputError as error:
        outcome = str(error).partition(": ")[0]
    assert outcome in (gstl_cli.shifted_words(analysis), str(damaged))

import numpy as np
import pytest

from gstl_cli.corpus.forms import stem
from gstl_cli.proxy.background import background_of
from gstl_cli.proxy.loading import open_proxy
from gstl_cli.proxy.neighbours import _Finder, neighbours_of, unit_rows


@pytest.fixture
def proxy(tiny_proxy):
    return open_proxy(tiny_proxy)


def test_the_background_is_white_and_holds_content_words_only(proxy):
    background = background_of(proxy)
    points, weights = background.points, background.frequencies
    np.testing.assert_allclose(np.average(points, axis=0, weights=weights), 0, atol=1e-5)
    np.testing.assert_allclose(np.cov(points.T, aweights=weights, ddof=0), np.eye(12), atol=1e-4)
    restored = points @ background.colouring + background.mean
    np.testing.assert_allclose(restored, proxy.vectors[background.rows], atol=1e-4)
    words = set(proxy.words_at(background.rows))
    assert words >= {"put", "call", "move", "name", "interest"}
    assert not words & {"the", "would", "1"}


def test_neighbours_match_a_plain_search_without_the_words_own_forms(proxy):
    background = background_of(proxy)
    stems = np.array([stem(word) for word in proxy.words_at(background.rows)])
    units = unit_rows(background.points)
    cosines = np.where(stems[:200, None] == stems, -1, units[:200] @ units.T)
    found = neighbours_of(proxy, background.rows[:200])
    np.testing.assert_allclose(found.cosines, -np.sort(-cosines)[:, :50], atol=2e-3)
    np.testing.assert_allclose(
        found.cosines, np.take_along_axis(cosines, found.positions, axis=1), atol=2e-3
    )


def test_neighbours_do_not_depend_on_what_was_asked_with_them(proxy):
    rows = background_of(proxy).rows[:150]
    together, apart = _Finder(proxy).find(rows), _Finder(proxy)
    for number in (149, 3, 70):
        alone = apart.find(rows[number : number + 1])
        assert np.array_equal(alone.positions[0], together.positions[number])
        assert np.array_equal(alone.cosines[0], together.cosines[number])


@pytest.mark.parametrize(
    "forms",
    [
        "exercise exercises exercised exercising",
        "put puts putting",
        "rate rates rated rating",
        "security securities",
        "deny denies denied denying",
        "class classes",
        "add adds added adding",
        "call calls called calling",
        "ring rings",
    ],
)
def test_forms_share_a_stem(forms):
    assert len(set(map(stem, forms.split()))) == 1


@pytest.mark.parametrize(
    "pair",
    ["plan plane", "rat rated", "hoping hopping", "general generate", "see seed", "str string"],
)
def test_other_words_do_not(pair):
    assert len(set(map(stem, pair.split()))) == 2

import numpy as np
import pytest
from scipy.sparse import coo_matrix

from gstl_cli.corpus.cooccurrence import Fold
from gstl_cli.model.matrix import embed_matrix, fit_matrix, thinned_problem
from gstl_cli.runtime.errors import InputError
from tests.model import made_up

NAMES = [f"node{number:02}" for number in range(24)]
PROXY = dict(zip(NAMES, made_up.vectors()[0], strict=True))


@pytest.mark.parametrize("scale", [1, 0.37, 1e-4])
def test_thinning_deals_out_the_whole_table_symmetrically(scale):
    table = made_up.table(rate=9) * scale
    problem = thinned_problem(table, made_up.vectors()[0], 0)
    parts = [problem.observe([fold]).table.toarray() for fold in Fold]
    np.testing.assert_allclose(sum(parts), table.toarray())
    assert all((part == part.T).all() and part.min() >= 0 for part in parts)
    assert parts[0].sum() / table.sum() == pytest.approx(0.8, abs=0.07)


@pytest.mark.parametrize("form", [np.array, np.ndarray.tolist, coo_matrix])
def test_the_shifted_rows_come_first(form):
    names, vectors = [str(row) for row in range(80)], made_up.vectors(words=80)[0]
    proxy = {names[row]: vectors[row] for row in range(79, 0, -1)}
    result = fit_matrix(form(made_up.table(rate=9, words=80).toarray()), names, proxy)
    assert result.names == names[1:]
    assert sorted(int(name) for name, _ in result.ranking()[:3]) == made_up.SHIFTED


@pytest.mark.parametrize("loss", ["linear", "glove"])
def test_both_stages_find_the_node_that_changed_community(loss):
    def network(groups, rate):
        drawn = np.random.default_rng(0).poisson(rate * (0.1 + (groups[:, None] == groups)))
        return drawn + drawn.T

    groups = np.arange(24) // 8
    proxy = embed_matrix(network(groups, 50), NAMES, 3, loss=loss)
    groups[5] = 2
    assert fit_matrix(network(groups, 5), NAMES, proxy, loss=loss).ranking()[0][0] == NAMES[5]


def test_the_radius_caps_the_total_distance():
    result = fit_matrix(made_up.table(), NAMES, PROXY, strength=0, radius=0.5)
    moves = result.vectors - made_up.vectors()[0]
    assert np.linalg.norm(moves, axis=1).sum() == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("matrix", "names", "proxy", "cause"),
    [
        ([[0, 1], [2, 0]], "ab", {"a": [1]}, "not symmetric"),
        ([[0, -1], [-1, 0]], "ab", {"a": [1]}, "negative"),
        ([[np.nan, 1], [1, 0]], "ab", {"a": [1]}, "missing"),
        ([[0, 0], [0, 0]], "ab", {"a": [1]}, "empty"),
        ([[0, 1], [1, 0]], "abc", {"a": [1]}, "shape"),
        ([[0, 1], [1, 0]], "aa", {"a": [1]}, "different name"),
        ([[0, 1], [1, 0]], "ab", {"c": [1]}, "none of its names"),
        ([[0, 1], [1, 0]], "ab", {"a": [1], "b": [1, 2]}, "differ in length"),
    ],
)
def test_bad_input_names_its_cause(matrix, names, proxy, cause):
    with pytest.raises(InputError, match=cause):
        fit_matrix(matrix, list(names), proxy)

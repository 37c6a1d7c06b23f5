"""Adapted vectors, and that each export loads where it is meant to."""

import dataclasses
import shutil
import subprocess
import sys

import numpy as np
import pytest
from scipy.sparse import csr_array

from gstl_cli.analysis.adaptation import adapt
from gstl_cli.analysis.induction import induce
from gstl_cli.proxy.loading import open_proxy
from gstl_cli.store.fits import save_fit
from gstl_cli.store.vectors import save_proxy, save_vectors


@pytest.fixture
def proxy(tiny_proxy):
    return open_proxy(tiny_proxy)


@pytest.fixture
def shifted(analysis):
    """A fit in which the second word has moved by one in every dimension, and no other has."""
    shift = np.zeros_like(analysis.fit.shift)
    shift[1] = 1
    return dataclasses.replace(analysis, fit=dataclasses.replace(analysis.fit, shift=shift))


def test_only_moved_rows_differ(shifted, proxy):
    adapted = adapt(shifted, proxy, min_count=None)
    expected = np.array(proxy.vectors)
    expected[adapted.words.index(shifted.words[1])] += 1
    assert adapted.vectors.tobytes() == expected.tobytes()
    assert (adapted.moved, adapted.new) == (1, 0)


def test_corpus_vocabulary_is_part_of_the_whole(shifted, proxy):
    whole = adapt(shifted, proxy, min_count=1)
    part = adapt(shifted, proxy, corpus_only=True, min_count=1)
    used = {*shifted.corpus.words, *shifted.corpus.rare_words}
    rows = [row for row, word in enumerate(whole.words) if word in used]
    assert part.words == [whole.words[row] for row in rows]
    np.testing.assert_array_equal(part.vectors, whole.vectors[rows])
    assert part.new > 0
    assert part.words[-part.new :] == [w for w in shifted.corpus.words if proxy.rows([w])[0] < 0]


def test_hidden_words_land_in_their_own_cluster_at_the_usual_length():
    random = np.random.default_rng(0)
    clusters, centres = np.arange(200) % 5, random.normal(size=(5, 20))
    vectors = 3 + centres[clusters] + random.normal(scale=0.3, size=(200, 20))
    # Each cluster keeps the company of the next, so an average of contexts would be wrong.
    table = random.poisson(0.05 + ((clusters[:, None] + 1) % 5 == clusters))
    table[199] = 0
    known, hidden = np.arange(180), np.arange(180, 200)
    found, induced = induce(csr_array(table), known, vectors[known], np.full(180, 0.001), hidden)
    assert found.tolist() == hidden[:-1].tolist()
    distances = np.linalg.norm(induced[:, None] - 3 - centres, axis=2)
    assert distances.argmin(axis=1).tolist() == clusters[found].tolist()
    usual = np.median(np.linalg.norm(vectors[known], axis=1))
    np.testing.assert_allclose(np.linalg.norm(induced, axis=1), usual)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("v.txt", {"no_header": True}),
        ("v.vec", {}),
        ("v.vec.gz", {}),
        ("v.bin", {"binary": True}),
        ("v.bin.bz2", {"binary": True}),
        ("v.kv", None),
    ],
)
def test_gensim_loads_every_bit(name, options, tmp_path, monkeypatch):
    keyed = pytest.importorskip("gensim.models").KeyedVectors
    monkeypatch.setattr("gstl_cli.store.vectors._BLOCK_VALUES", 100)
    words = ['"', "café", "\x85", "nan", ". . .", *(f"w{number}" for number in range(95))]
    random = np.random.default_rng(0)
    vectors = (random.normal(size=(100, 7)) * 10.0 ** random.integers(-30, 5, (100, 7))).astype("f")
    vectors[0, :2] = 0, -0.0
    path = tmp_path / name
    save_vectors(path, words, vectors)
    first = path.read_bytes()
    save_vectors(path, words, vectors)
    assert path.read_bytes() == first
    if options is None:
        loaded = keyed.load(str(path))
    else:
        loaded = keyed.load_word2vec_format(str(path), **options)
        assert open_proxy(path).vectors.tobytes() == vectors.tobytes()
    assert [word.replace("\xa0", " ") for word in loaded.index_to_key] == words
    assert loaded.vectors.tobytes() == vectors.tobytes()
    assert len(loaded.most_similar("café")) == 10


def test_compressed_proxy_keeps_its_counts(tmp_path):
    save_proxy(tmp_path / "p.txt.gz", ["a", "b"], np.eye(2), np.array([3, 1]))
    assert open_proxy(tmp_path / "p.txt.gz").frequencies.tolist() == [0.75, 0.25]


def test_spacy_recipe(shifted, proxy, gstl, tmp_path):
    spacy = pytest.importorskip("spacy")
    save_fit(shifted, tmp_path / "fit.gstl")
    gstl("export", "fit.gstl", "-o", "finance.vec")
    recipe = [sys.executable, "-m", "spacy", "init", "vectors", "en", "finance.vec", "finance"]
    subprocess.run(recipe, cwd=tmp_path, check=True, capture_output=True)
    (token,) = spacy.load(tmp_path / "finance")(shifted.words[1])
    np.testing.assert_array_equal(token.vector, proxy.vectors[shifted.proxy_rows[1]] + 1)


def test_inputs_are_kept_and_other_vectors_refused(shifted, tiny_proxy, gstl, tmp_path):
    save_fit(shifted, tmp_path / "fit.gstl")
    copy = shutil.copy(tiny_proxy, tmp_path / "copy.txt")
    for output in ("fit.gstl", "copy.txt"):
        refused = gstl("export", "fit.gstl", "--proxy", copy, "-o", output, status=1)
        assert "also an input" in refused.stderr
    assert copy.read_bytes() == tiny_proxy.read_bytes()
    copy.write_bytes(copy.read_bytes().replace(b" 0.", b" 1.", 1))
    refused = gstl("export", "fit.gstl", "--proxy", copy, "-o", "-", status=1)
    assert "not the vectors" in refused.stderr

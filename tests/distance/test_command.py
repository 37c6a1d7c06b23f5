import json
import shutil

import numpy as np
import pytest

from gstl_cli.analysis.distance import sampling
from gstl_cli.corpus import batches
from gstl_cli.corpus.document import Document
from gstl_cli.corpus.settings import CountSettings
from gstl_cli.corpus.sources import find_files
from gstl_cli.corpus.tokens import sentences
from gstl_cli.proxy.background import background_of
from gstl_cli.proxy.loading import open_proxy
from gstl_cli.runtime.errors import InputError


def sample(texts, seed=0):
    return sampling.sample_sentences([Document("x", t) for t in texts], CountSettings(), seed)


def test_sample_is_bounded_and_ignores_order_repeats_and_batches(article, monkeypatch):
    text = article.read_text()
    paragraphs = text.split("\n\n")
    long = [words for words in sentences(text, CountSettings()) if len(words) >= 3]
    assert sorted(sample(paragraphs)) == sorted(long)
    monkeypatch.setattr(sampling, "SAMPLE", 30)
    chosen = sample(paragraphs)
    monkeypatch.setattr(batches, "BATCH_BYTES", 2000)
    assert len(chosen) == 30
    assert sample(paragraphs[::-1] * 2) == chosen != sample(paragraphs, seed=1)


def test_a_sentence_vector_is_the_direction_of_its_known_words(tiny_proxy):
    proxy, words = open_proxy(str(tiny_proxy)), ["put", "call", "strike"]
    cloud = sampling.embed([["qqqq", "put", "call"]] + [[*words, "qqqq"]] * 20, proxy, "x")
    total = background_of(proxy).whiten(proxy.vectors[proxy.rows(words)]).sum(axis=0)
    expected = total / np.linalg.norm(total) * np.sqrt(len(total))
    np.testing.assert_allclose(cloud.points, [expected] * 20, rtol=1e-4)


def test_text_that_the_proxy_does_not_cover_is_refused(tiny_proxy):
    with pytest.raises(InputError, match="0% of it"):
        sampling.embed([["qqqq", "zzzz", "xxxx"]] * 30, open_proxy(str(tiny_proxy)), "x")


def test_a_bad_corpus_is_named_and_the_rest_are_compared(gstl, article, tiny_proxy, tmp_path):
    folder = shutil.copytree(article.parent, tmp_path / "texts")
    (folder / "short.txt").write_text("Too few words here.")
    options = ["--proxy", tiny_proxy, "--format", "json"]
    done = gstl("distance", "texts", "--each", *options, status=1)
    assert "short.txt: too short to compare" in done.stderr
    rows = json.loads(done.stdout)
    assert [row["other"] == "(general usage)" for row in rows] == [False] * 6 + [True] * 4
    assert all(row["mmd"] > 0 for row in rows)


@pytest.mark.parametrize("form", ["table", "tsv", "jsonl"])
def test_a_text_is_no_distance_from_itself(gstl, article, tiny_proxy, tmp_path, form):
    shutil.copy(article, tmp_path / "a.txt")
    options = ["--proxy", tiny_proxy, "--format", form]
    output = gstl("distance", "a.txt", "-", *options, stdin=article.read_bytes()).stdout
    expected = {
        "table": "a.txt stdin 0.0000 0.0000 0.00",
        "tsv": "a.txt stdin 0.0 0.0 0.0",
        "jsonl": '"other": "stdin", "mmd": 0.0, "coral": 0.0, "a_distance": 0.0',
    }
    assert expected[form] in " ".join(output.split())
    (tmp_path / "distances.txt").write_text(output, encoding="utf-8")
    assert find_files([str(tmp_path)]) == [str(tmp_path / "a.txt")]

"""A spaCy pipeline's vectors as a proxy."""

import pytest

from gstl_cli.proxy.loading import open_proxy
from gstl_cli.runtime.errors import InputError

spacy = pytest.importorskip("spacy")


def save_pipeline(folder, sample=None):
    pipeline = spacy.blank("xx")
    if sample:
        for word, vector in zip(sample.words, sample.vectors, strict=True):
            pipeline.vocab.set_vector(word, vector)
        pipeline.vocab.set_vector("\n", sample.vectors[0])
    pipeline.to_disk(folder)


def test_folder_and_installed_package(sample, tmp_path, monkeypatch):
    (tmp_path / "xx_tiny_md").mkdir()
    (tmp_path / "xx_tiny_md" / "__init__.py").write_text("raise SystemExit('imported')")
    save_pipeline(tmp_path / "xx_tiny_md" / "xx_tiny_md-1.0.0", sample)
    monkeypatch.syspath_prepend(tmp_path)
    sample.check(open_proxy("spacy:xx_tiny_md"))
    monkeypatch.chdir(tmp_path / "xx_tiny_md")
    name = open_proxy("spacy:xx_tiny_md-1.0.0").name
    monkeypatch.chdir(tmp_path)
    sample.check(open_proxy(name))


def test_pipeline_without_vectors_is_refused(tmp_path):
    save_pipeline(tmp_path / "small")
    with pytest.raises(InputError, match="has no table of word vectors"):
        open_proxy(f"spacy:{tmp_path / 'small'}")

import pytest

from gstl_cli.corpus.counting import count
from gstl_cli.corpus.settings import CountSettings, ReadSettings
from gstl_cli.corpus.sources import read_documents


@pytest.fixture(scope="session")
def clean(article):
    """The sample article, with a few characters beyond ASCII."""
    return article.read_text(encoding="utf-8") + "\nA naïve writer’s café costs €3.\n"


@pytest.fixture(scope="session")
def paragraphs(clean):
    return clean.strip().split("\n\n")


@pytest.fixture
def read(tmp_path):
    """Save content under a name, and read it back as documents."""

    def run(name, content, pretokenized=False, **settings):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_documents(str(path), ReadSettings(**settings), pretokenized=pretokenized))

    return run


@pytest.fixture
def counts(read):
    """All that a ranking is made from: words, their use, and their pairs."""

    def run(name, content, pretokenized=False, **settings):
        documents = read(name, content, pretokenized, **settings)
        corpus = count(documents, CountSettings(pretokenized=pretokenized), source=name)
        arrays = corpus.fold_counts, corpus.usage.capitalised, corpus.usage.before
        pairs = dict(corpus.table().todok())
        return list(corpus.words), list(corpus.rare_words), [a.tolist() for a in arrays], pairs

    return run


@pytest.fixture
def expected(counts, clean):
    return counts("clean.txt", clean)

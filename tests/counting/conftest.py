"""Fixtures for the tests of counting."""

import random

import pytest

from gstl_cli.corpus import batches, pairing
from gstl_cli.corpus.counting import count
from gstl_cli.corpus.document import Document
from gstl_cli.corpus.settings import CountSettings
from gstl_cli.store.counts import save_counts

WORDS = "put call strike price option trader market writer premium spread hedge margin"


@pytest.fixture(scope="session")
def counted():
    """Count each text as a document, keeping every word unless told otherwise."""

    def run(*texts, executor=None, **settings):
        documents = [Document("text", text) for text in texts]
        chosen = CountSettings(**{"min_count": 1} | settings)
        return count(documents, chosen, source="text", executor=executor)

    return run


@pytest.fixture(scope="session")
def prose():
    """Seeded text with function words, rare words, repeats, names and overlong sentences."""

    def write(seed, sentences=120):
        rng = random.Random(seed)
        common = [*WORDS.split(), "the", "of", "a", "Black", "42"]
        lines = []
        for _ in range(sentences):
            size = rng.choice([1, 2, 5, 9, 14, 14, 14, 230 if rng.random() < 0.2 else 3])
            words = [
                rng.choice(common)
                if rng.random() < 0.8
                else "zz" + "".join(rng.sample("bcdfghk", 3))
                for _ in range(size)
            ]
            lines.append(" ".join(words) + rng.choice([". ", "? ", ".\n", "\n\n"]))
        return "".join(lines + lines[:5])

    return write


@pytest.fixture
def stored(tmp_path):
    """The bytes of a counts file: equal only if every count and quote is."""

    def save(corpus):
        save_counts(corpus, tmp_path / "stored.gstl")
        return (tmp_path / "stored.gstl").read_bytes()

    return save


@pytest.fixture
def shrink(monkeypatch):
    """Make a small text take the path of a large one."""

    def apply(piece=None):
        monkeypatch.setattr(batches, "BATCH_BYTES", 1)
        monkeypatch.setattr(pairing, "_BLOCK_KEYS", 256)
        monkeypatch.setattr(pairing, "_PENDING_BYTES", 8000)
        monkeypatch.setattr("gstl_cli.corpus.numbering._BLOCK", 50)
        monkeypatch.setattr("gstl_cli.corpus.quotes._PENDING_MENTIONS", 100)
        monkeypatch.setattr("gstl_cli.runtime.spool._MEMORY_BYTES", 1)
        if piece:
            monkeypatch.setattr(batches, "PIECE_CHARACTERS", piece)

    return apply

"""Files of format version 1 must open for ever. Never make the ones in `version_1/` again.

They hold `text.txt`, counted with the defaults and fitted to random vectors in four dimensions.
"""

import zipfile
from pathlib import Path

import numpy as np
import pytest

from gstl_cli.corpus.cooccurrence import Fold
from gstl_cli.corpus.function_words import Slot
from gstl_cli.corpus.quotes import Quote
from gstl_cli.corpus.settings import CountSettings
from gstl_cli.store.counts import load_counts
from gstl_cli.store.fits import load_fit

FILES = Path(__file__).with_name("version_1")


def test_the_numbers_of_folds_and_slots():
    slots = """EDGE CONTENT SYMBOL INDEFINITE DEFINITE DETERMINER POSSESSIVE TO OF PREPOSITION BE
        AUXILIARY PRONOUN CONJUNCTION SUBORDINATOR ADVERB"""
    assert {slot.value: slot.name for slot in Slot} == dict(enumerate(slots.split()))
    assert {fold.value: fold.name for fold in Fold} == {0: "TRAIN", 1: "VALIDATION", 2: "TEST"}


@pytest.mark.parametrize("inside_a_fit", [False, True])
def test_counts_open(inside_a_fit):
    fit, counts = FILES / "fit.gstl", FILES / "counts.gstl"
    corpus = load_fit(fit).corpus if inside_a_fit else load_counts(counts)
    assert (corpus.source, corpus.tokens, corpus.documents) == ("text.txt", 142, 1)
    assert corpus.settings == CountSettings(window=5, min_count=2)
    assert (len(corpus.words), corpus.words[:2]) == (20, ["put", "pays"])
    assert corpus.counts[:2].tolist() == [10, 7]
    assert corpus.rare_words[:3] == ["ask", "buy", "café"]
    assert corpus.rare_fold_counts.sum(axis=0).tolist() == [1] * 9

    # "put pays" comes six times, which is a weight too large for a byte.
    assert corpus.table()[0, 1] == corpus.table()[1, 0] == 6
    assert sum(corpus.table([fold])[0, 1] for fold in Fold) == 6
    usage, morgan = corpus.usage, corpus.words.index("morgan")
    assert usage.before[0].sum(axis=0)[[Slot.INDEFINITE, Slot.DEFINITE]].tolist() == [3, 7]
    assert (usage.after.sum(axis=2) == corpus.fold_counts.T).all()
    assert (usage.documents[0], usage.squares[0]) == (1, 100)
    assert (usage.mid_sentence[morgan], usage.capitalised[morgan]) == (1, 1)
    assert corpus.distinct_share()[0] == 6 / 10
    assert corpus.quotes(morgan) == [
        Quote("text.txt", 7, "Morgan says a spread holds a put and a call.", 0, 6),
        Quote("text.txt", 6, "Ask Morgan at the café, says the writer.", 4, 10),
    ]


def test_passages_hash_as_they_did_so_old_counts_merge_with_new(counted):
    old = load_counts(FILES / "counts.gstl")
    new = counted((FILES / "text.txt").read_text(encoding="utf-8"), min_count=2)
    assert new.sample.sample.quoted.hash.tolist() == old.sample.sample.quoted.hash.tolist()
    assert new.fold_counts.tolist() == old.fold_counts.tolist()


def test_a_fit_opens():
    analysis = load_fit(FILES / "fit.gstl")
    assert (analysis.proxy_name, analysis.words) == ("tiny.txt", analysis.corpus.words)
    assert list(analysis.rankings) == ["counts", "procrustes", "cca", "mittens"]
    assert analysis.fit.shift.shape == (20, 4)
    assert analysis.fit.strength == min(analysis.fit.path, key=lambda p: p.held_out_error).strength
    with np.load(FILES / "fit.gstl") as stored:
        assert (analysis.fit.shift == stored["fit/shift"]).all()
        assert (analysis.expected == stored["fit/expected"]).all()
        for method, ranking in analysis.rankings.items():
            assert (ranking.scores == stored[f"rankings/{method}/scores"]).all()
            assert (ranking.order == stored[f"rankings/{method}/order"]).all()


def test_every_member_is_read(monkeypatch):
    unread, read = set(), zipfile.ZipFile.read
    monkeypatch.setattr(
        zipfile.ZipFile, "read", lambda file, name: unread.discard(name) or read(file, name)
    )
    for load, name in ((load_counts, "counts.gstl"), (load_fit, "fit.gstl")):
        with zipfile.ZipFile(FILES / name) as file:
            unread.update(file.namelist())
        load(FILES / name)
        assert not unread

"""A shifted word's adapted vector predicts its unseen contexts, and not merely by the topic."""

import csv

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

import gstl_cli
from checks.conftest import SHARED
from gstl_cli.analysis.alignment import align
from gstl_cli.analysis.senses import Senses
from gstl_cli.proxy.neighbours import unit_rows

FOLDERS = ["wiki/finance", "wiki/math", "wiki/music", "wiki/nautical", "other/rust_book"]


def shifted_in(folder):
    with (SHARED / "labels/senses.tsv").open(encoding="utf-8") as stream:
        rows = csv.reader(stream, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [word for corpus, word, label in rows if (corpus, label) == (folder, "shifted")]


@pytest.mark.parametrize("folder", FOLDERS)
def test_each_word_moves_its_own_way(glove, folder):
    """By a measure that the loss does not use: P(c | w) ∝ q_c · exp(τ z_w · z_c)."""
    files = sorted((SHARED / "corpora" / folder).glob("*.txt"))
    lines = [file.read_text(encoding="utf-8").splitlines() for file in files]
    seen, unseen = (
        gstl_cli.cooccur_texts("\n\n".join(text[half::2]) for text in lines) for half in (0, 1)
    )
    analysis = gstl_cli.fit(seen, glove, baselines=())
    fitted, tested = (Senses(corpus, glove, align(corpus, glove)) for corpus in (seen, unseen))
    words = [word for word in shifted_in(folder) if word in fitted.words and word in tested.words]
    rows = [fitted.words.index(word) for word in words]
    table = unseen.table()[tested.corpus_rows][:, tested.corpus_rows]
    table.setdiag(0)
    contexts = table[[tested.words.index(word) for word in words]].toarray()
    general = np.log(table.sum(axis=0) + 1e-9)

    def surprise(points):
        products = points @ tested.points.T

        def at(slope):
            likelihood = contexts * log_softmax(general + slope * products, axis=1)
            return -np.mean(likelihood.sum(axis=1) / contexts.sum(axis=1))

        return minimize_scalar(at, bounds=(0, 1)).fun

    before, shift = fitted.points[rows], analysis.fit.shift[rows] @ fitted.background.whitening
    along_topic = np.outer(np.linalg.norm(shift, axis=1), unit_rows(fitted.expectation.topic))
    print(len(words), surprise(before + shift), surprise(before), surprise(before + along_topic))
    assert surprise(before + shift) < min(surprise(before), surprise(before + along_topic))

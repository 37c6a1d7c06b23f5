"""Distances on real articles: small within a field, and near zero within a text."""

import random
from itertools import combinations
from statistics import fmean

import pytest

from checks.conftest import SHARED
from gstl_cli.analysis.distance.comparison import MEASURES
from gstl_cli.analysis.distance.measures import a_distance, mmd
from gstl_cli.analysis.distance.sampling import embed, general_usage, sample_sentences
from gstl_cli.corpus.settings import CountSettings, ReadSettings
from gstl_cli.corpus.sources import read_documents

each_measure = pytest.mark.parametrize("measure", MEASURES.values(), ids=MEASURES)


@pytest.fixture(scope="module")
def articles():
    """(field, sentences) for the first five articles of each field."""
    return [
        (field.name, sample_sentences(read_documents(str(file), ReadSettings()), CountSettings()))
        for field in sorted((SHARED / "corpora/wiki").iterdir())
        for file in sorted(field.glob("*.txt"))[:5]
    ]


@pytest.fixture(scope="module")
def clouds(articles, glove):
    return [(field, embed(sentences, glove, field)) for field, sentences in articles]


@each_measure
def test_articles_of_one_field_are_closer(measure, clouds):
    pairs = [(one == other, measure(a, b)) for (one, a), (other, b) in combinations(clouds, 2)]
    within, across = (fmean(d for same, d in pairs if same == wanted) for wanted in (True, False))
    print(f"within a field {within:.4f}, across fields {across:.4f}")
    assert within < 0.9 * across


@each_measure
def test_random_halves_are_near_zero(measure, articles, clouds, glove):
    halves = []
    for field, sentences in articles:
        shuffled = random.Random(0).sample(sentences, len(sentences))
        halves.append(max(0, measure(*(embed(shuffled[n::2], glove, field) for n in (0, 1)))))
    typical = fmean(measure(a, b) for (_, a), (_, b) in combinations(clouds[::5], 2))
    print(f"halves {fmean(halves):.4f}, at most {max(halves):.4f}")
    assert fmean(halves) < 0.05 * typical


# Not CORAL: it sees spread and not position, and a mix of topics is widely spread.
@pytest.mark.parametrize("measure", [mmd, a_distance])
def test_mixed_text_is_nearer_general_usage_than_any_article(measure, articles, clouds, glove):
    general = general_usage(glove)
    mixed = random.Random(0).sample([s for _, sentences in articles for s in sentences], 2000)
    nearest = min(measure(cloud, general) for _, cloud in clouds)
    assert measure(embed(mixed, glove, "mixed"), general) < nearest

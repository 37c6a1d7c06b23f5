"""Other languages and lemmas, through spaCy."""

import sys

import pytest

from gstl_cli.corpus.languages import load_language
from gstl_cli.corpus.settings import CountSettings
from gstl_cli.corpus.tokens import sentences
from gstl_cli.runtime.errors import InputError


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("de", "Die Bank zahlt z.B. 3 Zinsen. Der Kurs fällt!", "bank zahlt zinsen | kurs fällt"),
        ("es", "¿El banco paga? La acción sube.", "banco paga | acción sube"),
        ("hi", "बैंक की किताब। बाज़ार", "बैंक किताब | बाज़ार"),
        ("zh", "银行。股票", "银 行 | 股 票"),
    ],
)
def test_languages(lang, text, expected):
    assert " | ".join(map(" ".join, sentences(text, CountSettings(lang=lang)))) == expected


def test_english_lemmas_keep_our_tokens_and_stop_words(counted):
    corpus = counted("She sold well-known puts, and is selling calls.", lemmatize=True)
    assert corpus.words == ["sell", "call", "put", "well-known"]
    (quote,) = corpus.quotes(0)
    assert quote.text[quote.start : quote.end] == "sold"


def test_english_nouns_in_er_are_not_comparatives(counted):
    assert counted("The number of numbers.", lemmatize=True).words == ["number"]


def test_a_pipeline_supplies_its_own_lemmas(tmp_path):
    import spacy
    from spacy.lookups import Lookups

    nlp, lookups = spacy.blank("de"), Lookups()
    lookups.add_table("lemma_lookup", {"Zinsen": "Zins"})
    nlp.add_pipe("lemmatizer", config={"mode": "lookup"}).initialize(lookups=lookups)
    nlp.to_disk(tmp_path)
    settings = CountSettings(lang=str(tmp_path), lemmatize=True)
    assert sentences("Die Zinsen steigen", settings) == [["zins", "steigen"]]


@pytest.mark.parametrize(
    ("name", "lemmatize", "message"),
    [
        ("xx_absent_sm", False, "python -m spacy download xx_absent_sm"),
        ("klingon", False, "no such language"),
        ("", False, "no such language"),
        ("lex.attrs", False, "no such language"),
        ("fi", True, "python -m spacy download fi_core_news_sm"),
    ],
)
def test_what_is_missing_is_named(name, lemmatize, message):
    with pytest.raises(InputError, match=message):
        load_language(name, lemmatize)


def test_missing_spacy(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(InputError, match=r"pip install 'gstl\[spacy\]'"):
        load_language("nl", False)

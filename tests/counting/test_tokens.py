"""Which words are counted, and where windows end."""

import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gstl_cli.corpus.function_words import FUNCTION_WORDS, Slot
from gstl_cli.corpus.lexicon import MAX_WORD_LENGTH
from gstl_cli.corpus.settings import CountSettings
from gstl_cli.corpus.tokens import sentences
from gstl_cli.runtime.errors import InputError
from gstl_cli.store.counts import counts_members

CLEAN = (
    "The writer's well-known first offer doesn't fit the café's naïve, up-to-date profile. "
    'She said "sell the short- and long-term put" to Dr. Black of the U.S. The office '
    "won't confirm a face-to-face deal.\n\nFinal figures\n\nA put isn't a call!"
)


def words(text, **settings):
    return " | ".join(map(" ".join, sentences(text, CountSettings(**settings))))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Put a call; move the name, bill the interest", "put call move name bill interest"),
        ("a well-known buy-write", "well-known buy-write"),
        ("It doesn't, they'll, we're, can't, won't, ain't, I'd shouldn't've gone", "gone"),
        ("DON'T SELL", "sell"),
        ("O'Brien's traders' 'book' at noon o'clock", "o'brien traders book noon o'clock"),
        (
            "Black–Scholes buy/sell price—value cost--gain",
            "black scholes buy sell price value cost gain",
        ),
        ("see https://a.org/put?x=call, www.put.com or put@call.org now", "see"),
        ("3.14 1,000 1990s x2 covid-19 $5 x f(y) a-b put_call put.call", ""),
        (
            "price[1] rose.[2][a] Costs[citation needed] fell.12 Gains² grew",
            "price rose | costs fell | gains grew",
        ),
        ("(ii) give (iv) fluids (IV)", "give fluids iv"),
        ("[T]ake _real_ **risk**", "take real risk"),
        ("Buy now. Sell later! Wait? Hold", "buy | sell later | wait | hold"),
        ('He said "buy." (Sell.) Hold', "said buy | sell | hold"),
        ('asked "why?", sold approx. ten', "asked sold ten"),
        ("prices rose. costs fell", "prices rose | costs fell"),
        ("prices rose.Costs fell", "prices rose | costs fell"),
        ("Ask Dr. Black, e.g. J. Hull, in Fig. 2 or the U.S. Treasury", "ask black hull treasury"),
        ("made in the U.S. The price fell", "made | price fell"),
        ("cost 3.5 or .5 dollars", "cost dollars"),
        ("soft\nbreak\n \t\nhard", "soft break | hard"),
        ("thin\u2009space\u200bgap", "thin space gap"),
        (f"long {'a' * (MAX_WORD_LENGTH + 1)} {'ab,' * 400} end", "long end"),
        ("", ""),
    ],
)
def test_counted_words(text, expected):
    assert words(text) == expected


FORMS = {
    "curly quotes": CLEAN.replace("'", "’").replace(' "', " “").replace('" ', "” "),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "no-break hyphens": CLEAN.replace("-", "\u2011"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "ligatures": CLEAN.replace("ffi", "ﬃ").replace("fi", "ﬁ"),
    "soft hyphens": CLEAN.replace("ri", "r\xadi"),
    "soft hyphens at line ends": CLEAN.replace("confirm", "con\xad\nfirm"),
    "byte-order mark": "\ufeff" + CLEAN,
    "citation marks": CLEAN.replace("profile.", "profile.[12]").replace("offer", "offer[3]"),
    "colour codes": CLEAN.replace("first", "\x1b[1;31mfirst\x1b[0m"),
    "a word a line": CLEAN.replace(" ", "\n"),
} | {
    f"wrapped at {width}": "\n\n".join(
        textwrap.fill(part, width, break_long_words=False) for part in CLEAN.split("\n\n")
    )
    for width in (4, 11, 19, 20, 40, 72)
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_counts_like_the_clean_text(counted, form):
    clean, other = (counts_members(counted(text)) for text in (CLEAN, FORMS[form]))
    for name in clean:
        if "passages/" not in name and "position" not in name:
            assert str(other[name]) == str(clean[name]), name
    assert (counted(FORMS[form]).table() != counted(CLEAN).table()).nnz == 0


@pytest.mark.parametrize(
    ("text", "mid_sentence", "capitalised"),
    [
        ("the model of Black holds", 1, 1),
        ("the black model", 1, 0),
        ("ask Dr. Black today", 1, 1),
        ("a model by BLACK holds", 1, 1),
        ("Black models hold", 0, 0),
        ("Prices fell. (Black models hold.)", 0, 0),
        ('he said "Black models hold"', 0, 0),
        ("one rule: Black models hold", 0, 0),
        ("THE PATIENT HAS BLACK STOOL", 0, 0),
        ("she reports BLACK TARRY stool", 0, 0),
        ("The Limits of the Black Model", 0, 0),
    ],
)
def test_only_a_chosen_capital_is_evidence_of_a_name(counted, text, mid_sentence, capitalised):
    corpus = counted(text)
    black = corpus.words.index("black")
    assert corpus.usage.mid_sentence[black] == mid_sentence
    assert corpus.usage.capitalised[black] == capitalised


def test_slots_on_each_side(counted):
    corpus = counted("Put 5 down. A put option, e.g. the put of Jo's put, is to put it")

    def slots(side):
        totals = side[corpus.words.index("put")].sum(axis=0)
        return {Slot(slot).name: n for slot, n in enumerate(totals) if n}

    before = ["EDGE", "INDEFINITE", "DEFINITE", "POSSESSIVE", "TO"]
    assert slots(corpus.usage.before) == dict.fromkeys(before, 1)
    after = ["SYMBOL", "CONTENT", "OF", "EDGE", "PRONOUN"]
    assert slots(corpus.usage.after) == dict.fromkeys(after, 1)


def test_stop_words_replace_the_function_words():
    assert words("the put of the day", stop_words=("put",)) == "the of the day"
    assert words("the put 5", stop_words=()) == "the put"


def test_pretokenized_tokens_stay_as_they_are():
    text = "The put , don't\tx. 3\xa04\n\x0cnext  Line\n"
    expected = [["The", "put", ",", "don't", "x.", "3\xa04"], ["\x0cnext", "Line"]]
    assert sentences(text, CountSettings(pretokenized=True)) == expected


def test_a_huge_pretokenized_token_is_cut_as_stanford_cuts_it(counted):
    corpus = counted(f"{'é' * 600}a {'é' * 700}b", pretokenized=True)
    assert (corpus.words, corpus.counts.tolist()) == (["é" * 499], [2])


FRAGMENTS = st.sampled_from(
    [
        *"'’.-\n\n  [](),!\"_@\xad\xa0\u0301\v\0²。",
        "put",
        "Call",
        "n't",
        "U.S.",
        "www.",
        "ﬁ",
        "İ",
        "7",
    ]
)
ANY_TEXT = st.lists(FRAGMENTS | st.text(max_size=3), max_size=40).map("".join)


@given(ANY_TEXT)
def test_any_text_gives_well_formed_words(text):
    for sentence in sentences(text, CountSettings()):
        for word in sentence:
            assert word == word.lower()
            assert word not in FUNCTION_WORDS
            assert len(word) <= MAX_WORD_LENGTH
            assert all(unicodedata.category(c)[0] in "LM" or c in "'-\u200c" for c in word)


@given(ANY_TEXT, st.booleans())
def test_any_text_is_counted_or_refused(counted, text, pretokenized):
    found = sentences(text, CountSettings(pretokenized=pretokenized))
    if not found:
        with pytest.raises(InputError, match=r"^text: holds"):
            counted(text, pretokenized=pretokenized)
        return
    corpus = counted(text, pretokenized=pretokenized)
    assert corpus.counts.sum() == sum(map(len, found))
    for word in range(len(corpus.words)):
        assert corpus.quotes(word)
        assert all(0 <= q.start < q.end <= len(q.text) for q in corpus.quotes(word))

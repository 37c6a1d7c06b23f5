"""A merge is one run, or a refusal."""

import pytest

from gstl_cli.corpus.merging import merge_counts
from gstl_cli.runtime.errors import InputError


@pytest.mark.parametrize(
    "settings",
    [
        {"min_count": None},
        {"min_count": 1},
        {"min_count": 6},
        {"min_count": 2, "max_vocab": 9},
        {"min_count": 1, "pretokenized": True},
    ],
)
def test_same_bytes_as_one_run(counted, prose, stored, settings):
    texts = [prose(1), prose(2) + " one put.Two calls.Three puts", prose(1), prose(3, 10)]
    rule = {"pretokenized": settings.get("pretokenized", False)}
    parts = {str(number): counted(text, **rule) for number, text in enumerate(texts)}
    merged = merge_counts(parts, settings["min_count"], settings.get("max_vocab"), source="text")
    assert stored(merged) == stored(counted(*texts, **settings))


def test_capitals_in_one_document_say_nothing_of_the_next(counted, stored):
    texts = ["NYSE lists a put on IBM", "CBOE lists a call on IBM"]
    parts = {text: counted(text) for text in texts}
    whole = counted(*texts)
    assert whole.usage.capitalised[whole.words.index("ibm")] == 2
    assert stored(merge_counts(parts, 1, source="text")) == stored(whole)


def test_pruned_parts_merge_when_nothing_needed_was_lost(counted, stored):
    texts = ["put put rare call call", "put put odd"]
    parts = {text: counted(text, min_count=2) for text in texts}
    assert stored(merge_counts(parts, source="text")) == stored(counted(*texts, min_count=2))


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        ({"min_count": 2}, {}, r"^a: lacks the pairs.*--min-count 1"),
        ({}, {"window": 2}, r"^b: .*another --window than a"),
        ({}, {"stop_words": ()}, r"another --stop-words"),
        ({"pretokenized": True}, {"pretokenized": True}, r"^b: .*cannot be pruned"),
    ],
)
def test_refusals(counted, first, second, message):
    parts = {"a": counted("put put call", **first), "b": counted("put call odd", **second)}
    with pytest.raises(InputError, match=message):
        merge_counts(parts, source="text")


def test_the_command_matches_cooccur(gstl, prose, tmp_path):
    for seed, name in enumerate("ab"):
        (tmp_path / f"{name}.txt").write_text(prose(seed))
        gstl("cooccur", f"{name}.txt", "--min-count", 1, "-o", f"{name}.gstl")
    gstl("merge", "a.gstl", "b.gstl", "./a.gstl")
    one_run = gstl("cooccur", "a.txt", "b.txt", "-o", "-", text=False).stdout
    assert (tmp_path / ".gstl" / "counts.gstl").read_bytes() == one_run
    assert "also an input" in gstl("merge", "a.gstl", "b.gstl", "-o", "a.gstl", status=1).stderr

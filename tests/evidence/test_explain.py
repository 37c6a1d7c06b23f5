"""`gstl explain`, run as a user would."""

import json
import re
import sys

import pytest


def explained(gstl, *arguments, **options):
    return json.loads(gstl("explain", *arguments, "--format", "json", **options).stdout)


def test_it_shows_the_case_for_a_word(gstl, fit_file, analysis, article):
    shown = gstl("explain", "strike", "--fit", fit_file).stdout
    uses = len(
        re.findall(r"(?<![\w-])strike(?![\w-])", article.read_text(encoding="utf-8").lower())
    )
    assert f"{uses} uses" in shown
    for method, ranking in analysis.rankings.items():
        rank = ranking.order.tolist().index(analysis.words.index("strike")) + 1
        assert re.search(rf"{method} {rank}\b", shown)
    assert shown.lower().count("«strike»") == len(re.findall(rf"{article.name}:\d+\n", shown)) == 3
    assert all(len(line) <= 80 for line in shown.splitlines() if article.name not in line)
    assert " \n" not in shown


def test_a_work_folder_a_file_a_pipe_and_the_text_agree(gstl, article, tiny_proxy, tmp_path):
    gstl("cooccur", article)
    gstl("fit", "--proxy", tiny_proxy)
    stored = explained(gstl, "put", "strike")
    assert [found["word"] for found in stored] == ["put", "strike"]
    piped = (tmp_path / ".gstl" / "fit.gstl").read_bytes()
    assert explained(gstl, "-", "put", "strike", stdin=piped) == stored
    fresh = explained(gstl, "put", "strike", "--in", article, env={"GSTL_PROXY": str(tiny_proxy)})
    for found, wanted in zip(fresh, stored, strict=True):
        for name in ("count", "score", "ranks", "collocates", "sentences"):
            assert found[name] == wanted[name]


def test_words_are_found_however_they_are_typed(gstl, fit_file):
    typed = ["STRIKE", "“Put”", "buyer’s", "call option", "strike,"]
    found = explained(gstl, *typed, "--fit", fit_file)
    assert [each["word"] for each in found] == ["strike", "put", "buyer", "call", "option"]
    assert not any(each["unranked"] for each in found)


def test_an_unranked_word_gets_its_reason_and_what_evidence_there_is(gstl, article, tiny_proxy):
    text = article.read_text(encoding="utf-8")
    text += "\n\nThe zorblat pays a premium. Each zorblat has a price. One football was left.\n"
    text += "Hire a blue-quuxed broker. A blue-quuxed one is cheap.\n"
    words = ["The", "football", "zorblat", "strke", "quuxed", "", "1973"]
    the, rare, new, misspelt, part, number = found = explained(
        gstl, *words, "--in", "-", "--proxy", tiny_proxy, "--baselines", "none", stdin=text
    )
    assert [(each["unranked"]["reason"], each["count"]) for each in found] == [
        ("function word", None),
        ("too rare", 1),
        ("not in the proxy", 2),
        ("not in the text", 0),
        ("not in the text", 0),
        ("not a word", None),
    ]
    assert (the["word"], number["word"]) == ("the", "1973")
    assert rare["usual_neighbours"]
    assert "--min-count 1" in rare["unranked"]["detail"]
    assert len(new["sentences"]) == 2
    assert "pays" in [other["word"] for other in new["collocates"]]
    assert misspelt["unranked"]["suggestions"][0] == "strike"
    assert part["unranked"]["suggestions"] == ["blue-quuxed"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows forbids such file names")
def test_markup_and_escapes_stay_plain_text(gstl, article, tiny_proxy, tmp_path):
    name = "[red]a\tb\x1b[31m.txt"
    hostile = "[bold]A zorblat[/bold] :smile: ends \u202eall \x9b2J [/oops].\n\nA zorblat pays.\n\n"
    (tmp_path / name).write_text(hostile + article.read_text(encoding="utf-8"), encoding="utf-8")
    arguments = ["--in", name, "--proxy", tiny_proxy, "--baselines", "none"]
    shown = gstl("explain", "zorblat", "[/]\x07", *arguments).stdout
    assert "[red]a\\tb\\x1b[31m.txt:1\n" in shown
    assert "[bold]A «zorblat»[/bold] :smile: ends \\u202eall \\x9b2J [/oops]." in shown
    assert "[/]\\x07: not ranked" in shown
    assert shown.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["put"], 1, "gstl fit"),
        (["put", "--in", "missing.txt"], 1, "missing.txt"),
        (["put", "--min-count", "1"], 2, "--in"),
        (["put", "--fit", "a", "--in", "b"], 2, "not both"),
        ([" "], 2, "name a word"),
    ],
)
def test_mistakes_get_the_remedy(gstl, tiny_proxy, arguments, status, message):
    assert message in gstl("explain", *arguments, "--proxy", tiny_proxy, status=status).stderr


def test_a_stored_fit_is_explained_without_scipy(gstl, fit_file):
    imports = gstl("explain", "put", "--fit", fit_file, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "numpy" in imports
    assert "scipy" not in imports


def test_a_loss_that_cannot_flag_does_not_clear_a_word(gstl, article, tiny_proxy):
    options = ("--proxy", tiny_proxy, "--loss", "linear", "--baselines", "none")
    heading = gstl("explain", "strike", "--in", article, *options).stdout.splitlines()[0]
    assert heading.endswith("by linear, which flags nothing")

"""The report, used in a headless browser."""

import shutil
import sys
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from playwright.sync_api import expect

from gstl_cli.report.chapter import chapter
from gstl_cli.report.html import write_report

WORDS = ".ranking tbody:visible th button"


def flagging(analysis, words, source):
    """The analysis under another name, with just those words flagged."""
    ranking = replace(analysis.ranking(), flagged=np.isin(analysis.words, words))
    corpus = replace(analysis.corpus, source=source)
    return replace(analysis, corpus=corpus, rankings={**analysis.rankings, "counts": ranking})


@pytest.fixture(scope="module")
def single(analysis, proxy, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "single.html"
    write_report([chapter(flagging(analysis, ["put", "strike"], "a.txt"), proxy)], path)
    return path


@pytest.fixture(scope="module")
def several(analysis, proxy, tmp_path_factory):
    flags = {"in/a.txt": ["put", "strike"], "in/b.txt": ["strike"], "in/c.txt": []}
    path = tmp_path_factory.mktemp("page") / "several.html"
    write_report([chapter(flagging(analysis, flags[s], s), proxy, files=400) for s in flags], path)
    return path


def test_sorting(visit, single, analysis):
    page = visit(single)
    ranked = page.locator(WORDS).all_inner_texts()
    assert ranked[0] == analysis.words[analysis.ranking().order[0]]

    page.get_by_role("button", name="Uses").click()
    uses = [
        int(n) for n in page.locator(".ranking tbody:visible .number:last-child").all_inner_texts()
    ]
    assert uses == sorted(uses, reverse=True)
    assert uses[0] == np.bincount(analysis.families, analysis.counts).max()

    page.get_by_role("button", name="Word").click()
    forward = page.locator(WORDS).all_inner_texts()
    assert forward == sorted(forward)
    page.get_by_role("button", name="Word").click()
    expect(page.locator("[aria-sort]")).to_have_attribute("aria-sort", "descending")
    assert page.locator(WORDS).first.inner_text() > forward[-1]

    page.get_by_role("button", name="Score").click()
    assert page.locator(WORDS).all_inner_texts() == ranked


def test_searching_reaches_every_word_and_form(visit, single, analysis):
    page = visit(single)
    page.get_by_role("searchbox").fill(" EXERCISED")
    assert [word[:7] for word in page.locator(WORDS).all_inner_texts()] == ["exercis"]
    page.get_by_role("searchbox").fill("qqq")
    expect(page.get_by_role("status")).to_contain_text("No word")
    page.get_by_role("searchbox").fill("")
    page.get_by_role("button", name="Show all").click()
    expect(page.locator(WORDS)).to_have_count(len(set(analysis.families.tolist())))


def test_a_word_opens_by_keyboard_and_its_address_leads_back_to_it(visit, single):
    page = visit(single)
    page.keyboard.press("/")
    page.keyboard.type("premium")
    expect(page.locator("mark:visible")).to_have_count(0)
    for _ in range(5):  # past the four headings
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(":focus")).to_have_attribute("aria-expanded", "true")
    marks = page.locator("mark:visible").all_inner_texts()
    assert [mark.lower()[:7] for mark in marks] == ["premium"] * 3

    colleague = visit(single, "#" + page.url.split("#")[1])
    assert colleague.locator("mark:visible").all_inner_texts() == marks
    page.keyboard.press("Enter")
    expect(page.locator("mark:visible")).to_have_count(0)


def test_the_plot_is_legible_and_leads_to_the_word(visit, single):
    page = visit(single)
    labels = page.locator(".scatter a[href] text")
    boxes = labels.evaluate_all("all => all.map(label => label.getBoundingClientRect().toJSON())")
    assert len(boxes) >= 10
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert across <= 0 or down <= 3  # a line's box is a little taller than its letters

    page.get_by_role("searchbox").fill("qqq")
    labels.last.click()
    expect(page.locator(".open th button")).to_have_text(labels.last.text_content())
    expect(page.locator("mark:visible").first).to_be_in_viewport()


def test_baselines_and_the_path_are_shown(visit, single, analysis):
    page = visit(single)
    assert page.locator(".rivals th").all_inner_texts() == list(analysis.rankings)
    best = [analysis.words[ranking.order[0]] for ranking in analysis.rankings.values()]
    assert page.locator(".rivals tbody tr:first-child td").all_inner_texts() == best
    expect(page.locator(".path circle")).to_have_count(len(analysis.fit.path))
    expect(page.locator(".path .chosen")).to_contain_text(f"{analysis.fit.strength:.3g}")


def test_many_texts_show_which_words_shift_in_which(visit, several):
    page = visit(several)
    rows = [row.split() for row in page.locator(".words tbody").all_inner_texts()]
    assert [(row[0][:6], *row[1:]) for row in rows] == [
        ("strike", "2", "a", "b"),
        (rows[1][0], "1", "a"),
    ]
    expect(page.locator(".texts tbody").last).to_contain_text("nothing flagged")

    page.locator(".words").get_by_role("link", name="b", exact=True).click()
    expect(page.locator("h1:visible")).to_contain_text("b.txt")
    expect(page.locator("mark:visible").first).to_contain_text("strike", ignore_case=True)
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".verdict:visible")).to_contain_text("No word is flagged")
    page.go_back()
    page.go_back()
    expect(page.locator(".words")).to_be_visible()


def test_the_overview_counts_the_forms_of_a_word_together(visit, analysis, proxy, tmp_path):
    apart = replace(analysis, families=np.arange(len(analysis.words)))
    texts = [flagging(apart, [form], form) for form in ("call", "calls")]
    write_report([chapter(text, proxy, files=400) for text in texts], tmp_path / "page.html")
    expect(visit(tmp_path / "page.html").locator(".words tbody .number")).to_have_text(["2"])


def test_it_follows_the_system_theme_until_told_otherwise(visit, single):
    def brightness(page):
        return int(
            page.evaluate("getComputedStyle(document.body).backgroundColor")[4:].split(",")[0]
        )

    assert brightness(visit(single, color_scheme="light")) > 200
    page = visit(single, color_scheme="dark")
    assert brightness(page) < 50
    page.get_by_role("button", name="Dark", exact=True).click()
    assert brightness(page) > 200


def test_it_fits_a_small_phone(visit, single, several):
    for path, link in ((single, ".verdict a"), (several, ".chips a")):
        page = visit(path, viewport={"width": 340, "height": 640})
        assert page.evaluate("document.documentElement.scrollWidth") == 340
        page.locator(link).first.click()
        expect(page.locator("mark:visible")).to_have_count(3)
        assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_the_evidence_can_be_read_without_scripts(visit, single):
    assert visit(single, java_script_enabled=False).locator("mark").first.is_visible()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows forbids such file names")
def test_hostile_names_and_text_stay_text(visit, gstl, article, tiny_proxy, tmp_path):
    name = "\"'><script>alert(1)<x {{7*7}}\t\u202e.txt"
    sentence = "A football </script><img src=x onerror=alert(2)> &amp; is here."
    text = f"{sentence}\n\nAnother football.\n\n{article.read_text(encoding='utf-8')}"
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / name).write_text(text, encoding="utf-8")
    shutil.copy(article, tmp_path / "in")
    gstl("scan", "in", "--proxy", tiny_proxy, "--report", "page.html", "--jobs", 2)

    page = visit(tmp_path / "page.html")
    page.locator(".texts th a", has_text="alert").click()
    expect(page.locator("h1:visible")).to_contain_text(
        "\"'><script>alert(1)<x {{7*7}}\\t\\u202e.txt"
    )
    page.locator("input:visible").fill("football")
    page.locator(WORDS).click()
    expect(page.locator(".open")).to_contain_text(sentence)
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)


def test_the_command_writes_the_same_page_each_time(gstl, fit_file, tmp_path):
    gstl("report", fit_file, "--top", 7)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert gstl("report", "-", "--top", 7, "-o", "-", stdin=fit_file.read_bytes()).stdout == page
    assert page.count('class="evidence"') == 7
    assert '<meta name="generator" content="gstl">' in page[:200]
    assert "default-src 'none'" in page


def test_the_page_never_replaces_the_text_that_it_is_about(gstl, article, tiny_proxy, tmp_path):
    shutil.copy(article, tmp_path / "a.txt")
    gstl("cooccur", "a.txt")
    gstl("fit", "--proxy", tiny_proxy, "--baselines", "none")
    assert "is also an input" in gstl("report", "-o", "a.txt", status=1).stderr
    assert (tmp_path / "a.txt").read_bytes() == article.read_bytes()


def test_it_says_what_the_score_means(visit, single):
    expect(visit(single).locator(".meaning")).to_contain_text("chance that a word has a sense")

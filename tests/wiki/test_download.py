import json
import time
from email.utils import formatdate

import pytest

from gstl_cli.corpus.sources import find_files
from gstl_cli.corpus.wiki.api import ATTEMPTS, open_api, wikipedia_url
from gstl_cli.corpus.wiki.download import Download, Request
from gstl_cli.corpus.wiki.shelf import Shelf
from gstl_cli.runtime.errors import InputError


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "articles"


@pytest.fixture
def download(wiki, folder):
    def run(*titles, **request):
        with open_api(wiki.url, None) as api:
            job = Download(api, Request(titles, **request), Shelf(folder, wiki.url))
            return [article.title for article in job.articles()]

    return run


@pytest.fixture
def waits(monkeypatch):
    waited = []
    monkeypatch.setattr(time, "sleep", waited.append)
    return waited


def index(folder):
    return [json.loads(row) for row in (folder / "wiki-index.jsonl").read_bytes().splitlines()]


def test_command_saves_credits_and_reports(gstl, wiki, folder):
    titles = ["Put option", "Nowhere", "Strike", "call_option"]
    contact = ["--contact", "zoë@example.org"]
    done = gstl("wiki", *titles, "-o", "articles/", "--api-url", wiki.url, *contact, status=1)
    assert (folder / "put_option.txt").read_text() == "A put is a right to sell.\n"
    assert index(folder)[0] == {
        "version": 1,
        "file": "put_option.txt",
        "title": "Put option",
        "aliases": [],
        "revision": 1234,
        "url": f"{wiki.site}/wiki/Put_option",
        "licence": "Attribution-Share Alike 4.0",
        "licence_url": "https://licence.example/by-sa",
        "api": wiki.url,
    }
    assert "Nowhere: missing" in done.stderr
    assert "Strike: is a disambiguation page" in done.stderr
    assert done.stdout == ""
    assert all("(zo%C3%AB@example.org)" in agent for agent in wiki.agents)
    assert find_files([str(folder)]) == [str(folder / f"{n}_option.txt") for n in ("call", "put")]


def test_pipe_gets_each_article_once_and_nothing_is_saved(gstl, wiki, tmp_path):
    command = ["wiki", "Puts", "--category", "Options", "-o", "-", "--api-url", wiki.url]
    done = gstl(*command)
    assert done.stdout == "A put is a right to sell.\n\nA call is a right to buy.\n\n"
    assert f"revision 1234, {wiki.site}/wiki/Put_option, Attribution" in done.stderr
    records = map(json.loads, gstl(*command, "--format", "jsonl").stdout.splitlines())
    assert [record["title"] for record in records] == ["Put option", "Call option"]
    assert not list(tmp_path.iterdir())


def test_what_is_held_is_not_asked_for_again(download, wiki, folder):
    assert download("Puts", "Put option", "Call option") == ["Put option", "Call option"]
    wiki.requests.clear()
    assert download("Puts", "Put_option", f"{wiki.site}/wiki/Call%20option#Uses") == []
    assert wiki.requests == []
    (folder / "put_option.txt").unlink()
    assert download("Puts") == ["Put option"]
    assert sorted(row["file"] for row in index(folder)) == ["call_option.txt", "put_option.txt"]


@pytest.mark.parametrize("name", ["Options", "Category:Options", "Kategorie:Options"])
def test_category_follows_continuations(download, name):
    assert download(categories=[name]) == ["Put option", "Call option"]


def test_subcategories_may_form_a_cycle(download):
    assert download(categories=["Options"], depth=99) == ["Put option", "Call option", "Straddle"]


def test_limit_counts_articles_and_a_second_run_adds_none(download):
    assert download(categories=["Options"], limit=1) == ["Put option"]
    assert download(categories=["Options"], limit=1) == []
    assert download(categories=["Options"], limit=2) == ["Call option"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Put option|Straddle", "not a valid title"),
        ("", "not a valid title"),
        ("A[1]", "no such article"),
        ("Category:Options", "--category"),
        ("List of exchanges", "has no prose"),
        ("https://wiki.example/wiki/Put_option", "another wiki"),
    ],
)
def test_a_bad_name_is_reported_and_the_rest_go_on(download, caplog, name, cause):
    assert download(name, "Straddle") == ["Straddle"]
    assert cause in caplog.text


def test_an_empty_category_is_reported(download, caplog):
    assert download(categories=["Optoins"]) == []
    assert "Category:Optoins: holds no articles" in caplog.text


def test_every_title_gets_its_own_file_inside_the_folder(download, wiki, folder):
    titles = ["../Up", "/Root", "..\\Back", "..", "C", "C++", "CON", "AIDS", "Aids", "語" * 80]
    wiki.extracts |= {title: f"Text number {n}." for n, title in enumerate(titles)}
    assert download(*titles) == titles
    assert list(folder.parent.iterdir()) == [folder]
    files = {row["title"]: row["file"] for row in index(folder)}
    assert (files["../Up"], files["C++"], files["CON"]) == ("up.txt", "c-2.txt", "con_.txt")
    assert all((folder / files[t]).read_text() == wiki.extracts[t] + "\n" for t in titles)


def test_a_users_file_is_kept_and_an_unindexed_download_is_adopted(download, folder):
    folder.mkdir()
    (folder / "put_option.txt").write_text("My notes.")
    (folder / "straddle.txt").write_bytes(b"A straddle holds both.\n")
    download("Put option", "Straddle")
    assert (folder / "put_option.txt").read_text() == "My notes."
    assert [row["file"] for row in index(folder)] == ["put_option-2.txt", "straddle.txt"]


@pytest.mark.parametrize("content", ["{", "[1]", '{"version": 2}'])
def test_a_damaged_index_is_left_alone(download, folder, content):
    folder.mkdir()
    (folder / "wiki-index.jsonl").write_text(content)
    with pytest.raises(InputError, match="is damaged"):
        download("Straddle")
    assert (folder / "wiki-index.jsonl").read_text() == content


def test_waits_as_long_as_it_is_told(download, wiki, waits, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1_000_000)
    wiki.scripted = [
        (429, {"Retry-After": "11"}, "<html>Too many requests</html>"),
        (200, {"Retry-After": "7"}, {"error": {"code": "maxlag", "info": "Waiting", "lag": 6}}),
        (503, {"Retry-After": formatdate(1_000_030, usegmt=True)}, ""),
        (200, {"Content-Length": "999"}, "cut off"),
    ]
    assert download("Straddle") == ["Straddle"]
    assert waits == [11, 7, 30, 20]


@pytest.mark.parametrize(
    ("replies", "cause"),
    [
        ([(429, {"Retry-After": "1"}, "")] * ATTEMPTS, "is busy"),
        ([(429, {"Retry-After": "86400"}, "")], "again in 86,400 s"),
        ([(403, {}, "Set a user agent")], "--contact"),
        ([(404, {}, "<html>Not found</html>")], "does not answer as a MediaWiki API"),
        ([(200, {}, {"error": {"code": "readapidenied", "info": "Log in"}})], "Log in"),
        ([(200, {}, {"query": {"pages": [{"ns": 0, "title": "Straddle"}]}})], "TextExtracts"),
    ],
)
def test_a_failing_server_gets_one_line(download, wiki, waits, replies, cause):
    wiki.scripted = list(replies)
    with pytest.raises(InputError, match=cause):
        download("Straddle")
    assert len(waits) == len(replies) - 1


def test_lang_names_a_wikipedia_and_nothing_else():
    assert wikipedia_url("zh-yue") == "https://zh-yue.wikipedia.org/w/api.php"
    with pytest.raises(InputError, match="not a Wikipedia code"):
        wikipedia_url("wiki.example/")

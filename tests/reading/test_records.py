import csv
import io
import json
import lzma

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gstl_cli.corpus import limits
from gstl_cli.runtime.errors import InputError

reusing_fixtures = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def table(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def texts(documents):
    return [document.text for document in documents]


@pytest.mark.parametrize("field", ["text", "Note Body"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize("above", [[], [["Notes, exported in May"], []], [["Notes", "", ""]]])
def test_tables(read, paragraphs, field, separator, above):
    rows = [[number, paragraph, "1,5"] for number, paragraph in enumerate(paragraphs)]
    content = table([*above, ["id", field, "dose"], *rows[:3], [], [""] * 3, *rows[3:]], separator)
    assert texts(read("a.csv", content)) == paragraphs
    assert texts(read("a.tsv", content.encode("utf-16"), text_field=field.upper())) == paragraphs
    assert texts(read("no-suffix", content, text_field=field)) == paragraphs


def test_rows_count_as_the_clean_file(counts, paragraphs, expected):
    assert counts("a.csv", table([["text"], *zip(paragraphs)])) == expected
    lines = "".join(json.dumps({"id": 1, "body": p}) + "\n" for p in paragraphs)
    assert counts("a.jsonl.xz", lzma.compress(lines.encode())) == expected


@pytest.mark.parametrize("header", [[], ["review"], ["text"]])
def test_one_column_needs_no_header_and_no_quotes(read, paragraphs, header):
    assert texts(read("a.csv", "\n".join(header + paragraphs))) == paragraphs


@pytest.mark.parametrize(
    "header", [[], [["", "review"]], [["id", "What did you make of it, all in all?"]]]
)
def test_the_first_row_is_kept_only_if_it_is_no_header(read, paragraphs, header):
    assert texts(read("a.csv", table([*header, *enumerate(paragraphs)]))) == paragraphs


def test_quotes_in_unquoted_tsv_are_text(read):
    cells = ['"Stop," she said', '"Never closed', "plain", 'a "word" here', '"Last']
    documents = read("a.tsv", "id\ttext\n" + "".join(f"1\t{cell}\n" for cell in cells))
    assert [(d.line, d.text) for d in documents] == list(enumerate(cells, 2))


def test_rows_know_their_line_and_group(read):
    content = 'Title\nward,text\nA,"one\ntwo"\n\nward,text\n,three\nB,\n'
    assert [(d.line, d.text, d.group) for d in read("a.csv", content, group_by="Ward")] == [
        (3, "one\ntwo", "A"),
        (7, "three", "(none)"),
    ]


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "no-suffix"])
def test_jsonl(read, caplog, name):
    content = (
        '{"meta": {"year": 2019}, "text": "one\\r\\ntwo \\ud83d"}\n\n{"text": null}\n{"id": 3}\n'
        '{"meta": {"year": true}, "text": ["three\u2028", "four"]}'
    )
    documents = read(name, content, group_by="meta.year")
    assert [(d.line, d.text, d.group, d.spans_lines) for d in documents] == [
        (1, "one\ntwo ", "2019", False),
        (5, "three\u2028\n\nfour", "true", False),
    ]
    assert "skipped 1 of the rows" in caplog.text


def test_a_list_of_objects_is_a_field(read):
    turns = [{"role": "caller", "said": "How are you?"}, {"role": "desk", "said": "Well."}]
    assert texts(read("a.jsonl", json.dumps({"turns": turns}))) == ["How are you?\n\nWell."]


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize("indent", [None, 2])
def test_json_array(read, paragraphs, indent, name):
    documents = read(name, json.dumps([{"body": p} for p in paragraphs], indent=indent))
    assert texts(documents) == paragraphs
    assert documents[2].line == (8 if indent else 1)


def test_a_long_record_comes_in_pieces(read, clean, monkeypatch):
    monkeypatch.setattr(limits, "PIECE", 1000)
    documents = read("a.jsonl", json.dumps({"text": clean}))
    assert "".join(texts(documents)) == clean
    assert [d.continues for d in documents[:3]] == [False, True, True]


@pytest.mark.parametrize(
    ("name", "content", "options", "cause"),
    [
        (
            "a.csv",
            "ask,reply\nhow are you,very well thanks\n",
            {},
            "--text-field one of: ask, reply",
        ),
        ("a.csv", "id,note\n1,a b\n", {"text_field": "body"}, "no field 'body'.*id, note"),
        ("a.csv", "id,text\n1,a\n", {"group_by": "ward"}, "no field 'ward'"),
        ("a.csv", 'id,text\n1,a\n2,"open\n3,b\n', {}, "line 3 has a stray or unclosed quote"),
        ("a.csv", "text,id\na,1\nb, c,2\nd,3\n", {}, "line 3 has 3 cells"),
        ("a.jsonl", '{"text": "a"}\n{"text": "cut', {}, "line 2 is not valid JSON"),
        ("a.jsonl", '{"a":' * 5000, {}, "nested too deeply"),
        ("a.jsonl", '{"text": "a"}\n"' + "x" * 40_000, {}, "line 2 is over the limit"),
        ("a.txt", "Plain.", {"group_by": "ward"}, "no fields to group by"),
    ],
    ids=range(9),
)
def test_refusals(read, monkeypatch, name, content, options, cause):
    monkeypatch.setattr(limits, "PIECE", 1000)
    monkeypatch.setattr(limits, "RECORD", 30_000)
    with pytest.raises(InputError, match=cause):
        read(name, content, **options)


@reusing_fixtures
@given(st.lists(st.text('ab ,;\t"\né', max_size=12), min_size=1), st.sampled_from(",;\t"))
def test_any_cells_survive(read, cells, separator):
    documents = read("a.csv", table([["id", "text"], *enumerate(cells)], separator))
    assert [text.strip() for text in texts(documents)] == [c.strip() for c in cells if c.strip()]


FRAGMENTS = [*'",;\t\n{}[]:<>&#é\0', "text", "a b", "<![", "<p", "</", "<!--", "```", "$$", "null"]


@reusing_fixtures
@pytest.mark.parametrize("suffix", ["", ".md", ".html", ".csv", ".jsonl", ".json"])
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join))
def test_any_content_gives_documents_or_one_line(read, suffix, content):
    try:
        sound = all(1 <= d.line <= content.count("\n") + 1 for d in read("a" + suffix, content))
    except InputError as error:
        sound = f"a{suffix}: " in str(error)
    assert sound


@pytest.mark.parametrize(
    ("cell", "prose"),
    [
        ("Buy a put.<br /><br />Sell a <b>call</b>.", "Buy a put.\n\nSell a call."),
        ('<p>A <a href="x.org">put</a> &amp; a call</p>', "A put & a call"),
        ("A <i>put</i>\n\nA call", "A put\n\nA call"),
        ("the writer&#39;s &quot;put&quot;", 'the writer\'s "put"'),
        ("if a<b and c>d, R&D; see ?a&copy=1", "if a<b and c>d, R&D; see ?a&copy=1"),
    ],
)
def test_html_left_in_a_row_is_not_counted(read, cell, prose):
    assert texts(read("a.csv", table([["text"], [cell]]))) == [prose]
    assert texts(read("a.jsonl", json.dumps({"text": cell}))) == [prose]
    assert texts(read("a.jsonl", json.dumps({"text": cell}), pretokenized=True)) == [cell]

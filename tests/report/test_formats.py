"""Machine formats, read back with the standard library's parsers."""

import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gstl_cli.report.formats import write_batches, write_rows


def written(rows, form, columns=None):
    stream = io.BytesIO()
    write_rows(columns or list(rows[0]), rows, form, stream)
    return stream.getvalue().decode("utf-8")


ROW = {"word": "café", "score": -1.23456789, "count": -3, "flagged": True, "shift": float("nan")}


def test_numbers_stay_numbers():
    assert (
        written([ROW], "tsv") == "word\tscore\tcount\tflagged\tshift\ncafé\t-1.23457\t-3\ttrue\t\n"
    )
    assert written([ROW], "csv") == "word,score,count,flagged,shift\ncafé,-1.23457,-3,true,\n"
    expected = ROW | {"score": -1.23457, "shift": None}
    assert json.loads(written([ROW, ROW], "json")) == [expected, expected]
    assert json.loads(written([ROW], "jsonl")) == expected


@pytest.mark.parametrize(
    ("form", "text"), [("tsv", "a\tb\n"), ("csv", "a,b\n"), ("json", "[]\n"), ("jsonl", "")]
)
def test_no_rows_is_still_a_table(form, text):
    assert written([], form, ["a", "b"]) == text


@pytest.mark.parametrize("text", ["=1+1", "+cmd", "-2+3", "@SUM(A1)", " =1", '"=1+1"'])
def test_a_formula_is_made_text(text):
    assert written([{"a": text}], "tsv") == f"a\n'{text}\n"
    assert list(csv.reader(io.StringIO(written([{"a": text}], "csv")))) == [["a"], [f"'{text}"]]
    assert json.loads(written([{"a": text}], "json")) == [{"a": text}]


@given(st.text(st.characters() | st.sampled_from('\t\n\r\x1b\x9b",\u2028\udc80'), min_size=1))
def test_any_text_stays_in_its_cell_and_is_inert(text):
    rows = [{"a": text, "b": 1}]
    _, line = written(rows, "tsv").splitlines()
    cell, number = line.split("\t")
    assert number == "1"
    assert list(csv.reader(io.StringIO(written(rows, "csv"))))[1] == [cell, "1"]
    assert not set(cell) & set("\x1b\x9b\r")
    (line,) = written(rows, "jsonl").splitlines()
    assert line.isprintable()
    assert json.loads(line) == json.loads(json.dumps(rows[0]))


@pytest.mark.parametrize("form", ["tsv", "csv", "json", "jsonl"])
def test_a_batch_is_out_before_the_next_is_made(form):
    stream = io.BytesIO()

    def batches():
        yield [{"a": "first"}]
        assert b"first" in stream.getvalue()
        yield []
        yield [{"a": "second"}]

    write_batches(["a"], batches(), form, stream)
    assert stream.getvalue().decode() == written([{"a": "first"}, {"a": "second"}], form)

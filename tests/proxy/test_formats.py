"""Vector files as they really come."""

import bz2
import codecs
import gzip
import io
import lzma
import os
import pickle
import struct
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gstl_cli.proxy.formats.recognition import read_table
from gstl_cli.proxy.loading import open_proxy
from gstl_cli.runtime.errors import InputError


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


FORMS = {
    "glove": lambda s: s.text,
    "header": lambda s: s.header + s.text,
    "trailing spaces": lambda s: s.header + s.text.replace(b"\n", b" \n"),
    "crlf": lambda s: (s.header + s.text).replace(b"\n", b"\r\n"),
    "cr": lambda s: (s.header + s.text).replace(b"\n", b"\r"),
    "no final newline": lambda s: s.text.rstrip(),
    "blank lines": lambda s: b"\n \n" + s.text.replace(b"\n", b"\n\n") + b"  \n",
    "tabs": lambda s: s.text.replace(b" ", b"\t"),
    "tab after the word": lambda s: b"".join(
        line.replace(b" ", b"\t", 1) for line in s.text.splitlines(True)
    ),
    "double spaces": lambda s: s.text.replace(b" ", b"  "),
    "byte-order mark": lambda s: codecs.BOM_UTF8 + s.text,
    "mark before a header": lambda s: codecs.BOM_UTF8 + s.header + s.text,
    "utf-16": lambda s: s.text.decode().encode("utf-16"),
    "windows-1252": lambda s: s.text.decode().encode("cp1252"),
    "repeated word": lambda s: s.text + b"put 9 9 9 9\n",
    "nameless row": lambda s: s.text + b" 9 9 9 9\n",
    "binary": lambda s: s.binary(),
    "binary without newlines": lambda s: s.binary(b""),
    "gzip": lambda s: gzip.compress(s.header + s.text),
    "gzipped binary": lambda s: gzip.compress(s.binary()),
    "bzip2": lambda s: bz2.compress(s.text),
    "xz": lambda s: lzma.compress(s.text),
    "zip": lambda s: zipped({"wiki_giga_2024_50_MFT20.combined.txt": s.text}),
    "zip from macOS": lambda s: zipped({"d/": b"", "d/v.txt": s.text, "__MACOSX/d/._v.txt": b"x"}),
}


@pytest.mark.parametrize("form", FORMS)
def test_form_reads_as_the_clean_file(form, sample, load):
    sample.check(load(FORMS[form](sample)))


@pytest.mark.parametrize(
    "word", [". . .", "at name@domain.com", "\x85", "\x0c", "a\u2028b", "\xa0"]
)
@pytest.mark.parametrize("row", [0, 1])
def test_odd_word_is_one_word(word, row, load):
    lines = ["the 3 4\n"]
    lines.insert(row, f"{word} 1 2\n")
    proxy = load("".join(lines).encode())
    assert proxy.rows([word, "the"]).tolist() == [row, 1 - row]
    assert proxy.vectors[row].tolist() == [1, 2]


def test_word_cut_in_mid_character_spoils_no_other(sample, load):
    proxy = load(sample.binary().replace(b"null", "né".encode()[:-1]))
    assert proxy.rows(["café"]).tolist() == [6]
    np.testing.assert_array_equal(proxy.vectors, sample.vectors)


@pytest.mark.parametrize("binary", [False, True])
def test_reads_what_gensim_writes(binary, sample, tmp_path):
    keyed = pytest.importorskip("gensim.models").KeyedVectors(4)
    keyed.add_vectors(list(sample.words), sample.vectors)
    keyed.save_word2vec_format(str(tmp_path / "v"), binary=binary)
    sample.check(open_proxy(tmp_path / "v"))


def test_zip_members_are_listed_and_chosen(sample, refusal, tmp_path):
    content = zipped({"a.50d.txt": b"the 1 2\n", "a.100d.txt": sample.text})
    message = refusal(content)
    assert "a.50d.txt, a.100d.txt" in message
    assert message.endswith("vectors.txt:a.50d.txt")
    sample.check(open_proxy(f"{tmp_path}/vectors.txt:a.100d.txt"))
    chosen = open_proxy(f"{tmp_path}/vectors.txt:a.50d.txt")
    assert open_proxy(chosen.name).vectors.tolist() == [[1, 2]]
    with pytest.raises(InputError, match=r"holds a\.50d"):
        open_proxy(f"{tmp_path}/vectors.txt:a.300d.txt")


GOOD = b"the 1 2 3\nof 4 5 6\n"
FAULTS = [
    (GOOD + b"put 1 nan 3\n", "line 3: holds NaN"),
    (GOOD + b"put 1 -inf 3\n", "line 3: holds NaN"),
    (GOOD + b"put 1 1e99 3\n", "line 3: holds NaN or a value past"),
    (b"3 3\n\n" + GOOD + b"put NaN 2 3\n", "line 5: holds NaN"),
    (GOOD + b"put 1\n" + GOOD, "line 3: has 1 values where 3"),
    (GOOD + b"put 1 2 3 4\n", "line 3: has 4 values where 3"),
    (GOOD + b"put 1  3\n", "line 3: has 2 values where 3"),
    (GOOD + b"put 1 x 3\n", "line 3: 'x' is not a number"),
    (GOOD + b"put 1 2", "line 3: the file is cut off"),
    (GOOD + b"put 1 2 -", "line 3: the file is cut off"),
    (b"5 3\n" + GOOD, "line 4: it is cut off: the header promises 5 words and there are 2"),
    (b"1 3\n" + GOOD, "the header promises 1 words and there are 2"),
    (b"2 4\n" + GOOD, "line 2: has 3 values where 4"),
    (b"the 0,1 0,2\n", "line 1: is not a word followed by numbers"),
    (b"the,0.1,0.2\n", "line 1: is not a word followed by numbers"),
    (b"0.1 0.2 0.3\n0.4 0.5 0.6\n", "has numbers where the words should be"),
    (b"A put is an option.\n", "line 1: is not a word followed by numbers"),
    (b"the 100\nof 50\n", "dimension 1,"),
    (b"", "is empty"),
    (b"0 3\n", "holds no words"),
    (b"\n<!DOCTYPE html>\n<title>429</title>", "is a web page"),
    (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "git lfs pull"),
    (pickle.dumps({"a": 1}), "save_word2vec_format"),
    (struct.pack("<ii", 793712314, 12), "fastText"),
    (b"\x93NUMPY\x01\x00", "is not a GloVe or word2vec file"),
    (gzip.compress(GOOD)[:-9], "is cut off"),
    (zipped({"v.txt": GOOD})[:-30], "is cut off"),
    (b"2 2\nput " + struct.pack("<3f", 1, 2, 3), "is cut off after vector 1 of the 2"),
    (b"1 2\nput " + struct.pack("<2f", 1, np.nan), "vector 1 ('put') holds NaN"),
    (b"the" + b" 1" * 9000 + b"\n", "2 to 8,192"),
    (b"1 999999999999\n\x00", "2 to 8,192"),
    (GOOD + b"x" * 5000 + b" 1 2 3\n", "line 3: its word is past the limit"),
    (GOOD + b"x" * 10**7, "line 3: is longer than the limit"),
    (gzip.compress(GOOD * 10**6), "over 100 times its size"),
    (zipped({"v.txt": GOOD * 10**6}), "over 100 times its size"),
]


@pytest.mark.parametrize(("content", "cause"), FAULTS, ids=[cause for _, cause in FAULTS])
def test_fault_is_named(content, cause, refusal):
    assert cause in refusal(content)


@pytest.mark.parametrize(
    ("content", "warned"), [(GOOD + b"put 1 2 0.3", True), (GOOD, False), (b"1 2\nput 1 2", False)]
)
def test_a_file_that_may_be_cut_in_its_last_number_is_named(content, warned, caplog):
    read_table("v", iter([content]))
    assert ("v: line 3 has no line end, so the file may be cut off" in caplog.text) == warned


def test_line_numbers_carry_across_blocks():
    with pytest.raises(InputError, match="line 7: holds NaN"):
        read_table("v", iter([GOOD + b"\nto 1", b" 2 3\n" + GOOD, b"put 1 2 nan\n"]))


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("glove.6B.100d.txt", "--proxy glove-100"),
        ("data/glove.6B.300d.txt", "--proxy glove-300"),
        ("glove.840B.300d.txt", "one of: minilm, glove-50"),
        ("glove-75", "one of: minilm, glove-50"),
        ("x" * 5000, "cannot be read|no such file"),
        (".", "is a folder"),
        (os.devnull, "Save it to a file"),
        ("spacy:xx_no_such_md", "python -m spacy download xx_no_such_md"),
    ],
    ids=lambda value: value[:20],
)
def test_missing_proxy_gets_advice(name, advice):
    with pytest.raises(InputError, match=advice):
        open_proxy(name)


WORDS = st.text(st.characters(categories=["L", "P", "S"]), min_size=1, max_size=6)


@st.composite
def files(draw):
    """Words, their vectors, and a file that holds them."""
    words = draw(st.lists(WORDS, min_size=1, max_size=6, unique=True))
    shape = (len(words), draw(st.integers(2, 5)))
    vectors = np.random.default_rng(draw(st.integers(0, 10**6))).normal(size=shape).astype("<f4")
    end = draw(st.sampled_from([b"\n", b" \n", b"\r\n", None]))
    rows = [
        row.tobytes() + b"\n" if end is None else " ".join(map(str, row)).encode() + end
        for row in vectors
    ]
    header = b"%d %d\n" % shape if end is None or draw(st.booleans()) else b""
    body = b"".join(word.encode() + b" " + row for word, row in zip(words, rows, strict=True))
    return words, vectors, header + body


@settings(max_examples=150)
@given(files(), st.integers(1, 40))
def test_any_file_reads_back_however_it_is_chunked(file, step):
    words, vectors, content = file
    rest = [content[start : start + step] for start in range(120, len(content), step)]
    table = read_table("v", iter([content[:120], *rest]))
    assert table.words == words
    np.testing.assert_array_equal(table.vectors, vectors)


@settings(max_examples=300)
@given(files(), st.integers(0, 400), st.integers(0, 400), st.binary(max_size=3))
def test_damage_gives_one_line_or_leaves_the_other_rows_right(file, start, length, junk):
    words, vectors, content = file
    start %= len(content)
    content = content[:start] + junk + content[start + length :]
    try:
        table = read_table("v", iter([content]))
    except InputError as error:
        assert str(error).startswith("v: ")  # noqa: PT017
        return
    assert len(table.words) == len(table.vectors)
    assert np.isfinite(table.vectors).all()
    if table.vectors.shape[1] == vectors.shape[1]:
        known = dict(zip(words, vectors.tolist(), strict=True))
        rows = zip(table.words, table.vectors.tolist(), strict=True)
        assert sum(known.get(word) != row for word, row in rows) <= 2

import bz2
import gzip
import io
import lzma
import random
import sys
import textwrap

import pytest

from gstl_cli.corpus import limits
from gstl_cli.corpus.settings import ReadSettings
from gstl_cli.corpus.sources import read_documents
from gstl_cli.runtime.errors import InputError


def text_of(documents):
    return "".join(document.text for document in documents)


@pytest.mark.parametrize("piece", [limits.PIECE, 64, 1000])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings_and_line_ends(read, clean, monkeypatch, encoding, newline, piece):
    """With small pieces, the first byte beyond ASCII comes many blocks in."""
    monkeypatch.setattr(limits, "PIECE", piece)
    assert text_of(read("a.txt", clean.replace("\n", newline).encode(encoding))) == clean


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_character_may_straddle_any_block(read, monkeypatch, encoding):
    monkeypatch.setattr(limits, "PIECE", 16)
    mark = "" if encoding == "utf-8" else "\ufeff"
    for padding in range(20):
        text = "a" * padding + "😀é∑ and so on, to the end"
        assert text_of(read("a.txt", (mark + text).encode(encoding))) == text


def test_utf8_full_of_symbols_is_not_taken_for_windows_1252(read):
    for text in ("x ∈ A ∩ B ⊆ ℝ²", "α→β→γ→δ", "§§ 1–3 · ½ × ¾"):
        assert text_of(read("a.txt", text)) == text


@pytest.mark.parametrize("encoding", ["cp1251", "shift_jis", "utf-16-le"])
def test_named_encoding(read, encoding):
    assert text_of(read("a.txt", "Опцион".encode(encoding), encoding=encoding)) == "Опцион"


def test_a_change_of_encoding_is_refused_with_its_line(read, monkeypatch):
    monkeypatch.setattr(limits, "PIECE", 16)
    with pytest.raises(InputError, match="line 31 is not valid utf_8"):
        read("a.txt", "café\n".encode() + b"plain\n" * 29 + "café au lait".encode("cp1252"))


@pytest.mark.parametrize(
    "content",
    [
        "the buyer’s right\nto sell".encode() + b"\x92",
        "the “buyer”\nhas ’".encode()[:-1],
        "café\n".encode() + "café “au lait”".encode("cp1252"),
        "A put\nОпцион на продажу".encode("cp1251"),
        "A put\nΔικαίωμα πώλησης".encode("cp1253"),
        "A put\n看跌期权是一种合约".encode("gbk"),
        "A put\nOpcja sprzedaży".encode("cp1250"),
        "A put\nis the buyer’s right".encode("mac_roman"),
        "A put\nin 1973–75".encode("mac_roman"),
    ],
    ids=range(9),
)
def test_other_bytes_are_not_taken_for_windows_1252(read, content):
    with pytest.raises(InputError, match=r"line 2 is not valid utf_8.*--encoding"):
        read("a.txt", content)


@pytest.mark.parametrize(
    "text",
    [
        "„Größe“, sagte Müller, „ist größer als Maß und Fülle für Bäume, Vögel und Gruß“",
        "L’été où Éloïse a créé « l’œuvre » à 5 €",
        "the CAFÉ’S “café”—and «\xa0café\xa0»",
        "¿Año? ¡NIÑO! Informação, 5 m³ ± ½ µg",
    ],
)
def test_western_languages_are_windows_1252(read, text):
    assert text_of(read("a.txt", text.encode("cp1252"))) == text


def test_utf8_after_windows_1252_is_refused_with_its_line(read, monkeypatch):
    monkeypatch.setattr(limits, "PIECE", 16)
    with pytest.raises(InputError, match="line 31 is not valid cp1252"):
        read("a.txt", "café\n".encode("cp1252") + b"plain\n" * 29 + "café au lait".encode())


@pytest.mark.parametrize("encoding", ["klingon", "hex"])
def test_unknown_encoding(read, encoding):
    with pytest.raises(InputError, match="no such encoding"):
        read("a.txt", "text", encoding=encoding)


@pytest.mark.parametrize("name", ["a.txt.gz", "misnamed.txt"])
@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, bytes])
def test_compression_goes_by_content(read, clean, pack, name):
    assert text_of(read(name, pack(clean.encode()))) == clean


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress])
def test_cut_off_archive(read, clean, pack):
    with pytest.raises(InputError, match="damaged or cut-off"):
        read("a.txt", pack(clean.encode())[:-30])


def test_standard_input_may_be_compressed(clean, monkeypatch):
    packed = io.BytesIO(gzip.compress(clean.encode("utf-16")))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(packed))
    assert [(d.source, d.text) for d in read_documents("-", ReadSettings())] == [("stdin", clean)]


def test_a_bomb_is_refused_before_it_is_unpacked(read):
    with pytest.raises(InputError, match="over 500 times"):
        read("a.txt.gz", gzip.compress(b"\n" * 2**22) * 2000)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (random.Random(0).randbytes(5000), "a binary file"),
        ("no byte-order mark".encode("utf-16-le"), "--encoding"),
        (b"\x89PNG\r\n", "a picture"),
        (b"PK\x03\x04....", "a zip archive"),
        (b"{\\rtf1\\ansi Text}", "an RTF file"),
        (b"\xd0\xcf\x11\xe0", "Office file"),
    ],
    ids=range(6),
)
def test_what_is_not_text_is_named(read, content, cause):
    with pytest.raises(InputError, match=rf"a\.txt: .*{cause}"):
        read("a.txt", content)


def test_a_stray_nul_does_not_make_a_file_binary(counts, clean, expected):
    assert counts("a.txt", clean.replace(" ", "\0 ", 1)) == expected


@pytest.mark.parametrize("pretokenized", [False, True])
@pytest.mark.parametrize("layout", ["paragraphs", "one line", "wrapped", "lower case", "no stops"])
def test_counts_do_not_depend_on_the_cuts(counts, clean, monkeypatch, layout, pretokenized):
    flat = " ".join(clean.replace("the strike", "approx. Dr. Strike, e.g. this").split())
    text = {
        "paragraphs": clean,
        "one line": flat,
        "wrapped": textwrap.fill(flat, 60),
        "lower case": flat.lower().replace(". ", " . "),
        "no stops": flat.replace(".", ""),
    }[layout]
    whole = counts("a.txt", text, pretokenized)
    monkeypatch.setattr(limits, "PIECE", 300)
    assert counts("a.txt", text, pretokenized) == whole


@pytest.mark.parametrize("gap", ["\n\n", "\n", " "])
def test_pieces_are_small_and_know_their_line(read, paragraphs, monkeypatch, gap):
    monkeypatch.setattr(limits, "PIECE", 1000)
    pieces = read("a.txt", gap.join(paragraphs))
    assert max(len(piece.text) for piece in pieces) < 3000
    assert [piece.continues for piece in pieces] == [False] + [True] * (len(pieces) - 1)
    for number, piece in enumerate(pieces):
        assert piece.line == 1 + text_of(pieces[:number]).count("\n")


def test_past_the_limit_text_is_cut_at_a_space_or_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "PIECE", 64)
    monkeypatch.setattr(limits, "RECORD", 1000)
    pieces = read("a.txt", "word " * 1000)
    assert len(pieces) > 1
    assert [word for piece in pieces for word in piece.text.split()] == ["word"] * 1000
    with pytest.raises(InputError, match="over the limit"):
        read("a.txt", "x" * 5000)

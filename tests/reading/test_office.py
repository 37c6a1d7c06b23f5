import gzip
import io
import sys
import textwrap

import docx
import pypdf
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from gstl_cli.runtime.errors import InputError


def names(**entries):
    return DictionaryObject(
        {
            NameObject(f"/{k}"): NameObject(v) if isinstance(v, str) else v
            for k, v in entries.items()
        }
    )


def pdf(pages, password=None):
    writer = pypdf.PdfWriter()
    font = names(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica", Encoding="/WinAnsiEncoding")
    for lines in pages:
        page, content = writer.add_blank_page(612, 792), ContentStream(None, None)
        shown = " ".join(f"<{line.encode('cp1252').hex()}> Tj T*" for line in lines)
        content.set_data(f"BT /F1 10 Tf 12 TL 50 750 Td {shown} ET".encode())
        page[NameObject("/Resources")] = names(Font=names(F1=font))
        page.replace_contents(content)
    if password:
        writer.encrypt(password)
    return saved(writer.write)


def saved(save):
    stream = io.BytesIO()
    save(stream)
    return stream.getvalue()


def test_pdf_counts_as_the_clean_file(counts, paragraphs, expected):
    lines = [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, 80)]
    pages = [
        ["Options Handbook", *lines[start : start + 30], f"Page {start // 30 + 1}"]
        for start in range(0, len(lines), 30)
    ]
    assert counts("a.pdf", pdf(pages)) == expected


def test_pdf_headings_hyphens_and_page_numbers(read):
    pages = [
        ["Rights", "It is well known that to exer-", "cise an option is a well-", "known right."],
        ["Nothing else need be said."],
    ]
    documents = read("misnamed.txt", pdf(pages))
    assert "".join(d.text for d in documents).split("\n\n")[:2] == [
        "Rights",
        "It is well known that to exercise an option is a well-known right.",
    ]
    assert [(d.line, d.spans_lines) for d in documents] == [(1, False), (2, False)]


def test_docx_counts_as_the_clean_file(counts, paragraphs, expected):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Running head"
    document.add_table(1, 1).cell(0, 0).text = paragraphs[0]
    for text in paragraphs[1:]:
        paragraph = document.add_paragraph(text[:10])
        for change, run in (("del", "struck out"), ("ins", text[10:20]), ("hyperlink", text[20:])):
            inside = f'<w:r><w:t xml:space="preserve">{run}</w:t></w:r>'
            paragraph._p.append(parse_xml(f"<w:{change} {nsdecls('w')}>{inside}</w:{change}>"))
    assert counts("a.docx", saved(document.save)) == expected
    assert counts("no-suffix", gzip.compress(saved(document.save))) == expected


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", pdf([[]]), "OCR"),
        ("a.pdf", pdf([["Text"]], "secret"), "password"),
        ("a.pdf", pdf([["Text"]])[:200], "damaged PDF"),
        ("a.pdf", b"<html>Not found</html>", "not a .pdf file"),
        ("a.docx", saved(docx.Document().save)[:2000], "damaged Word"),
    ],
    ids=range(5),
)
def test_refusals(read, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(name, content)


def test_a_missing_extra_gets_its_command(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdf", None)
    monkeypatch.delitem(sys.modules, "gstl_cli.corpus.readers.pdf", raising=False)
    with pytest.raises(InputError, match=r"pip install 'gstl\[documents\]'"):
        read("a.pdf", b"%PDF-1.7")

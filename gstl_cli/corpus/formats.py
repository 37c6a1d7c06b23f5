"""Which reader a file needs."""

import re
from enum import Enum, auto
from pathlib import PurePath

from gstl_cli.corpus.settings import ReadSettings
from gstl_cli.runtime.errors import InputError


class Format(Enum):
    """The kinds of file that gstl reads."""

    PLAIN = auto()
    MARKDOWN = auto()
    HTML = auto()
    JSONL = auto()
    JSON = auto()
    TABLE = auto()
    PDF = auto()
    DOCX = auto()


_SUFFIXES = {
    Format.PLAIN: ".txt .text",
    Format.MARKDOWN: ".md .markdown .mdx .qmd .rmd",
    Format.HTML: ".html .htm .xhtml",
    Format.JSONL: ".jsonl .ndjson",
    Format.JSON: ".json",
    Format.TABLE: ".csv .tsv .tab",
    Format.PDF: ".pdf",
    Format.DOCX: ".docx",
}
BY_SUFFIX = {suffix: form for form, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_PACKED = (".gz", ".bz2", ".xz", ".zst")

_SAVE_AS = "Save it as .docx, .csv or .txt"
_UNREADABLE = {
    rb"PK(?s:.{28})gstl\.json": "stored counts or a fit, not text. Give the text it was made from",
    rb"PK\x03\x04": "a zip archive or a spreadsheet. Unpack it, or save it as .csv",
    rb"\xd0\xcf\x11\xe0": f"an old or password-protected Office file. {_SAVE_AS}",
    rb"\{\\rtf": f"an RTF file. {_SAVE_AS}",
    rb"(?s:.{257})ustar[\0 ]": "a tar archive. Unpack it and give the folder",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture, not text. Run OCR on it first",
    rb"PAR1\x15": "a Parquet file. Export it as JSONL or CSV",
}
_HTML_START = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b", re.IGNORECASE)
_JSONL_START = re.compile(r'\s*\{ *"[^\n]*(?:\}[ \t]*\n|\Z)')
_JSON_START = re.compile(r'\s*(?:\[\s*\{\s*|\{ *\n\s*)"')


def suffix(file: str) -> str:
    """`.csv` for `Notes.CSV.gz`."""
    path = PurePath(file.lower())
    return PurePath(path.stem).suffix if path.suffix in _PACKED else path.suffix


def binary_format(head: bytes, source: str) -> Format | None:
    """PDF or DOCX, by content; None for what may be text. Other known kinds are refused."""
    if head[:1024].lstrip().startswith(b"%PDF-"):
        return Format.PDF
    if head.startswith(b"PK\x03\x04") and (suffix(source) == ".docx" or b"word/document" in head):
        return Format.DOCX
    for signature, advice in _UNREADABLE.items():
        if re.match(signature, head):
            raise InputError(f"{source}: {advice}.")
    if BY_SUFFIX.get(suffix(source)) in (Format.PDF, Format.DOCX):
        raise InputError(
            f"{source}: not a {suffix(source)} file inside. Download it again, or rename it."
        )
    return None


def text_format(head: str, source: str, settings: ReadSettings) -> Format:
    """By suffix; for a pipe or an unknown suffix, by how the text starts."""
    named = BY_SUFFIX.get(suffix(source))
    if named and named not in (Format.JSON, Format.JSONL):
        return named
    # Either layout of JSON goes by either suffix.
    if _JSONL_START.match(head):
        return Format.JSONL
    if _JSON_START.match(head):
        return Format.JSON
    if named:
        return named
    if _HTML_START.match(head):
        return Format.HTML
    return Format.TABLE if settings.text_field or settings.group_by else Format.PLAIN

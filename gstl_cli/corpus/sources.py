"""From the paths that a user names to documents."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from gstl_cli.corpus import limits
from gstl_cli.corpus.document import Document, Paragraph
from gstl_cli.corpus.folders import files_in
from gstl_cli.corpus.formats import Format, binary_format, text_format
from gstl_cli.corpus.readers.plain import cut_text, read_plain
from gstl_cli.corpus.readers.records import Record, read_records
from gstl_cli.corpus.settings import ReadSettings
from gstl_cli.corpus.streams import decode, read_bytes, source_name
from gstl_cli.runtime.errors import InputError
from gstl_cli.runtime.writing import STANDARD_STREAM


def find_files(paths: Sequence[str], files_from: str | None = None) -> list[str]:
    """The files that `paths` and the list in `files_from` stand for, in order, each once.

    A path that does not exist is kept, so that it fails when it is read and a batch goes on.
    """
    if files_from == STANDARD_STREAM and STANDARD_STREAM in paths:
        raise InputError("stdin: cannot be both the text and the list of files. Drop one '-'.")
    files: dict[str, str] = {}
    for path in chain(paths, [] if files_from is None else _listed(files_from)):
        is_folder = path != STANDARD_STREAM and os.path.isdir(path)  # noqa: PTH112 (never raises)
        for file in files_in(path) if is_folder else [path]:
            files.setdefault(os.path.realpath(file), file)
    if not files:
        raise InputError("No text was given. Name a file, a folder, or - for standard input.")
    return list(files.values())


def _listed(listing: str) -> list[str]:
    """Paths one to a line, or separated by NUL as from `find -print0`."""
    source = source_name(listing)
    content = b"".join(limits.gather(read_bytes(listing), source))
    if content.endswith(b"\0") and not content.startswith(b"\xff\xfe"):
        paths = os.fsdecode(content).split("\0")
    else:
        lines = "".join(decode(iter([content]), source, None)).split("\n")
        # Windows' "Copy as path" adds quotes.
        paths = [line if os.path.lexists(line) else line.strip().strip('"') for line in lines]
    if not any(paths):
        raise InputError(f"{source}: lists no files. Give one path a line.")
    return [path for path in paths if path]


def read_documents(
    file: str, settings: ReadSettings, *, pretokenized: bool = False
) -> Iterator[Document]:
    """The documents of one file; `-` is standard input."""
    source = source_name(file)
    content = read_bytes(file)
    head = next(content, b"")
    if not head:
        return
    blocks = chain([head], content)
    text = decode(blocks, source, settings.encoding)
    form = binary_format(head, source)
    if form is None:
        opening = next(text, "")
        form, text = text_format(opening, source, settings), chain([opening], text)

    if form in (Format.JSONL, Format.JSON, Format.TABLE):
        yield from read_records(
            _records(form, text, source, settings), source, settings, pretokenized=pretokenized
        )
    elif settings.group_by is not None:
        raise InputError(
            f"{source}: has no fields to group by. --group-by needs JSONL, CSV or TSV."
        )
    elif form is Format.PLAIN:
        yield from read_plain(text, source, pretokenized=pretokenized)
    elif form in (Format.PDF, Format.DOCX):
        yield from _one_document(_office(form, blocks, source), source, spans_lines=False)
    else:
        yield from _one_document(_markup(form, text, source), source, spans_lines=True)


# Each parser is imported when a file needs it, so that plain text waits for none of them.


def _records(
    form: Format, text: Iterator[str], source: str, settings: ReadSettings
) -> Iterator[Record]:
    from gstl_cli.corpus.readers import jsonl, table

    if form is Format.TABLE:
        return table.table_records(text, source, settings)
    return (jsonl.json_records if form is Format.JSON else jsonl.jsonl_records)(text, source)


def _markup(form: Format, text: Iterator[str], source: str) -> Iterator[Paragraph]:
    if form is Format.HTML:
        from gstl_cli.corpus.readers.html import html_paragraphs

        return html_paragraphs(text, source)
    from gstl_cli.corpus.readers.markdown import markdown_paragraphs

    return markdown_paragraphs(text, source)


def _office(form: Format, blocks: Iterator[bytes], source: str) -> Iterator[Paragraph]:
    try:
        if form is Format.PDF:
            from gstl_cli.corpus.readers.pdf import pdf_paragraphs as paragraphs
        else:
            from gstl_cli.corpus.readers.docx import docx_paragraphs as paragraphs
    except ImportError as error:
        raise InputError(
            f"{source}: reading {form.name} needs an extra. Run: pip install 'gstl[documents]'"
        ) from error
    return paragraphs(b"".join(limits.gather(blocks, source)), source)


def _one_document(
    paragraphs: Iterable[Paragraph], source: str, *, spans_lines: bool
) -> Iterator[Document]:
    continues = False
    for line, text in paragraphs:
        for piece in cut_text(text, source, pretokenized=False) if text.strip() else ():
            yield Document(source, piece, line, spans_lines, continues)
            line += piece.count("\n") if spans_lines else 0
            continues = True

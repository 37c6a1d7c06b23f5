"""The paragraphs of a Word document, with tracked changes accepted."""

import io
import zipfile
from collections.abc import Iterator

import docx

from gstl_cli.corpus import limits
from gstl_cli.corpus.document import Paragraph
from gstl_cli.runtime.errors import InputError

# A text box is stored twice, the second time under Fallback.
_PARAGRAPHS = ".//w:p[not(ancestor::*[local-name() = 'Fallback'])]"
_RUNS = "./w:r | ./*[not(self::w:del or self::w:moveFrom or self::w:r)]//w:r"


def docx_paragraphs(content: bytes, source: str) -> Iterator[Paragraph]:
    """Each paragraph's number and text, those in tables and text boxes included."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        limits.check_ratio(source, len(content), unpacked)
        if unpacked > 2 * limits.RECORD:
            raise limits.oversized(f"{source}: the document")
        paragraphs = docx.Document(io.BytesIO(content)).element.xpath(_PARAGRAPHS)
    except InputError:
        raise
    except Exception as error:  # A damaged file can raise anything from inside the parser.
        raise InputError(f"{source}: a damaged Word document. Save it again as .docx.") from error
    for number, paragraph in enumerate(paragraphs, 1):
        yield number, "".join(run.text for run in paragraph.xpath(_RUNS))

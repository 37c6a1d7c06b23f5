"""What a reader hands to the counter."""

from dataclasses import dataclass

Paragraph = tuple[int, str]
"""The line on which a paragraph starts, and its text."""


@dataclass(frozen=True, slots=True)
class Document:
    """A document, or one piece of a long one, cut where a window would end anyway."""

    source: str
    """The file as the user would name it."""
    text: str
    """Decoded prose with LF line ends and no markup. The tokenizer normalises the rest."""
    line: int = 1
    """The line of the file on which the text starts; in a PDF the page, in DOCX the paragraph."""
    spans_lines: bool = True
    """Whether a line break in the text is one in the file. It is not in a JSONL record."""
    continues: bool = False
    """Whether this is a further piece of the document before it."""
    group: str | None = None
    """The row's value in the `group_by` field."""

"""How text is read and counted."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadSettings:
    """How files become documents."""

    encoding: str | None = None
    text_field: str | None = None
    group_by: str | None = None


@dataclass(frozen=True)
class CountSettings:
    """How documents become counts."""

    window: int = 5
    min_count: int | None = None
    """None picks it from the size of the corpus."""
    max_vocab: int | None = None
    pretokenized: bool = False
    lang: str = "en"
    lemmatize: bool = False
    stop_words: tuple[str, ...] | None = None
    """None means the language's function words."""

"""How text is read and counted."""

from dataclasses import dataclass

from gstl_cli.runtime.errors import InputError

MAX_WINDOW = 50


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

    def __post_init__(self) -> None:
        if not 1 <= self.window <= MAX_WINDOW:
            raise InputError(f"The window is {self.window}. It must be from 1 to {MAX_WINDOW}.")
        if any(limit is not None and limit < 1 for limit in (self.min_count, self.max_vocab)):
            raise InputError("The minimum count and the most words to keep must be 1 or more.")
        if self.pretokenized and self.lemmatize:
            raise InputError("--pretokenized keeps tokens as they are. Drop it or --lemmatize.")

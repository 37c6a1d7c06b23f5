"""What differs between languages. English needs no library; the others come from spaCy."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from gstl_cli.corpus import english
from gstl_cli.corpus.function_words import FUNCTION_WORDS, SLOTS, Slot
from gstl_cli.runtime.errors import InputError

_ENGLISH_SLOTS = SLOTS | {
    dotted: SLOTS[dotted.replace(".", "")] for dotted in ("e.g.", "i.e.", "etc.", "vs.")
}


@dataclass(frozen=True)
class Language:
    split: Callable[[str], list[str]]
    """From chunks of text, each ending in a line break, to their tokens and those breaks."""
    lemma: Callable[[str], str] | None
    function_words: frozenset[str]
    slots: dict[str, Slot]
    spaced: bool = True
    """Whether spaces stand between words."""


@cache
def load_language(name: str, lemmatize: bool) -> Language:
    """`name` is a language code, or the name or folder of a spaCy pipeline."""
    if name == "en" and not lemmatize:
        return Language(english.split, None, FUNCTION_WORDS, _ENGLISH_SLOTS)
    nlp = _pipeline(name)
    lemma = _lemmatizer(nlp) if lemmatize else None
    if nlp.lang == "en":
        # spaCy's English splits at hyphens, and its stop list holds "put" and "call".
        return Language(english.split, lemma, FUNCTION_WORDS, _ENGLISH_SLOTS)

    def split(chunks: str) -> list[str]:
        tokens = []
        for doc in nlp.tokenizer.pipe(chunks.split("\n")[:-1]):
            tokens += [*(token.text for token in doc if not token.is_space), "\n"]
        return tokens

    return Language(
        split,
        lemma,
        frozenset(nlp.Defaults.stop_words),
        {},
        spaced=nlp.lang not in ("ja", "th", "zh"),
    )


def _pipeline(name: str) -> Any:
    try:
        import spacy
    except ImportError as error:
        raise InputError(
            "--lang and --lemmatize need spaCy. Run: pip install 'gstl[spacy]'"
        ) from error
    try:
        if "_" in name or (Path(name) / "config.cfg").is_file():
            return spacy.load(name, exclude=["parser", "ner"])
        spacy.util.get_lang_class(name)
    except OSError as error:
        raise InputError(
            f"{name}: this spaCy model is not installed. Run: python -m spacy download {name}"
        ) from error
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise InputError(
            f"{name}: spaCy knows no such language. Give a code such as de, or a spaCy model."
        ) from error
    try:
        return spacy.blank(name)
    except ImportError as error:
        # spaCy's message names the package that the language needs.
        raise InputError(f"--lang {name}: {' '.join(str(error).split())}") from error


def _lemmatizer(nlp: Any) -> Callable[[str], str]:
    """A token's lemma without its context, so that each distinct token costs one look-up."""
    if nlp.pipe_names:
        if not any("lemmatizer" in name for name in nlp.pipe_names):
            raise InputError(f"This spaCy model has no lemmatizer. Try --lang {nlp.lang}.")
        from spacy.tokens import Doc

        return cache(lambda token: (nlp(Doc(nlp.vocab, [token]))[0].lemma_ or token).lower())

    from spacy.lookups import load_lookups

    try:
        table = load_lookups(nlp.lang, ["lemma_lookup"]).get_table("lemma_lookup")
    except ValueError as error:
        model = f"{nlp.lang}_core_{'web' if nlp.lang in ('en', 'zh') else 'news'}_sm"
        raise InputError(
            f"--lemmatize has no table of lemmas for '{nlp.lang}'. Run: pip install "
            f"spacy-lookups-data (or: python -m spacy download {model}, and use --lang {model})"
        ) from error

    def lemma(token: str) -> str:
        # Without context, English -er is more often a noun than a comparative: number, not numb.
        if nlp.lang == "en" and token.lower().endswith("er"):
            return token.lower()
        found = table.get(token) or table.get(token.lower()) or token
        # Some languages list several candidates.
        return str(found if isinstance(found, str) else found[0]).lower()

    return lemma

"""The labelled texts that the trees learn from, and those made from them."""

import csv
import json
import lzma
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gstl_cli.corpus.cooccurrence import Cooccurrence
from gstl_cli.corpus.counting import count
from gstl_cli.corpus.document import Document
from gstl_cli.corpus.settings import CountSettings

Labels = Mapping[str, str]

SWAP_TESTS = ("other/clinical_notes", "other/pubmed_abstracts", "other/rust_book", "wiki/law")
_SHORTEST_HALF = 4000


@dataclass(frozen=True)
class Text:
    """A counted text. Its field decides which fold of the cross-validation it is in."""

    kind: str
    field: str
    corpus: Cooccurrence
    labels: Labels


def sense_texts(data: Path) -> Iterator[Text]:
    """Texts whose words are labelled shifted, borderline, name or same."""
    labelled: dict[str, dict[str, str]] = defaultdict(dict)
    for row in _rows(data / "labels/senses.tsv"):
        labelled[row["corpus"]][row["word"]] = row["label"]
    for name, labels in labelled.items():
        documents, field = _documents(data, name), name.split("/")[1]
        kind = "articles" if name.endswith(".txt") else "collections"
        yield Text(kind, field, _counted(documents), labels)
        for part in _parts(documents):
            yield Text("parts", field, _counted(part), labels)
    for folder in sorted((data / "corpora/wiki").iterdir()):
        name = f"wiki/{folder.name}"
        within = [labels for other, labels in labelled.items() if other.startswith(name)]
        yield Text("fields", folder.name, _counted(_documents(data, name)), _agreed(within))
    for name in sorted({*SWAP_TESTS, *(name for name in labelled if not name.endswith(".txt"))}):
        yield from _swapped(name, _counted(_documents(data, name)))
    yield from _general(data)


def term_texts(data: Path) -> Iterator[Text]:
    """Articles whose words are labelled by whether Wiktionary gives them a sense in the field."""
    vocabularies = defaultdict(set)
    for row in _rows(data / "labels/wiktionary-terms.tsv"):
        vocabularies[row["domain"]].add(row["word"])
    for field, vocabulary in vocabularies.items():
        for document in _documents(data, f"wiki/{field}"):
            corpus = _counted([document], min_count=1)
            words = filter(_is_judged, corpus.words)
            labels = {word: "term" if word in vocabulary else "same" for word in words}
            yield Text("terms", field, corpus, labels)


def _parts(documents: Sequence[str]) -> Iterator[Sequence[str]]:
    """Shorter texts with the same labels, so that the score holds at any size."""
    if len(documents) == 1:
        lines = documents[0].split("\n")
        halves = ("\n".join(half) for half in (lines[: len(lines) // 2], lines[len(lines) // 2 :]))
        yield from ([half] for half in halves if len(half) > _SHORTEST_HALF)
        return
    yield from (documents[1::step] for step in (2, 4, 8))
    yield ["\n\n".join(documents[::2])]


def _agreed(labellings: Sequence[Labels]) -> Labels:
    """Labels for a whole field: those on which all of its labelled texts agree."""
    votes = defaultdict(set)
    for labels in labellings:
        for word, label in labels.items():
            votes[word].add(label)
    return {
        word: min(seen) for word, seen in votes.items() if len(seen) == 1 and "name" not in seen
    }


def _swapped(name: str, corpus: Cooccurrence) -> Iterator[Text]:
    """Ten pairs of frequent words trade spellings: shifts that only context can find."""
    frequent = list(filter(_is_judged, corpus.words))[:300]
    for draw in range(4 if name in SWAP_TESTS else 2):
        chosen = random.Random(f"training {draw} {name}").sample(frequent, 20)
        partners = dict(zip(chosen, chosen[10:] + chosen[:10], strict=True))
        yield Text(
            "swaps" if name in SWAP_TESTS else "more swaps",
            name.split("/")[1],
            replace(corpus, words=[partners.get(word, word) for word in corpus.words]),
            {word: "shifted" if word in partners else "unswapped" for word in frequent},
        )


def _general(data: Path) -> Iterator[Text]:
    """Sentences drawn at random from general text, in which nothing has shifted."""
    with lzma.open(data / "corpora/general.jsonl.xz", "rt", encoding="utf-8") as stream:
        pieces = (re.split(r"(?<=[.!?])\s+|\n+", json.loads(line)["text"]) for line in stream)
        sentences = [sentence for piece in pieces for sentence in piece if len(sentence) > 40]
    draw = random.Random("training")
    for number, size in enumerate([200] * 30 + [1000, 1000, 3000, 3000, 10_000]):
        corpus = _counted(["\n\n".join(draw.sample(sentences, size))])
        kind = "null" if size == 200 else "long null"
        yield Text(kind, f"general {number}", corpus, dict.fromkeys(corpus.words[:1500], "same"))


def _is_judged(word: str) -> bool:
    """The quality suites look only at plain words of three letters or more."""
    return len(word) > 2 and word.isascii() and word.isalpha()


def _rows(path: Path) -> Iterator[dict[str, str]]:
    with path.open(encoding="utf-8") as stream:
        yield from csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE)


def _documents(data: Path, name: str) -> list[str]:
    path = data / "corpora" / name
    files = sorted(path.glob("*.txt")) if path.is_dir() else [path]
    return [file.read_text(encoding="utf-8") for file in files]


def _counted(documents: Sequence[str], min_count: int | None = None) -> Cooccurrence:
    pieces = [Document(str(number), text) for number, text in enumerate(documents)]
    return count(pieces, CountSettings(min_count=min_count), source="training")

"""What `gstl explain` prints."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict

from rich.console import Console
from rich.text import Text

from gstl_cli.analysis.evidence import Evidence
from gstl_cli.analysis.flags import THRESHOLD
from gstl_cli.corpus.cooccurrence import Quote
from gstl_cli.report.formats import to_json
from gstl_cli.report.terminal import console
from gstl_cli.report.wording import excerpt, no_neighbours_here, usage
from gstl_cli.runtime.text import printable
from gstl_cli.runtime.writing import STANDARD_STREAM, open_output


def write_json(found: Sequence[Evidence]) -> None:
    """Print a list with one object for each word."""
    with open_output(STANDARD_STREAM) as stream:
        stream.write(f"{to_json([asdict(evidence) for evidence in found], indent=2)}\n".encode())


def print_evidence(found: Sequence[Evidence], ranked: int) -> None:
    """Print a block for each word; `ranked` is how many words the corpus has in its ranking."""
    terminal = console()
    for number, evidence in enumerate(found):
        if number:
            terminal.print()
        terminal.print(_heading(evidence, ranked))
        for name, value in _facts(evidence):
            if value:
                _print_beside(terminal, f"  {name:12}", Text(printable(value)))
        for quote in evidence.sentences:
            terminal.print()
            # Never wrapped, so that an editor or a terminal can follow it.
            place = f"  {printable(quote.source)}:{quote.line}"
            terminal.print(place, style="dim", soft_wrap=True)
            _print_beside(terminal, "    ", _marked(quote))


def _print_beside(terminal: Console, label: str, text: Text) -> None:
    """Wrap `text` to the right of `label`. A Rich table would pad every line with spaces."""
    for line in text.wrap(terminal, max(20, terminal.width - len(label))):
        line.rstrip()
        terminal.print(Text.assemble((label, "dim"), line), soft_wrap=True)
        label = " " * len(label)


def _heading(evidence: Evidence, ranked: int) -> Text:
    word = (printable(evidence.word), "bold")
    if evidence.unranked:
        return Text.assemble(word, f": not ranked ({evidence.unranked.reason})")
    method, rank = next(iter(evidence.ranks.items()))
    place = Text.assemble(word, f": rank {rank:,} of {ranked:,}, score {evidence.score:.3g}")
    if evidence.flagged:
        return place.append(", flagged as shifted", "bold")
    if method != "counts":
        return place.append(f" by {method}, which flags nothing")
    scarce = (evidence.score or 0) >= THRESHOLD
    return place.append(", not flagged" + (": too little text to judge by" if scarce else ""))


def _facts(evidence: Evidence) -> Iterator[tuple[str, str]]:
    if evidence.unranked:
        yield "why", evidence.unranked.detail
        yield "similar", _listed(evidence.unranked.suggestions)
    if evidence.count and evidence.expected is not None:
        yield "count", usage(evidence.count, evidence.expected)
    yield "usually", _listed(other.word for other in evidence.usual_neighbours)
    if not evidence.unranked:
        here = _listed(other.word for other in evidence.neighbours_here)
        yield "here", here or no_neighbours_here(evidence)
    yield "collocates", _listed(other.word for other in evidence.collocates)
    yield "rank by", _listed(f"{method} {rank:,}" for method, rank in evidence.ranks.items())


def _listed(items: Iterable[str]) -> str:
    return ", ".join(items)


def _marked(quote: Quote) -> Text:
    # The brackets keep the mark through a pipe, where there is no bold.
    before, word, after = map(printable, excerpt(quote))
    return Text.assemble(before, (f"«{word}»", "bold"), after)

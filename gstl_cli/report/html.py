"""The report: one page that needs no network and no other file."""

import base64
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import resources
from pathlib import Path

from markupsafe import Markup

from gstl_cli import __version__
from gstl_cli.analysis.rows import Row
from gstl_cli.analysis.summary import tally_families
from gstl_cli.report.chapter import Chapter
from gstl_cli.report.listing import shared_folder
from gstl_cli.report.markup import templates
from gstl_cli.runtime.writing import open_output


@dataclass(frozen=True)
class _Inlined:
    """A style sheet or a script, and the hash by which the security policy admits it alone."""

    text: Markup
    digest: Markup


def write_report(chapters: Sequence[Chapter], target: str | Path) -> None:
    """Write the page. Several chapters get an overview of which words shift in which."""
    sources = [chapter.source for chapter in chapters]
    folder = shared_folder(sources)
    ending = ".txt" if all(source.endswith(".txt") for source in sources) else ""
    page = (
        templates()
        .get_template("page.html")
        .generate(
            title=sources[0] if len(chapters) == 1 else folder or f"{len(chapters):,} texts",
            chapters=chapters,
            names={source: source.removeprefix(folder).removesuffix(ending) for source in sources},
            places=_places([pick for chapter in chapters for pick in chapter.picks]),
            style=_inlined("page.css"),
            script=_inlined("page.js"),
            version=__version__,
        )
    )
    with open_output(target) as stream:
        stream.writelines(piece.encode() for piece in page)


def _places(picks: list[Row]) -> dict[str, list[Row]]:
    """Each word's picks, strongest first. A word is all its forms, under its strongest one."""
    tallies = tally_families(picks)
    names = {form: tally.word for tally in tallies for form in tally.forms}
    places: dict[str, list[Row]] = {tally.word: [] for tally in tallies}
    for pick in sorted(picks, key=lambda pick: -float(pick["score"])):
        places[names[str(pick["word"])]].append(pick)
    return dict(sorted(places.items(), key=lambda item: -len(item[1])))


def _inlined(name: str) -> _Inlined:
    text = (resources.files("gstl_cli.report") / "templates" / name).read_text(encoding="utf-8")
    digest = base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
    return _Inlined(Markup(text), Markup(f"sha256-{digest}"))

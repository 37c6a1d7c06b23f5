"""An `Analysis` as an archive. It embeds its counts, so evidence survives a pipe."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from gstl_cli import __version__
from gstl_cli.analysis.result import Analysis, Ranking
from gstl_cli.analysis.settings import FitSettings
from gstl_cli.model.problem import Fit, PathPoint
from gstl_cli.runtime.arrays import Ints
from gstl_cli.runtime.errors import InputError
from gstl_cli.store.archive import Archive, open_archive, write_archive
from gstl_cli.store.counts import counts_digest, counts_from, counts_members


def save_fit(analysis: Analysis, target: str | Path, *, newer_than: int | None = None) -> None:
    """Write to a file, or to standard output for `-`.

    `newer_than` is the `st_mtime_ns` of other counts that already lie beside the target.
    """
    members: dict[str, Any] = {
        "fit/about": {
            "gstl": __version__,
            "settings": asdict(analysis.settings),
            "proxy_name": analysis.proxy_name,
            "proxy_fingerprint": analysis.proxy_fingerprint,
            "coverage": analysis.coverage,
            "newer_than": newer_than,
        },
        "fit/corpus_rows": analysis.corpus_rows,
        "fit/proxy_rows": analysis.proxy_rows,
        "fit/families": analysis.families,
        "fit/expected": analysis.expected,
    }
    if fit := analysis.fit:
        members["fit/shift"], members["fit/scores"] = fit.shift, fit.scores
        members["fit/solution"] = {
            "strength": float(fit.strength),
            "max_strength": float(fit.max_strength),
            "path": [[float(p.strength), float(p.held_out_error), int(p.moved)] for p in fit.path],
            "converged": bool(fit.converged),
            "violation": float(fit.violation),
        }
    for method, ranking in analysis.rankings.items():
        for part in ("order", "scores", "flagged"):
            members[f"rankings/{method}/{part}"] = getattr(ranking, part)
    write_archive(target, "fit", counts_members(analysis.corpus) | members)


def load_fit(source: str | Path, *, beside: Path | None = None) -> Analysis:
    """Read a file, or standard input for `-`. Refuse it if the counts `beside` it are newer."""
    with open_archive(source, "fit") as archive, archive.checking():
        about = archive.json("fit/about")
        if beside and beside.exists() and beside.stat().st_mtime_ns != about["newer_than"]:
            with open_archive(beside, "counts") as counts:
                if counts_digest(counts) != counts_digest(archive):
                    raise InputError(
                        f"{source}: is stale: it is older than the counts beside it, and was "
                        "made from others. Run 'gstl fit' again."
                    )
        return _analysis(archive, about)


def _analysis(archive: Archive, about: dict[str, Any]) -> Analysis:
    corpus = counts_from(archive)
    stored = about["settings"]
    settings = FitSettings(**stored | {"baselines": tuple(stored["baselines"])})
    corpus_rows = _indices(archive, "fit/corpus_rows", None, below=len(corpus.words))
    size = len(corpus_rows)
    return Analysis(
        corpus=corpus,
        settings=settings,
        proxy_name=str(about["proxy_name"]),
        proxy_fingerprint=str(about["proxy_fingerprint"]),
        coverage=float(about["coverage"]),
        words=[corpus.words[row] for row in corpus_rows.tolist()],
        corpus_rows=corpus_rows,
        proxy_rows=_indices(archive, "fit/proxy_rows", size, below=2**31),
        families=_indices(archive, "fit/families", size, below=size),
        expected=archive.array("fit/expected", "f", (size,)),
        fit=_fit(archive, size) if settings.loss else None,
        rankings={method: _ranking(archive, method, size) for method in settings.methods},
    )


def _fit(archive: Archive, size: int) -> Fit:
    solution = archive.json("fit/solution")
    return Fit(
        shift=archive.array("fit/shift", "f", (size, None)),
        scores=archive.array("fit/scores", "f", (size,)),
        strength=float(solution["strength"]),
        max_strength=float(solution["max_strength"]),
        path=tuple(PathPoint(float(a), float(b), int(c)) for a, b, c in solution["path"]),
        converged=bool(solution["converged"]),
        violation=float(solution["violation"]),
    )


def _ranking(archive: Archive, method: str, size: int) -> Ranking:
    return Ranking(
        _indices(archive, f"rankings/{method}/order", size, below=size),
        archive.array(f"rankings/{method}/scores", "f", (size,)),
        archive.array(f"rankings/{method}/flagged", "b", (size,)),
    )


def _indices(archive: Archive, name: str, size: int | None, below: int) -> Ints:
    indices = archive.array(name, "i", (size,))
    archive.require(indices.min() >= 0 and indices.max() < below)
    return indices

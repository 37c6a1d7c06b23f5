"""The commands as functions. `import gstl_cli` offers them, and loads them on first use.

Bad input raises `InputError`. Warnings go to the `gstl_cli` logger, and nothing is printed.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeAlias

from gstl_cli.analysis import evaluation
from gstl_cli.analysis.adaptation import Adapted, adapt
from gstl_cli.analysis.distance.comparison import distances
from gstl_cli.analysis.evaluation import Agreement, HeldOut
from gstl_cli.analysis.evidence import Evidence, gather
from gstl_cli.analysis.lookup import as_counted
from gstl_cli.analysis.pipeline import analyse
from gstl_cli.analysis.pretraining import Pretrained, pretrain
from gstl_cli.analysis.reopening import reopen_proxy
from gstl_cli.analysis.result import Analysis
from gstl_cli.analysis.rows import Row, new_terms, ranked_rows
from gstl_cli.analysis.scan import Scanner
from gstl_cli.analysis.settings import DEFAULT_BASELINES, LOSSES, FitSettings
from gstl_cli.analysis.summary import summarise
from gstl_cli.corpus.cooccurrence import Cooccurrence
from gstl_cli.corpus.counting import count, count_files
from gstl_cli.corpus.document import Document
from gstl_cli.corpus.merging import merge_counts
from gstl_cli.corpus.settings import CountSettings, ReadSettings
from gstl_cli.corpus.sources import find_files, read_documents
from gstl_cli.model.matrix import MatrixFit, embed_matrix, fit_matrix
from gstl_cli.proxy.loading import open_proxy
from gstl_cli.proxy.proxy import Proxy
from gstl_cli.runtime.errors import InputError
from gstl_cli.runtime.executor import open_executor
from gstl_cli.runtime.writing import refuse_overwriting
from gstl_cli.store.counts import load_counts, save_counts
from gstl_cli.store.fits import load_fit, save_fit
from gstl_cli.store.vectors import save_proxy, save_vectors

__all__ = [
    "Adapted",
    "Agreement",
    "Analysis",
    "Cooccurrence",
    "CountSettings",
    "Evidence",
    "HeldOut",
    "InputError",
    "MatrixFit",
    "Pretrained",
    "Proxy",
    "ReadSettings",
    "cooccur",
    "cooccur_texts",
    "distance",
    "embed_matrix",
    "evaluate",
    "evaluate_words",
    "explain",
    "export",
    "fit",
    "fit_matrix",
    "load_counts",
    "load_fit",
    "merge_counts",
    "new_terms",
    "open_proxy",
    "pretrain",
    "save_counts",
    "save_fit",
    "save_proxy",
    "scan",
    "shifted_words",
    "summarise",
    "write_report",
]

Paths: TypeAlias = str | Path | Iterable[str | Path]

_READING, _COUNTING = ReadSettings(), CountSettings()


def cooccur(
    paths: Paths,
    counting: CountSettings = _COUNTING,
    reading: ReadSettings = _READING,
    *,
    jobs: int | None = 1,
) -> Cooccurrence:
    """Count files and folders as one corpus, named after the first. `jobs=None` is every core."""
    names = _names(paths)
    files = find_files(names)
    with open_executor(jobs) as executor:
        return count_files(files, reading, counting, source=names[0], executor=executor)


def cooccur_texts(
    texts: str | Iterable[str], counting: CountSettings = _COUNTING, *, source: str = "texts"
) -> Cooccurrence:
    """Count strings, each a document. A quotation's line is the number of its string."""
    documents = (
        Document(source, text.replace("\r\n", "\n"), number, spans_lines=False)
        for number, text in enumerate([texts] if isinstance(texts, str) else texts, 1)
    )
    return count(documents, counting, source=source)


def fit(
    corpus: Cooccurrence,
    proxy: Proxy | str | Path | None = None,
    *,
    loss: str = "counts",
    strength: float | None = None,
    baselines: Sequence[str] = DEFAULT_BASELINES,
    seed: int = 0,
) -> Analysis:
    """Fit the shift at λ = `strength` (None picks it), and rank by it and by the baselines."""
    return analyse(corpus, _opened(proxy), FitSettings(loss, strength, tuple(baselines), seed))


def shifted_words(analysis: Analysis, top: int | None = 20, method: str | None = None) -> list[Row]:
    """The rows of `gstl shifted-words --format json`, as dictionaries. `top=None` is all."""
    return ranked_rows(analysis, method, top)


def scan(
    paths: Paths,
    proxy: Proxy | str | Path | None = None,
    *,
    top: int | None = 20,
    method: str = "counts",
    strength: float | None = None,
    baselines: Sequence[str] = (),
    counting: CountSettings = _COUNTING,
    reading: ReadSettings = _READING,
    seed: int = 0,
    jobs: int | None = 1,
    on_error: Callable[[InputError], object] | None = None,
) -> Iterator[Row]:
    """Yield the top rows of each file in turn. A bad file raises, or is passed to `on_error`."""
    fitting = FitSettings.for_method(method, baselines, strength, seed)
    scanner = Scanner(reading, counting, fitting, _opened(proxy), partial(ranked_rows, top=top))
    with open_executor(jobs) as executor:
        for result in scanner.each(find_files(_names(paths)), executor):
            if not isinstance(result, InputError):
                yield from result
            elif on_error:
                on_error(result)
            else:
                raise result


def explain(
    analysis: Analysis, *words: str, sentences: int = 3, proxy: str | Path | None = None
) -> list[Evidence]:
    """The evidence on each word. `proxy` is where the fit's vectors are, if they have moved."""
    counted = as_counted(analysis.corpus, words)
    return gather(analysis, reopen_proxy(analysis, proxy), counted, sentences)


def write_report(analyses: Analysis | Sequence[Analysis], target: str | Path) -> None:
    """Write one or several analyses, with their evidence, as an HTML page."""
    from gstl_cli.report import html
    from gstl_cli.report.chapter import chapter

    analyses = [analyses] if isinstance(analyses, Analysis) else analyses
    chapters = [chapter(a, _guarded(a, target), files=len(analyses)) for a in analyses]
    html.write_report(chapters, target)


def export(
    analysis: Analysis,
    target: str | Path | None = None,
    *,
    form: str | None = None,
    corpus_only: bool = False,
    min_count: int | None = 5,
    proxy: str | Path | None = None,
) -> Adapted:
    """The adapted vectors, also written to `target` if given, in the format its suffix names.

    Words that the proxy lacks get a vector if they are used `min_count` times; None adds none.
    """
    pretrained = _guarded(analysis, target or "-", proxy)
    adapted = adapt(analysis, pretrained, corpus_only=corpus_only, min_count=min_count)
    if target:
        save_vectors(target, adapted.words, adapted.vectors, form)
    return adapted


def evaluate(
    analysis: Analysis, losses: Sequence[str] = LOSSES, *, proxy: str | Path | None = None
) -> list[HeldOut]:
    """For each loss, the held-out error of proxy-only, gold-only and transfer."""
    vectors = reopen_proxy(analysis, proxy)
    return evaluation.held_out(analysis.corpus, vectors, losses, analysis.settings.seed)


def evaluate_words(
    analysis: Analysis, words: Collection[str], top: int | None = None
) -> list[Agreement]:
    """How well each of the analysis's methods finds `words`. The default `top` is a tenth."""
    listed = evaluation.listed_words(analysis, words, "the word list")
    return [evaluation.agreement(*pair, listed, top) for pair in analysis.rankings.items()]


def distance(
    paths: Paths,
    proxy: Proxy | str | Path | None = None,
    counting: CountSettings = _COUNTING,
    reading: ReadSettings = _READING,
    *,
    seed: int = 0,
) -> list[Row]:
    """How far the corpora, one a path, lie from each other and from general usage."""
    corpora = {
        path: (
            document for file in find_files([path]) for document in read_documents(file, reading)
        )
        for path in _names(paths)
    }
    return distances(corpora, _opened(proxy), counting, seed)


def _names(paths: Paths) -> list[str]:
    return [str(path) for path in ([paths] if isinstance(paths, str | Path) else paths)]


def _opened(proxy: Proxy | str | Path | None) -> Proxy:
    return proxy if isinstance(proxy, Proxy) else open_proxy(proxy)


def _guarded(analysis: Analysis, target: str | Path, name: str | Path | None = None) -> Proxy:
    """The fit's proxy, once it is sure that writing `target` destroys neither it nor the text."""
    proxy = reopen_proxy(analysis, name)
    refuse_overwriting(target, [*proxy.files, *analysis.corpus.sample.sources])
    return proxy

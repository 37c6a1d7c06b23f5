"""Every pair of corpora, and each against general usage, as rows."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, combinations

from gstl_cli.analysis.distance.measures import Cloud, a_distance, coral, mmd
from gstl_cli.analysis.distance.sampling import embed, general_usage, sample_sentences
from gstl_cli.corpus.document import Document
from gstl_cli.corpus.settings import CountSettings
from gstl_cli.proxy.proxy import Proxy
from gstl_cli.runtime.errors import InputError
from gstl_cli.runtime.progress import track

Row = dict[str, str | float]

GENERAL = "(general usage)"
MEASURES = {"mmd": mmd, "coral": coral, "a_distance": a_distance}
COLUMNS = ("source", "other", *MEASURES, "sentences", "other_sentences")


def distances(
    corpora: Mapping[str, Iterable[Document]],
    proxy: Proxy,
    settings: CountSettings,
    seed: int = 0,
    on_error: Callable[[InputError], None] | None = None,
) -> list[Row]:
    """The pairs of named corpora in the order given, then each against general usage.

    With `on_error`, a corpus that cannot be used is reported to it and left out.
    """
    clouds = {}
    for name, documents in track(corpora.items(), "Reading", len(corpora), "corpora"):
        try:
            clouds[name] = embed(sample_sentences(documents, settings, seed), proxy, name)
        except InputError as error:
            if on_error is None:
                raise
            on_error(error)
    pairs = len(clouds) * (len(clouds) + 1) // 2
    return list(track(_compare(clouds, general_usage(proxy, seed)), "Comparing", pairs, "pairs"))


def _compare(corpora: Mapping[str, Cloud], general: Cloud) -> Iterator[Row]:
    named = corpora.items()
    pairs = chain(combinations(named, 2), ((corpus, (GENERAL, general)) for corpus in named))
    for (source, a), (other, b) in pairs:
        # An unbiased estimate of zero is negative half the time.
        found = [max(0.0, measure(a, b)) for measure in MEASURES.values()]
        values: list[str | float] = [source, other, *found, len(a.points), len(b.points)]
        yield dict(zip(COLUMNS, values, strict=True))

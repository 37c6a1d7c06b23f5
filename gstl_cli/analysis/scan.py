"""Counting and fitting many corpora in one run: each file, each group of rows, or all as one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Generic, TypeVar

from gstl_cli.analysis.pipeline import analyse
from gstl_cli.analysis.result import Analysis
from gstl_cli.analysis.settings import FitSettings
from gstl_cli.corpus.counting import count
from gstl_cli.corpus.document import Document
from gstl_cli.corpus.settings import CountSettings, ReadSettings
from gstl_cli.corpus.sources import read_documents
from gstl_cli.corpus.streams import source_name
from gstl_cli.proxy.proxy import Proxy
from gstl_cli.runtime.errors import InputError
from gstl_cli.runtime.executor import Executor

Digest = TypeVar("Digest")


@dataclass(frozen=True)
class Text:
    """One corpus to rank."""

    source: str
    documents: Iterable[Document] | None = None
    """None leaves the file `source` for the worker to read."""


@dataclass(frozen=True)
class Scanner(Generic[Digest]):
    """The three steps, and what to keep of each result. It is sent to the workers."""

    reading: ReadSettings
    counting: CountSettings
    fitting: FitSettings
    proxy: Proxy
    digest: Callable[[Analysis], Digest]
    evidence: bool = False

    def each(
        self, files: Sequence[str], executor: Executor, *, remote: bool = False
    ) -> Iterator[Digest | InputError]:
        """Rank each file, or each group of a file's rows, in order. A bad one yields its error.

        `remote` workers are sent the text, since they may not see the files.
        """
        if self.reading.group_by:
            texts = chain.from_iterable(
                self._groups([file], f"{source_name(file)}:") for file in files
            )
            return executor.map(self._rank, texts)
        if len(files) == 1:
            return self.pooled(files, source_name(files[0]), executor)
        return executor.map(self._rank, (self._text(file, remote) for file in files))

    def pooled(
        self, files: Sequence[str], source: str, executor: Executor
    ) -> Iterator[Digest | InputError]:
        """Rank the files as one corpus, or each group of rows across all of them."""
        if self.reading.group_by:
            yield from executor.map(self._rank, self._groups(files, ""))
        else:
            yield self._rank(Text(source, self._read(files)), executor)

    def _counting(self) -> CountSettings:
        # Terms need no fit, and a glossary wants the words that are used only once as well.
        if self.fitting.methods == ("terms",) and self.counting.min_count is None:
            return replace(self.counting, min_count=1)
        return self.counting

    def _read(self, files: Sequence[str]) -> Iterator[Document]:
        for file in files:
            yield from read_documents(file, self.reading, pretokenized=self.counting.pretokenized)

    def _text(self, file: str, remote: bool) -> Text | InputError:
        # Standard input and the shell's <(…) are open in this process only.
        if not remote and file != "-" and Path(file).is_file() and not file.startswith("/dev/"):
            return Text(file)
        try:
            return Text(source_name(file), list(self._read([file])))
        except InputError as error:
            return error

    def _groups(self, files: Sequence[str], prefix: str) -> Iterable[Text | InputError]:
        groups: dict[str, list[Document]] = {}
        try:
            for document in self._read(files):
                groups.setdefault(str(document.group), []).append(document)
        except InputError as error:
            return [error]
        return (Text(prefix + group, documents) for group, documents in groups.items())

    def _rank(
        self, text: Text | InputError, executor: Executor | None = None
    ) -> Digest | InputError:
        if isinstance(text, InputError):
            return text
        try:
            documents = self._read([text.source]) if text.documents is None else text.documents
            corpus = count(documents, self._counting(), source=text.source, executor=executor)
            return self.digest(analyse(corpus, self.proxy, self.fitting, evidence=self.evidence))
        except InputError as error:
            return error

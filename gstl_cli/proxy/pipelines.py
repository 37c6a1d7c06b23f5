"""The static vectors of a spaCy pipeline."""

import importlib.util
from pathlib import Path

import numpy as np

from gstl_cli.proxy.table import Table, check_dimensions, check_values
from gstl_cli.runtime.errors import InputError

SPACY_PREFIX = "spacy:"
VOCABULARY_FILES = ("vectors", "key2row", "strings.json")


def find_vocabulary(pipeline: str) -> Path:
    """The `vocab` folder of a pipeline given by folder or package name, without importing it."""
    root = Path(pipeline).expanduser()
    package = importlib.util.find_spec(pipeline) if pipeline.isidentifier() else None
    if package and package.origin and not (root / "vocab").is_dir():
        root = Path(package.origin).parent
    for folder in (root / "vocab", *sorted(root.glob("*-*/vocab"), reverse=True)):
        if all((folder / file).is_file() for file in VOCABULARY_FILES):
            return folder
    raise InputError(
        f"{SPACY_PREFIX}{pipeline}: no such spaCy pipeline. "
        f"Install it with 'python -m spacy download {pipeline}', or give its folder."
    )


def read_pipeline(source: str, folder: Path) -> Table:
    """Every word that has a vector in a `vocab` folder, in the order of their rows."""
    try:
        from spacy.vocab import Vocab
    except ImportError as error:
        raise InputError(f"{source}: needs spaCy. Run: pip install 'gstl[spacy]'") from error
    try:
        vocab = Vocab().from_disk(folder, exclude=["lookups"])
        # Pruned pipelines give one row to many words; the sort keeps its own word first.
        pairs = sorted(vocab.vectors.key2row.items(), key=lambda pair: pair[1])
        rows = {vocab.strings[key]: row for key, row in pairs if key in vocab.strings}
        words = [word for word in rows if "\n" not in word]
        vectors = np.asarray(vocab.vectors.data, np.float32)[[rows[word] for word in words]]
    except Exception as error:  # Damage shows as whatever its JSON, msgpack or array reader raises.
        raise InputError(f"{source}: its vectors are damaged. Install it again.") from error
    if not words:
        raise InputError(
            f"{source}: has no table of word vectors. Use one that has, such as en_core_web_lg."
        )
    check_dimensions(source, vectors.shape[1])
    return check_values(source, Table(words, vectors))

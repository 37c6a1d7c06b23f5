"""The peer of `gstl scan`: gensim's loader, counting, and the `mittens` package.

python benchmarks/mittens_script.py VECTORS TEXT...

VECTORS is a GloVe text file, or a `.kv` file that gensim saved, which is memory-mapped. It counts
as gstl does for an article: content words used twice, a window of 5, and weights of 1/k.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from gensim.parsing.preprocessing import STOPWORDS
from mittens.np_mittens import Mittens

WINDOW, MIN_COUNT, TOP = 5, 2, 20


def load(path: str) -> KeyedVectors:
    if path.endswith(".kv"):
        return KeyedVectors.load(path, mmap="r")
    return KeyedVectors.load_word2vec_format(path, no_header=True)


def top_words(text: str, vectors: KeyedVectors) -> list[str]:
    sentences = [
        [word for word in re.findall("[a-z]{2,}", sentence) if word not in STOPWORDS]
        for sentence in re.split(r"[.!?]\s|\n\n", text.lower())
    ]
    counts = Counter(word for sentence in sentences for word in sentence)
    words = [word for word, count in counts.items() if count >= MIN_COUNT and word in vectors]
    place = {word: number for number, word in enumerate(words)}
    table = np.zeros((len(words), len(words)))
    for sentence in sentences:
        for position, word in enumerate(sentence):
            for gap, other in enumerate(sentence[position + 1 : position + 1 + WINDOW], 1):
                if word in place and other in place:
                    table[place[word], place[other]] += 1 / gap
    before = vectors[words]
    after = Mittens(n=vectors.vector_size, display_progress=0).fit(
        table + table.T, vocab=words, initial_embedding_dict=dict(zip(words, before, strict=True))
    )
    return [words[row] for row in np.argsort(-np.linalg.norm(after - before, axis=1))[:TOP]]


if __name__ == "__main__":
    loaded = load(sys.argv[1])
    for file in sys.argv[2:]:
        print(file, *top_words(Path(file).read_text(encoding="utf-8"), loaded))

"""Fixtures for every test."""

import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

SAMPLES = Path(__file__).parents[1] / "sample_corpora"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keep tests away from the user's own cache and proxy."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GSTL_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("GSTL_PROXY", raising=False)
        yield


@pytest.fixture
def gstl(tmp_path):
    """Run the real command in the test's folder, check its status, and return the process."""

    def run(*arguments, stdin=b"", status=0, text=True, env=None):
        done = subprocess.run(
            [sys.executable, "-m", "gstl_cli", *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=tmp_path,
            env=os.environ | (env or {}),
        )
        done.stderr = done.stderr.decode()
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        if text:
            done.stdout = done.stdout.decode()
        return done

    return run


@pytest.fixture(scope="session")
def article():
    """The sample on options trading."""
    return next(SAMPLES.glob("option*.txt"))


@pytest.fixture(scope="session")
def tiny_proxy(tmp_path_factory):
    """A GloVe-format file of random vectors for common English and the samples' everyday words."""
    from wordfreq import top_n_list

    text = " ".join(file.read_text(encoding="utf-8") for file in SAMPLES.glob("*.txt"))
    used = set(re.findall("[a-z]+", text.lower()))
    words = [w for rank, w in enumerate(top_n_list("en", 20_000)) if rank < 2000 or w in used]
    vectors = np.random.default_rng(0).normal(scale=0.5, size=(len(words), 12))
    path = tmp_path_factory.mktemp("proxy") / "tiny.txt"
    rows = (
        " ".join([word, *(f"{value:.4f}" for value in vector)]) + "\n"
        for word, vector in zip(words, vectors, strict=True)
    )
    path.write_text("".join(rows), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def analysis(private_cache, article, tiny_proxy):
    """The default fit of `article` to `tiny_proxy`."""
    import gstl_cli

    return gstl_cli.fit(gstl_cli.cooccur(article), tiny_proxy)

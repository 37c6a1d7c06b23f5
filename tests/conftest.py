"""Fixtures for every test."""

import os
import subprocess
import sys

import pytest
from hypothesis import settings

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

"""Checks on real text and real GloVe. The data folder lies beside the checkout."""

import subprocess
from pathlib import Path

import pytest

import gstl_cli

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def glove_file():
    return subprocess.check_output([SHARED / "tools" / "get-glove"], text=True).strip()


@pytest.fixture(scope="session")
def glove(glove_file):
    return gstl_cli.open_proxy(glove_file)

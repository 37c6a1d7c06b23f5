"""A quick way to run commands: in this process, through the real `main`."""

import csv
import io
import logging
import sys
from dataclasses import dataclass

import pytest

from gstl_cli.cli.app import main


@dataclass
class Ran:
    out: str
    err: str

    @property
    def rows(self):
        return list(csv.DictReader(io.StringIO(self.out), delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.fixture
def run(tmp_path, tiny_proxy, monkeypatch, capsys):
    """Run gstl in the test's folder with `tiny_proxy`, on 80 columns, and check its status."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GSTL_PROXY", str(tiny_proxy))
    monkeypatch.setenv("COLUMNS", "80")
    log = logging.getLogger("gstl_cli")
    level = log.level

    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["gstl", *map(str, arguments)])
        monkeypatch.setattr(log, "handlers", [])
        with pytest.raises(SystemExit) as exit:
            main()
        ran = Ran(*capsys.readouterr())
        assert exit.value.code == status, ran.err
        return ran

    yield run
    log.setLevel(level)


@pytest.fixture
def refused(run):
    """Run a command that must fail with one line and print nothing, and give that line."""

    def refused(*arguments):
        ran = run(*arguments, status=1)
        assert ran.out == ""
        (line,) = ran.err.splitlines()
        return line

    return refused


@pytest.fixture
def samples(article):
    return sorted(article.parent.glob("*.txt"))

"""Help, the generated reference and shell completion."""

import os
import re
import subprocess
import sys

import pytest

import gstl_cli
from docs.make_commands import PAGE, helps, reference

HELPS = dict(helps())


def test_the_reference_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == reference(), "Run: python docs/make_commands.py"


@pytest.mark.parametrize("command", HELPS)
def test_each_command_has_an_example_of_itself(command):
    example = HELPS[command].partition("Example:\n")[2].partition("\n\n")[0]
    assert command in example


def test_the_list_of_commands_is_not_cut_short():
    assert "..." not in HELPS["gstl"].partition("Commands:")[2]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("gstl sh", ["shifted-words"]), ("gstl scan --method c", ["counts", "cca"])],
)
def test_completion(typed, offered):
    start = "import sys; sys.argv[0] = 'gstl'; from gstl_cli.cli.app import main; main()"
    asked = {
        "_GSTL_COMPLETE": "complete_bash",
        "COMP_WORDS": typed,
        "COMP_CWORD": str(typed.count(" ")),
    }
    shown = subprocess.check_output(
        [sys.executable, "-c", start], env=os.environ | asked, text=True
    )
    assert shown.split() == offered


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "gstl_cli", "--help"]
    imports = subprocess.run(command, capture_output=True, check=True).stderr.decode()
    assert "typer" in imports
    assert not re.search(r"\b(numpy|scipy|rich|pydantic|httpx)\b", imports)


def test_every_name_of_the_api_is_documented():
    page = PAGE.with_name("api.md").read_text(encoding="utf-8")
    assert [name for name in gstl_cli.__all__ if not re.search(rf"`{name}\b", page)] == []
    assert all(getattr(gstl_cli, name).__doc__ for name in gstl_cli.__all__)

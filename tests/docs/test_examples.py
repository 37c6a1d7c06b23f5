"""The commands and the Python that the docs show."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from docs.make_commands import helps
from gstl_cli.cli.app import app

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# Their ```sh and ```python blocks are run in order, in one folder, among the stand-ins below.
RUN = ["README.md", "docs/tutorial.md", "docs/pipelines.md", "docs/api.md"]
NEEDS_MORE = re.compile(r"\b(pip|uvx?|pipx|git|venv|pytest|wiki|download|scheduler|spacy|jq)\b")
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"(?:^|\||&&) *(?:\$ )?gstl ([^|&<>#\n]*)", re.MULTILINE)


def shown_commands():
    """The arguments of each `gstl` command in a code block or in help."""
    for page in PAGES:
        text = page.read_text(encoding="utf-8").replace("\\\n", " ")
        fenced = [
            code for language, code in FENCED.findall(text) if language in ("sh", "bash", "console")
        ]
        indented = re.findall(r"^    .*", FENCED.sub("", text), re.MULTILINE)
        yield from COMMAND.findall("\n".join(fenced + indented))
    for _, text in helps():
        yield from COMMAND.findall(text.partition("Example:")[2])


def test_every_command_shown_has_the_options_shown():
    top, shown = get_command(app), set(shown_commands())
    assert len(shown) > 30
    unknown = []
    for line in shown:
        command, words = top, shlex.split(line)
        while hasattr(command, "commands") and not words[0].startswith("-"):
            command = command.commands[words.pop(0)]
        known = {"--help", *(flag for p in command.params for flag in (*p.opts, *p.secondary_opts))}
        if {word for word in words if re.fullmatch(r"--?[a-z-]*[a-z]", word)} - known:
            unknown.append(line)
    assert unknown == []


@pytest.fixture
def stand_ins(tmp_path, monkeypatch, article, tiny_proxy):
    """The files that the examples name."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GSTL_PROXY", str(tiny_proxy))
    monkeypatch.setattr("gstl_cli.proxy.loading.DEFAULT_PROXY", str(tiny_proxy))
    for folder in ("articles", "sample_corpora"):
        shutil.copytree(article.parent, folder)
    shutil.copy(article, "article.txt")
    shutil.copy(tiny_proxy, "glove.6B.100d.txt")
    Path("glossary.txt").write_text("put\ncall\nstrike\n")
    rows = (
        json.dumps({"ward": "a", "note": note})
        for note in article.read_text(encoding="utf-8").split("\n\n")
    )
    Path("notes.jsonl").write_text("\n".join(rows))


@pytest.mark.skipif(os.name == "nt", reason="the examples are for a POSIX shell")
@pytest.mark.usefixtures("stand_ins")
@pytest.mark.parametrize("page", RUN)
def test_the_examples_run(page):
    blocks = FENCED.findall((ROOT / page).read_text(encoding="utf-8"))
    runnable = [
        (language, code)
        for language, code in blocks
        if language in ("sh", "python") and not NEEDS_MORE.search(code)
    ]
    assert runnable
    names = {}
    for language, code in runnable:
        if language == "python":
            exec(code, names)
        else:
            script = f'gstl() {{ {shlex.quote(sys.executable)} -m gstl_cli "$@"; }}\n{code}'
            script = re.sub(r"--proxy (glove-\d+|minilm)", "", script)
            done = subprocess.run(
                ["bash", "-eo", "pipefail", "-c", script],
                capture_output=True,
                stdin=subprocess.DEVNULL,
            )
            assert done.returncode == 0, code + done.stderr.decode()

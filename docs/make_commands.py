"""Write commands.md from the commands' own help: `python docs/make_commands.py`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from typer.main import get_command

from gstl_cli.cli.app import app

PAGE = Path(__file__).with_name("commands.md")
WIDTH = 100
OPENING = """\
# Command reference

This page is what `gstl COMMAND --help` prints. `python docs/make_commands.py` writes it again.
For tab completion in bash, zsh, fish or PowerShell, run `gstl --install-completion` once.
"""


def helps(command: Any = None, name: str = "gstl", parent: Any = None) -> Iterator[tuple[str, str]]:
    """The full name and the help of a command, and of each command under it."""
    command = command or get_command(app)
    settings = command.context_settings | {"terminal_width": WIDTH}
    context = command.context_class(command, parent, name, **settings)
    yield context.command_path, command.get_help(context)
    for child_name, child in getattr(command, "commands", {}).items():
        yield from helps(child, child_name, context)


def reference() -> str:
    return OPENING + "".join(f"\n## {name}\n\n```text\n{text}\n```\n" for name, text in helps())


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")

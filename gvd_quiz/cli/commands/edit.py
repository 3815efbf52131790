import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click

from gvd_quiz.cli import options
from gvd_quiz.cli.opening import one_file, open_collection
from gvd_quiz.cli.output import say
from gvd_quiz.errors import UserError

_USUAL_EDITORS = ("nano", "vi", "notepad")


@click.command("edit")
@options.deck
def command(deck: str) -> None:
    """Open a deck in your editor, then check it.

    The editor is $VISUAL or $EDITOR. A bundled deck is copied to your deck folder first, and
    keeps its progress.
    """
    from gvd_quiz.cli.commands.check import conclude
    from gvd_quiz.library.authoring import editable_path
    from gvd_quiz.library.check import check_sources

    collection = open_collection()
    original = Path(one_file(collection, deck).path)
    editor = _editor()
    path = editable_path(collection.library, original)
    if path != original:
        say(f"Editing your own copy, {path}")
    if status := subprocess.call([*editor, str(path)]):
        raise UserError(f"{editor[0]} ended with status {status}.")
    collection.library.refresh()
    conclude(check_sources(collection.library.sources_named(str(path))))


def _editor() -> list[str]:
    chosen = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    chosen = chosen or next(filter(shutil.which, _USUAL_EDITORS), "")
    words = _words(chosen)
    # A path with spaces is often set without quotes, so the program may be several words.
    for length in range(len(words), 0, -1):
        if program := shutil.which(" ".join(words[:length])):
            return [program, *words[length:]]
    raise UserError(f"The editor '{chosen}' was not found. Set the variable EDITOR to one.")


def _words(command: str) -> list[str]:
    """As a shell splits them. On Windows a backslash is part of a path, and escapes nothing."""
    try:
        return shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)
    except ValueError:  # an apostrophe in the path
        return command.split()

from pathlib import Path
from typing import TYPE_CHECKING

import click

from gvd_quiz.cli import options
from gvd_quiz.cli.opening import open_collection
from gvd_quiz.cli.output import say
from gvd_quiz.errors import UserError
from gvd_quiz.library.sources import Source, absolute, find_sources
from gvd_quiz.study.phrasing import counted

if TYPE_CHECKING:
    from gvd_quiz.library.check import Findings


@click.command("check")
@options.decks
@click.option(
    "--seeds",
    type=click.IntRange(min=1),
    default=200,
    show_default=True,
    metavar="N",
    help="How often to draw each drill.",
)
def command(decks: tuple[str, ...], seeds: int) -> None:
    """List every problem in decks. Exits with 1 on errors."""
    from gvd_quiz.library.check import check_sources

    findings = check_sources(_sources(decks), seeds)
    if decks and not (findings.decks or findings.problems):
        raise UserError(f"{', '.join(decks)}: there are no decks here.")
    conclude(findings)


def conclude(findings: "Findings") -> None:
    for problem in findings.problems:
        say(str(problem))
    errors = sum(problem.severity == "error" for problem in findings.problems)
    warnings = len(findings.problems) - errors
    found = [counted(n, name) for n, name in ((errors, "error"), (warnings, "warning")) if n]
    checked = f"{counted(findings.cards, 'card')} in {counted(findings.decks, 'deck')}"
    summary = f"{checked}: {', '.join(found) or 'no problems'}."
    if errors:
        raise UserError(summary)
    say(summary)


def _sources(names: tuple[str, ...]) -> list[Source]:
    if names and all(Path(name).exists() for name in names):  # as in CI, which needs no database
        return list(find_sources(absolute(Path(name)) for name in names).values())
    library = open_collection().library
    named = {source.path: source for name in names for source in library.sources_named(name)}
    return list((named if names else library.sources()).values())

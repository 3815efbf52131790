import re
from pathlib import Path

import click

from gvd_quiz.cli import options
from gvd_quiz.cli.opening import one_file, open_collection, report
from gvd_quiz.cli.output import say, warn

_OPTION = re.compile(r"--?[a-z][\w=,-]*")


class _AddCommand(click.Command):
    """A card may well start with a minus sign, so `-h` asks for help only in place of the deck."""

    ignore_unknown_options = True

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.help_option_names = ["--help"]
        return super().parse_args(ctx, ["--help"] if args[:1] == ["-h"] else args)


@click.command("add", cls=_AddCommand)
@options.deck
@click.argument("texts", nargs=-1, required=True, metavar='"QUESTION ::: ANSWER"')
@click.option("--tag", "tags", multiple=True, help="Give the card this tag. Repeatable.")
@click.option("--reverse", is_flag=True, help="Add it the other way round too.")
def command(deck: str, texts: tuple[str, ...], tags: tuple[str, ...], reverse: bool) -> None:
    """Append a flashcard to a deck.

    The question and the answer may also be given as two arguments. Put -- before them if one
    looks like an option.
    """
    from gvd_quiz.kinds.base import tag_list
    from gvd_quiz.library.authoring import add_cards
    from gvd_quiz.library.check import try_entry

    question, answer = _sides(texts)
    extras = {"reverse": reverse, "tags": tag_list(",".join(tags))}
    entry = {"q": question, "a": answer} | {key: value for key, value in extras.items() if value}
    collection = open_collection()
    library = collection.library
    original = Path(one_file(collection, deck).path)
    library.refresh()
    known = set(library.problems())
    path = add_cards(library, original, [entry])
    say(f"Added to {path}")
    report([problem for problem in library.problems() if problem not in known])
    holder = next((each for each in library.decks() if each.path == str(path)), None)
    for problem in try_entry(entry, holder)[1]:
        warn(f"warning: {problem.message}")


def _sides(texts: tuple[str, ...]) -> tuple[str, str]:
    from gvd_quiz.deckfile.one_line import split_card

    match texts:
        case (text,):
            return split_card(text)
        case (first, second) if " ::: " in first + second and (
            option := next(filter(_OPTION.fullmatch, texts), None)
        ):
            raise click.NoSuchOption(option)
        case (question, answer) | (question, ":::", answer):
            return question, answer
    raise click.UsageError("Put the whole card in quotes: 'Question ::: Answer'.")

"""The commands that set the app up: settings, folders, the menu entry and shell completion."""

import click
from click.shell_completion import BashComplete, FishComplete, ShellComplete, ZshComplete

from gvd_quiz.cli import options
from gvd_quiz.cli.opening import open_collection
from gvd_quiz.cli.output import say, say_columns, say_json
from gvd_quiz.paths import Paths, bundled_decks
from gvd_quiz.settings import RULES, load_settings, read_value, rule_for, save_setting

_SHELLS: dict[str, type[ShellComplete]] = {
    "bash": BashComplete,
    "zsh": ZshComplete,
    "fish": FishComplete,
}


def _complete_key(_context: click.Context, _parameter: click.Parameter, start: str) -> list[str]:
    return [name for name in RULES if name.startswith(start)]


def _complete_value(context: click.Context, _parameter: click.Parameter, start: str) -> list[str]:
    allowed = getattr(RULES.get(context.params["key"]), "options", ())
    return [option for option in allowed if option.startswith(start)]


# So that `-1` is refused as a value, with the allowed ones.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("key", required=False, shell_complete=_complete_key)
@click.argument("value", required=False, shell_complete=_complete_value)
def config(key: str | None, value: str | None) -> None:
    """Show the settings, show one, or change one."""
    path = Paths.for_user().config
    if key is None:
        settings = load_settings(path)
        say_columns(
            (name, str(getattr(settings, name)), rule.meaning) for name, rule in RULES.items()
        )
        return
    name = key.lower().replace("-", "_")
    rule_for(name)
    if value is None:
        say(str(getattr(load_settings(path), name)))
        return
    chosen = read_value(name, value)
    save_setting(path, name, chosen)  # without loading the file, so that this can mend it
    if name in ("scheduler", "desired_retention"):
        open_collection()  # folds the log again now, and not before the next review
    say(f"{name} = {chosen}")


@click.command
@options.as_json
def paths(as_json: bool) -> None:
    """Show where your files are. GVD_QUIZ_HOME moves them all."""
    mine = Paths.for_user()
    places = {
        "database": str(mine.database),
        "decks": str(mine.decks),
        "backups": str(mine.backups),
        "config": str(mine.config),
        "bundled": str(bundled_decks()),
    }
    if as_json:
        say_json(places)
    else:
        say_columns(places.items())


@click.command
@click.option("--remove", is_flag=True, help="Take the entry out of the menu again.")
def launcher(remove: bool) -> None:
    """Add the app to your application menu.

    The entry opens it in a terminal. Run this again if you move the installation.
    """
    from gvd_quiz.cli.desktop_menu import add_to_menu, remove_from_menu

    if not remove:
        say(f"Added {add_to_menu()}\n`gvd-quiz launcher --remove` removes it.")
    elif entry := remove_from_menu():
        say(f"Removed {entry}")
    else:
        say("The app is not in your application menu.")


@click.command
@click.argument("shell", type=click.Choice(list(_SHELLS)))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script for shell completion.

    \b
    bash, in ~/.bashrc:     eval "$(gvd-quiz completion bash)"
    zsh, in ~/.zshrc:       eval "$(gvd-quiz completion zsh)"
    fish, in config.fish:   gvd-quiz completion fish | source
    """
    root = context.find_root().command
    click.echo(_SHELLS[shell](root, {}, "gvd-quiz", "_GVD_QUIZ_COMPLETE").source())

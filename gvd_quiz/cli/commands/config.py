import click

from gvd_quiz.cli.opening import open_collection
from gvd_quiz.cli.output import say, say_columns
from gvd_quiz.paths import Paths
from gvd_quiz.settings import RULES, load_settings, read_value, rule_for, save_setting


def _complete_key(_context: click.Context, _parameter: click.Parameter, start: str) -> list[str]:
    return [name for name in RULES if name.startswith(start)]


def _complete_value(context: click.Context, _parameter: click.Parameter, start: str) -> list[str]:
    options = getattr(RULES.get(context.params["key"]), "options", ())
    return [option for option in options if option.startswith(start)]


# So that `-1` is refused as a value, with the allowed ones.
@click.command("config", context_settings={"ignore_unknown_options": True})
@click.argument("key", required=False, shell_complete=_complete_key)
@click.argument("value", required=False, shell_complete=_complete_value)
def command(key: str | None, value: str | None) -> None:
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

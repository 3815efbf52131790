import click

from gvd_quiz.cli.output import say_json


@click.command("schema")
def command() -> None:
    """Print the JSON Schema of a deck, for completion in editors."""
    from gvd_quiz.deckfile.schema import json_schema

    say_json(json_schema())

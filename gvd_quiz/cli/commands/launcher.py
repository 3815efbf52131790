import click

from gvd_quiz.cli.output import say


@click.command("launcher")
@click.option("--remove", is_flag=True, help="Take the entry out of the menu again.")
def command(remove: bool) -> None:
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

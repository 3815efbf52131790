import click
from click.shell_completion import BashComplete, FishComplete, ShellComplete, ZshComplete

_SHELLS: dict[str, type[ShellComplete]] = {
    "bash": BashComplete,
    "zsh": ZshComplete,
    "fish": FishComplete,
}


@click.command("completion")
@click.argument("shell", type=click.Choice(list(_SHELLS)))
@click.pass_context
def command(context: click.Context, shell: str) -> None:
    """Print the script for shell completion.

    \b
    bash, in ~/.bashrc:     eval "$(gvd-quiz completion bash)"
    zsh, in ~/.zshrc:       eval "$(gvd-quiz completion zsh)"
    fish, in config.fish:   gvd-quiz completion fish | source
    """
    root = context.find_root().command
    click.echo(_SHELLS[shell](root, {}, "gvd-quiz", "_GVD_QUIZ_COMPLETE").source())

"""How a command gives up: one message that names the cause and the cure, and no traceback."""

from typing import NoReturn

import typer


def fail(message: str, status: int = 2) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(status)

"""The `freecell-race` command. Each subcommand imports what it needs when it runs, so help is quick."""

import importlib
import importlib.util

import typer

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


@app.callback()
def _root() -> None:
    """Race your friends at FreeCell."""


for _module, _names in {
    "serve": ["serve"], "play": ["play"], "deal": ["deal"], "check": ["check"], "solve": ["solve"],
    "doctor": ["doctor"], "backup": ["backup", "restore"],
}.items():
    if importlib.util.find_spec(f"freecell_bot.cli.{_module}"):
        for _name in _names:
            app.command()(getattr(importlib.import_module(f"freecell_bot.cli.{_module}"), _name))


def main() -> None:
    app()

"""`freecell-race doctor`."""

import typer

_MARKS = {True: ("ok", "green"), None: ("warn", "yellow"), False: ("FAIL", "red")}


def doctor() -> None:
    """Check the settings, Redis and each chat network, and say how to mend what is wrong."""
    import asyncio

    from freecell_bot.cli.examination import examine

    async def report() -> bool:
        healthy = True
        async for finding in examine():
            mark, colour = _MARKS[finding.ok]
            typer.echo(f"{typer.style(mark.ljust(4), fg=colour)}  {finding.text}")
            healthy &= finding.ok is not False
        return healthy

    if not asyncio.run(report()):
        raise typer.Exit(1)

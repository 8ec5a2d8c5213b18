"""The terminal front end: one player, and the chat commands one a line, from a keyboard or a pipe."""

from freecell_bot.frontends.terminal.files import Files
from freecell_bot.frontends.terminal.session import run

__all__ = ["Files", "run"]

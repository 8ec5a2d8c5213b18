"""Thin adapters between chat networks and `freecell_bot.chat`."""

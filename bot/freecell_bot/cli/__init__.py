"""The `freecell-race` command."""

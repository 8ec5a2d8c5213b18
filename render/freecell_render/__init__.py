"""Engine values as pictures and text boards. Every function is pure, and safe to call from any thread."""

from freecell_render.board import board_png
from freecell_render.charts import Series, race_chart, times_chart
from freecell_render.help import help_png
from freecell_render.labels import Labels
from freecell_render.replay import Frame, Track, replay_gif
from freecell_render.text import card_name, describe, text_board
from freecell_render.theme import Theme

__all__ = [
    "Frame",
    "Labels",
    "Series",
    "Theme",
    "Track",
    "board_png",
    "card_name",
    "describe",
    "help_png",
    "race_chart",
    "replay_gif",
    "text_board",
    "times_chart",
]

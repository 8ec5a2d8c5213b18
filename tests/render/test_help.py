import pytest

from freecell_render import Theme
from freecell_render.help import help_png
from freecell_render.theme import COLOURS
from tests.support.pictures import FRENCH, area, changed, opened


@pytest.mark.parametrize("theme", Theme)
def test_arrows_end_on_a_cell_a_foundation_and_a_column(theme):
    picture = opened(help_png(theme=theme))
    cell_a, clubs, column_2 = (20, 130, 90, 190), (420, 130, 480, 190), (125, 525, 190, 590)
    for target in (cell_a, clubs, column_2):
        counts = {colour: count for count, colour in picture.crop(target).getcolors()}
        assert counts[COLOURS[theme].hint] > 300


def test_the_areas_are_named_in_the_players_language():
    difference = changed(opened(help_png()), opened(help_png(labels=FRENCH)))
    for caption in ((0, 0, 400, 40), (400, 0, 800, 40), (0, 630, 800, 680)):
        assert area(difference.crop(caption)) > 300

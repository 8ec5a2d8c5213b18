"""Keeps docs/board.png true. To draw it again: python -m tests.render.test_readme_picture"""

from pathlib import Path

from PIL import ImageFilter

from freecell_engine import Game
from freecell_engine.notation import read_moves
from freecell_render import Labels, board_png
from tests.support.pictures import area, changed, opened

PICTURE = Path(__file__).parents[2] / "docs" / "board.png"
MOVES = "8a 53 68 1b 1c 13 2d 65 67 68 47 a5 15 1a 14 41 47 4c 4h b5 6b 46 46 d4 b4 76"


def drawn(**style):
    game = Game.start(5).play_all(read_moves(MOVES)).game
    return board_png(game.board, last=game.last_played, **style)


def looks_like_the_readme(data):
    # Blurred, as another version of FreeType may shade the edge of a letter differently.
    kept, fresh = (opened(png).filter(ImageFilter.GaussianBlur(2)) for png in (PICTURE.read_bytes(), data))
    return kept.size == fresh.size and area(changed(kept, fresh, by=48)) == 0


def test_the_readme_shows_what_is_drawn_today():
    assert looks_like_the_readme(drawn())


def test_one_wrong_rank_would_be_noticed():
    assert not looks_like_the_readme(drawn(labels=Labels(ranks=(*Labels().ranks[:-1], "R"))))


if __name__ == "__main__":
    PICTURE.write_bytes(drawn())

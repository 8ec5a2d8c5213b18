"""Short ways to set a scene: moves played on a real deal, or a board laid out card by card."""

from freecell_engine.board import Board
from freecell_engine.cards import Card
from freecell_engine.deals import deal_columns
from freecell_engine.game import Game
from freecell_engine.notation import read_moves
from freecell_engine.options import Options

# Wins deal 1 under the default options, in 52 moves.
WINS_DEAL_1 = """\
6a 6b 7b 76 7c 86 32 58 a3 67
6a 26 82 86 46 8h 8h 82 5d 5h
58 51 45 48 2h 6h ah dh 68 16
18 36 1a 1h 51 ah 25 2a 28 c8
2c 2d 65 c2 42 46 a4 d5 86 78
3a 13
"""

# Deal 33 without its aces, so that nothing can go home: too large to search, with no win to be found.
ENDLESS = Game(
    33,
    Options(),
    Board(tuple(tuple(card for card in column if card.rank > 1) for column in deal_columns(33)), (None,) * 4),
)


def cards(names):
    return tuple(Card.parse(name) for name in names.split())


def laid_out(*columns, cells="- - - -", home=(0, 0, 0, 0)):
    """A board with these columns first. Each of the others holds the king of spades, which stays put."""
    filled = (*columns, *["KS"] * (8 - len(columns)))
    held = tuple(None if name == "-" else Card.parse(name) for name in cells.split())
    return Board(tuple(map(cards, filled)), held, home)


def played(deal, moves="", **options):
    """The game after moves that are all legal."""
    game = Game.start(deal, Options(**options))
    for step in read_moves(moves):
        game = game.play(step)
    return game

"""What holds after any moves, on any deal and under any options."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from freecell_engine.cards import DECK, Card, Suit
from freecell_engine.deals import LAST_DEAL
from freecell_engine.game import Game
from freecell_engine.moves import Retreat
from freecell_engine.notation import read_moves, write_moves
from freecell_engine.options import Dialect, Options, Runs
from tests.support.games import WINS_DEAL_1


@st.composite
def walks(draw):
    """The games along a random walk. Half begin deep in a solution, among long runs and empty columns."""
    if draw(st.booleans()):
        game = Game.start(1).play_all(read_moves(WINS_DEAL_1)[: draw(st.integers(15, 60))]).game
    else:
        options = st.builds(
            Options, st.sampled_from(Runs), st.booleans(), st.integers(0, 4), st.from_type(Dialect)
        )
        game = Game.start(draw(st.integers(1, LAST_DEAL)), draw(options))
    random, walk = draw(st.integers().map(Random)), []
    while len(walk) < 15 and not game.is_won:
        walk.append(game)
        game = game.play(
            random.choice([*game.legal_moves(), Retreat.UNDO if game.trail else Retreat.RESTART])
        )
    return walk


@settings(max_examples=40)
@given(walks())
def test_there_are_always_52_distinct_cards(walk):
    for game in walk:
        board = game.board
        home = [Card.of(rank + 1, suit) for suit in Suit for rank in range(board.foundations[suit])]
        assert sorted([*sum(board.columns, ()), *filter(None, board.cells), *home]) == list(DECK)


@settings(max_examples=40)
@given(walks())
def test_undo_restores_the_position_after_every_legal_move(walk):
    for game in walk:
        for move in game.legal_moves():
            turn = game.play_all([move])
            if not turn.game.is_won:
                undone = turn.game.play(Retreat.UNDO)
                assert (undone.board, undone.trail, undone.moves) == (game.board, game.trail, game.moves + 1)
                assert turn.game.last_played == turn.played[0]


@settings(max_examples=40)
@given(walks())
def test_every_legal_move_reads_back_as_itself(walk):
    for game in walk:
        moves = tuple(game.legal_moves())
        assert [read_moves(str(move)) for move in moves] == [(move,) for move in moves]
        assert read_moves(write_moves(moves)) == moves
        assert game.is_stuck == (not moves)

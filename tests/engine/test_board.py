import pytest

from freecell_engine.cards import Card
from freecell_engine.moves import Place
from tests.support.games import cards, laid_out


def test_a_board_counts_its_room_and_its_cards_home():
    board = laid_out("", "", "9H", cells="AC - -", home=(0, 3, 2, 0))
    assert (board.free_cells, board.empty_columns, board.cards_home) == (2, 2, 5)
    assert board.top(Place.CELL_A) == Card.parse("AC")
    assert board.top(Place.COLUMN_1) is None


@pytest.mark.parametrize(
    ("column", "run"), [("2C 9H 8S 7D", "9H 8S 7D"), ("9H 8D", "8D"), ("9H 8S", "9H 8S"), ("", "")]
)
def test_a_run_descends_in_alternating_colours(column, run):
    assert laid_out(column).run(Place.COLUMN_1) == cards(run)


def test_columns_are_sorted_whatever_the_colours_and_with_equal_ranks():
    assert laid_out("KH 9H 9D 3H", "").is_sorted
    assert not laid_out("KH 9H TS 3H").is_sorted

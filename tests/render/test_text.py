from dataclasses import replace

import pytest

from freecell_engine import Board, Card, Game, Move, Options, Place
from freecell_engine.cards import DECK
from freecell_render import Labels, describe, text_board
from freecell_render.text import card_name
from tests.support.pictures import FRENCH, scrambled_board, winning_game

ENDGAME = Board(
    columns=((Card.parse("QH"), Card.parse("KS")), (), (Card.parse("TH"),), *[()] * 5),
    cells=(None, Card.parse("JH")),
    foundations=(13, 0, 9, 12),
)


def test_a_card_is_named_as_its_corner_shows_it():
    assert [card_name(Card.parse(name)) for name in ("TH", "KS", "AC", "2D")] == ["10♥", "K♠", "A♣", "2♦"]
    assert [card_name(Card.parse(name), FRENCH) for name in ("JH", "QS", "KC")] == ["V♥", "D♠", "R♣"]


def test_alt_text_names_every_place_and_what_lies_there():
    assert describe(ENDGAME) == (
        "Free cells. a: empty, b: jack of hearts. Foundations. king of clubs, 9 of hearts, queen of spades. "
        "Columns. 1: queen of hearts, king of spades. 2: empty. 3: 10 of hearts. "
        "4: empty. 5: empty. 6: empty. 7: empty. 8: empty."
    )


def test_alt_text_is_french_throughout():
    assert describe(ENDGAME, FRENCH).startswith(
        "Cases libres. a: vide, b: valet de cœur. Fondations. roi de trèfle, 9 de cœur, dame de pique. "
        "Colonnes. 1: dame de cœur, roi de pique. 2: vide."
    )


def test_alt_text_leaves_out_the_cells_of_a_game_with_none():
    assert describe(Game.start(1, Options(cells=0)).board).startswith(
        "Foundations. empty. Columns. 1: jack of"
    )


@pytest.mark.parametrize("labels", [Labels(), FRENCH])
def test_the_fullest_board_is_described_in_words_within_the_limit(labels):
    text = describe(Board((DECK, *[()] * 7), (None,) * 4), labels)
    assert len(text) <= 1024
    for rank in labels.rank_names:
        for suit in labels.suit_names:
            assert labels.card.format(rank=rank, suit=suit) in text


@pytest.mark.parametrize(
    ("wordy", "queen"),
    [
        (Labels(card="the {rank} of the suit of {suit}"), "queen hearts"),
        (Labels(suit_names=tuple(letter * 30 for letter in "cdhs")), "Q♥"),
    ],
)
def test_a_wordy_language_gets_shorter_names_and_loses_no_card(wordy, queen):
    text = describe(Game.start(1).board, wordy)
    assert len(text) <= 1024
    assert queen in text
    assert text.partition("Columns.")[2].count(",") == 52 - 8


def test_alt_text_keeps_to_the_limit_whatever_the_labels():
    assert len(describe(ENDGAME, Labels(empty="nothing " * 100))) == 1024


def test_a_text_board_labels_its_places():
    game = (
        Game.start(1).play_all([Move(Place.COLUMN_6, Place.CELL_A), Move(Place.COLUMN_6, Place.CELL_B)]).game
    )
    assert text_board(game.board).splitlines() == [
        " a   b   c   d    f   f   f   f",
        " 3♦ [ ] [ ] [ ]   2♣ [♦] [♥]  A♠",
        "",
        " 1   2   3   4   5   6   7   8",
        " J♦  2♦  9♥  J♣  5♦  7♥  7♣  5♥",
        " K♦  K♣  9♠  5♠  A♦  Q♣  K♥  3♥",
        " 2♠  K♠  9♦  Q♦  J♠      A♥  3♣",
        " 4♣  5♣ 10♠  Q♥  4♥      4♦  7♠",
        " 3♠ 10♦  4♠ 10♥  8♥      J♥  7♦",
        " 6♦  8♠  8♦  Q♠  6♣      8♣ 10♣",
        " 6♠  9♣  2♥  6♥",
    ]


def test_a_french_text_board_shows_empty_columns_and_only_the_cells_in_play():
    assert text_board(ENDGAME, FRENCH).splitlines() == [
        " a   b            f   f   f   f",
        "[ ]  V♥           R♣ [♦]  9♥  D♠",
        "",
        " 1   2   3   4   5   6   7   8",
        " D♥ [ ] 10♥ [ ] [ ] [ ] [ ] [ ]",
        " R♠",
    ]


def test_a_text_board_is_never_wider_than_a_phone():
    boards = [replace(scrambled_board(1), foundations=(10,) * 4), *(game.board for game in winning_game(1))]
    assert max(len(line) for board in boards for line in text_board(board).splitlines()) == 32


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ({"ranks": ("A", "K")}, "ranks needs 13 entries, not 2"),
        ({"suit_names": ()}, "suit_names needs 4 entries, not 0"),
        ({"ranks": Labels().rank_names}, "1 or 2 characters"),
        ({"card": "{rang} de {suit}"}, "card may hold only"),
    ],
)
def test_labels_that_could_not_be_drawn_are_refused(mistake, cause):
    with pytest.raises(ValueError, match=cause):
        Labels(**mistake)

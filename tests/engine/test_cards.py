import pytest

from freecell_engine.cards import DECK, Card, Suit


def test_a_new_deck_runs_from_the_aces_to_the_kings():
    assert [str(card) for card in (*DECK[:5], DECK[-1])] == ["AC", "AD", "AH", "AS", "2C", "KS"]


def test_every_card_is_found_by_its_name_and_by_its_rank_and_suit():
    for card in DECK:
        assert Card.parse(str(card)) is Card.of(card.rank, card.suit) is card
        assert card.is_red == card.suit.is_red == (str(card)[1] in "DH")


def test_a_card_fits_on_the_next_rank_in_the_other_colour():
    assert [str(card) for card in DECK if Card.parse("9H").fits_on(card)] == ["TC", "TS"]


def test_the_ace_of_clubs_does_not_pass_for_an_empty_cell():
    assert Card.parse("AC")


def test_cards_that_do_not_exist_are_refused():
    with pytest.raises(ValueError, match="no card is called '1H'"):
        Card.parse("1H")
    with pytest.raises(ValueError, match="1 to 13, not 0"):
        Card.of(0, Suit.CLUBS)

"""What a foundation shows, in pictures and in text alike."""

from freecell_engine.board import Board
from freecell_engine.cards import Card, Suit


def top_home(board: Board, suit: Suit) -> Card | None:
    """The highest card of a suit that is home, if any is."""
    return Card.of(board.foundations[suit], suit) if board.foundations[suit] else None

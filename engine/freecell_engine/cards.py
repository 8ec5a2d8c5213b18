"""The 52 cards."""

from enum import IntEnum

RANK_LETTERS = "A23456789TJQK"
SUIT_LETTERS = "CDHS"
KING = 13


class Suit(IntEnum):
    """The suits, in the order of a new deck."""

    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def is_red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)


_SUITS = tuple(Suit)


class Card(int):
    """A card, numbered by its place in a new deck: AC is 0, AD is 1, KS is 51. It prints as ``TH``."""

    __slots__ = ()

    @staticmethod
    def of(rank: int, suit: Suit) -> "Card":
        """The card of this rank (1 to 13) and suit. Raises ValueError for any other rank."""
        if not 1 <= rank <= KING:
            raise ValueError(f"a rank is 1 to 13, not {rank}")
        return DECK[(rank - 1) * 4 + suit]

    @staticmethod
    def parse(name: str) -> "Card":
        """The card that prints as ``name``. Raises ValueError if there is none."""
        if name not in _BY_NAME:
            raise ValueError(f"no card is called {name!r}")
        return _BY_NAME[name]

    @property
    def rank(self) -> int:
        return self // 4 + 1

    @property
    def suit(self) -> Suit:
        return _SUITS[self % 4]

    @property
    def is_red(self) -> bool:
        return self % 4 in (1, 2)

    def fits_on(self, other: "Card") -> bool:
        """Whether this card may lie on ``other`` in a column: one rank lower, and the other colour."""
        return self.rank + 1 == other.rank and self.is_red != other.is_red

    def __bool__(self) -> bool:
        # The ace of clubs is 0, and must not pass for an empty cell.
        return True

    def __repr__(self) -> str:
        return RANK_LETTERS[self // 4] + SUIT_LETTERS[self % 4]


DECK = tuple(Card(number) for number in range(52))
_BY_NAME = {str(card): card for card in DECK}

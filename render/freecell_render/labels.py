"""The words of a board, in one language."""

from dataclasses import dataclass

from freecell_engine.cards import KING, Suit


@dataclass(frozen=True, slots=True)
class Labels:
    """Every word that a board shows or is described with; English by default.

    ``ranks`` and ``rank_names`` run from ace to king, ``suit_names`` follows ``Suit``, and ``card`` joins
    the two names. Raises ValueError for a list of the wrong length, a rank that is not one or two
    characters, or a ``card`` that is not such a template.
    """

    ranks: tuple[str, ...] = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
    rank_names: tuple[str, ...] = ("ace", *ranks[1:10], "jack", "queen", "king")
    suit_names: tuple[str, ...] = ("clubs", "diamonds", "hearts", "spades")
    card: str = "{rank} of {suit}"
    cells: str = "Free cells"
    foundations: str = "Foundations"
    columns: str = "Columns"
    empty: str = "empty"

    def __post_init__(self) -> None:
        for name, count in (("ranks", KING), ("rank_names", KING), ("suit_names", len(Suit))):
            if (given := len(getattr(self, name))) != count:
                raise ValueError(f"{name} needs {count} entries, not {given}")
        if not all(1 <= len(rank) <= 2 for rank in self.ranks):
            raise ValueError(f"a rank must fit a card's corner, in 1 or 2 characters: {self.ranks}")
        try:
            self.card.format(rank="", suit="")
        except (LookupError, AttributeError, ValueError):
            raise ValueError(f"card may hold only {{rank}} and {{suit}}, not {self.card!r}") from None


ENGLISH = Labels()
FOUNDATION_KEY = "f"

"""The words of a board, in one language."""

from dataclasses import dataclass

from freecell_engine.cards import KING, Suit


@dataclass(frozen=True, slots=True)
class Labels:
    """Every word that a board shows or is described with; English by default.

    ``ranks`` and ``rank_names`` run from ace to king, ``suit_names`` follows ``Suit``, and ``card`` joins
    the two names. Raises ValueError if a list has the wrong length or ``card`` is not such a template.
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
        try:
            self.card.format(rank="", suit="")
        except (LookupError, AttributeError, ValueError):
            raise ValueError(f"card may hold only {{rank}} and {{suit}}, not {self.card!r}") from None


ENGLISH = Labels()
FOUNDATION_KEY = "f"

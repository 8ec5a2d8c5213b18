"""Columns and cells as shared values, so that all a search asks of one is worked out once.

A pile is spelt as bytes: ``COLUMN`` or ``CELL``, then its cards, the free one last.
"""

from dataclasses import dataclass

from freecell_engine.cards import DECK, KING
from freecell_engine.solver.weights import Weights

COLUMN, CELL = len(DECK), len(DECK) + 1

# A position's key gives each card six bits that say what it lies on, or 0 once it is home. That names the
# position exactly, whatever the order of its columns and cells, and a move changes one card's bits only.
LYING_ON = [[(support + 1) << 6 * card for support in range(CELL + 1)] for card in DECK]

# Cards of one rank and colour are of one kind: they fit on the same cards.
_KIND = [2 * card.rank + card.is_red for card in DECK]
_TAKES = [2 * (card.rank - 1) + (not card.is_red) for card in DECK]
_NO_KIND = -1


@dataclass(slots=True)
class Pile:
    """A column or a cell. ``runs`` are what can be picked up: the cards, their kind and the pile left."""

    cards: bytes
    top: int
    takes: int = _NO_KIND
    runs: tuple[tuple[bytes, int, "Pile"], ...] = ()
    lowest: int = KING + 1
    is_sorted: bool = True
    key: int = 0
    cost: int = 0


class Piles(dict[bytes, Pile]):
    """Every pile met so far, by its spelling. A new one is made on demand."""

    def __init__(self, weights: Weights) -> None:
        super().__init__({bytes([base]): Pile(bytes([base]), base) for base in (COLUMN, CELL)})
        self._weights = weights

    def __missing__(self, cards: bytes) -> Pile:
        under, card, weights = self[cards[:-1]], cards[-1], self._weights
        rank = card // 4 + 1
        runs: tuple[tuple[bytes, int, Pile], ...] = ((cards[-1:], _KIND[card], under),)
        fits = under.takes == _KIND[card]
        if fits:
            runs += tuple([(run + cards[-1:], kind, rest) for run, kind, rest in under.runs])
        blocks = rank > under.lowest
        cost = weights.card + weights.blocker * blocks + weights.gap * (not fits and bool(under.runs))
        pile = self[cards] = Pile(
            cards,
            card,
            _NO_KIND if cards[0] == CELL else _TAKES[card],
            runs,
            under.lowest if blocks else rank,
            under.is_sorted and not blocks,
            under.key + LYING_ON[card][under.top],
            under.cost + cost,
        )
        return pile

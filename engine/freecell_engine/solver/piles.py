"""Columns and cells as shared values, so that all a search asks of one is worked out once.

A pile is spelt as bytes: ``COLUMN`` or ``CELL``, then its cards, the free one last.
"""

from dataclasses import dataclass

from freecell_engine.cards import DECK, KING
from freecell_engine.solver import estimate

COLUMN, CELL = len(DECK), len(DECK) + 1

# A position's key gives each card six bits that say what it lies on, or 0 once it is home. That names the
# position exactly, whatever the order of its columns and cells, and carrying a run changes one card's bits.
LYING_ON = [[(support + 1) << 6 * card for support in range(CELL + 1)] for card in DECK]

# Cards of one rank and colour are of one kind: they fit on the same cards.
_KIND = [2 * card.rank + card.is_red for card in DECK]
_NO_KIND = 255
_TAKES = bytes([2 * (card.rank - 1) + (not card.is_red) for card in DECK]).ljust(256, bytes([_NO_KIND]))


@dataclass(slots=True)
class Pile:
    """A column or a cell.

    ``runs`` are what can be picked up: the cards, their kind and the pile left. ``bedrock`` is the key of
    what lies under the longest of them.
    """

    cards: bytes
    top: int
    takes: int = _NO_KIND
    runs: tuple[tuple[bytes, int, "Pile"], ...] = ()
    lowest: int = KING
    is_sorted: bool = True
    key: int = 0
    bedrock: int = 0
    cost: int = 0


class Piles(dict[bytes, Pile]):
    """Every pile met so far, by its spelling. A new one is made on demand."""

    def __init__(self) -> None:
        super().__init__({bytes([base]): Pile(bytes([base]), base) for base in (COLUMN, CELL)})

    def __missing__(self, cards: bytes) -> Pile:
        under, card = self[cards[:-1]], cards[-1]
        rank, kind = card // 4 + 1, _KIND[card]
        runs: tuple[tuple[bytes, int, Pile], ...] = ((cards[-1:], kind, under),)
        if under.top == CELL:
            cost = estimate.in_cell(rank)
        elif under.top == COLUMN:
            cost = estimate.at_base(rank)
        elif under.takes == kind:
            cost = estimate.in_run(rank, under.lowest)
            runs += tuple([(run + cards[-1:], head, rest) for run, head, rest in under.runs])
        else:
            cost = estimate.out_of_run(rank, under.lowest, cards.translate(_TAKES).count(kind))
        pile = self[cards] = Pile(
            cards,
            card,
            _NO_KIND if under.top == CELL else _TAKES[card],
            runs,
            min(rank, under.lowest),
            under.is_sorted and rank <= under.lowest,
            under.key + LYING_ON[card][under.top],
            runs[-1][2].key,
            under.cost + cost,
        )
        return pile

"""A position: where every card lies. It knows nothing of what is legal."""

from dataclasses import dataclass
from itertools import pairwise

from freecell_engine.cards import KING, Card, Suit
from freecell_engine.moves import Place


@dataclass(frozen=True, slots=True)
class Board:
    """Eight columns (the free card last), the cells in play, and the top rank of each suit's foundation."""

    columns: tuple[tuple[Card, ...], ...]
    cells: tuple[Card | None, ...]
    foundations: tuple[int, ...] = (0, 0, 0, 0)

    @property
    def cards_home(self) -> int:
        return sum(self.foundations)

    @property
    def free_cells(self) -> int:
        return self.cells.count(None)

    @property
    def empty_columns(self) -> int:
        return self.columns.count(())

    @property
    def is_sorted(self) -> bool:
        """Whether no card lies on a lower rank, which wins the game."""
        return all(a.rank >= b.rank for column in self.columns for a, b in pairwise(column))

    def top(self, place: Place) -> Card | None:
        """The free card of a column or a cell, if it has one."""
        if place.is_column:
            return self.columns[place][-1] if self.columns[place] else None
        return self.cells[place.index]

    def run(self, column: Place) -> tuple[Card, ...]:
        """The cards at the free end of a column that descend in alternating colours."""
        cards = self.columns[column]
        start = len(cards) - 1
        while start > 0 and cards[start].fits_on(cards[start - 1]):
            start -= 1
        return cards[max(start, 0) :]


def shift(board: Board, cards: tuple[Card, ...], source: Place, target: Place) -> Board:
    """The board with ``cards`` carried from one place to another, legal or not."""
    columns, cells, foundations = list(board.columns), list(board.cells), list(board.foundations)
    if source.is_column:
        columns[source] = columns[source][: -len(cards)]
    elif source.is_cell:
        cells[source.index] = None
    else:
        foundations[cards[0].suit] -= 1
    if target.is_column:
        columns[target] += cards
    elif target.is_cell:
        cells[target.index] = cards[0]
    else:
        foundations[cards[0].suit] += 1
    return Board(tuple(columns), tuple(cells), tuple(foundations))


def cleared(board: Board) -> Board:
    """The board with every card home."""
    return Board(((),) * len(board.columns), (None,) * len(board.cells), (KING,) * len(Suit))

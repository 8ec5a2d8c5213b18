"""How hard a deal is: the fewer cells it can be won with, the easier."""

from enum import StrEnum

from freecell_engine.game import Game
from freecell_engine.options import MAX_CELLS, Options
from freecell_engine.solver.search import Verdict, solve

_GRADING_CAP = 200_000


class Difficulty(StrEnum):
    """A band of deals, by the fewest cells with which the solver wins them."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"

    @property
    def cells(self) -> range:
        """The values of ``fewest_cells`` that this difficulty covers."""
        return _CELLS[self]


_CELLS = {
    Difficulty.EASY: range(2),
    Difficulty.MEDIUM: range(2, 3),
    Difficulty.HARD: range(3, 4),
    Difficulty.EXPERT: range(4, 5),
}


def fewest_cells(deal: int, most: int = MAX_CELLS) -> int | None:
    """The fewest cells with which the solver wins a deal, or None if ``most`` are too few. Raises BadDeal.

    The deal can be won with that many under either run limit, with Auto or without.
    """
    for cells in range(most + 1):
        if solve(Game.start(deal, Options(cells=cells)), cap=_GRADING_CAP).verdict is Verdict.WINNABLE:
            return cells
    return None

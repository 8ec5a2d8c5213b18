"""How far a position looks from a win. The weights only order a search, so no verdict rests on them.

They were fitted to random deals, for few positions searched. The unit is a fortieth of a move.
"""

from freecell_engine.cards import KING

MOVE = 40
# Charged for each position already tried over the same buried cards. Without it, a search can spend its
# whole cap shuffling the runs on top of one hopeless layout.
RETREAD = 5


def in_cell(rank: int) -> int:
    """A high card tends to hold its cell for longer."""
    return 42 + 2 * rank


def at_base(rank: int) -> int:
    """The lower the first card of a column, the less can be built on it."""
    return 15 + 4 * (KING - rank)


def in_run(rank: int, lowest: int) -> int:
    """A card that fits where it lies costs little, unless it buries a lower rank."""
    return 4 + (32 - 4 * lowest if rank > lowest else 0)


def out_of_run(rank: int, lowest: int, hosts: int) -> int:
    """Any other will take a move, or more if it buries the ``hosts``, the cards on which it would fit."""
    return in_run(rank, lowest) + 40 + 2 * rank + 13 * hosts


def room(free_cells: int, empty_columns: int) -> int:
    """A credit for the first two vacant places, and for the first empty column."""
    return -(0, 34, 50)[min(free_cells + empty_columns, 2)] - 29 * (empty_columns > 0)

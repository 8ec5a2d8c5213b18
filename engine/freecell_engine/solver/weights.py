"""How far a position looks from a win."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    move: int = 15
    card: int = 20
    blocker: int = 20
    gap: int = 20
    free_cell: int = 20
    empty_column: int = 20

    def room(self, free_cells: int, empty_columns: int) -> int:
        return -self.free_cell * free_cells - self.empty_column * empty_columns


QUICK = Weights()
PAR = Weights(card=10)

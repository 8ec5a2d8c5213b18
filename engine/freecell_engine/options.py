"""The rules that a table can choose."""

from dataclasses import dataclass
from enum import StrEnum

MAX_CELLS = 4


class Runs(StrEnum):
    """How many cards may move as one run."""

    ADDITIVE = "additive"
    DOUBLING = "doubling"


class Dialect(StrEnum):
    """Whose conventions a list of moves follows."""

    STANDARD = "standard"
    WINDOWS = "windows"
    FC_SOLVE = "fc-solve"


@dataclass(frozen=True, slots=True)
class Options:
    """The rules of one game. Raises ValueError unless there are 0 to 4 cells."""

    runs: Runs = Runs.ADDITIVE
    auto: bool = True
    cells: int = MAX_CELLS
    dialect: Dialect = Dialect.STANDARD

    def __post_init__(self) -> None:
        if not 0 <= self.cells <= MAX_CELLS:
            raise ValueError(f"a game has 0 to {MAX_CELLS} free cells, not {self.cells}")

    @property
    def doubles(self) -> bool:
        """Whether each empty column doubles the run limit, as it always does in the foreign dialects."""
        return self.runs == Runs.DOUBLING or self.dialect != Dialect.STANDARD

    def run_limit(self, free_cells: int, empty_columns: int) -> int:
        """The longest run that can move. ``empty_columns`` leaves out the destination."""
        if self.doubles:
            return (free_cells + 1) << empty_columns
        return free_cells + empty_columns + 1


DEFAULT_OPTIONS = Options()

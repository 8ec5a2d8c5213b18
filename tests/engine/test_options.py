import pytest

from freecell_engine.options import Dialect, Options, Runs


@pytest.mark.parametrize(
    ("options", "limit"),
    [
        (Options(), 5),
        (Options(runs=Runs.DOUBLING), 12),
        (Options(dialect=Dialect.WINDOWS), 12),
        (Options(dialect=Dialect.FC_SOLVE), 12),
    ],
)
def test_the_run_limit_with_two_cells_and_two_columns(options, limit):
    assert options.run_limit(free_cells=2, empty_columns=2) == limit


@pytest.mark.parametrize("cells", [-1, 5])
def test_a_game_has_at_most_four_cells(cells):
    with pytest.raises(ValueError, match="0 to 4 free cells"):
        Options(cells=cells)

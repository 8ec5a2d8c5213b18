from itertools import product

import pytest

from freecell_engine import Game, Options, Runs
from freecell_engine.notation import read_moves
from freecell_engine.solver import solve
from freecell_engine.solver.transcript import transcribe
from tests.support.games import laid_out


def test_a_run_over_the_additive_limit_goes_by_way_of_an_empty_column():
    game = Game(1, Options(cells=0), laid_out("4C 9H 8S 7H 6S", "TS", "", "", cells=""))
    assert transcribe(game, read_moves("12")) == read_moves("13 12")


def test_cards_that_go_home_while_parked_are_not_fetched():
    board = laid_out("3C 6H 5S 4H 3S", "7S", "", "", "2H QS", "2D QC", cells="", home=(2, 1, 1, 2))
    game = Game(1, Options(cells=0), board)
    assert transcribe(game, read_moves("12")) == read_moves("13 12 32")


@pytest.mark.parametrize(("auto", "cells"), list(product([True, False], [2, 3])))
def test_other_options_lengthen_a_win_without_changing_the_search(auto, cells):
    longer = 0
    for deal in (2, 3, 4, 5, 7, 8):
        game = Game.start(deal, Options(Runs.ADDITIVE, auto, cells))
        solution, helped = solve(game), solve(Game.start(deal, Options(Runs.DOUBLING, True, cells)))
        turn = game.play_all(solution.moves)
        assert (turn.game.is_won, len(turn.played)) == (True, len(solution.moves))
        assert solution.positions == helped.positions
        longer += len(solution.moves) > len(helped.moves)
    assert longer

import pickle
from itertools import product

import pytest

from freecell_engine import Dialect, Game, Options, Runs
from freecell_engine.solver import Solution, Verdict, solve
from tests.support.games import WINS_DEAL_1, played


def wins(game, moves):
    turn = game.play_all(moves)
    return turn.game.is_won and len(turn.played) == len(moves)


def can_be_won(game):
    """By trying every legal move, with none of the solver's short cuts."""
    seen, waiting = set(), [game]
    while waiting:
        game = waiting.pop()
        if game.is_won:
            return True
        layout = (frozenset(game.board.columns), frozenset(game.board.cells))
        if layout not in seen:
            seen.add(layout)
            waiting += map(game.play, game.legal_moves())
    return False


@pytest.mark.parametrize("deal", [*range(1, 32_000, 1_000), 617, 1941, 2**31, 2**33 - 1])
def test_a_deal_is_won_by_moves_that_replay(deal):
    game = Game.start(deal)
    solution = solve(game)
    assert solution.verdict is Verdict.WINNABLE
    assert wins(game, solution.moves)


@pytest.mark.parametrize(("runs", "auto", "dialect"), list(product(Runs, [True, False], Dialect)))
def test_it_plays_by_the_options_of_the_game(runs, auto, dialect):
    game = Game.start(2, Options(runs, auto, 3, dialect))
    assert wins(game, solve(game).moves)
    assert wins(game, solve(game, par=True, width=5).moves)


def test_it_starts_from_any_position():
    game = played(1, "6a 6b 7b 76 7c 86 32 58 a3 67")
    assert wins(game, solve(game).moves)


def test_a_won_game_needs_no_moves():
    solution = solve(played(1, WINS_DEAL_1), par=True)
    assert (solution.verdict, solution.moves) == (Verdict.WINNABLE, ())


@pytest.mark.parametrize("deal", [146692, 781948])
def test_an_unwinnable_deal_is_proved_so(deal):
    solution = solve(Game.start(deal), par=True)
    assert (solution.verdict, solution.moves) == (Verdict.UNWINNABLE, ())


@pytest.mark.parametrize("auto", [True, False])
def test_unwinnable_means_that_no_legal_moves_win(auto):
    games = [Game.start(deal, Options(auto=auto, cells=0)) for deal in range(1, 13)]
    assert {solve(game).verdict for game in games} == {Verdict.UNWINNABLE}
    assert not any(map(can_be_won, games))


def test_a_search_that_reaches_its_cap_claims_nothing():
    solution = solve(Game.start(781948), cap=1_000)
    assert (solution.verdict, solution.moves) == (Verdict.UNKNOWN, ())
    assert 1_000 < solution.positions < 1_100


def test_par_is_shorter_than_the_first_win_found():
    game = Game.start(2, Options(Runs.DOUBLING))
    par = solve(game, par=True)
    assert wins(game, par.moves)
    assert len(par.moves) <= 32 < len(solve(game).moves)


def test_par_keeps_the_first_win_when_the_cap_leaves_no_room_for_better():
    game = Game.start(2)
    quick = solve(game)
    par = solve(game, par=True, cap=quick.positions + 100)
    assert par.moves == quick.moves
    assert par.positions < quick.positions + 200


def test_a_solution_is_the_same_every_time_and_can_be_pickled():
    solution = pickle.loads(pickle.dumps(solve(Game.start(617))))
    assert isinstance(solution, Solution)
    assert solution == solve(Game.start(617))

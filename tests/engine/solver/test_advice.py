import pytest

from freecell_engine import Game, IllegalMove, Options
from freecell_engine.notation import read_moves
from freecell_engine.solver import Advice, Verdict, advise, solve, turning_point
from tests.support.games import WINS_DEAL_1, played

# On deal 3 the seventh of these moves loses the game, and on deal 1 the fourth.
LOSES_DEAL_3 = "4b 6a 7d 28 4c 67 37 15 38"
LOSES_DEAL_1 = "3a 6d 2b 5c"


def review(deal, moves, **limits):
    return turning_point(deal, Options(), read_moves(moves), **limits)


def test_advice_is_a_short_line_that_wins():
    game = played(2, "1a")
    advice = advise(game)
    assert (advice.verdict, advice.undos) == (Verdict.WINNABLE, None)
    assert game.play_all(advice.line).game.is_won
    assert len(advice.line) < len(solve(game).moves)


def test_a_lost_position_is_told_the_fewest_undos():
    assert advise(played(3, LOSES_DEAL_3)) == Advice(Verdict.UNWINNABLE, undos=3, fewest=True)
    assert solve(played(3, LOSES_DEAL_3 + " u u")).verdict is Verdict.UNWINNABLE
    assert solve(played(3, LOSES_DEAL_3 + " u u u")).verdict is Verdict.WINNABLE


def test_undos_past_an_undecided_position_are_not_called_the_fewest():
    advice = advise(played(3, LOSES_DEAL_3), cap=100)
    assert (advice.verdict, advice.fewest) == (Verdict.UNWINNABLE, False)
    assert solve(played(3, LOSES_DEAL_3 + " u" * advice.undos)).verdict is Verdict.WINNABLE


def test_no_undo_saves_an_unwinnable_deal():
    assert advise(played(781948, "1a 2b")) == Advice(Verdict.UNWINNABLE, undos=None, fewest=True)


def test_an_undecided_position_gets_no_advice():
    assert advise(played(781948, "1a"), cap=100) == Advice(Verdict.UNKNOWN)


def test_the_turning_point_is_the_move_that_lost_and_comes_with_one_that_wins():
    point = review(3, LOSES_DEAL_3)
    assert (point.step_index, str(point.played)) == (6, "37")
    assert point.before == played(3, "4b 6a 7d 28 4c 67")
    assert solve(point.before.play(point.better)).verdict is Verdict.WINNABLE


def test_an_unwon_game_is_judged_by_its_final_line_of_play():
    point = review(1, f"{LOSES_DEAL_1} restart 1a undo {LOSES_DEAL_1}")
    assert (point.step_index, str(point.played)) == (10, "5c")
    assert review(1, f"{LOSES_DEAL_1} undo") is None


def test_a_won_game_shows_the_last_slip_that_was_taken_back():
    point = review(1, f"{LOSES_DEAL_1} u u u u {LOSES_DEAL_1} restart 6a undo {WINS_DEAL_1}")
    assert (point.step_index, str(point.played)) == (11, "5c")


@pytest.mark.parametrize(
    ("deal", "moves"),
    [(1, WINS_DEAL_1), (1, "6a 6b"), (1, ""), (781948, "1a 2b")],
    ids=["a clean win", "still winnable", "no moves", "never winnable"],
)
def test_a_game_that_no_move_lost_has_no_turning_point(deal, moves):
    assert review(deal, moves) is None


def test_a_turning_point_that_is_not_proved_is_not_claimed():
    assert review(3, LOSES_DEAL_3, cap=100) is None


def test_a_turning_point_is_found_under_two_thousand_idle_moves():
    moves = "3a 6d 2b " + "ac ca " * 998 + "5c"
    assert review(1, moves).step_index == 1999
    assert advise(played(781948, "1a " + "ab ba " * 999)) == Advice(Verdict.UNWINNABLE, fewest=True)


def test_steps_that_do_not_replay_are_refused():
    with pytest.raises(IllegalMove):
        review(1, "undo")


def test_advice_for_a_fresh_deal_is_the_same_every_time():
    assert advise(Game.start(164, Options(cells=0))) == advise(Game.start(164, Options(cells=0)))

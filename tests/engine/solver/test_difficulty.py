from itertools import product

import pytest

from freecell_engine import Game, Options, Runs
from freecell_engine.solver import Difficulty, Verdict, fewest_cells, seeded_deal, sift, solve

FEWEST = {164: 0, 2: 1, 3: 2, 6: 3, 169: 4, 781948: None}


@pytest.mark.parametrize(("deal", "cells"), FEWEST.items())
def test_a_deal_is_graded_by_the_fewest_cells_that_win_it(deal, cells):
    assert fewest_cells(deal) == cells


@pytest.mark.parametrize(("runs", "auto"), list(product(Runs, [True, False])))
def test_the_grade_holds_under_either_run_limit_with_auto_or_without(runs, auto):
    for deal in (2, 3):
        enough, too_few = (Game.start(deal, Options(runs, auto, FEWEST[deal] - less)) for less in (0, 1))
        assert (solve(enough).verdict, solve(too_few).verdict) == (Verdict.WINNABLE, Verdict.UNWINNABLE)


def test_the_difficulties_cover_each_grade_once():
    assert [list(difficulty.cells) for difficulty in Difficulty] == [[0, 1], [2], [3], [4]]


def test_sifting_keeps_the_deals_of_a_difficulty():
    assert sift([164, 2, 3], Difficulty.EASY.cells) == [164, 2]
    assert sift([2, 3, 6], Difficulty.MEDIUM.cells) == [3]
    assert sift([2, 3, 781948], Difficulty.EXPERT.cells) == []


def test_a_seeded_deal_depends_on_the_seed_and_the_index_alone():
    deals = [seeded_deal(seed, index) for seed in (b"monday", b"tuesday") for index in range(3)]
    assert len(set(deals)) == 6
    assert deals[1] == seeded_deal(b"monday", 1)

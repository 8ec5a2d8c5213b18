import pytest

from freecell_engine.cards import Card
from freecell_engine.moves import Place
from freecell_engine.notation import read_moves
from freecell_engine.options import Dialect, Options, Runs
from freecell_engine.rules import IllegalMove, Reason, judge, legal_moves, send_up
from tests.support.games import cards, laid_out, played

LONG_RUN = "2D 9H 8S 7D 6C 5H"


def carried(board, move, **options):
    return judge(board, *read_moves(move), Options(**options)).cards


def refusal(board, move, **options):
    with pytest.raises(IllegalMove) as raised:
        carried(board, move, **options)
    return raised.value


@pytest.mark.parametrize(
    ("move", "reason", "facts"),
    [
        ("h1", Reason.BAD_SOURCE, {}),
        ("11", Reason.SAME_PLACE, {"place": Place.COLUMN_1}),
        ("b1", Reason.EMPTY_SOURCE, {"place": Place.CELL_B}),
        ("1c", Reason.NO_SUCH_CELL, {"place": Place.CELL_C, "limit": 2}),
        ("d1", Reason.NO_SUCH_CELL, {"place": Place.CELL_D, "limit": 2}),
        ("1a", Reason.CELL_TAKEN, {"card": Card.parse("6S"), "other": Card.parse("2H")}),
        ("1h", Reason.NOT_NEXT_HOME, {"card": Card.parse("6S"), "other": Card.parse("AS")}),
        ("12", Reason.DOES_NOT_FIT, {"card": Card.parse("6S"), "other": Card.parse("9C")}),
        ("72", Reason.DOES_NOT_FIT, {"card": Card.parse("8C"), "other": Card.parse("9C")}),
        ("32v2", Reason.WRONG_COUNT, {"count": 2, "limit": 1}),
        ("1bv2", Reason.WRONG_COUNT, {"count": 2, "limit": 1}),
    ],
)
def test_an_illegal_move_comes_with_its_facts(move, reason, facts):
    error = refusal(played(1, "3a", cells=2).board, move, cells=2)
    assert error.reason is reason
    assert {name: getattr(error, name) for name in facts} == facts


def test_any_cell_is_the_first_empty_one_until_they_are_full():
    assert played(1, "3a 1c 2 cell").board.cells == (*cards("2H 9C 6S"), None)
    assert refusal(played(1, "3a", cells=1).board, "1 cell").reason is Reason.CELLS_FULL


def test_onto_a_card_goes_the_part_of_the_run_that_fits():
    board = laid_out(LONG_RUN, "8C")
    assert carried(board, "12") == carried(board, "12v3") == cards("7D 6C 5H")


def test_a_run_over_the_limit_is_refused_with_the_numbers():
    board = laid_out(LONG_RUN, "9D", "", cells="QC QD QH -")
    error = refusal(board, "12")
    assert (error.reason, error.card) == (Reason.RUN_TOO_LONG, Card.parse("8S"))
    assert (error.count, error.free_cells, error.empty_columns, error.limit) == (4, 1, 1, 3)
    assert carried(board, "12", runs=Runs.DOUBLING) == cards("8S 7D 6C 5H")


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ({}, 3),
        ({"runs": Runs.DOUBLING}, 4),
        ({"dialect": Dialect.WINDOWS}, 2),
        ({"dialect": Dialect.FC_SOLVE}, 1),
    ],
)
def test_how_many_cards_go_to_an_empty_column_unasked(options, count):
    assert len(carried(laid_out(LONG_RUN, "", "", cells="QC QD QH -"), "12", **options)) == count


def test_a_count_to_an_empty_column_is_bound_by_the_run_and_by_the_limit():
    board = laid_out(LONG_RUN, "", cells="QC QD QH -")
    assert carried(board, "12v1") == cards("5H")
    assert refusal(board, "12v6").reason is Reason.WRONG_COUNT
    too_long = refusal(board, "12v3")
    assert (too_long.reason, too_long.empty_columns, too_long.limit) == (Reason.RUN_TOO_LONG, 0, 2)


def test_pointless_moves_are_legal():
    board = laid_out("9H 8S", "", cells="QC - - -")
    assert carried(board, "12") == cards("9H 8S")
    assert carried(board, "ab") == cards("QC")


def test_legal_moves_include_each_part_of_a_run():
    moves = legal_moves(laid_out("9H 8S 7D", "", "8C", cells="QC -"), Options(cells=2))
    assert [str(move) for move in moves if move.source is Place.COLUMN_1] == ["12", "12v1", "13", "1b"]


@pytest.mark.parametrize(
    ("home", "options", "lifted"),
    [
        ((0, 0, 0, 0), {}, "AH 2H"),
        ((2, 0, 0, 1), {}, "AH 2H"),
        ((2, 0, 0, 2), {}, "AH 2H 3H"),
        ((2, 0, 0, 2), {"auto": False}, "AH"),
        ((2, 0, 0, 2), {"dialect": Dialect.FC_SOLVE}, ""),
    ],
)
def test_a_card_goes_up_by_itself_once_nothing_could_be_placed_on_it(home, options, lifted):
    board, lifts = send_up(laid_out("4H 3H AH", cells="- 2H", home=home), Options(**options))
    assert tuple(lift.cards[0] for lift in lifts) == cards(lifted)
    assert board.cards_home == sum(home) + len(lifts)

import pytest

from freecell_engine.notation import AmbiguousMove, read_moves
from freecell_engine.solutions import UnreadableLine, read_solution
from tests.support.notation import FRENCH


@pytest.mark.parametrize(
    "text",
    [
        "3a 32 7b",
        "3a\r\n\r\n32\r7b\n",
        "#1 by A. Player\n3a 32 7b\nThanks for playing!",
        "FreeCell deal 1\nby A. Player\n=====\n3a 32\n7b",
        "-=-=-=-=-\n\n3a 32 7b \n\nThis game is solveable.\nTotal number of states checked is 96.",
        "1. 3a\n2) 32\n  27.7b",
        "\ufeff1. 3a\n32.\n3. 7b.",
        "```text\n3a 32\n7b\n```",
        "Donne 1\ncolonne 3 vers a\n3 à 2\n7b",
    ],
)
def test_titles_banners_and_move_numbers_are_skipped(text):
    assert read_solution(text, FRENCH).steps == read_moves("3a 32 7b")


def test_steps_and_titles_know_their_lines():
    solution = read_solution("Deal 1\n```\n3a 32\n\n7b\n```\nThe end")
    assert (solution.lines, solution.titles) == ((3, 3, 5), (1, 7))


def test_a_file_of_titles_holds_no_moves():
    solution = read_solution("I could not solve this game.\nTotal number of states checked is 9.")
    assert (solution.steps, solution.titles) == ((), (1, 2))


@pytest.mark.parametrize(
    ("text", "line", "piece"),
    [
        ("3a\nnow the hard part\n32", 2, "now"),
        ("Deal 1\r\n\r\n3a 3z", 3, "3z"),
        ("9a 32\n7b", 1, "9a"),
        ("3a\na9 7b", 2, "a9"),
        ("3a\naz 7b", 2, "az"),
        ("3a\ncol 9 a", 2, "col 9"),
        ("3a\nundo 3", 2, "3"),
        ("3a\n69 moves", 2, "69"),
        ("11. 3a 12. 32", 1, "12."),
    ],
)
def test_a_slip_is_never_taken_for_a_title(text, line, piece):
    with pytest.raises(UnreadableLine) as raised:
        read_solution(text)
    assert (raised.value.line, raised.value.error.text) == (line, piece)


def test_an_ambiguous_line_is_an_error_too():
    with pytest.raises(UnreadableLine, match="line 2") as raised:
        read_solution("3a\nc1 c2 c4")
    assert isinstance(raised.value.error, AmbiguousMove)


def test_a_file_of_one_line_is_read_as_a_message():
    assert read_solution("undo 3\n").steps == read_moves("u u u")

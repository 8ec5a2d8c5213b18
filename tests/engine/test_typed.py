import pytest

from freecell_engine.typed import tidy, unaccented


@pytest.mark.parametrize(
    "text",
    ["Resign.", " ||resign|| ", "`RESIGN`.", "\ufeffre\u200bsign\r\n", "```\nresign\n```", "ｒesign。"],
)
def test_tidy_leaves_the_bare_word(text):
    assert tidy(text) == "resign"


def test_tidy_keeps_accents_and_line_breaks():
    assert tidy("3\u00a0A\u0300  5\r\n27") == "3 à 5\n27"


def test_accents_go_whether_composed_or_not():
    assert unaccented("arrêté") == unaccented("arre\u0302te\u0301") == "arrete"

import pytest
from PIL import Image, ImageChops

from freecell_render import Theme
from freecell_render.charts import Series, race_chart, times_chart
from freecell_render.theme import COLOURS
from tests.support.pictures import HOSTILE_NAMES, area, changed, opened

FAST = ((20, 4), (60, 20), (100, 52))
SLOW = ((40, 2), (130, 13), (200, 26))
LEGEND_TOP = 492


def race(*series, theme=Theme.CLASSIC):
    return opened(race_chart(series, title="Cards home", theme=theme))


def gold(picture):
    """A mask of the winner's line, or of the best time."""
    return changed(picture, Image.new("RGB", picture.size, (255, 206, 52)), by=12).point(
        lambda level: 255 - level
    )


@pytest.mark.parametrize("theme", Theme)
def test_the_winners_line_reaches_the_top_at_the_winning_time(theme):
    line = gold(race(Series("Ada", FAST), Series("Bo", SLOW), theme=theme).crop((0, 0, 800, 450)))
    left, top, right, bottom = line.getbbox()
    # Half way along an axis that runs from 65 to 756, plus the marker's radius.
    assert right == pytest.approx((65 + 756) / 2 + 17, abs=4)
    assert (left, top, bottom) == pytest.approx((65, 92 - 17, 442), abs=4)


def test_a_line_holds_its_level_until_the_next_card():
    line = gold(race(Series("Ada", ((50, 26), (100, 52)))))
    assert [line.crop((x, 120, x + 1, 450)).getbbox()[1] + 120 for x in (450, 700)] == pytest.approx(
        [264] * 2, abs=2
    )


def test_the_eight_lines_differ_in_greyscale():
    legend = race(*[Series("", FAST)] * 8).convert("L")
    samples = [legend.crop((x, y - 2, x + 50, y + 2)) for x in (20, 420) for y in range(516, 650, 44)]
    for index, sample in enumerate(samples):
        assert all(area(changed(sample, other, by=40)) > 20 for other in samples[:index])


def test_a_race_of_fifty_shows_the_first_eight():
    players = [Series(f"Player {n}", ((10 + n, 20), (100 + 9 * n, 52))) for n in range(50)]
    assert race(*players) == race(*players[:8]) != race(*players[:7])


def test_hostile_names_stay_in_their_own_legend_entries():
    hostile = race(*(Series(name, FAST) for name in HOSTILE_NAMES))
    difference = changed(hostile, race(*[Series("", FAST)] * 8), by=40)
    names = [difference.crop((x, LEGEND_TOP, x + 276, hostile.height)) for x in (118, 518)]
    assert area(difference) == sum(map(area, names)) > 0


def test_characters_that_the_font_lacks_leave_no_boxes():
    assert race(Series("😀Ada漢字", FAST)) == race(Series("Ada", FAST))


@pytest.mark.parametrize("series", [(), (Series("Idle", ()),) * 8, (Series("Away", ((10**7, 1),)),)])
def test_a_race_with_little_to_show_still_has_its_chart(series):
    picture = race(*series)
    assert area(changed(picture, Image.new("RGB", picture.size, COLOURS[Theme.CLASSIC].shelf), by=100)) > 2000


@pytest.mark.parametrize(
    ("seconds", "across"),
    [
        ([200], 1 / 2),
        ([90, 300, 200], 1 / 6),
        ([300, 200, 90], 5 / 6),
        ([300] * 150 + [90] + [200] * 149, 1 / 2),
    ],
)
def test_the_best_time_is_marked_where_it_came(seconds, across):
    left, _, right, _ = gold(opened(times_chart(seconds, title="Times", theme=Theme.DARK))).getbbox()
    assert (left + right) / 2 == pytest.approx(88 + across * (756 - 88), abs=6)


def test_no_times_mark_no_best():
    assert gold(opened(times_chart([], title="Times"))).getbbox() is None


def test_a_long_title_stays_on_its_line():
    titled, bare = (opened(times_chart([0], title=title)) for title in ("Wide\n" * 99, ""))
    _, _, right, bottom = ImageChops.difference(titled, bare).convert("L").point(lambda v: v > 40).getbbox()
    assert right <= 780
    assert bottom <= 60

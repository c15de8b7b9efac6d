import pytest

from fd.balance.results import LevelRating
from gui import click, field, keys, type_into
from libraries import TEXT, five_games, game, save_all


@pytest.fixture
def window(new_window, tmp_path):
    (tmp_path / "night.course.toml").write_text(TEXT)
    return new_window(tmp_path / "night.course.toml")


def show_ratings(window, qtbot, *ratings):
    live = window.edit.ratings
    live.ratings = {n: LevelRating(n, r, (r - 2, r + 2)) for n, r in enumerate(ratings, 1)}
    live.stale.clear()
    window.edit.views.setCurrentWidget(window.edit.balance)
    page = window.edit.balance.pages.ratings
    qtbot.waitUntil(lambda: not window.preferences.library.busy, timeout=60_000)
    return page


def test_without_peoples_games_the_view_has_nothing_more(window, qtbot, tmp_path):
    bots = save_all(tmp_path / "bots", a=game(1, "lose", origin="bot"), b=game(1, hinted=True))
    window.preferences.library.add_sources([bots])
    page = show_ratings(window, qtbot, 10, 10, 10)
    assert len(window.preferences.library.entries) == 2
    assert not any(
        each.isVisible() for each in (page.people_lane, page.agreement, page.why.by_people)
    )


def test_a_level_that_people_lose_against_its_rating_is_called_out(window, qtbot, tmp_path):
    games = {f"g{day}": game(day, "lose", day=day, player="Aoi") for day in range(12)}
    games |= {f"late{day}": game(day, start=3, day=day, player="Aoi") for day in range(6)}
    window.preferences.library.add_sources([save_all(tmp_path / "sent", **games)])
    page = show_ratings(window, qtbot, 50, 10, 55)
    qtbot.waitUntil(lambda: page.people.games == 18)
    assert page.agreement.text() == "People find level 2 harder than the bot does."
    click(page.people_lane)
    assert list(window.documents.current.selection) == [1]
    assert "first try 0 times in 12" in page.why.by_people.text()
    assert page.why.peoples_causes.pairs == [("Ran out of time", "12")]
    type_into(field(window, "gravity"), "1/10")
    qtbot.waitUntil(lambda: list(page.people.levels) == [1, 3])
    assert "harder" not in page.agreement.text()


def test_a_persons_loss_opens_in_the_inspector(window, qtbot, tmp_path):
    window.preferences.library.add_sources([five_games(tmp_path / "sent")])
    page = show_ratings(window, qtbot, 10, 10, 10)
    window.documents.current.select([1])
    qtbot.waitUntil(page.why.watch_people.isVisible)
    assert page.agreement.text() == "Nothing in 4 games by people contradicts the ratings."
    click(page.why.watch_people)
    inspection = window.inspect.inspection
    assert (inspection.path.stem, inspection.game.status) == ("early", "timed-out")


def test_retest_takes_in_testers_games_and_a_bad_one_stops_nothing(window, qtbot, tmp_path, home):
    window.preferences.library.add_sources([five_games(tmp_path / "sent")])
    own = save_all(home / "replays", cut=game(1, origin="playtest", day=9)) / "cut.fdreplay"
    own.write_bytes(own.read_bytes()[:-40])
    window.documents.current.select([2])
    type_into(field(window, "gravity"), "1/10")
    keys("Ctrl+Shift+B")
    qtbot.waitUntil(lambda: not window.edit.jobs.busy, timeout=60_000)
    listed = window.edit.playtests.list
    rows = [listed.topLevelItem(n) for n in range(listed.topLevelItemCount())]
    assert [(row.text(6), row.text(1)[:20]) for row in rows] == [
        ("", "it cannot be read: t"),
        ("Bram", "differs from level 3"),
        ("Bram", "unchanged"),
        ("Aoi", "unchanged"),
        ("Aoi", "differs from level 3"),
    ]


def test_retest_waits_for_games_that_are_not_listed_yet(window, qtbot, tmp_path):
    window.preferences.library.add_sources([five_games(tmp_path / "sent")])
    keys("Ctrl+Shift+B")
    qtbot.waitUntil(lambda: len(window.edit.playtests.retests) == 4, timeout=20_000)

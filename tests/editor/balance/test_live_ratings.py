"""Ratings that keep themselves up to date, in the level table and in Play."""

import os

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

import fd
from balancing import FAST, USUAL, short_text, wait_for_ratings, wait_until
from editor.document.document import Document
from gui import click, field, keys, type_into

QUICK = "goal = { pieces = 2 }"


def tip_of_rating(window, row):
    handles = window.edit.table.handles
    point = QPoint(handles.width() - 10, handles.sectionViewportPosition(row) + 5)
    QApplication.sendEvent(handles.viewport(), QHelpEvent(QEvent.Type.ToolTip, point, point))
    return QToolTip.text()


def test_the_table_shows_ratings_and_an_edit_refreshes_only_what_it_touches(balancing, qtbot):
    window = balancing(QUICK, FAST, QUICK, f'{QUICK}\nboard = ""', defaults=USUAL)
    live, handles = window.edit.ratings, window.edit.table.handles
    unrated = handles.grab().toImage()
    wait_for_ratings(qtbot, live)
    assert [live.fresh(n) for n in (1, 2, 3, 4)] == fd.rate(window.documents.current.course)
    assert handles.grab().toImage() != unrated
    assert f"Rating {live.fresh(2).words}" in tip_of_rating(window, 1)

    before, were_stale = dict(live.ratings), set()
    live.changed.connect(lambda: were_stale.update(live.stale))
    window.documents.current.select([1])
    type_into(field(window, "gravity"), "1/60")
    assert "before the last edit" in tip_of_rating(window, 1)
    wait_for_ratings(qtbot, live)
    assert (were_stale, live.fresh(2).rating) == ({2, 3}, 0)
    keys("Ctrl+Z")
    wait_for_ratings(qtbot, live)
    assert live.ratings == before


def test_another_course_never_shows_this_ones_ratings_and_errors_stop_them(balancing, qtbot):
    window = balancing(FAST)
    live = window.edit.ratings
    wait_for_ratings(qtbot, live)
    window.documents.add(Document(short_text(QUICK)))
    assert live.ratings == {}
    wait_for_ratings(qtbot, live)
    keys("F4")
    window.documents.current.set_values("Break", {("levels", 0, "repeat"): False})
    assert (live.fresh(1), live.is_at_work) == (None, False)
    assert "Mend the course's errors" in window.edit.balance.pages.ratings.status.text()


def test_with_the_setting_off_only_the_rate_button_plays_and_its_ratings_are_kept(balancing, qtbot):
    window = balancing(FAST)
    window.preferences.store.update(rate_in_background=False)
    window.edit.views.setCurrentWidget(window.edit.balance)
    page, live = window.edit.balance.pages.ratings, window.edit.ratings
    qtbot.wait(200)
    assert (live.ratings, page.status.text()) == ({}, "1 level to rate.")
    click(page.rate)
    wait_for_ratings(qtbot, live)
    assert not page.rate.isVisible()
    next_start = balancing(FAST, name="b.course.toml")
    wait_until(qtbot, lambda: next_start.edit.ratings.ratings)
    assert next_start.edit.ratings.ratings == live.ratings


def test_the_bot_rests_during_a_playtest(balancing, qtbot):
    window = balancing(QUICK)
    live = window.edit.ratings
    wait_for_ratings(qtbot, live)
    keys("F5")
    window.documents.current.set_values("Edit", {("levels", 0, "gravity"): 2})
    qtbot.wait(1000)
    assert live.stale == {1}
    window.edit.playtest.leave()
    wait_for_ratings(qtbot, live)


def test_a_dead_worker_is_reported_and_rating_can_start_again(balancing, qtbot):
    window = balancing(QUICK)
    live = window.edit.ratings
    wait_for_ratings(qtbot, live)
    with window.preferences.workers.borrowed() as pool:
        wait_until(qtbot, pool.submit(os._exit, 1).done)
    window.documents.current.set_values("Edit", {("levels", 0, "gravity"): 2})
    window.edit.views.setCurrentWidget(window.edit.balance)
    page = window.edit.balance.pages.ratings
    wait_until(qtbot, lambda: "a worker died" in page.status.text())
    click(page.rate)
    wait_for_ratings(qtbot, live)


def test_a_courses_card_in_play_draws_its_ratings(balancing, qtbot, home):
    (home / "courses").mkdir(parents=True)
    puzzle = 'sequence = "I"\nrepeat = false'
    (home / "courses" / "mine.toml").write_text(short_text(QUICK, FAST, puzzle))
    window = balancing(QUICK)
    keys("Ctrl+2")
    menu = window.play.menu
    menu.tree.setCurrentItem(menu.items["mine.toml"])
    assert menu.card.difficulty.text() == "Difficulty: the bot has rated 0 of 3 levels…"
    wait_for_ratings(qtbot, menu.ratings)
    hard = menu.ratings.fresh(2).rating
    assert menu.card.difficulty.text() == (
        f"Difficulty by level: 0 to {hard:.0f}, on a scale of 100; 1 puzzle"
    )
    image, blue = menu.card.bars.grab().toImage(), window.preferences.appearance.theme.series[0]
    tallest = max(
        sum(image.pixelColor(x, y).name() == blue for y in range(image.height()))
        for x in range(0, image.width(), 4)
    )
    assert abs(100 * tallest / image.height() - hard) < 5
    across = [x for x in range(image.width()) if image.pixelColor(x, image.height() - 9) == blue]
    assert across[0] < image.width() / 2 < across[-1]

"""The Balance view, used as an author would."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from balancing import FAST, wait_for_ratings, wait_until
from editor.balance.shape_dialog import ShapeDialog
from fd.balance.targets import points_of
from gui import click, dialog, drag, field, keys, type_into

QUICK = "goal = { pieces = 2 }"


def ratings_page(window, qtbot):
    window.edit.views.setCurrentWidget(window.edit.balance)
    qtbot.wait(50)
    return window.edit.balance.pages.ratings


def spot(chart, level, rating):
    return chart.mapFromScene(chart.plot.vb.mapViewToScene(QPointF(level, rating)))


def test_it_takes_the_room_of_the_curves_lists_and_field_and_gives_it_back(editing, qtbot):
    window = editing("", "")
    window.resize(1280, 720)
    edit = window.edit
    edit.load_curves()
    qtbot.wait(50)
    panels = (edit.views, edit.curves, edit.lists, edit.painter, edit.properties)
    before = [each.size() for each in panels]
    ratings_page(window, qtbot)
    assert [each.isVisible() for each in panels] == [True, False, False, False, True]
    assert edit.views.width() > 880
    assert edit.views.height() > 600
    keys("F5", "Esc", "Q")
    assert (edit.balance.isVisible(), edit.painter.isVisible()) == (True, False)
    keys("Ctrl+U")
    qtbot.wait(50)
    assert [each.size() for each in panels] == before


def test_the_target_is_drawn_dragged_and_removed_each_as_one_undo_step(editing, qtbot):
    window = editing(*[""] * 9)
    window.resize(1280, 720)
    page, document = ratings_page(window, qtbot), window.documents.current
    chart, view = page.chart, page.chart.viewport()
    drag(view, spot(chart, 2, 50), spot(chart, 3, 50), spot(chart, 4, 50))
    assert (document.selection, points_of(document.course)) == ((1, 2, 3), {})

    click(page.pen)
    drag(view, *(spot(chart, *at) for at in ((1, 10), (2, 20), (5, 50), (7, 30), (9, 90))))
    assert points_of(document.course) == {1: 10, 5: 50, 7: 30, 9: 90}
    click(view, spot(chart, 8, 5))
    assert (document.selection, document.history.count()) == ((7,), 1)
    click(page.pen)
    click(view, spot(chart, 3, 5))
    drag(view, spot(chart, 5, 50), spot(chart, 5, 60), spot(chart, 5.7, 70))
    QTest.mouseClick(view, Qt.MouseButton.RightButton, pos=spot(chart, 7, 30))
    assert points_of(document.course) == {1: 10, 3: 5, 5: 70, 9: 90}
    assert (document.history.count(), document.course.format) == (4, 2)
    assert "target_rating = 70" in document.source.text
    page.clear_target.trigger()
    assert (points_of(document.course), page.tune.isEnabled()) == ({}, False)
    click(page.pen)
    window.edit.show_tuning()
    assert (page.pen.isChecked(), chart.is_drawing) == (False, False)


def test_a_shape_covers_the_selection_and_the_form_types_a_point(editing, qtbot):
    window = editing("target_rating = 5", "", "", "target_rating = 9", "")
    page, document = ratings_page(window, qtbot), window.documents.current
    window.edit.properties.reveal(("levels", 0, "target_rating"))
    type_into(field(window, "target_rating"), "7")
    type_into(field(window, "pinned"), "lock, goal")
    document.select([2, 3, 4])
    page.pick_shape.trigger()
    shape = dialog(window, ShapeDialog)
    shape.first.setValue(20)
    shape.last.setValue(60)
    shape.shape.setCurrentText("Gentle start")
    click(shape.apply)
    assert points_of(document.course) == {1: 7, 3: 20, 4: 30, 5: 60}
    assert document.course.levels[0].pinned == ("lock", "goal")


def test_it_says_why_the_selected_level_is_hard_and_shows_a_failure(balancing, qtbot):
    window = balancing(QUICK, 'name = "<b>Rush</b>"\ntime_limit = "12s"\ntarget_rating = 5')
    page = ratings_page(window, qtbot)
    why = page.why
    wait_for_ratings(qtbot, window.edit.ratings)
    assert (page.status.text(), why.watch.isEnabled()) == ("Off target: 1 of 1 level.", False)
    click(page.chart.viewport(), spot(page.chart, 2, 90))
    rating = window.edit.ratings.fresh(2)
    assert (why.title.text(), why.verdict.text()) == (
        "Level 2: <b>Rush</b>",
        f"Rating {rating.words}, target 5",
    )
    wait_until(qtbot, lambda: why.factors.pairs[0][1])
    # A layout shows its new labels only on the next turn of the event loop.
    qtbot.wait(1)
    shown = [each.text() for each in why.findChildren(QLabel) if each.isVisible()]
    assert {"Time limit 12 s", f"+{rating.rating:.0f} or more", "Ran out of time"} <= set(shown)
    with qtbot.waitSignal(why.inspect_requested, timeout=60_000):
        click(why.watch)
    wait_until(qtbot, lambda: window.inspect.inspection)
    game = window.inspect.inspection.game
    assert (window.inspect.isVisible(), game.level, game.status) == (True, 2, "timed-out")


def test_a_proposal_is_applied_as_one_undo_step_that_keeps_comments_and_pins(balancing, qtbot):
    window = balancing(f"{FAST}  # tight\ntarget_rating = 38", f"{FAST}\ntarget_rating = 38")
    page, document = ratings_page(window, qtbot), window.documents.current
    document.select([1])
    click(page.why.pin, page.why.pin.rect().topLeft() + QPointF(8, 8).toPoint())
    text, steps = document.source.text, document.history.count()
    click(page.tune)
    tuning = window.edit.balance.pages.tuning
    click(tuning.propose)
    wait_until(qtbot, tuning.apply.isVisible)
    rows = [tuning.table.figures.row(index) for index in range(2)]
    assert [row["level"] for row in rows] == [2, 1]
    assert (rows[0]["changes"], "Misses" in rows[1]["changes"]) == ("Misses: it is pinned", False)
    table, one_line = tuning.table, tuning.table.rowHeight(1)
    table.setFixedWidth(table.columnViewportPosition(4) + 80)
    qtbot.waitUntil(lambda: table.rowHeight(1) > one_line)
    assert [line.name() for line in tuning.chart.plot.listDataItems()] == [
        "Target",
        "Before",
        "After",
    ]
    assert document.source.text == text

    document.set_values("Edit", {("levels", 0, "gravity"): 5})
    assert (tuning.apply.isEnabled(), "edited since" in tuning.summary.text()) == (False, True)
    document.history.undo()
    click(tuning.apply)
    first, second = document.course.levels
    assert (first.delays.lock > 18, second.delays.lock) == (True, 18)
    assert ("# tight" in document.source.text, document.history.count()) == (True, steps + 1)
    assert tuning.summary.text().startswith("Applied")
    wait_for_ratings(qtbot, window.edit.ratings)
    assert window.edit.ratings.fresh(1) == tuning.proposals.result.levels[0].after
    keys("Ctrl+Z")
    assert document.source.text == text


def test_the_whole_course_page_says_how_far_each_skill_gets(editing, qtbot):
    window = editing(QUICK, "time_limit = 30", QUICK, defaults="")
    ratings_page(window, qtbot)
    pages = window.edit.balance.pages
    page = pages.survival
    pages.setCurrentWidget(page)
    page.runs.setValue(2)
    click(page.run)
    wait_until(qtbot, page.table.isVisible)
    assert page.chart.plot.listDataItems()[0].yData.tolist() == [100, 0, 0]
    page.measure.setCurrentIndex(1)
    assert page.chart.plot.listDataItems()[0].yData.tolist() == [100, 0]
    for index, words in ((1, "0% of the 2 who reach it"), (2, "none reach it")):
        window.documents.current.select([index])
        assert page.table.figures.row(6)[f"clear level {index + 1}"] == words
    window.documents.current.set_values("Rename", {("levels", 0, "name"): "New"})
    assert page.status.text() == ""
    window.documents.current.set_values("Edit", {("levels", 0, "gravity"): 1})
    assert page.status.text() == "Edited since. Run again."

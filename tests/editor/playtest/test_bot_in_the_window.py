from PySide6.QtCore import QPointF

from editor.document.document import Document
from games import board, course_text, own_piece
from gui import click, field, keys, run_frames, type_into

EASY = 'gravity = "1/30"\ngoal = { lines = 2 }'


def click_first_row(view):
    click(view.viewport(), view.visualRect(view.model().index(0, 0)).center())


def test_the_report_fills_in_calls_out_a_level_and_opens_its_failure(editing, qtbot):
    window = editing(EASY, "gravity = 20\ndelays = { lock = 2, das = 1 }")
    bot = window.edit.bot
    bot.runs.setValue(3)
    keys("Ctrl+B")
    qtbot.waitUntil(lambda: not bot.jobs.busy, timeout=60_000)
    assert (len(bot.results), bot.summary.text()) == (4, "Level 2: nobody cleared it.")
    qtbot.wait(50)
    canvas = window.edit.balance.pages.clear_rates
    plot = canvas.plot
    for level in (2, 1):
        beside_the_points = plot.vb.mapViewToScene(QPointF(level + 0.3, 50))
        click(canvas.viewport(), canvas.mapFromScene(beside_the_points))
        assert window.documents.current.selection == (level - 1,)
    type_into(field(window, "gravity"), "1")
    assert bot.is_stale
    with qtbot.waitSignal(bot.inspect_requested, timeout=30_000):
        click_first_row(bot.table)
    game = window.inspect.inspection.game
    assert (window.inspect.isVisible(), game.level, game.status) == (True, 2, "topped-out")


def test_a_changed_piece_makes_the_report_stale(editing, qtbot):
    window = editing(EASY, head=own_piece("U", "XX"))
    bot = window.edit.bot
    bot.runs.setValue(1)
    keys("Ctrl+B")
    qtbot.waitUntil(lambda: not bot.jobs.busy, timeout=60_000)
    window.documents.current.set_values("Rename", {("title",): "Other"})
    assert not bot.is_stale
    window.documents.current.set_values("Paint", {("pieces", 0, "shape"): "XXX"})
    assert bot.summary.text() == "Edited since. Run again."


def test_a_retest_is_a_click_from_the_comparison(editing, qtbot):
    window = editing('gravity = "1/30"')
    keys("F5")
    run_frames(window.edit.playtest.session, 40)
    keys("Esc", "Q")
    listed = window.edit.playtests.list
    for verdict in ("unchanged", "differs from level 1, frame 10 (the piece)"):
        keys("Ctrl+Shift+B")
        qtbot.waitUntil(lambda: not window.edit.jobs.busy)
        assert listed.topLevelItem(0).text(1).startswith(verdict)
        type_into(field(window, "gravity"), "1/10")
    click_first_row(listed)
    assert (window.inspect.inspection.frame, window.inspect.panels.comparison.view.isVisible()) == (
        10,
        True,
    )


def test_reach_is_drawn_on_the_board(editing, qtbot):
    painter = editing("gravity = 20\n" + board(*["..X......."] * 4)).edit.painter
    painter.reach.setCurrentText("Reach: O")
    with qtbot.waitSignal(painter.canvas.reach.ready, timeout=30_000):
        painter.reach.activated.emit(painter.reach.currentIndex())
    image, layout = painter.canvas.grab().toImage(), painter.canvas.scene_layout()
    cut_off, reached = (image.pixelColor(layout.cell_rect(x, 0).center()) for x in (0, 8))
    assert (cut_off.red() > cut_off.green(), reached.green() > 2 * reached.red()) == (True, True)


def test_a_skill_plays_beside_the_named_profiles(editing, qtbot):
    window = editing(EASY)
    bot = window.edit.bot
    bot.runs.setValue(1)
    bot.skill.setValue(42)
    keys("Ctrl+B")
    qtbot.waitUntil(lambda: not bot.jobs.busy, timeout=60_000)
    curves = window.edit.balance.pages.clear_rates.plot.listDataItems()
    assert [each.name() for each in curves if each.name()] == ["novice", "42", "skilled"]


def test_each_course_keeps_its_report_and_a_running_one_goes_on(editing, qtbot):
    window = editing(EASY, EASY)
    documents, bot, first = window.documents, window.edit.bot, window.documents.current
    bot.runs.setValue(1)
    keys("Ctrl+B")
    running = bot.jobs
    documents.add(Document(course_text(EASY)))
    assert (running.busy, running.isVisible(), bot.results) == (True, False, [])
    keys("Ctrl+B")
    qtbot.waitUntil(lambda: not (running.busy or bot.jobs.busy), timeout=60_000)
    assert bot.table.model().rowCount() == 2
    second = documents.current
    documents.bring_to_front(first)
    assert (bot.table.model().rowCount(), bot.table.isVisible(), bot.is_stale) == (4, True, False)
    assert window.edit.balance.pages.clear_rates.plot.listDataItems()[0].xData.tolist() == [1, 2]
    keys("Ctrl+B")
    documents.remove(first)
    assert (running.busy, documents.current, len(bot.results)) == (False, second, 2)


def test_a_retest_outlasts_a_look_at_another_course_and_a_save(editing, qtbot):
    window = editing('gravity = "1/30"')
    documents, first, listed = (
        window.documents,
        window.documents.current,
        window.edit.playtests.list,
    )
    keys("F5")
    run_frames(window.edit.playtest.session, 40)
    keys("Esc", "Q", "Ctrl+Shift+B")
    documents.add(Document(course_text()))
    qtbot.waitUntil(lambda: not window.edit.jobs.busy)
    assert listed.topLevelItemCount() == 0
    documents.bring_to_front(first)
    first.save(first.storage.file)
    assert listed.topLevelItem(0).text(1) == "unchanged"
    type_into(field(window, "gravity"), "1/10")
    assert listed.topLevelItem(0).text(1) == "not retested"
    first.history.undo()
    assert listed.topLevelItem(0).text(1) == "unchanged"

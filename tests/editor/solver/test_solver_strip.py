import threading

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication

from editor.solver import answers
from editor.solver.solve_dialog import SolveDialog
from games import board
from gui import back_to, click, click_cell, dialog, drag, field, keys, type_into
from solving_window import GAP, puzzle, settle

UPRIGHT_I = "I e1 e2 e3 e4"


def problems(window):
    return [problem.message for problem in window.documents.current.problems]


def marked(window):
    return [level.solution for level in window.documents.current.course.levels]


def paint(window, cell, button=Qt.MouseButton.LeftButton):
    canvas = window.edit.painter.canvas
    drag(canvas, canvas.scene_layout().cell_rect(*cell).center(), button=button)


def look(window):
    """Return a picture of the field, with the pointer off it."""
    canvas = window.edit.painter.canvas
    QApplication.sendEvent(canvas, QEvent(QEvent.Type.Leave))
    return canvas.grab().toImage()


def colour_at(window, picture, cell):
    return picture.pixel(window.edit.painter.canvas.scene_layout().cell_rect(*cell).center())


@pytest.fixture
def searches(monkeypatch):
    """The level of each search that is started. They wait for as long as `gate` is closed."""

    class Searches(list):
        gate = threading.Event()

    started, solve_level = Searches(), answers.solve_level
    started.gate.set()

    def watched(course, level, **options):
        started.append(level)
        while not started.gate.wait(0.002):
            options["progress"](0)
        return solve_level(course, level, **options)

    monkeypatch.setattr(answers, "solve_level", watched)
    return started


def test_only_a_puzzle_has_the_strip(solved):
    window, strip = solved("", puzzle("J"))
    assert not strip.isVisible()
    click_cell(window.edit.table, 1, 0)
    assert strip.isVisible()
    assert strip.verdict.text() == "Solvable in 1 piece, 2 ways"


def test_each_solution_is_drawn_in_turn_and_can_be_hidden(solved):
    window, strip = solved(puzzle("J"))
    first, cells = look(window), strip.browser.page.pieces[0].cells
    keys("Ctrl+]")
    assert strip.browser.place.text() == "2 of 2"
    assert look(window) != first
    keys("Ctrl+]")
    assert look(window) == first
    click(strip.draw_button)
    hidden = look(window)
    assert colour_at(window, hidden, (4, 0)) != colour_at(window, first, (4, 0))
    assert (4, 0) in cells
    assert colour_at(window, hidden, (0, 0)) == colour_at(window, first, (0, 0))


def test_painting_drops_the_answer_at_once_and_undo_brings_it_back(solved, searches, qtbot):
    window, strip = solved(puzzle("I"))
    canvas = window.edit.painter.canvas
    size = canvas.size()
    searches.gate.clear()
    # Through the solution's own piece.
    paint(window, (4, 1))
    assert (strip.verdict.text(), canvas.solution_page) == ("Solving…", None)
    searches.gate.set()
    settle(window, qtbot)
    assert strip.verdict.text() == "Unsolvable"
    assert canvas.size() == size
    searches.clear()
    keys("Ctrl+Z")
    assert (strip.verdict.text(), problems(window)) == ("Solvable in 1 piece, 1 way", [])
    type_into(field(window, "name"), "Renamed")
    settle(window, qtbot)
    assert searches == []


def test_a_search_that_an_edit_has_outdated_is_never_shown(solved, searches, qtbot):
    window, strip = solved(puzzle("I"))
    searches.clear()
    searches.gate.clear()
    type_into(field(window, "sequence"), "O")
    qtbot.waitUntil(lambda: searches == [1])
    type_into(field(window, "sequence"), "T")
    said = set()
    strip.answers.changed.connect(lambda: said.add(strip.verdict.text()))
    searches.gate.set()
    settle(window, qtbot)
    assert said == {"Solvable in 1 piece, 3 ways"}


def test_the_rules_are_part_of_the_question(solved, qtbot):
    window, strip = solved(puzzle("OI", "piece_limit = 1"))
    assert strip.verdict.text() == "Unsolvable"
    window.documents.current.set_values("Hold", {("rules", "hold"): True})
    settle(window, qtbot)
    assert (strip.verdict.text(), strip.note.text()) == ("Solvable in 1 piece, 1 way", "hold I")


def test_every_unsolvable_puzzle_is_a_warning_on_its_line(solved, qtbot):
    window, _ = solved(puzzle("I"), puzzle("O"), puzzle("J"))
    document, listed = window.documents.current, window.edit.problems
    (warning,) = document.problems
    assert (warning.severity, warning.line) == ("warning", document.source.line_of(("levels", 1)))
    assert window.edit.lists.tabText(0) == "Problems (1)"
    assert listed.item(0).text().startswith("Level 2: it is unsolvable")
    click(listed.viewport(), listed.visualItemRect(listed.item(0)).center())
    strip = settle(window, qtbot)
    assert strip.verdict.text() == "Unsolvable"
    assert strip.note.text().startswith("Nearest miss: ")
    assert [piece.kind for piece in window.edit.painter.canvas.solution_page.pieces] == ["O"]
    assert not strip.mark.isEnabled()


def test_the_selected_level_is_solved_first(solved, searches, qtbot):
    window, _ = solved(puzzle("I"), puzzle("S"), puzzle("J"))
    window.documents.current.select([2])
    searches.clear()
    window.documents.current.set_values("Hold", {("rules", "hold"): True})
    settle(window, qtbot)
    assert list(dict.fromkeys(searches)) == [3, 1, 2]


def test_marking_is_one_undo_step_and_warns_of_the_other_way(solved, qtbot):
    window, strip = solved(puzzle("J"))
    keys("Ctrl+]")
    chosen = strip.browser.solution.notation
    click(strip.mark_button)
    settle(window, qtbot)
    assert (marked(window), window.documents.current.history.count()) == ([chosen], 1)
    assert (strip.browser.solution.notation, strip.mark.isChecked()) == (chosen, True)
    assert problems(window) == [
        "level 1, solution: there is another solution than the intended one"
    ]
    click(strip.remedies[strip.offender])
    assert strip.browser.solution.notation != chosen
    assert not strip.mark.isChecked()
    keys("Ctrl+]")
    click(strip.mark_button)
    assert (marked(window), problems(window)) == ([""], [])


def test_a_click_on_the_warning_of_a_shorter_way_shows_it(solved):
    roofed = ("XXXXXXXX..", "XXXXXXXX..")
    longer = 'solution = "O a3 b3 a4 b4, O i1 j1 i2 j2"'
    window, strip = solved(puzzle("OO", longer, roofed))
    assert (strip.browser.solution.pieces, strip.mark.isChecked()) == (2, True)
    assert strip.note.text() == "A shorter way: 1 piece, not 2"
    listed = window.edit.problems
    click(listed.viewport(), listed.visualItemRect(listed.item(0)).center())
    assert strip.browser.solution.notation == "O i1 j1 i2 j2"


def test_an_intended_solution_that_an_edit_breaks_can_be_unmarked(solved, qtbot):
    window, strip = solved(puzzle("I", f'solution = "{UPRIGHT_I}"'))
    assert (problems(window), strip.mark.isChecked()) == ([], True)
    window.edit.painter.mirror.trigger()
    settle(window, qtbot)
    assert problems(window) == ["level 1, solution: the intended solution does not clear the level"]
    assert not strip.mark.isChecked()
    click(strip.remedies[strip.unmark])
    assert marked(window) == [""]


def test_a_copy_of_a_level_keeps_its_solution_and_hints_and_a_new_one_has_none(solved, qtbot):
    window, _ = solved(puzzle("I", f'solution = "{UPRIGHT_I}"\nhints = true'))
    assert field(window, "solution").isVisible()
    click_cell(window.edit.table, 0, 0)
    keys("Ctrl+D", "Shift+Space", "Ctrl+C", "Ctrl+V", "Ctrl+L")
    settle(window, qtbot)
    assert (marked(window), problems(window)) == ([UPRIGHT_I] * 3 + [""], [])
    assert [level.hints for level in window.documents.current.course.levels] == [True] * 3 + [False]


def test_watch_opens_the_chosen_solution_unless_a_replay_has_unsaved_edits(solved, monkeypatch):
    window, strip = solved("", puzzle("J"))
    window.documents.current.select([1])
    keys("Ctrl+]")
    chosen = strip.browser.solution
    click(strip.watch_button)
    inspection = window.inspect.inspection
    assert window.inspect.isVisible()
    assert inspection.replay.inputs == chosen.replay(window.documents.current.playable()).inputs
    keys("End")
    assert (inspection.game.level, inspection.game.status) == (2, "cleared")
    inspection.history.resetClean()
    script = inspection.script
    monkeypatch.setattr("player.ui.messages.ask_about_unsaved", lambda *_: "cancel")
    keys("Ctrl+1", "Ctrl+]")
    click(strip.watch_button)
    assert inspection.script is script


def test_a_stack_that_moves_has_pages_and_the_brush_sees_the_painted_board(solved):
    gimmick = 'gimmicks = [{ kind = "mirror", every_pieces = 1 }]'
    level = puzzle("OO", gimmick, ("..XXXXXX..", "..XXXXXX..", "XXXXX....."))
    window, strip = solved(level)
    assert strip.browser.pages.text() == "Page 1/2"
    first = look(window)
    click(strip.browser.pages)
    second = look(window)
    assert colour_at(window, first, (9, 0)) != colour_at(window, first, (0, 0))
    assert colour_at(window, second, (9, 0)) == colour_at(window, first, (0, 0))
    canvas = window.edit.painter.canvas
    canvas.setFocus()
    keys("Up", "Up", "Up", "Up", "Up", "Up")
    painted = canvas.grab().toImage()
    assert colour_at(window, painted, (9, 0)) == colour_at(window, first, (9, 0))


def test_any_level_can_be_solved_on_a_seed_until_another_is_selected(solved, qtbot):
    window, strip = solved("goal = { pieces = 1 }\n" + board(GAP), "")
    assert not strip.isVisible()
    keys("Ctrl+E")
    asking = dialog(window, SolveDialog)
    asking.seed.setText("4294967296")
    assert (asking.solve.isEnabled(), "out of range" in asking.note.text()) == (False, True)
    asking.seed.setText("4294967295")
    asking.accept()
    back_to(window)
    settle(window, qtbot)
    assert strip.isVisible()
    assert strip.verdict.text().startswith("Solvable in 1 piece")
    assert strip.note.text().startswith("Seed 4294967295. ")
    window.documents.current.select([1])
    window.documents.current.select([0])
    assert not strip.isVisible()


def test_an_unknown_level_gives_its_reason_and_a_longer_search_can_be_stopped(
    solved, searches, monkeypatch, qtbot
):
    for name in ("GLANCE_SECONDS", "SELECTED_SECONDS"):
        monkeypatch.setattr(answers, name, 1e-9)
    wide_open = 'sequence = "SZTOILJSZTOILJ"\nrepeat = false\ngoal = { all_clears = 1 }'
    window, strip = solved(wide_open)
    assert strip.verdict.text() == "Unknown"
    assert strip.note.text().lower() == strip.answers.answer.reason.lower() != ""
    assert problems(window) == []
    searches.gate.clear()
    click(strip.remedies[strip.longer])
    qtbot.waitUntil(lambda: strip.answers.running is not None)
    assert strip.answers.running.seconds == 30
    click(strip.remedies[strip.stop])
    assert (strip.verdict.text(), strip.answers.running) == ("Unknown", None)


def test_a_course_with_errors_is_not_solved(solved):
    window, strip = solved(puzzle("I"))
    paint(window, (4, 0))
    assert (strip.verdict.text(), strip.answers.busy) == ("Not solved", False)
    assert not strip.watch.isEnabled()


def test_nothing_is_searched_during_a_playtest(solved, searches, qtbot):
    window, strip = solved(puzzle("I"))
    keys("F5")
    searches.clear()
    window.documents.current.set_values("Deal", {("levels", 0, "sequence"): "T"})
    qtbot.wait(30)
    assert searches == []
    window.edit.playtest.leave()
    settle(window, qtbot)
    assert strip.verdict.text() == "Solvable in 1 piece, 3 ways"

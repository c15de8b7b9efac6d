"""Goals, target rows, gems and references to levels, through the editor's widgets."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

import fd
from editor.app.from_replay import add_position_as_level
from editor.levels.ramp_dialog import RampDialog
from fd.fumen.converting import export_board
from games import board, press
from gui import back_to, click, click_cell, dialog, drag, field, focused, keys, type_into
from schemas.goal import Goal

JUMP = 'triggers = [{ when = "lines > 3", do = [{ kind = "go-to", level = 3 }] }]'


def level(window, index=0):
    return window.documents.current.course.levels[index]


def choose(box, text):
    box.activated.emit(box.findText(text))


def stroke(window, *cells, button=Qt.MouseButton.LeftButton):
    back_to(window)
    canvas = window.edit.painter.canvas
    points = [canvas.scene_layout().cell_rect(*cell).center() for cell in cells]
    drag(canvas, *points, button=button)


def test_parts_are_added_changed_and_removed_in_the_form(editing):
    window = editing("", head='counters = [{ name = "tsd" }]')
    editor = field(window, "goal").editor
    click(editor.add_beside)
    choose(editor.rows[1].kinds, "tsd")
    type_into(editor.rows[1].amount, "2")
    click(editor.add_below)
    choose(editor.rows[2].kinds, "time")
    type_into(editor.rows[2].amount, "90", enter=False)
    note = editor.rows[2].amount.note
    assert (note.text(), note.isVisible()) == ("90 frames = 1.5 s", True)
    click(editor.removers[0])
    assert level(window).goal == Goal(time=90, counters={"tsd": 2})
    assert [each.kinds.currentText() for each in editor.rows if each.isVisible()] == ["tsd", "time"]


@pytest.mark.parametrize(
    ("typed", "kind", "goal"),
    [
        ("3", "fours", Goal(fours=3)),
        ("", "fours", Goal(fours=1)),
        ("3", "time", Goal(time=3_600)),
        ("3", "dig", Goal(dig=True)),
    ],
)
def test_a_number_just_entered_outlasts_the_choice_of_another_count(editing, typed, kind, goal):
    window = editing("goal = { lines = 6 }")
    part = field(window, "goal").editor.rows[0]
    if typed:
        type_into(part.amount, typed)
    choose(part.kinds, kind)
    assert level(window).goal == goal


def test_cells_say_what_they_come_to_and_refuse_an_unknown_counter(editing):
    window = editing("")
    panel = window.edit.levels
    for column, typed, note in [
        (6, "90", "90 frames = 1.5 s"),
        (1, "time 30", "30 frames = 500 ms"),
    ]:
        click_cell(panel.table, 0, column)
        keys("F2")
        type_into(focused(), typed, enter=False)
        assert (panel.note.text(), panel.note.isVisible()) == (note, True)
        keys("Esc")
    keys("F2")
    type_into(focused(), "3 tetrises + tsd 2")
    assert "nor a counter" in panel.complaint.text()
    type_into(focused(), "3 tetrises + dig")
    QApplication.processEvents()
    assert (level(window).goal, panel.note.isVisible()) == (Goal(fours=3, dig=True), False)


def test_a_ramp_runs_through_every_part(editing):
    window = editing("", "", "")
    click_cell(window.edit.table, 0, 1)
    keys("Ctrl+R")
    ramp = dialog(window, RampDialog)
    ramp.first.setText("10 lines + 1 four + dig")
    ramp.last.setText("dig, 3 fours, 20 lines")
    click(ramp.apply)
    assert level(window, 1).goal == Goal(lines=15, fours=2, dig=True)


def test_rows_and_lives_are_typed_plainly(editing):
    window = editing("", defaults="target_rows = [5, 2]")
    rows = field(window, "target_rows").editor
    assert rows.line.text() == "2, 5"
    type_into(rows, "none")
    assert (level(window).target_rows, rows.line.text()) == ((), "")
    window.edit.properties.setCurrentIndex(2)
    type_into(field(window, "lives", form="Rules"), "99")
    keys("Up")
    assert window.documents.current.course.rules.lives == "unlimited"


def test_gems_and_target_rows_are_painted_and_shift_together(editing):
    window = editing("")
    history = window.documents.current.history
    window.edit.painter.setFocus()
    keys("@", "Right", "Space", "G", "Space")
    stroke(window, (3, 2), (4, 4))
    stroke(window, (0, 3))
    assert (level(window).board, level(window).target_rows) == ("@.........", (0, 2, 4))
    keys("Shift+Up")
    assert (level(window).board.split()[0], level(window).target_rows) == ("@.........", (1, 3, 5))
    assert history.count() == 5
    keys("Shift+Delete")
    assert "target_rows" not in window.documents.current.source.text
    assert list(export_board(["@........."]).losses) == ["gems become grey"]


def test_the_patterns_of_actions_are_painted(editing):
    actions = """{ kind = "pile", pattern = "X........." }, { kind = "apply", gimmick = "rise" },
        { kind = "start", gimmick = { kind = "layer", picture = "mask" } }"""
    window = editing("", defaults=f"triggers = [{{ do = [{actions}] }}]")
    window.edit.painter.tools["target rows"].trigger()
    for inner in [(0, "pattern"), (1, "gimmick", "pattern"), (2, "gimmick", "mask")]:
        path = ("levels", 0, "triggers", 0, "do", *inner)
        window.documents.paint_requested.emit(path)
        window.edit.painter.colours.choices["@"].trigger()
        stroke(window, (9, 0))
        window.edit.painter.canvas.grab()
        assert window.documents.current.value_at(path).endswith(".@")
    assert level(window).board is None


def test_a_go_to_is_mended_in_the_step_that_moves_its_level(editing):
    window = editing(JUMP, "", "", "")
    document, said = window.documents.current, []
    window.edit.levels.messenger.notice.connect(said.append)
    before = document.source.text
    keys("Ctrl+L")
    assert (level(window).triggers[0].do[0].level, said) == (4, [])
    keys("Ctrl+Z")
    assert document.source.text == before
    document.select([2])
    keys("Ctrl+Delete")
    assert "Level 1, trigger 1, action 1: the level of its go-to is deleted" in said[0]


def test_lanes_tell_what_triggers_bring(editing):
    head = 'triggers = [{ whenever = "level > 1", do = [{ kind = "apply", gimmick = "rise" }] }]'
    window = editing("", 'gimmicks = ["rise"]', "", head=head)
    window.edit.load_curves()
    QApplication.processEvents()
    lanes = window.edit.curves.lanes
    assert (lanes.lanes, lanes.triggered) == ([("rise", "Field", [1, 2])], {"rise": {2}})
    assert lanes.describe(2).endswith("Whenever level > 1: apply Rising rows")


def test_a_lane_marks_the_levels_that_have_triggers(editing):
    window = editing("", JUMP, "")
    window.edit.load_curves()
    QApplication.processEvents()
    lanes = window.edit.curves.lanes
    assert [(name, levels) for name, _, levels in lanes.lanes] == [("triggers", [1])]
    assert lanes.describe(1).endswith("It has 1 trigger.")
    bar = round(lanes._x_of(2)), 3
    assert lanes.grab().toImage().pixelColor(*bar) == QColor(lanes.appearance.theme.dim)


def test_a_long_problem_is_wrapped_and_not_cut_off(editing):
    window = editing('triggers = [{ when = "tiem > 5", do = ["win"] }]')
    problems = window.edit.problems
    problems.setFixedWidth(200)
    QApplication.processEvents()
    problems.doItemsLayout()
    assert problems.visualItemRect(problems.item(0)).height() > 3 * problems.fontMetrics().height()


def test_briefings_that_differ_show_as_mixed(editing):
    window = editing('briefing = "One"', 'briefing = "Two"')
    window.documents.current.select([0, 1])
    box = field(window, "briefing").editor.text
    assert (box.toPlainText(), box.placeholderText()) == ("", "mixed")


def test_a_position_of_a_mission_becomes_a_level_that_asks_for_the_rest(editing):
    laying = '{ on = "begin", do = [{ kind = "put", x = 9, y = 1, block = "@" }] }, '
    mission = 'goal = { gems = 2 }\nsequence = "IOOT"\nrepeat = false\ntarget_rows = [0, 1]\n'
    window = editing(mission + board("@XX....XXX") + JUMP.replace("[{", f"[{laying}{{", 1), "", "")
    document = window.documents.current
    game = fd.new_game(document.playable())
    press(game, ". H .20")
    add_position_as_level(document, document.playable(), game)
    new = level(window, 1)
    assert (new.goal, new.board, new.target_rows) == (Goal(gems=1), ".........@", (1,))
    assert (new.sequence, [each.do[0].level for each in new.triggers]) == ("OOT", [4])
    assert document.problems == []


def test_a_goal_of_wide_letters_shows_its_number_in_the_table(editing):
    window = editing(
        "goal = { counters = { damage = 12 } }", head='counters = [{ name = "damage" }]'
    )
    table = window.edit.levels.table
    text = table.levels.index(0, 1).data()
    assert "12" in text
    assert table.columnWidth(1) >= table.fontMetrics().horizontalAdvance(text + "0")

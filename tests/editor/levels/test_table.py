"""The level table as a spreadsheet, the ramp and the curves."""

from fractions import Fraction
from itertools import product

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from editor.levels.ramp_dialog import RampDialog
from fd.authoring.ramps import ramp
from games import course_text, own_piece
from gui import click, click_cell, dialog, drag, focused, keys, take_message, type_into

SHIFT = Qt.KeyboardModifier.ShiftModifier
NAMED = [f'name = "{name}"' for name in "ABCD"]


def levels(window):
    return window.documents.current.course.levels


def names(window):
    return "".join(level.name for level in levels(window))


@pytest.fixture(autouse=True)
def clipboard(qapp):
    yield QApplication.clipboard()
    QApplication.clipboard().clear()


def test_typing_in_one_of_several_rows_sets_them_all_and_a_bad_value_stays_open(editing):
    window = editing(*NAMED)
    click_cell(window.edit.table, 1, 6)
    click_cell(window.edit.table, 2, 6, SHIFT)
    keys("F2")
    type_into(focused(), "0")
    assert "1 to 3,600 frames" in window.edit.levels.complaint.text()
    type_into(focused(), "1s")
    QApplication.processEvents()
    assert [level.delays.lock for level in levels(window)] == [10, 60, 60, 10]
    keys("Delete")
    assert [level.delays.lock for level in levels(window)] == [10] * 4


def test_dragging_a_level_number_moves_the_selection(editing):
    window = editing(*NAMED)
    header = window.edit.table.verticalHeader()
    height = header.defaultSectionSize()
    drag(header.viewport(), QPoint(5, height // 2), QPoint(5, 2 * height), QPoint(5, 3 * height))
    assert (names(window), window.documents.current.selection) == ("BCAD", (2,))


def test_whole_levels_are_pasted_with_their_comments(editing):
    window = editing('name = "A" # keep me', 'name = "B"')
    keys("Shift+Space", "Ctrl+X", "Ctrl+V")
    assert names(window) == "BA"
    assert window.documents.current.source.text.endswith('name = "A" # keep me\n')


def test_levels_keep_their_values_and_pieces_in_another_course(editing, tmp_path):
    window = editing('sequence = "U"', head=own_piece("U", "XXX", "X.X"))
    original = levels(window)[0].to_data()
    keys("Shift+Space", "Ctrl+C")
    (tmp_path / "b.toml").write_text(course_text(defaults="gravity = 3"))
    window.open_path(tmp_path / "b.toml")
    window.edit.table.setFocus()
    keys("Ctrl+V")
    assert (levels(window)[1].to_data(), window.documents.current.source.errors) == (original, [])
    keys("Ctrl+Z")
    assert not window.documents.current.modified


def test_the_table_goes_through_a_spreadsheet_unharmed(editing, clipboard):
    pattern = ["X.........", ".X........"]
    rise = f'gimmicks = [{{ kind = "rise", rows = "pattern", pattern = {pattern} }}, "big"]'
    window = editing('name = "=1+1"\ngravity = "1/60"', f"goal = {{ time = 100 }}\n{rise}")
    keys("Ctrl+A", "Ctrl+C")
    text = clipboard.text()
    assert text.split("\n")[1].startswith("'=1+1\t10 lines\t1/60G\t")
    other = editing(name="b.toml", defaults="")
    clipboard.setText(text.replace("\n", "\r\n"))
    keys("Ctrl+V")
    assert [level.to_data() for level in levels(other)] == [
        level.to_data() for level in levels(window)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "0,5\t3\n２０Ｇ\t\n",
        "My curve\n\nLevel\tENTRY (frames)\tgravity\n1\t50ms\t1/2 G\n2\t\t20\n\n",
        'gravity;entry\n"0,5";3\n20g;\n',
    ],
)
def test_cells_are_pasted_with_or_without_a_header(editing, clipboard, text):
    window = editing("")
    click_cell(window.edit.table, 0, 2)
    clipboard.setText(text)
    keys("Ctrl+V")
    assert [(level.gravity, level.delays.entry) for level in levels(window)] == [
        (Fraction(1, 2), 3),
        (20, 2),
    ]


def test_a_paste_with_bad_cells_names_them_all_and_changes_nothing(editing, clipboard):
    window = editing(*NAMED)
    click_cell(window.edit.table, 0, 2)
    clipboard.setText("1\t1\nJan-60\t-1\n")
    keys("Ctrl+V")
    message = take_message(window)
    assert 'line 2: gravity: "Jan-60" is not a gravity' in message
    assert "line 2: delays.entry" in message
    assert not window.documents.current.modified


def test_a_ramp_fills_a_speed_curve_in_one_step(editing):
    window = editing(*[""] * 6)
    keys("Ctrl+R")
    box = dialog(window, RampDialog)
    assert not box.apply.isEnabled()
    box.first.setText("1/60")
    box.last.setText("20G")
    click(box.apply)
    assert [str(level.gravity) for level in levels(window)] == [
        "1/60",
        "1/15",
        "2/7",
        "5/4",
        "5",
        "20",
    ]
    assert window.documents.current.history.count() == 1


def test_ramp_shapes():
    assert ramp(30, 10, 5, "linear") == [30, 25, 20, 15, 10]
    assert ramp(40, 5, 4, "geometric") == [40, 20, 10, 5]
    assert ramp(30, 10, 6, "stepped", 3) == [30, 30, 20, 20, 10, 10]
    curve = ramp(Fraction(1, 60), Fraction(20), 60, "geometric")
    assert curve == sorted(curve)


def test_curve_points_are_dragged_and_the_selection_is_shared(editing, qtbot):
    window = editing(*['gravity = "1/10"'] * 3, 'gimmicks = ["big"]')
    window.edit.load_curves()
    curves = window.edit.curves
    qtbot.wait(50)

    def at(plot, x, y):
        return curves.canvas.mapFromScene(plot.vb.mapViewToScene(QPointF(x, y)))

    viewport = curves.canvas.viewport()
    drag(viewport, *[at(curves.gravity, 2, y) for y in (-1, -0.6, -0.3, 1.4)])
    drag(viewport, *[at(curves.delays, 3, y) for y in (10, 13, 15)])
    assert (levels(window)[1].gravity, levels(window)[2].delays.lock) == (20, 15)
    assert (window.documents.current.history.count(), window.edit.table.selected_rows()) == (
        2,
        (2,),
    )
    click(viewport, at(curves.gravity, 4, 1))
    assert window.edit.table.selected_rows() == (3,)
    assert curves.lanes.lanes == [("big", "Piece", [3])]


def test_cells_are_drawn_bright_if_they_are_the_levels_own_and_on_the_selection(editing):
    window = editing("", 'gravity = "1/8"', "")
    table, theme = window.edit.table, window.preferences.appearance.theme
    click_cell(table, 2, 2)
    image = table.viewport().grab().toImage()

    def colours(row):
        box = table.visualRect(table.levels.index(row, 2)).adjusted(2, 2, -2, -2)
        spots = product(range(box.left(), box.right()), range(box.top(), box.bottom()))
        return [image.pixelColor(x, y) for x, y in spots]

    inherited, own = (max(colour.lightness() for colour in colours(row)) for row in (0, 1))
    assert own > QColor(theme.dim).lightness() >= inherited > QColor(theme.hover).lightness()
    assert [colours(row)[-1].name() for row in range(3)] == [
        theme.panel,
        theme.stripe,
        theme.selection,
    ]

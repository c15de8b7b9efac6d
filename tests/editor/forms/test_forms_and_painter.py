import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

import fd
from editor.forms.form import Form
from editor.forms.lists import GimmickList, PieceList
from editor.forms.palette import Palette
from editor.levels.ramp_dialog import RampDialog
from editor.triggers.action_list import ActionList
from editor.triggers.parts import mission_lists
from fd.authoring.columns import GRAVITY_COLUMN
from games import board
from gui import back_to, click, dialog, drag, field, keys, take_message, type_into
from schemas.course import Course
from schemas.fields.model import fields_of
from schemas.gimmicks import GIMMICKS


def level(window, index=0):
    return window.documents.current.course.levels[index]


def add_gimmick(window, words):
    keys("Ctrl+G")
    search = dialog(window, Palette).search
    QTest.keyClicks(search, words)
    QTest.keyClick(search, Qt.Key.Key_Return)
    back_to(window)
    return list(field(window, "gimmicks").cards.values())[-1]


def stroke(window, *cells, button=Qt.MouseButton.LeftButton):
    back_to(window)
    canvas = window.edit.painter.canvas
    drag(
        canvas, *[canvas.scene_layout().cell_rect(*cell).center() for cell in cells], button=button
    )


def test_every_field_of_every_model_has_a_part_in_its_form(window):
    lists = {"gimmicks": GimmickList, "pieces": PieceList}
    lists |= mission_lists(window.edit.playtest.watch)
    lists["do"] = lambda _: ActionList(window.edit.playtest.watch)
    waiting = [Course, *GIMMICKS.values()]
    while waiting:
        model = waiting.pop()
        form = Form(window.documents, model, ["levels"], lists)
        assert set(form.parts) == set(fields_of(model)) - {"kind", "levels", "cover"}
        waiting += [
            m for spec in fields_of(model).values() for m in spec.models if len(spec.models) == 1
        ]


def test_a_gimmick_is_found_added_and_tuned_on_many_levels(editing):
    window = editing('gimmicks = ["big"]', "")
    keys("Ctrl+A")
    card = add_gimmick(window, "rising")
    assert not card.form.parts["holes"].isVisible()
    type_into(card.form.parts["every_time"], "5s")
    for index in (0, 1):
        rise = level(window, index).gimmicks[-1]
        assert (rise.kind, rise.every_pieces, rise.every_time) == ("rise", None, 300)
    click(card.earlier)
    assert [g.kind for g in level(window).gimmicks] == ["rise", "big"]
    click(card.remove)
    assert [len(level(window, index).gimmicks) for index in (0, 1)] == [1, 0]


def test_a_slider_drag_is_one_step(editing):
    window = editing("")
    slider = add_gimmick(window, "cherry").form.parts["density"].editor.slider
    back_to(window)
    middle = slider.rect().center()
    drag(slider, middle, middle * 1.2, slider.rect().topRight())
    assert (level(window).gimmicks[0].density, window.documents.current.history.count()) == (100, 2)


def test_the_field_animates_its_layers(editing, qtbot):
    canvas = editing('gimmicks = ["layer"]').edit.painter.canvas
    first = canvas.grab().toImage()
    qtbot.waitUntil(lambda: canvas.grab().toImage() != first)
    assert canvas.course is not None


@pytest.mark.parametrize(
    ("tool", "cells", "rows"),
    [
        ("brush", [(1, 1), (4, 1)], ["JTTTT.....", "JJ...J...."]),
        ("line", [(2, 0), (9, 9), (4, 2)], ["....T.....", "J..T......", "JJT..J...."]),
        ("rectangle", [(7, 1), (8, 0)], ["J......TT.", "JJ...J.TT."]),
        ("fill", [(3, 0)], ["J.........", "JJTTTJ...."]),
        ("eraser", [(0, 1), (0, 0)], [".J...J...."]),
    ],
)
def test_each_tool_paints_in_one_step(editing, tool, cells, rows):
    window = editing(board("J.........", "JJ...J...."))
    window.edit.painter.colours.choices["T"].trigger()
    window.edit.painter.tools[tool].trigger()
    stroke(window, *cells)
    assert (level(window).board.split(), window.documents.current.history.count()) == (rows, 1)


def test_painting_mirroring_and_shifting_from_the_keyboard(editing):
    window = editing("")
    window.edit.painter.setFocus()
    keys("*", "R", "Right", "Space", "Right", "Up", "Space", "Shift+M", "Shift+Right", "Shift+Up")
    assert level(window).board.split() == ["*........*", "*........*", ".........."]


def test_a_full_row_is_a_problem_that_can_be_saved_but_not_played(editing):
    window = editing("", "")
    stroke(window, (0, 0), (9, 0))
    keys("Ctrl+S", "F5")
    assert "it is full" in take_message(window)
    assert "it is full" in fd.check_course(window.documents.current.path)[0].message
    window.documents.current.select([1])
    problems = window.edit.problems
    click(problems.viewport(), problems.visualItemRect(problems.item(0)).center())
    assert (window.documents.current.selection, field(window, "board").editor.paint.hasFocus()) == (
        (0,),
        True,
    )
    stroke(window, (4, 0), button=Qt.MouseButton.RightButton)
    assert window.documents.current.problems == []


def test_the_painter_edits_masks_and_pieces(editing):
    window = editing("")
    click(add_gimmick(window, "stained").form.parts["mask"].editor.paint)
    stroke(window, (0, 1))
    assert (level(window).gimmicks[0].mask, level(window).board) == ("X.........\n..........", None)
    window.edit.properties.setCurrentIndex(3)
    click(field(window, "pieces", form="Course").add)
    stroke(window, (2, 7), (2, 8), button=Qt.MouseButton.RightButton)
    stroke(window, (5, 8))
    window.edit.painter.canvas.grab()
    assert window.documents.current.course.pieces[0].shape == "XXX\n.X."
    assert "[[pieces]]" in window.documents.current.source.text


@pytest.mark.parametrize(
    ("name", "used"), [("mission", 'briefing = "Go"'), ("scenery", 'music = "chase"')]
)
def test_a_section_that_the_author_opened_stays_open(editing, name, used):
    window = editing("", used)
    section = getattr(window.edit.properties.form("Level"), name)

    def after_a_visit():
        for index in (1, 0):
            window.documents.current.select([index])
        return section.content.isVisible()

    assert not after_a_visit()
    click(section.header)
    assert after_a_visit()
    click(section.header)
    assert not after_a_visit()


def test_no_list_hides_an_entry(editing):
    counters = "".join(f'[[counters]]\nname = "c{n}"\n' for n in range(12))
    adding = 'triggers = [{ do = [{ kind = "add", name = "c0", value = 1 }] }]'
    window = editing(adding, "", head=counters)
    properties = window.edit.properties
    properties.reveal(("levels", 0, "triggers", 0, "do", 0, "name"))
    for tab in range(properties.count()):
        properties.setCurrentIndex(tab)
    ramp = RampDialog(window, window.documents.current, GRAVITY_COLUMN)
    boxes = [*window.edit.findChildren(QComboBox), *ramp.findChildren(QComboBox)]
    assert [box.itemText(0) for box in boxes if box.count() > box.maxVisibleItems()] == []
    assert field(window, "background").editor.box.itemText(0) == "Choose a file…"

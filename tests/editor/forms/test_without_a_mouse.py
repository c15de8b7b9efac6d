"""Forms can be filled in from the keyboard, and a screen reader can name every input."""

from itertools import pairwise

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QWidget,
)

import fd
from editor.forms.field_row import FieldRow
from editor.forms.form import Form
from editor.forms.palette import Palette
from editor.levels.ramp_dialog import RampDialog
from editor.playtest.profiles_dialog import ProfilesDialog
from fd.authoring.columns import GRAVITY_COLUMN
from games import course, own_piece
from gui import field, focused, keys
from schemas.gimmicks import GIMMICKS

INPUTS = (QLineEdit, QPlainTextEdit, QCheckBox, QComboBox, QAbstractSpinBox, QSlider)
OWN_VALUES = 'gravity = 2\ngoal = { lines = 3 }\ngimmicks = ["rise"]\ndelays = { lock = 9 }'


def inputs_of(panel):
    every = panel.findChildren(QWidget)
    compound = [each for each in every if isinstance(each, QComboBox | QAbstractSpinBox)]
    inner = {part for each in compound for part in each.findChildren(QWidget)}
    return [
        each
        for each in every
        if isinstance(each, (*INPUTS, QAbstractItemView))
        and not isinstance(each, QHeaderView)
        and each not in inner
    ]


def test_every_input_has_a_name(editing):
    window = editing("", "", head=own_piece("U", "XX"))
    properties = window.edit.properties
    for index in range(properties.count()):
        properties.setCurrentIndex(index)
    window.inspect.open(fd.run(course(), [0]), None)
    panels = [
        properties,
        *(Form(window.documents, model) for model in GIMMICKS.values()),
        Palette(window),
        ProfilesDialog(window, window.preferences.store),
        RampDialog(window, window.documents.current, GRAVITY_COLUMN),
        window.edit.balance.pages,
        window.edit.playtests,
        window.inspect.panels,
    ]
    inputs = [each for panel in panels for each in inputs_of(panel)]
    assert len(inputs) > 100
    assert [(each, each.parent()) for each in inputs if not each.accessibleName()] == []
    assert field(window, "delays", "das").editor.line.accessibleName() == "DAS"


def test_tab_goes_down_the_form_through_every_field_and_past_the_reset_arrows(editing, qtbot):
    window = editing(OWN_VALUES)
    form = window.edit.properties.form("Level")
    field(window, "gimmicks").append({"kind": "roll"})
    qtbot.wait(20)
    rows = [row for row in form.findChildren(FieldRow) if row.isVisible()]
    field(window, "name").setFocus()
    stops = []
    while form.isAncestorOf(focused()) and focused() not in stops:
        stops.append(focused())
        keys("Tab")
    assert not [stop for stop in stops if stop.accessibleName().startswith("Reset")]
    assert [row.spec.name for row in rows if not any(map(row.isAncestorOf, stops))] == []
    heights = [stop.mapTo(form, QPoint(0, stop.height() // 2)).y() for stop in stops]
    assert all(below > above - 4 for above, below in pairwise(heights))


def test_a_key_resets_the_field_that_has_the_focus(editing):
    window = editing(OWN_VALUES.replace('"rise"', '{ kind = "rise", count = 2 }'))
    document, gimmicks = window.documents.current, field(window, "gimmicks")
    (card,) = gimmicks.cards.values()
    for widget, path in (
        (field(window, "gravity"), ("gravity",)),
        (card.form.parts["count"], ("gimmicks", 0, "count")),
        (gimmicks.add, ("gimmicks",)),
    ):
        assert document.source.sets(("levels", 0, *path))
        widget.setFocus()
        keys("Ctrl+0")
        assert not document.source.sets(("levels", 0, *path))
    assert document.course.levels[0].delays.lock == 9

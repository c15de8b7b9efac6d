"""What is being typed survives every command, and keys reach only what is in view."""

import pytest
from PySide6.QtTest import QTest

from gui import click_cell, field, focused, keys, take_message, type_into


def names(document):
    return [level.name for level in document.course.levels]


@pytest.mark.parametrize(
    "command", ["Ctrl+L", "Ctrl+D", "Alt+Down", "Ctrl+N", "F5", "Ctrl+U", "Ctrl+2"]
)
def test_a_command_takes_what_is_being_typed(editing, command):
    window = editing("", "")
    document = window.documents.current
    type_into(field(window, "name"), "Typed", enter=False)
    keys(command)
    assert "Typed" in names(document)


def test_opening_a_course_that_is_open_takes_it_too_and_save_as_spares_that_course(
    editing, monkeypatch
):
    window = editing("")
    first = window.documents.current
    keys("Ctrl+N")
    second = window.documents.current
    monkeypatch.setattr("player.ui.file_dialogs.ask_save_path", lambda *_: first.path)
    keys("Ctrl+S")
    assert "open in another tab" in take_message(window)
    type_into(field(window, "name"), "Typed", enter=False)
    window.open_path(first.path)
    assert (names(second), names(first)) == (["Typed"], [""])


def test_a_description_reaches_the_course_as_it_is_written(editing, qtbot):
    window = editing("")
    window.edit.properties.setCurrentIndex(3)
    field(window, "description", form="Course").setFocus()
    for words in ("Long ", "words"):
        QTest.keyClicks(focused(), words)
        qtbot.waitUntil(lambda w=words: window.documents.current.course.description.endswith(w))
    assert window.documents.current.history.count() == 1


def test_a_cell_that_was_only_opened_changes_no_other_row(editing):
    window = editing('name = "A"', 'name = "B"')
    click_cell(window.edit.table, 0, 0)
    keys("Shift+Down", "F2", "Ctrl+S")
    assert names(window.documents.current) == ["A", "B"]


def test_a_hidden_text_view_never_takes_keys(editing):
    window = editing("")
    keys("Ctrl+U", "Ctrl+U", "Ctrl+L", "F5", "Ctrl+U", "Space")
    window.commit_typing()
    assert len(window.documents.current.course.levels) == 2
    keys("F5", "Esc", "Q")
    assert window.edit.text.hasFocus()


def test_the_editors_keys_are_off_in_the_other_workspaces(editing):
    window = editing("")
    document = window.documents.current
    keys("F5", "Esc", "Ctrl+3", "F9", "F8", "Ctrl+W", "Ctrl+B")
    assert (window.documents.current, window.edit.playtest.session.recorder.game.frame) == (
        document,
        0,
    )
    assert not window.edit.bot.jobs.busy

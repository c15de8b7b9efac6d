from fractions import Fraction

import pytest
from PySide6.QtCore import Qt

import fd
from gui import click, click_cell, field, keys, take_message, type_into

TEXT = """# My course
format = 1
title = "Mine"
id = "abc"

# The opener
[[levels]]
name = "One"
gravity = '1/30'   # gentle

[[levels]]
name = "Two"
Delays = { Lock = "0.5s" }
"""


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "mine.course.toml"
    path.write_text(TEXT)
    return path


@pytest.fixture
def window(new_window, path):
    return new_window(path)


def levels(window):
    return window.documents.current.course.levels


def test_the_first_start_opens_an_example_and_later_ones_the_last_course(new_window, path):
    assert new_window().documents.current.title == "First Steps"
    new_window(path).close()
    assert new_window().documents.current.path == path


def test_a_form_edit_reaches_the_table_and_only_its_own_place_in_the_file(window, path):
    click_cell(window.edit.table, 1, 0)
    type_into(field(window, "gravity"), "20g")
    type_into(field(window, "delays", "lock"), "250ms")
    assert window.edit.table.model().index(1, 2).data() == "20G"
    assert field(window, "delays", "lock").editor.note.text() == "frames = 250 ms"
    assert "*" in window.windowTitle()
    keys("Ctrl+S")
    assert path.read_text() == TEXT.replace(
        'Delays = { Lock = "0.5s" }', 'gravity = "20G"\nDelays = { Lock = 15 }'
    )
    assert "*" not in window.windowTitle()


def test_undo_and_redo_work_from_inside_a_field(window):
    type_into(field(window, "gravity"), "3")
    keys("Ctrl+Z")
    assert (levels(window)[0].gravity, field(window, "gravity").editor.line.text()) == (
        Fraction(1, 30),
        "1/30",
    )
    keys("Ctrl+Shift+Z")
    assert levels(window)[0].gravity == 3


def test_a_run_of_steps_is_one_undo(window):
    field(window, "delays", "das").setFocus()
    keys("Up", "Up", "Up")
    assert (levels(window)[0].delays.das, window.documents.current.history.count()) == (17, 1)


def test_a_bad_value_is_explained_and_never_reaches_the_document(window):
    row = field(window, "gravity")
    type_into(row, "fast")
    assert row.complaint.isVisible()
    assert "0 to 20 rows a frame" in row.complaint.text()
    keys("F5")
    assert (window.documents.current.modified, window.edit.playtest.session.state) == (
        False,
        "idle",
    )
    keys("Esc")
    assert (row.complaint.isVisible(), row.editor.line.text()) == (False, "1/30")


def test_saving_takes_what_is_still_being_typed(window, path):
    type_into(field(window, "name"), "Uno", enter=False)
    keys("Ctrl+S")
    assert fd.load_course(path).levels[0].name == "Uno"


def test_one_edit_changes_every_selected_level_and_reset_returns_to_the_default(window):
    click_cell(window.edit.table, 0, 0)
    click_cell(window.edit.table, 1, 0, Qt.KeyboardModifier.ShiftModifier)
    assert field(window, "gravity").editor.line.placeholderText() == "mixed"
    type_into(field(window, "gravity"), "0.5")
    assert [level.gravity for level in levels(window)] == [Fraction(1, 2)] * 2
    click(field(window, "gravity").reset)
    assert [level.gravity for level in levels(window)] == [Fraction(1, 60)] * 2
    assert field(window, "gravity").editor.line.property("inherited")


def test_a_cell_is_edited_in_place(window):
    click_cell(window.edit.table, 1, 1)
    keys("F2")
    type_into(window.focusWidget(), "7 pieces")
    window.commit_typing()
    assert levels(window)[1].goal.to_data() == {"pieces": 7}


def test_levels_are_added_duplicated_moved_and_deleted(window):
    keys("Ctrl+D", "Alt+Down", "Ctrl+L")
    assert [level.name for level in levels(window)] == ["One", "Two", "One", ""]
    keys("Ctrl+A", "Delete")
    assert [level.name for level in levels(window)] == [""]


@pytest.mark.parametrize(
    "data",
    [TEXT.encode(), TEXT.replace('id = "abc"\n', "").replace("\n", "\r\n").encode("utf-8-sig")],
)
def test_undoing_everything_saves_the_original_bytes(new_window, path, data):
    path.write_bytes(data)
    window = new_window(path)
    keys("Ctrl+D", "Alt+Down")
    type_into(field(window, "gravity"), "2")
    keys("Ctrl+S")
    assert fd.load_course(path).id
    assert (b"\r\n" in path.read_bytes()) == (b"\r\n" in data)
    keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+S")
    assert path.read_bytes() == data


def test_a_failed_save_keeps_the_edits(window, path, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    keys("Ctrl+L")
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", fail)
        keys("Ctrl+S")
    assert "No space left" in take_message(window)
    assert (path.read_text(), window.documents.current.modified) == (TEXT, True)


@pytest.mark.parametrize(
    ("answer", "closes", "count"), [("cancel", False, 2), ("save", True, 3), ("discard", True, 2)]
)
def test_closing_asks_about_unsaved_work(window, path, monkeypatch, answer, closes, count):
    keys("Ctrl+L")
    monkeypatch.setattr("player.ui.messages.ask_about_unsaved", lambda *_: answer)
    assert window.close() == closes
    assert len(fd.load_course(path).levels) == count

"""Tables, fumens and other courses' levels, brought into the level table."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from fd.fumen.codec import encode
from fd.fumen.pages import Page
from games import course_text, own_piece
from gui import click_cell, keys, take_message
from player.ui import file_dialogs


def levels(window):
    return window.documents.current.course.levels


@pytest.fixture(autouse=True)
def clipboard(qapp):
    yield QApplication.clipboard()
    QApplication.clipboard().clear()


def test_numbered_rows_go_to_their_levels_whatever_is_selected(editing, clipboard):
    window = editing("", "", "", defaults="gravity = 1")
    click_cell(window.edit.table, 0, 2)
    clipboard.setText("Level\tSpeed\n3\t7\n5\t9\n")
    keys("Ctrl+V")
    assert [level.gravity for level in levels(window)] == [1, 1, 7, 1, 9]
    assert "no row for level 4" in window.notices.messages[-1]


def test_a_blank_last_cell_resets_its_selected_level(editing, clipboard):
    window = editing(*["gravity = 5"] * 3, defaults="gravity = 1")
    click_cell(window.edit.table, 0, 2)
    click_cell(window.edit.table, 1, 2, Qt.KeyboardModifier.ShiftModifier)
    clipboard.setText("7\r\n\r\n")
    keys("Ctrl+V")
    assert [level.gravity for level in levels(window)] == [7, 1, 5]


def test_names_that_are_also_headings_stay_names(editing, clipboard):
    window = editing("")
    click_cell(window.edit.table, 0, 0)
    clipboard.setText("Warm-up\nSpeed\nAct 3\n")
    keys("Ctrl+V")
    assert [level.name for level in levels(window)] == ["Warm-up", "Speed", "Act 3"]


def test_a_file_is_imported_in_one_step_or_not_at_all(editing, tmp_path, monkeypatch):
    window = editing("")
    path = tmp_path / "curve.csv"
    monkeypatch.setattr(file_dialogs, "ask_open_path", lambda *_: path)
    path.write_text("Name,Lock (beats)\na,2\n")
    window.edit.levels.import_levels.trigger()
    assert "curve.csv:1" in take_message(window)
    path.write_bytes("Name,Lock (ms)\nDébut,250\nFin,100\n".encode("cp1252"))
    window.edit.levels.import_levels.trigger()
    assert [(level.name, level.delays.lock) for level in levels(window)] == [
        ("Début", 15),
        ("Fin", 6),
    ]
    assert "Imported levels 1 to 2 from curve.csv. Line 2" in window.notices.messages[-1]
    assert "Windows-1252" in window.notices.messages[-1]
    assert window.documents.current.history.count() == 1


def test_a_quiz_becomes_the_sequence(editing, clipboard):
    window = editing("")
    comments = ["#Q=[](L)JZ", "#Q=[O](S)T;Two ways", "Plain"]
    clipboard.setText("; ".join(encode([Page(comment=comment)]) for comment in comments))
    window.edit.levels.from_fumen.trigger()
    assert [(level.name, level.sequence) for level in levels(window)[1:]] == [
        ("", "LJZ"),
        ("Two ways", "OST"),
        ("Plain", None),
    ]
    assert "held piece is dealt first" in window.notices.messages[-1]


def paste_into(window, path, text):
    keys("Shift+Space", "Ctrl+C")
    path.write_text(text)
    window.open_path(path)
    window.edit.table.setFocus()
    keys("Ctrl+V")
    return window.documents.current


def test_pieces_whose_letters_clash_get_new_ones(editing, tmp_path):
    rise = '{ kind = "rise", rows = "pattern", pattern = "UU........" }'
    window = editing(
        f'board = "UT........" # mine\ngimmicks = ["shapes", {rise}]',
        head=own_piece("U", "XXX", "X.X") + own_piece("A", "XX"),
    )
    other = course_text('gimmicks = ["shapes"]', head=own_piece("U", "X"))
    document = paste_into(window, tmp_path / "b.toml", other)
    keys("Ctrl+V")
    shapes = {piece.letter: piece.shape for piece in document.course.pieces}
    assert (shapes, document.source.errors) == ({"U": "X", "B": "XXX\nX.X", "A": "XX"}, [])
    old, pasted, again = levels(window)
    assert (pasted.board, pasted.gimmicks[1].pattern) == ("BT........", "BB........")
    assert (old.gimmicks[0].letters, pasted.gimmicks[0].letters) == ("U", "BA")
    assert (again.to_data(), document.source.text.count("# mine")) == (pasted.to_data(), 2)
    assert "The piece U is called B here." in window.notices.messages[-1]
    keys("Ctrl+Z", "Ctrl+Z")
    assert document.source.text == other


def test_pieces_named_in_a_transform_come_along(editing, tmp_path):
    window = editing(
        'gimmicks = [{ kind = "transform", order = "TPI" }]',
        head=own_piece("P", "XXX", "XX.") + own_piece("Q", "X"),
    )
    document = paste_into(window, tmp_path / "b.toml", course_text())
    assert [piece.letter for piece in document.course.pieces] == ["P"]

"""Fumen in the window, and a stranger's words staying words."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QWidget

import fd
from fd.fumen.codec import decode, encode
from fd.fumen.converting import export_board
from fd.fumen.pages import Page
from games import board, course, course_text, frames
from gui import keys, take_message

MARKUP = "<img src='x'><b>&amp;[*]"


@pytest.fixture(autouse=True)
def clipboard(qapp):
    yield QApplication.clipboard()
    QApplication.clipboard().clear()


def test_a_board_goes_to_a_fumen_and_back_with_its_losses_named(editing, clipboard):
    window = editing(board("T*........"), "")
    window.edit.painter.setFocus()
    keys("Ctrl+C")
    assert "cascade blocks become grey" in window.notices.messages[-1]
    window.documents.current.select([1])
    keys("Ctrl+V")
    assert window.documents.current.course.levels[1].board == "TX........"
    clipboard.setText("nothing")
    keys("Ctrl+V")
    assert 'no "v115@"' in take_message(window)


def test_each_page_becomes_a_level(editing, clipboard):
    window = editing("")
    clipboard.setText(
        encode(
            [Page(export_board(["IIII......"]).pages[0].field, comment="One"), Page(comment="Two")]
        )
    )
    keys("Ctrl+Shift+F")
    assert [(level.name, level.board) for level in window.documents.current.course.levels[1:]] == [
        ("One", "IIII......"),
        ("Two", ""),
    ]


def test_a_frame_and_a_range_are_copied_from_the_inspector(window, clipboard):
    window.inspect.open(fd.run(course(pieces="O"), frames("H .2 H .3")), None)
    keys("Ctrl+3", "End", "Ctrl+F")
    (page,) = decode(clipboard.text())
    assert (len(page.board), page.piece.cells[0]) == (4, (4, 18))
    keys("Ctrl+Shift+F")
    assert len(decode(clipboard.text())) == 2


def test_markup_in_a_strangers_file_is_never_rendered(new_window, home):
    (home / "courses").mkdir(parents=True)
    path = home / "courses" / "a.toml"
    head = f'author = "{MARKUP}"\ndescription = "{MARKUP}"'
    path.write_text(course_text(f'name = "{MARKUP}"', head=head).replace("Test", MARKUP))
    window = new_window(path)
    keys("Ctrl+2")
    window.play.menu.tree.setCurrentItem(window.play.menu.items["a.toml"])
    window.inspect.open(fd.run(fd.load_course(path), [0]), None)
    window.notices.add(MARKUP)
    showing = [label for label in window.findChildren(QLabel) if "<img" in label.text()]
    assert len(showing) >= 4
    assert {label.textFormat() for label in showing} == {Qt.TextFormat.PlainText}
    tips = [widget.toolTip() for widget in window.findChildren(QWidget)]
    tips.append(window.edit.table.model().index(0, 0).data(Qt.ItemDataRole.ToolTipRole))
    assert "&lt;img" in tips[-1]
    assert not any("<img" in text for text in tips)


@pytest.mark.parametrize(
    ("name", "message"),
    [("a.fldn", "not supported"), ("a.toml", "binary file"), ("a.fdreplay", "binary file")],
)
def test_a_bad_file_gets_a_message_in_the_window(window, tmp_path, name, message):
    (tmp_path / name).write_bytes(bytes(range(256)))
    window.open_path(tmp_path / name)
    assert message in take_message(window)

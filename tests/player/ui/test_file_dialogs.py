"""Qt's own file dialog, which shows where the desktop has none."""

import pytest
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit, QToolButton, QWidget

from player.ui import file_dialogs


@pytest.fixture
def parent(qtbot, home):
    QSettings.setPath(QSettings.Format.NativeFormat, QSettings.Scope.UserScope, str(home))
    widget = QWidget()
    qtbot.addWidget(widget)
    return widget


def answer(name=None):
    """Accepts the next dialog, after typing `name` if there is one."""

    def reply():
        dialog = QApplication.activeModalWidget()
        if name:
            dialog.findChild(QLineEdit, "fileNameEdit").setText(name)
        dialog.accept()

    QTimer.singleShot(0, reply)


def test_opening_gives_the_file_that_was_named(parent, tmp_path):
    (tmp_path / "é.fdreplay").touch()
    answer("é.fdreplay")
    path = file_dialogs.ask_open_path(parent, "Open", tmp_path, file_dialogs.REPLAYS)
    assert path == tmp_path / "é.fdreplay"


@pytest.mark.parametrize(("typed", "saved"), [(None, "mine.course.toml"), ("b", "b.course.toml")])
def test_saving_suggests_a_name_and_adds_a_missing_suffix(parent, tmp_path, typed, saved):
    answer(typed)
    path = file_dialogs.ask_save_path(parent, "Save", tmp_path / "mine.course.toml", ".course.toml")
    assert path == tmp_path / saved


def test_the_way_up_is_not_black_and_cancelling_gives_nothing(parent, tmp_path):
    lightness = []

    def skin():
        dialog = QApplication.activeModalWidget()
        arrow = dialog.findChild(QToolButton, "toParentButton").icon().pixmap(64, 64).toImage()
        lightness.append(arrow.pixelColor(arrow.rect().center()).lightness())
        dialog.reject()

    QTimer.singleShot(0, skin)
    assert file_dialogs.ask_open_path(parent, "Open", tmp_path, file_dialogs.REPLAYS) is None
    assert lightness[0] > 100

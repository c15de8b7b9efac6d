"""Keeping the keys that delete a word for the text that is being typed."""

from functools import cache

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit, QWidget

_DELETING_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)


class _DeletingKeys(QObject):
    """Claims Delete and Backspace for a text field. With Ctrl, Qt offers them to shortcuts."""

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        application.focusChanged.connect(self._follow)

    def _follow(self, _: QWidget | None, focus: QWidget | None) -> None:
        if isinstance(focus, QLineEdit | QPlainTextEdit | QAbstractSpinBox):
            focus.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
            return False
        if event.key() not in _DELETING_KEYS:
            return False
        event.accept()
        return True


@cache
def leave_deleting_keys_to_text() -> QObject:
    """From now on no shortcut takes those keys from a text field. A second call does nothing."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return _DeletingKeys(application)

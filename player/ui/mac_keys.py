"""The keys that differ on macOS.

Names are Qt's, which there calls Command "Ctrl", Control "Meta" and Option "Alt".
"""

import sys
from collections.abc import Iterable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemView

SYSTEM = sys.platform
Shortcut = str | QKeySequence.StandardKey
# What takes a shortcut's place. The first is the one that menus, tips and the help show.
_ON_A_MAC = {
    # A laptop's "delete" key is Backspace, and it has no Insert, Home or End.
    "Delete": ("Backspace", "Delete"),
    "Ctrl+Delete": ("Ctrl+Backspace", "Ctrl+Delete"),
    "Shift+Delete": ("Shift+Backspace", "Shift+Delete"),
    "Backspace": ("Alt+Backspace",),
    "Insert": (),
    "Home": ("Ctrl+Up", "Home"),
    "End": ("Ctrl+Down", "End"),
    # The system takes these.
    "Ctrl+Tab": ("Ctrl+}", "Meta+Tab"),
    "Ctrl+Shift+Tab": ("Ctrl+{", "Meta+Shift+Tab"),
    "F11": ("Ctrl+Meta+F",),
}
_ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def keys_for(shortcuts: Iterable[Shortcut]) -> list[QKeySequence]:
    """Return this system's keys for shortcuts that are written as on Windows and Linux."""
    changes = _ON_A_MAC if SYSTEM == "darwin" else {}
    return [
        QKeySequence(keys)
        for each in shortcuts
        for keys in (changes.get(each, [each]) if isinstance(each, str) else [each])
    ]


def is_delete(event: QKeyEvent) -> bool:
    """Whether a key is this system's Delete, whatever is held with it."""
    return QKeySequence(event.key()) in keys_for(["Delete"])


class _EnterActivates(QObject):
    """Activates a view's current item on Enter."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() not in _ENTER_KEYS:
            return False
        if isinstance(watched, QAbstractItemView) and watched.currentIndex().isValid():
            watched.activated.emit(watched.currentIndex())
        # As on other systems, the key then goes on to the view's parents.
        event.ignore()
        return True


def activate_on_enter(view: QAbstractItemView) -> None:
    """Have Enter activate a list's current item on macOS too, where Qt would only edit it."""
    if SYSTEM == "darwin":
        view.installEventFilter(_EnterActivates(view))

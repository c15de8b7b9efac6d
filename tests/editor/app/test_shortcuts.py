from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction


def test_no_key_has_two_commands_while_editing(window):
    others = {*window.play.findChildren(QAction), *window.inspect.findChildren(QAction)}
    uses = Counter(
        keys.toString()
        for command in set(window.findChildren(QAction)) - others
        if command.shortcutContext() == Qt.ShortcutContext.WindowShortcut
        for keys in command.shortcuts()
    )
    assert len(uses) > 25
    assert [keys for keys, count in uses.items() if keys and count > 1] == []

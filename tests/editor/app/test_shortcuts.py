from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction

import fd
from games import course


@pytest.mark.parametrize("name", ["edit", "inspect", "library"])
def test_no_key_has_two_commands_in_a_workspace(window, name):
    window.inspect.open(fd.run(course(), [0]), None)
    window.library.panels.refresh()
    hidden = [each for each in window.workspaces if each is not getattr(window, name)]
    others = {command for each in hidden for command in each.findChildren(QAction)}
    uses = Counter(
        keys.toString()
        for command in set(window.findChildren(QAction)) - others
        if command.shortcutContext() == Qt.ShortcutContext.WindowShortcut
        for keys in command.shortcuts()
    )
    assert len(uses) > 15
    assert [keys for keys, count in uses.items() if keys and count > 1] == []

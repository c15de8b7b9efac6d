"""On macOS Qt's "Ctrl" is Command, and its "Meta" is Control."""

import pytest
from PySide6.QtCore import SIGNAL, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QListWidget, QTableView, QTreeWidget

import fd
from games import course
from gui import click_cell, field, keys, type_into
from player.ui.mac_keys import keys_for

THE_SYSTEMS = """Ctrl+Tab Ctrl+Shift+Tab Ctrl+` Ctrl+H Ctrl+Alt+H Ctrl+M Ctrl+Alt+M Ctrl+Alt+D
Ctrl+Space Ctrl+Alt+Space Meta+Space Ctrl+Shift+Q Ctrl+Shift+3 Ctrl+Shift+4 Ctrl+Shift+5 Ctrl+?
Meta+Left Meta+Right Meta+Up Meta+Down Ctrl+F5 F11"""
NOT_ON_A_LAPTOP = {"Del", "Ins", "Home", "End", "PgUp", "PgDown"}
ACTIVATING = {
    QTableView: "activated(QModelIndex)",
    QListWidget: "itemActivated(QListWidgetItem*)",
    QTreeWidget: "itemActivated(QTreeWidgetItem*,int)",
}


@pytest.fixture
def mac(monkeypatch, new_window):
    monkeypatch.setattr("player.ui.mac_keys.SYSTEM", "darwin")
    return new_window()


def test_a_mac_can_type_every_command_and_enter_works_in_every_list(mac):
    mac.inspect.open(fd.run(course(), [0]), None)
    mac.library.panels.refresh()
    commands = [each for each in mac.findChildren(QAction) if each.shortcuts()]
    assert len(commands) > 100
    for command in commands:
        names = [each.toString() for each in command.shortcuts()]
        assert set(THE_SYSTEMS.split()).isdisjoint(names), command.text()
        assert names[0].split("+")[-1] not in NOT_ON_A_LAPTOP, command.text()
    for owner in {command.parent() for command in commands}:
        names = [
            k.toString() for each in owner.actions() for k in each.shortcuts() if not k.isEmpty()
        ]
        assert len(names) == len(set(names)), owner

    lists = [
        view
        for kind, signal in ACTIVATING.items()
        for view in mac.findChildren(kind)
        if view.receivers(SIGNAL(signal))
    ]
    assert len(lists) > 10
    for view in lists:
        assert "_EnterActivates" in [type(each).__name__ for each in view.children()], view


def test_a_macs_keys_do_their_work(mac, qtbot):
    first = mac.documents.current
    count = len(first.course.levels)
    click_cell(mac.edit.table, 0, 0)
    keys("Backspace")
    assert first.course.levels[0].name == ""
    keys("Ctrl+Backspace")
    assert len(first.course.levels) == count - 1

    mac.new_course()
    mac.edit.painter.canvas.setFocus()
    keys("Up", "Space", "Right", "Space", "Backspace")
    assert mac.documents.current.course.levels[0].board.split() == ["X........."]
    keys("Shift+Backspace")
    assert not mac.documents.current.course.levels[0].board
    keys("Meta+Tab")
    assert mac.documents.current is first

    keys("Ctrl+2")
    asked = []
    mac.play.menu.play_requested.connect(asked.append)
    qtbot.keyClick(mac.play.menu.tree, Qt.Key.Key_Return)
    assert len(asked) == 1


@pytest.mark.parametrize("system", ["linux", "win32"])
def test_other_systems_keep_their_keys(monkeypatch, system):
    monkeypatch.setattr("player.ui.mac_keys.SYSTEM", system)
    names = ["Delete", "Backspace", "Insert", "Ctrl+Tab", "F11"]
    assert keys_for(names) == [QKeySequence(name) for name in names]


def test_the_keys_that_delete_a_level_are_for_the_text_while_typing(mac):
    document = mac.documents.current
    count = len(document.course.levels)
    type_into(field(mac, "name"), "one two three", enter=False)
    keys("Ctrl+Backspace", "Home", "Ctrl+Delete", "Return")
    assert document.course.levels[0].name.strip() == "two"
    keys("Ctrl+U", "Ctrl+End", "Return", "Ctrl+Delete")
    assert len(document.course.levels) == count

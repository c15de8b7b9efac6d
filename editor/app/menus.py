"""The menu bar: the window's own commands, and those of the workspace in front."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QMenu, QMenuBar, QPlainTextEdit

from player.ui.widgets import add_groups
from player.workspace import Workspace

_TEXT_COMMANDS = {"Cu&t": "cut", "&Copy": "copy", "&Paste": "paste", "Select &All": "selectAll"}


@dataclass(frozen=True)
class WindowActions:
    """The commands that every workspace shares, by their place in the menus."""

    opening: Sequence[QAction]
    save: QAction
    save_as: QAction
    quit: QAction
    undo: QAction
    redo: QAction
    settings: QAction
    switching: Sequence[QAction]
    looks: Sequence[QAction]
    help: Sequence[QAction]


class MenuBar(QMenuBar):
    """Shows only what acts on the workspace in front. Hiding a command turns its keys off too."""

    def __init__(self, actions: WindowActions, workspaces: Sequence[Workspace]) -> None:
        super().__init__()
        self._shared = actions
        self._workspaces = workspaces
        self._front = workspaces[0]
        self.file_menu, self.edit_menu = self.addMenu("&File"), self.addMenu("&Edit")
        for workspace in workspaces:
            for menu in workspace.menus:
                self.addMenu(menu)
        self.view_menu = self.addMenu("&View")
        self.addMenu("&Help").addActions(actions.help)
        self.edit_menu.aboutToShow.connect(self._fill_edit_menu)

    def show_workspace(self, front: Workspace) -> None:
        """Offer the commands of this workspace in place of any other's."""
        self._front, shared = front, self._shared
        for workspace in self._workspaces:
            for menu in workspace.menus:
                menu.menuAction().setVisible(workspace is front)
        saving = [shared.save, shared.save_as, *front.file_actions]
        _refill(self.file_menu, shared.opening, saving, [shared.quit])
        _refill(self.view_menu, shared.switching, front.view_actions, shared.looks)
        self._fill_edit_menu()

    def commands_by_heading(self) -> dict[str, list[QAction]]:
        """Return the commands of all workspaces, whichever is in front, grouped for the help."""
        shared = self._shared
        files = [*shared.opening, shared.save, shared.save_as, shared.quit]
        views = [*shared.switching, *shared.looks, *shared.help]
        groups = {"Everywhere": [*files, shared.undo, shared.redo, shared.settings, *views]}
        for each in self._workspaces:
            groups[each.name] = [*each.file_actions, *each.view_actions]
            for part, actions in each.edit_actions_by_part.items():
                groups[f"{each.name}: {part}"] = actions
            for menu in each.menus:
                groups[f"{each.name}: {menu.menuAction().iconText()}"] = menu.actions()
        return groups

    def _fill_edit_menu(self) -> None:
        shared, history = self._shared, self._front.history
        shared.undo.setText(f"&Undo {history.undoText()}" if history else "&Undo")
        shared.redo.setText(f"&Redo {history.redoText()}" if history else "&Redo")
        # The last to have it there, even if the menu bar has taken it since.
        focus = self._front.focusWidget()
        self.edit_menu.clear()
        if isinstance(focus, QLineEdit | QPlainTextEdit) and focus.isVisible():
            editing = [
                self._text_action(text, getattr(focus, slot))
                for text, slot in _TEXT_COMMANDS.items()
            ]
        else:
            editing = self._front.edit_actions(focus)
        add_groups(self.edit_menu, [shared.undo, shared.redo], editing, [shared.settings])

    def _text_action(self, text: str, slot: Callable[[], object]) -> QAction:
        # Not a command: it is part of the typing, which must go on.
        entry = QAction(text, self.edit_menu)
        entry.triggered.connect(slot)
        return entry


def _refill(menu: QMenu, *groups: Sequence[QAction]) -> None:
    # Not `clear`, after which PySide takes a submenu's action for deleted.
    for entry in menu.actions():
        menu.removeAction(entry)
        if entry.isSeparator():
            entry.deleteLater()
    add_groups(menu, *groups)

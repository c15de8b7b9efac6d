"""What the window needs to know of each of its workspaces."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QUndoStack
from PySide6.QtWidgets import QMenu, QWidget


class Workspace(QWidget):
    """One of the window's pages. It offers its own commands, which work only while it is in front.

    The defaults are those of a workspace with nothing to edit or save.
    """

    # Its title, or what it offers, may be different now.
    changed = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        # Its own menus, and its entries in the window's File and View menus.
        self.menus: list[QMenu] = []
        self.file_actions: list[QAction] = []
        self.view_actions: list[QAction] = []

    @property
    def subject(self) -> str:
        """What is open in it, for the window's title; "" for nothing."""
        return ""

    @property
    def modified(self) -> bool:
        """Whether its subject has unsaved edits."""
        return False

    @property
    def history(self) -> QUndoStack | None:
        """The steps that Undo takes back; None if there is nothing to edit or save."""
        return None

    @property
    def main_action(self) -> QAction | None:
        """The command of the header's bright button."""
        return None

    def edit_actions(self, focus: QWidget | None) -> list[QAction]:
        """Return the Edit menu's entries for the part that has, or last had, the focus."""
        return []

    @property
    def edit_actions_by_part(self) -> dict[str, list[QAction]]:
        """Every entry that `edit_actions` may return, by the name of its part, for the help."""
        return {}

    def commit_typing(self) -> bool:
        """Take what is still being typed. If it is not valid, point at it and return False."""
        return True

    def save(self, ask: bool = False) -> bool:
        """Save its subject, under a new name if `ask`, and return whether it was saved."""
        return False

    def keep_game(self) -> None:
        """Pause and save any game that is being played in it."""

    def may_quit(self) -> bool:
        """Ask about work that quitting would lose, and return whether to go on."""
        return True

    def stop(self) -> None:
        """End its games and its work in the background."""

"""The replay's branches: making, switching, comparing, promoting, renaming and deleting them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QGridLayout, QLineEdit, QWidget

from fd.formatting.notation import clock_time
from fd.formatting.outcomes import status_word
from fd.replay.game_clock import time_at
from player.inspector.inspection import Inspection
from player.ui.figures_table import FiguresTable
from player.ui.widgets import STRETCH, action, button, column, label, row, tool
from schemas import limits
from schemas.problems import printable

_BUTTONS_A_ROW = 3


class NameDialog(QDialog):
    """Asks for a branch's name, and stays open if `take` refuses it with a ValueError."""

    def __init__(
        self, parent: QWidget, title: str, name: str, take: Callable[[str], object]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._take = take
        self.name = QLineEdit(name, maxLength=limits.NAME)
        self.name.setAccessibleName("Name")
        self.name.selectAll()
        self.problem = label(role="error", wrap=True)
        keep = button("OK", self._finish, "primary")
        buttons = row(STRETCH, button("Cancel", self.reject), keep)
        self.setLayout(column(row(label("Name"), self.name), self.problem, buttons, margin=14))
        keep.setDefault(True)

    def _finish(self) -> None:
        try:
            self._take(printable(" ".join(self.name.text().split())))
        except ValueError as error:
            self.problem.setText(f"Not done: {error}.")
        else:
            self.accept()


class BranchList(QWidget):
    """A row for each branch, with its result. Its commands act on the selected one."""

    compare_requested = Signal(str)

    def __init__(self, owner: QWidget, inspection: Inspection) -> None:
        """The keys for a new branch and for the next work wherever `owner` is shown."""
        super().__init__()
        self.inspection = inspection
        self.table = FiguresTable("Branches", widest=18)
        self.new = action(owner, "New &Branch…", self._add, "Ctrl+B", picture="add")
        self.new.setIconText("New")
        self.next = action(owner, "Switch to the Ne&xt Branch", self._switch_on, "Ctrl+Shift+B")
        self.switch = action(self.table, "Switch", self._switch, picture="right")
        self.compare = action(self.table, "Compare", self._compare, picture="mirror")
        self.promote = action(self.table, "Promote", self._promote, picture="up")
        self.promote.setToolTip("Make it the main branch: the game that the file plays")
        self.rename = action(self.table, "Rename…", self._rename, "F2", picture="brush", local=True)
        self.delete = action(
            self.table, "Delete", self._delete, "Delete", picture="delete", local=True
        )
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        buttons = QGridLayout()
        buttons.setSpacing(0)
        commands = self.new, self.switch, self.compare, self.promote, self.rename, self.delete
        for index, command in enumerate(commands):
            buttons.addWidget(tool(command, text=True), *divmod(index, _BUTTONS_A_ROW))
        self.advice = label(
            "A branch is another way to play this game, kept in the same file. Make one before you"
            " try something new.",
            "dim",
            wrap=True,
        )
        self.setLayout(column(buttons, self.table, self.advice, margin=2, gap=2, grow=self.table))
        self._names: list[str] = []
        self._worked_on = ""
        self.table.activated.connect(self._switch)
        self.table.selectionModel().selectionChanged.connect(self._enable_commands)
        inspection.changed.connect(self._refresh)

    @property
    def selected(self) -> str:
        """The branch that is selected, or else the one being worked on."""
        names = [self._names[index] for index in self.table.selected]
        desk = self.inspection.desk
        return next((name for name in names if name in desk.branches.scripts), desk.branch)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        desk = self.inspection.desk
        self.next.setEnabled(len(desk.branches.scripts) > 1)
        if not self.isVisible():
            return
        selected = self.selected if self._worked_on == desk.branch else desk.branch
        self._names, self._worked_on = list(desk.branches.scripts), desk.branch
        rows = [self._row(name) for name in self._names]
        self.table.show_rows(len(rows), rows.__getitem__)
        self.table.select([self._names.index(selected)])
        self.advice.setVisible(len(rows) == 1)
        self._enable_commands()

    def _row(self, name: str) -> dict[str, Any]:
        desk, game = self.inspection.desk, self.inspection.game_of(name)
        return {
            "branch": ("▶ " if name == desk.branch else "") + name,
            "main": name == desk.branches.main,
            "time": clock_time(time_at(game, game.frames)),
            "level": game.result.level,
            "result": status_word(game.result.status),
            "frames": game.frames,
            "score": game.result.score,
        }

    def _enable_commands(self) -> None:
        desk, name = self.inspection.desk, self.selected
        for command in (self.switch, self.compare):
            command.setEnabled(name != desk.branch)
        for command in (self.promote, self.delete):
            command.setEnabled(name != desk.branches.main)

    def _add(self) -> None:
        inspection = self.inspection

        def add(name: str) -> None:
            inspection.rearrange("New branch", lambda old: old.added(name, inspection.script), name)

        NameDialog(self.window(), "New Branch", inspection.desk.branches.unused_name(), add).open()

    def _switch(self) -> None:
        self.inspection.switch_to(self.selected)

    def _switch_on(self) -> None:
        desk = self.inspection.desk
        names = list(desk.branches.scripts)
        self.inspection.switch_to(names[(names.index(desk.branch) + 1) % len(names)])

    def _compare(self) -> None:
        self.compare_requested.emit(self.selected)

    def _promote(self) -> None:
        name, branch = self.selected, self.inspection.desk.branch
        self.inspection.rearrange("Promote the branch", lambda old: replace(old, main=name), branch)

    def _rename(self) -> None:
        name, branch = self.selected, self.inspection.desk.branch

        def rename(new: str) -> None:
            if new != name:
                after = new if branch == name else branch
                self.inspection.rearrange(
                    "Rename the branch", lambda old: old.renamed(name, new), after
                )

        NameDialog(self.window(), "Rename the Branch", name, rename).open()

    def _delete(self) -> None:
        name, desk = self.selected, self.inspection.desk
        after = desk.branches.main if name == desk.branch else desk.branch
        self.inspection.rearrange("Delete the branch", lambda old: old.without(name), after)

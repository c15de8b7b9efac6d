"""The Edit workspace."""

from PySide6.QtWidgets import QWidget

from editor import level_edits
from editor.desk import Desk
from editor.panels.level_table import LevelTable
from editor.panels.problem_list import ProblemList
from editor.panels.properties import Properties
from fd.games import new_game
from player.game_view import GameView
from player.preferences import Preferences
from player.widgets import STRETCH, Split, action, column, framed, label, row, tool
from schemas.problems import Problem


class EditWorkspace(QWidget):
    def __init__(self, desk: Desk, preferences: Preferences) -> None:
        super().__init__()
        self.desk = desk
        self.table = LevelTable(desk, preferences)
        self.properties = Properties(desk)
        self.problems = ProblemList(desk, preferences)
        self.field = GameView(preferences)
        self.field.sides = self.field.call_outs = False
        self.level_actions = [
            action(
                self,
                "&Add Level",
                lambda: level_edits.add_level(desk.document),
                "Ctrl+L",
                picture="add",
            ),
            action(
                self,
                "&Duplicate",
                lambda: level_edits.duplicate_levels(desk.document),
                "Ctrl+D",
                picture="duplicate",
            ),
            action(
                self,
                "De&lete",
                lambda: level_edits.delete_levels(desk.document),
                "Ctrl+Delete",
                picture="delete",
            ),
            action(
                self,
                "Move &Up",
                lambda: level_edits.nudge_levels(desk.document, -1),
                "Alt+Up",
                picture="up",
            ),
            action(
                self,
                "Move Do&wn",
                lambda: level_edits.nudge_levels(desk.document, 1),
                "Alt+Down",
                picture="down",
            ),
        ]
        tools = row(label("  Levels", "strong"), STRETCH, *map(tool, self.level_actions), gap=0)
        levels = framed(column(tools, self.table, margin=4, gap=0))
        left = Split("edit-left", {levels: 5, framed(self.problems): 1}, stacked=True)
        parts: dict[QWidget, int] = {left: 49, framed(self.field): 24, framed(self.properties): 27}
        self.setLayout(column(Split("edit", parts)))
        self.setFocusProxy(self.table)
        self.problems.chosen.connect(self._go_to)
        desk.changed.connect(self._show_level)
        desk.selection_changed.connect(self._show_level)

    def commit(self) -> bool:
        """Take what is still being typed. False if it is not valid."""
        self.table.commit()
        return self.properties.commit()

    def _go_to(self, problem: Problem) -> None:
        if problem.path[:1] == ("levels",) and problem.path[1:]:
            self.desk.document.select([int(problem.path[1])])

    def _show_level(self) -> None:
        document = self.desk.document
        if document.course is None or document.source.errors:
            self.field.show_game(None, None)
            return
        game = new_game(document.course, level=document.selection[0] + 1)
        self.field.show_game(game, document.course)

"""The level table."""

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from editor.desk import Desk
from editor.panels.level_model import LevelModel
from fd.courses.columns import COLUMNS
from player.preferences import Preferences

_WIDTH_IN_DIGITS = {"name": 11, "goal": 8.5, "gravity": 7, "line_entry": 6.6}


class LevelTable(QTableView):
    def __init__(self, desk: Desk, preferences: Preferences) -> None:
        super().__init__()
        self.desk = desk
        self.levels = LevelModel(desk, preferences)
        self._following = False
        self.setModel(self.levels)
        self.setAccessibleName("Levels")
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        self.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignCenter)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setStretchLastSection(True)
        digit = self.fontMetrics().horizontalAdvance("0")
        for index, column in enumerate(COLUMNS):
            self.setColumnWidth(index, int(digit * _WIDTH_IN_DIGITS.get(column.spec.name, 5.2)))
        self.selectionModel().selectionChanged.connect(self._share_selection)
        desk.changed.connect(self._refresh)
        desk.selection_changed.connect(self._follow_selection)
        preferences.changed.connect(self.levels.refresh)

    def commit(self) -> None:
        """Take what is still being typed in a cell."""
        if self.state() == QTableView.State.EditingState:
            self.setFocus()

    def _selected_rows(self) -> tuple[int, ...]:
        selection = self.selectionModel().selection()
        spans = [selection.at(index) for index in range(selection.count())]
        return tuple(
            sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})
        )

    def _share_selection(self) -> None:
        if not self._following and (rows := self._selected_rows()):
            self.desk.document.select(rows)

    def _refresh(self) -> None:
        self._following = True
        self.levels.refresh()
        self._following = False
        self._follow_selection()

    def _follow_selection(self) -> None:
        rows = self.desk.document.selection
        if rows == self._selected_rows() or not self.levels.levels:
            return
        selection = QItemSelection()
        chosen = set(rows)
        firsts = [row for row in rows if row - 1 not in chosen]
        lasts = [row for row in rows if row + 1 not in chosen]
        for first, last in zip(firsts, lasts, strict=True):
            selection.select(self.levels.index(first, 0), self.levels.index(last, len(COLUMNS) - 1))
        current = self.levels.index(rows[0], max(0, self.currentIndex().column()))
        flags = QItemSelectionModel.SelectionFlag
        self._following = True
        self.selectionModel().setCurrentIndex(current, flags.NoUpdate)
        self.selectionModel().select(selection, flags.ClearAndSelect)
        self._following = False
        self.scrollTo(current)

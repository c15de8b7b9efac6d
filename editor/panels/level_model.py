"""The course's levels as rows of a table."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from editor.desk import Desk
from editor.forms.editors import help_text
from fd.courses.columns import COLUMNS
from player.preferences import Preferences
from player.widgets import tip
from schemas.level import Level
from schemas.problems import KeyPath

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
# As plain numbers: a view asks for seven roles of every cell, and Qt's enums are slow to compare.
_DISPLAY, _EDIT, _TIP, _COLOUR = map(
    int, (_Role.DisplayRole, _Role.EditRole, _Role.ToolTipRole, _Role.ForegroundRole)
)


def path_of(row: int, column: int) -> KeyPath:
    return ("levels", row, *COLUMNS[column].path)


class LevelModel(QAbstractTableModel):
    def __init__(self, desk: Desk, preferences: Preferences) -> None:
        super().__init__(desk)
        self.desk = desk
        self.preferences = preferences
        self.levels: tuple[Level, ...] = ()

    def refresh(self) -> None:
        course = self.desk.document.course
        levels = course.levels if course else ()
        old, new = len(self.levels), len(levels)
        # Rows come and go at the end, which keeps the view's scroll position and current cell.
        if new > old:
            self.beginInsertRows(_ROOT, old, new - 1)
            self.levels = levels
            self.endInsertRows()
        elif new < old:
            self.beginRemoveRows(_ROOT, new, old - 1)
            self.levels = levels
            self.endRemoveRows()
        self.levels = levels
        if levels:
            self.dataChanged.emit(self.index(0, 0), self.index(new - 1, len(COLUMNS) - 1))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.levels)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(COLUMNS)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return str(section + 1) if role == _Role.DisplayRole else None
        spec = COLUMNS[section].spec
        if role == _Role.DisplayRole:
            return COLUMNS[section].title
        return tip(f"{spec.label}: {help_text(spec)}") if role == _Role.ToolTipRole else None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _COLOUR, _EDIT, _TIP):
            return None
        column, level = COLUMNS[index.column()], self.levels[index.row()]
        if role == _COLOUR:
            own = self.desk.document.source.sets(path_of(index.row(), index.column()))
            return QColor(self.preferences.theme.text if own else self.preferences.theme.dim)
        if role == _DISPLAY:
            return column.text(level)
        text = column.exported(level) if column.spec.is_list else column.text(level)
        if role == _EDIT:
            return text
        return tip(text) if column.spec.name in ("name", "gimmicks") else None

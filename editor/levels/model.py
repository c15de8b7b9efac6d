"""The course's levels as rows of a table."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from editor.document.open_documents import OpenDocuments
from editor.forms.editors import help_text
from fd.authoring.columns import COLUMNS
from player.appearance import Appearance
from player.ui.widgets import tip
from schemas.level import Level
from schemas.problems import KeyPath

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable


def path_of(row: int, column: int) -> KeyPath:
    """Return the path of keys to a cell's value in the course."""
    return ("levels", row, *COLUMNS[column].path)


class LevelModel(QAbstractTableModel):
    """The table model of the course in front: a row for each level."""

    def __init__(self, documents: OpenDocuments, appearance: Appearance) -> None:
        super().__init__(documents)
        self.documents = documents
        self.appearance = appearance
        self.levels: tuple[Level, ...] = ()

    def refresh(self) -> None:
        """Take the course's levels as they are now, and tell the view."""
        course = self.documents.current.course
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

    def is_own(self, row: int, column: int) -> bool:
        """Whether the level gives this value itself, and does not take the default."""
        return self.documents.current.source.sets(path_of(row, column))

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

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        column, level = COLUMNS[index.column()], self.levels[index.row()]
        in_full = column.exported if column.spec.is_list else column.text
        if role == _Role.DisplayRole:
            return column.text(level)
        if role == _Role.EditRole:
            return in_full(level)
        if role == _Role.ToolTipRole and column.spec.name in ("name", "goal", "gimmicks"):
            return tip(in_full(level))
        return None

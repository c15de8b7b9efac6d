"""A table of figures whose rows are made only as they come into view."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTableView

from fd.formatting.tables import cell_text, heading
from player.ui.widgets import tip

_ROOT = QModelIndex()
_DISPLAY = int(Qt.ItemDataRole.DisplayRole)
_TIP = int(Qt.ItemDataRole.ToolTipRole)
_SURELY_IN_VIEW = 12
_Index = QModelIndex | QPersistentModelIndex
RowMaker = Callable[[int], Mapping[str, Any]]


class _Figures(QAbstractTableModel):
    """The table model, which asks for a row only when it is shown."""

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.count = 0
        self.keys: list[str] = []
        self.row: RowMaker = lambda _: {}

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role != _DISPLAY or orientation != Qt.Orientation.Horizontal:
            return None
        title = heading(self.keys[section])
        return title[0].upper() + title[1:]

    def data(self, index: _Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _TIP):
            return None
        text = cell_text(self.row(index.row())[self.keys[index.column()]])
        if role == _DISPLAY:
            return text
        return tip(text) if len(text) > _SURELY_IN_VIEW else None


class FiguresTable(QTableView):
    """A read-only table of rows of named figures."""

    # A row's data, when the user moves to it or clicks it.
    chosen = Signal(object)

    def __init__(self, name: str, widest: int = 40) -> None:
        """`widest` is the most characters that a column is made wide enough for."""
        super().__init__()
        self._widest = widest
        self.figures = _Figures(self)
        self.setModel(self.figures)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setStretchLastSection(True)
        self.clicked.connect(self._choose)
        self.activated.connect(self._choose)

    def show_rows(self, count: int, row: RowMaker) -> None:
        """Show `count` rows, each made by `row` on demand. Keys that begin with "_" are hidden."""
        figures = self.figures
        figures.beginResetModel()
        figures.count, figures.row = count, lru_cache(maxsize=256)(row)
        figures.keys = [key for key in row(0) if not key.startswith("_")] if count else []
        figures.endResetModel()
        samples = [
            figures.row(n) for n in {*range(min(count, 20)), *range(max(0, count - 5), count)}
        ]
        for index, key in enumerate(figures.keys):
            texts = [
                heading(key).title(),
                *(cell_text(sample[key])[: self._widest] for sample in samples),
            ]
            self.setColumnWidth(index, max(map(self.fontMetrics().horizontalAdvance, texts)) + 14)

    def _choose(self, index: QModelIndex) -> None:
        self.chosen.emit(self.figures.row(index.row()))

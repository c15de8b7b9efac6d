"""A table of figures whose rows are made only as they come into view."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtWidgets import QHeaderView, QTableView

from fd.formatting.tables import cell_text, heading
from player.ui.mac_keys import activate_on_enter
from player.ui.widgets import heading_width, tip

_ROOT = QModelIndex()
_DISPLAY = int(Qt.ItemDataRole.DisplayRole)
_TIP = int(Qt.ItemDataRole.ToolTipRole)
_SURELY_IN_VIEW = 12
_Index = QModelIndex | QPersistentModelIndex
RowMaker = Callable[[int], Mapping[str, Any]]
# Given a column's key, returns what to sort each row by; or None, to go by what is shown.
SortValues = Callable[[str], Sequence[Any] | None]
_CELL_PADDING, _HEADING_GAP = 14, 5


def natural_order(value: object) -> tuple[object, ...]:
    """Return a sort key for a cell: blanks first, numbers by size, and "9:59" before "1:00:00"."""
    if not isinstance(value, str):
        return (0,) if value is None else (1, value)
    parts = re.split(r"([0-9]{1,18})", value.casefold())
    words = [int(part) if index % 2 else part for index, part in enumerate(parts)]
    return (2, value.count(":") if value[:1].isdigit() else 3, words) if value else (0,)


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

    def __init__(self, name: str, widest: int = 40, *, sorts: bool = False) -> None:
        """`widest` is the most characters that a column is made wide enough for.

        If it `sorts`, a click on a heading sorts by it, a second in reverse, and a third no more.
        """
        super().__init__()
        # For each row in view, its index among those that were given.
        self.order: Sequence[int] = ()
        self._row: RowMaker = lambda _: {}
        self._sort_values: SortValues = lambda _: None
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
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(sorts)
        header.setSortIndicatorClearable(True)
        if sorts:
            header.sortIndicatorChanged.connect(self._sort_again)
        self.clicked.connect(self._choose)
        self.activated.connect(self._choose)
        activate_on_enter(self)

    @property
    def selected(self) -> list[int]:
        """The selected rows from top to bottom, each by its index among those that were given."""
        parts = self.selectionModel().selection().toList()
        rows = {n for part in parts for n in range(part.top(), part.bottom() + 1)}
        return [self.order[n] for n in sorted(rows)]

    def select(self, indexes: Iterable[int], *, scroll: bool = True) -> None:
        """Select some of the rows that were given, and bring the first into view."""
        wanted, selection, cell = set(indexes), QItemSelection(), self.figures.index
        if isinstance(self.order, range):
            rows = sorted(wanted)
        else:
            rows = [n for n, index in enumerate(self.order) if index in wanted]
        for _, group in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
            run = [row for _, row in group]
            selection.select(cell(run[0], 0), cell(run[-1], len(self.figures.keys) - 1))
        flags, bar = QItemSelectionModel.SelectionFlag, self.horizontalScrollBar()
        self.selectionModel().select(selection, flags.ClearAndSelect)
        if rows:
            across = bar.value()
            self.setAutoScroll(scroll)
            self.selectionModel().setCurrentIndex(cell(rows[0], 0), flags.NoUpdate)
            self.setAutoScroll(True)
            bar.setValue(across)

    def follow(self, frames: Sequence[int], frame: int) -> None:
        """Select the last row that begins at or before a frame, given each row's in order."""
        index = bisect_right(frames, frame) - 1
        if (wanted := [index] if index >= 0 else []) != self.selected:
            self.select(wanted)

    def show_rows(
        self, count: int, row: RowMaker, sort_values: SortValues = lambda _: None
    ) -> None:
        """Show `count` rows, each made by `row` on demand. Keys that begin with "_" are hidden."""
        figures = self.figures
        self._row, self._sort_values = row, sort_values
        self._reset(count, [key for key in row(0) if not key.startswith("_")] if count else [])
        header, width_of = self.horizontalHeader(), self.fontMetrics().horizontalAdvance
        # Qt makes the arrow as wide as a share of the heading's height.
        arrow = header.sizeHint().height() * 5 // 8 if header.isSortIndicatorShown() else 0
        samples = [
            figures.row(n) for n in {*range(min(count, 20)), *range(max(0, count - 5), count)}
        ]
        for index, key in enumerate(figures.keys):
            texts = [cell_text(sample[key])[: self._widest] for sample in samples]
            title = heading_width(header, index) + max(arrow, _HEADING_GAP)
            self.setColumnWidth(index, max(title, max(map(width_of, texts)) + _CELL_PADDING))

    def _reset(self, count: int, keys: list[str]) -> None:
        figures, header, row = self.figures, self.horizontalHeader(), self._row
        order: Sequence[int] = range(count)
        if header.isSortIndicatorShown() and 0 <= header.sortIndicatorSection() < len(keys):
            key = keys[header.sortIndicatorSection()]
            values = self._sort_values(key) or [natural_order(row(n)[key]) for n in order]
            backwards = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
            order = sorted(order, key=values.__getitem__, reverse=backwards)
        figures.beginResetModel()
        figures.count, figures.keys, self.order = count, keys, order
        figures.row = lru_cache(maxsize=256)(lambda index: row(order[index]))
        figures.endResetModel()

    def _sort_again(self) -> None:
        selected = self.selected
        self._reset(self.figures.count, self.figures.keys)
        self.select(selected, scroll=False)
        self.scrollToTop()

    def _choose(self, index: QModelIndex) -> None:
        self.chosen.emit(self.figures.row(index.row()))

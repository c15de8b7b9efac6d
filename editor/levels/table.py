"""The level table."""

from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QItemSelectionRange,
    QObject,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from editor.document.open_documents import OpenDocuments
from editor.document.ratings import FrontRatings
from editor.levels.cells import paint_cells
from editor.levels.edits import counter_names
from editor.levels.model import Index, LevelModel, path_of
from editor.levels.row_handles import RowHandles
from fd.authoring.columns import ALL_COLUMNS, COLUMNS
from fd.authoring.goals import check_counters
from fd.formatting.notation import goal_text
from player.appearance import Appearance
from player.ui.widgets import heading_width, restyle

# A column is wide enough for its heading, and for a text like this.
_SAMPLES = {"name": "The Trickster", "goal": "100 lines", "gravity": "10/256"}
_SAMPLE_DELAY = "000"
_WIDEST_GOAL = "1 four-line clear"
_CELL_PADDING = 9
_LEAVING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab, Qt.Key.Key_Backtab)


class CellEditor(QStyledItemDelegate):
    """The delegate that edits a cell. A bad value keeps it open, with the reason beside it."""

    def __init__(self, table: "LevelTable") -> None:
        super().__init__(table)
        self.table = table

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        line = QLineEdit(parent)
        line.textEdited.connect(lambda: self.complain(line))
        return line

    def complain(self, line: QLineEdit) -> str:
        """Show what the typed text comes to or why it is not valid, and return the latter."""
        column, message, note = self.table.currentIndex().column(), "", ""
        try:
            self.table.read(column, line.text())
            note = COLUMNS[column].comes_to(line.text())
        except ValueError as error:
            message = str(error)
        restyle(line, "invalid", bool(message))
        self.table.explained.emit(note)
        self.table.complained.emit(message)
        return message

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and isinstance(watched, QLineEdit):
            leaving = event.type() == QEvent.Type.KeyPress and event.key() in _LEAVING_KEYS
            if leaving and self.complain(watched):
                return True
        return super().eventFilter(watched, event)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        if editor.isModified() or editor.text() != index.data(Qt.ItemDataRole.EditRole):
            self.table.fill(index.column(), editor.text(), index.row())

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        self.table.explained.emit("")
        self.table.complained.emit("")
        super().destroyEditor(editor, index)


class LevelTable(QTableView):
    """A spreadsheet of the levels, whose selection follows the document's."""

    # Why what is being typed cannot be used; "" when it can.
    complained = Signal(str)
    # What it comes to, if that may not be plain.
    explained = Signal(str)
    # Levels were dragged, with these warnings.
    moved = Signal(list)

    def __init__(
        self, documents: OpenDocuments, ratings: FrontRatings, appearance: Appearance
    ) -> None:
        super().__init__()
        self.documents = documents
        self.levels = LevelModel(documents, appearance)
        self._following = False
        self._goal_width = 0
        self.setModel(self.levels)
        self._cell_editor = CellEditor(self)
        self.setItemDelegate(self._cell_editor)
        self.handles = RowHandles(self, ratings, appearance)
        self.handles.moved.connect(self.moved)
        self.setVerticalHeader(self.handles)
        self.setAccessibleName("Levels")
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        for index, column in enumerate(COLUMNS):
            sample = _SAMPLES.get(column.spec.name, _SAMPLE_DELAY)
            self.setColumnWidth(index, max(heading_width(header, index), self._cell_width(sample)))
        self.selectionModel().selectionChanged.connect(self._share_selection)
        documents.changed.connect(self._refresh)
        documents.selection_changed.connect(self._follow_selection)
        appearance.changed.connect(self.levels.refresh)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            paint_cells(painter, self, self.levels, self._selected_spans())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # On macOS Qt has no F2 of its own.
        if event.key() == Qt.Key.Key_F2:
            self.edit(self.currentIndex(), self.EditTrigger.EditKeyPressed, event)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().height() < event.oldSize().height():
            self.scrollTo(self.currentIndex())

    def commit(self) -> bool:
        """Take what is still being typed in a cell. False if it is not valid."""
        line = self.indexWidget(self.currentIndex())
        if isinstance(line, QLineEdit):
            if self._cell_editor.complain(line):
                return False
            self.commitData(line)
            self.closeEditor(line, QStyledItemDelegate.EndEditHint.NoHint)
        return True

    def read(self, column: int, text: str) -> object:
        """Return the value of a text that is typed in a column. Raises ValueError."""
        value = COLUMNS[column].read(text)
        check_counters(value, counter_names(self.documents.current))
        return value

    def fill(self, column: int, text: str, row: int) -> None:
        """Set a cell from typed text. If its row is selected, set every selected row."""
        rows = self.selected_rows() if row in self.selected_rows() else (row,)
        label = COLUMNS[column].spec.label
        try:
            value = self.read(column, text)
        except ValueError as error:
            self.documents.refused.emit(f"{label}: {error}")
            return
        self.documents.current.set_values(
            f"Set {label.lower()}", {path_of(r, column): value for r in rows}
        )

    def selected_columns(self) -> list[int]:
        """Return the indexes of the columns with a selected cell, in order."""
        spans = self._selected_spans()
        return sorted({column for span in spans for column in range(span.left(), span.right() + 1)})

    def _selected_spans(self) -> list[QItemSelectionRange]:
        selection = self.selectionModel().selection()
        return [QItemSelectionRange(selection.at(index)) for index in range(selection.count())]

    def selected_rows(self) -> tuple[int, ...]:
        """Return the indexes of the rows with a selected cell, in order."""
        spans = self._selected_spans()
        return tuple(
            sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})
        )

    def _share_selection(self) -> None:
        if not self._following and (rows := self.selected_rows()):
            self.documents.current.select(rows)

    def _refresh(self) -> None:
        self._following = True
        self.levels.refresh()
        self._following = False
        self._follow_selection()
        self._fit_goals()

    def _fit_goals(self) -> None:
        """Widen the goals' column for long goals. A width set by hand stays until they change."""
        goals = {id(level.goal): level.goal for level in self.levels.levels}
        texts = {_SAMPLES["goal"], *map(goal_text, goals.values())}
        width = min(max(map(self._cell_width, texts)), self._cell_width(_WIDEST_GOAL))
        if width != self._goal_width:
            self._goal_width = width
            self.setColumnWidth(COLUMNS.index(ALL_COLUMNS["goal",]), width)

    def _cell_width(self, text: str) -> int:
        return self.fontMetrics().horizontalAdvance(text) + _CELL_PADDING

    def _follow_selection(self) -> None:
        if self.documents.current.selection != self.selected_rows() and self.levels.levels:
            self.select_whole_rows()

    def select_whole_rows(self) -> None:
        """Select every cell of the document's selected levels."""
        selection = QItemSelection()
        for run in self.documents.current.selected_runs:
            selection.select(
                self.levels.index(run[0], 0), self.levels.index(run[-1], len(COLUMNS) - 1)
            )
        first = self.documents.current.selection[0]
        current = self.levels.index(first, max(0, self.currentIndex().column()))
        flags = QItemSelectionModel.SelectionFlag
        self._following = True
        self.selectionModel().setCurrentIndex(current, flags.NoUpdate)
        self.selectionModel().select(selection, flags.ClearAndSelect)
        self._following = False
        self.scrollTo(current)

"""Inserting, deleting, copying and pasting frames, and markers."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from player.inspector.inspection import Inspection
from player.ui.messages import show_error
from player.ui.widgets import STRETCH, action, button, column, row
from schemas import limits
from schemas.files.input_log import format_inputs, parse_inputs
from schemas.problems import FileError

_Keys = QKeySequence.StandardKey


class InputCommands:
    """The commands that edit the selected frames and the markers."""

    def __init__(self, grid: QWidget, inspection: Inspection) -> None:
        self.grid = grid
        self.inspection = inspection
        self.actions: list[QAction] = [
            action(grid, "Select All Frames", self._select_all, _Keys.SelectAll),
            action(grid, "Copy Frames", self._copy, _Keys.Copy, local=True),
            action(
                grid, "Paste Over", lambda: self._paste(inserting=False), _Keys.Paste, local=True
            ),
            action(
                grid,
                "Paste and Insert",
                lambda: self._paste(inserting=True),
                "Ctrl+Shift+V",
                local=True,
            ),
            action(grid, "Insert Frames", self._insert, "Insert", "Ctrl+I", local=True),
            action(grid, "Delete Frames", self._delete, "Delete", local=True),
            action(grid, "Release All Buttons", self._blank, "Backspace", local=True),
            action(grid, "Delete All Later Frames", self._truncate, "Ctrl+Delete", local=True),
        ]
        self.marker = action(grid, "Marker…", self._mark, "M", picture="marker")
        grid.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    @property
    def _frames(self) -> range:
        span = self.inspection.span
        return range(max(1, span.start), max(2, span.stop))

    def _select_all(self) -> None:
        self.inspection.select(range(len(self.inspection.script.inputs) + 1))

    def _copy(self) -> None:
        QApplication.clipboard().setText(
            format_inputs(map(self.inspection.script.held, self._frames))
        )

    def _paste(self, inserting: bool) -> None:
        try:
            frames = parse_inputs(QApplication.clipboard().text())
        except FileError as error:
            show_error(self.grid.window(), "Nothing was pasted", error)
            return
        self.inspection.splice(
            "Paste frames", self._frames.start, 0 if inserting else len(frames), frames
        )

    def _insert(self) -> None:
        self.inspection.splice("Insert frames", self._frames.start, 0, [0] * len(self._frames))

    def _delete(self) -> None:
        frames = self._frames
        self.inspection.select(range(0))
        if frames.start <= len(self.inspection.script.inputs):
            self.inspection.splice("Delete frames", frames.start, len(frames), [])

    def _truncate(self) -> None:
        frame = self.inspection.frame
        later = len(self.inspection.script.inputs) - frame
        self.inspection.splice("Delete later frames", frame + 1, later, [])

    def _blank(self) -> None:
        self.inspection.splice(
            "Release buttons", self._frames.start, len(self._frames), [0] * len(self._frames)
        )

    def _mark(self) -> None:
        MarkerDialog(self.grid.window(), self.inspection).open()


class MarkerDialog(QDialog):
    """Asks for a marker's name and note."""

    def __init__(self, parent: QWidget, inspection: Inspection) -> None:
        super().__init__(parent)
        self.inspection = inspection
        self.frame = inspection.frame
        self.setWindowTitle(f"Marker at Frame {self.frame:,}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        old = next(
            (marker for marker in inspection.script.markers if marker.frame == self.frame), None
        )
        self.name = QLineEdit(old.name if old else "", maxLength=limits.LINE_OF_TEXT)
        self.note = QPlainTextEdit(tabChangesFocus=True, plainText=old.note if old else "")
        form = QFormLayout()
        form.addRow("Name", self.name)
        form.addRow("Note", self.note)
        remove, cancel = button("Remove", lambda: self._finish("")), button("Cancel", self.reject)
        remove.setEnabled(old is not None)
        keep = button("Keep", lambda: self._finish(self.name.text().strip() or "Marker"), "primary")
        self.setLayout(column(form, row(remove, STRETCH, cancel, keep), margin=14, gap=12))
        keep.setDefault(True)

    def _finish(self, name: str) -> None:
        self.inspection.mark(self.frame, name, self.note.toPlainText()[: limits.COURSE_BYTES])
        self.accept()

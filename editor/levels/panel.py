"""The level table with its commands."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from editor.document.document import Document
from editor.document.open_documents import OpenDocuments
from editor.document.ratings import FrontRatings
from editor.levels import clipboard, edits
from editor.levels.model import path_of
from editor.levels.notices import notice_text
from editor.levels.ramp_dialog import RampDialog
from editor.levels.table import LevelTable
from fd.authoring.cells import load_table
from fd.authoring.columns import COLUMNS
from fd.authoring.importing import levels_text, with_table
from fd.fumen.converting import describe_losses, import_levels
from player.appearance import Appearance
from player.export.fumen_clipboard import pasted_pages
from player.ui import file_dialogs
from player.ui.messages import show_error
from player.ui.messenger import Messenger
from player.ui.widgets import action, column, label
from schemas import limits
from schemas.problems import FileError, Problem, counted
from schemas.text.files import on_assumed_encoding

_Keys = QKeySequence.StandardKey
_TABLES = "Tables (*.tsv *.csv *.txt)"


class LevelsPanel(QWidget):
    """The level table, and the commands that act on its levels and cells."""

    def __init__(
        self,
        documents: OpenDocuments,
        ratings: FrontRatings,
        appearance: Appearance,
        messenger: Messenger,
    ) -> None:
        super().__init__()
        self.documents = documents
        self.messenger = messenger
        self.table = LevelTable(documents, ratings, appearance)
        self.complaint = label(role="error", wrap=True)
        self.complaint.hide()
        self.note = label(role="dim", wrap=True)
        self.note.hide()
        self.setLayout(column(self.table, self.note, self.complaint, gap=2))
        self.setFocusProxy(self.table)

        def on_document(
            edit: Callable[..., list[Problem] | None], *arguments: int
        ) -> Callable[[], object]:
            return lambda: self._warn(edit(documents.current, *arguments) or [])

        self.level_actions = [
            action(self, "&Add Level", on_document(edits.add_level), "Ctrl+L", picture="add"),
            action(
                self,
                "&Duplicate",
                on_document(edits.duplicate_levels),
                "Ctrl+D",
                picture="duplicate",
            ),
            action(
                self,
                "De&lete",
                on_document(edits.delete_levels),
                "Ctrl+Delete",
                picture="delete",
            ),
            action(self, "Move &Up", on_document(edits.nudge_levels, -1), "Alt+Up", picture="up"),
            action(
                self,
                "Move Do&wn",
                on_document(edits.nudge_levels, 1),
                "Alt+Down",
                picture="down",
            ),
            action(self, "&Ramp…", on_document(self._ramp), "Ctrl+R", picture="ramp"),
        ]
        self.cell_actions = [
            action(self.table, "Cu&t", self._cut, _Keys.Cut, local=True),
            action(self.table, "&Copy", self._copy, _Keys.Copy, local=True),
            action(self.table, "&Paste", self._paste, _Keys.Paste, local=True),
            action(self.table, "Clea&r", self._clear, "Delete", local=True),
            action(
                self.table,
                "Select &Whole Rows",
                self.table.select_whole_rows,
                "Shift+Space",
                local=True,
            ),
        ]
        self.from_fumen = action(
            self, "Levels from a Copied &Fumen", on_document(self._add_fumen), "Ctrl+Shift+F"
        )
        self.import_levels = action(self, "&Import Levels…", on_document(self._import_levels))
        self.table.addActions(self.level_actions)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.table.complained.connect(self._complain)
        self.table.explained.connect(self._explain)
        self.table.moved.connect(self._warn)

    def _explain(self, note: str) -> None:
        self.note.setText(note)
        self.note.setVisible(bool(note))

    def _warn(self, warnings: Sequence[Problem]) -> None:
        if warnings:
            self._tell("", warnings)

    def _complain(self, message: str) -> None:
        self.complaint.setText(message)
        self.complaint.setVisible(bool(message))

    def _ramp(self, document: Document) -> None:
        if document.course is not None:
            RampDialog(self.window(), document, COLUMNS[self.table.currentIndex().column()]).open()

    def _add_fumen(self, document: Document) -> None:
        if document.course is None or not (pages := pasted_pages(self)):
            return
        if len(document.course.levels) + len(pages) > limits.LEVELS:
            cause = f"{len(pages):,} pages would pass the limit of {limits.LEVELS:,} levels."
            show_error(self.window(), "Nothing was pasted", cause)
            return
        levels, losses = import_levels(pages)
        before = document.source
        warnings = edits.insert_levels(document, "Add", levels)
        if document.source is not before:
            added = counted(len(levels), "level")
            self._tell(f"Added {added}. {describe_losses(losses)}", warnings)

    def _import_levels(self, document: Document) -> None:
        if document.course is None:
            show_error(self.window(), "Nothing was imported", "Mend the course's errors first.")
            return
        folder = document.path.parent if document.path else Path.home()
        path = file_dialogs.ask_open_path(self.window(), "Import Levels", folder, _TABLES)
        if path is None or document.course is None:
            return
        warnings: list[Problem] = []
        try:
            with on_assumed_encoding(warnings.append):
                table = load_table(path, edits.counter_names(document))
            imported = with_table(document.source, table, document.selection)
            clipboard.take_import(document, "Import levels", imported)
        except FileError as error:
            show_error(self.window(), "Nothing was imported", error)
            return
        done = f"Imported {levels_text(imported.levels)} from {path.name}."
        self._tell(done, [*warnings, *imported.warnings])

    def _tell(self, done: str, warnings: Sequence[Problem]) -> None:
        self.messenger.notice.emit(notice_text(done, warnings))

    def _copy(self) -> None:
        if self.documents.current.course is not None:
            data = clipboard.copy(self.documents.current, self.table.selected_columns())
            QApplication.clipboard().setMimeData(data)

    def _cut(self) -> None:
        self._copy()
        self._clear()

    def _clear(self) -> None:
        """Whole rows are deleted. Cells go back to their defaults."""
        document, columns = self.documents.current, self.table.selected_columns()
        if len(columns) == len(COLUMNS):
            self._warn(edits.delete_levels(document))
        else:
            paths = [path_of(row, index) for row in document.selection for index in columns]
            document.set_values("Reset cells", dict.fromkeys(paths))

    def _paste(self) -> None:
        data = QApplication.clipboard().mimeData()
        if self.documents.current.course is None or data is None:
            return
        try:
            warnings = clipboard.paste(self.documents.current, data, self.table.selected_columns())
        except FileError as error:
            show_error(self.window(), "Nothing was pasted", error)
            return
        if warnings:
            self._tell(f"Pasted {levels_text(self.documents.current.selection)}.", warnings)

"""The course's errors and warnings."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from editor.document.open_documents import OpenDocuments
from player.appearance import Appearance
from player.ui.icons import icon
from player.ui.mac_keys import activate_on_enter
from player.ui.widgets import tip
from schemas.problems import Problem

_MOST_LISTED = 200


class ProblemList(QListWidget):
    """Lists the problems of the course in front, and reports the one that is chosen."""

    chosen = Signal(Problem)

    def __init__(self, documents: OpenDocuments, appearance: Appearance) -> None:
        super().__init__()
        self.documents = documents
        self.appearance = appearance
        self.setAccessibleName("Problems")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # The advice comes last in a message, so it must not be cut off.
        self.setWordWrap(True)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.itemClicked.connect(self._choose)
        self.itemActivated.connect(self._choose)
        activate_on_enter(self)
        documents.changed.connect(self._refresh)
        documents.problems_changed.connect(self._refresh)
        appearance.changed.connect(self._refresh)

    def _refresh(self) -> None:
        self.clear()
        problems = self.documents.current.problems
        for problem in problems[:_MOST_LISTED]:
            picture = icon(problem.severity, getattr(self.appearance.theme, problem.severity))
            line = f"Line {problem.line}: " if self.documents.current.course is None else ""
            item = QListWidgetItem(picture, line + problem.message[0].upper() + problem.message[1:])
            item.setToolTip(tip(problem.message))
            self.addItem(item)
        if not problems or len(problems) > _MOST_LISTED:
            more = f"…and {len(problems) - _MOST_LISTED:,} more"
            note = QListWidgetItem(
                more if problems else "No problems. F5 plays the selected level."
            )
            note.setFlags(Qt.ItemFlag.NoItemFlags)
            self.addItem(note)

    def _choose(self, item: QListWidgetItem) -> None:
        for problem in self.documents.current.problems[:_MOST_LISTED][self.row(item) :][:1]:
            self.chosen.emit(problem)

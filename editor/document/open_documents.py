"""The open courses. Panels follow whichever one is in front."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoGroup

from editor.document.document import Document


class OpenDocuments(QObject):
    """The open courses and the one in front. It relays their signals to the panels."""

    # The front course was edited, or another came to the front. The selection may differ too.
    changed = Signal()
    selection_changed = Signal()
    problems_changed = Signal()
    list_changed = Signal()
    # Forms are about to show something else, or the text to be read: last call for their typing.
    typing_wanted = Signal()
    refused = Signal(str)
    # A form asks for the painter to work on the diagram at this path.
    paint_requested = Signal(tuple)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.all: list[Document] = []
        self.histories = QUndoGroup(self)
        # Stands in while nothing is open, so that panels need no special case.
        self._blank = self.current = Document("")

    def add(self, document: Document) -> None:
        """Take in a document, and bring it to the front."""
        self.all.append(document)
        self.histories.addStack(document.history)
        document.changed.connect(self.changed)
        document.selection_changed.connect(self.selection_changed)
        document.problems_changed.connect(self.problems_changed)
        document.selection_changing.connect(self.typing_wanted)
        document.refused.connect(self.refused)
        document.history.cleanChanged.connect(self.list_changed)
        self.bring_to_front(document)

    def remove(self, document: Document) -> None:
        """Drop a document without asking. If it was in front, its neighbour takes its place."""
        index = self.all.index(document)
        self.all.remove(document)
        self.histories.removeStack(document.history)
        if document is not self.current:
            self.list_changed.emit()
        else:
            self.bring_to_front((self.all[max(0, index - 1) :] or [self._blank])[0])

    def bring_to_front(self, document: Document) -> None:
        """Make a document the current one, after taking what is still being typed."""
        self.typing_wanted.emit()
        self.current = document
        self.histories.setActiveStack(document.history)
        self.list_changed.emit()
        self.changed.emit()

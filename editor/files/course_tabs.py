"""A tab for each open course."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabBar

from editor.document.open_documents import OpenDocuments
from player.ui.widgets import tip, without_mnemonic
from schemas.problems import shorten


class CourseTabs(QTabBar):
    """Shows the open courses, and brings the one that is clicked to the front."""

    def __init__(self, documents: OpenDocuments) -> None:
        super().__init__(tabsClosable=True, expanding=False, autoHide=True)
        self.documents = documents
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabBarClicked.connect(self._switch)
        documents.changed.connect(self._refresh)
        documents.list_changed.connect(self._refresh)

    def cycle(self, direction: int) -> None:
        """Bring the next course to the front or, with -1, the one before."""
        self._switch((self.currentIndex() + direction) % self.count())

    def _switch(self, index: int) -> None:
        if index >= 0:
            self.documents.bring_to_front(self.documents.all[index])

    def _refresh(self) -> None:
        documents = self.documents.all
        while self.count() > len(documents):
            self.removeTab(0)
        for index, document in enumerate(documents):
            if index == self.count():
                self.addTab("")
            star = "*" if document.modified else ""
            self.setTabText(index, without_mnemonic(shorten(document.name)) + star)
            self.setTabToolTip(index, tip(str(document.path or "Not saved yet")))
            if document is self.documents.current:
                self.setCurrentIndex(index)

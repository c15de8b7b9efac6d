"""The searchable list of gimmicks to add."""

from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from player.ui.widgets import STRETCH, button, column, fit_to_screen, framed, label, row
from schemas.fields.model import tag_of
from schemas.gimmicks import GROUPS
from schemas.gimmicks.sight import PICTURES, Layer


def _entries(group: str) -> Iterator[tuple[str, str, dict[str, Any]]]:
    for model in GROUPS[group]:
        if model is Layer:
            for picture, description in PICTURES.items():
                yield picture.capitalize(), description, {"kind": "layer", "picture": picture}
        else:
            yield model.title, str(model.__doc__), {"kind": tag_of(model)}


class Palette(QDialog):
    """A dialog in which to search for a gimmick and choose it."""

    chosen = Signal(dict)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Add a Gimmick")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.search = QLineEdit(placeholderText="Search")
        self.tree = QTreeWidget(columnCount=2)
        self.search.setAccessibleName("Search the gimmicks")
        self.tree.setAccessibleName("Gimmicks")
        self.tree.setHeaderHidden(True)
        self.tree.setItemsExpandable(False)
        self.tree.setRootIsDecorated(False)
        self.tree.setIndentation(10)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self._nothing = label("No gimmick matches.", "dim")
        self._add = button("Add", self._choose, "primary")
        cancel = button("Cancel", self.reject)
        cancel.setAutoDefault(False)
        buttons = row(self._nothing, STRETCH, cancel, self._add)
        self.setLayout(column(self.search, framed(self.tree), buttons, margin=12, gap=10))
        fit_to_screen(self, self.fontMetrics().horizontalAdvance("0") * 104, 540)
        self.search.textChanged.connect(self._filter)
        self.search.installEventFilter(self)
        self.tree.itemDoubleClicked.connect(self._choose)
        self._filter()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return QApplication.sendEvent(self.tree, event)
        return False

    def _filter(self) -> None:
        words = self.search.text().lower().split()
        self.tree.clear()
        ranked = []
        for group in GROUPS:
            heading = None
            for title, description, data in _entries(group):
                name = f"{title} {data['kind']}".lower()
                if all(word in f"{name} {group} {description}".lower() for word in words):
                    heading = heading or self._add_heading(group)
                    item = QTreeWidgetItem(heading, [title + "   ", description])
                    item.setData(0, Qt.ItemDataRole.UserRole, data)
                    item.setForeground(1, self.palette().placeholderText())
                    ranked.append((sum(word in name for word in words), item))
        self.tree.expandAll()
        if ranked:
            self.tree.setCurrentItem(max(ranked, key=lambda pair: pair[0])[1])
        self._nothing.setVisible(not ranked)
        self._add.setEnabled(bool(ranked))

    def _add_heading(self, group: str) -> QTreeWidgetItem:
        heading = QTreeWidgetItem(self.tree, [group])
        heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
        heading.setForeground(0, self.palette().link())
        return heading

    def _choose(self) -> None:
        item = self.tree.currentItem()
        if item is not None and (data := item.data(0, Qt.ItemDataRole.UserRole)):
            self.accept()
            self.chosen.emit(data)

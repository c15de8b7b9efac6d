"""A searchable list of things to add: gimmicks, unless it is given others."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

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
from schemas.gimmicks.base import GimmickModel
from schemas.gimmicks.sight import PICTURES, Layer


class Entry(NamedTuple):
    """One line of a palette. A search looks in its `keyword` too."""

    title: str
    description: str
    value: object
    keyword: str = ""


def gimmick_entries(models: Iterable[type[GimmickModel]]) -> Iterator[Entry]:
    """Yield an entry for each gimmick, or for each of a layer's pictures, with its data."""
    for model in models:
        kind = tag_of(model)
        if model is Layer:
            for picture, description in PICTURES.items():
                data = {"kind": kind, "picture": picture}
                yield Entry(picture.capitalize(), description, data, kind)
        else:
            yield Entry(model.title, str(model.__doc__), {"kind": kind}, kind)


GIMMICK_ENTRIES = {group: list(gimmick_entries(models)) for group, models in GROUPS.items()}


class Palette(QDialog):
    """A dialog in which to search for an entry and choose it."""

    # With the entry's value.
    chosen = Signal(object)

    def __init__(
        self,
        parent: QWidget,
        groups: Mapping[str, Sequence[Entry]] = GIMMICK_ENTRIES,
        title: str = "Add a Gimmick",
        noun: str = "gimmick",
    ) -> None:
        super().__init__(parent)
        self._groups = groups
        self._listed: list[Entry] = []
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.search = QLineEdit(placeholderText="Search")
        self.tree = QTreeWidget(columnCount=2)
        self.search.setAccessibleName(f"Search the {noun}s")
        self.tree.setAccessibleName(f"{noun.capitalize()}s")
        self.tree.setHeaderHidden(True)
        self.tree.setItemsExpandable(False)
        self.tree.setRootIsDecorated(False)
        self.tree.setIndentation(10)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self._nothing = label(f"No {noun} matches.", "dim")
        self._add = button(title.split()[0], self._choose, "primary")
        cancel = button("Cancel", self.reject)
        cancel.setAutoDefault(False)
        buttons = row(self._nothing, STRETCH, cancel, self._add)
        self.setLayout(column(self.search, framed(self.tree), buttons, margin=12, gap=10))
        lines = len(groups) + sum(map(len, groups.values()))
        height = min(540, 130 + lines * (self.fontMetrics().height() + 8))
        fit_to_screen(self, self.fontMetrics().horizontalAdvance("0") * 104, height)
        self.search.textChanged.connect(self._filter)
        self.search.installEventFilter(self)
        self.tree.itemDoubleClicked.connect(self._choose)
        # Else the first lines would be measured without the style sheet's padding.
        self.tree.ensurePolished()
        self._filter()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return QApplication.sendEvent(self.tree, event)
        return False

    def _filter(self) -> None:
        words = self.search.text().lower().split()
        self.tree.clear()
        self._listed = []
        ranked = []
        for group, entries in self._groups.items():
            heading = None
            for entry in entries:
                name = f"{entry.title} {entry.keyword}".lower()
                if all(word in f"{name} {group} {entry.description}".lower() for word in words):
                    heading = heading or self._add_heading(group)
                    item = QTreeWidgetItem(heading, [entry.title + "   ", entry.description])
                    item.setData(0, Qt.ItemDataRole.UserRole, len(self._listed))
                    self._listed.append(entry)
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
        if item is not None and (index := item.data(0, Qt.ItemDataRole.UserRole)) is not None:
            self.accept()
            self.chosen.emit(self._listed[index].value)

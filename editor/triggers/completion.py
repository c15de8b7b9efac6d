"""Completing the name of a value, a counter or a function in a line of text."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QEvent, QModelIndex, QObject, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QCompleter, QLineEdit, QTreeView

from schemas.expressions.names import FUNCTIONS, VALUES
from schemas.expressions.tokens import KEYWORDS
from schemas.triggers import Counter

# A name can begin the text, or follow a sign or a keyword. In a message it follows a brace.
_NAME_BEGUN = re.compile(
    rf"(?:^|[-+*/%(,<>=]|\b(?:{'|'.join(KEYWORDS)})\s)\s*(?P<name>(?:[a-z]\w*)?)$", re.IGNORECASE
)
_PLACEHOLDER_BEGUN = re.compile(r"\{(?P<name>\w*)$")
_TAKING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab)
_WIDTH_IN_DIGITS = 74


class _Offer(NamedTuple):
    """A line of the list, and the text that choosing it puts in."""

    shown: str
    description: str
    text: str


class Completion(QObject):
    """Lists the names that fit as a line is typed in, or on Down or Ctrl+Space."""

    closed = Signal()

    def __init__(
        self, line: QLineEdit, counters: Callable[[], tuple[Counter, ...]], in_message: bool = False
    ) -> None:
        super().__init__(line)
        self._line = line
        self._counters = counters
        self._in_message = in_message
        self._offers: list[_Offer] = []
        self._model = QStandardItemModel(self)
        self._completer: QCompleter | None = None
        # The list, which is a window, and so is made only when it is first needed.
        self.popup: QTreeView | None = None
        line.textEdited.connect(self._follow_typing)
        line.editingFinished.connect(self._hide)
        line.installEventFilter(self)

    @property
    def is_open(self) -> bool:
        return self.popup is not None and self.popup.isVisible()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide and watched is self.popup:
            self.closed.emit()
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if watched is self._line:
            control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            asks = event.key() == Qt.Key.Key_Down or (event.key() == Qt.Key.Key_Space and control)
            return bool(asks) and self._offer()
        if self.popup is None or event.key() not in _TAKING_KEYS:
            return False
        typed = self._line.text()
        self._take(self.popup.currentIndex())
        if typed == self._line.text() and event.key() != Qt.Key.Key_Tab:
            self._line.editingFinished.emit()
        return True

    def _begun(self) -> re.Match[str] | None:
        pattern = _PLACEHOLDER_BEGUN if self._in_message else _NAME_BEGUN
        return pattern.search(self._line.text()[: self._line.cursorPosition()])

    def _every_offer(self) -> Iterator[_Offer]:
        counters = {each.name: f"Counter: {each.label or each.name}." for each in self._counters()}
        values = {name: text for name, text in VALUES.items() if name not in counters}
        for name, description in (counters | values).items():
            yield _Offer(name, description, name + "}" if self._in_message else name)
        if not self._in_message:
            for function, (usage, description) in FUNCTIONS.items():
                yield _Offer(usage, description, function + "(")

    def _follow_typing(self) -> None:
        begun = self._begun()
        if not (begun and (begun["name"] or self._in_message) and self._offer()):
            self._hide()

    def _offer(self) -> bool:
        """Show the names that begin with what is typed, or have a word that does, if any."""
        if (begun := self._begun()) is None:
            return False
        typed = begun["name"].lower()
        offers = [offer for offer in self._every_offer() if f"_{typed}" in f"_{offer.text}"]
        offers.sort(key=lambda each: (each.shown != typed, not each.text.startswith(typed)))
        if not offers:
            return False
        self._offers = offers
        self._model.clear()
        for offer in offers:
            description = QStandardItem(offer.description)
            description.setForeground(self._line.palette().placeholderText())
            self._model.appendRow([QStandardItem(f" {offer.shown}   "), description])
        self._show()
        return True

    def _show(self) -> None:
        if self._completer is None or self.popup is None:
            self.popup = QTreeView(headerHidden=True, rootIsDecorated=False, uniformRowHeights=True)
            self.popup.setProperty("role", "popup")
            self.popup.setAccessibleName("Names")
            self._completer = QCompleter(self._model, self)
            self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
            self._completer.setMaxVisibleItems(10)
            self._completer.setWidget(self._line)
            self._completer.setPopup(self.popup)
            self.popup.clicked.connect(self._take)
            self.popup.installEventFilter(self)
        # It ends where the line does, since the forms are at the window's right edge.
        width = self._line.fontMetrics().horizontalAdvance("0") * _WIDTH_IN_DIGITS
        self._completer.complete(
            QRect(self._line.width() - width, 0, width, self._line.height() + 3)
        )
        self.popup.resizeColumnToContents(0)
        self.popup.setCurrentIndex(self.popup.model().index(0, 0))

    def _take(self, index: QModelIndex) -> None:
        if index.isValid() and (begun := self._begun()):
            # The rest of a name that the cursor is in goes too, and a bracket is not doubled.
            text, line = self._offers[index.row()].text, self._line
            closing = re.escape(text[-1]) + "?" if text[-1] in "(}" else ""
            rest = re.match(rf"\w*{closing}", line.text()[begun.end() :])
            assert rest is not None
            line.setSelection(begun.start("name"), len(begun["name"]) + rest.end())
            line.insert(text)
        self._hide()

    def _hide(self) -> None:
        if self.popup is not None:
            self.popup.hide()

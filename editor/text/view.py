"""The course as text. It is the same document, so edits flow both ways."""

import re
import time

from PySide6.QtCore import QEvent, QRect, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QFontDatabase,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QSyntaxHighlighter,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from editor.document.commands import Splice
from editor.document.open_documents import OpenDocuments
from editor.forms.editors import is_undo_or_redo
from player.appearance import Appearance
from player.ui.theme import faded

_TOKEN = re.compile(
    r"""(?P<comment>#.*)|(?P<open>"{3}|'{3})|(?P<text>"(?:[^"\\]|\\.)*"?|'[^']*'?)"""
    r"|(?P<header>^\s*\[\[?[\w. ]+\]\]?)|(?P<key>[\w-]+(?=\s*=))"
    r"|(?P<number>\b(?:\d[\d._]*|true|false))|\w+"
)
_QUOTES = ("", '"""', "'''")
_SETTLE_MS = 150
# Typing is one step of the history until it pauses for this long.
_BURST_SECONDS = 1.5


def _units(text: str) -> int:
    """Qt counts in UTF-16."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


class Highlighter(QSyntaxHighlighter):
    """Colours TOML's syntax in the theme's colours."""

    def __init__(self, document: QTextDocument, appearance: Appearance) -> None:
        super().__init__(document)
        self.appearance = appearance
        appearance.changed.connect(self.rehighlight)

    def highlightBlock(self, text: str) -> None:
        theme = self.appearance.theme
        colours = {
            "comment": theme.dim,
            "header": theme.series[4],
            "key": theme.accent_text,
            "number": theme.warning,
        }
        state, at = max(0, self.previousBlockState()), 0
        while at < min(len(text), 2000):
            if state:
                closing = text.find(_QUOTES[state], at)
                start, end, kind = at, len(text) if closing < 0 else closing + 3, "text"
                state = state if closing < 0 else 0
            elif found := _TOKEN.search(text, at):
                (start, end), kind = found.span(), found.lastgroup or ""
                state = _QUOTES.index(found[0]) if kind == "open" else 0
            else:
                break
            if kind:
                self.setFormat(
                    _units(text[:start]),
                    _units(text[start:end]),
                    QColor(colours.get(kind, theme.good)),
                )
            at = end
        self.setCurrentBlockState(state)


class _Gutter(QWidget):
    """The margin with the line numbers."""

    def __init__(self, view: "TextView") -> None:
        super().__init__(view)
        self._view = view

    def paintEvent(self, event: QPaintEvent) -> None:
        view, theme = self._view, self._view.appearance.theme
        with QPainter(self) as painter:
            block = view.firstVisibleBlock()
            while block.isValid():
                top = int(view.blockBoundingGeometry(block).translated(view.contentOffset()).top())
                if top > self.height():
                    break
                line = block.blockNumber() + 1
                painter.setPen(QColor(getattr(theme, view.marks.get(line, "dim"))))
                box = QRect(0, top, self.width() - 6, view.fontMetrics().height())
                painter.drawText(box, Qt.AlignmentFlag.AlignRight, str(line))
                block = block.next()


class TextView(QPlainTextEdit):
    """A text editor for the course in front, which marks the lines that have problems."""

    def __init__(self, documents: OpenDocuments, appearance: Appearance) -> None:
        super().__init__()
        self.documents = documents
        self.appearance = appearance
        # The severity of each line that has a problem.
        self.marks: dict[int, str] = {}
        self._edited = documents.current
        self._syncing = False
        self._burst, self._last_typed = object(), 0.0
        self.setAccessibleName("The course's text")
        self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self._highlighter = Highlighter(self.document(), appearance)
        self._gutter = _Gutter(self)
        self.setViewportMargins(self.fontMetrics().horizontalAdvance("00000") + 6, 0, 0, 0)
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self._hand_over)
        self.document().contentsChange.connect(self._typed)
        self.updateRequest.connect(lambda: self._gutter.update())
        documents.changed.connect(self._sync)
        documents.problems_changed.connect(self._mark_new_problems)
        appearance.changed.connect(self._mark_problems)

    @property
    def text(self) -> str:
        # `toPlainText` would turn the author's no-break spaces into plain ones.
        return self.document().toRawText().replace("\u2029", "\n")

    def commit(self) -> None:
        """Hand the document any typing that it has not had yet."""
        if self._settle.isActive():
            self._hand_over()

    def go_to_line(self, line: int) -> None:
        """Put the cursor on a line, counted from 1, and scroll to it."""
        self.setTextCursor(QTextCursor(self.document().findBlockByNumber(line - 1)))
        self.centerCursor()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.commit()
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and is_undo_or_redo(event)
        ):
            self.commit()
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            # With Shift, Qt would put in a line separator that is not a line end.
            self.textCursor().insertText("\n")
            self.ensureCursorVisible()
        else:
            super().keyPressEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        self._sync()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        area = self.viewport().geometry()
        self._gutter.setGeometry(0, area.top(), area.left(), area.height())

    def _typed(self, _: int, removed: int, added: int) -> None:
        # While hidden it is not kept up to date, so its text must never become the document.
        if self.isVisible() and not self._syncing and (removed or added):
            self._settle.start()

    def _hand_over(self) -> None:
        self._settle.stop()
        if time.monotonic() - self._last_typed > _BURST_SECONDS:
            self._burst = object()
        self._last_typed = time.monotonic()
        self._edited.set_text("Type", self.text, self._burst)

    def _sync(self) -> None:
        document = self.documents.current
        if document is not self._edited:
            self.commit()
        if not self.isVisible():
            return
        self._syncing = True
        if document is not self._edited:
            self._edited = document
            self.setPlainText(document.source.text)
        elif (old := self.text) != document.source.text:
            splice = Splice.between(old, document.source.text)
            cursor = QTextCursor(self.document())
            cursor.setPosition(_units(old[: splice.start]))
            cursor.setPosition(
                cursor.position() + _units(splice.old), QTextCursor.MoveMode.KeepAnchor
            )
            cursor.insertText(splice.new)
        self._syncing = False
        self._settle.stop()
        self._mark_problems()

    def _mark_new_problems(self) -> None:
        if self.isVisible():
            self._mark_problems()
            self._gutter.update()

    def _mark_problems(self) -> None:
        problems = self.documents.current.problems[:200]
        self.marks = {
            p.line or 1: p.severity
            for p in sorted(problems, key=lambda p: p.severity, reverse=True)
        }
        bands = []
        for line, severity in self.marks.items():
            band = QTextEdit.ExtraSelection()
            band.cursor = QTextCursor(self.document().findBlockByNumber(line - 1))
            band.format.setBackground(faded(getattr(self.appearance.theme, severity), 0.18))
            band.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            bands.append(band)
        self.setExtraSelections(bands)

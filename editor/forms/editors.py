"""One widget for each kind of value. They show values and report edits, and know no document."""

from collections.abc import Hashable
from fractions import Fraction
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from fd.authoring.columns import read_typed
from fd.authoring.ramps import next_gravity
from fd.formatting.notation import duration, frames_in_full, gravity_in_words, gravity_text
from player.ui.widgets import STRETCH, OneLine, fit_to_text, restyle, row
from schemas import limits
from schemas.fields.mission_values import UNLIMITED, Lives, RowNumbers
from schemas.fields.model import FieldSpec
from schemas.fields.pins import TunableNames
from schemas.fields.values import Frames, Gravity, ValueKind, Whole
from schemas.problems import counted

# Shown when the selected levels do not agree.
MIXED: Any = object()
_WRITING_PAUSE_MS = 400
# More than a screen holds. At Qt's ten, a list looks complete when it is not.
_MOST_LISTED = 100


class Editor(QWidget):
    """The base of the widgets that show one value and report edits to it."""

    # The new value (None for the default), and the gesture that it is part of.
    edited = Signal(object, object)
    # Why what is typed cannot be used; "" when it can.
    complained = Signal(str)

    def show_value(self, value: Any, inherited: bool) -> None:
        """Show a value, or MIXED for several. An `inherited` one is a default, and is dimmed."""
        raise NotImplementedError

    def name_inputs(self, name: str, description: str) -> None:
        """Tell a screen reader what the widget that takes the focus is for."""
        target = self.focusProxy()
        if isinstance(target, Editor):
            target.name_inputs(name, description)
        elif target is not None:
            target.setAccessibleName(name)
            target.setAccessibleDescription(description)

    def commit(self) -> bool:
        """Hand over anything still being typed. False if it is not valid."""
        return True

    def abandon(self) -> None:
        """Drop anything still being typed."""


class TypedEditor(Editor):
    """A line of text, read by the field's own kind. Up and Down step a number."""

    def __init__(self, kind: ValueKind, placeholder: str = "", note_apart: bool = False) -> None:
        """With `note_apart`, the owner places the `note` that says what a value comes to."""
        super().__init__()
        self.kind = kind
        self._note_apart = note_apart
        self.line = QLineEdit()
        self.note = OneLine(role="dim")
        self._placeholder = "none" if isinstance(kind, RowNumbers | TunableNames) else placeholder
        self._value: Any = None
        self._inherited = False
        self._typing = False
        self._stepping: Hashable = object()
        if isinstance(kind, Whole | Gravity | Lives | RowNumbers) and not note_apart:
            fit_to_text(self.line, UNLIMITED if isinstance(kind, Lives | RowNumbers) else "000000")
            self.setLayout(row(self.line, self.note, gap=4, grow=self.note))
        else:
            self.setLayout(row(self.line))
        self.setFocusProxy(self.line)
        self.line.textEdited.connect(self._check)
        self.line.editingFinished.connect(self.commit)
        self.line.installEventFilter(self)

    def show_value(self, value: Any, inherited: bool) -> None:
        self._value, self._inherited = value, inherited
        if self._typing:
            return
        known = value is not MIXED and value is not None
        text = _as_text(value) if known else ""
        if text != self.line.text():
            self.line.setText(text)
            self.line.setCursorPosition(0)
        self.line.setPlaceholderText("mixed" if value is MIXED else self._placeholder)
        self.note.setText(self._describe(value) if known else self.kind.unit)
        restyle(self.line, "inherited", inherited)

    def commit(self) -> bool:
        if not self._typing:
            return True
        try:
            value = self._read()
        except ValueError:
            return False
        self._typing = False
        self.edited.emit(value, None)
        self.show_value(self._value, self._inherited)
        return True

    def abandon(self) -> None:
        if self._typing:
            self._typing = False
            self._complain("")
            self.show_value(self._value, self._inherited)

    def eventFilter(self, watched: object, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self._stepping = object()
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            # With nothing typed, Undo means the course's history and not this field's.
            return not self._typing and is_undo_or_redo(event)
        if (
            event.type() == QEvent.Type.KeyPress
            and event.key() == Qt.Key.Key_Escape
            and self._typing
        ):
            self.abandon()
            return True
        if event.type() == QEvent.Type.KeyPress and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return self._step(1 if event.key() == Qt.Key.Key_Up else -1)
        return False

    def _read(self) -> Any:
        text = self.line.text()
        if not text.strip():
            return None
        return (
            read_typed(self.kind, text)
            if isinstance(self.kind, RowNumbers)
            else self.kind.read(text)
        )

    def _check(self) -> None:
        self._typing = True
        restyle(self.line, "inherited", False)
        try:
            value = self._read()
        except ValueError as error:
            self._complain(str(error))
            self.note.setText("")
        else:
            self._complain("")
            self.note.setText("the default" if value is None else self._describe(value))

    def _complain(self, message: str) -> None:
        restyle(self.line, "invalid", bool(message))
        self.complained.emit(message)

    def _step(self, direction: int) -> bool:
        if not self.commit() or self._value is MIXED or self._value is None:
            return False
        if isinstance(self.kind, Whole):
            value = min(max(self._value + direction, self.kind.low), self.kind.high)
        elif isinstance(self.kind, Lives):
            steps = [*range(1, limits.LIVES + 1), UNLIMITED]
            value = steps[min(max(0, steps.index(self._value) + direction), limits.LIVES)]
        elif isinstance(self.kind, Gravity):
            value = next_gravity(self._value, direction)
        else:
            return False
        self.edited.emit(value, self._stepping)
        return True

    def _describe(self, value: Any) -> str:
        if isinstance(self.kind, Frames):
            if self.kind.is_time(self.line.text()):
                return f"= {counted(value, 'frame')}"
            # Beside the field, the note goes on from the number that is in it.
            return frames_in_full(value) if self._note_apart else f"frames = {duration(value)}"
        if isinstance(self.kind, Lives):
            return "" if value == UNLIMITED else f'or "{UNLIMITED}"'
        if isinstance(self.kind, RowNumbers):
            return "0 is the floor" if value else ""
        return gravity_in_words(value) if isinstance(self.kind, Gravity) else self.kind.unit


def _as_text(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return gravity_text(value) if isinstance(value, Fraction) else str(value)


def is_undo_or_redo(event: QKeyEvent) -> bool:
    """Whether a key is Ctrl+Z or Ctrl+Y, which belong to the document and not to a field."""
    control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
    return bool(control) and event.key() in (Qt.Key.Key_Z, Qt.Key.Key_Y)


class ParagraphEditor(Editor):
    """A box for several lines of text."""

    def __init__(self) -> None:
        super().__init__()
        self.text = QPlainTextEdit()
        self.text.setTabChangesFocus(True)
        self.text.setFixedHeight(6 * self.fontMetrics().height())
        self.text.installEventFilter(self)
        # A paragraph takes long to write, so it goes into the course, and its drafts, as it grows.
        self._writing = object()
        self._pause = QTimer(self, singleShot=True, interval=_WRITING_PAUSE_MS)
        self._pause.timeout.connect(self.commit)
        self.text.textChanged.connect(self._pause.start)
        self.setLayout(row(self.text))
        self.setFocusProxy(self.text)

    def show_value(self, value: Any, inherited: bool) -> None:
        words = "" if value is MIXED else value
        if not self.text.document().isModified() and words != self.text.toPlainText():
            self.text.setPlainText(words)
        self.text.setPlaceholderText("mixed" if value is MIXED else "")

    def commit(self) -> bool:
        if self.text.document().isModified():
            self.text.document().setModified(False)
            self.edited.emit(self.text.toPlainText() or None, self._writing)
        return True

    def abandon(self) -> None:
        self.text.document().setModified(False)

    def eventFilter(self, watched: object, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.commit()
            self._writing = object()
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            return not self.text.document().isModified() and is_undo_or_redo(event)
        return False


class FlagEditor(Editor):
    """A check box, which is partly checked for mixed values."""

    def __init__(self) -> None:
        super().__init__()
        self.box = QCheckBox()
        self._next = True
        self.box.clicked.connect(lambda: self.edited.emit(self._next, None))
        self.setLayout(row(self.box, STRETCH))
        self.setFocusProxy(self.box)

    def show_value(self, value: Any, inherited: bool) -> None:
        self._next = value is not True
        states = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}
        self.box.setCheckState(states.get(value, Qt.CheckState.PartiallyChecked))
        restyle(self.box, "inherited", inherited)


class QuietCombo(QComboBox):
    """A combo box that ignores the wheel, so that scrolling a form does not change it."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setPlaceholderText("mixed")
        self.setMaxVisibleItems(_MOST_LISTED)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class ChoiceEditor(Editor):
    """A drop-down list of a field's options."""

    def __init__(self, options: tuple[str, ...]) -> None:
        super().__init__()
        self.box = QuietCombo()
        self.box.addItems(options)
        self.box.activated.connect(lambda index: self.edited.emit(options[index], None))
        self.setLayout(row(self.box))
        self.setFocusProxy(self.box)

    def show_value(self, value: Any, inherited: bool) -> None:
        self.box.setCurrentIndex(-1 if value is MIXED else self.box.findText(value))
        restyle(self.box, "inherited", inherited)


def help_text(spec: FieldSpec) -> str:
    """Return a field's description, and the values that it allows."""
    return spec.description + (f"\nUse {spec.kind.allowed}." if spec.kind else "")

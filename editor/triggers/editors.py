"""Editors for the fields of triggers, actions and grades."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent

from editor.forms.editors import Editor, QuietCombo, TypedEditor
from editor.forms.field_row import editor_for
from editor.triggers.completion import Completion
from editor.triggers.watch import GameWatch
from fd.formatting.outcomes import value_text
from player.ui.widgets import column, label, restyle, row
from schemas.expressions.kinds import Expression
from schemas.expressions.references import check_expression
from schemas.expressions.tokens import ExpressionError
from schemas.fields.diagrams import PIECE_LETTERS
from schemas.fields.model import FieldSpec
from schemas.triggers import Counter


def counters_of(watch: GameWatch) -> tuple[Counter, ...]:
    """Return the counters of the course in front."""
    course = watch.documents.current.course
    return course.counters if course else ()


class ExpressionEditor(Editor):
    """An expression with completion, its error as it is typed, and its value in a playtest.

    One with an unknown name is taken all the same, since the counter may be about to be added.
    """

    def __init__(self, watch: GameWatch, is_condition: bool, placeholder: str = "") -> None:
        super().__init__()
        self._watch = watch
        self._is_condition = is_condition
        self.typed = TypedEditor(Expression(), placeholder)
        self.line = self.typed.line
        self.completion = Completion(self.line, lambda: counters_of(watch))
        self.present = label(role="live", wrap=True)
        self.present.hide()
        self.setLayout(column(self.typed, self.present, gap=1))
        self.setFocusProxy(self.typed)
        self.typed.edited.connect(self.edited)
        self.line.textChanged.connect(self._review)
        self.line.textEdited.connect(self._review)
        self.completion.closed.connect(self._review)
        watch.changed.connect(self._show_present)

    def show_value(self, value: Any, inherited: bool) -> None:
        self.typed.show_value(value, inherited)
        self._review()

    def commit(self) -> bool:
        return self.typed.commit()

    def abandon(self) -> None:
        self.typed.abandon()
        self._review()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_present()

    def _review(self) -> None:
        # A name that is still being completed is no error yet.
        error = "" if self.completion.is_open else self._error()
        restyle(self.line, "invalid", bool(error))
        self.complained.emit(error)
        self._show_present()

    def _error(self) -> str:
        course, text = self._watch.documents.current.course, self.line.text()
        if course is None or not text.strip():
            return ""
        letters = PIECE_LETTERS + "".join(piece.letter for piece in course.pieces)
        try:
            check_expression(text, [counter.name for counter in course.counters], letters)
        except ExpressionError as error:
            return str(error)
        return ""

    def _show_present(self) -> None:
        text = self._present_text() if self.isVisible() else ""
        self.present.setText(text)
        self.present.setVisible(bool(text))

    def _present_text(self) -> str:
        """Return such as "Now false (lines is 3)"; "" if there is no game, or only a number."""
        text = self.line.text().strip()
        if text.lstrip("-").isdecimal() or (reading := self._watch.reading_of(text)) is None:
            return ""
        value, names = reading
        now = ("true" if value else "false") if self._is_condition else f"{value:,}"
        parts = [f"{name} is {value_text(name, number)}" for name, number in names.items()]
        explains = parts and (self._is_condition or text not in names)
        return f"Now {now} ({', '.join(parts)})" if explains else f"Now {now}"


class WordedChoice(Editor):
    """A drop-down list whose options can change, and are shown in other words than the file's."""

    def __init__(self, options: Callable[[], Mapping[str, str]]) -> None:
        """`options` gives the words for each value."""
        super().__init__()
        self._options = options
        self._shown: dict[str, str] = {}
        self.box = QuietCombo()
        self.box.setMinimumContentsLength(6)
        self.box.setSizeAdjustPolicy(
            QuietCombo.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.box.activated.connect(lambda index: self._choose(list(self._shown)[index]))
        self.setLayout(row(self.box))
        self.setFocusProxy(self.box)

    def show_value(self, value: Any, inherited: bool) -> None:
        options = dict(self._options())
        restyle(self.box, "invalid", value not in options)
        options.setdefault(value, value)
        if list(options.items()) != list(self._shown.items()):
            self._shown = options
            self.box.clear()
            self.box.addItems(list(options.values()))
        self.box.setCurrentIndex(list(options).index(value))

    def _choose(self, value: str) -> None:
        self.edited.emit(value, None)


class CounterChoice(WordedChoice):
    """A drop-down list of counters, whose last line asks for a new one."""

    new_wanted = Signal()

    def __init__(self, watch: GameWatch, others: Sequence[str]) -> None:
        """`others` are the names that it offers besides the counters."""
        super().__init__(self._names)
        self._watch = watch
        self._others = others
        self._value = ""

    def show_value(self, value: Any, inherited: bool) -> None:
        self._value = value
        super().show_value(value, inherited)

    def _names(self) -> dict[str, str]:
        names = [*(counter.name for counter in counters_of(self._watch)), *self._others]
        return {name: name for name in names} | {"": "New counter…"}

    def _choose(self, value: str) -> None:
        if value:
            super()._choose(value)
        else:
            self.show_value(self._value, False)
            self.new_wanted.emit()


def mission_editor(watch: GameWatch, spec: FieldSpec) -> Editor | None:
    """Return a new editor for a field of an action or a grade."""
    if isinstance(spec.kind, Expression):
        return ExpressionEditor(watch, is_condition=spec.name == "when")
    if spec.name == "label" and spec.kind is not None:
        return TypedEditor(spec.kind, "not shown")
    editor = editor_for(spec)
    if spec.name == "text" and isinstance(editor, TypedEditor):
        Completion(editor.line, lambda: counters_of(watch), in_message=True)
    return editor

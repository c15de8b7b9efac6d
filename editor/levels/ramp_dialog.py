"""Filling a column over a range of levels."""

from collections.abc import Iterable
from typing import Any, cast, get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QLineEdit, QSpinBox, QWidget

from editor.document.document import Document
from editor.levels.edits import counter_names
from fd.authoring.columns import COLUMNS, GRAVITY_COLUMN, Column
from fd.authoring.goals import check_counters, goal_of, parts_of
from fd.authoring.ramps import RampShape, ramp
from player.ui.widgets import STRETCH, OneLine, button, column, label, restyle, row
from schemas.level import Goal
from schemas.problems import KeyPath

_RAMPABLE = [each for each in COLUMNS if each.spec.name not in ("name", "gimmicks")]
_MOST_PREVIEWED = 60
_VALUES_A_LINE = 11


class RampDialog(QDialog):
    """Fills a column with a ramp over the selected levels or, if only one is, over them all."""

    def __init__(self, parent: QWidget, document: Document, start: Column) -> None:
        super().__init__(parent)
        assert document.course is not None
        self.document = document
        self.levels = document.course.levels
        self.rows = document.selection if document.selection[1:] else range(len(self.levels))
        self.setWindowTitle(f"Ramp over Levels {self.rows[0] + 1} to {self.rows[-1] + 1}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.column, self.shape = QComboBox(), QComboBox()
        self.column.addItems([each.spec.label for each in _RAMPABLE])
        self.column.setMaxVisibleItems(len(_RAMPABLE))
        self.column.setCurrentIndex(
            _RAMPABLE.index(start if start in _RAMPABLE else GRAVITY_COLUMN)
        )
        self.shape.addItems(get_args(RampShape))
        self.first, self.last = QLineEdit(), QLineEdit()
        self.notes = {end: OneLine(role="dim") for end in (self.first, self.last)}
        self.steps = QSpinBox(minimum=2, maximum=max(2, len(self.rows)), value=4)
        self.preview = label(wrap=True)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignTop)
        # Room for any values, so that the dialog keeps its size while they are typed.
        lines = 2 + min(len(self.rows), _MOST_PREVIEWED) // _VALUES_A_LINE
        metrics = self.fontMetrics()
        self.preview.setFixedSize(metrics.horizontalAdvance("0") * 56, lines * metrics.height())
        self.apply = button("Fill", self._fill, "primary")
        cancel = button("Cancel", self.reject)
        cancel.setAutoDefault(False)
        form = QFormLayout(horizontalSpacing=12)
        fields = {
            "Column": self.column,
            "From": self.first,
            "To": self.last,
            "Shape": self.shape,
            "Steps": self.steps,
        }
        for name, widget in fields.items():
            if isinstance(widget, QLineEdit):
                both = row(widget, self.notes[widget])
                both.setStretch(0, 1)
                both.setStretch(1, 1)
                form.addRow(name, both)
            else:
                form.addRow(name, widget)
            widget.setAccessibleName(name)
        self.setLayout(
            column(form, self.preview, row(STRETCH, cancel, self.apply), margin=14, gap=12)
        )
        self.column.currentIndexChanged.connect(self._take_ends)
        for signal in (
            self.first.textChanged,
            self.last.textChanged,
            self.shape.currentIndexChanged,
            self.steps.valueChanged,
        ):
            signal.connect(self._show_values)
        self._take_ends()
        self.first.setFocus()
        self.first.selectAll()

    @property
    def _column(self) -> Column:
        return _RAMPABLE[self.column.currentIndex()]

    def _take_ends(self) -> None:
        self.shape.setCurrentText("geometric" if self._column is GRAVITY_COLUMN else "linear")
        self.first.setText(self._column.text(self.levels[self.rows[0]]))
        self.last.setText(self._column.text(self.levels[self.rows[-1]]))
        self._show_values()

    def _values(self) -> list[Any]:
        first, last = self._column.read(self.first.text()), self._column.read(self.last.text())
        if first is None or last is None:
            raise ValueError("give both ends")
        how = len(self.rows), cast(RampShape, self.shape.currentText()), self.steps.value()
        if not isinstance(first, Goal):
            return ramp(first, last, *how)
        check_counters(first, counter_names(self.document))
        starts, ends = parts_of(first), parts_of(last)
        if starts.keys() != ends.keys() or not any(part.has_amount for part in starts):
            raise ValueError('both ends need amounts of the same kinds, such as "5 lines"')
        ramps = [
            ramp(amount, ends[part], *how) if part.has_amount else [amount] * len(self.rows)
            for part, amount in starts.items()
        ]
        levels = cast(Iterable[tuple[int, ...]], zip(*ramps, strict=True))
        return [goal_of(dict(zip(starts, amounts, strict=True))) for amounts in levels]

    def _show_notes(self) -> None:
        for end, note in self.notes.items():
            try:
                note.setText(self._column.comes_to(end.text()))
            except ValueError:
                note.setText("")

    def _show_values(self) -> None:
        self.steps.setEnabled(self.shape.currentText() == "stepped")
        self._show_notes()
        try:
            values = self._values()
        except ValueError as error:
            text, role = str(error), "error"
        else:
            shown = [self._column.write(value) for value in values[:_MOST_PREVIEWED]]
            if len(values) > len(shown):
                shown.append("…")
            text, role = "   ".join(shown), "dim"
        self.preview.setText(text)
        restyle(self.preview, "role", role)
        self.apply.setEnabled(role != "error")

    def _fill(self) -> None:
        paths: list[KeyPath] = [("levels", index, *self._column.path) for index in self.rows]
        label = f"Ramp {self._column.spec.label.lower()}"
        self.document.set_values(label, dict(zip(paths, self._values(), strict=True)))
        self.accept()

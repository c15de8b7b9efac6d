"""Editors for percentages and for diagrams."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QPushButton, QSlider

from editor.forms.editors import MIXED, Editor, TypedEditor
from player.ui.widgets import OneLine, fit_to_text, row
from schemas.fields.values import Whole
from schemas.problems import counted


class _QuietSlider(QSlider):
    """A slider that scrolling a form does not move."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class SliderEditor(Editor):
    """A slider and its number. The course follows a drag, which is one undo step."""

    def __init__(self, kind: Whole) -> None:
        super().__init__()
        self.number = TypedEditor(kind)
        fit_to_text(self.number.line, "000")
        self.slider = _QuietSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(kind.low, kind.high)
        self.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._drag = object()
        self.setLayout(row(self.number, self.slider, grow=self.slider))
        self.setFocusProxy(self.number)
        self.number.edited.connect(self.edited)
        self.number.complained.connect(self.complained)
        self.slider.sliderPressed.connect(self._begin_drag)
        self.slider.actionTriggered.connect(self._slide)

    def show_value(self, value: Any, inherited: bool) -> None:
        self.number.show_value(value, inherited)
        if value is not MIXED:
            self.slider.setValue(value)

    def name_inputs(self, name: str, description: str) -> None:
        super().name_inputs(name, description)
        self.slider.setAccessibleName(name)

    def commit(self) -> bool:
        return self.number.commit()

    def abandon(self) -> None:
        self.number.abandon()

    def _begin_drag(self) -> None:
        self._drag = object()

    def _slide(self) -> None:
        self.abandon()
        self.edited.emit(self.slider.sliderPosition(), self._drag)


class DiagramEditor(Editor):
    """A diagram's size in words, and a button that opens it in the painter."""

    def __init__(self) -> None:
        super().__init__()
        self.paint = QPushButton("Paint")
        self.paint.setStyleSheet("padding: 3px 10px")
        self.note = OneLine(role="dim")
        self.setLayout(row(self.paint, self.note, grow=self.note))
        self.setFocusProxy(self.paint)

    def name_inputs(self, name: str, description: str) -> None:
        super().name_inputs(f"Paint the {name.lower()}", description)

    def show_value(self, value: Any, inherited: bool) -> None:
        if value is MIXED or not value:
            self.note.setText(
                "mixed" if value is MIXED else "empty" if value == "" else "carried over"
            )
        else:
            self.note.setText(counted(len(value.split()), "row"))

"""Picking a shape for the target."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QSpinBox, QWidget

from editor.balance.rating_chart import set_target
from editor.document.ratings import FrontRatings
from fd.balance.targets import SHAPES, shaped_points, with_span
from player.ui.widgets import STRETCH, button, column, label, row
from schemas.profile import MOST_SKILL, SKILLS

_USUAL_ENDS = 10, 70


class ShapeDialog(QDialog):
    """Gives the target a shape over the selected levels or, if only one is, over them all."""

    def __init__(self, parent: QWidget, ratings: FrontRatings) -> None:
        super().__init__(parent)
        document = ratings.documents.current
        assert document.course is not None
        self.ratings = ratings
        chosen = (
            document.selection if document.selection[1:] else range(len(document.course.levels))
        )
        self.levels = range(chosen[0] + 1, chosen[-1] + 2)
        self.setWindowTitle(f"Target for Levels {self.levels[0]} to {self.levels[-1]}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.shape = QComboBox()
        self.shape.addItems(list(SHAPES))
        self.first, self.last = (
            QSpinBox(maximum=MOST_SKILL, value=ratings.targets.get(self.levels[end], usual))
            for end, usual in zip((0, -1), _USUAL_ENDS, strict=True)
        )
        form = QFormLayout(horizontalSpacing=12)
        fields = {"Shape": self.shape, "First rating": self.first, "Last rating": self.last}
        for name, widget in fields.items():
            widget.setAccessibleName(name)
            form.addRow(name, widget)
        scale = ", ".join(f"{name} is {skill}" for name, skill in SKILLS.items())
        self.apply = button("Set the target", self._set, "primary")
        cancel = button("Cancel", self.reject)
        cancel.setAutoDefault(False)
        parts = form, label(f"On this scale, {scale}.", "dim"), row(STRETCH, cancel, self.apply)
        self.setLayout(column(*parts, margin=14, gap=12))

    def _set(self) -> None:
        points = shaped_points(
            self.shape.currentText(), self.levels, self.first.value(), self.last.value()
        )
        set_target(self.ratings, "Shape the target", with_span(self.ratings.points, points))
        self.accept()

"""Asking for any level to be solved, on a seed and for a time of the author's choice."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QSpinBox, QWidget

from editor.solver.answers import LevelAnswers
from player.ui.widgets import STRETCH, button, column, label, row

MOST_SECONDS = 3600
# The most that a spin box holds.
_MOST_SEED = 2**31 - 1


def seed_box(seed: int) -> QSpinBox:
    """Return a field for the seed on which to solve."""
    box = QSpinBox(minimum=0, maximum=_MOST_SEED, value=seed)
    box.setAccessibleName("Seed")
    box.setToolTip("Decides the pieces and gimmicks that the level leaves to chance.")
    return box


def seconds_box(seconds: int, name: str) -> QSpinBox:
    """Return a field for the time after which a search gives up."""
    box = QSpinBox(minimum=1, maximum=MOST_SECONDS, value=seconds, suffix=" s")
    box.setAccessibleName(name)
    return box


class SolveDialog(QDialog):
    """Has the selected level solved, whether it is a puzzle or not."""

    def __init__(self, parent: QWidget, answers: LevelAnswers) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Solve Level {answers.level}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.seed = seed_box(answers.seed)
        self.seconds = seconds_box(10, "Search for up to")
        form = QFormLayout(horizontalSpacing=12)
        for box in (self.seed, self.seconds):
            form.addRow(box.accessibleName(), box)
        advice = (
            "The answer appears under the field. The seed decides whatever the level leaves to"
            " chance, and holds for this course's puzzles too."
        )
        cancel = button("Cancel", self.reject)
        cancel.setAutoDefault(False)
        buttons = row(STRETCH, cancel, button("Solve", self.accept, "primary"))
        self.setLayout(column(form, label(advice, "dim", wrap=True), buttons, margin=14, gap=12))
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("0") * 44)
        self.accepted.connect(lambda: answers.ask(self.seed.value(), self.seconds.value()))
        self.seed.setFocus()
        self.seed.selectAll()

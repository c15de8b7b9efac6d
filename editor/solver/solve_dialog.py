"""Asking for any level to be solved, on a seed and for a time of the author's choice."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QSpinBox, QWidget

from editor.solver.answers import LevelAnswers
from player.ui.seed_field import SeedField
from player.ui.widgets import STRETCH, button, column, label, restyle, row

MOST_SECONDS = 3600
_ADVICE = (
    "The answer appears under the field. The seed decides whatever the level leaves to"
    " chance, and holds for this course's puzzles too."
)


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
        self._answers = answers
        self.seed = SeedField(answers.seed)
        self.seconds = seconds_box(10, "Search for up to")
        form = QFormLayout(horizontalSpacing=12)
        for box in (self.seed, self.seconds):
            form.addRow(box.accessibleName(), box)
        self.note = label(_ADVICE, "dim", wrap=True)
        self.solve = button("Solve", self.accept, "primary")
        cancel = button("Cancel", self.reject)
        cancel.setAutoDefault(False)
        buttons = row(STRETCH, cancel, self.solve)
        self.setLayout(column(form, self.note, buttons, margin=14, gap=12))
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("0") * 44)
        self.accepted.connect(self._ask)
        self.seed.textChanged.connect(self._check_seed)
        self.seed.setFocus()
        self.seed.selectAll()

    def _check_seed(self) -> None:
        fault = self.seed.fault
        self.note.setText(fault or _ADVICE)
        restyle(self.note, "role", "error" if fault else "dim")
        self.solve.setEnabled(not fault)

    def _ask(self) -> None:
        if self.seed.seed is not None:
            self._answers.ask(self.seed.seed, self.seconds.value())

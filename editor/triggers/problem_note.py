"""A line on a card that says what is wrong with its item."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLabel

from player.ui.widgets import restyle
from schemas.problems import Problem


def show_problems(note: QLabel, problems: Sequence[Problem]) -> None:
    """Put the gravest of some problems in a label, or hide the label if there are none."""
    note.setVisible(bool(problems))
    if problems:
        problem = min(problems, key=lambda each: each.severity != "error")
        note.setText(problem.cause)
        restyle(note, "role", problem.severity)

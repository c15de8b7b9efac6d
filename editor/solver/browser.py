"""Stepping through solutions, and through the pages of each."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from fd.solver.results import Page, Solution
from player.ui.widgets import action, label, row, tool
from schemas.problems import counted


class SolutionBrowser(QWidget):
    """The arrows that choose one of some solutions, and the button that turns its pages."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.solutions: Sequence[Solution] = ()
        self._index = self._page = 0
        self.back = action(
            self, "&Previous Solution", partial(self._step, -1), "Ctrl+[", picture="frame-back"
        )
        self.on = action(
            self, "&Next Solution", partial(self._step, 1), "Ctrl+]", picture="frame-on"
        )
        self.turn = action(self, "Next Pa&ge", self._turn_page, "Ctrl+\\")
        self.place = label()
        self.place.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.pages = tool(self.turn)
        self._stepper = tool(self.back), self.place, tool(self.on)
        self.setLayout(row(*self._stepper, self.pages, gap=0))
        self._show()

    @property
    def solution(self) -> Solution | None:
        """The chosen solution; None if there are none."""
        return self.solutions[self._index] if self.solutions else None

    @property
    def page(self) -> Page | None:
        """The chosen page of the chosen solution."""
        pages = self.solution.pages if self.solution else ()
        return pages[self._page] if pages else None

    def present(self, solutions: Sequence[Solution], first: Solution | None = None) -> None:
        """Offer other solutions, beginning at `first` if it is among them."""
        self.solutions = solutions
        self.go_to(first)

    def go_to(self, solution: Solution | None) -> None:
        """Choose the solution with the same notation, or else the first."""
        notations = [each.notation for each in self.solutions]
        known = solution is not None and solution.notation in notations
        self._index = notations.index(solution.notation) if solution and known else 0
        self._page = 0
        self._show()

    def _step(self, direction: int) -> None:
        self._index, self._page = (self._index + direction) % len(self.solutions), 0
        self._show()

    def _turn_page(self) -> None:
        if self.solution is not None:
            self._page = (self._page + 1) % len(self.solution.pages)
            self._show()

    def _show(self) -> None:
        count, solution = len(self.solutions), self.solution
        pages = len(solution.pages) if solution else 0
        for each in (self.back, self.on):
            each.setEnabled(count > 1)
        for part in self._stepper:
            part.setVisible(count > 1)
        self.place.setText(f"{self._index + 1} of {count}")
        # Room for the widest, so that the arrow stays under the pointer.
        self.place.setMinimumWidth(self.fontMetrics().horizontalAdvance(f"{count} of {count}") + 2)
        self.place.setToolTip(counted(solution.pieces, "piece") if solution else "")
        self.turn.setEnabled(pages > 1)
        self.turn.setIconText(f"Page {self._page + 1}/{pages}")
        self.pages.setVisible(pages > 1)
        self.changed.emit()

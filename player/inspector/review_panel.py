"""The bot's view of the player's moves: this piece, and the costliest of the game."""

from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QWidget

from fd.bot.review import Review, review_turn
from fd.progress import Progress
from player.inspector.inspection import Inspection
from player.ui.background import BackgroundValue
from player.ui.figures_table import FiguresTable
from player.ui.jobs import JobStrip
from player.ui.widgets import STRETCH, button, column, label, row

_ORDERS = {
    "Costliest first": lambda review: -review.cost,
    "Most extra keys first": lambda review: (
        0 if review.fewest_keys is None else review.fewest_keys - review.keys
    ),
    "In order": lambda review: 0,
}


def _row(review: Review) -> dict[str, Any]:
    turn = review.turn
    return {
        "piece": turn.number,
        "kind": turn.kind,
        "cost": review.cost,
        "keys": review.keys,
        "fewest": "unknown" if review.fewest_keys is None else review.fewest_keys,
        "frame": turn.spawn_frame,
    }


class ReviewPanel(QWidget):
    """The Review tab, which sets the player's placements against the bot's."""

    # The review of the cursor's piece while the panel is in view, and otherwise None.
    reviewed = Signal(object)

    def __init__(self, inspection: Inspection) -> None:
        super().__init__()
        self.inspection = inspection
        self.reviews: list[Review] = []
        self._review = BackgroundValue(self)
        self.verdict = label(wrap=True)
        self.verdict.setMinimumHeight(3 * self.fontMetrics().height())
        self.jobs = JobStrip()
        self.run = button("Review every move", self._review_all)
        self.order = QComboBox()
        self.order.addItems(list(_ORDERS))
        self.order.setAccessibleName("Order of the moves")
        self.table = FiguresTable("Moves")
        tools = row(self.run, STRETCH, self.order)
        self.setLayout(
            column(self.verdict, tools, self.jobs, self.table, margin=4, grow=self.table)
        )
        self.order.currentIndexChanged.connect(self._list)
        self.table.chosen.connect(lambda data: inspection.seek(data["frame"]))
        self._review.ready.connect(self._show_piece)
        inspection.moved.connect(self._show_piece)
        inspection.analysis_changed.connect(self._forget)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_piece()

    def hideEvent(self, event: object) -> None:
        self.reviewed.emit(None)

    def _forget(self) -> None:
        self.jobs.cancel()
        self._take([])

    def _review_all(self) -> None:
        analysis = self.inspection.analysis

        def work(progress: Progress) -> list[Review]:
            reviews = []
            for turn in analysis.turns:
                report = partial(progress, turn.number / len(analysis.turns))
                report()
                reviews.append(review_turn(analysis, turn, report))
            return [review for review in reviews if review]

        self.jobs.start("Reviewing", work, self._take)

    def _take(self, reviews: list[Review]) -> None:
        self.reviews = reviews
        self._list()

    def _list(self) -> None:
        ordered = sorted(self.reviews, key=_ORDERS[self.order.currentText()])
        self.table.show_rows(len(ordered), lambda index: _row(ordered[index]))

    def _show_piece(self) -> None:
        if not self.isVisible():
            return
        analysis = self.inspection.analysis
        turn = analysis.turn_at(self.inspection.frame)
        review = None
        if turn is not None:
            review = self._review.get((analysis, turn.number), partial(review_turn, analysis, turn))
        self.reviewed.emit(
            review if turn and self.inspection.frame <= (turn.lock_frame or 0) else None
        )
        if turn is None or turn.lock_frame is None:
            self.verdict.setText(
                "Go to a piece that was placed, to see the bot's choice beside it."
            )
        elif not review:
            self.verdict.setText(f"Piece {turn.number}…")
        else:
            better = f"would put {review.best_kind} on the green cells, better by {review.cost}"
            fewest = f", of {review.fewest_keys} needed"
            if review.fewest_keys is None:
                fewest = "; the search for the fewest was cut short"
            self.verdict.setText(
                f"Piece {turn.number} went on the white cells."
                f" The bot {better if review.cost else 'agrees'}."
                f" Keys to shift and turn: {review.keys}{fewest}."
            )

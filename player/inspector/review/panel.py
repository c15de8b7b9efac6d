"""The Review tab: the verdict on the cursor's piece, and on every move of the game."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QWidget

from fd.bot.core.strategy import Purpose
from fd.coaching.finesse import Finesse, finesse_of
from fd.coaching.results import VERDICTS, GameReview, MoveReview
from fd.coaching.reviewing import review_game
from fd.progress import Progress
from player.inspector.inspection import Inspection
from player.inspector.review.card import MoveCard
from player.ui.figures_table import FiguresTable
from player.ui.jobs import JobStrip
from player.ui.widgets import button, column, label, row, scrolling

_PURPOSES: dict[str, Purpose] = {
    "For the goal": "goal",
    "For survival": "survival",
    "For score": "score",
}
_WORST, _IN_ORDER, _BY_KEYS = "Worst first", "In order", "Most extra keys"
_CARD_LINES = 8


class ReviewPanel(QWidget):
    """Reviews a game on request, and from then on again after each edit."""

    # The game's review has come or gone.
    changed = Signal()

    def __init__(self, inspection: Inspection) -> None:
        super().__init__()
        self.inspection = inspection
        self.result: GameReview | None = None
        self._finesse: dict[int, Finesse | None] = {}
        self._is_wanted = False
        self.card = MoveCard(inspection)
        self.jobs = JobStrip()
        self.run = button("Review every move", self._review_all, "primary")
        self.purpose = _chooser("What the moves should serve", list(_PURPOSES), self._repurpose)
        self.order = _chooser("Order of the moves", [_WORST, _IN_ORDER, _BY_KEYS], self._list)
        self.summary = label(role="dim", wrap=True)
        self.turning_point = button("Turning point", self._go_to_turning_point)
        self.turning_point.setToolTip("Go to the error from which this game never recovered")
        # A reason takes the room that is left, and the card has the whole of it.
        self.table = FiguresTable("Moves", widest=max(map(len, VERDICTS)))
        # Of one height, so that the table stays put from piece to piece.
        card = scrolling(column(self.card))
        card.setMinimumHeight(2 * self.fontMetrics().height())
        card.setMaximumHeight(_CARD_LINES * self.fontMetrics().height())
        tools = row(self.purpose, self.order, self.run, self.turning_point, gap=4)
        parts = card, tools, self.jobs, self.summary, self.table
        layout = column(*parts, margin=4, gap=4, grow=self.table)
        layout.setStretchFactor(card, 2)
        self.setLayout(layout)
        self.table.chosen.connect(lambda data: inspection.seek(data["_frame"]))
        self.jobs.cancel_button.clicked.connect(self._stop_following)
        inspection.opened.connect(self._stop_following)
        inspection.analysis_changed.connect(self._start_afresh)
        self._take(None)

    def showEvent(self, event: QShowEvent) -> None:
        self.card.refresh()
        if self._is_wanted and self.result is None and not self.jobs.busy:
            self._review_all()

    def hideEvent(self, event: object) -> None:
        self.card.reviewed.emit(None)

    def _stop_following(self) -> None:
        self._is_wanted = False

    def _repurpose(self) -> None:
        self.card.purpose = _PURPOSES[self.purpose.currentText()]
        self.card.refresh()
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.jobs.cancel()
        self._finesse = {}
        self._take(None)
        if self._is_wanted and self.isVisible():
            self._review_all()

    def _review_all(self) -> None:
        self._is_wanted = True
        work = partial(review_game, self.inspection.analysis, self.card.purpose)
        self.jobs.start("Reviewing", work, self._take)

    def _count_keys(self) -> None:
        analysis = self.inspection.analysis

        def work(progress: Progress) -> dict[int, Finesse | None]:
            counted = {}
            for turn in analysis.turns:
                report = partial(progress, turn.number / len(analysis.turns))
                report()
                counted[turn.number] = finesse_of(analysis, turn, report)
            return counted

        def take(counted: dict[int, Finesse | None]) -> None:
            self._finesse = counted
            self._list()

        self.jobs.start("Counting keys", work, take)

    def _take(self, result: GameReview | None) -> None:
        self.result = result
        self.run.setVisible(result is None)
        self.order.setVisible(result is not None)
        self.summary.setVisible(result is not None)
        self.summary.setText(" ".join([f"{result.summary}.", *result.findings]) if result else "")
        self.turning_point.setVisible(bool(result and result.turning_point))
        self._list()
        self.changed.emit()

    def _go_to_turning_point(self) -> None:
        if self.result and self.result.turning_point:
            self.inspection.seek(self.result.turning_point.frame)

    def _list(self) -> None:
        moves, order = list(self.result.moves if self.result else ()), self.order.currentText()
        make_row = _verdict_row
        if order == _WORST:
            moves.sort(key=lambda move: -move.loss)
        elif order == _BY_KEYS and self._finesse:
            moves.sort(key=lambda move: -_extra_keys(self._finesse[move.piece]))
            make_row = partial(_keys_row, self._finesse)
        elif order == _BY_KEYS and moves:
            self._count_keys()
        self.table.show_rows(len(moves), lambda index: make_row(moves[index]))


def _chooser(name: str, choices: list[str], chosen: Callable[[], object]) -> QComboBox:
    box = QComboBox()
    box.addItems(choices)
    box.setAccessibleName(name)
    box.setToolTip(name)
    box.currentIndexChanged.connect(lambda: chosen())
    return box


def _verdict_row(move: MoveReview) -> dict[str, Any]:
    return {"piece": move.piece, "verdict": move.verdict, "why": move.reason, "_frame": move.frame}


def _keys_row(counted: dict[int, Finesse | None], move: MoveReview) -> dict[str, Any]:
    keys, fewest = counted[move.piece] or Finesse(0, 0)
    figures = {"keys": keys, "fewest": "unknown" if fewest is None else fewest}
    return {"piece": move.piece, "kind": move.kind, **figures, "_frame": move.frame}


def _extra_keys(finesse: Finesse | None) -> int:
    return 0 if finesse is None or finesse.fewest is None else finesse.keys - finesse.fewest

"""The verdict on the cursor's piece, and what can be done about it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from fd.bot.core.strategy import Purpose
from fd.coaching.finesse import Finesse, finesse_of
from fd.coaching.played import turn_to_judge
from fd.coaching.results import MoveReview
from fd.coaching.reviewing import review_move
from fd.replay.analysis import Turn
from player.inspector.inspection import Inspection
from player.ui.background import BackgroundValue
from player.ui.widgets import STRETCH, OneLine, button, column, label, restyle, row

_ROLES = {"good": "live", "inaccuracy": "warning", "mistake": "error", "blunder": "error"}


class MoveCard(QFrame):
    """Shows the review of the piece under the cursor, which it works out in the background."""

    # That review while its places can be marked on the field, and otherwise None.
    reviewed = Signal(object)
    # With the frame from which to play.
    retry_requested = Signal(int)

    def __init__(self, inspection: Inspection) -> None:
        super().__init__()
        self.inspection = inspection
        self.purpose: Purpose = "goal"
        self.review: MoveReview | None = None
        self._review = BackgroundValue(self)
        self._finesse = BackgroundValue(self)
        self.setProperty("role", "card")
        self.verdict = OneLine()
        font = self.verdict.font()
        font.setBold(True)
        self.verdict.setFont(font)
        self.reason = label(wrap=True)
        self.keys = label(role="dim", wrap=True)
        self.apply = button("Play into grid", self._play_into_grid, "compact")
        self.apply.setToolTip("Put the better move's keys in place of these. Undo takes it back.")
        self.retry = button("Retry", self._retry, "compact")
        self.retry.setToolTip("Play on yourself, from just before this piece")
        heading = row(self.verdict, self.apply, self.retry, gap=4, grow=self.verdict)
        self.setLayout(column(heading, self.reason, self.keys, STRETCH, margin=6, gap=2))
        self._review.ready.connect(self.refresh)
        self._finesse.ready.connect(self.refresh)
        inspection.moved.connect(self.refresh)

    def refresh(self) -> None:
        """Show the cursor's piece, if the card is in view."""
        if not self.isVisible():
            return
        turn = turn_to_judge(self.inspection.analysis, self.inspection.frame)
        self.review = None if turn is None else self._review_of(turn)
        self.reviewed.emit(self.review if turn and self._suits_the_field(turn) else None)
        self.apply.setVisible(bool(self.review and self.review.better))
        self.retry.setEnabled(self.review is not None)
        if turn and self.review:
            self._describe(self.review, self._finesse_of(turn))
            return
        is_coming = turn is not None and turn.lock_frame is not None
        self.verdict.setText(f"Piece {turn.number}…" if turn and is_coming else "No move here")
        restyle(self.verdict, "role", "dim")
        self.reason.setText("" if is_coming else "Go to a piece that was placed.")
        self.keys.clear()

    def _suits_the_field(self, turn: Turn) -> bool:
        """Return whether a turn's piece is in play, or the game ended on the stack that it left."""
        game, locked = self.inspection.game, turn.lock_frame or 0
        if game.frame <= locked or game.ending is None or turn.lines:
            return game.frame <= locked
        return game.board.masks == self.inspection.playback.at(locked).board.masks

    def _review_of(self, turn: Turn) -> MoveReview | None:
        analysis, purpose = self.inspection.analysis, self.purpose
        found: MoveReview | None = self._review.get(
            (analysis, turn.number, purpose),
            lambda pause: review_move(analysis, turn, purpose, lambda _: pause()),
        )
        return found

    def _finesse_of(self, turn: Turn) -> Finesse | None:
        analysis = self.inspection.analysis
        work = partial(finesse_of, analysis, turn)
        found: Finesse | None = self._finesse.get((analysis, turn.number), work)
        return found

    def _describe(self, review: MoveReview, finesse: Finesse | None) -> None:
        self.verdict.setText(f"Piece {review.piece}: {review.verdict}")
        restyle(self.verdict, "role", _ROLES[review.verdict])
        sentences = [f"{review.reason[0].upper()}{review.reason[1:]}."]
        lines = []
        if better := review.better:
            sentences.append(f"Better: {better.kind} on the dots.")
            lines.append(f"Its keys, by frame: {better.keys}.")
        if finesse and finesse.keys:
            fewest = "the search for the fewest was cut short"
            fewest = fewest if finesse.fewest is None else f"{finesse.fewest} needed"
            lines.append(f"Keys used to shift and turn: {finesse.keys}; {fewest}.")
        self.reason.setText(" ".join(sentences))
        self.keys.setText("\n".join(lines))

    def _play_into_grid(self) -> None:
        if (review := self.review) and review.better:
            frames = review.end - review.start
            self.inspection.seek(review.frame)
            self.inspection.splice("Better Move", review.start + 1, frames, review.better.buttons)

    def _retry(self) -> None:
        if self.review:
            self.retry_requested.emit(self.review.start)

"""The Inspect workspace."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from player.game_view import GameView
from player.inspector.input_grid import InputGrid
from player.inspector.inspection import Inspection
from player.inspector.transport import Transport
from player.preferences import Preferences
from player.widgets import OneLine, Split, button, column, framed, hint, row
from schemas.replay import Replay


class InspectWorkspace(QStackedWidget):
    open_requested = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.inspection = Inspection(self)
        self.field = GameView(preferences)
        self.field.shows_hidden_rows = True
        self.grid = InputGrid(self.inspection, preferences)
        self.transport = Transport(self.inspection)
        self.title = OneLine(role="strong")
        self.verdict = OneLine(role="error")
        self._below = column(self.transport, margin=6)
        beside = column(row(self.title, self.verdict), self.grid, margin=8, grow=self.grid)
        above = Split("inspect-above", {framed(self.field): 5, framed(beside): 5})
        choose = button("Open a replay…", self.open_requested.emit, "primary")
        advice = "Play a game and choose Inspect, or open a replay file."
        self.addWidget(hint("No replay is open", advice, choose))
        self.addWidget(Split("inspect", {above: 8, framed(self._below): 3}, stacked=True))
        self.setFocusProxy(self.grid)
        self.inspection.moved.connect(self._show_frame)

    def open(self, replay: Replay, path: Path | None) -> None:
        if self.inspection.now is None:
            from player.inspector.plots import Plots

            self.plots = Plots(self.inspection, self.preferences)
            self._below.addWidget(self.plots, 1)
        self.setCurrentIndex(1)
        self.inspection.open(replay, path)
        self.title.setText(
            f"{replay.course.title}  ·  {replay.origin}  ·  {replay.date:%Y-%m-%d %H:%M}"
        )

    def _show_frame(self) -> None:
        if now := self.inspection.now:
            self.field.show_game(now.game, now.playback.replay.course_at(now.game.frame))
            mismatch = now.playback.mismatch
            self.verdict.setText(f"Does not verify: {mismatch}" if mismatch else "")

"""The open replay and the frame under the cursor. Every panel of the inspector follows this."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from fd.engine.game import Game
from fd.replay.analysis import Analysis
from fd.replay.playback import Playback
from schemas.replay import Replay


@dataclass
class Opened:
    playback: Playback
    analysis: Analysis
    game: Game


class Inspection(QObject):
    opened = Signal()
    moved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.now: Opened | None = None
        self.path: Path | None = None

    @property
    def frame(self) -> int:
        return self.now.game.frame if self.now else 0

    @property
    def last_frame(self) -> int:
        return self.now.playback.last_frame if self.now else 0

    def open(self, replay: Replay, path: Path | None) -> None:
        playback = Playback(replay)
        self.now = Opened(playback, Analysis(playback), playback.at(0))
        self.path = path
        self.opened.emit()
        self.moved.emit()

    def seek(self, frame: int) -> None:
        frame = min(max(0, frame), self.last_frame)
        if self.now is not None and frame != self.frame:
            self.now.game = self.now.playback.at(frame)
            self.moved.emit()

"""The Play workspace."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from player.play.game_page import GamePage, GameRequest
from player.preferences import Preferences
from player.widgets import button, framed, hint


class PlayWorkspace(QStackedWidget):
    playtest_requested = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.page = GamePage(preferences)
        start = button("Play the open course", self.playtest_requested.emit, "primary")
        self.addWidget(hint("No game is running", "F5 plays the selected level.", start))
        self.addWidget(framed(self.page))
        self.page.left.connect(lambda: self.setCurrentIndex(0))
        self.setFocusProxy(self.page)

    def start(self, request: GameRequest) -> None:
        self.setCurrentIndex(1)
        self.page.start(request)

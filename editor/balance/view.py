"""The Balance view, beside Levels and Text."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from editor.document.ratings import FrontRatings
from editor.playtest.bot_panel import BotPanel
from fd.user.game_keeper import Recording
from player.appearance import Appearance
from player.live_library import LiveLibrary
from player.ui.widgets import column

if TYPE_CHECKING:
    from editor.balance.pages import BalancePages


class BalanceView(QWidget):
    """Holds the pages, which are built when first needed, since they would slow the start."""

    inspect_requested = Signal(Recording)
    place_chosen = Signal(object)

    def __init__(
        self, ratings: FrontRatings, library: LiveLibrary, appearance: Appearance, bot: BotPanel
    ) -> None:
        super().__init__()
        self._parts = ratings, library, appearance, bot
        self._layout = column()
        self.setLayout(self._layout)
        # Until it has a page, it must not be a window of its own.
        bot.setParent(self)
        bot.hide()
        bot.inspect_requested.connect(self.inspect_requested)

    @cached_property
    def pages(self) -> "BalancePages":
        """The pages."""
        from editor.balance.pages import BalancePages

        pages = BalancePages(*self._parts)
        pages.ratings.why.inspect_requested.connect(self.inspect_requested)
        pages.ratings.why.place_chosen.connect(self.place_chosen)
        self._layout.addWidget(pages)
        self.setFocusProxy(pages)
        return pages

    def showEvent(self, event: QShowEvent) -> None:
        self.pages.show()

    def hideEvent(self, event: QHideEvent) -> None:
        # Else their least size would hold for the Levels and Text views too.
        if self.isHidden() and self._layout.count():
            self.pages.hide()

    def stop(self) -> None:
        """Cancel every job."""
        if self._layout.count():
            self.pages.stop()

"""The Balance view's pages."""

from PySide6.QtWidgets import QTabWidget

from editor.balance.clear_rates import ClearRates
from editor.balance.ratings_page import RatingsPage
from editor.balance.survival_page import SurvivalPage
from editor.balance.tune_page import TunePage
from editor.document.ratings import FrontRatings
from editor.playtest.bot_panel import BotPanel
from player.appearance import Appearance
from player.live_library import LiveLibrary


class BalancePages(QTabWidget):
    """Ratings, tuning, whole games and the bot's report, each with the view's whole room."""

    def __init__(
        self, ratings: FrontRatings, library: LiveLibrary, appearance: Appearance, bot: BotPanel
    ) -> None:
        super().__init__()
        self.ratings = RatingsPage(ratings, library, appearance)
        self.tuning = TunePage(ratings, appearance)
        self.survival = SurvivalPage(ratings.documents, appearance, ratings.workers)
        self.clear_rates = ClearRates(bot, appearance)
        bot.add_chart(self.clear_rates)
        for name, page in {
            "Ratings": self.ratings,
            "Tune": self.tuning,
            "Whole course": self.survival,
            "Bot report": bot,
        }.items():
            self.addTab(page, name)
        self.ratings.tune_requested.connect(lambda: self.setCurrentWidget(self.tuning))

    def stop(self) -> None:
        """Cancel every job."""
        why = self.ratings.why
        why.stop()
        self.ratings.people.stop()
        for jobs in (why.replaying, self.tuning.proposals.jobs, self.survival.games.jobs):
            jobs.cancel()

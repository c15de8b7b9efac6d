"""How people have done on the course in front, and the lane that shows it under the ratings."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from editor.curves.level_strip import LevelStrip
from editor.document.ratings import FrontRatings
from fd.library.filtering import peoples_games
from fd.library.people import PeopleOnLevel, beside_ratings, first_tries
from fd.library.results import level_list
from player.appearance import Appearance
from player.live_library import LiveLibrary
from player.ui.background import Task, TaskRunner
from player.ui.plotting import axis_width
from player.ui.theme import faded
from schemas.problems import counted

_MOST_NAMED = 6


class FrontPeople(QObject):
    """People's first tries at the front course's levels, kept up to date while a page is shown."""

    changed = Signal()

    def __init__(self, page: QWidget, ratings: FrontRatings, library: LiveLibrary) -> None:
        super().__init__(page)
        self.ratings = ratings
        self.library = library
        self.games = 0
        self.levels: dict[int, PeopleOnLevel] = {}
        self._page = page
        self._runner = TaskRunner(self)
        ratings.changed.connect(self.refresh)
        library.changed.connect(self.refresh)

    def refresh(self) -> None:
        """Compare the library's games with the ratings again, in the background."""
        live, course = self.ratings, self.ratings.course
        if not self._page.isVisible():
            return
        course_id, title = live.documents.current.course_id, course.title if course else ""
        games = peoples_games(self.library.entries.values(), course_id, title)
        self._runner.cancel()
        if course is None or not games:
            self._show(0, {})
            return
        fresh = {level: each for level, each in live.ratings.items() if level not in live.stale}

        def work(task: Task) -> dict[int, PeopleOnLevel]:
            return beside_ratings(first_tries(course, games, task.pause), fresh)

        self._runner.start(work, lambda levels: self._show(len(games), levels))

    def stop(self) -> None:
        """Cancel its work."""
        self._runner.cancel(wait=True)

    def verdict(self) -> tuple[str, bool]:
        """Return a sentence on where people and the bot disagree, and whether they do."""
        parts = []
        for way in ("harder", "easier"):
            levels = sorted(n for n, each in self.levels.items() if each.differs == way)
            if len(levels) > _MOST_NAMED:
                parts.append(f"{len(levels)} levels {way}")
            elif levels:
                parts.append(f"{level_list(levels)} {way}")
        games = f"{counted(self.games, 'game')} by people"
        if parts:
            return f"People find {', and '.join(parts)} than the bot does.", True
        if not self.levels:
            return f"{games}, but none has won or lost a level as it is now.", False
        if not any(each.interval for each in self.levels.values()):
            return f"{games}. Their levels have no rating to compare with yet.", False
        return f"Nothing in {games} contradicts the ratings.", False

    def _show(self, games: int, levels: dict[int, PeopleOnLevel]) -> None:
        if games or self.games:
            self.games, self.levels = games, levels
            self.changed.emit()


class PeopleLane(LevelStrip):
    """A bar for each level: the share of people's first tries that were lost."""

    def __init__(
        self, people: FrontPeople, appearance: Appearance, x_of: Callable[[float], float]
    ) -> None:
        super().__init__(people.ratings.documents, appearance, x_of)
        self.people = people
        self.setAccessibleName("People's lost first tries")
        self.setFixedHeight(2 * self.fontMetrics().height() + 6)

    def has_level(self, index: int) -> bool:
        return index + 1 in self.people.levels

    def describe(self, index: int) -> str:
        return f"Level {index + 1}. {self.people.levels[index + 1].words}"

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, (start, width) = self.appearance.theme, self.columns()
        with QPainter(self) as painter:
            self.prepare_for_names(painter)
            right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(QRect(0, 0, axis_width() - 4, self.height()), right, "people\nlose, %")
            self.clip_to_plot(painter)
            for level, each in self.people.levels.items():
                whole = QRectF(start + (level - 1) * width, 2, max(1, width - 1), self.height() - 4)
                colour = theme.error if each.differs else theme.series[5]
                painter.fillRect(whole, faded(colour, 0.3 if each.differs else 0.1))
                spared = whole.height() * each.won / (each.won + each.lost)
                painter.fillRect(whole.adjusted(0, spared, 0, 0), QColor(colour))

"""Keeping a course's ratings up to date, in the background."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from fd.balance.rating import Cache, Rater
from fd.balance.results import LevelRating
from fd.courses.differences import levels_changed
from player.settings_store import SettingsStore
from player.ui.background import Task, TaskRunner
from player.workers import SharedPool
from schemas.course import Course
from schemas.problems import FileError

# A run of edits, or a walk down a menu, starts nothing until it stops for this long.
SETTLE_MS = 250


class LiveRatings(QObject):
    """The ratings of the course that it follows, by level number, as far as they are known.

    After an edit, the ratings that it may have changed are `stale` until new ones replace them.
    It begins paused.
    """

    changed = Signal()

    def __init__(
        self, parent: QObject, store: SettingsStore, workers: SharedPool, cache: Cache
    ) -> None:
        super().__init__(parent)
        self.workers = workers
        self.cache = cache
        self.course: Course | None = None
        self.ratings: dict[int, LevelRating] = {}
        self.stale: set[int] = set()
        # Why the last attempt failed, if it did.
        self.error = ""
        # The level to begin with.
        self.first = 1
        self._store = store
        self._is_automatic = store.current.rate_in_background
        self._paused = True
        self._was_asked = False
        # Whether the ratings have yet to be checked against the course as it is.
        self._is_due = False
        self._runner = TaskRunner(self)
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._start)
        store.changed.connect(self._follow_setting)

    @property
    def missing(self) -> int:
        """How many levels have no rating that is up to date."""
        count = len(self.course.levels) if self.course else 0
        return count - len(self.ratings) + len(self.stale)

    @property
    def is_at_work(self) -> bool:
        """Whether more ratings are on their way."""
        return self._is_due and self._plays

    @property
    def _plays(self) -> bool:
        return self._was_asked or self._is_automatic

    def fresh(self, level: int) -> LevelRating | None:
        """Return a level's rating, if that is up to date."""
        return None if level in self.stale else self.ratings.get(level)

    def follow(self, course: Course | None, is_edit: bool = False) -> None:
        """Rate another course or, with `is_edit`, a new version of the same. None has errors."""
        old, self.course = self.course, course
        edited = set(levels_changed(old, course)) if old and course else set(self.ratings)
        if old and course and not edited and len(old.levels) == len(course.levels):
            return
        self._runner.cancel()
        if not is_edit:
            self.ratings, self._was_asked = {}, False
        elif course is not None:
            self.ratings = {n: each for n, each in self.ratings.items() if n <= len(course.levels)}
        self.stale = (self.stale | edited) & set(self.ratings)
        self._is_due, self.error = course is not None, ""
        self._soon.start(SETTLE_MS)
        self.changed.emit()

    def take_as_given(self, ratings: Sequence[LevelRating]) -> None:
        """Show these for the course that it follows, as a pack gives them, and rate nothing."""
        self._runner.cancel()
        self._is_due = False
        self._take(ratings)

    def rate_now(self) -> None:
        """Rate what is missing at once, whatever the settings say."""
        self._was_asked = self._is_due = self.course is not None
        self.error = ""
        self._start()
        self.changed.emit()

    def set_paused(self, paused: bool) -> None:
        """Stop, as while a game needs the processor, or go on."""
        self._paused = paused
        if paused:
            self._runner.cancel(wait=True)
        elif not self._runner.busy:
            self._soon.start(SETTLE_MS)

    def _follow_setting(self) -> None:
        if self._is_automatic != self._store.current.rate_in_background:
            self._is_automatic = not self._is_automatic
            self._runner.cancel()
            self._is_due = self.course is not None
            self._soon.start(SETTLE_MS)
            self.changed.emit()

    def _start(self) -> None:
        course, first, plays = self.course, self.first, self._plays
        if self._paused or not self._is_due or course is None:
            return

        def work(task: Task) -> None:
            rater = Rater(course, cache=self.cache)
            known = rater.known()
            task.post(partial(self._take_known, known))
            if plays and len(known) < len(course.levels):
                had = {each.level for each in known}

                def hand_over(rating: LevelRating) -> None:
                    if rating.level not in had:
                        task.post(partial(self._take, [rating]))

                with self.workers.borrowed() as pool:
                    rater.rate_all(pool, lambda _: task.pause(), hand_over, first)

        self._runner.start(work, lambda _: self._end(""), self._fail)

    def _take_known(self, known: Sequence[LevelRating]) -> None:
        self.stale = set(self.ratings)
        self._take(known)

    def _take(self, ratings: Sequence[LevelRating]) -> None:
        for rating in ratings:
            self.ratings[rating.level] = rating
            self.stale.discard(rating.level)
        self.changed.emit()

    def _end(self, error: str) -> None:
        self._is_due = self._was_asked = False
        self.error = error
        self.changed.emit()

    def _fail(self, error: Exception) -> None:
        self._end(str(error))
        if not isinstance(error, FileError):
            raise error

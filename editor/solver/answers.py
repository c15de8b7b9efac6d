"""Keeping the solver's answers up to date with the course in front."""

import time
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, QTimer, Signal

from editor.document.document import Document
from editor.document.open_documents import OpenDocuments
from fd.solver.results import LevelAnswer
from fd.solver.solving import is_puzzle, solve_level
from fd.solver.warnings import solver_doubts
from player.ui.background import Task, TaskRunner
from schemas.course import Course
from schemas.level import NOT_PLAYED
from schemas.problems import Problem

MOST_COUNTED = 100
FIRST_SEED = 1
# The selected level gets a glance first, so that its verdict need not wait for a long count.
GLANCE_SECONDS = 0.5
SELECTED_SECONDS = 5.0
OTHER_SECONDS = 2.0
_SPARE_ANSWERS = 200
_WARNING_BATCH_MS = 500
_NO_BEARING = frozenset(NOT_PLAYED) - {"solution"}


@dataclass(frozen=True)
class Search:
    """A level to solve, and for how long. Searches with one `key` have the same answer."""

    key: Hashable
    level: int
    seconds: float
    # For a level that is known to be unsolvable, so that the verdict need not wait for it.
    nearest_miss: bool = False


@dataclass(frozen=True)
class _Known:
    """An answer, and how hard it was looked for."""

    answer: LevelAnswer
    seconds: float
    ran_out: bool = False
    has_sought_miss: bool = False


def puzzle_keys(course: Course, levels: list[int], seed: int) -> dict[int, Hashable]:
    """Return, for each of these levels, all that its answer depends on."""
    shared = repr((course.rules, course.pieces, course.counters, course.triggers, seed))
    keys: dict[int, Hashable] = {}
    for number in levels:
        values = course.levels[number - 1].__dict__
        played = tuple(value for name, value in values.items() if name not in _NO_BEARING)
        keys[number] = shared, played, number
    return keys


class LevelAnswers(QObject):
    """Solves the front course's puzzles in the background, the selected level first.

    An answer is kept under what it depends on, so none is ever stale, and an undo finds its own.
    Levels are numbered from 1.
    """

    changed = Signal()

    def __init__(self, parent: QObject, documents: OpenDocuments) -> None:
        super().__init__(parent)
        self.documents = documents
        self.running: Search | None = None
        self._paused = False
        self._seeds: WeakKeyDictionary[Document, int] = WeakKeyDictionary()
        self._puzzles: list[int] = []
        # The puzzles, and any level that was asked for; empty while the course has errors.
        self._keys: dict[int, Hashable] = {}
        # The most recently used is last.
        self._known: dict[Hashable, _Known] = {}
        # The level that the author asked for, until another is selected.
        self._asked: tuple[Document, int] | None = None
        # The time for the selected level, if the author has changed it since the last edit.
        self._allowed: Search | None = None
        self._runner = TaskRunner(self)
        # The views answer an edit first, since the search would slow them.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._start)
        # Listing the problems again for each of a thousand levels would take longer than solving.
        self._warn_soon = QTimer(self, singleShot=True, interval=_WARNING_BATCH_MS)
        self._warn_soon.timeout.connect(self._warn)
        documents.changed.connect(self._follow_course)
        documents.selection_changed.connect(self._follow_selection)

    @property
    def level(self) -> int:
        """The selected level."""
        return self.documents.current.selection[0] + 1

    @property
    def seed(self) -> int:
        """The seed on which the front course's levels are solved."""
        return self._seeds.get(self.documents.current, FIRST_SEED)

    @property
    def is_wanted(self) -> bool:
        """Whether the selected level is a puzzle, or was asked for."""
        return self.level in self._puzzles or self._asked is not None

    @property
    def _selected(self) -> _Known | None:
        return self._known.get(self._keys.get(self.level))

    @property
    def answer(self) -> LevelAnswer | None:
        """The answer for the selected level as it is now; None until there is one."""
        return self._selected.answer if self._selected else None

    @property
    def seconds_given(self) -> float:
        """The time that the selected level's answer was allowed."""
        return self._selected.seconds if self._selected else 0

    @property
    def pending(self) -> Search | None:
        """The search that the selected level is waiting for, if any."""
        search = next(self._searches(), None)
        return search if search and search.level == self.level else None

    @property
    def may_tell_more(self) -> bool:
        """Whether the selected level's search ran out of time, and no other is due."""
        return self.pending is None and self._selected is not None and self._selected.ran_out

    @property
    def busy(self) -> bool:
        """Whether any level is still to be solved."""
        return next(self._searches(), None) is not None

    def ask(self, seed: int, seconds: float) -> None:
        """Solve the selected level, puzzle or not. The seed holds for its whole course."""
        self._seeds[self.documents.current] = seed
        self._asked = self.documents.current, self.level
        self._follow_course()
        self.allow(seconds)

    def allow(self, seconds: float) -> None:
        """Give the selected level, as it is now, this much time in place of the usual."""
        if self.level in self._keys:
            self._allowed = Search(self._keys[self.level], self.level, seconds)
            self._go_on()

    def set_paused(self, paused: bool) -> None:
        """Stop searching, as while a game needs the processor, or go on."""
        self._paused = paused
        if paused:
            self._runner.cancel(wait=True)
            self.running = None
        self._soon.start()

    def _follow_selection(self) -> None:
        if self._asked is None:
            self._go_on()
        else:
            self._follow_course()

    def _follow_course(self) -> None:
        document = self.documents.current
        if self._asked != (document, self.level):
            self._asked = None
        self._puzzles, self._keys = [], {}
        if (course := document.course) is not None:
            numbers = range(1, len(course.levels) + 1)
            self._puzzles = [number for number in numbers if is_puzzle(course, number)]
            wanted = [*self._puzzles, *([self.level] if self._asked else [])]
            if wanted and not document.source.errors:
                self._keys = puzzle_keys(course, wanted, self.seed)
        for key in self._keys.values():
            if (known := self._known.pop(key, None)) is not None:
                self._known[key] = known
        for key in list(self._known)[: -len(self._keys) - _SPARE_ANSWERS]:
            del self._known[key]
        self._warn()
        self._go_on()

    def _searches(self) -> Iterator[Search]:
        """Yield the searches that could tell more than is known, the most urgent first."""
        if (key := self._keys.get(self.level)) is not None:
            if self._allowed is not None and self._allowed.key == key:
                longest = self._allowed.seconds
            else:
                longest = SELECTED_SECONDS
            for seconds in (min(GLANCE_SECONDS, longest), longest):
                if self._is_open(key, seconds):
                    yield Search(key, self.level, seconds)
            known = self._selected
            if known and known.answer.verdict == "unsolvable" and not known.has_sought_miss:
                seconds = max(SELECTED_SECONDS, 2 * known.seconds)
                yield Search(key, self.level, seconds, nearest_miss=True)
        for number, key in self._keys.items():
            if number != self.level and self._is_open(key, OTHER_SECONDS):
                yield Search(key, number, OTHER_SECONDS)

    def _is_open(self, key: Hashable, seconds: float) -> bool:
        known = self._known.get(key)
        return known is None or (known.ran_out and known.seconds < seconds)

    def _go_on(self) -> None:
        if self.running != next(self._searches(), None):
            self._runner.cancel()
            self.running = None
            self._soon.start()
        self.changed.emit()

    def _start(self) -> None:
        course, seed = self.documents.current.course, self.seed
        search = next(self._searches(), None)
        if self._paused or self.running or search is None or course is None:
            return

        def work(task: Task) -> _Known:
            began = time.perf_counter()
            answer = solve_level(
                course,
                search.level,
                seed=seed,
                count=MOST_COUNTED,
                seconds=search.seconds,
                nearest_miss=search.nearest_miss,
                progress=lambda _: task.pause(),
            )
            ran_out = bool(answer.reason) and time.perf_counter() - began >= search.seconds
            return _Known(answer, search.seconds, ran_out)

        self.running = search
        self._runner.start(work, partial(self._keep, search), partial(self._fail, search))

    def _keep(self, search: Search, known: _Known) -> None:
        if search.nearest_miss:
            before = self._known[search.key]
            answer = replace(before.answer, nearest_miss=known.answer.nearest_miss)
            known = replace(before, answer=answer, has_sought_miss=True)
        self._known[search.key] = known
        if search.level == self.level or not self.busy:
            self._warn()
        elif not self._warn_soon.isActive():
            self._warn_soon.start()
        self._go_on()

    def _fail(self, search: Search, error: Exception) -> None:
        # With no answer, the same search would start again, and fail again.
        answer = LevelAnswer(search.level, "unknown", "the solver failed")
        self._keep(search, _Known(answer, search.seconds))
        raise error

    def _warn(self) -> None:
        self._warn_soon.stop()
        known = [self._known.get(self._keys.get(number)) for number in self._puzzles]
        doubts = [doubt for each in known if each for doubt in solver_doubts(each.answer)]
        self.documents.current.set_findings(
            "solver", [Problem(cause, path, severity="warning") for path, cause in doubts]
        )

"""What a playtest tells the forms: the values of the moment, and when each trigger fired."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from editor.document.document import Document
from editor.document.open_documents import OpenDocuments
from fd.compiling import Compiler
from fd.engine.evaluation import evaluate, values_of
from fd.engine.game import Game, start_game
from fd.formatting.notation import clock_time
from fd.replay.recording import Recorder
from schemas.course import Course
from schemas.expressions.references import check_expression, names_in
from schemas.expressions.tokens import ExpressionError
from schemas.problems import KeyPath
from schemas.triggers import Trigger

_REFRESH_MS = 100
# In place of a level's number, for the course's own triggers.
_COURSE = 0


class Reading(NamedTuple):
    """An expression's present value, and those of the names in it."""

    value: int
    names: dict[str, int]


class _History:
    """What became of one trigger: the frame on which it was first considered, and its firings."""

    def __init__(self, since: int) -> None:
        self.since = since
        # The game's clock at each, by frame.
        self.firings: dict[int, int] = {}


class GameWatch(QObject):
    """Follows the playtest. What it learns of the triggers lasts until the next one."""

    changed = Signal()

    def __init__(self, documents: OpenDocuments) -> None:
        super().__init__(documents)
        self.documents = documents
        self._document: Document | None = None
        self._recorder: Recorder | None = None
        self._shown: tuple[Game, Course] | None = None
        self._compiler: tuple[Course, Compiler] | None = None
        # By the trigger's content and then its level, so that it holds when triggers are moved.
        self._histories: dict[Trigger, dict[int, _History]] = {}
        self._refresh = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._refresh.timeout.connect(self.changed)

    def follow(self, recorder: Recorder) -> None:
        """Watch a game of the front course: a new one, or the last one cut back to a frame."""
        game = recorder.game
        self._document, self._recorder = self.documents.current, recorder
        game.explain = True
        if game.frame:
            self._forget_after(game.frame)
        else:
            self._histories = {}
            self._note(
                start_game(game.config, game.seed, game.level, explain=True), recorder.course
            )
        self.show_game(game, recorder.course)

    def note_frame(self) -> None:
        """Take in the frame that has just been played."""
        if self._recorder is not None:
            self._note(self._recorder.game, self._recorder.course)
            self._shown = self._recorder.game, self._recorder.course
            if not self._refresh.isActive():
                self._refresh.start()

    def show_game(self, game: Game, course: Course) -> None:
        """Take the values from this game, which may be one that has been rewound."""
        self._shown = game, course
        self.changed.emit()

    def stop(self) -> None:
        """Note that the playtest is over."""
        self._recorder = self._shown = self._compiler = None
        self.changed.emit()

    def reading_of(self, expression: int | str) -> Reading | None:
        """Work out an expression on the game. None with no game, or if the game lacks a name."""
        if self._shown is None:
            return None
        game, course = self._shown
        shapes = game.config.shapes
        try:
            check_expression(expression, game.counters, "".join(shapes))
        except ExpressionError:
            return None
        if self._compiler is None or self._compiler[0] is not course:
            self._compiler = course, Compiler(course, shapes)
        compiler = self._compiler[1]
        names = {each.name: compiler.name(each.name) for each in names_in(expression)}
        # On a copy, since `random` counts as a draw.
        return Reading(
            evaluate(game.copy(), compiler.expression(expression)), values_of(game, names)
        )

    def firing_text(self, trigger: Trigger, paths: Sequence[KeyPath]) -> str:
        """Say when the trigger at these paths fired; "" if no playtest has come to it."""
        if self._document is not self.documents.current:
            return ""
        by_level = self._histories.get(trigger, {})
        if paths[0][0] == "defaults":
            levels = set(by_level) - {_COURSE}
        else:
            levels = {int(path[1]) + 1 if path[0] == "levels" else _COURSE for path in paths}
        histories = [by_level[level] for level in levels & set(by_level)]
        times = [time for history in histories for time in history.firings.values()]
        playtest = "" if self._recorder else " in the last playtest"
        if not times:
            return "" if self._recorder or not histories else f"Did not fire{playtest}"
        if len(times) == 1:
            return f"Fired{playtest} at {clock_time(times[0])}"
        return f"Fired {len(times):,} times{playtest}, last at {clock_time(max(times))}"

    def _note(self, game: Game, course: Course) -> None:
        for check in game.explanation.triggers if game.explanation else ():
            owner = course if check.of_course else course.levels[check.level - 1]
            by_level = self._histories.setdefault(owner.triggers[check.index], {})
            level = _COURSE if check.of_course else check.level
            history = by_level.setdefault(level, _History(game.frame))
            if check.outcome == "fired":
                history.firings[game.frame] = game.total_time

    def _forget_after(self, frame: int) -> None:
        for by_level in self._histories.values():
            for level, history in list(by_level.items()):
                history.firings = {at: time for at, time in history.firings.items() if at <= frame}
                if history.since > frame:
                    del by_level[level]

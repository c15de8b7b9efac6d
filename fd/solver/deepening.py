"""Running the searches in turn, within a time, and keeping account of what they have proved."""

import contextlib
import time
from collections.abc import Iterator

from fd.engine.game import Game
from fd.progress import Progress
from fd.solver.core.beam import Beam
from fd.solver.core.effort import Effort, OutOfEffortError
from fd.solver.core.optimist import Optimist, Tables
from fd.solver.core.positions import Laid, Position
from fd.solver.core.prospects import MOST_PIECES
from fd.solver.core.routes import MOST_NODES, Router
from fd.solver.core.search import Search
from fd.solver.results import Verdict

# Most puzzles are settled within this much work. The others get a beam search before they go on.
_FIRST_WORK = 300_000
_BEAM_WIDTH = 16
_LONGEST_BEAM = 1_000
# A search that proves nothing gives a hard route up sooner.
_HASTY_NODES = 3_000


class OutOfTimeError(Exception):
    """Raised inside a search when its time is up."""


class Stopwatch:
    """The time that a search may take. Its `effort` reports progress, and raises OutOfTimeError."""

    def __init__(self, seconds: float, progress: Progress) -> None:
        if not seconds > 0:
            raise ValueError(f"seconds must be above 0, not {seconds!r}")
        self.seconds = seconds
        self._progress = progress
        self.effort = Effort(self._check)
        self.restart()

    def restart(self) -> None:
        """Allow the whole time again."""
        self._began = time.perf_counter()

    def _check(self) -> None:
        share = (time.perf_counter() - self._began) / self.seconds
        self._progress(min(1.0, share))
        if share >= 1:
            raise OutOfTimeError


class Deepening:
    """Iterative deepening from one position: searches for 1, 2, 3, ... pieces.

    Each method stops quietly when the time is up, and leaves what it has found.
    """

    def __init__(
        self,
        start: Position,
        stopwatch: Stopwatch,
        tables: Tables | None = None,
        router: Router | None = None,
    ) -> None:
        self._stopwatch = stopwatch
        self._effort = effort = stopwatch.effort
        optimist = Optimist(start.game, tables or Tables(start.game), effort, True)
        self.search = Search(start, optimist, router or Router(effort, MOST_NODES))
        self._deepest = min(optimist.prospects.most, MOST_PIECES)
        # The shortest solution so far.
        self.best: Position | None = None
        # No search has found a solution of so many pieces or fewer; `_doubt` says if one may exist.
        self._searched = 0
        self._doubt = ""
        self._is_exhausted = start.game.ending is not None
        self._is_out_of_time = False
        self.count_is_exact = False
        self._count_doubt = ""

    @property
    def verdict(self) -> Verdict:
        """What has been proved."""
        if self.best is not None:
            return "solvable"
        return "unsolvable" if self._is_exhausted and not self._doubt else "unknown"

    @property
    def fewest(self) -> int | None:
        """The fewest pieces that clear the level, if that has been proved."""
        if self.best is None or self._doubt or self._searched + 1 < len(self.best.laid):
            return None
        return len(self.best.laid)

    @property
    def reason(self) -> str:
        """Why the verdict, the fewest pieces or the count is not known; otherwise empty."""
        if self.verdict == "unsolvable":
            return ""
        if self._is_out_of_time:
            return f"the search did not end within {self._stopwatch.seconds:g} s"
        if self.fewest is not None:
            return self._count_doubt
        return self._doubt or f"it does not prove anything of more than {MOST_PIECES} pieces"

    def follow(self, laid: list[Laid]) -> bool | None:
        """Return whether these pieces are a solution; None if that cannot be told."""
        if self._is_exhausted:
            return False
        with self._in_time(), self._within(10 * _FIRST_WORK):
            found = self.search.follow(laid)
            self._offer(found)
            return True if found else None if self.search.doubt else False
        return None

    def find(self, shortest: bool) -> None:
        """Look for a solution and, if `shortest`, go on until none can be shorter."""
        with self._in_time():
            if self.search.optimist.tables.traits.reads_clock and self.best is None:
                with self._within(_FIRST_WORK):
                    self._offer(self._without_waiting())
            with self._within(_FIRST_WORK):
                self._deepen(shortest)
            if self.best is None and not self._is_exhausted:
                self._offer(self.beam(_BEAM_WIDTH, waits=True)[0])
            self._deepen(shortest)

    def count(self, most: int) -> None:
        """Find up to `most` different solutions, shortest first."""
        self.count_is_exact = self.verdict == "unsolvable"
        if self.best is None:
            return
        search = self.search
        with self._in_time():
            for pieces in range(len(self.best.laid), self._deepest + 1):
                search.run(pieces, most)
                if search.is_exhausted or search.count >= most:
                    break
            if search.count < most:
                self.count_is_exact = search.is_exhausted and not search.doubt
                longer = f"it does not count solutions of more than {MOST_PIECES} pieces"
                self._count_doubt = search.doubt or ("" if search.is_exhausted else longer)
        if search.count < most:
            search.add(self.best)

    def beam(self, width: int, waits: bool) -> tuple[Position | None, Position | None]:
        """Return a beam search's solution, if it finds one, and its nearest miss."""
        beam = Beam(self._hasty_search(waits), width)
        return beam.run(min(self.search.optimist.prospects.most, _LONGEST_BEAM)), beam.nearest

    def _deepen(self, shortest: bool) -> None:
        search = self.search
        while not self._is_exhausted and self._searched < self._deepest:
            if self.best is not None and (
                not shortest or self._searched + 1 >= len(self.best.laid)
            ):
                return
            search.run(self._searched + 1, 1)
            if search.solutions:
                self._offer(search.solutions[0])
                return
            self._searched += 1
            self._doubt, self._is_exhausted = search.doubt, search.is_exhausted

    def _without_waiting(self) -> Position | None:
        """Look for a solution that never waits for the clock, since there is far less to try."""
        search = self._hasty_search(waits=False)
        for pieces in range(1, self._deepest + 1):
            search.run(pieces, 1)
            if search.solutions or search.is_exhausted:
                break
        return next(iter(search.solutions), None)

    def _hasty_search(self, waits: bool) -> Search:
        """Return a search that may miss things, and so keeps its findings to itself."""
        start = self.search.start
        optimist = Optimist(start.game, Tables(start.game), self._effort, waits)
        return Search(start, optimist, Router(self._effort, _HASTY_NODES))

    def _offer(self, solution: Position | None) -> None:
        if solution and (self.best is None or len(solution.laid) < len(self.best.laid)):
            self.best = solution

    @contextlib.contextmanager
    def _in_time(self) -> Iterator[None]:
        try:
            yield
        except OutOfTimeError:
            self._is_out_of_time = True

    @contextlib.contextmanager
    def _within(self, work: int) -> Iterator[None]:
        self._effort.allow(work)
        try:
            with contextlib.suppress(OutOfEffortError):
                yield
        finally:
            self._effort.allow(None)


def starting_at(game: Game) -> Position:
    """Return the position from which to search a game, which it keeps and does not change."""
    return Position(None, game, [])

"""The exact search: it plays, with real buttons, the moves that the optimistic one favours."""

from typing import Final

from fd.engine.game import Game
from fd.engine.integers import i64
from fd.solver.core.moves import Move
from fd.solver.core.optimist import Optimist, has_timed_out, remember
from fd.solver.core.positions import Laid, Position
from fd.solver.core.prospects import UNLIMITED
from fd.solver.core.routes import CARRIED_CHARGE, Router, delayed
from fd.solver.core.state_keys import StateKey

# Of the solutions that are counted, this many are kept.
MOST_KEPT: Final = 100
_WORK_A_TURN: Final = 40

UNTRIED_TIMES: Final = "the level reads the clock, or Down, in more ways than can all be tried"
SHORT_WAIT: Final = "a piece would have to wait longer than the solver could keep it falling"


class _TooSlowError(Exception):
    """Raised when the clock turns out to matter, so that only the fastest buttons will do."""


class Search:
    """Finds the different solutions from one position, and knows whether it may have missed any."""

    def __init__(self, start: Position, optimist: Optimist, router: Router) -> None:
        self.start = start
        self.optimist = optimist
        self._router = router
        self._tables = optimist.tables
        self._fastest = False
        self._numbers: dict[Laid, int] = {}
        self._identities: set[StateKey] = set()
        # For a position and the pieces that led there: the earliest frame, and whether it wins.
        self._visited: dict[StateKey, int] = {}
        self._wanted: i64 = 1
        self._doubts: i64 = 0
        self.solutions: list[Position] = []
        # Of the last run: why it may have missed a solution, and whether longer ones may exist.
        self.doubt = ""
        self.is_exhausted = False

    @property
    def count(self) -> int:
        """How many different solutions have been found."""
        return len(self._identities)

    def run(self, pieces: int, wanted: int) -> None:
        """Add the solutions of at most so many pieces, until `wanted` are known."""
        self._wanted = wanted
        while True:
            self._fastest = self._tables.clock_is_tight
            self._visited = {}
            self.doubt, self.is_exhausted = "", False
            cut_offs = self.optimist.cut_offs
            try:
                self._walk(self.start, pieces)
            except _TooSlowError:
                continue
            if self._tables.timing.is_incomplete:
                self.doubt = UNTRIED_TIMES
            self.is_exhausted = self.optimist.cut_offs == cut_offs and self.count < wanted
            return

    def follow(self, laid: list[Laid]) -> Position | None:
        """Return the solution that lays just these pieces, in any order; else look at `doubt`."""
        self._fastest = self._tables.timing.matters
        self._visited = {}
        self.doubt = UNTRIED_TIMES if self._tables.traits.reads_every_frame else ""
        found = self._follow(self.start, laid)
        if self._tables.timing.is_incomplete:
            self.doubt = UNTRIED_TIMES
        return found

    def add(self, solution: Position) -> None:
        """Count a solution, unless it is known."""
        identity = self._identity(solution)
        if identity not in self._identities:
            self._identities.add(identity)
            if len(self.solutions) < MOST_KEPT:
                self.solutions.append(solution)

    def play(self, position: Position, move: Move, hoped: Game) -> Position | None:
        """Return the position after a move whose turn should end as in `hoped`, if in reach."""
        self.optimist.effort.spend(_WORK_A_TURN)
        route = self._router.route(position.locked, position.parent is None, move, self._fastest)
        if route.buttons is None and route.doubt == CARRIED_CHARGE and not self._fastest:
            for charged in self._charged(position):
                other = self._router.route(charged.locked, False, move, False)
                if other.buttons is not None:
                    position, route = charged, other
                    break
        if route.doubt:
            self._note_doubt(route.doubt)
        if route.buttons is None:
            return None
        child = position.after(move, route.buttons)
        timing = self._tables.timing
        if not timing.matters:
            return child
        lock_frame = 0 if hoped.last_lock is None else hoped.last_lock.frame
        if position.locked.frame + len(route.buttons) < lock_frame:
            buttons = delayed(position.locked, route.buttons, lock_frame)
            child = position.after(move, buttons)
            is_made = len(child.laid) > len(position.laid) and move.is_made_by(child.lock.piece)
            if child.game.frame != hoped.frame or not is_made:
                self._note_doubt(SHORT_WAIT)
        elif (
            has_timed_out(child.game) or timing.span(position.game, child.game.frame) > hoped.frame
        ):
            self._tables.clock_is_tight = True
        return child

    def _charged(self, position: Position) -> list[Position]:
        """Return a position as it is if its last piece locked with either direction charging."""
        before, move, game = position.parent, position.move, position.game
        if before is None or move is None:
            return []
        wait = game.frame + game.timer - position.locked.frame
        charge = max(1, game.conditions.das - wait - 1)
        twins = []
        for direction in (-1, 1):
            buttons = self._router.charging_route(before.locked, move, direction, charge).buttons
            if buttons is not None:
                twins.append(before.after(move, buttons))
        keys = self.optimist.keys
        return [
            twin
            for twin in twins
            if not self.optimist.has_lost(twin.game) and keys.of(twin.game) == keys.of(game)
        ]

    def _walk(self, position: Position, pieces: i64) -> bool:
        """Add the solutions that follow from a position, and return whether there are any."""
        optimist, game = self.optimist, position.game
        is_solved = False
        for move in optimist.moves(game, pieces):
            for hoped in optimist.outcomes(game, move):
                if optimist.is_promising(hoped, pieces - 1):
                    child = self.play(position, move, hoped)
                    if child is not None and self._visit(child, pieces - 1):
                        is_solved = True
                        if self.count >= self._wanted:
                            return True
                self._check_speed()
        return is_solved

    def _visit(self, position: Position, pieces: i64) -> bool:
        optimist, game = self.optimist, position.game
        if optimist.has_won(game):
            self.add(position)
            return True
        if not optimist.is_promising(game, pieces):
            return False
        state = optimist.keys.of(game)
        # To find one solution, it does not matter which pieces led here.
        key = state + self._identity(position) if self._wanted > 1 else state
        earlier = self._visited.get(key)
        if earlier is not None and earlier >> 1 <= self._frame_of(game):
            if not earlier & 1:
                # It failed without proof, or it would not have been promising.
                self._doubts += 1
            return earlier & 1 == 1
        doubts, cut_offs = self._doubts, optimist.cut_offs
        is_solved = self._walk(position, pieces)
        self._check_speed()
        remember(self._visited, key, self._frame_of(game) << 1 | int(is_solved))
        if not is_solved and self._doubts == doubts:
            optimist.note_failure(
                state, game, pieces if optimist.cut_offs > cut_offs else UNLIMITED
            )
        return is_solved

    def _follow(self, position: Position, laid: list[Laid]) -> Position | None:
        optimist, game = self.optimist, position.game
        for move in optimist.moves(game, len(laid)):
            piece = move.piece()
            laying = position.laying(piece.kind, piece.cells)
            if laying not in laid:
                continue
            rest = laid.copy()
            rest.remove(laying)
            for hoped in optimist.outcomes(game, move):
                if optimist.has_lost(hoped) and not optimist.has_won(hoped):
                    continue
                child = self.play(position, move, hoped)
                if child is None or child.laid[len(position.laid) :] != [laying]:
                    continue
                if optimist.has_won(child.game):
                    if not rest:
                        return child
                elif not optimist.has_lost(child.game):
                    key = optimist.keys.of(child.game) + self._identity(child)
                    if self._visited.get(key, UNLIMITED) > self._frame_of(child.game):
                        remember(self._visited, key, self._frame_of(child.game))
                        if (found := self._follow(child, rest)) is not None:
                            return found
        return None

    def _frame_of(self, game: Game) -> i64:
        return game.frame if self._tables.timing.matters else 0

    def _identity(self, position: Position) -> StateKey:
        numbers = self._numbers
        return tuple(sorted([numbers.setdefault(laid, len(numbers)) for laid in position.laid]))

    def _note_doubt(self, reason: str) -> None:
        self._doubts += 1
        self.doubt = self.doubt or reason

    def _check_speed(self) -> None:
        if self._tables.clock_is_tight and not self._fastest:
            raise _TooSlowError

"""The optimistic search: could the level be cleared by a player who needs no time to move?

It puts each piece straight at its place, and leaves all else to the engine. What it cannot clear,
nobody can.
"""

from typing import Final

from fd.engine.game import Game
from fd.engine.integers import i64
from fd.engine.probing import with_piece_locked
from fd.search.outcomes import met_goal
from fd.solver.core.bounds import Bound
from fd.solver.core.effort import Effort
from fd.solver.core.moves import KnownPlaces, Move, MoveFinder
from fd.solver.core.prospects import UNLIMITED, Prospects
from fd.solver.core.state_keys import StateKey, StateKeys
from fd.solver.core.timing import Timing
from fd.solver.core.traits import Traits

# A table this full is emptied, which costs time and no truth. An entry takes about 250 bytes.
MOST_ENTRIES: Final = 600_000
_FRAME_BITS: Final = 28
_WORK_A_MOVE: Final = 8


class Tables:
    """What is known of a level's positions. Searches with different queues can share it."""

    def __init__(self, root: Game) -> None:
        self.traits = Traits(root)
        self.timing = Timing(self.traits)
        self.queue_numbers: dict[StateKey, int] = {}
        self.places: KnownPlaces = {}
        # The fewest pieces with which a position has looked good.
        self.promising: dict[StateKey, int] = {}
        # The most pieces with which it has failed, above the first frame from which it has.
        self.failed: dict[StateKey, int] = {}
        # Whether any turn has met the clock, so that the speed of the buttons matters.
        self.clock_is_tight = False


class Optimist:
    """A depth-first search from one root, with a transposition table. It may wait if `waits`."""

    def __init__(self, root: Game, tables: Tables, effort: Effort, waits: bool) -> None:
        self.root = root
        self.tables = tables
        self.effort = effort
        traits = tables.traits
        self._waits = waits and traits.reads_clock
        self.prospects = prospects = Prospects(root, traits)
        self.keys = StateKeys(root, traits, prospects, tables.timing, tables.queue_numbers)
        t_spins = prospects.gauge_matters or bool(traits.names & {"t_spin", "total_score"})
        self.finder = MoveFinder(
            t_spins, "spin" in traits.names, self.keys.hold_is_free, tables.places, effort
        )
        # Counts the times that more pieces might have helped.
        self.cut_offs: i64 = 0

    def has_won(self, game: Game) -> bool:
        """Return whether a game has cleared the root's level."""
        return met_goal(self.root, game)

    def has_lost(self, game: Game) -> bool:
        """Return whether a game that has not won has lost the root's try."""
        return game.ending is not None or game.mission.tries != self.root.mission.tries

    def moves(self, game: Game, pieces: i64) -> list[Move]:
        """Return the moves that may lead to the goal within so many pieces, this one included."""
        bound = Bound(game, pieces, self.tables.traits, self.prospects)
        board = game.board
        if pieces < 1 or bound.is_hopeless or not bound.allows(board.masks, board.ceiling, pieces):
            self._note_cut_off(game, pieces)
            return []
        moves = self.finder.moves(game, bound, pieces - 1)
        if self.finder.pruned:
            self._note_cut_off(game, pieces)
        return moves

    def outcomes(self, before: Game, move: Move) -> list[Game]:
        """Return the game as a move's turn ends: at once and, if it may help, at later times."""
        self.effort.spend(_WORK_A_MOVE)
        game, timing = move.turn.game, self.tables.timing
        frame = game.frame if before.piece is None else game.frame + 1
        first = with_piece_locked(game, move.piece(), frame)
        outcomes = [first]
        if timing.matters and (
            has_timed_out(first) or timing.span(game, first.frame) > before.frame
        ):
            self.tables.clock_is_tight = True
        if self._waits:
            turn_frames = first.frame - frame
            for end in timing.later_spans(game, first.frame, turn_frames):
                self.effort.spend(_WORK_A_MOVE)
                outcomes.append(with_piece_locked(game, move.piece(), end - turn_frames))
        return outcomes

    def is_promising(self, game: Game, pieces: i64) -> bool:
        """Return whether a game whose turn has ended has won, or may within so many pieces."""
        if self.has_won(game):
            return True
        if self.has_lost(game):
            return False
        if pieces < 1:
            self._note_cut_off(game, pieces)
            return False
        tables, key = self.tables, self.keys.of(game)
        failure: i64 = tables.failed.get(key, 0)
        if failure >> _FRAME_BITS >= pieces and failure & (1 << _FRAME_BITS) - 1 <= game.frame:
            if failure >> _FRAME_BITS < UNLIMITED:
                self._note_cut_off(game, pieces)
            return False
        if tables.promising.get(key, UNLIMITED) <= pieces:
            return True
        cut_offs = self.cut_offs
        for move in self.moves(game, pieces):
            for after in self.outcomes(game, move):
                if self.is_promising(after, pieces - 1):
                    remember(tables.promising, key, pieces)
                    return True
        self.note_failure(key, game, pieces if self.cut_offs > cut_offs else UNLIMITED)
        return False

    def note_failure(self, key: StateKey, game: Game, pieces: i64) -> None:
        """Remember that a position cannot be cleared in so many pieces, now or later."""
        frame = game.frame if self.tables.timing.matters else 0
        remember(self.tables.failed, key, pieces << _FRAME_BITS | frame)

    def _note_cut_off(self, game: Game, pieces: i64) -> None:
        if pieces < self.prospects.left(game):
            self.cut_offs += 1


def remember(table: dict[StateKey, int], key: StateKey, value: int) -> None:
    """Put an entry in a table, which is first emptied if it is full."""
    if len(table) >= MOST_ENTRIES:
        table.clear()
    table[key] = value


def has_timed_out(game: Game) -> bool:
    """Return whether a game's try has ended on this frame for lack of time."""
    end = game.mission.last_try_end
    return end is not None and end.cause == "out-of-time" and end.frame == game.frame

"""A beam search towards the goal. It proves nothing, but finds long solutions and near misses."""

from typing import Final

from fd.engine import expressions as op
from fd.engine.board import FULL_MASK, Board
from fd.engine.evaluation import evaluate
from fd.engine.game import Game
from fd.engine.goals import rows_to_dig
from fd.engine.integers import i64
from fd.engine.values import blocks_in
from fd.solver.core.bounds import IMPOSSIBLE, Bound
from fd.solver.core.moves import Move
from fd.solver.core.positions import Position
from fd.solver.core.prospects import MOST_PIECES
from fd.solver.core.search import Search
from fd.solver.core.state_keys import StateKey

# Costs, on a scale where a hole is about 800.
_UNMET_TARGET: Final = 20_000
_ROW_TO_DIG: Final = 1_000
_BLOCK_LEFT: Final = 50
_EDGE: Final = 100
_HOLE: Final = 130
_WALLS: Final = 0b100000000001
_GAPS_IN_A_ROW: Final = 0b11111111111
_MISSING_CELL: Final = 250
# At high gravity many of the best moves are out of reach.
_TRIES_A_PLACE: Final = 8


class _Candidate:
    def __init__(self, position: Position, move: Move, hoped: Game, cost: int) -> None:
        self.position = position
        self.move = move
        self.hoped = hoped
        self.cost = cost


class Beam:
    """Keeps the `width` best positions after each piece. `nearest` is the best try that failed."""

    def __init__(self, search: Search, width: int) -> None:
        self._search = search
        self._optimist = search.optimist
        self._width = width
        self.nearest: Position | None = None
        self._least_distance: i64 = 0

    def run(self, pieces: int) -> Position | None:
        """Return a solution of at most so many pieces, if one is found."""
        optimist, beam = self._optimist, [self._search.start]
        furthest: Position | None = None
        for _ in range(pieces):
            following = self._best_after(beam)
            for position in following:
                if optimist.has_won(position.game):
                    return position
                if optimist.has_lost(position.game):
                    distance = self._distance(position.game)
                    if self.nearest is None or distance < self._least_distance:
                        self.nearest, self._least_distance = position, distance
            if following and self.nearest is None:
                furthest = following[0]
            beam = [position for position in following if not optimist.has_lost(position.game)]
            if not beam:
                break
        # A try can also end between locks, with no room or no time for the next piece.
        self.nearest = self.nearest or furthest
        return None

    def _best_after(self, beam: list[Position]) -> list[Position]:
        optimist = self._optimist
        candidates = [
            _Candidate(position, move, hoped, self._cost(hoped))
            for position in beam
            for move in optimist.finder.moves(position.game, None, 0)
            for hoped in optimist.outcomes(position.game, move)
        ]
        candidates.sort(key=_cost_of)
        kept: list[Position] = []
        seen: set[StateKey] = set()
        for candidate in candidates[: self._width * _TRIES_A_PLACE]:
            key = optimist.keys.of(candidate.hoped)
            if key not in seen and len(kept) < self._width:
                before = candidate.position
                child = self._search.play(before, candidate.move, candidate.hoped)
                if child is not None and len(child.laid) > len(before.laid):
                    seen.add(key)
                    kept.append(child)
        return kept

    def _cost(self, game: Game) -> int:
        optimist = self._optimist
        if optimist.has_won(game):
            return -IMPOSSIBLE
        cost = self._distance(game) + _untidiness(game.board)
        is_lost_early = optimist.has_lost(game) and optimist.prospects.left(game) > 0
        return cost + _UNMET_TARGET if is_lost_early else cost

    def _distance(self, game: Game) -> i64:
        """Return how far a game is from its goal: by the goal's counts, then by cells to fill."""
        goal, board = game.level_config.goal, game.board
        distance = _ROW_TO_DIG * rows_to_dig(game) if goal.dig else 0
        for target in goal.targets:
            if target.value.operation != op.TIME:
                short = max(0, target.amount - evaluate(game, target.value))
                distance += _UNMET_TARGET * short // max(1, target.amount)
        if goal.wants("all_clears"):
            distance += _BLOCK_LEFT * blocks_in(board)
        bound = Bound(game, MOST_PIECES, self._optimist.tables.traits, self._optimist.prospects)
        cells = bound.cells_needed(board.masks, board.ceiling, MOST_PIECES)
        return distance + (_UNMET_TARGET if cells == IMPOSSIBLE else _MISSING_CELL * cells)


def _untidiness(board: Board) -> i64:
    """Return a cost for a stack's outline and holes, which part equally hopeful positions."""
    cost: i64 = 0
    above = cover = 0
    for y in range(board.stack_height - 1, -1, -1):
        row = board.masks[y]
        walled = row << 1 | _WALLS
        sides = ((walled ^ walled >> 1) & _GAPS_IN_A_ROW).bit_count() - 2
        holes = (cover & ~row).bit_count()
        cost += _EDGE * (sides + 2 * (row ^ above).bit_count())
        if holes:
            cost += _HOLE * (holes + 2)
        above = row
        cover |= row
    return cost + 2 * _EDGE * (above ^ FULL_MASK).bit_count()


def _cost_of(candidate: _Candidate) -> int:
    return candidate.cost

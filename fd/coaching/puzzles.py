"""Judging a puzzle's move by whether a solution is left, which the solver can prove."""

from dataclasses import dataclass
from typing import Final

from fd.bot.core import insight
from fd.coaching.played import PlayedMove
from fd.engine.game import Game
from fd.engine.probing import untimed_copy
from fd.progress import Progress
from fd.search.outcomes import lost_try, met_goal
from fd.solver.core.positions import Position
from fd.solver.deepening import Deepening, Stopwatch, starting_at

_MOST_PIECES: Final = 12
_SECONDS: Final = 1.0


@dataclass(frozen=True)
class PuzzleFinding:
    """Whether a puzzle could be solved before a move and after it.

    `instead` is the first turn of a solution that the move threw away. `was_visible` is whether the
    previews showed every piece that mattered.
    """

    was_solvable: bool
    instead: Position | None = None
    was_visible: bool = True


def puzzle_finding(move: PlayedMove, after: Game, progress: Progress) -> PuzzleFinding | None:
    """Return what the solver proves about a move; None if it is not a puzzle's, or is in doubt."""
    game, left = move.game, move.game.pieces_left
    if left is None or left > _MOST_PIECES or not game.level_config.sequence:
        return None
    if met_goal(game, after):
        return PuzzleFinding(True)
    if not lost_try(game, after):
        later = _search(after, progress)
        if later.verdict != "unsolvable":
            return PuzzleFinding(True) if later.best else None
    earlier = _search(game, progress)
    if earlier.best is None:
        return PuzzleFinding(False) if earlier.verdict == "unsolvable" else None
    is_open = insight.is_open_puzzle(game, 1 + move.previews)
    return PuzzleFinding(True, earlier.best.steps()[0], is_open)


def _search(game: Game, progress: Progress) -> Deepening:
    deepening = Deepening(starting_at(untimed_copy(game)), Stopwatch(_SECONDS, progress))
    deepening.find(shortest=False)
    return deepening

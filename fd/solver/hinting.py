"""The next placement of a solution, from wherever a game has got to."""

from fd.engine.game import Game
from fd.progress import Progress, no_progress
from fd.solver.deepening import Deepening, Stopwatch, starting_at
from fd.solver.describing import placed_piece
from fd.solver.results import Hint


def hint(game: Game, *, seconds: float = 3.0, progress: Progress = no_progress) -> Hint:
    """Return a hint for a game at any frame. A clear that is under way is played out first."""
    game = game.copy()
    game.explain = False
    start = starting_at(game)
    if (start.game.level, start.game.mission.tries) != (game.level, game.mission.tries):
        start = starting_at(start.game)
    if start.game.status == "cleared":
        return Hint("solvable")
    deepening = Deepening(start, Stopwatch(seconds, progress))
    deepening.find(shortest=False)
    if deepening.best is None:
        return Hint(deepening.verdict, reason=deepening.reason)
    steps = deepening.best.steps()
    return Hint("solvable", placed_piece(steps[0], 1, []), len(steps))

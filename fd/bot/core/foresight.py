"""Noticing, in a mission, the moves that meet the goal or lose the try at once."""

from typing import Final

from fd.bot.core.position import LOST, SOLVED, Move, best_first, play_move
from fd.engine.config import LevelConfig
from fd.engine.game import Game
from fd.engine.probing import untimed_copy
from fd.search.outcomes import lost_try, met_goal

# The goals that plain good stacking reaches by itself.
_PLAIN_GOALS: Final = ["lines", "pieces", "time", "score", "cascades"]


def is_mission(level: LevelConfig) -> bool:
    """Return whether a level can be won or lost in ways that the look of a stack does not tell."""
    goal = level.goal
    return (
        bool(level.triggers.every or level.piece_limit)
        or not level.repeat
        or len(goal.targets) + int(goal.dig) > 1
        or any([target.name not in _PLAIN_GOALS for target in goal.targets])
    )


def foresee(game: Game, moves: list[Move]) -> None:
    """Play the telling moves out, revalue those that win or lose, and sort best first again.

    They are those that clear a row, and the best ones down to the first that does not lose.
    """
    has_safe_move = False
    for move in moves:
        if has_safe_move and not move.clears:
            continue
        after = untimed_copy(game)
        play_move(after, move, [])
        if met_goal(game, after):
            move.value += SOLVED
        elif lost_try(game, after):
            move.value += LOST
            continue
        has_safe_move = True
    moves.sort(key=best_first)

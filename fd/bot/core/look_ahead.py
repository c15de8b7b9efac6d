"""Looking ahead through the previews: a depth-limited search of the best few moves at each step."""

from typing import Final

from fd.bot.core.position import (
    LOST,
    SOLVED,
    Move,
    Position,
    best_first,
    play_move,
)
from fd.bot.core.press_search import PlayerLimits
from fd.engine.probing import untimed_copy
from fd.search.outcomes import lost_try, met_goal

# How many of the best moves are followed up, by the number of pieces still to look at.
BREADTH: Final = [1, 5, 6, 6]


def look_ahead(position: Position, moves: list[Move], depth: int) -> list[Move]:
    """Return the first few of `moves`, revalued by the best that `depth` more pieces can do.

    Both lists are best first. The moves' values are changed in place.
    """
    game, limits = position.game, position.limits
    chosen = moves[: BREADTH[depth]]
    for move in chosen:
        after = untimed_copy(game)
        play_move(after, move, [])
        # Holding into an empty slot uses up a second preview.
        seen = limits.previews - (2 if move.holds and game.hold is None else 1)
        if met_goal(game, after):
            move.value += SOLVED // 100
        elif lost_try(game, after):
            move.value += LOST
        elif after.ending is None:
            child = Position(after, PlayerLimits(limits.reaction, limits.tap, max(1, seen)))
            deeper = depth - 1 if seen > 1 else 0
            replies = child.moves(BREADTH[deeper])
            if deeper:
                replies = look_ahead(child, replies, deeper)
            move.value = move.move_value + (replies[0].value if replies else LOST)
    chosen.sort(key=best_first)
    return chosen

"""How far a level's goal has got."""

from fd.engine.cells import lock_frame_of
from fd.engine.state import State


def rows_to_dig(game: State) -> int:
    """The rows that still hold a block which was there as the level began."""
    count = 0
    for y in range(game.board.ceiling):
        for cell in game.board.rows[y]:
            if cell and lock_frame_of(cell) <= game.level_began:
                count += 1
                break
    return count


def goal_progress(game: State) -> int:
    """In the goal's own unit. A dig goal counts down; every other counts up."""
    kind = game.level_config.goal_kind
    if kind in ("lines", "endless"):
        return game.level_lines
    if kind == "pieces":
        return game.level_pieces
    if kind == "time":
        return game.level_time
    if kind == "score":
        return game.score - game.score_before_level
    if kind == "cascades":
        return game.level_cascades
    return rows_to_dig(game)


def goal_met(game: State) -> bool:
    level = game.level_config
    if level.goal_kind == "dig":
        return not rows_to_dig(game)
    return level.goal_kind != "endless" and goal_progress(game) >= level.goal_amount


def last_frame_allowed(game: State) -> int:
    """By the level's time limit and its deadline; 0 if it has neither."""
    level = game.level_config
    by_limit = game.level_began + level.time_limit if level.time_limit else 0
    by_deadline = game.config.ready + level.deadline if level.deadline else 0
    return min(by_limit, by_deadline) if by_limit and by_deadline else by_limit or by_deadline

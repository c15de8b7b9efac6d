"""How far a level's goal has got, and what is left of its limits."""

from fd.engine.cells import lock_frame_of
from fd.engine.evaluation import evaluate
from fd.engine.integers import i64
from fd.engine.state import State


def rows_to_dig(game: State) -> int:
    """Return the number of rows that still hold a block which was there as the level began."""
    count = 0
    for y in range(game.board.ceiling):
        for cell in game.board.rows[y]:
            if cell and lock_frame_of(cell) <= game.level_began:
                count += 1
                break
    return count


def goal_progress(game: State) -> int:
    """Return the count of the goal's first target; else the rows to dig, or the lines."""
    goal = game.level_config.goal
    if goal.targets:
        return evaluate(game, goal.targets[0].value)
    return rows_to_dig(game) if goal.dig else game.level_lines


def goal_met(game: State) -> bool:
    """Return whether the level's goal is met as things stand."""
    goal = game.level_config.goal
    for target in goal.targets:
        if evaluate(game, target.value) < target.amount:
            return False
    return not goal.endless and not (goal.dig and rows_to_dig(game))


def deadline_frame(game: State) -> i64:
    """Return the frame on which the level's deadline falls; 0 if it has none."""
    deadline = game.level_config.deadline
    return game.config.ready + max(1, deadline + game.mission.extra_deadline) if deadline else 0


def last_frame_allowed(game: State) -> i64:
    """Return the frame of the level's time limit or deadline, whichever is first; else 0."""
    limit, by_deadline = game.level_config.time_limit, deadline_frame(game)
    if not limit:
        return by_deadline
    by_limit = game.level_began + max(1, limit + game.mission.extra_time)
    return min(by_limit, by_deadline) if by_deadline else by_limit


def pieces_left(game: State) -> int | None:
    """Return how many more pieces can lock in this try; None if there is no limit."""
    level, limits = game.level_config, []
    if level.piece_limit:
        limits.append(max(0, level.piece_limit - game.level_pieces))
    if not level.repeat:
        undealt = max(0, len(level.sequence) - game.supply.level_letters_dealt)
        in_hand = int(game.piece is not None) + int(game.hold is not None)
        limits.append(undealt + len(game.supply.queue) + in_hand)
    return min(limits) if limits else None

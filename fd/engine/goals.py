"""How far a level's goal has got."""

from typing import assert_never

from fd.engine.cells import lock_frame_of
from fd.engine.state import State
from fd.engine.targets import CountName


def rows_to_dig(game: State) -> int:
    """The rows that still hold a block which was there as the level began."""
    count = 0
    for y in range(game.board.ceiling):
        for cell in game.board.rows[y]:
            if cell and lock_frame_of(cell) <= game.level_began:
                count += 1
                break
    return count


def count_of(game: State, name: CountName) -> int:
    """Return one of the level's counts."""
    if name == "lines":
        return game.level_lines
    if name == "pieces":
        return game.level_pieces
    if name == "time":
        return game.level_time
    if name == "score":
        return game.score - game.score_before_level
    if name == "cascades":
        return game.level_cascades
    assert_never(name)


def goal_progress(game: State) -> int:
    """Return the count of the goal's first target; else the rows to dig, or the lines."""
    goal = game.level_config.goal
    if goal.targets:
        return count_of(game, goal.targets[0].name)
    return rows_to_dig(game) if goal.dig else game.level_lines


def goal_met(game: State) -> bool:
    """Return whether the level's goal is met as things stand."""
    goal = game.level_config.goal
    for target in goal.targets:
        if count_of(game, target.name) < target.amount:
            return False
    return not goal.endless and not (goal.dig and rows_to_dig(game))


def last_frame_allowed(game: State) -> int:
    """By the level's time limit and its deadline; 0 if it has neither."""
    level = game.level_config
    by_limit = game.level_began + level.time_limit if level.time_limit else 0
    by_deadline = game.config.ready + level.deadline if level.deadline else 0
    return min(by_limit, by_deadline) if by_limit and by_deadline else by_limit or by_deadline

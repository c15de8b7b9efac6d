"""A level as it begins, for looking at. It works for an unfinished course too."""

from fd.configure import configure_part
from fd.engine.game import Game, start_game
from fd.engine.probing import set_board
from schemas import limits
from schemas.checks.course import course_errors
from schemas.course import Course
from schemas.gimmicks.sight import AnyLayer, SightGimmick
from schemas.level import Level


def preview_game(
    course: Course, index: int, seed: int = 0, target_rows: tuple[int, ...] | None = None
) -> Game:
    """Return a game of one level, just before its first piece. No trigger has run in it.

    `target_rows` are lit in place of the level's own.
    """
    level = course.levels[index]
    lit = level.target_rows if target_rows is None else target_rows
    height = limits.VISIBLE_ROWS + course.rules.hidden_rows
    level = level.model_copy(update={"target_rows": tuple(y for y in lit if y < height)})
    rules = course.rules.model_copy(update={"ready": 0})
    # The board is laid afterwards, since one that is being painted may have a full row.
    shown = level.model_copy(update={"board": None, "triggers": ()})
    alone = course.model_copy(
        update={"rules": rules, "triggers": (), "grades": (), "levels": (shown,)}
    )
    if course_errors(alone):
        bare = Level(gravity=level.gravity, delays=level.delays, cascade=level.cascade)
        bare = bare.model_copy(update={"target_rows": level.target_rows})
        rules = rules.model_copy(update={"sequence": None})
        alone = alone.model_copy(update={"rules": rules, "pieces": (), "levels": (bare,)})
    config = configure_part(alone, index + 1)
    game = start_game(config, seed, index + 1)
    if level.board:
        set_board(game, level.board.split()[-config.height :])
    return game


def is_animated(course: Course, index: int) -> bool:
    """Return whether a level has a layer, a sight gimmick or a background that may move."""
    level = course.levels[index]
    has_animation = level.background.lower().endswith((".gif", ".webp", ".apng"))
    return has_animation or any(isinstance(g, AnyLayer | SightGimmick) for g in level.gimmicks)

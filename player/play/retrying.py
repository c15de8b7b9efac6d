"""The ways to try again, and which of them the R key is."""

from typing import Literal

from fd.engine.game import Game
from schemas.course import Course

# Give the try up for a life; start a new game on this level; or start the request again.
Retry = Literal["try", "level", "start"]


def ways_to_retry(game: Game, course: Course, first_level: int | None) -> list[Retry]:
    """Return the ways to try again. `first_level` is where a new start is; None in a take-over."""
    if game.can_retry:
        return ["try", "start"]
    level = course.levels[game.level - 1]
    stands_alone = level.board is not None or bool(level.sequence)
    has_spare_life = game.ending is None and game.lives > 1
    if stands_alone and not has_spare_life and first_level not in (None, game.level):
        return ["level", "start"]
    return ["start"]


def quick_retry(game: Game, course: Course, first_level: int | None) -> Retry | None:
    """Return what R does. As a new try gets ready it does nothing, so a double tap is harmless."""
    if game.phase == "ready" and game.mission.tries > 1:
        return None
    way = ways_to_retry(game, course, first_level)[0]
    if way == "level" and (game.status == "cleared" or not course.has_missions):
        return "start"
    return way

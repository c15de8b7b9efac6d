"""Which levels wait for the player to read them."""

from fd.engine.game import Game
from schemas.course import Course
from schemas.gimmicks.field import Dig


class Reading:
    """The briefings and boards that have been waited for. Each is waited for once."""

    def __init__(self) -> None:
        self._read: set[object] = set()

    def forget(self) -> None:
        """Make every briefing and board new again."""
        self._read.clear()

    def should_wait(self, game: Game, course: Course) -> bool:
        """Return whether a level that has just begun brings something new, and note it as read."""
        level = course.levels[game.level - 1]
        fields = [each for each in level.gimmicks if isinstance(each, Dig)]
        has_board = bool(fields or (level.board or "").strip(".\n"))
        # A player who carries a stack on at speed is in mid-flow.
        is_fast = game.conditions.gravity_numerator >= game.conditions.gravity_denominator
        in_flow = game.frame > 0 and is_fast and not has_board
        brought: set[object] = {level.briefing} if level.briefing.strip() else set()
        if has_board:
            brought.add((game.level, level.board))
        if brought <= self._read or in_flow or not course.has_missions:
            return False
        self._read |= brought
        return True

"""What a game remembers for lives, triggers, counters and grades."""

from typing import Final

from fd.engine.board import Board
from fd.engine.endings import Message, TryEnd
from fd.engine.integers import i64
from fd.engine.scenery import NO_SCENERY
from fd.engine.script import Amend

MOST_LIVES: Final = 99


class Mission:
    """Those fields of a game. Only `counters` is changed in place: the other lists are replaced."""

    def __init__(
        self, lives: i64, counters: list[int], amendments: list[Amend], messages: list[Message]
    ) -> None:
        # Of the game.
        self.lives = lives
        self.grade: i64 = 0
        self.counters = counters
        self.course_fired: i64 = 0
        self.extra_deadline: i64 = 0

        # Of the level: the tries so far, and the stack that it was reached with.
        self.tries: i64 = 1
        self.arrival: Board | None = None

        # Of the try. What has fired, and the target rows that are out, are bits.
        self.level_fired: i64 = 0
        self.targets_cleared: i64 = 0
        self.extra_time: i64 = 0
        self.applies: i64 = 0
        self.draws: i64 = 0
        self.amendments = amendments

        # Reports, which are no part of the checksum. The messages are the last few, oldest first.
        self.messages = messages
        self.last_try_end: TryEnd | None = None
        self.scenery = NO_SCENERY

    def copy(self) -> "Mission":
        """Return an independent copy."""
        twin = Mission(self.lives, self.counters.copy(), self.amendments, self.messages)
        twin.grade = self.grade
        twin.course_fired = self.course_fired
        twin.extra_deadline = self.extra_deadline
        twin.tries = self.tries
        twin.arrival = self.arrival
        twin.level_fired = self.level_fired
        twin.targets_cleared = self.targets_cleared
        twin.extra_time = self.extra_time
        twin.applies = self.applies
        twin.draws = self.draws
        twin.last_try_end = self.last_try_end
        twin.scenery = self.scenery
        return twin

    def begin_try(self) -> None:
        """Forget what belongs to the try before."""
        self.level_fired = 0
        self.targets_cleared = 0
        self.extra_time = 0
        self.applies = 0
        self.draws = 0
        self.amendments = []

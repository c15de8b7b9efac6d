"""What a game's triggers did and said, and the lives and grades that came and went."""

from dataclasses import dataclass

from fd.engine import events
from fd.engine.endings import Message, TryEnd
from fd.engine.explanation import TriggerCheck
from fd.engine.game import Game

LOGGED_EVENTS = events.TRIGGER | events.GRADE_UP | events.LIFE_LOST | events.GAME_OVER


@dataclass(frozen=True)
class LostLife:
    """A life that was lost on a level, and how. The last one ends the game."""

    level: int
    end: TryEnd


class MissionLog:
    """Those things, each by the frame on which it happened, in the order of the frames."""

    def __init__(self) -> None:
        self.fired: dict[int, list[TriggerCheck]] = {}
        self.messages: dict[int, list[Message]] = {}
        self.grades: dict[int, str] = {}
        self.lost_lives: dict[int, LostLife] = {}

    def add_frame(self, game: Game) -> None:
        """Take in a frame that was reached with `explain` on."""
        frame, happened, end = game.frame, game.events, game.mission.last_try_end
        if happened & events.TRIGGER and game.explanation:
            checks = game.explanation.triggers
            self.fired[frame] = [check for check in checks if check.outcome == "fired"]
        if happened & events.MESSAGE:
            self.messages[frame] = [each for each in game.mission.messages if each.frame == frame]
        if happened & events.GRADE_UP and game.grade is not None:
            self.grades[frame] = game.grade
        if end is not None and (happened & events.LIFE_LOST or not game.lives):
            self.lost_lives[frame] = LostLife(game.level, end)

    def before(self, frame: int) -> "MissionLog":
        """Return a copy of what was known before `frame` was played."""
        earlier = MissionLog()
        earlier.fired = {at: each for at, each in self.fired.items() if at < frame}
        earlier.messages = {at: each for at, each in self.messages.items() if at < frame}
        earlier.grades = {at: each for at, each in self.grades.items() if at < frame}
        earlier.lost_lives = {at: each for at, each in self.lost_lives.items() if at < frame}
        return earlier

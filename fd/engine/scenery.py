"""What is shown behind and over the field, and heard. None of it is part of the checksum."""

from typing import Final

from fd.engine.gimmick import Gimmick
from fd.engine.integers import i64

# Changes are shown at least this far apart, so that no run of triggers or levels can flash.
FRAMES_BETWEEN_CHANGES: Final = 20


class Scenery:
    """A level's number, its gimmicks, and what its triggers have chosen: "" where they have not.

    It takes the place of `before` on the frame `since`. It is replaced, never changed.
    """

    def __init__(
        self,
        level: i64,
        gimmicks: list[Gimmick],
        background: str,
        music: str,
        since: i64,
        before: "Scenery | None",
    ) -> None:
        self.level = level
        self.gimmicks = gimmicks
        self.background = background
        self.music = music
        self.since = since
        self.before = before

    def changed(
        self, frame: i64, level: i64, gimmicks: list[Gimmick], background: str, music: str
    ) -> "Scenery":
        """Return the scenery after a change on a frame. If one is still waiting, it joins that."""
        if frame <= self.since or not self.level:
            return Scenery(level, gimmicks, background, music, self.since, self.before)
        before = Scenery(self.level, self.gimmicks, self.background, self.music, self.since, None)
        since = max(frame, self.since + FRAMES_BETWEEN_CHANGES)
        return Scenery(level, gimmicks, background, music, since, before)

    def shown_on(self, frame: i64) -> "Scenery":
        """Return itself or, until its time has come, the one before."""
        before = self.before
        return before if before is not None and frame < self.since else self


# That of a game which has no level yet.
NO_SCENERY: Final = Scenery(0, [], "", "", 0, None)

"""An old recording's buttons on a new version of its course."""

from dataclasses import dataclass

from fd.replay.comparing import Difference, first_difference
from fd.replay.playback import Playback
from fd.replay.recording import run
from schemas.course import Course
from schemas.replay import Replay


@dataclass(frozen=True)
class Retest:
    """A recording beside the game that its buttons give on another version of the course.

    `new` is None if an `obstacle` kept the game from being played again.
    """

    old: Replay
    new: Replay | None
    difference: Difference | None
    obstacle: str = ""

    @property
    def unchanged(self) -> bool:
        """Whether the game could be played again, and went just the same."""
        return self.new is not None and self.difference is None

    def __str__(self) -> str:
        if self.new is None:
            return self.obstacle
        if self.difference is None:
            return "unchanged"
        was, now = self.old.result, self.new.result
        if was.status == "cleared" == now.status:
            outcome = "it still clears"
        elif now.status == "cleared":
            outcome = "it now clears"
        else:
            ending = "the buttons run out" if now.status == "playing" else now.status
            outcome = f"{ending} on level {now.level}"
            if was.status == "cleared":
                outcome = f"it no longer clears: {outcome}"
        if self.old.changes:
            outcome += (
                f"; edits made during play, from frame {self.old.changes[0].frame}, are left out"
            )
        where = self.difference
        return f"differs from level {where.level}, frame {where.frame} ({where.what}); {outcome}"


def retest(course: Course, replay: Replay) -> Retest:
    """Play a replay's buttons on a course, and compare the two games.

    Changes that were made to the course during the game are left out.
    """
    old = Playback(replay)
    if old.mismatch:
        return Retest(replay, None, None, f"the replay does not verify: {old.mismatch}")
    if replay.start_level > len(course.levels):
        return Retest(replay, None, None, f"the course no longer has level {replay.start_level}")
    new = run(course, replay.inputs, seed=replay.seed, level=replay.start_level)
    return Retest(replay, new, first_difference(old, Playback(new)))

"""An old recording's buttons on a new version of its course."""

from dataclasses import dataclass

from fd.engine.game import Game
from fd.formatting.outcomes import reason_text
from fd.replay.comparing import Difference, first_difference
from fd.replay.playback import Playback
from fd.replay.recording import run
from schemas.course import Course
from schemas.problems import printable
from schemas.replay import Replay


@dataclass(frozen=True)
class Retest:
    """A recording beside the game that its buttons give on another version of the course.

    `new` is None if an `obstacle` kept the game from being played again. `remarks` are on how the
    new game's end differs, beyond its status.
    """

    old: Replay
    new: Replay | None
    difference: Difference | None
    obstacle: str = ""
    remarks: tuple[str, ...] = ()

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
            if now.level != was.level and self.new.format > 1:
                outcome += f", on level {now.level} and not {was.level}"
        elif now.status == "cleared":
            outcome = "it now clears"
        else:
            ending = "the buttons run out" if now.status == "playing" else now.status
            outcome = f"{ending} on level {now.level}"
            if was.status == "cleared":
                outcome = f"it no longer clears: {outcome}"
        outcome = "; ".join([outcome, *self.remarks])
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
    played = Playback(new)
    remarks = _remarks(old.at(old.last_frame), played.at(played.last_frame))
    return Retest(replay, new, first_difference(old, played), remarks=remarks)


def _remarks(was: Game, now: Game) -> tuple[str, ...]:
    remarks = []
    if now.status in ("failed", "cut-off") and (end := now.mission.last_try_end):
        remarks.append(f'the player is told "{reason_text(end)}"')
    if now.grade != was.grade:
        remarks.append(f"the grade is {now.grade or 'none'}, and was {was.grade or 'none'}")
    if now.lives and was.lives and now.lives != was.lives:
        remarks.append(f"the lives left are {now.lives}, and were {was.lives}")
    return tuple(map(printable, remarks))

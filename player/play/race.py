"""A game's splits against those of the player's best."""

from collections.abc import Sequence

from fd.engine.game import Game
from fd.formatting.notation import clock_time
from fd.replay.splits import Split, Tally
from schemas.limits import FRAMES_A_SECOND
from schemas.problems import counted
from schemas.records import Best
from schemas.replay import Result


def gap_text(frames: int) -> str:
    """Return a time gained or lost, with its sign: "+1.25" or "+1:02.50"."""
    time = clock_time(abs(frames))
    if abs(frames) < 60 * FRAMES_A_SECOND:
        time = time.removeprefix("0:").removeprefix("0")
    return ("−" if frames < 0 else "+") + time


def gap_tone(frames: int) -> str:
    """Return the name of the theme's colour for a gap."""
    return "good" if frames < 0 else "error" if frames else "text"


class Race:
    """Follows one game. One that begins on a later level races the best from that level on."""

    def __init__(self, game: Game, best_splits: Sequence[int]) -> None:
        self.tally = Tally(game)
        before = best_splits[game.level - 2 : game.level - 1] if game.level > 1 else [0]
        is_comparable = game.level == 1 or any(before)
        self._targets = {
            level: time - before[0]
            for level, time in enumerate(best_splits, 1)
            if time and level >= game.level and is_comparable
        }

    def gap_at(self, split: Split) -> int | None:
        """Return how far behind the best a level was cleared; None if the best did not clear it."""
        target = self._targets.get(split.level)
        return None if target is None else split.time - target

    def figures(self, game: Game) -> tuple[tuple[str, str, str], ...]:
        """Return the time to beat on this level, and the gap, as they stand beside the field."""
        if not self._targets:
            return ()
        target, splits = self._targets.get(game.level), self.tally.splits
        gap = self.gap_at(splits[-1]) if splits else None
        # The gap is the last split's until this level has already taken too long to keep it.
        if target is not None and game.ending is None and game.total_time - target > (gap or 0):
            gap = game.total_time - target
        return (
            ("BEST", "–" if target is None else clock_time(target), "dim"),
            ("GAP", "–", "dim") if gap is None else ("GAP", gap_text(gap), gap_tone(gap)),
        )


def against_best(result: Result, best: Best, is_new_best: bool) -> str:
    """Say how far a result is from the best before it, in what ranks the two."""
    old = best.result
    if result.grade != old.grade:
        return "" if is_new_best else f"Your best has the grade {old.grade}"
    if result.status == old.status == "cleared":
        gap, behind = clock_time(abs(result.frames - old.frames)), "behind"
    elif result.status == "cleared":
        return ""
    elif levels := abs(old.level + (old.status == "cleared") - result.level):
        gap, behind = counted(levels, "level"), "short of"
    else:
        gap, behind = counted(abs(result.score - old.score), "point"), "short of"
    if result == old or gap in ("0:00.00", "0 points"):
        return "" if is_new_best else "Level with your best"
    return f"by {gap}" if is_new_best else f"{gap} {behind} your best"

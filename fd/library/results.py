"""What many games say of a course."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from fd.formatting.notation import clock_time
from fd.library.entries import Entry, Loss
from fd.replay.splits import CLEAR_SIZES
from schemas.problems import counted

# In place of a level: what follows the last.
END = 0
_MOST_LEVELS_NAMED = 3
_FEWEST_FOR_A_PATTERN = 4


class Place(NamedTuple):
    """A frame of a replay file."""

    path: str
    frame: int


class LostTry(NamedTuple):
    """A loss, and the game that it is in."""

    game: Entry
    loss: Loss

    @property
    def place(self) -> Place:
        """Where to look at it: a lost life wipes the field, so that is a frame earlier."""
        return Place(self.game.path, self.loss.frame - (not self.loss.final))


@dataclass(frozen=True)
class LevelSummary:
    """How a level went in many games. Its times are of the stays that cleared it."""

    level: int
    reached: int
    cleared: int
    # Games that were lost on it. The rest of those that reached it were stopped there.
    ended: int
    # The share of games that get past it. Stopped games count only as far as they went.
    survival: float | None
    best_frames: int | None
    best_game_frames: int | None
    median_game_frames: int | None
    # Where the quickest stay begins.
    best_at: Place | None
    # Every lost try, with those that cost only a life.
    losses: tuple[LostTry, ...]
    # How many of those had each cause, the commonest first.
    causes: dict[str, int]

    def to_row(self) -> dict[str, Any]:
        """Return its figures as a row of a table."""
        return {
            "level": self.level,
            "reached": self.reached,
            "cleared": self.cleared,
            "ended": self.ended,
            "lost_tries": len(self.losses),
            "survival": None if self.survival is None else round(self.survival, 4),
            "best_frames": self.best_frames,
            "best_game_frames": self.best_game_frames,
            "median_game_frames": self.median_game_frames,
            "chief_cause": next(iter(self.causes), None),
        }

    def to_words(self) -> dict[str, Any]:
        """Return its row as people read it."""
        best, median = self.best_game_frames, self.median_game_frames
        return {
            "level": self.level,
            "reached": self.reached,
            "cleared": self.cleared,
            "lost": len(self.losses) or None,
            "survival": None if self.survival is None else f"{self.survival:.0%}",
            "best": None if best is None else clock_time(best),
            "median": None if median is None else clock_time(median),
            "chief_cause": next(iter(self.causes), None),
        }


@dataclass(frozen=True)
class CourseSummary:
    """The games of a course, oldest first, and how each of its levels went."""

    entries: tuple[Entry, ...]
    levels: tuple[LevelSummary, ...]
    # By the game's clock: when the best splits would reach each level from the first, or the `END`.
    arrivals: dict[int, int]
    # The quickest clear from the first level.
    best_game: Entry | None

    @property
    def sum_of_best(self) -> int | None:
        """The frames that a clear would take with the best split of every level."""
        return self.arrivals.get(END)

    @property
    def title(self) -> str:
        return self.entries[-1].title

    @property
    def games(self) -> int:
        return len(self.entries)

    @property
    def versions(self) -> list[str]:
        """The fingerprints of the versions that the games began with."""
        return list(dict.fromkeys(entry.version for entry in self.entries))

    @property
    def cleared(self) -> int:
        return sum(entry.status == "cleared" for entry in self.entries)

    @property
    def clears(self) -> dict[str, int]:
        """How many pieces cleared one line, two, three, and four or more."""
        counts = zip(*(entry.clears for entry in self.entries), strict=True)
        return dict(zip(CLEAR_SIZES, map(sum, counts), strict=True))

    @property
    def pace(self) -> float:
        """Pieces a second, over all the games."""
        pieces = sum(entry.pieces for entry in self.entries)
        frames = sum(entry.game_frames for entry in self.entries)
        return Entry("", pieces=pieces, game_frames=frames).pace

    def where_lost(self) -> str:
        """Return a sentence on the few levels that have half of the losses, if so few do."""
        worst = sorted(self.levels, key=lambda each: -len(each.losses))[:_MOST_LEVELS_NAMED]
        total, count = sum(len(each.losses) for each in self.levels), 0
        if not total:
            return "No try was lost."
        for named, level in enumerate(worst, 1):
            count += len(level.losses)
            if 2 * count >= total >= _FEWEST_FOR_A_PATTERN:
                levels = level_list(sorted(each.level for each in worst[:named]))
                return f"{count:,} of the {total:,} losses are on {levels}."
        spread = counted(sum(bool(each.losses) for each in self.levels), "level")
        most = f"; the most on level {worst[0].level}" if len(worst[0].losses) > 1 else ""
        return f"{total:,} {'loss' if total == 1 else 'losses'}, on {spread}{most}."

    def splits(self) -> str:
        """Return a sentence on the sum of the best splits, as far as they reach from level 1."""
        if self.sum_of_best is None:
            level = max(self.arrivals)
            so_far = clock_time(self.arrivals[level])
            return f"Sum of best splits {so_far}, as far as level {level}." if level > 1 else ""
        best = self.best_game
        against = f", against a best game of {clock_time(best.game_frames)}" if best else ""
        return f"Sum of best splits {clock_time(self.sum_of_best)}{against}."

    def manner(self) -> str:
        """Return a sentence on the pace and the sizes of the clears."""
        clears = self.clears
        total = sum(clears.values())
        sizes = ", ".join(f"{count / total:.0%} {name}" for name, count in clears.items() if count)
        return f"{self.pace:.2f} pieces a second" + (f"; clears are {sizes}." if total else ".")

    def to_rows(self) -> list[dict[str, Any]]:
        """Return a row for each level, with the course's own figures in front."""
        head = {"title": self.title, "version": "+".join(self.versions), "games": self.games}
        return [head | level.to_row() for level in self.levels]

    def to_data(self) -> dict[str, Any]:
        """Return it as `fd-tool summary --json` prints it."""
        return {
            "title": self.title,
            "id": self.entries[-1].course_id,
            "versions": self.versions,
            "games": self.games,
            "cleared": self.cleared,
            "players": sorted({entry.player for entry in self.entries} - {""}),
            "best_game_frames": self.best_game and self.best_game.game_frames,
            "sum_of_best_game_frames": self.sum_of_best,
            "pieces_a_second": round(self.pace, 2),
            "clears": self.clears,
            "levels": [
                each.to_row()
                | {"causes": each.causes, "best_at": each.best_at and each.best_at._asdict()}
                for each in self.levels
            ],
        }


@dataclass(frozen=True)
class Summary:
    """The courses of some replays, and the message of each file that could not be used."""

    courses: tuple[CourseSummary, ...]
    faults: dict[str, str]

    def to_data(self) -> dict[str, Any]:
        """Return it as `fd-tool summary --json` prints it."""
        return {
            "courses": [course.to_data() for course in self.courses],
            "faults": [{"path": path, "fault": fault} for path, fault in self.faults.items()],
        }


def level_list(numbers: list[int]) -> str:
    """Return some levels in words, such as "levels 3, 16 and 17"."""
    *first, last = map(str, numbers)
    return f"levels {', '.join(first)} and {last}" if first else f"level {last}"

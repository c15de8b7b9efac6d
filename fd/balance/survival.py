"""How far players of each skill get in a whole course, and how long that takes."""

import random
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from statistics import median_low
from typing import Any, Final, NamedTuple

from fd.bot.playing import play
from fd.configure import configure, configure_part
from fd.engine.game import start_game
from fd.formatting.notation import clock_time
from fd.progress import Progress, no_progress
from fd.workers import run_batches
from schemas import limits
from schemas.course import Course
from schemas.profile import profile_at

SKILLS: Final = (10, 25, 40, 55, 70, 85, 100)
RUNS: Final = 20


class Run(NamedTuple):
    """One whole game. `first_tries` says for each level played whether its first try cleared it."""

    first_tries: dict[int, bool]
    last_level: int
    finished: bool
    frames: int


@dataclass(frozen=True)
class Survival:
    """The whole games of players of one skill."""

    skill: int
    runs: tuple[Run, ...]

    def share_past(self, level: int) -> float:
        """Return the share of the games that got past a level, on any try or by a jump."""
        return sum(run.finished or run.last_level > level for run in self.runs) / len(self.runs)

    def first_tries(self, level: int) -> tuple[int, int]:
        """Return how many games cleared a level at their first try, and how many reached it."""
        tries = [run.first_tries[level] for run in self.runs if level in run.first_tries]
        return sum(tries), len(tries)

    def _frames(self, finished_only: bool) -> int | None:
        times = [run.frames for run in self.runs if run.finished or not finished_only]
        return median_low(times) if times else None

    def to_data(self) -> dict[str, Any]:
        """Return it as `fd-tool rate --whole --json` prints it."""
        played = sorted({level for run in self.runs for level in run.first_tries})
        return {
            "skill": self.skill,
            "runs": len(self.runs),
            "finished": sum(run.finished for run in self.runs),
            "median_level": median_low(run.last_level for run in self.runs),
            "median_frames": self._frames(False),
            "median_frames_to_finish": self._frames(True),
            "levels": [
                dict(zip(("level", "cleared", "reached"), (n, *self.first_tries(n)), strict=True))
                for n in played
            ],
        }

    def to_row(self) -> dict[str, Any]:
        """Return it as a table's row, for people to read."""
        data = self.to_data()
        lasts, finish = (
            None if frames is None else clock_time(frames).rpartition(".")[0]
            for frames in (self._frames(False), self._frames(True))
        )
        return {
            "skill": self.skill,
            "half reach level": data["median_level"],
            "finish": f"{data['finished'] / data['runs']:.0%}",
            "a run lasts": lasts,
            "a finished run": finish,
        }


def survival(
    course: Course,
    *,
    skills: Sequence[int] = SKILLS,
    runs: int = RUNS,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Progress = no_progress,
) -> list[Survival]:
    """Play a course from its start at each skill. Raises FileError as `rate` does."""
    configure(course)
    dice = random.Random(f"survival {seed}")
    # The skills take turns, so that progress is even.
    games = [(skill, dice.randint(0, limits.SEED)) for _ in range(runs) for skill in skills]
    done = dict(run_batches(partial(_play_run, course), games, executor, progress))
    return [
        Survival(skill, tuple(done[index] for index in range(at, len(games), len(skills))))
        for at, skill in enumerate(skills)
    ]


def _play_run(course: Course, skill_and_seed: tuple[int, int], progress: Progress) -> Run:
    skill, seed = skill_and_seed
    game = start_game(configure_part(course, 1), seed, 1)
    _, levels = play(game, course, profile_at(skill), len(course.levels), progress=progress)
    first_tries = {each.level: each.ending == "cleared" for each in levels}
    return Run(first_tries, game.level, game.status == "cleared", game.total_time)

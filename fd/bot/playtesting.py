"""Playing a course many times over, on any executor."""

import contextlib
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass

from fd.bot.playing import MOST_TRIES, Perception, load_profile, play
from fd.bot.report import SKIPPED, LevelResult, Outcome
from fd.configure import configure, configure_part
from fd.courses.fingerprint import fingerprint
from fd.engine.game import start_game
from fd.progress import Progress, no_progress
from fd.workers import run_batches
from fd.workers import worker_pool as worker_pool
from schemas.course import Course
from schemas.profile import Profile

# For each game of a batch, its outcome on each level up to the last that it reached or skipped.
Games = list[list[Outcome]]
Cache = MutableMapping[str, Games]


@dataclass(frozen=True)
class _Batch:
    """Some seeds of one level, or of the whole course. `course` holds only the levels played."""

    course: Course
    number: int
    profile: Profile
    seeds: range
    fingerprint: str
    tries: int

    @property
    def key(self) -> str:
        """The cache key: the same as long as nothing changes that could change these games."""
        level = self.course.levels[0]
        # Random draws come from streams named after the level's number, and triggers can read it.
        drawn = any(gimmick.traits.is_random for gimmick in level.gimmicks)
        number = self.number if drawn or level.triggers or self.course.triggers else None
        return f"{self.fingerprint} {number} {self.profile} {self.seeds} {self.tries}"


def _play_batch(batch: _Batch, progress: Progress) -> Games:
    config, perception = configure_part(batch.course, batch.number), Perception(batch.course)
    numbers = [level.number for level in config.levels]
    games: Games = []
    for seed in batch.seeds:
        progress(len(games) / len(batch.seeds))
        game = start_game(config, seed, batch.number)
        _, levels = play(
            game, batch.course, batch.profile, numbers[-1], perception, tries=batch.tries
        )
        played = {
            each.level: Outcome(seed, each.ending, each.frames, each.height) for each in levels
        }
        last = numbers[-1] if game.status == "cleared" else game.level
        skipped = Outcome(seed, SKIPPED, 0, 0)
        games.append([played.get(number, skipped) for number in numbers if number <= last])
    return games


def playtest(
    course: Course,
    *,
    runs: int = 100,
    profiles: Sequence[str | int] | Mapping[str, Profile] = ("skilled",),
    whole: bool = False,
    executor: Executor | None = None,
    cache: Cache | None = None,
    progress: Progress = no_progress,
    on_result: Callable[[LevelResult], object] = lambda _: None,
) -> list[LevelResult]:
    """Let the bot play a course many times, and return a result for each level and profile.

    It plays each level by itself on seeds 0 to `runs` - 1 or, if `whole`, the course from its
    start. With no executor the games are played in this process. The results are the same on any.

    Raises FileError if the course cannot be played, or if a worker dies.
    """
    if runs < 1:
        raise ValueError("runs must be at least 1")
    configure(course)
    named = (
        profiles
        if isinstance(profiles, Mapping)
        else {str(name): load_profile(name) for name in profiles}
    )
    groups = {
        (name, number): _batches(course, number, profile, runs, whole)
        for number in ([1] if whole else range(1, len(course.levels) + 1))
        for name, profile in named.items()
    }
    keys = {place: [batch.key for batch in batches] for place, batches in groups.items()}
    done: Cache = {} if cache is None else cache
    needed = {
        key: batch
        for place in groups
        for key, batch in zip(keys[place], groups[place], strict=True)
        if key not in done
    }
    results: list[LevelResult] = []

    def collect() -> None:
        for name, number in [place for place in keys if all(key in done for key in keys[place])]:
            games = [game for key in keys.pop((name, number)) for game in done[key]]
            for offset in range(len(course.levels) if whole else 1):
                reached = [game[offset] for game in games if offset < len(game)]
                outcomes = tuple(outcome for outcome in reached if outcome.ending != SKIPPED)
                skipped = len(reached) - len(outcomes)
                results.append(LevelResult(number + offset, name, runs, outcomes, skipped))
                on_result(results[-1])

    collect()
    needed_keys = list(needed)
    finished = run_batches(_play_batch, list(needed.values()), executor, progress)
    with contextlib.closing(finished):
        for index, games in finished:
            done[needed_keys[index]] = games
            collect()
    return sorted(results, key=lambda result: (result.level, list(named).index(result.profile)))


def _batches(course: Course, number: int, profile: Profile, runs: int, whole: bool) -> list[_Batch]:
    """Split the runs into batches small enough to share out evenly, and to be cancelled soon."""
    played = course if whole else course.model_copy(update={"levels": (course.levels[number - 1],)})
    digest = fingerprint(played)
    size = max(1, 25 // len(played.levels) // (1 + 6 * profile.look_ahead))
    tries = MOST_TRIES if whole else 1
    return [
        _Batch(played, number, profile, range(first, min(runs, first + size)), digest, tries)
        for first in range(0, runs, size)
    ]

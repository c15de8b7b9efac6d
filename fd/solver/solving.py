"""Solving one level, with its own pieces or with each of many queues."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

from fd.configure import configure_part
from fd.engine.config import CourseConfig
from fd.engine.game import start_game
from fd.progress import Progress, no_progress
from fd.solver.core.optimist import Tables
from fd.solver.core.routes import MOST_NODES, Router
from fd.solver.deepening import Deepening, OutOfTimeError, Stopwatch, starting_at
from fd.solver.describing import caveat, laid_by, shortfall, solution_of
from fd.solver.results import Intention, LevelAnswer, NearMiss, QueueAnswer
from schemas.course import Course
from schemas.level import Level

_NEEDS_A_SEED = "the level depends on chance, so it can be solved only for a given seed"
_NEAR_MISS_WIDTH = 30
_NEAR_MISS_SECONDS = 2.0


def is_puzzle(course: Course, level: int) -> bool:
    """Return whether a level, by its number, has only so many pieces."""
    found = _level_of(course, level)
    return not found.repeat or found.piece_limit is not None


def usable_length(course: Course, level: int) -> int | None:
    """Return how many pieces of a queue can make a difference to a level; None if any number."""
    limit = _level_of(course, level).piece_limit
    return None if limit is None else limit + int(course.rules.hold)


def solve_level(
    course: Course,
    level: int,
    *,
    seed: int | None = None,
    count: int = 0,
    seconds: float = 10.0,
    nearest_miss: bool = False,
    progress: Progress = no_progress,
) -> LevelAnswer:
    """Return the answer for one level of a checked course, with up to `count` solutions counted."""
    part = course.model_copy(update={"levels": (_level_of(course, level),)})
    stopwatch, config = Stopwatch(seconds, progress), configure_part(part, level)
    game = start_game(config, seed or 0, level)
    tables = Tables(game)
    if tables.traits.uses_chance and seed is None:
        return LevelAnswer(level, "unknown", _NEEDS_A_SEED, count=0 if count else None)
    deepening = Deepening(starting_at(game), stopwatch, tables)
    intended = laid_by(part.levels[0].solution)
    # Followed first, since it may be a solution that no search would find in time.
    works = deepening.follow(intended) if intended else None
    deepening.find(shortest=True)
    found = [] if deepening.best is None else [deepening.best]
    if count:
        deepening.count(max(2, count) if intended else count)
        found = sorted(deepening.search.solutions, key=lambda end: len(end.laid))
    solutions = tuple(map(solution_of, found))
    intention = None
    if count and intended:
        others = [
            solution
            for solution, end in zip(solutions, found, strict=True)
            if sorted(end.laid) != sorted(intended)
        ]
        intention = Intention(works, len(intended), tuple(others))
    shows_miss = nearest_miss and deepening.verdict == "unsolvable"
    return LevelAnswer(
        level,
        deepening.verdict,
        reason=deepening.reason,
        pieces=deepening.fewest,
        solutions=solutions,
        count=deepening.search.count if count else None,
        count_is_exact=deepening.count_is_exact,
        seed=seed if tables.traits.uses_chance else None,
        caveat=caveat(part, game, tables.traits),
        nearest_miss=_nearest_miss(part, config, game.seed, progress) if shows_miss else None,
        intention=intention,
    )


def solve_queues(
    course: Course,
    level: int,
    queues: Sequence[str],
    *,
    seed: int | None = None,
    seconds: float = 10.0,
    progress: Progress = no_progress,
) -> list[QueueAnswer]:
    """Return the answer for a level with each queue as its sequence, dealt once.

    The searches share what they find, so one call for many queues is quicker than many calls.
    """
    part = course.model_copy(update={"levels": (_level_of(course, level),)})
    config = configure_part(part, level)
    answers: list[QueueAnswer] = []
    stopwatch = Stopwatch(seconds, lambda _: progress(len(answers) / len(queues)))
    router, tables = Router(stopwatch.effort, MOST_NODES), None
    for queue in queues:
        dealing = replace(config.levels[0], sequence=queue, repeat=False)
        game = start_game(replace(config, levels=[dealing]), seed or 0, level)
        tables = tables or Tables(game)
        if tables.traits.uses_chance and seed is None:
            return [QueueAnswer(each, "unknown") for each in queues]
        stopwatch.restart()
        deepening = Deepening(starting_at(game), stopwatch, tables, router)
        deepening.find(shortest=False)
        deepening.count(2)
        is_unique = deepening.count_is_exact and deepening.search.count == 1
        answers.append(QueueAnswer(queue, deepening.verdict, is_unique))
    return answers


def _level_of(course: Course, number: int) -> Level:
    if not 1 <= number <= len(course.levels):
        raise ValueError(f"there is no level {number}: the course has 1 to {len(course.levels)}")
    return course.levels[number - 1]


def _nearest_miss(
    part: Course, config: CourseConfig, seed: int, progress: Progress
) -> NearMiss | None:
    # With a life to spare, the failed try's board would be wiped.
    one_life = replace(config, lives=1, unlimited_lives=False)
    game = start_game(one_life, seed, config.levels[0].number)
    if game.ending is None:
        deepening = Deepening(
            starting_at(game), Stopwatch(_NEAR_MISS_SECONDS, lambda _: progress(1))
        )
        with contextlib.suppress(OutOfTimeError):
            if (nearest := deepening.beam(_NEAR_MISS_WIDTH, waits=False)[1]) is not None:
                return NearMiss(solution_of(nearest), shortfall(nearest.game, part))
    return None

"""Rating the levels of a course."""

import hashlib
import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from functools import partial
from statistics import median
from typing import NamedTuple, Protocol

from fd.balance.arrivals import Arrival, Arrivals, survivors_of
from fd.balance.results import ABOVE_THE_SCALE, LevelRating, PuzzleFacts
from fd.balance.rounds import Rounds, run_searches
from fd.balance.searching import Effort, search
from fd.balance.stages import Stage, stages_of, stretches_of
from fd.balance.threshold import Threshold
from fd.balance.trials import Outcome, Trial
from fd.configure import configure
from fd.courses.fingerprint import fingerprint
from fd.games import check_seed
from fd.progress import Progress, no_progress
from fd.solver.solving import solve_level
from fd.solver.words import verdict_words
from schemas.course import Course
from schemas.profile import MOST_SKILL

# From a level that two points of skill decide, to one that is mostly luck.
_SPREADS = (0.7, 1.2, 2, 3.2, 5, 8, 13)
# A level that luck decides is played on, until its standard error is this small.
_ERROR, _MOST_GAMES = 1.8, 200
# How far an arrival's skill may be from a trial's, once the rating is roughly known.
LEAST_TOLERANCE = 2
# The games within this of the rating are the ones that describe the level.
_NEAR = 6
_PUZZLE_SECONDS, _MOST_WAYS = 2.0, 100
_NOBODY = ABOVE_THE_SCALE, (ABOVE_THE_SCALE, ABOVE_THE_SCALE)
_NOBODY_ARRIVES = "nobody gets here, so it is rated from an empty field"


class Rated(NamedTuple):
    """A level's rating, and the games that went on from it to the next level."""

    rating: LevelRating
    survivors: list[Arrival]


class Cache(Protocol):
    """Where ratings are kept, such as a dict."""

    def get(self, key: str, /) -> Rated | None: ...

    def __setitem__(self, key: str, rated: Rated, /) -> None: ...


def rate(
    course: Course,
    *,
    seed: int = 0,
    executor: Executor | None = None,
    cache: Cache | None = None,
    progress: Progress = no_progress,
) -> list[LevelRating]:
    """Return the rating of each level: the skill at which the bot clears it half the time.

    With no executor the games are played in this process. The numbers are the same on any. Given
    the same `cache` again, such as a dict, it rates only the levels that an edit can have changed.

    Raises FileError if the course cannot be played, or if a worker dies.
    """
    return [rated.rating for rated in Rater(course, seed, cache).rate_all(executor, progress)]


class Rater:
    """Rates the levels of one course on one seed."""

    def __init__(self, course: Course, seed: int = 0, cache: Cache | None = None) -> None:
        check_seed(seed)
        configure(course)
        self.seed = seed
        self.stages = stages_of(course)
        self._cache: Cache = {} if cache is None else cache
        self._keys = _cache_keys(self.stages, seed)

    def known(self) -> list[LevelRating]:
        """Return the ratings that are in the cache."""
        return [rated.rating for key in self._keys if (rated := self._cache.get(key))]

    def rate_all(
        self,
        executor: Executor | None,
        progress: Progress,
        on_result: Callable[[LevelRating], object] = lambda _: None,
        first: int = 1,
    ) -> list[Rated]:
        """Rate every level, the stretch of level `first` first, and return them in order."""
        done: list[Rated] = []

        def keep(rated: Rated) -> None:
            done.append(rated)
            on_result(rated.rating)

        stretches = sorted(
            stretches_of(self.stages), key=lambda run: not run[0].number <= first <= run[-1].number
        )
        searches = (self._rate_stretch(stretch, keep) for stretch in stretches)
        run_searches(searches, executor, lambda: progress(len(done) / len(self.stages)))
        return sorted(done, key=lambda rated: rated.rating.level)

    def rate_up_to(self, number: int, executor: Executor | None, progress: Progress) -> list[Rated]:
        """Rate one level, after those of its stretch that come before it, and return them all."""
        stretch = next(run for run in stretches_of(self.stages) if run[-1].number >= number)
        leading = self._rate_stretch(each for each in stretch if each.number <= number)
        return run_searches([leading], executor, lambda: progress(0))[0]

    def _rate_stretch(
        self, stretch: Iterable[Stage], on_result: Callable[[Rated], object] = lambda _: None
    ) -> Rounds[list[Rated]]:
        """Rate some levels, each from the survivors of the one before."""
        results: list[Rated] = []
        for stage in stretch:
            survivors, guess = (
                (results[-1].survivors, results[-1].rating.rating) if results else ([], None)
            )
            results.append(
                (yield from self._rate(self._keys[stage.number - 1], stage, survivors, guess))
            )
            on_result(results[-1])
        return results

    def rate_version(
        self, version: Stage, survivors: list[Arrival], guess: float | None
    ) -> Rounds[Rated]:
        """Rate another version of one of the levels, from the survivors of the level before."""
        key = _digest(self._keys[version.number - 1], fingerprint(version.part), version.lead_in)
        return self._rate(key, version, survivors, guess)

    def _rate(
        self, key: str, stage: Stage, survivors: list[Arrival], guess: float | None
    ) -> Rounds[Rated]:
        if (rated := self._cache.get(key)) is None:
            arrivals = Arrivals([self.stages[number - 1] for number in stage.lead_in], survivors)
            if stage.kind == "played":
                dice = random.Random(f"rating {self.seed} {stage.number}")
                rated = yield from rate_stage(stage, arrivals, dice, guess)
            elif stage.kind == "puzzle":
                (rated,) = yield [partial(_solve, stage, self.seed)]
            else:
                rated = Rated(LevelRating(stage.number, *_NOBODY, note="it has no end"), [])
            self._cache[key] = rated
        return rated


def rate_stage(
    stage: Stage, arrivals: Arrivals, dice: random.Random, guess: float | None
) -> Rounds[Rated]:
    """Rate a level by playing it. A guess at the rating saves some games."""
    threshold, effort = Threshold(MOST_SKILL, _SPREADS), Effort(stage.games, _MOST_GAMES, _ERROR)

    def trial_at(skill: int, seed: int) -> Trial:
        return arrivals.trial(stage, skill, seed, max(LEAST_TOLERANCE, 2 * threshold.error))

    games = yield from search(threshold, trial_at, arrivals, dice, effort, guess)
    outcomes = [outcome for _, outcome in games]
    return Rated(_rating_from(stage, threshold, outcomes), survivors_of(outcomes))


def _digest(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:32]


def _cache_keys(stages: Sequence[Stage], seed: int) -> list[str]:
    """Return for each stage a digest of all that its rating depends on."""
    prints = [fingerprint(stage.part) for stage in stages]
    keys: list[str] = []
    for stage, own in zip(stages, prints, strict=True):
        lead_in = [prints[number - 1] for number in stage.lead_in]
        # A lost level's cause may quote a trigger's words, which a fingerprint leaves out.
        words = [
            getattr(each, "text", "") for one in stage.triggers for each in one.do if each.is_final
        ]
        before = keys[-1] if stage.follows else ""
        keys.append(_digest(seed, stage.number, stage.games, own, words, lead_in, before))
    return keys


def _rating_from(stage: Stage, threshold: Threshold, outcomes: Sequence[Outcome]) -> LevelRating:
    low, rating, high = (_on_the_scale(threshold.quantile(at)) for at in (0.025, 0.5, 0.975))
    near = [each for each in outcomes if abs(each.skill - rating) <= _NEAR] or outcomes
    causes = Counter(each.cause for each in near if each.cause)
    heights = [len(each.arrived_with.rows) for each in near if each.arrived_with]
    return LevelRating(
        stage.number,
        rating,
        (low, high),
        len(outcomes),
        tuple((cause, round(count / causes.total(), 2)) for cause, count in causes.most_common()),
        median(heights) if heights else None,
        note=_NOBODY_ARRIVES if stage.inherits and not heights else "",
    )


def _on_the_scale(point: float) -> float:
    return ABOVE_THE_SCALE if point > MOST_SKILL else round(max(0.0, point), 1)


def _solve(stage: Stage, seed: int, progress: Progress) -> Rated:
    # The solver finds a level by its number, so this one stands in for all before it.
    course = stage.part.model_copy(update={"levels": (stage.level,) * stage.number})
    answer = solve_level(
        course,
        stage.number,
        seed=seed,
        count=_MOST_WAYS,
        seconds=_PUZZLE_SECONDS,
        progress=progress,
    )
    facts = PuzzleFacts(answer.verdict, answer.pieces, verdict_words(answer))
    rating, interval = _NOBODY if answer.verdict == "unsolvable" else (None, None)
    return Rated(LevelRating(stage.number, rating, interval, puzzle=facts, note=answer.caveat), [])

"""Tuning a course to its target.

Each level that is off is first fitted by itself. The speeds that rose are then made to rise again,
and the levels that this, or luck, has left off are fitted once more between their neighbours.
"""

import random
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from typing import Final

from fd.balance.arrivals import Arrival, Arrivals
from fd.balance.fitting import Fitter, Miss
from fd.balance.knobs import Knob, knobs_of, setting_at, with_settings
from fd.balance.ladders import Allows, ladders_of
from fd.balance.proposal import Change, LevelTuning, Tuning
from fd.balance.rating import Cache, Rated, Rater
from fd.balance.results import LevelRating
from fd.balance.rising import RisingSpeeds
from fd.balance.rounds import Rounds, run_searches
from fd.balance.stages import Stage, stages_of, stretches_of
from fd.balance.targets import (
    Points,
    checked_points,
    is_off,
    parse_points,
    points_of,
    targets_from,
    with_points,
)
from fd.progress import Progress, no_progress
from schemas import limits
from schemas.course import Course
from schemas.fields.pins import TunableNames, named_values
from schemas.level import Level
from schemas.problems import KeyPath

USUAL_VARY: Final = ("gravity", "delays")
# They change the game's feel more than its rating, so "delays" and "all" leave them out.
_ONLY_BY_NAME = {"das", "arr", "line_clear"}
# A rating, a fit, a rating, a fit and a rating.
_PHASES = 5
_MISSES = {
    "coarse": "one more step would overshoot",
    "too hard": "it is too hard even at the gentlest values",
    "too easy": "it is too easy even at the harshest values",
}
_UNRATED = {"puzzle": "a puzzle has no rating to tune", "endless": "it has no end"}
_NEAREST = "no tidy values nearer were found; ratings vary a little"


def tune(
    course: Course,
    target: Mapping[int, float] | str | None = None,
    *,
    vary: Sequence[str] | str = USUAL_VARY,
    keep_rising: bool = True,
    seed: int = 0,
    executor: Executor | None = None,
    cache: Cache | None = None,
    progress: Progress = no_progress,
) -> Tuning:
    """Return the course with the least tidy changes that bring its ratings to a target.

    The target is ratings by level number, with straight lines between them; by default the course's
    own. Only what `vary` names is changed, and nothing that a level has pinned. With `keep_rising`,
    a speed that rose from level to level never comes to fall. It is the same on any executor.

    Raises ValueError for a bad argument, and FileError as `rate` does.
    """
    if target is not None:
        course = with_points(
            course, parse_points(target) if isinstance(target, str) else checked_points(target)
        )
    if not (targets := targets_from(points_of(course))):
        raise ValueError("the course has no target; give one")
    if not (words := TunableNames().read(vary)):
        raise ValueError("nothing may change; name something to vary")
    names = named_values(words) - (_ONLY_BY_NAME - set(words))
    cache = {} if cache is None else cache

    def phase(number: int) -> Progress:
        return lambda share: progress((number + share) / _PHASES)

    before = Rater(course, seed, cache).rate_all(executor, phase(0))
    tuner = _Tuner(course, targets, names, keep_rising, seed)
    tuner.fit_each(before, executor, phase(1))
    if tuner.course != course:
        # On other luck than the last rating's, so that the last can be believed.
        other_seed = (seed + 1) % limits.SEED
        check = Rater(tuner.course, other_seed, cache).rate_all(executor, phase(2))
        while tuner.spare_ruined_levels(before, check, executor, phase(2)):
            check = Rater(tuner.course, other_seed, cache).rate_all(executor, phase(2))
        tuner.fit_between_neighbours(check, executor, phase(3))
    after = Rater(tuner.course, seed, cache).rate_all(executor, phase(4))
    pairs = zip(before, after, strict=True)
    return Tuning(tuner.course, tuple(tuner.report(old.rating, new.rating) for old, new in pairs))


class _Tuner:
    """A course's levels as they are being tuned. Levels go by their index."""

    def __init__(
        self, course: Course, targets: Points, vary: Collection[str], keep_rising: bool, seed: int
    ) -> None:
        self._original = course
        self._targets = targets
        self._vary = vary
        self._seed = seed
        self._stages = stages_of(course)
        self._levels = list(course.levels)
        self._rising = RisingSpeeds(course.levels if keep_rising else (), targets)
        self._knobs = [self._knobs_of(index, level) for index, level in enumerate(course.levels)]
        self._reasons: dict[int, str] = {}
        # The levels as each was fitted by itself, and those that may get no faster than that.
        self._fitted, self._fitted_reasons = self._levels, self._reasons
        self._capped: set[int] = set()
        self._just_capped: set[int] = set()

    @property
    def course(self) -> Course:
        return self._original.model_copy(update={"levels": tuple(self._levels)})

    def fit_each(
        self, ratings: Sequence[Rated], executor: Executor | None, progress: Progress
    ) -> None:
        """Fit the levels that are off, bound only by values that cannot change."""
        self._fit(range(len(ratings)), ratings, self._is_fixed, executor, progress)
        self._fitted, self._fitted_reasons = self._levels, self._reasons
        self._put_in_order()

    def spare_ruined_levels(
        self,
        before: Sequence[Rated],
        now: Sequence[Rated],
        executor: Executor | None,
        progress: Progress,
    ) -> bool:
        """Refit and cap the levels that keeping order has made unclearable; False if none is."""
        ruined = {
            index
            for index, (old, new) in enumerate(zip(before, now, strict=True))
            if new.rating.is_above_the_scale
            and not old.rating.is_above_the_scale
            and self._levels[index] != self._fitted[index]
        }
        # Their first refit was from the stacks of levels that have slowed down since.
        again, self._just_capped = self._just_capped, ruined - self._capped
        if not (chosen := again | self._just_capped):
            return False
        self._fit(chosen, now, self._is_fixed, executor, progress)
        for index in chosen:
            self._fitted[index] = self._levels[index]
        self._capped |= chosen
        self._put_in_order()
        return True

    def _is_fixed(self, index: int, path: KeyPath) -> bool:
        return all(knob.path != path for knob in self._knobs[index])

    def _put_in_order(self) -> None:
        self._levels = self._rising.restored(self._fitted, self._capped)
        self._reasons = dict(self._fitted_reasons)
        for index, level in enumerate(self._levels):
            if moved := self._changes(index, self._fitted[index], level):
                self._reasons[index] = _must_rise(change.name for change in moved)

    def _side(self, rating: LevelRating) -> Miss:
        is_over = (rating.rating or 0) > self._targets.get(rating.level, 0)
        return "too hard" if is_over else "too easy"

    def _why_off(self, rating: LevelRating) -> str:
        """Return why a level is off, as far as the searches for its values have shown."""
        index = rating.level - 1
        cap = min((each for each in self._capped if each > index), default=None)
        gravity = self._levels[index].gravity
        if cap is not None and gravity <= self._levels[cap].gravity < self._fitted[index].gravity:
            return f"speed must keep rising up to level {cap + 1}, which cannot be much faster"
        reason = self._reasons.get(index, _NEAREST)
        # The levels before it may have changed since the search that found it out of reach.
        is_outdated = reason in {_MISSES["too hard"], _MISSES["too easy"]} - {
            _MISSES[self._side(rating)]
        }
        return _NEAREST if is_outdated else reason

    def fit_between_neighbours(
        self, ratings: Sequence[Rated], executor: Executor | None, progress: Progress
    ) -> None:
        """Fit again the levels that are off, if they or their lead-ins have changed."""
        changed = {
            n
            for n, (a, b) in enumerate(zip(self._original.levels, self._levels, strict=True), 1)
            if a != b
        }
        chosen = [
            index
            for index, stage in enumerate(self._stages)
            if not changed.isdisjoint([stage.number, *stage.lead_in])
            and self._reasons.get(index) != _MISSES[self._side(ratings[index].rating)]
        ]
        self._fit(chosen, ratings, lambda *_: True, executor, progress)

    def report(self, before: LevelRating, after: LevelRating) -> LevelTuning:
        """Return what became of a level."""
        index, target = before.level - 1, self._targets.get(before.level)
        level, reason = self._original.levels[index], ""
        if target is not None and self._stages[index].kind in _UNRATED:
            reason = _UNRATED[self._stages[index].kind]
        elif is_off(after, target) and not self._knobs[index]:
            reason = "it is pinned" if level.pinned else "it has none of the values that may change"
        elif is_off(after, target):
            reason = self._why_off(after)
        changes = self._changes(index, level, self._levels[index])
        return LevelTuning(before.level, target, before, after, changes, reason)

    def _knobs_of(self, index: int, level: Level) -> list[Knob]:
        is_tuned = index + 1 in self._targets and self._stages[index].kind == "played"
        return knobs_of(level, self._vary) if is_tuned else []

    def _changes(self, index: int, old: Level, new: Level) -> tuple[Change, ...]:
        return tuple(
            Change(knob.path, knob.label, knob.text(before), knob.text(after))
            for knob in self._knobs[index]
            if (before := setting_at(old, knob.path)) != (after := setting_at(new, knob.path))
        )

    def _stage(self, number: int) -> Stage:
        return self._stages[number - 1].with_level(self._levels[number - 1])

    def _fit(
        self,
        chosen: Collection[int],
        ratings: Sequence[Rated],
        binds: Callable[[int, KeyPath], bool],
        executor: Executor | None,
        progress: Progress,
    ) -> None:
        done: list[int] = []

        def fit_stretch(stretch: Sequence[Stage]) -> Rounds[None]:
            survivors: list[Arrival] = []
            for stage in stretch:
                index, rated = stage.number - 1, ratings[stage.number - 1]
                if index in chosen and is_off(rated.rating, self._targets.get(stage.number)):
                    arrivals = Arrivals(list(map(self._stage, stage.lead_in)), survivors)
                    survivors = yield from self._fit_level(index, rated, arrivals, binds)
                else:
                    survivors = rated.survivors
                done.append(index)

        searches = map(fit_stretch, stretches_of(self._stages))
        run_searches(searches, executor, lambda: progress(len(done) / len(ratings)))

    def _fit_level(
        self, index: int, rated: Rated, arrivals: Arrivals, binds: Callable[[int, KeyPath], bool]
    ) -> Rounds[list[Arrival]]:
        rating, target = rated.rating.rating, self._targets[index + 1]
        assert rating is not None
        # From the values as they are now, but within the steps of those that the author gave.
        level = self._levels[index]
        knobs = [replace(knob, value=setting_at(level, knob.path)) for knob in self._knobs[index]]
        allows = self._rising.allows(self._levels, index, binds)
        survivors, miss = rated.survivors, self._side(rated.rating)
        if ladders := ladders_of(knobs, allows):
            dice = random.Random(f"tuning {self._seed} {index} {rating}")
            fitter = Fitter(self._stage(index + 1), rating, knobs, arrivals, dice)
            settings, miss, survivors = yield from fitter.fit(ladders, target)
            # A neighbour in another stretch may have moved in the meantime.
            allows = self._rising.allows(self._levels, index, binds)
            kept = {path: value for path, value in settings.items() if allows(path, value)}
            self._levels[index] = with_settings(level, kept)
        self._reasons.pop(index, None)
        if miss:
            held = [] if miss == "coarse" else _held_back(knobs, allows, miss == "too easy")
            self._reasons[index] = _must_rise(held) if held else _MISSES[miss]
        return survivors


def _held_back(knobs: Sequence[Knob], allows: Allows, harder: bool) -> list[str]:
    return [k.label for k in knobs if not all(allows(k.path, step) for step in k.beyond(harder))]


def _must_rise(names: Iterable[str]) -> str:
    return f"its {', '.join(names)} must keep in order with other levels"

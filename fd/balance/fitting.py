"""Finding the least change that brings one level to a rating."""

import random
from collections.abc import Sequence
from typing import Literal, NamedTuple

from fd.balance.arrivals import Arrival, Arrivals, survivors_of
from fd.balance.knobs import Knob, Settings, with_settings
from fd.balance.ladders import Ladder
from fd.balance.rating import LEAST_TOLERANCE, rate_stage
from fd.balance.rounds import Rounds
from fd.balance.searching import Effort, search
from fd.balance.stages import Stage
from fd.balance.targets import TOLERANCE
from fd.balance.threshold import Threshold
from fd.balance.trials import Trial

# In rungs, which are a point or two of rating each, or none where a value has ceased to matter.
_SPREADS = (0.3, 0.7, 1.5, 3, 6, 12)
_ERROR, _MORE_GAMES = 1.5, 32
# A rung is no answer if so many games on it are this far from an even chance.
_ENOUGH_GAMES, _LOPSIDED = 8, 0.38

Miss = Literal["", "coarse", "too hard", "too easy"]


class Fit(NamedTuple):
    """New values for a level, how they miss if they do, and the games that cleared it."""

    settings: Settings
    miss: Miss
    survivors: list[Arrival]


class Fitter:
    """Searches ladders of one level's versions. `rating` is that of the level as it is."""

    def __init__(
        self,
        stage: Stage,
        rating: float,
        knobs: Sequence[Knob],
        arrivals: Arrivals,
        dice: random.Random,
    ) -> None:
        self._stage = stage
        self._rating = rating
        self._knobs = {knob.path: knob for knob in knobs}
        self._arrivals = arrivals
        self._dice = dice

    def fit(self, ladders: Sequence[Ladder], target: int) -> Rounds[Fit]:
        """Return the smallest change that meets a target or, if none does, that comes near it.

        The last ladder has the steps of all the others, and is tried only if none of them will do.
        """
        fits: list[Fit] = []
        for ladder in ladders:
            if ladder is not ladders[-1] or all(fit.miss for fit in fits):
                fits.append((yield from self._climb(ladder, target)))
        if met := [fit for fit in fits if not fit.miss]:
            return min(met, key=self._distance)
        if fits[-1].miss == "coarse":
            return fits[-1]
        return (yield from self._come_near(ladders[-1], fits[-1]))

    def _distance(self, fit: Fit) -> float:
        return sum(self._knobs[path].distance(value) for path, value in fit.settings.items())

    def _version(self, settings: Settings) -> Stage:
        return self._stage.with_level(with_settings(self._stage.level, settings))

    def _climb(self, ladder: Ladder, skill: int) -> Rounds[Fit]:
        """Find the rung on which players of a skill clear half their games."""
        top = len(ladder.rungs) - 1
        threshold = Threshold(top, _SPREADS)
        effort = Effort(self._stage.games, self._stage.games + _MORE_GAMES, _ERROR)

        def trial_at(rung: int, seed: int) -> Trial:
            return self._arrivals.trial(
                self._version(ladder.rungs[rung]), skill, seed, LEAST_TOLERANCE
            )

        games = yield from search(
            threshold, trial_at, self._arrivals, self._dice, effort, ladder.start
        )
        survivors = survivors_of(outcome for _, outcome in games)
        # Never a rung that no game has shown to be possible.
        possible = min((rung for rung, outcome in games if not outcome.cause), default=top)
        middle = threshold.quantile(0.5)
        chosen = min(top, max(possible, round(middle)))
        wins = [not outcome.cause for rung, outcome in games if rung == chosen]
        is_lopsided = len(wins) >= _ENOUGH_GAMES and abs(sum(wins) / len(wins) - 0.5) > _LOPSIDED
        miss: Miss = "coarse" if is_lopsided else ""
        if not -1 < middle < top + 1 or (is_lopsided and not 0 <= middle <= top):
            miss = "too easy" if middle < 0 else "too hard"
        return Fit(ladder.rungs[chosen], miss, survivors)

    def _come_near(self, ladder: Ladder, furthest: Fit) -> Rounds[Fit]:
        """Of a change that falls short anyway, give up the last part, which gains nothing."""
        if not furthest.settings:
            return furthest
        version = self._version(furthest.settings)
        rated = yield from rate_stage(version, self._arrivals, self._dice, self._rating)
        assert rated.rating.rating is not None
        gain = rated.rating.rating - self._rating
        if abs(gain) <= TOLERANCE or rated.rating.is_above_the_scale:
            return Fit({}, furthest.miss, rated.survivors)
        nearly = round(rated.rating.rating - (2 if gain > 0 else -2))
        fit = yield from self._climb(ladder, nearly)
        return fit._replace(miss=furthest.miss)

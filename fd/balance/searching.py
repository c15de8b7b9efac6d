"""Playing a level round by round, to find where on a scale half its games are cleared."""

import random
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from fd.balance.arrivals import Arrivals
from fd.balance.rounds import Rounds
from fd.balance.threshold import Threshold
from fd.balance.trials import Outcome, Trial, play_trials
from schemas import limits

# The first games only find the neighbourhood, so they go in small rounds.
_SCOUTS, _SCOUTS_A_ROUND, _GAMES_A_ROUND = 8, 4, 8
_GAMES_A_JOB = 2


class Effort(NamedTuple):
    """When a search ends: after `least` games with an error under `error`, or after `most`."""

    least: int
    most: int
    error: float


def search(
    threshold: Threshold,
    trial_at: Callable[[int, int], Trial],
    arrivals: Arrivals,
    dice: random.Random,
    effort: Effort,
    guess: float | None = None,
) -> Rounds[list[tuple[int, Outcome]]]:
    """Narrow a threshold down, and return each game's point and outcome.

    `trial_at` makes the trial for a point and a seed.
    """
    games: list[tuple[int, Outcome]] = []
    while len(games) < effort.most and not threshold.is_off_the_scale:
        if len(games) >= effort.least and threshold.error <= effort.error:
            break
        is_scouting = len(games) < _SCOUTS
        count = _SCOUTS_A_ROUND if is_scouting else _GAMES_A_ROUND
        points = threshold.next_points(count, guess if is_scouting else None)
        trials = [trial_at(point, dice.randint(0, limits.SEED)) for point in points]
        outcomes = yield from play_round(trials, arrivals)
        threshold.learn([(at, not each.cause) for at, each in zip(points, outcomes, strict=True)])
        games += zip(points, outcomes, strict=True)
    return games


def play_round(trials: list[Trial], arrivals: Arrivals) -> Rounds[list[Outcome]]:
    """Have some trials played, and return their outcomes."""
    batches = [trials[at : at + _GAMES_A_JOB] for at in range(0, len(trials), _GAMES_A_JOB)]
    played = yield [partial(play_trials, batch) for batch in batches]
    outcomes: list[Outcome] = [outcome for batch in played for outcome in batch]
    for trial, outcome in zip(trials, outcomes, strict=True):
        arrivals.note(trial, outcome)
    return outcomes

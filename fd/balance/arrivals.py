"""The states in which players reach a level, to start its trials from."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fd.balance.stages import Stage
from fd.balance.trials import Outcome, Trial
from fd.engine.carryover import Carryover

# More games from one stack would say more about that stack than about the level.
_MOST_USES = 3
# Players weaker than all who got through are stood in for by those this close to the weakest.
_WEAKEST_SPAN = 8
_FEWEST_SURVIVORS = 6


class Arrival(NamedTuple):
    """What a player of some skill reached a level with."""

    skill: int
    carried: Carryover


def survivors_of(outcomes: Iterable[Outcome]) -> list[Arrival]:
    """Return the arrivals at the next level of those who cleared this one."""
    return [Arrival(each.skill, each.left_with) for each in outcomes if each.left_with]


class Arrivals:
    """Starts a level's trials: from a survivor of the level before, or else with a lead-in."""

    def __init__(self, lead_in: Sequence[Stage], survivors: Iterable[Arrival] = ()) -> None:
        self._lead_in = tuple(lead_in)
        self._known = list(survivors)
        is_enough = len(self._known) >= _FEWEST_SURVIVORS
        self._weakest = min(arrival.skill for arrival in self._known) if is_enough else 0
        self._uses: Counter[int] = Counter()
        self._stuck: Counter[int] = Counter()

    def trial(self, stage: Stage, skill: int, seed: int, tolerance: float) -> Trial:
        """Return a trial that begins as one of a player within `tolerance` of a skill does."""
        is_outclassed = skill < self._weakest + tolerance and self._weakest > 0
        low, high = skill - tolerance, skill + tolerance
        if is_outclassed:
            high = max(high, self._weakest + _WEAKEST_SPAN)
        alike = [index for index, each in enumerate(self._known) if low <= each.skill <= high]
        fresh = [index for index in alike if is_outclassed or self._uses[index] < _MOST_USES]
        if not fresh:
            return Trial(stage, skill, seed, lead_in=self._lead_in)
        index = min(fresh, key=lambda at: self._uses[at] + abs(self._known[at].skill - skill) / 2)
        self._uses[index] += 1
        return Trial(stage, skill, seed, self._known[index].carried)

    def note(self, trial: Trial, outcome: Outcome) -> None:
        """Keep what a trial's lead-in arrived with, and give up on a level that nobody clears."""
        if not trial.lead_in:
            return
        if outcome.arrived_with is not None:
            self._uses[len(self._known)] = 1
            self._known.append(Arrival(trial.skill, outcome.arrived_with))
        self._stuck[outcome.stuck_at] += 1
        if outcome.stuck_at and self._stuck[outcome.stuck_at] > max(1, self._stuck[0]):
            self._lead_in = tuple(each for each in self._lead_in if each.number > outcome.stuck_at)

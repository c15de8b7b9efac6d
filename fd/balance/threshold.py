"""Finding the point on a scale at which half of the games are won, from few games.

The chance of a win is taken to be a logistic curve of unknown middle and steepness. Each game
updates a posterior over both, and the next games are played where the middle is likely to be.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from operator import mul

# Allowance for the game that goes against all odds, so that one cannot rule the truth out.
_FLUKES = 0.01
# The candidates for the middle: so many to a step, and so far past each end of the scale.
_TO_A_STEP = 2
_OVERHANG = 0.15
_SURE = 0.985


@lru_cache(maxsize=256)
def _chances(spread: float, reach: int, won: bool) -> list[float]:
    """Return the chance of an outcome for each middle from `reach` places under a game to over."""
    wins = (
        0.5 - (0.5 - _FLUKES) * math.tanh(place / _TO_A_STEP / spread / 2)
        for place in range(-reach, reach + 1)
    )
    return [win if won else 1 - win for win in wins]


class Threshold:
    """What is known of the point from 0 to `top` above which games are more often won than lost.

    `spreads` are the steepnesses to allow for, each as the steps that take 50% to 73%.
    """

    def __init__(self, top: int, spreads: Sequence[float]) -> None:
        self.top = top
        self._spreads = spreads
        self._overhang = _TO_A_STEP * max(2, round(top * _OVERHANG))
        count = top * _TO_A_STEP + 1 + 2 * self._overhang
        self._points = [(place - self._overhang) / _TO_A_STEP for place in range(count)]
        self._weights = [[1.0] * count for _ in spreads]
        self._shares = [1 / count] * count

    def learn(self, games: Sequence[tuple[int, bool]]) -> None:
        """Take in some games: where each was played, and whether it was won."""
        count, rows = len(self._points), self._weights
        for at, won in games:
            first = count - at * _TO_A_STEP - self._overhang
            rows = [
                list(map(mul, row, _chances(spread, count, won)[first : first + count]))
                for row, spread in zip(rows, self._spreads, strict=True)
            ]
        total = sum(map(sum, rows))
        self._weights = [[weight / total for weight in row] for row in rows]
        self._shares = list(map(sum, zip(*self._weights, strict=True)))

    def quantile(self, share: float) -> float:
        """Return the point that the threshold is under with this chance. It may be past an end."""
        return self._quantiles(self._shares, [share])[0]

    @property
    def error(self) -> float:
        """The standard error, in steps."""
        low, high = (min(self.top, max(0.0, self.quantile(share))) for share in (0.16, 0.84))
        return (high - low) / 2

    @property
    def is_off_the_scale(self) -> bool:
        """Whether it is all but sure that the threshold lies past one end."""
        return self.quantile(_SURE) < 0 or self.quantile(1 - _SURE) > self.top

    def next_points(self, count: int, guess: float | None = None) -> list[int]:
        """Return where to play the next games. A guess draws them, but not the estimate."""
        shares = self._shares
        if guess is not None:
            width = max(1.0, self.top / 20)
            pulls = (0.05 + math.exp(-(((at - guess) / width) ** 2) / 2) for at in self._points)
            shares = list(map(mul, shares, pulls))
        points = self._quantiles(shares, [(index + 1) / (count + 1) for index in range(count)])
        return [min(self.top, max(0, round(point))) for point in points]

    def _quantiles(self, weights: list[float], shares: list[float]) -> list[float]:
        sums, points = list(accumulate(weights)), []
        for share in shares:
            place = bisect_left(sums, share * sums[-1])
            past = (sums[place] - share * sums[-1]) / weights[place]
            points.append(self._points[place] + (0.5 - past) / _TO_A_STEP)
        return points

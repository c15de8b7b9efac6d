"""What many games by the bot say about a course."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any, NamedTuple

from schemas.limits import FRAMES_A_SECOND

CAVEAT = "The profiles are models, not measurements of people."
# The ending on a level that a game passed over, by `go-to` or `finish`.
SKIPPED = "skipped"
_Z_95 = 1.96
_SPIKE_DROP = 0.25


class Outcome(NamedTuple):
    """One game's first try at a level. `ending` is "cleared", "unfinished", or why it was lost."""

    seed: int
    ending: str
    frames: int
    height: int


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """Return the ends of the 95% Wilson score interval for a rate of success."""
    if not trials:
        return 0.0, 1.0
    rate, spread = successes / trials, _Z_95**2 / trials
    middle = (rate + spread / 2) / (1 + spread)
    half = math.sqrt(spread * (rate * (1 - rate) + spread / 4)) / (1 + spread)
    return max(0.0, middle - half), min(1.0, middle + half)


@dataclass(frozen=True)
class LevelResult:
    """How one profile did on one level.

    `runs` counts the games begun. For a whole course, some never reach this level, and `skipped`
    of them get past it without playing it.
    """

    level: int
    profile: str
    runs: int
    outcomes: tuple[Outcome, ...]
    skipped: int = 0

    @property
    def cleared(self) -> int:
        return sum(outcome.ending == "cleared" for outcome in self.outcomes)

    @property
    def rate(self) -> float:
        """The share of the games that cleared the level, or skipped it."""
        return (self.cleared + self.skipped) / self.runs

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval of the clear rate."""
        return wilson_interval(self.cleared + self.skipped, self.runs)

    @property
    def failures(self) -> Counter[str]:
        """How many games were not cleared, by cause."""
        return Counter(outcome.ending for outcome in self.outcomes if outcome.ending != "cleared")

    @property
    def typical_seed(self) -> int | None:
        """The seed of the median-length failure of the commonest cause; else of such a clear."""
        ending = self.failures.most_common(1)[0][0] if self.failures else "cleared"
        alike = sorted((o.frames, o.seed) for o in self.outcomes if o.ending == ending)
        return alike[len(alike) // 2][1] if alike else None

    def to_data(self) -> dict[str, Any]:
        """Return the figures as plain values, for JSON."""
        times = [outcome.frames for outcome in self.outcomes if outcome.ending == "cleared"]
        heights = [outcome.height for outcome in self.outcomes]
        return {
            "level": self.level,
            "profile": self.profile,
            "runs": self.runs,
            "cleared": self.cleared,
            "rate": round(self.rate, 4),
            "interval": [round(end, 4) for end in self.interval],
            "seconds": round(median(times) / FRAMES_A_SECOND, 1) if times else None,
            "height": median(heights) if heights else None,
            "unfinished": self.failures["unfinished"],
            "failures": dict(sorted(self.failures.items())),
            "typical_seed": self.typical_seed,
            "skipped": self.skipped,
        }

    def to_row(self) -> dict[str, Any]:
        """Return the figures as a table's row, for people to read."""
        data, (low, high) = self.to_data(), self.interval
        row = {
            "level": self.level,
            "profile": self.profile,
            "cleared": f"{self.rate:.0%}",
            "95%": f"{low:.0%} to {high:.0%}",
            "seconds": data["seconds"],
            "height": None if data["height"] is None else round(data["height"]),
            "failures": ", ".join(
                f"{count} {cause}" for cause, count in self.failures.most_common()
            ),
        }
        if self.skipped:
            row["cleared"] = f"{self.rate:.0%} ({self.skipped / self.runs:.0%} skipped it)"
        return row


class Finding(NamedTuple):
    """A remark on a level's difficulty. `profile` is None if it holds for all of them."""

    level: int
    text: str
    profile: str | None = None

    def __str__(self) -> str:
        return f"Level {self.level}: {self.text}."


def findings(results: Sequence[LevelResult], whole: bool) -> list[Finding]:
    """Return the spikes in difficulty, and the levels that nobody cleared."""
    found = []
    by_place = {(result.profile, result.level): result for result in results}
    for level in sorted({result.level for result in results}):
        here = [result for result in results if result.level == level]
        if not any(result.outcomes for result in here):
            continue
        if not any(result.cleared for result in here):
            stuck = any(result.failures["unfinished"] for result in here)
            text = "nobody cleared it"
            if stuck:
                text += ", and some games hit the frame cap"
            found.append(Finding(level, text))
            continue
        for result in here:
            before = by_place.get((result.profile, level - 1))
            if (
                before
                and before.rate - result.rate >= _SPIKE_DROP
                and before.interval[0] > result.interval[1]
            ):
                verb = "survive" if whole else "clear"
                rates = f"{result.rate:.0%} {verb} it, after {before.rate:.0%}"
                text = f"a spike for {result.profile}: {rates}"
                found.append(Finding(level, text, result.profile))
    return found

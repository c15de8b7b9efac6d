"""A level's rating."""

from dataclasses import dataclass
from typing import Any, Final, NamedTuple

from fd.solver.results import Verdict
from schemas.profile import MOST_SKILL

# The rating of a level that no skill clears half the time.
ABOVE_THE_SCALE: Final = MOST_SKILL + 1.0
CAVEAT: Final = (
    "A rating is the skill at which the bot, a model of a player, clears a level half the time."
)


class PuzzleFacts(NamedTuple):
    """What the solver knows of a puzzle. `words` says it all in a line."""

    verdict: Verdict
    pieces: int | None
    words: str


@dataclass(frozen=True)
class LevelRating:
    """The skill, from 0 to 100, at which the bot clears a level half the time.

    It is 101 if no skill does. For a puzzle it is None unless that is unsolvable: see `puzzle`.
    """

    level: int
    rating: float | None
    # With 95% probability.
    interval: tuple[float, float] | None
    games: int = 0
    # Why players of about that skill lose, with the share of the losses, the commonest first.
    causes: tuple[tuple[str, float], ...] = ()
    # The median height of the stacks that they arrive with; None if the level begins afresh.
    arrival_height: float | None = None
    puzzle: PuzzleFacts | None = None
    note: str = ""

    @property
    def is_above_the_scale(self) -> bool:
        return self.rating is not None and self.rating > MOST_SKILL

    @property
    def words(self) -> str:
        """The rating in a few words, such as "47 (44 to 50)"."""
        if self.puzzle is not None:
            return self.puzzle.words
        return rating_text(self.rating) + (f" ({self.span})" if self.span else "")

    @property
    def span(self) -> str:
        """The interval in words; empty if it says no more than the rating."""
        low, high = map(rating_text, self.interval or (None, None))
        return f"{low} to {high}" if low != high else ""

    def to_data(self) -> dict[str, Any]:
        """Return it as `fd-tool rate --json` prints it."""
        return {
            "level": self.level,
            "rating": self.rating,
            "interval": self.interval and list(self.interval),
            "games": self.games,
            "causes": dict(self.causes),
            "arrival_height": self.arrival_height,
            "puzzle": self.puzzle and self.puzzle._asdict(),
            "note": self.note or None,
        }


def rating_text(rating: float | None) -> str:
    """Return a rating as a whole number, or "above 100"; empty for None."""
    if rating is None:
        return ""
    return f"above {MOST_SKILL}" if rating > MOST_SKILL else f"{rating:.0f}"

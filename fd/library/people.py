"""People's first tries at each level, beside the bot's ratings.

Nobody's skill is known. Each player's is inferred from how they did on the other levels, and
their results on a level then say which ratings it could have.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from fd.balance.results import LevelRating, rating_text
from fd.courses.fingerprint import level_fingerprint
from fd.library.entries import Entry, Outcome, visit_table
from fd.library.results import LostTry
from schemas.course import Course
from schemas.profile import MOST_SKILL

# The skills and ratings that are tried. People can be off either end of the bot's scale.
_SCALE = np.arange(-20, MOST_SKILL + 31, 2.0)
# How steady a player may be, as the points of skill that take a clear from 50% to 73%.
_SPREADS = np.array([[2], [4], [8], [14]])
# The share of games that go against all odds.
_FLUKES = 0.015
# A rating is ruled out if it is this much less likely than the best: three standard deviations.
_RULED_OUT = 4.5
# And this much bounds its 95% interval.
_OUTSIDE = 1.92
# A smaller gap can be certain, and still not matter.
_LEAST_GAP = 10


@dataclass(frozen=True)
class PeopleOnLevel:
    """The first tries of people at a level as it is now."""

    level: int
    # By player: the first tries that were won, and those that were lost.
    tries: Mapping[str, tuple[int, int]]
    losses: tuple[LostTry, ...]
    # The likeliest rating, if both wins and losses pin it down, and its 95% interval.
    rating: float | None = None
    interval: tuple[float, float] | None = None
    # How the level is for people, if that rules the bot's rating out.
    differs: Literal["", "harder", "easier"] = ""

    @property
    def won(self) -> int:
        return sum(won for won, _ in self.tries.values())

    @property
    def lost(self) -> int:
        return sum(lost for _, lost in self.tries.values())

    @property
    def words(self) -> str:
        """What the tries say, in a sentence or two."""
        tries = f"People clear it at the first try {self.won:,} times in {self.won + self.lost:,}"
        if self.interval is None or (self.rating is None and not self.differs):
            return f"{tries}."
        low, high = map(rating_text, self.interval)
        if self.rating is not None:
            rating = f"{rating_text(self.rating)} ({low} to {high})"
        else:
            rating = f"{low} or more" if self.differs == "harder" else f"{high} or less"
        against = f": {self.differs} than for the bot" if self.differs else ""
        return f"{tries}, which suggests a rating of {rating}{against}."

    @property
    def causes(self) -> list[tuple[str, int]]:
        """Each cause of a loss with its count, the commonest first."""
        return Counter(each.loss.cause for each in self.losses).most_common()


def first_tries(
    course: Course, games: Sequence[Entry], pause: Callable[[], object] = lambda: None
) -> dict[int, PeopleOnLevel]:
    """Return what some games say of each level that played then as it does now.

    `pause` is called for each level, and may raise to cancel.
    """
    visits, owners = visit_table(games)
    decided = (visits["outcome"] != Outcome.STOPPED) | (visits["lost_tries"] > 0)
    found = {}
    for number in np.unique(visits["level"][decided]).tolist():
        pause()
        if number > len(course.levels):
            continue
        here = np.flatnonzero(decided & (visits["level"] == number))
        here = here[visits["version"][here] == level_fingerprint(course, number)]
        # A rewound playtest, or a copy of a file, holds the same stay again.
        here = here[np.unique(visits["checksum"][here], return_index=True)[1]]
        tries: dict[str, tuple[int, int]] = {}
        losses = []
        for owner in sorted(owners[here].tolist()):
            game = games[owner]
            first = next((loss for loss in game.losses if loss.level == number), None)
            won, lost = tries.get(game.player, (0, 0))
            tries[game.player] = won + (first is None), lost + (first is not None)
            losses += [LostTry(game, first)] if first else []
        if tries:
            found[number] = PeopleOnLevel(number, tries, tuple(losses))
    return found


def beside_ratings(
    people: Mapping[int, PeopleOnLevel], ratings: Mapping[int, LevelRating]
) -> dict[int, PeopleOnLevel]:
    """Return the levels with people's own ratings, and with any disagreement marked."""
    rated = {n: each for n, each in ratings.items() if n in people and each.interval}
    # Against each spread and skill, the log-likelihood of a player's results on each trusted level.
    evidence = {
        n: {
            name: _log_likelihood(_SCALE - (each.rating or 0), *tries)
            for name, tries in people[n].tries.items()
        }
        for n, each in rated.items()
    }
    skills: dict[str, np.ndarray] = {}
    for by_player in evidence.values():
        for name, curve in by_player.items():
            skills[name] = skills.get(name, 0) + curve
    judged = dict(people)
    # A misrated level distorts everyone's skill, so the worst is set aside, and the rest rejudged.
    while True:
        doubts = {}
        for n, rating in rated.items():
            judged[n], doubt = _judged(people[n], rating, skills, evidence.get(n, {}))
            if judged[n].differs and n in evidence:
                doubts[n] = doubt
        if not doubts:
            return judged
        for name, curve in evidence.pop(max(doubts, key=doubts.__getitem__)).items():
            skills[name] = skills[name] - curve


def _log_likelihood(advantage: np.ndarray, won: int, lost: int) -> np.ndarray:
    chance = 0.5 + (0.5 - _FLUKES) * np.tanh(advantage / _SPREADS / 2)
    return np.asarray(won * np.log(chance) + lost * np.log1p(-chance))


def _judged(
    level: PeopleOnLevel,
    bot: LevelRating,
    skills: Mapping[str, np.ndarray],
    own_part: Mapping[str, np.ndarray],
) -> tuple[PeopleOnLevel, float]:
    """Return a level with its rating, and by how much the bot's is the less likely."""
    assert bot.interval is not None and bot.rating is not None
    total = np.zeros(len(_SCALE))
    advantages = np.arange(1 - len(_SCALE), len(_SCALE)) * (_SCALE[1] - _SCALE[0])
    for name, tries in level.tries.items():
        skill, result = skills[name] - own_part.get(name, 0), _log_likelihood(advantages, *tries)
        # For each rating, the sum over all spreads and skills.
        pairs = zip(np.exp(result - result.max()), np.exp(skill - skill.max()), strict=True)
        sums = np.sum([np.correlate(*pair) for pair in pairs], axis=0)[::-1]
        total += np.log(np.maximum(sums, np.finfo(float).tiny))
    total -= total.max()
    allowed, likeliest = _SCALE[total > -_RULED_OUT], float(_SCALE[total.argmax()])
    low, high = _SCALE[total > -_OUTSIDE][[0, -1]]
    differs: Literal["", "harder", "easier"] = ""
    if allowed[0] > bot.interval[1] and likeliest - bot.rating >= _LEAST_GAP:
        differs = "" if bot.is_above_the_scale else "harder"
    elif allowed[-1] < bot.interval[0] and bot.rating - likeliest >= _LEAST_GAP:
        differs = "easier"
    is_pinned = _SCALE[0] < low and high < _SCALE[-1]
    shown = np.clip([likeliest, low, high], 0, MOST_SKILL + 1).tolist()
    judged = replace(
        level, rating=shown[0] if is_pinned else None, interval=tuple(shown[1:]), differs=differs
    )
    return judged, -float(np.interp(bot.rating, _SCALE, total))

"""What makes a level hard: its rating with each gimmick, timing and limit taken away in turn."""

import math
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import Any

from fd.balance.rating import Rater
from fd.balance.results import LevelRating, rating_text
from fd.balance.rounds import Rounds, run_searches
from fd.balance.stages import Stage
from fd.formatting.notation import duration, gravity_text
from fd.formatting.sentences import action_text, occasion_text
from fd.progress import Progress, no_progress
from schemas.actions import Apply, Change, CutOff, Deal, Lose, Pile, Put, Start
from schemas.fields.model import fields_of
from schemas.level import Delays, Level
from schemas.problems import counted
from schemas.triggers import Trigger

_USUAL = Level()
_HAZARDS = (Apply, Change, CutOff, Deal, Lose, Pile, Put, Start)
# More triggers than this are taken away all at once.
_MOST_TRIGGERS = 8
_GOALS_ON_THE_BOARD = {"dig", "gems", "all_clears"}


@dataclass(frozen=True)
class Factor:
    """A part of a level, with the level's rating as it is and without that part."""

    name: str
    rating: LevelRating
    without: LevelRating

    @property
    def adds(self) -> float:
        """The points that it adds to the rating."""
        assert self.rating.rating is not None and self.without.rating is not None
        return round(self.rating.rating - self.without.rating, 1)

    @property
    def is_clear(self) -> bool:
        """Whether it adds or takes more than the two ratings' noise could."""
        spans = [
            high - low for low, high in filter(None, (self.rating.interval, self.without.interval))
        ]
        return abs(self.adds) > max(1.0, math.hypot(*spans) / 2)

    @property
    def words(self) -> str:
        """What it adds, such as "+11"; with "or more" where an end of the scale hides the rest."""
        if not self.is_clear:
            return "no clear effect"
        ends = (self.rating, self.without)
        is_cut = any(each.is_above_the_scale or each.rating == 0 for each in ends)
        return f"{self.adds:+.0f}" + " or more" * is_cut

    def to_data(self) -> dict[str, Any]:
        """Return it as `fd-tool rate --why --json` prints it."""
        return {
            "name": self.name,
            "adds": self.adds,
            "without": self.without.rating,
            "clear": self.is_clear,
        }

    def to_row(self) -> dict[str, Any]:
        """Return it as a table's row, for people to read."""
        return {
            "part": self.name,
            "adds": self.words,
            "without it": rating_text(self.without.rating),
        }


def factors_of(
    rater: Rater, number: int, executor: Executor | None = None, progress: Progress = no_progress
) -> list[Factor]:
    """Return what each part of a level adds to its rating, the most first.

    Parts interact, so their points need not sum to the rating. A puzzle has none.
    """
    stage = rater.stages[number - 1]
    if stage.kind != "played":
        return []
    rated = rater.rate_up_to(number, executor, progress)
    rating, versions = rated[-1].rating, list(_versions(stage))
    factors: list[Factor] = []

    def rate_without(name: str, version: Stage) -> Rounds[None]:
        survivors = rated[-2].survivors if version.follows else []
        without = yield from rater.rate_version(version, survivors, rating.rating)
        factors.append(Factor(name, rating, without.rating))

    searches = (rate_without(name, version) for name, version in versions)
    run_searches(searches, executor, lambda: progress(len(factors) / len(versions)))
    return sorted(factors, key=lambda factor: (not factor.is_clear, -factor.adds, factor.name))


def _versions(stage: Stage) -> Iterator[tuple[str, Stage]]:
    level = stage.level

    def changed(**values: object) -> Stage:
        return stage.with_level(level.model_copy(update=values))

    for gimmick in level.gimmicks:
        others = tuple(each for each in level.gimmicks if each is not gimmick)
        yield gimmick.name, changed(gimmicks=others)
    if level.gravity > _USUAL.gravity:
        name = f"Gravity {gravity_text(level.gravity)}, not {gravity_text(_USUAL.gravity)}"
        yield name, changed(gravity=_USUAL.gravity)
    for key, usual in _USUAL.delays:
        if (frames := getattr(level.delays, key)) != usual:
            delays = level.delays.model_copy(update={key: usual})
            yield f"{fields_of(Delays)[key].label} {frames}, not {usual}", changed(delays=delays)
    if level.time_limit:
        yield f"Time limit {duration(level.time_limit)}", changed(time_limit=None)
    if level.deadline:
        yield f"Deadline {duration(level.deadline)}", changed(deadline=None)
    if level.piece_limit:
        yield f"Limit of {counted(level.piece_limit, 'piece')}", changed(piece_limit=None)
    if level.board and _GOALS_ON_THE_BOARD.isdisjoint(level.goal.kinds):
        yield "Its starting board", changed(board="")
    if stage.lead_in:
        yield (
            "What players arrive with",
            replace(stage, inherits=False, lead_in=range(0), follows=False),
        )
    yield from _without_hazards(stage)


def _without_hazards(stage: Stage) -> Iterator[tuple[str, Stage]]:
    """Yield the level with the harm taken out of each trigger. What they count still counts."""

    def disarmed(chosen: list[Trigger]) -> Stage:
        def made_safe(triggers: tuple[Trigger, ...]) -> dict[str, object]:
            return {
                "triggers": tuple(_harmless(each) if each in chosen else each for each in triggers)
            }

        part = stage.part.model_copy(update=made_safe(stage.part.triggers))
        return replace(stage, part=part).with_level(
            stage.level.model_copy(update=made_safe(stage.level.triggers))
        )

    harmful = [each for each in stage.triggers if _harmless(each) != each]
    if len(harmful) > _MOST_TRIGGERS:
        yield f"Its {len(harmful)} triggers", disarmed(harmful)
        return
    for trigger in harmful:
        harm = ", ".join(action_text(each) for each in trigger.do if isinstance(each, _HAZARDS))
        yield f"{occasion_text(trigger)}: {harm}", disarmed([trigger])


def _harmless(trigger: Trigger) -> Trigger:
    return trigger.model_copy(
        update={"do": tuple(each for each in trigger.do if not isinstance(each, _HAZARDS))}
    )

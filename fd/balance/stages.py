"""A course's levels one by one, and how players come to each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from fd.courses.level_facts import LevelFacts, facts_by_level
from fd.solver.solving import is_puzzle
from schemas import limits
from schemas.actions import Add, Say, Scenery
from schemas.course import Course
from schemas.expressions.kinds import expressions_of
from schemas.expressions.references import names_in
from schemas.gimmicks.field import Dig
from schemas.level import Level
from schemas.triggers import Trigger

# An edit changes the ratings of the rest of its stretch, and stretches are rated side by side.
_LONGEST_STRETCH = 10
# A course of up to so many levels can afford so many games for each.
_GAMES_BY_LENGTH = {20: 80, 40: 56, limits.LEVELS: 40}
# A lead-in goes back until about this many pieces have shaped the stack.
_LEAD_IN_PIECES = 50
_PIECES_A_LINE = 2.5
_USUAL_PIECES = 25
_OF_THE_GAME = {"total_lines", "total_pieces", "total_score", "total_time", "grade"}


@dataclass(frozen=True)
class Stage:
    """A level as a course of its own, with all that is needed to rate it.

    If it `inherits` anything that matters, `lead_in` numbers the levels that are played first, to
    arrive as a player would. If it `follows`, the games that cleared the level before will do.
    """

    part: Course
    number: int
    kind: Literal["played", "puzzle", "endless"]
    inherits: bool
    lead_in: range
    follows: bool
    # The level's own, and those of the course that can fire on it.
    triggers: Sequence[Trigger]
    # The fewest games to rate it from.
    games: int

    @property
    def level(self) -> Level:
        return self.part.levels[0]

    def with_level(self, level: Level) -> Self:
        """Return the stage with another version of its level."""
        return replace(self, part=self.part.model_copy(update={"levels": (level,)}))


def stages_of(course: Course) -> list[Stage]:
    """Return a stage for each level of a checked course."""
    stages: list[Stage] = []
    games = next(games for most, games in _GAMES_BY_LENGTH.items() if len(course.levels) <= most)
    for facts in facts_by_level(course):
        number, level = facts.index + 1, facts.level
        needs_history = _reads_history(facts)
        for_the_stack = number if _lays_its_stack(level) else _lead_in_start(stages)
        first = 1 if needs_history else for_the_stack
        inherits = first < number
        # Nobody comes out of an endless level.
        first = max([first, *(s.number + 1 for s in stages[first - 1 :] if s.kind == "endless")])
        follows = first < number and not needs_history and facts.index % _LONGEST_STRETCH > 0
        part = course.model_copy(update={"levels": (level,)})
        lead_in = range(first, number)
        stages.append(
            Stage(
                part,
                number,
                _kind(facts),
                inherits,
                lead_in,
                follows,
                facts.effects.triggers,
                games,
            )
        )
    return stages


def stretches_of(stages: Sequence[Stage]) -> Iterator[list[Stage]]:
    """Yield the runs of stages in which each follows the one before."""
    starts = [index for index, stage in enumerate(stages) if not stage.follows]
    for start, end in zip(starts, [*starts[1:], len(stages)], strict=True):
        yield list(stages[start:end])


def _kind(facts: LevelFacts) -> Literal["played", "puzzle", "endless"]:
    if facts.level.sequence and is_puzzle(facts.course, facts.index + 1):
        return "puzzle"
    return "endless" if facts.level.goal.endless and facts.needs_its_goal else "played"


def _lays_its_stack(level: Level) -> bool:
    return level.board is not None or any(isinstance(each, Dig) for each in level.gimmicks)


def _lead_in_start(before: Sequence[Stage]) -> int:
    first, pieces = len(before) + 1, 0.0
    for stage in reversed(before):
        first, goal = stage.number, stage.level.goal
        seconds = (goal.time or 0) / limits.FRAMES_A_SECOND
        pieces += (
            max(_PIECES_A_LINE * (goal.lines or 0), goal.pieces or 0, seconds) or _USUAL_PIECES
        )
        if pieces >= _LEAD_IN_PIECES or _lays_its_stack(stage.level):
            break
    return first


def _reads_history(facts: LevelFacts) -> bool:
    """Return whether a level can be won or lost by the game's clock, totals or kept counters."""
    course, level = facts.course, facts.level
    kept = _OF_THE_GAME | {counter.name for counter in course.counters if counter.keep}
    if level.deadline or kept & set(level.goal.counters or ()):
        return True
    for trigger in filter(_sways_the_try, facts.effects.triggers):
        texts = [text for each in (trigger, *trigger.do) for text in expressions_of(each).values()]
        names = {name.name for text in texts for name in names_in(text)}
        fires_once_a_game = trigger.when is not None and trigger in course.triggers
        if fires_once_a_game or names & kept:
            return True
    return False


def _sways_the_try(trigger: Trigger) -> bool:
    return not all(
        isinstance(action, Say | Scenery) or (isinstance(action, Add) and action.name == "lives")
        for action in trigger.do
    )

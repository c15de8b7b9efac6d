"""Running a list of triggers, and testing the grades."""

from typing import Final

from fd.engine import events
from fd.engine.actions import carry_out
from fd.engine.evaluation import evaluate, values_of
from fd.engine.explanation import TriggerCheck, TriggerOutcome
from fd.engine.integers import i64
from fd.engine.script import TriggerConfig, Verdict
from fd.engine.state import State

# A trigger's outcome, as a number: names would cost a game that nobody explains.
_FIRED: Final = 0
_FALSE: Final = 1
_SPENT: Final = 2
_NOT_DUE: Final = 3
_OUTCOMES: Final[list[TriggerOutcome]] = ["fired", "false", "spent", "not-due"]


def run_triggers(game: State, triggers: list[TriggerConfig]) -> Verdict | None:
    """Fire those that are due, in order, up to an action that decides the turn. Return that."""
    if game.explanation is not None:
        return _run_and_explain(game, triggers, game.explanation.triggers)
    for trigger in triggers:
        if _outcome(game, trigger) == _FIRED:
            verdict = _fire(game, trigger)
            if verdict is not None:
                return verdict
    return None


def _run_and_explain(
    game: State, triggers: list[TriggerConfig], checks: list[TriggerCheck]
) -> Verdict | None:
    verdict: Verdict | None = None
    for trigger in triggers:
        values = values_of(game, trigger.names)
        outcome = _OUTCOMES[_outcome(game, trigger)] if verdict is None else "skipped"
        if outcome == "fired":
            verdict = _fire(game, trigger)
        checks.append(TriggerCheck(game.level, trigger.of_course, trigger.index, outcome, values))
    return verdict


def _outcome(game: State, trigger: TriggerConfig) -> i64:
    if trigger.once and _has_fired(game, trigger):
        return _SPENT
    if trigger.every_time and not _is_due(game, trigger):
        return _NOT_DUE
    condition = trigger.condition
    return _FIRED if condition is None or evaluate(game, condition) else _FALSE


def _has_fired(game: State, trigger: TriggerConfig) -> bool:
    fired = game.mission.course_fired if trigger.of_course else game.mission.level_fired
    return fired >> trigger.index & 1 == 1


def mark_fired(game: State, trigger: TriggerConfig) -> None:
    """Note that a trigger with `when` has had its turn."""
    if trigger.of_course:
        game.mission.course_fired |= 1 << trigger.index
    else:
        game.mission.level_fired |= 1 << trigger.index


def spent_triggers(game: State) -> list[TriggerConfig]:
    """Return the triggers with `when` that have fired."""
    return [each for each in game.level_config.triggers.every if _has_fired(game, each)]


def _is_due(game: State, trigger: TriggerConfig) -> bool:
    now: i64 = game.level_time
    before: i64 = game.level_time_before_turn
    return now // trigger.every_time > before // trigger.every_time


def _fire(game: State, trigger: TriggerConfig) -> Verdict | None:
    game.events |= events.TRIGGER
    if trigger.once:
        mark_fired(game, trigger)
    for action in trigger.actions:
        verdict = carry_out(game, action)
        if verdict is not None:
            return verdict
    return None


def award_grade(game: State) -> None:
    """Give the player the highest grade above their own whose condition is true."""
    grades = game.config.grades
    for rank in range(len(grades), game.mission.grade, -1):
        if evaluate(game, grades[rank - 1].condition):
            game.mission.grade = rank
            game.events |= events.GRADE_UP
            return

"""Triggers and their actions as sentences."""

from typing import assert_never

from fd.formatting.notation import duration, gravity_text
from schemas import actions
from schemas.fields.model import fields_of
from schemas.gimmicks import GIMMICKS
from schemas.problems import counted
from schemas.triggers import Trigger

_MOMENTS: dict[actions.Moment, str] = {"turn": "", "begin": "At the start", "goal": "At the goal"}
_ADDABLE = {
    "score": "the score",
    "lives": "the lives",
    "time_limit": "the time limit",
    "deadline": "the deadline",
}


def trigger_text(trigger: Trigger) -> str:
    """Return a whole trigger, such as: When lines >= 5: start Rising rows."""
    return f"{occasion_text(trigger)}: {actions_text(trigger)}"


def occasion_text(trigger: Trigger) -> str:
    """Return when a trigger fires, such as "When lines >= 5" or "At the start"."""
    opening = _MOMENTS[trigger.on]
    if trigger.every_time:
        opening = f"Every {duration(trigger.every_time)}"
    if trigger.condition is None:
        return opening or "After each piece"
    condition = " ".join(str(trigger.condition).split())
    if not opening:
        return f"Whenever {condition}" if trigger.when is None else f"When {condition}"
    return f"{opening}, if {condition}" if trigger.when is None else f"{opening}, once {condition}"


def actions_text(trigger: Trigger) -> str:
    """Return what a trigger does, such as: start Invisible stack, say "Lights out!"."""
    return ", ".join(map(action_text, trigger.do)) or "do nothing"


def action_text(action: actions.AnyAction) -> str:
    """Return what one action does, beginning with a verb in lower case."""
    match action:
        case actions.Add():
            return f"add {action.value} to {_ADDABLE.get(action.name, action.name)}"
        case actions.Set():
            return f"set {action.name} to {action.value}"
        case actions.Change():
            return f"change {_changes_text(action)}"
        case actions.Start():
            return f"start {action.gimmick.name}"
        case actions.Stop():
            return f"stop {GIMMICKS[action.gimmick].title}"
        case actions.Apply():
            return f"apply {action.gimmick.name}{_times_text(action.times)}"
        case actions.Erase():
            fixed = action.rows if isinstance(action.rows, int) else None
            rows = f"{action.rows} rows" if fixed is None else counted(fixed, "row")
            return f"erase the top {rows}"
        case actions.Pile():
            rows = counted(len(action.pattern.split()), "row")
            return f"pile {rows} on top{_times_text(action.times)}"
        case actions.Put():
            place = f"({action.x}, {action.y})"
            return (
                f"empty the cell {place}"
                if action.block == "."
                else f"put {action.block} at {place}"
            )
        case actions.Deal():
            return f"deal {action.pieces}"
        case actions.Say():
            return f'say "{action.text}"'
        case actions.Scenery():
            parts = [f"the {key} to {name}" for key, name in action if key != "kind" and name]
            return f"change {' and '.join(parts) or 'nothing'}"
        case actions.Win():
            return "win the level"
        case actions.Lose():
            return _with_words("lose", action.text)
        case actions.Finish():
            return _with_words("finish the game", action.text)
        case actions.CutOff():
            return _with_words("cut the game off", action.text)
        case actions.GoTo():
            return f"go to level {action.level}"
        case _:
            assert_never(action)


def _changes_text(change: actions.Change) -> str:
    parts = [] if change.gravity is None else [f"gravity to {gravity_text(change.gravity)}"]
    for name, spec in fields_of(actions.DelayChanges).items():
        if (frames := getattr(change.delays, name)) is not None:
            parts.append(
                f"{spec.label if spec.label.isupper() else spec.label.lower()} to {frames}"
            )
    return " and ".join(parts) or "nothing"


def _times_text(times: int | str) -> str:
    return "" if times == 1 else f" {times} times"


def _with_words(verb: str, words: str) -> str:
    return f'{verb}: "{words}"' if words else verb

"""Which triggers fired in a turn, and why each of the others did not."""

from collections.abc import Iterator
from itertools import groupby

from fd.engine import events
from fd.engine.explanation import TriggerCheck
from fd.engine.game import Game
from fd.formatting.notation import duration
from fd.formatting.outcomes import message_text, value_text
from fd.formatting.sentences import trigger_text
from fd.replay.analysis import Analysis, Turn
from fd.replay.notes import Note
from schemas.course import Course
from schemas.expressions.references import with_names_replaced
from schemas.triggers import Trigger

_SKIPPED = "Skipped: an action before it had decided what comes next."


def trigger_of(course: Course, check: TriggerCheck) -> Trigger:
    """Return the trigger that a check is about."""
    owner = course if check.of_course else course.levels[check.level - 1]
    return owner.triggers[check.index]


def trigger_name(check: TriggerCheck) -> str:
    """Return a trigger's name by its place in its list: "trigger 2" or "course trigger 1"."""
    return f"course trigger {check.index + 1}" if check.of_course else f"trigger {check.index + 1}"


def fired_triggers(analysis: Analysis, frame: int) -> list[tuple[TriggerCheck, Trigger]]:
    """Return the triggers that fired on a frame, in order."""
    course = analysis.playback.replay.course_at(frame)
    return [(check, trigger_of(course, check)) for check in analysis.log.fired.get(frame, ())]


def is_routine(trigger: Trigger) -> bool:
    """Whether a trigger fires after every piece, so that its firing is no news."""
    return trigger.on == "turn" and trigger.condition is None and trigger.every_time is None


def with_values(condition: int | str, values: dict[str, int]) -> str:
    """Return a condition, and then the same with its values put in: "lines >= 5: 4 >= 5"."""
    typed = " ".join(str(condition).split())
    shown = {name: value_text(name, value) for name, value in values.items()}
    if values.get("piece"):
        shown["piece"] = f"'{shown['piece']}'"
    return f"{typed}: {with_names_replaced(typed, shown)}" if values else typed


def trigger_notes(analysis: Analysis, frame: int) -> Iterator[Note]:
    """Yield notes on the triggers of the turn that a frame is in, or of the game's beginning."""
    if not analysis.features.triggers:
        return
    turn = analysis.turn_at(frame)
    if turn is None:
        yield from _notes_of_frame(analysis, 0, None)
        return
    if turn.end_frame is not None:
        yield from _notes_of_frame(analysis, turn.end_frame, turn)
    else:
        yield from _unfinished_notes(analysis, turn, "The replay stops before this turn ends")
    # A try can also be lost in the wait that follows the turn.
    is_last = turn.number == len(analysis.turns)
    stop = len(analysis.events) if is_last else analysis.spawn_frames[turn.number]
    for lost in analysis.log.lost_lives:
        if (turn.end_frame or stop) < lost < stop:
            yield from _notes_of_frame(analysis, lost, None)


def _notes_of_frame(analysis: Analysis, frame: int, ending: Turn | None) -> Iterator[Note]:
    """Yield notes on the triggers considered on a frame, on which a turn may be `ending`."""
    game = analysis.playback.at(frame, explain=True)
    course = analysis.playback.replay.course_at(frame)
    checks = game.explanation.triggers if game.explanation else []
    by_moment = {
        moment: list(group)
        for moment, group in groupby(checks, lambda check: trigger_of(course, check).on)
    }
    if ending is not None and ending.cut_short:
        yield from _unfinished_notes(analysis, ending, "This turn is cut short")
    elif ending is not None:
        own = [*by_moment.get("turn", ()), *by_moment.get("goal", ())]
        notes = [note for check in own for note in _check_notes(analysis, frame, check)]
        if "goal" not in by_moment:
            notes += _waiting_notes(analysis, frame, ending.level)
        if notes:
            yield _heading(f"As piece {ending.number:,}'s turn ends", frame)
            yield from notes
    if "begin" in by_moment:
        yield _heading(_beginning_text(game), frame)
        for check in by_moment["begin"]:
            yield from _check_notes(analysis, frame, check)
    for message in analysis.log.messages.get(frame, ()):
        yield Note(f'The player is told: "{message_text(message)}"')


def _heading(occasion: str, frame: int) -> Note:
    return Note(f"{occasion}, on frame {frame:,}:", frame=frame, tone="heading")


def _beginning_text(game: Game) -> str:
    again = " again" if game.events & events.LIFE_LOST else ""
    return f"As level {game.level} begins{again}"


def _level_triggers(course: Course, level: int) -> list[tuple[TriggerCheck, Trigger]]:
    """Return every trigger that holds on a level, each as if it had been skipped."""
    return [
        (TriggerCheck(level, owner is course, index, "skipped", {}), trigger)
        for owner in (course, course.levels[level - 1])
        for index, trigger in enumerate(owner.triggers)
    ]


def _unfinished_notes(analysis: Analysis, turn: Turn, why: str) -> Iterator[Note]:
    course = analysis.playback.replay.course_at(turn.spawn_frame)
    if any(trigger.on != "begin" for _, trigger in _level_triggers(course, turn.level)):
        yield Note(f"{why}, so its triggers do not run.", frame=turn.end_frame, tone="idle")


def _waiting_notes(analysis: Analysis, frame: int, level: int) -> Iterator[Note]:
    """Yield notes on the triggers of a goal that a turn did not get as far as."""
    course = analysis.playback.replay.course_at(frame)
    end = analysis.playback.at(frame).mission.last_try_end
    cause = end.cause if end is not None and end.frame == frame else ""
    if analysis.events[frame] & events.LEVEL_UP or cause in ("lost", "finished", "cut-off"):
        why = _SKIPPED
    elif cause == "pushed-out":
        why = "Not run: the stack was pushed out."
    else:
        why = "Not run: the goal is not met."
    for check, trigger in _level_triggers(course, level):
        if trigger.on == "goal":
            yield _title(check, trigger)
            yield Note(why, True)


def _title(check: TriggerCheck, trigger: Trigger) -> Note:
    text = f"{trigger_name(check).capitalize()}. {trigger_text(trigger)}"
    return Note(text, tone="plain" if check.outcome == "fired" else "idle")


def _check_notes(analysis: Analysis, frame: int, check: TriggerCheck) -> Iterator[Note]:
    trigger = trigger_of(analysis.playback.replay.course_at(frame), check)
    yield _title(check, trigger)
    test = "" if trigger.condition is None else with_values(trigger.condition, check.values)
    if check.outcome == "fired":
        yield Note(f"Fired. {test}".strip(), True, tone="fired")
    elif check.outcome == "false":
        yield Note(f"False. {test}", True)
    elif check.outcome == "not-due":
        period = duration(trigger.every_time or 0)
        yield Note(f"Not due: the level's clock passed no multiple of {period} in this turn.", True)
    elif check.outcome == "spent":
        fired = analysis.last_fired(check, frame)
        when = "earlier" if fired is None else f"on frame {fired:,}"
        span = "game" if check.of_course else "try"
        yield Note(f"Spent: it fires once a {span}, and did {when}.", True, frame=fired)
    else:
        yield Note(_SKIPPED, True)

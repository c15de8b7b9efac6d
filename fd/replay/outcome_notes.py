"""What came of a turn, in words: a changed stack, a grade, a new level, a lost life, the end."""

from collections.abc import Iterator

from fd.engine import events
from fd.engine.endings import TryEnd
from fd.engine.game import Game
from fd.formatting.outcomes import STATUS_TITLES, reason_text
from fd.replay.analysis import Analysis
from fd.replay.notes import Note
from fd.replay.trigger_notes import fired_triggers, trigger_name
from schemas import actions

_ENDINGS = {
    "last-goal-met": "Cleared: the last level's goal is met.",
    "spawn-blocked": "Topped out: the stack was in the way of the entering piece.",
    "pushed-out": "Topped out: a rising row would have pushed a block past the hidden rows.",
    "out-of-time": "Timed out: the level's time limit or deadline came before its goal.",
}
_STACK_ACTIONS = (actions.Apply, actions.Erase, actions.Pile, actions.Put)
_ENDING_ACTIONS = {"lost": actions.Lose, "finished": actions.Finish, "cut-off": actions.CutOff}


def outcome_notes(analysis: Analysis, game: Game, before: Game) -> Iterator[Note]:
    """Yield notes on what came of the frame of `game`. `before` is the frame before it."""
    if game.events & (events.RISE | events.STACK_CHANGED):
        yield Note(_stack_text(analysis, game, before))
    if game.events & events.GRADE_UP:
        grade = analysis.playback.replay.course_at(game.frame).grades[game.mission.grade - 1]
        condition = " ".join(str(grade.when).split())
        yield Note(f"The grade {grade.name} is earned, since {condition}.", tone="fired")
    if game.events & events.LEVEL_UP:
        yield Note(_new_level_text(analysis, game))
    end = game.mission.last_try_end
    if end is None:
        return
    if game.ending is not None:
        cells = tuple(game.blocked_piece.cells) if game.blocked_piece else ()
        obstacles = tuple(cell for cell in cells if game.board.is_solid(*cell))
        yield Note(_ending_text(analysis, game, end), cells=cells, obstacles=obstacles)
    elif game.phase == "ready":
        text = f"A life was lost on frame {end.frame:,}. {_cause_text(analysis, end)}"
        yield Note(f"{text} Try {game.mission.tries} begins.", tone="loss")
        yield Note("See the field as it was one frame earlier.", True, frame=end.frame - 1)


def loss_text(end: TryEnd) -> str:
    """Return in a few words why a try was lost."""
    return "Retry was pressed" if end.cause == "gave-up" else reason_text(end)


def _fired_with(analysis: Analysis, frame: int, *kinds: type) -> list[str]:
    """Return the names of the triggers that fired on a frame, and have such an action."""
    return [
        trigger_name(check)
        for check, trigger in fired_triggers(analysis, frame)
        if any(isinstance(action, kinds) for action in trigger.do)
    ]


def _stack_text(analysis: Analysis, game: Game, before: Game) -> str:
    names = _fired_with(analysis, game.frame, *_STACK_ACTIONS)
    if not names:
        return "The turn ended, and the level's gimmicks changed the stack."
    text = f"{' and '.join(names).capitalize()} acted on the stack"
    gimmicks_ran = game.phase == "entry" and game.level == before.level and game.conditions.acting
    return f"{text}, and then the gimmicks had their turn." if gimmicks_ran else f"{text}."


def _new_level_text(analysis: Analysis, game: Game) -> str:
    for check, trigger in fired_triggers(analysis, game.frame):
        for action in trigger.do:
            if isinstance(action, actions.Win):
                break
            if isinstance(action, actions.GoTo) and action.level == game.level:
                return f"{trigger_name(check).capitalize()} sent the game on to level {game.level}."
    if winners := _fired_with(analysis, game.frame, actions.Win):
        return f"{winners[-1].capitalize()} won the level, so level {game.level} began."
    return f"The goal was met as the turn ended, so level {game.level} began."


def _ending_text(analysis: Analysis, game: Game, end: TryEnd) -> str:
    winners = _fired_with(analysis, game.frame, actions.Win)
    if end.cause == "last-goal-met" and winners:
        return f"Cleared: {winners[-1]} won the last level."
    return _ENDINGS.get(end.cause) or f"{STATUS_TITLES[game.status]}. {_cause_text(analysis, end)}"


def _cause_text(analysis: Analysis, end: TryEnd) -> str:
    if end.cause not in _ENDING_ACTIONS:
        return f"{loss_text(end)}."
    name = _fired_with(analysis, end.frame, _ENDING_ACTIONS[end.cause])[-1]
    return f'{name.capitalize()} decided that: "{reason_text(end)}".'

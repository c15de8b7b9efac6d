"""Carrying out a trigger's actions."""

from typing import Final, assert_never

from fd.engine import events
from fd.engine.board import EMPTY_ROW
from fd.engine.cells import cell_from_symbol
from fd.engine.conditions import Conditions, conditions_with
from fd.engine.endings import Message
from fd.engine.evaluation import evaluate, values_of
from fd.engine.expressions import within_limit
from fd.engine.goals import last_frame_allowed
from fd.engine.handling import Handling
from fd.engine.integers import i64
from fd.engine.mission import MOST_LIVES
from fd.engine.script import (
    Action,
    AddTo,
    Amend,
    Apply,
    Deal,
    End,
    Erase,
    GoTo,
    Put,
    Say,
    SetCounter,
    Stage,
    Text,
    Verdict,
    Win,
)
from fd.engine.state import State
from fd.engine.stream import named_stream

_PUSHED_OUT: Final = End("pushed-out", None)
_MESSAGES_KEPT: Final = 8
# A day of the largest additions would pass 64 bits.
_MOST_SCORE: Final = 1_000_000_000_000_000_000


def carry_out(game: State, action: Action) -> Verdict | None:
    """Do one action. Return it, or the ending that it brought, if that decides the turn."""
    if isinstance(action, SetCounter):
        counters, value = game.mission.counters, evaluate(game, action.value)
        before: i64 = counters[action.index]
        value = within_limit(before + value if action.adds else value)
        # Storing a number makes an object, and many triggers set what is there already.
        if value != before:
            counters[action.index] = value
    elif isinstance(action, AddTo):
        _add_to(game, action)
    elif isinstance(action, Amend):
        _amend(game, action)
    elif isinstance(action, Apply):
        return None if _apply(game, action) else _PUSHED_OUT
    elif isinstance(action, Erase):
        _erase(game, evaluate(game, action.rows))
    elif isinstance(action, Put):
        _put(game, action)
    elif isinstance(action, Deal):
        game.supply.deal_next(action.shapes, game.config.random_orientation)
    elif isinstance(action, Say):
        earlier = game.mission.messages[1 - _MESSAGES_KEPT :]
        game.mission.messages = [*earlier, message_of(game, action.text)]
        game.events |= events.MESSAGE
    elif isinstance(action, Stage):
        chosen = game.mission.scenery
        restage(game, action.background or chosen.background, action.music or chosen.music)
    elif isinstance(action, GoTo):
        # A trigger of the course runs on every level, also on those past the one that it names.
        return action if action.level > game.level else None
    elif isinstance(action, (Win, End)):
        return action
    else:
        assert_never(action)
    return None


def message_of(game: State, text: Text) -> Message:
    """Return a text with the values that its names have now."""
    return Message(game.frame, text.template, values_of(game, text.names))


def restage(game: State, background: str, music: str) -> None:
    """Have the scenery follow the game's level and gimmicks, with this background and music."""
    scenery, gimmicks = game.mission.scenery, game.conditions.gimmicks
    game.mission.scenery = scenery.changed(game.frame, game.level, gimmicks, background, music)


def _add_to(game: State, action: AddTo) -> None:
    mission, value = game.mission, within_limit(evaluate(game, action.value))
    if action.name == "score":
        game.score = min(max(0, game.score + int(value)), _MOST_SCORE)
    elif action.name == "lives":
        if not game.config.unlimited_lives:
            mission.lives = min(max(1, mission.lives + value), MOST_LIVES)
    elif action.name == "time_limit":
        if limit := game.level_config.time_limit:
            least: i64 = 1 - limit
            mission.extra_time = max(least, within_limit(mission.extra_time + value))
            game.last_frame_allowed = last_frame_allowed(game)
    elif action.name == "deadline":
        mission.extra_deadline = within_limit(mission.extra_deadline + value)
        game.last_frame_allowed = last_frame_allowed(game)
    else:
        assert_never(action.name)


def _amend(game: State, action: Amend) -> None:
    # Each overwrites what it touches, so only its last use counts, and the list stays short.
    earlier = game.mission.amendments
    if not earlier or earlier[-1] is not action:
        game.mission.amendments = [*[each for each in earlier if each is not action], action]
        game.conditions = amended(game.conditions, action)
        if not action.timings:
            restage(game, game.mission.scenery.background, game.mission.scenery.music)


def amended(conditions: Conditions, action: Amend) -> Conditions:
    """Return the conditions after a `change`, a `start` or a `stop`."""
    plain, started = conditions.plain, action.starts
    if action.timings:
        timings = plain.timings.copy()
        timings.update(action.timings)
        plain = Handling(timings, plain.controls, plain.gauge)
    gimmicks = [each for each in conditions.gimmicks if each.kind != action.stops]
    if started is not None:
        gimmicks = [each for each in gimmicks if each.slot != started.slot]
        gimmicks.append(started)
    return conditions_with(plain, gimmicks)


def _apply(game: State, action: Apply) -> bool:
    for _ in range(min(evaluate(game, action.times), game.board.height)):
        stream = None
        if action.numbered:
            game.mission.applies += 1
            if action.effect.is_random():
                stream = named_stream(game.seed, f"apply/{game.level}/{game.mission.applies}")
        if not action.effect.act(game, 0, stream):
            return False
    return True


def _erase(game: State, rows: i64) -> None:
    height: i64 = game.board.stack_height
    for y in range(max(0, height - within_limit(rows)), height):
        game.board.set_row(y, EMPTY_ROW)
        game.events |= events.STACK_CHANGED


def _put(game: State, action: Put) -> None:
    x, y = evaluate(game, action.x), evaluate(game, action.y)
    if game.board.is_inside(x, y):
        game.board.put(x, y, cell_from_symbol(action.symbol, game.frame))
        game.events |= events.STACK_CHANGED

"""The end of a turn, in the rules' order: counts, triggers, grades, goal, limits, gimmicks."""

from typing import Final

from fd.engine import counts
from fd.engine.actions import message_of
from fd.engine.goals import deadline_frame, goal_met
from fd.engine.levels import fail_try, go_to_level
from fd.engine.script import End, GoTo, TriggerConfig, Verdict, Win
from fd.engine.state import State
from fd.engine.triggers import award_grade, run_triggers

_COSTS_A_LIFE: Final = ["lost", "pushed-out"]


def end_turn(game: State) -> None:
    """Decide what follows a turn, and start the wait for the next piece if there is one."""
    _count_turn(game)
    # A try that is lost below starts with a wait of its own.
    game.phase = "entry"
    triggers = game.level_config.triggers
    verdict = _run_and_grade(game, triggers.turn)
    if isinstance(verdict, Win) or (verdict is None and goal_met(game)):
        verdict = _run_and_grade(game, triggers.goal) or GoTo(game.level + 1)
    if verdict is None:
        _play_on(game)
    elif isinstance(verdict, GoTo):
        go_to_level(game, verdict.level)
    elif isinstance(verdict, End):
        _end_as_chosen(game, verdict)
    if game.phase == "entry":
        game.last_turn_end = game.frame
        game.timer = game.conditions.line_entry if game.turn_cleared else game.conditions.entry


def _count_turn(game: State) -> None:
    game.all_clear = game.turn_cleared and not game.board.stack_height
    if game.turn_cleared:
        tally = counts.with_at_least(game.counts, counts.BEST_COMBO, game.combo)
        tally = counts.with_at_least(tally, counts.BEST_CHAIN, game.chain)
        game.counts = counts.with_added(tally, counts.ALL_CLEARS, 1) if game.all_clear else tally


def _run_and_grade(game: State, triggers: list[TriggerConfig]) -> Verdict | None:
    verdict = run_triggers(game, triggers) if triggers else None
    if game.config.grades and not (isinstance(verdict, End) and verdict.ending in _COSTS_A_LIFE):
        award_grade(game)
    return verdict


def _end_as_chosen(game: State, verdict: End) -> None:
    message = None if verdict.text is None else message_of(game, verdict.text)
    if verdict.ending in _COSTS_A_LIFE:
        fail_try(game, verdict.ending, message)
    else:
        game.end(verdict.ending, message)


def _play_on(game: State) -> None:
    if 0 < game.level_config.piece_limit <= game.level_pieces:
        fail_try(game, "piece-limit")
    elif game.is_out_of_pieces:
        fail_try(game, "out-of-pieces")
    else:
        for gimmick in game.conditions.acting:
            if not gimmick.between_pieces(game):
                fail_try(game, "pushed-out")
                return


def check_time(game: State) -> None:
    """At the end of a frame at or past a limit, end the try or the game.

    A met goal may wait for its turn to end, and so may one that only the turn's end can decide.
    """
    if game.ending is not None or goal_met(game):
        return
    if game.level_config.judged_at_turn_end and game.phase in ("line-clear", "cascade"):
        return
    if 0 < deadline_frame(game) <= game.frame:
        game.end("out-of-time")
    else:
        fail_try(game, "out-of-time")

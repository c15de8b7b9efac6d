"""What happens between pieces: goals, the next level, and gimmicks."""

from fd.engine import events
from fd.engine.board import board_from_text
from fd.engine.goals import goal_met, last_frame_allowed
from fd.engine.state import State


def end_turn(game: State) -> None:
    if not goal_met(game):
        for gimmick in game.conditions.acting:
            if not gimmick.between_pieces(game):
                game.end("pushed-out")
                return
    elif not game.config.has_level(game.level + 1):
        game.end("last-goal-met")
        return
    else:
        game.level += 1
        game.level_began = game.frame
        game.events |= events.LEVEL_UP
        begin_level(game)
    game.last_turn_end = game.frame
    game.phase = "entry"
    game.timer = game.conditions.line_entry if game.turn_cleared else game.conditions.entry


def begin_level(game: State) -> None:
    level = game.config.level(game.level)
    game.level_lines = 0
    game.level_pieces = 0
    game.level_cascades = 0
    game.score_before_level = game.score
    game.supply.level_letters_dealt = 0
    if level.board is not None:
        game.board = board_from_text(level.board, game.config.height, game.level_began)
    if level.sequence:
        game.supply.queue = []
        game.hold = None
        game.gauge = 0
        game.clear_streak = 0
    adopt_level_values(game)
    for gimmick in game.conditions.acting:
        gimmick.level_begins(game)


def adopt_level_values(game: State) -> None:
    game.level_config = game.config.level(game.level)
    game.conditions = game.level_config.conditions
    game.last_frame_allowed = last_frame_allowed(game)
    if not game.conditions.gauge.enabled:
        game.gauge = 0
    game.fill_queue()


def check_time(game: State) -> None:
    """At the end of a frame at or past the limit. A met goal may wait for its turn to end."""
    if game.ending is None and not goal_met(game):
        game.end("out-of-time")

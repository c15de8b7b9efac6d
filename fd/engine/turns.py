"""What happens between pieces: goals, the next level, and gimmicks."""

from fd.engine import events
from fd.engine.board import board_from_text
from fd.engine.state import State


def end_turn(game: State) -> None:
    if game.goal_progress < game.level_config.goal_amount:
        for gimmick in game.level_config.gimmicks:
            gimmick.between_pieces(game)
            if game.ending is not None:
                return
    elif game.level == len(game.config.levels):
        game.end("last-goal-met")
        return
    else:
        game.level += 1
        game.level_began = game.frame
        game.events |= events.LEVEL_UP
        begin_level(game)
    game.phase = "entry"
    game.timer = game.level_config.line_entry if game.turn_cleared else game.level_config.entry


def begin_level(game: State) -> None:
    level = game.config.levels[game.level - 1]
    game.level_config = level
    game.level_lines = 0
    game.level_pieces = 0
    game.supply.level_letters_dealt = 0
    if level.board is not None:
        game.board = board_from_text(level.board, game.config.height, game.level_began)
    if level.sequence:
        game.supply.queue = []
        game.hold = None
        game.gauge = 0
        game.clear_streak = 0
    if not level.gauge.enabled:
        game.gauge = 0
    game.supply.fill(game.config, level)

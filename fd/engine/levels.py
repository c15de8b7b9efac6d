"""Beginning a level, trying it again, and leaving it."""

from fd.engine import events
from fd.engine.actions import amended, restage
from fd.engine.board import board_from_text
from fd.engine.counts import NO_COUNTS
from fd.engine.endings import Ending, Message, TryEnd
from fd.engine.goals import last_frame_allowed
from fd.engine.state import NO_ROW, State
from fd.engine.triggers import run_triggers


def reach_level(game: State) -> None:
    """Begin the first try at the game's level."""
    game.mission.tries = 1
    # Kept whatever the goal, which an edit during a playtest can change.
    game.mission.arrival = game.board.copy()
    _begin_try(game)


def go_to_level(game: State, number: int) -> None:
    """Leave the level for a later one. The game is cleared if there is none."""
    if not game.config.has_level(number):
        game.end("last-goal-met")
        return
    if not game.level_config.repeat:
        game.supply.queue = []
        game.hold = None
    game.level = number
    game.level_began = game.frame
    game.events |= events.LEVEL_UP
    reach_level(game)


def fail_try(game: State, cause: Ending, message: Message | None = None) -> None:
    """Take a life, and begin the level again unless it was the last."""
    mission = game.mission
    if not game.config.unlimited_lives:
        mission.lives -= 1
    if not mission.lives or game.probing:
        game.end(cause, message)
        return
    game.events |= events.LIFE_LOST
    mission.last_try_end = TryEnd(game.frame, cause, message)
    mission.tries += 1
    height, goal = game.config.height, game.level_config.goal
    if mission.arrival is not None and (goal.dig or goal.wants("gems")):
        game.board = mission.arrival.resized(height)
    else:
        game.board = board_from_text([], height)
    game.piece = None
    game.blocked_piece = None
    game.loose = []
    game.cascade_row = NO_ROW
    game.phase = "ready"
    game.timer = game.config.ready
    game.level_began = game.frame + game.config.ready
    _begin_try(game)


def _begin_try(game: State) -> None:
    level = game.config.level(game.level)
    game.level_lines = 0
    game.level_pieces = 0
    game.counts = NO_COUNTS
    game.score_before_level = game.score
    game.supply.level_letters_dealt = 0
    game.mission.begin_try()
    for index, counter in enumerate(game.config.counters):
        if not counter.keep:
            game.mission.counters[index] = counter.initial
    if level.board is not None:
        game.board = board_from_text(level.board, game.config.height, game.level_began)
    if level.sequence:
        game.supply.queue = []
        game.hold = None
        game.gauge = 0
        game.clear_streak = 0
    adopt_level_values(game)
    restage(game, "", "")
    for gimmick in game.conditions.acting:
        gimmick.level_begins(game)
    # The only verdict open to them is a rise that pushes the stack out, as it would on every try.
    if run_triggers(game, level.triggers.begin) is not None:
        game.end("pushed-out")


def adopt_level_values(game: State) -> None:
    """Take up the level's values from the game's configuration, with what triggers have changed."""
    game.level_config = game.config.level(game.level)
    game.conditions = game.level_config.conditions
    for amendment in game.mission.amendments:
        game.conditions = amended(game.conditions, amendment)
    game.last_frame_allowed = last_frame_allowed(game)
    if not game.conditions.gauge.enabled:
        game.gauge = 0
    game.fill_queue()

"""What a player takes from one level to the next, as plain values to start a game from."""

from typing import NamedTuple

from fd.engine.board import board_from_text
from fd.engine.config import CourseConfig
from fd.engine.game import Game
from fd.engine.levels import reach_level
from fd.engine.piece import Dealt
from fd.engine.supply import new_supply


class Carryover(NamedTuple):
    """A game as it leaves a level, but for its luck and the keys that are down."""

    # The stack's cells, from the floor up.
    rows: list[list[int]]
    # The held piece's letter, or "". Compiling would erase a union, and files are read by these.
    hold: str
    hold_rotation: int
    hold_has_cascade: bool
    has_earned_cascade: bool
    course_letters_used: int
    turn_cleared: bool
    gauge: int
    clear_streak: int
    frame: int
    lines: int
    pieces: int
    score: int
    lives: int
    grade: int
    counters: list[int]
    course_fired: int
    extra_deadline: int


def carryover_of(game: Game) -> Carryover:
    """Return what a game that has just met its last goal would take to a further level."""
    mission, supply = game.mission, game.supply
    hold = game.hold if game.level_config.repeat else None
    return Carryover(
        game.board.rows[: game.board.stack_height],
        "" if hold is None else hold.kind,
        0 if hold is None else hold.rotation,
        hold is not None and hold.cascade,
        bool(supply.queue) and supply.queue[0].cascade,
        max(0, supply.course_letters_dealt - len(supply.queue)),
        game.turn_cleared,
        game.gauge,
        game.clear_streak,
        game.frame,
        game.lines,
        game.pieces,
        game.score,
        mission.lives,
        mission.grade,
        mission.counters.copy(),
        mission.course_fired,
        mission.extra_deadline,
    )


def arrive(config: CourseConfig, seed: int, level: int, carried: Carryover) -> Game:
    """Return a game that has just reached a level with this, and goes on with a seed's luck."""
    game = Game(config, seed, level, board_from_text([], config.height), new_supply(config, seed))
    for y, row in enumerate(carried.rows):
        game.board.set_row(y, row)
    if carried.hold:
        shape = config.shapes[carried.hold]
        game.hold = Dealt(shape, carried.hold_rotation, carried.hold_has_cascade)
    game.supply.course_letters_dealt = carried.course_letters_used
    game.gauge = carried.gauge
    game.clear_streak = carried.clear_streak
    game.frame = game.level_began = game.last_turn_end = carried.frame
    game.lines = carried.lines
    game.pieces = carried.pieces
    game.score = carried.score
    game.mission.lives = carried.lives
    game.mission.grade = carried.grade
    game.mission.counters = carried.counters.copy()
    game.mission.course_fired = carried.course_fired
    game.mission.extra_deadline = carried.extra_deadline
    game.phase = "entry"
    reach_level(game)
    if game.ending is None:
        game.timer = game.conditions.line_entry if carried.turn_cleared else game.conditions.entry
        if carried.has_earned_cascade and not game.level_config.sequence:
            game.supply.give_cascade_block()
    return game

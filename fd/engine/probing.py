"""Changes to a game that no button makes, for searches, playback and previews.

Code outside the engine assigns no field of a game but `explain`: it calls these.
"""

from dataclasses import replace

from fd.engine.board import board_from_text
from fd.engine.clearing import lock
from fd.engine.config import CourseConfig
from fd.engine.falling import begin_turn, entering_piece, may_hold, swap_with_hold
from fd.engine.game import Game, copy_onto
from fd.engine.integers import i64
from fd.engine.piece import Dealt, Piece
from fd.engine.script import CounterConfig, Triggers
from fd.engine.turns import check_time


def probing_copy(game: Game) -> Game:
    """Return a probe: a cheap copy with no time limit, in which a lock only takes the piece away.

    It shares the game's board, which it never changes.
    """
    probe = copy_onto(game, game.board)
    probe.probing = True
    probe.explain = False
    probe.last_frame_allowed = 0
    return probe


def untimed_copy(game: Game) -> Game:
    """Return an independent copy in which the current level has no time limit or deadline."""
    twin = game.copy()
    twin.last_frame_allowed = 0
    return twin


def imagined_copy(game: Game, config: CourseConfig, known: int) -> Game:
    """Return an untimed copy of a waiting game that holds only what a player could know.

    Its luck is not the game's. Its queue has the first `known` pieces, and then one that stands for
    an unknown piece, unless the sequence runs out. `config` must have the game's level.
    """
    twin = untimed_copy(game)
    twin.explain = False
    twin.explanation = None
    supply, level = twin.supply, game.level_config
    supply.fill_to(known + 1, game.config, level, game.conditions, game.seed)
    for index in range(known, len(supply.queue)):
        supply.queue[index] = supply.queue[0]
    twin.seed = -1 - game.pieces
    twin.config = config
    twin.level_config = config.level(game.level)
    return twin


def as_try_ends(game: Game, buttons: int) -> Game:
    """Return a copy that has played the frame on which its try is won or lost, only to look at.

    Its board, counters and score are as that try left them, not as the next begins with them.
    """
    twin, level = game.copy(), game.level_config
    board = twin.board
    twin.config = replace(
        game.config,
        counters=[CounterConfig(each.name, each.initial, True) for each in game.config.counters],
        levels=[replace(level, triggers=Triggers([], level.triggers.turn, level.triggers.goal))],
    )
    twin.step(buttons)
    twin.board = board
    return twin


def resume_piece(
    probe: Game, piece: Piece, frame: i64, held: i64, shift_direction: i64, shift_charge: i64
) -> None:
    """Put a probe at another moment of its turn. Its next steps move `piece` itself."""
    probe.piece = piece
    probe.frame = frame
    set_held(probe, held, shift_direction, shift_charge)


def set_held(probe: Game, held: i64, shift_direction: i64, shift_charge: i64) -> None:
    """Give a game these buttons as its last frame's, and this auto-shift."""
    probe.held = held
    probe.shift_direction = shift_direction
    probe.shift_charge = shift_charge


def with_piece_entered(game: Game, swaps: i64) -> Game | None:
    """Return a game whose piece is falling, after so many swaps with Hold; None if not allowed.

    A waiting game skips to its spawn frame. A piece that enters has not moved, and may not fit.
    The result shares the game's board, and is for `with_piece_locked`.
    """
    twin = copy_onto(game, game.board)
    piece = twin.piece
    if piece is None:
        twin.frame += twin.timer + 1
        twin.timer = 0
    dealt = begin_turn(twin) if piece is None else piece.dealt
    for _ in range(swaps):
        if not may_hold(twin):
            return None
        dealt = swap_with_hold(twin, dealt)
    if swaps or piece is None:
        twin.piece = entering_piece(twin, dealt)
    return twin


def with_piece_locked(game: Game, piece: Piece, frame: i64) -> Game:
    """Return a copy in which the falling piece is `piece`, locked on `frame`, as its turn ends.

    If the time was up before that frame, it is the copy as that try was lost.
    """
    twin = game.copy()
    twin.events = 0
    twin.frame = frame - 1
    if 0 < twin.last_frame_allowed <= twin.frame:
        check_time(twin)
        if twin.piece is None:
            return twin
    twin.frame = frame
    lock(twin, piece, "hard-drop")
    while twin.phase in ("line-clear", "cascade"):
        if twin.timer:
            twin.frame += twin.timer - 1
            twin.timer = 1
        twin.step(0)
    return twin


def change_course_early(game: Game, config: CourseConfig, level: int) -> None:
    """Change the course during the wait for a piece, and keep the rest of that wait."""
    timer, game.timer = game.timer, 0
    game.change_course(config, level)
    game.timer = timer


def set_board(game: Game, rows: list[str]) -> None:
    """Replace the board with a diagram's rows, top first."""
    game.board = board_from_text(rows, game.config.height)


def set_clear_streak(game: Game, streak: int) -> None:
    """Make it as if each of the last so many pieces had cleared a row."""
    game.clear_streak = streak


def set_coming_piece(game: Game, letter: str) -> None:
    """Make a waiting game's next piece this one, a whole entry delay away."""
    game.supply.queue[:1] = [Dealt(game.config.shapes[letter], 0, False)]
    game.timer = game.conditions.entry

"""Changes to a game that no button makes, for searches, playback and previews.

Code outside the engine assigns no field of a game but `explain`: it calls these.
"""

from dataclasses import replace

from fd.engine.board import board_from_text
from fd.engine.buttons import HOLD
from fd.engine.config import CourseConfig
from fd.engine.game import Game, copy_onto
from fd.engine.integers import i64
from fd.engine.piece import Dealt, Piece
from fd.engine.script import CounterConfig, Triggers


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
    probe.held = held
    probe.shift_direction = shift_direction
    probe.shift_charge = shift_charge


def coming_piece(game: Game, holds: bool) -> Piece:
    """Return the piece that a waiting game gets next, as the gimmicks will make it.

    With `holds`, it is the piece that an initial hold brings out.
    """
    probe = probing_copy(game)
    probe.timer = probe.held = 0
    probe.step(HOLD if holds else 0)
    piece = probe.piece or probe.blocked_piece
    if piece is not None:
        return piece
    assert probe.last_lock is not None
    return probe.last_lock.piece


def change_course_early(game: Game, config: CourseConfig, level: int) -> None:
    """Change the course during the wait for a piece, and keep the rest of that wait."""
    timer, game.timer = game.timer, 0
    game.change_course(config, level)
    game.timer = timer


def set_board(game: Game, rows: list[str]) -> None:
    """Replace the board with a diagram's rows, top first."""
    game.board = board_from_text(rows, game.config.height)


def set_coming_piece(game: Game, letter: str) -> None:
    """Make a waiting game's next piece this one, a whole entry delay away."""
    game.supply.queue[:1] = [Dealt(game.config.shapes[letter], 0, False)]
    game.timer = game.conditions.entry

"""Why a person lost a try. Unlike the bot, they may not have tried what the speed made hard."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from fd.balance.causes import HIGH_START, WALL_COLUMNS, WALL_OUT_OF_REACH, Witness, empty_walls
from fd.bot.reachability import placements
from fd.engine import events
from fd.engine.game import Game
from fd.engine.shapes import WIDTH, Cell
from fd.replay.playback import Playback
from schemas.course import Course
from schemas.profile import Profile

# A piece that was steered this shortly before it locked by itself was still on its way.
_STILL_STEERING = 6


class _Steering(NamedTuple):
    """How a piece was steered before it locked. A direction is -1 for left, and 1 for right."""

    # The game as the wait for the piece began.
    before: Game
    cells: list[Cell]
    is_steered: bool
    # The directions in which it was pushed against the stack.
    stopped: set[int]
    # The direction in which it was still going as it locked by itself; 0 for none.
    overtaken: int


class PersonsWitness(Witness):
    """Blames the speed only if the inputs between two frames show it, or a wall was cut off."""

    def __init__(self, course: Course, playback: Playback, since: int, until: int) -> None:
        super().__init__(course, Profile())
        self._playback, self._since, self._until = playback, since, until

    @cached_property
    def _pieces(self) -> list[_Steering]:
        pieces: list[_Steering] = []
        before, stopped = self._playback.at(self._since), set[int]()
        direction = steered_at = 0
        for game in self._playback.frames(self._since + 1, self._until):
            piece, lock = game.piece, game.last_lock if game.events & events.LOCK else None
            if game.shift_direction and (piece or lock):
                direction = game.shift_direction * game.conditions.controls.shift_sign
                steered_at = game.frame
                if _is_stopped_by_the_stack(game, direction):
                    stopped.add(direction)
            if lock:
                ran_out = lock.cause in ("lock-delay", "contact")
                overtaken = direction * (ran_out and game.frame - steered_at < _STILL_STEERING)
                pieces.append(
                    _Steering(before, lock.piece.cells, direction != 0, stopped, overtaken)
                )
                stopped, direction = set(), 0
            if game.last_turn_end == game.frame:
                before = game.copy()
        return pieces

    def _why_topped_out(self, game: Game) -> str:
        cause = super()._why_topped_out(game)
        if cause in (HIGH_START, WALL_OUT_OF_REACH) or not self._pieces:
            return cause
        return cause if any(piece.is_steered for piece in self._pieces) else "did not steer"

    def _speed_kept_from(self, wall: int) -> bool:
        elsewhere = [
            piece
            for piece in self._pieces
            if wall in empty_walls(piece.before.board) and not _is_at(wall, piece.cells)
        ]
        if any(wall in (piece.overtaken, *piece.stopped) for piece in elsewhere):
            return True
        if not elsewhere:
            return False
        # A search is slow, so one piece stands for all. The last have no room whatever the speed.
        found = placements(elsewhere[(len(elsewhere) - 1) // 2].before)
        return found.complete and not any(_is_at(wall, place.cells) for place in found)

    def _was_hurried(self) -> bool:
        return any(piece.overtaken or piece.stopped for piece in self._pieces)


def _is_stopped_by_the_stack(game: Game, direction: int) -> bool:
    """Return whether a new press or auto-shift has failed to move the piece, short of the wall."""
    piece = game.piece
    if piece is None or game.events & events.SHIFT or 0 < game.shift_charge < game.conditions.das:
        return False
    step = direction * piece.shape.stride
    has_room = all(0 <= x + step < WIDTH for x, _ in piece.cells)
    return has_room and not game.board.fits(piece.form, piece.x + step, piece.y)


def _is_at(wall: int, cells: Iterable[Cell]) -> bool:
    return any(x in WALL_COLUMNS[wall] for x, _ in cells)

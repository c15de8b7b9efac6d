"""Where a piece might lock: a flood fill of bit masks, a row at a time from the top.

It lets the player take any time, so it finds every place in reach and perhaps some more. At gravity
0, and at 20G with time to spare, it finds few or none too many.
"""

from typing import Final

from fd.engine.game import Game
from fd.engine.integers import i64
from fd.engine.piece import Piece
from fd.engine.shapes import VISIBLE_ROWS
from fd.solver.core.poses import X_BITS, X_OFFSET, Kicks, Poses

_EVERY_PLACE: Final = (1 << X_BITS) - 1
_EVEN_PLACES: Final = _EVERY_PLACE // 3


class Landings:
    """The places at which a game's falling piece can come to rest.

    Each list has a mask of places for each row and pose, at `y * len(poses.all) + pose`. `moved`
    are those where the last move can be a shift or a fall, and `spun` a rotation.
    """

    def __init__(self, game: Game, piece: Piece, poses: Poses, is_entering: bool) -> None:
        conditions, board = game.conditions, game.board
        controls = conditions.controls
        self._poses = poses
        self._count: i64 = len(poses.all)
        self._stride = piece.shape.stride
        # After a kick under auto-shift, the shift of the same frame spoils the spin if it can.
        self._shift_follows_kick = controls.kick_needs_charge and conditions.arr == 1
        # At 20G a piece is on the stack whenever a frame begins.
        self._never_floats = (
            conditions.gravity_numerator >= VISIBLE_ROWS * conditions.gravity_denominator
            and board.stack_height <= VISIBLE_ROWS
            and not controls.roll_frames
        )
        self.top: i64 = min(piece.y, board.stack_height + poses.clearance)
        size = (self.top + 1) * self._count
        self._room = [0] * size
        self._turned = [0] * size
        self._left = [0] * size
        self.moved = [0] * size
        self.spun = [0] * size
        for y in range(self.top + 1):
            for number in range(self._count):
                self._room[y * self._count + number] = poses.all[number].room_in_row(board, y)

        self._start(piece, is_entering and controls.rotation)
        y = self.top
        while y >= 0:
            self._flood_row(y)
            y -= 1

    def _start(self, piece: Piece, turns_on_entry: bool) -> None:
        poses, first = self._poses, self.top * self._count
        one: i64 = 1
        place = one << (piece.x + X_OFFSET)
        own = first + poses.number_of(piece.shape, piece.rotation)
        if self.top < piece.y and not self._never_floats:
            # Above the stack, every column and pose can be had.
            columns = _EVERY_PLACE if self._stride == 1 else _EVEN_PLACES << (piece.x & 1)
            for index in range(first, first + self._count):
                if index == own or poses.all[0].kicks:
                    self.moved[index] = self._room[index] & columns
            return
        self.moved[own] = self._room[own] & place
        if piece.turned_last and self.top == piece.y:
            self.spun[own] = place
        if turns_on_entry:
            for direction in (1, -1):
                index = first + poses.number_of(piece.shape, piece.rotation + direction)
                self.moved[index] = self._room[index] & place

    def _flood_row(self, y: i64) -> None:
        count, first = self._count, y * self._count
        is_growing = True
        while is_growing:
            is_growing = False
            for number in range(count):
                fresh = self._shift(first + number) & ~self._left[first + number]
                if fresh:
                    self._left[first + number] |= fresh
                    is_growing = True
                    for kicks in self._poses.all[number].kicks:
                        self._turn(fresh, y, kicks)
        for index in range(first, first + count):
            moved: i64 = self.moved[index]
            below: i64 = self._room[index - count] if y else 0
            if y:
                turned: i64 = self._turned[index]
                self.moved[index - count] = (moved | turned) & below
            self.moved[index] = moved & ~below
            spun: i64 = self.spun[index]
            self.spun[index] = spun & ~below

    def _shift(self, index: i64) -> i64:
        """Add the places that shifts reach, and return those at which a frame can begin."""
        moved: i64 = self.moved[index]
        turned: i64 = self._turned[index]
        if not moved | turned:
            return 0
        room: i64 = self._room[index]
        staying = room
        if self._never_floats and index >= self._count:
            below: i64 = self._room[index - self._count]
            staying = room & ~below
        while True:
            start = moved & staying | turned
            grown = moved | (start << self._stride | start >> self._stride) & room
            if grown == moved:
                self.moved[index] = moved
                return (moved | turned) & staying
            moved = grown

    def _turn(self, places: i64, y: i64, kicks: Kicks) -> None:
        offsets = kicks.offsets
        at: i64 = 0
        while places and at < len(offsets):
            dx: i64 = offsets[at]
            dy: i64 = offsets[at + 1]
            at += 2
            if y + dy < 0:
                return
            index = (y + dy) * self._count + kicks.target
            room: i64 = self._room[index]
            kicked = _moved_by(places, dx) & room
            if kicked:
                places &= ~_moved_by(kicked, -dx)
                turned: i64 = self._turned[index]
                self._turned[index] = turned | kicked
                if kicks.side and self._shift_follows_kick:
                    kicked &= ~_moved_by(room, -kicks.side * self._stride)
                spun: i64 = self.spun[index]
                self.spun[index] = spun | kicked

    def places(self, index: i64) -> i64:
        """Return the places of one row and pose at which the piece can rest, by any last move."""
        below: i64 = self._room[index - self._count] if index >= self._count else 0
        moved: i64 = self.moved[index]
        turned: i64 = self._turned[index]
        spun: i64 = self.spun[index]
        return (moved | turned | spun) & ~below


def _moved_by(places: i64, dx: i64) -> i64:
    return places << dx if dx >= 0 else places >> -dx

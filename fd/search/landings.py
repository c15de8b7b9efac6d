"""Where a piece might lock: a flood fill of bit masks, a row at a time from the top.

It lets the player take any time, so it finds every place in reach and perhaps some more. At gravity
0, and at 20G with time to spare, it finds few or none too many.
"""

from typing import Final

from fd.engine.game import Game
from fd.engine.integers import i64
from fd.engine.piece import Piece
from fd.engine.shapes import VISIBLE_ROWS
from fd.search.poses import X_BITS, X_OFFSET, Kicks, Poses

_EVERY_PLACE: Final = (1 << X_BITS) - 1
_EVEN_PLACES: Final = _EVERY_PLACE // 3


class Landings:
    """The places at which a game's falling piece can come to rest.

    Each list has a mask of places for each row and pose, at `y * len(poses.all) + pose`. The flood
    runs only when a place is asked about that a straight drop does not settle. With `is_heavy`, the
    piece falls as at 20G, whatever the gravity.
    """

    def __init__(
        self, game: Game, piece: Piece, poses: Poses, is_entering: bool, is_heavy: bool = False
    ) -> None:
        conditions, board = game.conditions, game.board
        controls = conditions.controls
        self._piece = piece
        self._poses = poses
        self._count: i64 = len(poses.all)
        self._stride = piece.shape.stride
        self._turns_on_entry = is_entering and controls.rotation
        # After a kick under auto-shift, the shift of the same frame spoils the spin if it can.
        self._shift_follows_kick = controls.kick_needs_charge and conditions.arr == 1
        # At 20G a piece is on the stack whenever a frame begins.
        is_20g = conditions.gravity_numerator >= VISIBLE_ROWS * conditions.gravity_denominator
        self._never_floats = (
            (is_20g or is_heavy) and board.stack_height <= VISIBLE_ROWS and not controls.roll_frames
        )
        self.top: i64 = min(piece.y, board.stack_height + poses.clearance)
        # Above the stack, every column and pose can be had.
        self._is_free_above = self.top < piece.y and not self._never_floats
        self._drops_anywhere = self._is_free_above and controls.rotation and self._stride == 1
        self._room: list[int] = []
        for y in range(self.top + 1):
            for pose in poses.all:
                self._room.append(pose.room_in_row(board, y))
        # Reached by a shift or a fall; by a rotation; by one that can count as a spin; turned from.
        self._moved: list[int] = []
        self._turned: list[int] = []
        self._spun: list[int] = []
        self._tried: list[int] = []

    def resting(self, index: i64) -> i64:
        """Return the places of one row and pose at which the piece could rest, in reach or not."""
        room: i64 = self._room[index]
        below: i64 = self._room[index - self._count] if index >= self._count else 0
        return room & ~below

    def by_move(self, index: i64, bit: i64) -> bool:
        """Return whether the piece might reach a place with a shift or a fall as its last move."""
        if not self._moved and self._drops_anywhere and self._is_open_above(index, bit):
            return True
        self._flood()
        return _has(self._moved, index, bit)

    def by_spin(self, index: i64, bit: i64) -> bool:
        """Return whether the piece might reach a place with a rotation as its last move."""
        self._flood()
        return _has(self._spun, index, bit)

    def _is_open_above(self, index: i64, bit: i64) -> bool:
        while index < len(self._room):
            if not _has(self._room, index, bit):
                return False
            index += self._count
        return True

    def _flood(self) -> None:
        if self._moved:
            return
        self._moved = [0] * len(self._room)
        self._turned = self._moved.copy()
        self._spun = self._moved.copy()
        self._tried = self._moved.copy()
        self._start(self._piece)
        y = self.top
        while y >= 0:
            self._flood_row(y)
            y -= 1

    def _start(self, piece: Piece) -> None:
        poses, first = self._poses, self.top * self._count
        one: i64 = 1
        place = one << (piece.x + X_OFFSET)
        own = first + poses.number_of(piece.shape, piece.rotation)
        if self._is_free_above:
            columns = _EVERY_PLACE if self._stride == 1 else _EVEN_PLACES << (piece.x & 1)
            for index in range(first, first + self._count):
                if index == own or poses.all[0].kicks:
                    self._moved[index] = self._room[index] & columns
            return
        self._moved[own] = self._room[own] & place
        if piece.turned_last and self.top == piece.y:
            self._spun[own] = place
        if self._turns_on_entry:
            for direction in (1, -1):
                index = first + poses.number_of(piece.shape, piece.rotation + direction)
                self._moved[index] = self._room[index] & place

    def _flood_row(self, y: i64) -> None:
        count, first = self._count, y * self._count
        is_growing = True
        while is_growing:
            is_growing = False
            for number in range(count):
                fresh = self._shift(first + number) & ~self._tried[first + number]
                if fresh:
                    self._tried[first + number] |= fresh
                    is_growing = True
                    for kicks in self._poses.all[number].kicks:
                        self._turn(fresh, y, kicks)
        if y:
            for index in range(first, first + count):
                moved: i64 = self._moved[index]
                turned: i64 = self._turned[index]
                below: i64 = self._room[index - count]
                self._moved[index - count] = (moved | turned) & below

    def _shift(self, index: i64) -> i64:
        """Add the places that shifts reach, and return those at which a frame can begin."""
        moved: i64 = self._moved[index]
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
                self._moved[index] = moved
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
                spun: i64 = self._spun[index]
                self._spun[index] = spun | kicked


def _has(masks: list[int], index: i64, bit: i64) -> bool:
    mask: i64 = masks[index]
    return mask >> bit & 1 == 1


def _moved_by(places: i64, dx: i64) -> i64:
    return places << dx if dx >= 0 else places >> -dx

"""The forms that a falling piece can take, and the kicks that lead from each to the next."""

from functools import lru_cache
from typing import Final

from fd.engine.board import FULL_MASK, Board
from fd.engine.conditions import Conditions
from fd.engine.explanation import Situation
from fd.engine.gimmicks.pieces import Transform
from fd.engine.integers import i64
from fd.engine.piece import Piece
from fd.engine.rotation import kick_tests
from fd.engine.shapes import TETROMINOES, Shape

# A set of places in a row is a mask, with bit x + X_OFFSET for each: a box can pass the wall.
X_OFFSET: Final = 12
X_BITS: Final = 22
# By the side towards which auto-shift moves the piece.
_SITUATIONS: Final[dict[int, Situation]] = {0: "no-das", -1: "left-das", 1: "right-das"}
_DEEPEST_KICK: Final = 3


class Kicks:
    """A rotation from one pose to another while auto-shift pulls to a `side`, or to none.

    `offsets` are dx, dy, dx, dy, ... in the order tried, less those that share no cell.
    """

    def __init__(self, target: i64, side: i64, offsets: list[int]) -> None:
        self.target = target
        self.side = side
        self.offsets = offsets


class Pose:
    """A shape in one rotation."""

    def __init__(self, shape: Shape, rotation: int) -> None:
        self.shape = shape
        self.rotation = rotation
        self.form = form = shape.forms[rotation]
        self.kicks: list[Kicks] = []
        self._cells = [n for dx, dy in form.cells for n in (dx - form.left, dy)]

    def resting_piece(self, falling: Piece, x: i64, y: i64, spun: bool) -> Piece:
        """Return a copy of a piece that rests at a place in this pose, after a turn if `spun`."""
        piece = falling.copy()
        piece.shape = self.shape
        piece.rotation = self.rotation
        piece.form = self.form
        piece.x = x
        piece.y = piece.rest_y = y
        piece.turned_last = spun
        return piece

    def room_in_row(self, board: Board, y: i64) -> i64:
        """Return the places in a row at which it fits."""
        form = self.form
        if y + form.bottom < 0 or y + form.top >= board.height:
            return 0
        room: i64 = FULL_MASK >> (form.right - form.left)
        if y + form.bottom < board.ceiling:
            cells, masks = self._cells, board.masks
            index: i64 = 0
            while index < len(cells):
                dx: i64 = cells[index]
                dy: i64 = cells[index + 1]
                row: i64 = masks[y + dy]
                room &= ~(row >> dx)
                index += 2
        return room << (X_OFFSET - form.left)


class Poses:
    """Every pose of a piece that enters as `shape`, and can turn in these `directions`."""

    def __init__(
        self, shape: Shape, directions: tuple[int, ...], kicks: bool, transform: Transform | None
    ) -> None:
        self.all: list[Pose] = []
        self._numbers: dict[int, int] = {}
        # A transformed piece keeps its state's number, so states that look alike then differ.
        self._merges_states = transform is None
        for rotation in range(4):
            self._add(shape, rotation)
        # The list grows as the piece turns into other shapes.
        done = 0
        while done < len(self.all):
            for direction in directions:
                self._link(self.all[done], direction, kicks, transform)
            done += 1
        # With its box this far above the stack, no move or kick of a piece meets a block.
        self.clearance: i64 = max([-pose.form.bottom for pose in self.all])
        if transform is not None or TETROMINOES.get(shape.letter) is not shape:
            self.clearance += _DEEPEST_KICK * shape.stride

    def number_of(self, shape: Shape, rotation: i64) -> i64:
        """Return the index in `all` of a shape in a rotation."""
        return self._numbers[shape.code << 2 | rotation & 3]

    def _add(self, shape: Shape, rotation: int) -> int:
        period = shape.period if self._merges_states else 4
        if shape.code << 2 | rotation not in self._numbers:
            for alike in range(rotation % period, 4, period):
                self._numbers[shape.code << 2 | alike] = len(self.all)
            self.all.append(Pose(shape, rotation))
        return self.number_of(shape, rotation)

    def _link(self, pose: Pose, direction: int, kicks: bool, transform: Transform | None) -> None:
        shape = pose.shape if transform is None else transform.turned_shape(pose.shape, direction)
        target = self._add(shape, (pose.rotation + direction) & 3)
        form, stride = self.all[target].form, shape.stride
        for side, situation in _SITUATIONS.items():
            offsets = [
                n
                for columns, rows in (kick_tests(situation, direction) if kicks else [(0, 0)])
                if pose.form.shares_cell(form, columns * stride, rows * stride)
                for n in (columns * stride, rows * stride)
            ]
            # A kick that another situation makes too, and more freely, adds nothing.
            if not any(
                [
                    known.target == target and known.offsets == offsets and known.side in (0, side)
                    for known in pose.kicks
                ]
            ):
                pose.kicks.append(Kicks(target, side, offsets))


@lru_cache(maxsize=256)
def _poses(
    shape: Shape, directions: tuple[int, ...], kicks: bool, transform: Transform | None
) -> Poses:
    return Poses(shape, directions, kicks, transform)


def poses_of(piece: Piece, conditions: Conditions) -> Poses:
    """Return the poses that a piece can take under some conditions."""
    controls = conditions.controls
    directions: tuple[int, ...] = ()
    if controls.rotation:
        directions = (1, -1)
    elif controls.roll_frames:
        directions = (controls.roll_direction,)
    transform: Transform | None = None
    for behaviour in conditions.acting:
        if isinstance(behaviour, Transform):
            transform = behaviour
    return _poses(piece.shape, directions, controls.kicks, transform)

"""How good a stack is, and how good a placement.

The first eight features and their weights are those of Thiery and Scherrer's BCTS controller
(2009), times ten. The rest are for what it never met: high gravity, a low spawn and digging.
"""

from typing import Final

from fd.engine.board import FULL_MASK
from fd.engine.game import Game
from fd.engine.integers import i64
from fd.engine.shapes import Form

_LANDING_HEIGHT: Final = 126
_ERODED_CELLS: Final = 66
_ROW_TRANSITIONS: Final = 92
_COLUMN_TRANSITIONS: Final = 198
_HOLES: Final = 131
_WELL_DEPTH: Final = 105
_HOLE_DEPTH: Final = 16
_ROWS_WITH_HOLES: Final = 240
# With no floor kicks, a fast piece cannot climb: the stack must fall away from the middle.
_UPHILL: Final = 150
_DIGGING_HOLE_DEPTH: Final = 50
_SPAWN_CROWDED: Final = 700
_CROWDED_ROW: Final = 15

_SPAWN_COLUMNS: Final = 0b0001111000
_LEFT_COLUMNS: Final = 0b0000001111
_RIGHT_COLUMNS: Final = 0b1111100000
_BITS: Final = bytes([mask.bit_count() for mask in range(1 << 11)])
_ROW_EDGES: Final = bytes(
    [_BITS[((mask << 1 | 0x801) ^ (mask | 0x400)) & 0x7FF] for mask in range(1 << 10)]
)


class Evaluator:
    """The evaluation function for one board. A higher value is better."""

    def __init__(self, game: Game, slow_taps: bool, scale: i64) -> None:
        conditions = game.conditions
        self.masks = game.board.masks
        self.top = game.board.stack_height
        self.scale = scale
        # Slow taps meet the same trouble at a lower gravity.
        speed = conditions.gravity_numerator * (2 if slow_taps else 1)
        self.uphill: i64 = (
            _UPHILL
            * min(speed, 2 * conditions.gravity_denominator)
            // (2 * conditions.gravity_denominator)
        )
        self.hole_depth: i64 = _DIGGING_HOLE_DEPTH if game.level_config.goal.dig else _HOLE_DEPTH
        # Of the placement last evaluated: the rows that it fills, as bits.
        self.filled_rows = 0
        self.move_value = 0

    def stack_value(self) -> i64:
        """Return the value of the board as it stands."""
        return self._evaluate([], 0, 0)

    def placement_value(self, form: Form, x: i64, y: i64) -> i64:
        """Return the value of locking a form at a place, and set `filled_rows` and `move_value`.

        `move_value` is the part that is about the move, and not the stack that it leaves.
        """
        value = self._evaluate(form.masks, x + form.left, y + form.bottom)
        self.move_value -= _LANDING_HEIGHT * (y + form.bottom + y + form.top) // 2
        return value + self.move_value

    def _evaluate(self, piece: list[int], column: i64, bottom: i64) -> i64:
        masks, bits, scale = self.masks, _BITS, self.scale
        left_wall, right_wall = (1 << scale) - 1, FULL_MASK ^ FULL_MASK >> scale
        piece_top = bottom + len(piece)
        # From a native zero, so that mypyc keeps the whole loop in machine integers.
        zero: i64 = 0
        cost = lines = eroded = filled = zero
        # The columns with at least one, two and three blocks above; and wells that deep.
        above = cover = cover2 = cover3 = well = well2 = well3 = zero
        y = max(self.top, piece_top)
        while y > 0:
            y -= 1
            row: i64 = masks[y]
            if bottom <= y < piece_top:
                added = piece[y - bottom] << column
                row |= added
                if row == FULL_MASK:
                    eroded += bits[added]
            if row == FULL_MASK:
                lines += 1
                filled |= 1 << y
                continue
            # An empty row has two edges, at the walls, so only those beyond two count.
            cost += (
                _ROW_TRANSITIONS * (_ROW_EDGES[row] - 2) + _COLUMN_TRANSITIONS * bits[row ^ above]
            )
            holes = cover & ~row
            if holes:
                depth = bits[holes] + bits[holes & cover2] + bits[holes & cover3]
                cost += _ROWS_WITH_HOLES + _HOLES * bits[holes] + self.hole_depth * depth
            gaps = ~row & (row << scale | left_wall) & (row >> scale | right_wall) & FULL_MASK
            if gaps:
                cost += (
                    _WELL_DEPTH
                    * (bits[gaps] + bits[gaps & well] + bits[gaps & well2] + bits[gaps & well3])
                    // scale
                )
            well3, well2, well = gaps & well2, gaps & well, gaps
            cover3 |= cover2 & row
            cover2 |= cover & row
            cover |= row
            above = row
            if self.uphill:
                rising = (
                    cover & ~(cover >> 1) & _LEFT_COLUMNS | cover & ~(cover << 1) & _RIGHT_COLUMNS
                )
                cost += self.uphill * bits[rising]
            if y >= _CROWDED_ROW and cover & _SPAWN_COLUMNS:
                cost += _SPAWN_CROWDED * (y - _CROWDED_ROW + 1)
        self.filled_rows = filled
        self.move_value = _ERODED_CELLS * lines * eroded // (scale * scale)
        return -cost - _COLUMN_TRANSITIONS * bits[above ^ FULL_MASK]

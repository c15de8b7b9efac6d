"""How good a stack is, and how good a placement: a weighted sum of their features."""

from typing import Final

from fd.bot.core.aim import Aim, WantedRows
from fd.bot.core.outline import cells_up_to, outline_value, with_row
from fd.bot.core.setups import chain_links, pieces_to_all_clear, t_slot_value
from fd.engine.board import FULL_MASK
from fd.engine.cells import CASCADE_BLOCK, GEM, GREY, HARD_BLOCK, colour_of, lock_frame_of
from fd.engine.game import Game
from fd.engine.integers import i64
from fd.engine.piece import Piece
from fd.engine.shapes import VISIBLE_ROWS, WIDTH, Form

_SPAWN_COLUMNS: Final = 0b0001111000
_LEFT_COLUMNS: Final = 0b0000001111
_RIGHT_COLUMNS: Final = 0b1111100000
# A stack is crowded within this many rows of the field's top, or of a trigger's limit.
_SPAWN_ROOM: Final = 5
_LIMIT_ROOM: Final = 1
_MOST_COMBO_ROWS: Final = 6
_MOST_CHAIN_ROWS: Final = 4
_BITS: Final = bytes([mask.bit_count() for mask in range(1 << 11)])
_ROW_EDGES: Final = bytes(
    [_BITS[((mask << 1 | 0x801) ^ (mask | 0x400)) & 0x7FF] for mask in range(1 << 10)]
)


def wanted_rows(game: Game, kind: WantedRows) -> i64:
    """Return the rows of one kind, as bits."""
    if kind == "targets":
        return game.level_config.target_rows & ~game.mission.targets_cleared
    if kind in ("gems", "cascade"):
        return _rows_marked(game, GEM if kind == "gems" else CASCADE_BLOCK)
    rows: i64 = 0
    for y in range(0 if kind == "none" else game.board.stack_height):
        for cell in game.board.rows[y]:
            is_first = lock_frame_of(cell) <= game.level_began
            if cell and (is_first if kind == "first" else colour_of(cell) == chr(GREY)):
                rows |= 1 << y
                break
    return rows


def _rows_marked(game: Game, marks: i64) -> i64:
    rows: i64 = 0
    cell: i64
    for y in range(game.board.stack_height):
        for cell in game.board.rows[y]:
            if cell & marks:
                rows |= 1 << y
    return rows


class Evaluator:
    """The evaluation function for a game's board and its falling `piece`. Higher is better."""

    def __init__(self, game: Game, aim: Aim, piece: Piece) -> None:
        self._game = game
        self._aim = aim
        self._weights = weights = aim.weights
        self._masks = game.board.masks
        self._top: i64 = game.board.stack_height
        self._scale: i64 = piece.shape.scale
        self._is_marked = piece.dealt.cascade or piece.marks != 0
        self._has_cascade_block = piece.dealt.cascade
        self._wanted = wanted_rows(game, aim.wanted_rows)
        self._special_rows: i64 = -1
        self._full_rows: i64 = 0
        for y in game.board.full_rows():
            self._full_rows |= 1 << y
        is_limited = aim.ceiling < VISIBLE_ROWS
        self._crowded_row: i64 = aim.ceiling - (_LIMIT_ROOM if is_limited else _SPAWN_ROOM)
        self._crowded_columns: i64 = FULL_MASK if is_limited else _SPAWN_COLUMNS
        letter, held = piece.shape.letter, "" if game.hold is None else game.hold.kind
        self._wasted_t: i64 = weights.wasted_t if letter == "T" else 0
        self._wasted_i: i64 = weights.wasted_i if letter == "I" else 0
        self._holding: i64 = weights.holding_i if held == "I" else 0
        self._holding += weights.holding_t if held == "T" else 0
        # The placement being evaluated: its rows, and where their lower left corner is.
        self._piece: list[int] = []
        self._column: i64 = 0
        self._bottom: i64 = 0
        self._cascade_row: i64 = -1
        # Of the placement last evaluated: the rows that it fills, as bits.
        self.filled_rows: i64 = 0
        self.move_value: i64 = 0

    def stack_value(self) -> i64:
        """Return the value of the board as it stands."""
        self._piece = []
        self._cascade_row = -1
        self.filled_rows = self._full_rows
        return self._stack_value(self._top)

    def placement_value(self, form: Form, x: i64, y: i64, t_spin: bool = False) -> i64:
        """Return the value of locking a form at a place, and set `filled_rows` and `move_value`.

        `move_value` is the part that is about the move, and not the stack that it leaves.
        """
        weights = self._weights
        self._piece = form.masks
        self._column = x + form.left
        self._bottom = bottom = y + form.bottom
        self._cascade_row = y + form.centre[1] if self._has_cascade_block else -1
        filled = self._full_rows
        lines: i64 = 0
        eroded: i64 = 0
        for row in range(bottom, y + form.top + 1):
            if self._row(row) == FULL_MASK:
                own: i64 = form.masks[row - bottom]
                filled |= 1 << row
                lines += 1
                eroded += _BITS[own]
        self.filled_rows = filled
        value = weights.landing_height * (bottom + y + form.top) // 2
        streak: i64 = self._game.clear_streak
        if lines:
            clear: i64 = weights.clears[min(lines, 4)]
            value += clear + weights.combo_kept * streak
            value += weights.eroded_cells * lines * eroded // (self._scale * self._scale)
        else:
            value += weights.combo_broken * streak
        value += weights.t_spin_lines * lines if t_spin and lines else self._wasted_t
        self.move_value = value if lines >= 4 else value + self._wasted_i
        return self.move_value + self._stack_value(max(self._top, y + form.top + 1))

    def needs_engine(self) -> bool:
        """Return whether the last placement's clear may do more than the masks foretell."""
        return self.filled_rows != 0 and (self._aim.tries_clears or self.clears_special_block())

    def clears_special_block(self) -> bool:
        """Return whether the last placement may fill the row of a hard or cascade block."""
        if not self.filled_rows:
            return False
        if self._is_marked:
            return True
        if self._special_rows < 0:
            self._special_rows = _rows_marked(self._game, CASCADE_BLOCK | HARD_BLOCK)
        return self.filled_rows & self._special_rows != 0

    def _row(self, y: i64) -> i64:
        row: i64 = self._masks[y]
        index = y - self._bottom
        if 0 <= index < len(self._piece):
            own: i64 = self._piece[index]
            row |= own << self._column
        return row

    def _stack_value(self, top: i64) -> i64:
        weights, bits, scale, filled = self._weights, _BITS, self._scale, self.filled_rows
        left_wall, right_wall = (1 << scale) - 1, FULL_MASK ^ FULL_MASK >> scale
        # From a native zero, so that mypyc keeps the whole loop in machine integers.
        zero: i64 = 0
        value = outline = height = blocks = slot = ready = combo_rows = chain_rows = zero
        # The two rows above; the columns with one, two and three blocks above; wells that deep.
        above = above2 = cover = cover2 = cover3 = well = well2 = well3 = zero
        top_hole = zero - 1
        y = top
        while y > 0:
            y -= 1
            if filled >> y & 1:
                continue
            row = self._row(y)
            count: i64 = bits[row]
            # An empty row has two edges, at the walls, so only those beyond two count.
            value += weights.row_transitions * (_ROW_EDGES[row] - 2)
            value += weights.column_transitions * bits[row ^ above]
            holes = cover & ~row
            if holes:
                depth = bits[holes] + bits[holes & cover2] + bits[holes & cover3]
                value += weights.rows_with_holes + weights.holes * bits[holes]
                value += weights.hole_depth * depth
                value += weights.shafts * bits[holes & ~above]
                beside_open = ~(cover | row) & FULL_MASK
                value += weights.overhangs * bits[holes & (beside_open << 1 | beside_open >> 1)]
                top_hole = max(top_hole, y)
                chain_rows += i64(count == WIDTH - 1)
            elif count == WIDTH - 1:
                ready += 1
            elif weights.reads_lacking and count >= WIDTH - 4 and combo_rows < _MOST_COMBO_ROWS:
                lacking: i64 = weights.lacking[WIDTH - count]
                value += lacking
                combo_rows += 1
            gaps = ~row & (row << scale | left_wall) & (row >> scale | right_wall) & FULL_MASK
            if gaps:
                depth = bits[gaps] + bits[gaps & well] + bits[gaps & well2] + bits[gaps & well3]
                value += weights.well_depth * depth // scale
            well3, well2, well = gaps & well2, gaps & well, gaps
            if weights.reads_slots:
                slot = max(slot, t_slot_value(above2, above, row, cover, weights))
            cover3 |= cover2 & row
            cover2 |= cover & row
            cover |= row
            above2, above = above, row
            if weights.uphill:
                rising = (
                    cover & ~(cover >> 1) & _LEFT_COLUMNS | cover & ~(cover << 1) & _RIGHT_COLUMNS
                )
                value += weights.uphill * bits[rising]
            if y >= self._crowded_row and cover & self._crowded_columns:
                value += weights.crowded * (y - self._crowded_row + 1)
            outline = with_row(outline, cover)
            height += 1
            blocks += count

        value += weights.column_transitions * bits[above ^ FULL_MASK] + slot + self._holding
        value += weights.chain_rows * min(chain_rows, _MOST_CHAIN_ROWS)
        if weights.reads_outline:
            value += outline_value(outline, height, weights)
            value += weights.ready_rows * min(ready, 4) + (weights.four_ready if ready >= 4 else 0)
        if top_hole >= 0 and weights.hole_work:
            value += weights.hole_work * self._work_above(top_hole, top)
        if weights.pieces_to_all_clear and blocks:
            value += weights.pieces_to_all_clear * pieces_to_all_clear(blocks, height)
        if self._wanted & ~filled:
            value += self._wanted_value(self._wanted & ~filled, top, outline)
        if weights.chain_links:
            value += weights.chain_links * self._links(top)
        return value

    def _work_above(self, y: i64, top: i64) -> i64:
        """Return the empty cells of the rows that must go before those of row `y` are open."""
        buried = self._row(y) ^ FULL_MASK
        work: i64 = 0
        for higher in range(y + 1, top):
            row = self._row(higher)
            if row & buried:
                work += WIDTH - _BITS[row]
                buried |= row ^ FULL_MASK
        return work

    def _wanted_value(self, wanted: i64, top: i64, outline: i64) -> i64:
        gaps: i64 = 0
        nearest: i64 = -1
        y: i64 = 0
        while wanted >> y:
            if wanted >> y & 1:
                gaps += WIDTH - _BITS[self._row(y)]
                if y < top or nearest < 0:
                    nearest = y
            y += 1
        work = self._work_above(nearest, top) + cells_up_to(outline, nearest)
        return self._weights.wanted_gaps * gaps + self._weights.wanted_work * work

    def _links(self, top: i64) -> i64:
        y = self._cascade_row
        if self._wanted and self._aim.wanted_rows == "cascade":
            y = 0
            while self._wanted >> (y + 1):
                y += 1
        if y < 0 or self.filled_rows:
            return 0
        return chain_links([self._row(each) for each in range(top)], y)

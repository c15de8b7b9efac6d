"""The settled blocks. Row 0 is the floor, and everything outside the board is solid."""

from typing import Final

from fd.engine.cells import HARD_BLOCK, cell_from_symbol, symbol_of
from fd.engine.integers import i64
from fd.engine.shapes import WIDTH, Form

FULL_MASK: Final = (1 << WIDTH) - 1
EMPTY_ROW: Final = [0] * WIDTH


class Board:
    """Cells for drawing, and one bit mask a row for collisions.

    A row's list is replaced, never changed, so copies of a board share their rows.
    """

    def __init__(self, rows: list[list[int]], masks: list[int], ceiling: i64) -> None:
        self.rows = rows
        self.masks = masks
        self.height = len(rows)
        # No row from here up has a block, so searches can start here.
        self.ceiling = ceiling

    def copy(self) -> "Board":
        return Board(self.rows.copy(), self.masks.copy(), self.ceiling)

    def fits(self, form: Form, x: i64, y: i64) -> bool:
        column = x + form.left
        row = y + form.bottom
        if column < 0 or row < 0 or x + form.right >= WIDTH or y + form.top >= self.height:
            return False
        if row >= self.ceiling:
            return True
        masks = self.masks
        mask: i64
        for mask in form.masks:
            if masks[row] & mask << column:
                return False
            row += 1
        return True

    def rest_y(self, form: Form, x: i64, y: i64) -> i64:
        """The y at which a form that fits at (x, y) stops falling."""
        masks = self.masks
        column = x + form.left
        drop = y + form.bottom
        start = drop
        for mask in form.masks:
            shifted = mask << column
            row = min(start, self.ceiling) - 1
            lowest = start - drop
            while row >= lowest and not masks[row] & shifted:
                row -= 1
            drop = min(drop, start - 1 - row)
            start += 1
        return y - drop

    def is_inside(self, x: i64, y: i64) -> bool:
        return 0 <= x < WIDTH and 0 <= y < self.height

    def is_solid(self, x: i64, y: i64) -> bool:
        return not self.is_inside(x, y) or bool(self.masks[y] >> x & 1)

    def put(self, x: i64, y: i64, cell: int) -> None:
        row = self.rows[y].copy()
        row[x] = cell
        self.rows[y] = row
        mask: i64 = self.masks[y]
        self.masks[y] = mask | 1 << x if cell else mask & ~(1 << x)
        self.ceiling = max(self.ceiling, y + 1)

    def put_form(self, form: Form, x: i64, y: i64, cell: int) -> None:
        left = x + form.left
        y += form.bottom
        for cells in form.masks:
            added: i64 = cells << left
            row = self.rows[y].copy()
            for column in range(left, x + form.right + 1):
                if added >> column & 1:
                    row[column] = cell
            self.rows[y] = row
            self.masks[y] = self.masks[y] | added
            y += 1
        self.ceiling = max(self.ceiling, y)

    def set_row(self, y: i64, row: list[int]) -> None:
        mask: i64 = 0
        for x in range(WIDTH):
            if row[x]:
                mask |= 1 << x
        self.rows[y] = row
        self.masks[y] = mask
        self.ceiling = max(self.ceiling, y + 1)

    def full_rows(self) -> list[int]:
        masks = self.masks
        return [y for y in range(self.ceiling) if masks[y] == FULL_MASK]

    def clear_row(self, y: i64) -> None:
        """Empty a row, but for its hard blocks, which become ordinary ones."""
        self.set_row(y, [cell ^ HARD_BLOCK if cell & HARD_BLOCK else 0 for cell in self.rows[y]])

    def remove_row(self, y: i64) -> None:
        self.rows.pop(y)
        self.masks.pop(y)
        self.rows.append(EMPTY_ROW)
        self.masks.append(0)
        self.ceiling -= 1

    def push_up(self, row: list[int]) -> bool:
        """Add a bottom row. False, with nothing changed, if a cell would leave the top."""
        if self.masks[-1]:
            return False
        self.rows.pop()
        self.masks.pop()
        self.rows.insert(0, EMPTY_ROW)
        self.masks.insert(0, 0)
        self.ceiling = min(self.height, self.ceiling + 1)
        self.set_row(0, row)
        return True

    def resized(self, height: i64) -> "Board":
        rows, masks = self.rows + [EMPTY_ROW] * height, self.masks + [0] * height
        return Board(rows[:height], masks[:height], min(height, self.ceiling))

    @property
    def stack_height(self) -> i64:
        height = self.ceiling
        while height and not self.masks[height - 1]:
            height -= 1
        return height

    def column_height(self, x: i64) -> i64:
        """Return the number of rows up to a column's highest block; 0 outside the board."""
        height = self.ceiling if 0 <= x < WIDTH else 0
        while height and not self.masks[height - 1] >> x & 1:
            height -= 1
        return height

    def text_rows(self) -> list[str]:
        """Top to bottom as in a course file, without the empty rows above the stack."""
        return [
            "".join([symbol_of(cell) for cell in self.rows[y]])
            for y in range(self.stack_height - 1, -1, -1)
        ]


def board_from_text(text_rows: list[str], height: i64, frame: i64 = 0) -> Board:
    """Rows from top to bottom, resting on the floor, as if they had locked on `frame`."""
    board = Board([EMPTY_ROW] * height, [0] * height, 0)
    for y, text in enumerate(text_rows[::-1]):
        board.set_row(y, [cell_from_symbol(symbol, frame) for symbol in text])
    return board

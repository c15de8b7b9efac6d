"""What a stack's outline alone says about the places that a piece might reach."""

from fd.engine.board import FULL_MASK, Board
from fd.engine.integers import i64
from fd.engine.shapes import Form, Shape


def highest_overhang(board: Board) -> i64:
    """Return the highest row with a covered cell that is open at its side; -1 if none."""
    cover = 0
    for y in range(board.ceiling - 1, -1, -1):
        row = board.masks[y]
        open_cells = (cover | row) ^ FULL_MASK
        if cover & ~row & (open_cells << 1 | open_cells >> 1):
            return y
        cover |= row
    return -1


def resting_places(board: Board, shape: Shape) -> list[tuple[int, int, int]]:
    """Return each (rotation, x, y) where a shape could rest, in reach or not.

    Sealed holes are left out.
    """
    open_cells = _open_cells(board)
    places = []
    for rotation in range(shape.period):
        form = shape.forms[rotation]
        fits_below = 0
        for bottom in range(min(len(open_cells), board.height - len(form.masks)) + 1):
            fits = _columns_with_room(form, open_cells, bottom)
            resting, column = fits & ~fits_below, 0
            while resting:
                if resting & 1:
                    places.append((rotation, column - form.left, bottom - form.bottom))
                resting >>= 1
                column += 1
            fits_below = fits
    return places


def _open_cells(board: Board) -> list[int]:
    """Return the empty cells that are not sealed in, as row masks up to the stack's top."""
    top = board.stack_height
    open_cells = [0] * top
    growing = True
    while growing:
        growing = False
        above = FULL_MASK
        for y in range(top - 1, -1, -1):
            empty = board.masks[y] ^ FULL_MASK
            row = open_cells[y]
            joined = (above | row | (open_cells[y - 1] if y else 0)) & empty
            while joined != row:
                growing = True
                row = joined
                joined = (row | row << 1 | row >> 1) & empty
            open_cells[y] = above = row
    return open_cells


def _columns_with_room(form: Form, open_cells: list[int], bottom: i64) -> i64:
    """Return a bit for each column in which the form's left edge can be."""
    fits = FULL_MASK >> (form.right - form.left)
    for dx, dy in form.cells:
        y = bottom + dy - form.bottom
        if y < len(open_cells):
            fits &= open_cells[y] >> (dx - form.left)
    return fits

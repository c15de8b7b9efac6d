"""What a stack's outline alone says about the places that a piece might reach."""

from fd.engine.board import FULL_MASK, Board
from fd.engine.integers import i64
from fd.engine.shapes import Form, Shape


def highest_overhang(board: Board) -> i64:
    """The highest row with a covered cell that is open at its side; -1 if there is none."""
    cover = 0
    for y in range(board.ceiling - 1, -1, -1):
        row = board.masks[y]
        open_cells = (cover | row) ^ FULL_MASK
        if cover & ~row & (open_cells << 1 | open_cells >> 1):
            return y
        cover |= row
    return -1


def resting_places(board: Board, shape: Shape) -> list[tuple[int, int, int]]:
    """Each (rotation, x, y) where the shape could lie, reachable or not, but for sealed holes."""
    air = _air(board)
    places = []
    for rotation in range(shape.period):
        form = shape.forms[rotation]
        fits_below = 0
        for bottom in range(min(len(air), board.height - len(form.masks)) + 1):
            fits = _columns_with_room(form, air, bottom)
            resting, column = fits & ~fits_below, 0
            while resting:
                if resting & 1:
                    places.append((rotation, column - form.left, bottom - form.bottom))
                resting >>= 1
                column += 1
            fits_below = fits
    return places


def _air(board: Board) -> list[int]:
    """The empty cells that are joined to the sky, as row masks up to the top of the stack."""
    top = board.stack_height
    air = [0] * top
    growing = True
    while growing:
        growing = False
        above = FULL_MASK
        for y in range(top - 1, -1, -1):
            empty = board.masks[y] ^ FULL_MASK
            row = air[y]
            joined = (above | row | (air[y - 1] if y else 0)) & empty
            while joined != row:
                growing = True
                row = joined
                joined = (row | row << 1 | row >> 1) & empty
            air[y] = above = row
    return air


def _columns_with_room(form: Form, air: list[int], bottom: i64) -> i64:
    """A bit for each column in which the form's left edge can be."""
    fits = FULL_MASK >> (form.right - form.left)
    for dx, dy in form.cells:
        y = bottom + dy - form.bottom
        if y < len(air):
            fits &= air[y] >> (dx - form.left)
    return fits

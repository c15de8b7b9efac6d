"""Piece shapes as data. No rule looks at a shape's name, except that only a T can T-spin."""

from typing import Final

Cell = tuple[int, int]


class Form:
    """One rotation state. Cells are (dx, dy) from the box's top left corner, so dy <= 0."""

    def __init__(self, cells: list[Cell]) -> None:
        self.cells = sorted(cells)
        self.left = min([dx for dx, _ in cells])
        self.right = max([dx for dx, _ in cells])
        self.bottom = min([dy for _, dy in cells])
        self.top = max([dy for _, dy in cells])
        # One bit mask a row, lowest row first, with bit 0 at the form's leftmost column.
        masks = [0] * (self.top - self.bottom + 1)
        for dx, dy in cells:
            masks[dy - self.bottom] |= 1 << (dx - self.left)
        self.masks = masks
        self.centre = _nearest_to_mean(cells)

    def shares_cell(self, other: "Form", dx: int, dy: int) -> bool:
        """Whether `other`, with its box moved by (dx, dy), covers a cell of this form."""
        columns = other.left + dx - self.left
        row = other.bottom + dy - self.bottom
        for mask in other.masks:
            if 0 <= row < len(self.masks):
                moved = mask << columns if columns >= 0 else mask >> -columns
                if self.masks[row] & moved:
                    return True
            row += 1
        return False


def _nearest_to_mean(cells: list[Cell]) -> Cell:
    """Ties go to the highest cell, then the leftmost."""
    count = len(cells)
    sum_x = sum([dx for dx, _ in cells])
    sum_y = sum([dy for _, dy in cells])
    ranked = [((dx * count - sum_x) ** 2 + (dy * count - sum_y) ** 2, -dy, dx) for dx, dy in cells]
    _, depth, column = min(ranked)
    return column, -depth


class Shape:
    """A piece's four forms, and where its box's top left corner appears."""

    def __init__(
        self, letter: str, forms: list[Form], spawn_x: int, spawn_y: int, scale: int = 1
    ) -> None:
        self.letter = letter
        self.forms = forms
        self.spawn_x = spawn_x
        self.spawn_y = spawn_y
        self.scale = scale


def doubled(shape: Shape) -> Shape:
    """Every cell made four, grown about the middle of the field and the top visible row."""
    forms = [
        Form([(2 * dx + i, 2 * dy - j) for dx, dy in form.cells for i in (0, 1) for j in (0, 1)])
        for form in shape.forms
    ]
    return Shape(shape.letter, forms, 2 * shape.spawn_x - 5, 2 * shape.spawn_y - 19, scale=2)


# Sega Rotation: (column, row) digits in a 4x4 box. Shorter lists repeat to make four states.
_SEGA_STATES: Final = {
    "I": ["01 11 21 31", "20 21 22 23"],
    "J": ["01 11 21 22", "10 11 02 12", "01 02 12 22", "10 20 11 12"],
    "L": ["01 11 21 02", "00 10 11 12", "21 02 12 22", "10 11 12 22"],
    "O": ["11 21 12 22"],
    "S": ["11 21 02 12", "00 01 11 12"],
    "T": ["01 11 21 12", "10 01 11 12", "11 02 12 22", "10 11 21 12"],
    "Z": ["01 11 12 22", "20 11 21 12"],
}


def _sega_shape(letter: str) -> Shape:
    forms = [
        Form([(int(pair[0]), -int(pair[1])) for pair in state.split()])
        for state in _SEGA_STATES[letter]
    ]
    return Shape(letter, forms * (4 // len(forms)), 3, 20)


TETROMINOES: Final = {letter: _sega_shape(letter) for letter in _SEGA_STATES}

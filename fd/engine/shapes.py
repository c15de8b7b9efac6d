"""Piece shapes as data. No rule looks at a shape's name, except that only a T can T-spin."""

from typing import Final

from fd.engine.integers import i64

Cell = tuple[int, int]

WIDTH: Final = 10
VISIBLE_ROWS: Final = 20
_TOP_VISIBLE_ROW: Final = VISIBLE_ROWS - 1
_HIGHEST_SPAWN_ROW: Final = VISIBLE_ROWS + 1


class Form:
    """One rotation state. Cells are (dx, dy) from the box's top left corner, so dy <= 0."""

    def __init__(self, cells: list[Cell]) -> None:
        self.cells = sorted(cells)
        self.left: i64 = min([dx for dx, _ in cells])
        self.right: i64 = max([dx for dx, _ in cells])
        self.bottom: i64 = min([dy for _, dy in cells])
        self.top: i64 = max([dy for _, dy in cells])
        # One bit mask a row, lowest row first, with bit 0 at the form's leftmost column.
        masks = [0] * (self.top - self.bottom + 1)
        for dx, dy in cells:
            masks[dy - self.bottom] |= 1 << (dx - self.left)
        self.masks = masks
        self.centre = _nearest_to_mean(cells)

    def shares_cell(self, other: "Form", dx: i64, dy: i64) -> bool:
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

    def __init__(self, letter: str, forms: list[Form], spawn_x: int, spawn_y: int) -> None:
        self.letter = letter
        self.code: i64 = ord(letter)
        self.forms = forms
        # After this many turns it is in the same form again.
        self.period: i64 = next(n for n in (1, 2, 4) if forms[n % 4].cells == forms[0].cells)
        self.spawn_x = spawn_x
        # No state may reach above the two hidden rows that every field has.
        self.spawn_y = min(spawn_y, _HIGHEST_SPAWN_ROW - max([form.top for form in forms]))
        # Its cells' size, and the columns that one shift moves it.
        self.scale: i64 = 1
        self.stride: i64 = 1
        self._big: dict[int, Shape] = {}

    def big(self, stride: int) -> "Shape":
        """With every cell doubled; itself, if it would then be wider than the field."""
        if stride not in self._big:
            self._big[stride] = self._doubled(stride)
        return self._big[stride]

    def _doubled(self, stride: int) -> "Shape":
        forms = [
            Form([(2 * x + i, 2 * y - j) for x, y in form.cells for i in (0, 1) for j in (0, 1)])
            for form in self.forms
        ]
        left = min([form.left for form in forms])
        right = max([form.right for form in forms])
        if right - left >= WIDTH:
            return self
        # Grown about the middle of the field and the top visible row.
        spawn_x = min(max(2 * self.spawn_x - 6 + stride, -left), WIDTH - 1 - right)
        shape = Shape(self.letter, forms, spawn_x, 2 * self.spawn_y - _TOP_VISIBLE_ROW)
        shape.scale = 2
        shape.stride = stride
        return shape


def own_shape(letter: str, cells: list[Cell]) -> Shape:
    """From (column, row) cells that touch column 0 and row 0. It turns in the square around it."""
    width = max([column for column, _ in cells]) + 1
    height = max([row for _, row in cells]) + 1
    size = max(width, height)
    cells = [(column + (size - width) // 2, row + (size - height) // 2) for column, row in cells]
    forms = []
    for _ in range(4):
        forms.append(Form([(column, -row) for column, row in cells]))
        cells = [(size - 1 - row, column) for column, row in cells]
    return Shape(letter, forms, (WIDTH - size) // 2, _TOP_VISIBLE_ROW - forms[0].top)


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

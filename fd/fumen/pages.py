"""A fumen's page, and what locking it does to the field."""

import re
from dataclasses import dataclass

from fd.engine.shapes import WIDTH, Cell

ROWS = 23
# The field from the top left, and below it the row of garbage that is waiting to rise.
CELLS = (ROWS + 1) * WIDTH
SYMBOLS = ".ILOZTJSX"
EMPTY_FIELD = "." * CELLS

_FLAT_AND_UPRIGHT = {
    "I": ("-10 00 10 20", "01 00 0-1 0-2"),
    "O": ("00 10 0-1 1-1",) * 2,
    "S": ("-1-1 0-1 00 10", "-11 -10 00 0-1"),
    "Z": ("-10 00 0-1 1-1", "11 10 00 0-1"),
}
_POINTING_UP = {"T": (0, 1), "L": (1, 1), "J": (-1, 1)}


def _offsets(kind: str, rotation: int) -> list[Cell]:
    """Return a piece's cells around its centre.

    Fumen's rotations are 0 upside down, 1 right, 2 as spawned and 3 left.
    """
    if kind in _POINTING_UP:
        cells = [(-1, 0), (0, 0), (1, 0), _POINTING_UP[kind]]
        for _ in range((2 - rotation) % 4):
            cells = [(y, -x) for x, y in cells]
        return cells
    pairs = re.findall(r"(-?\d)(-?\d)", _FLAT_AND_UPRIGHT[kind][rotation % 2])
    return [(int(x), int(y)) for x, y in pairs]


_OFFSETS = {
    (kind, turn): sorted(_offsets(kind, turn)) for kind in SYMBOLS[1:-1] for turn in range(4)
}


@dataclass(frozen=True)
class Operation:
    """A piece on a page, by fumen's own rotation and centre."""

    kind: str
    rotation: int
    x: int
    y: int

    @classmethod
    def covering(cls, kind: str, cells: list[Cell]) -> "Operation | None":
        """Return the operation that puts a piece on these cells; None if fumen has none."""
        cells = sorted(cells)
        for rotation in (2, 1, 0, 3) if kind in SYMBOLS[1:-1] else ():
            dx, dy = _OFFSETS[kind, rotation][0]
            operation = cls(kind, rotation, cells[0][0] - dx, cells[0][1] - dy)
            if operation.cells == cells and operation.is_inside:
                return operation
        return None

    @property
    def cells(self) -> list[Cell]:
        return [(self.x + dx, self.y + dy) for dx, dy in _OFFSETS[self.kind, self.rotation]]

    @property
    def is_inside(self) -> bool:
        return all(0 <= x < WIDTH and 0 <= y < ROWS for x, y in self.cells)


@dataclass(frozen=True)
class Page:
    """One page of a fumen: a field, a piece, a comment, and how the next field follows."""

    field: str = EMPTY_FIELD
    piece: Operation | None = None
    comment: str = ""
    lock: bool = True
    rise: bool = False
    mirror: bool = False

    @property
    def board(self) -> list[str]:
        """The rows as in a trace: from the top of the stack to the floor, without the piece."""
        rows = _rows(self.field)[:ROWS]
        return rows[next((index for index, row in enumerate(rows) if row.strip(".")), ROWS) :]

    @property
    def next_field(self) -> str:
        """The field that the next page inherits, after the lock, clears, rise and mirror."""
        if not self.lock:
            return self.field
        *rows, garbage = _rows(
            painted(self.field, self.piece.cells, self.piece.kind) if self.piece else self.field
        )
        rows = [row for row in rows if "." in row]
        if self.rise:
            rows, garbage = [*rows, garbage][-ROWS:], "." * WIDTH
        if self.mirror:
            rows = [row[::-1] for row in rows]
        return ("".join(rows) + garbage).rjust(CELLS, ".")


def painted(field: str, cells: list[Cell], symbol: str) -> str:
    """Return a field with these cells set to a symbol. Those above it are left out."""
    symbols = list(field)
    for x, y in cells:
        if y < ROWS:
            symbols[(ROWS - 1 - y) * WIDTH + x] = symbol
    return "".join(symbols)


def _rows(field: str) -> list[str]:
    return [field[start : start + WIDTH] for start in range(0, CELLS, WIDTH)]

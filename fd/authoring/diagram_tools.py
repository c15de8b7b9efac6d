"""A diagram as cells, and what the painter's tools do to it."""

from collections.abc import Iterable
from dataclasses import dataclass

Cell = tuple[int, int]
EMPTY = "."


@dataclass(frozen=True)
class Sketch:
    """A diagram that is being drawn. Each edit returns a new sketch.

    (0, 0) is the bottom left. Only filled cells are listed.
    """

    width: int
    height: int
    cells: dict[Cell, str]

    @classmethod
    def from_text(cls, text: str, width: int, height: int) -> "Sketch":
        """Return the sketch of a diagram's text, taller than `height` if the text is."""
        rows = enumerate(reversed(text.split()))
        cells = {(x, y): s for y, row in rows for x, s in enumerate(row) if s != EMPTY}
        return cls(width, max([height, *(y + 1 for _, y in cells)]), cells)

    @property
    def text(self) -> str:
        """The diagram's rows, from the highest filled one down."""
        top = max((y for _, y in self.cells), default=-1)
        rows = (("".join(self.at((x, y)) for x in range(self.width))) for y in range(top, -1, -1))
        return "\n".join(rows)

    def at(self, cell: Cell) -> str:
        """Return the symbol in a cell."""
        return self.cells.get(cell, EMPTY)

    def holds(self, cell: Cell) -> bool:
        """Return whether a cell is inside the sketch."""
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def painted(self, cells: Iterable[Cell], symbol: str) -> "Sketch":
        """Return a copy with these cells set to a symbol."""
        return self._with(self.cells | dict.fromkeys(cells, symbol))

    def emptied(self) -> "Sketch":
        """Return a blank sketch of the same size."""
        return self._with({})

    def mirrored(self) -> "Sketch":
        """Return a copy with left and right swapped."""
        return self._with({(self.width - 1 - x, y): s for (x, y), s in self.cells.items()})

    def shifted(self, dx: int, dy: int) -> "Sketch":
        """Return a copy moved by some cells.

        Columns wrap around. Rows that leave at the top or the bottom are lost.
        """
        return self._with({((x + dx) % self.width, y + dy): s for (x, y), s in self.cells.items()})

    def region(self, start: Cell) -> set[Cell]:
        """The like cells joined to `start`. Empty space fills as water would: no higher."""
        symbol = self.at(start)
        top = start[1] if symbol == EMPTY else self.height
        found, waiting = set(), [start]
        while waiting:
            x, y = cell = waiting.pop()
            if cell not in found and self.holds(cell) and y <= top and self.at(cell) == symbol:
                found.add(cell)
                waiting += [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        return found

    def _with(self, cells: dict[Cell, str]) -> "Sketch":
        kept = {cell: s for cell, s in cells.items() if s != EMPTY and self.holds(cell)}
        return Sketch(self.width, self.height, kept)


def line(start: Cell, end: Cell) -> list[Cell]:
    """Return the cells of a straight line, with both its ends."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    return [
        (start[0] + round(dx * n / steps), start[1] + round(dy * n / steps))
        for n in range(steps + 1)
    ]


def rectangle(corner: Cell, opposite: Cell) -> list[Cell]:
    """Return the cells of a filled rectangle, given two opposite corners."""
    (left, right), (bottom, top) = (
        sorted((corner[0], opposite[0])),
        sorted((corner[1], opposite[1])),
    )
    return [(x, y) for x in range(left, right + 1) for y in range(bottom, top + 1)]

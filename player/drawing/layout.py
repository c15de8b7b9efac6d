"""Where the parts of a scene go. All in device pixels, so that cells are crisp at any scale."""

from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QPointF, QRect

from fd.engine.shapes import VISIBLE_ROWS, WIDTH

_SIDE_CELLS = 5.6
_ABOVE_CELLS = 0.5
_GAUGE_CELLS = 1.3
_TOUCH_ROWS = 3.5
_TOUCH_COLUMNS = 5


@dataclass(frozen=True)
class Layout:
    """The geometry of a scene in a picture of a given size."""

    width: int
    height: int
    # Hold, previews and figures beside the field.
    sides: bool = True
    # Rows shown above the visible ones.
    extra_rows: int = 0
    # Room for touch buttons.
    touch: bool = False

    @cached_property
    def _cells_down(self) -> float:
        below = _GAUGE_CELLS if self.sides else _ABOVE_CELLS
        return _ABOVE_CELLS + self.extra_rows + VISIBLE_ROWS + below + _TOUCH_ROWS * self.touch

    @cached_property
    def _cells_across(self) -> float:
        return WIDTH + (2 * _SIDE_CELLS if self.sides else 1) + 2 * _TOUCH_COLUMNS * self.touch

    @cached_property
    def cell(self) -> int:
        return max(2, int(min(self.width / self._cells_across, self.height / self._cells_down)))

    @property
    def side_margin(self) -> float:
        """The width on either side in which nothing is drawn."""
        return max(0, (self.width - (self._cells_across + 1) * self.cell) / 2)

    @cached_property
    def field(self) -> QRect:
        """The twenty visible rows."""
        cell = self.cell
        top = (self.height - self._cells_down * cell) / 2 + (_ABOVE_CELLS + self.extra_rows) * cell
        return QRect((self.width - WIDTH * cell) // 2, int(top), WIDTH * cell, VISIBLE_ROWS * cell)

    @cached_property
    def _corner(self) -> tuple[int, int]:
        return self.field.x(), self.field.y()

    @cached_property
    def shown_rows(self) -> QRect:
        return self.field.adjusted(0, -self.extra_rows * self.cell, 0, 0)

    def box(self, left: float, top: float, width: float, height: float) -> QRect:
        """Return a rectangle given in cells from the field's top left corner."""
        cell, (x, y) = self.cell, self._corner
        x, y = x + round(left * cell), y + round(top * cell)
        return QRect(x, y, round(width * cell), round(height * cell))

    def cell_rect(self, x: int, y: int) -> QRect:
        """Return the pixels of a board cell. Row 0 is the floor."""
        return self.box(x, VISIBLE_ROWS - 1 - y, 1, 1)

    def cell_at(self, point: QPointF) -> tuple[int, int]:
        """Return the column and row under a point, which may be off the board."""
        x = (point.x() - self.field.x()) // self.cell
        return int(x), VISIBLE_ROWS - 1 - int((point.y() - self.field.y()) // self.cell)

    @property
    def hold_box(self) -> QRect:
        return self.box(-5.1, 0.8, 4.4, 3.4)

    @property
    def gauge(self) -> QRect:
        return self.box(0, VISIBLE_ROWS + 0.45, WIDTH, 0.4)

"""Where the parts of a scene go. All in device pixels, so that cells are crisp at any scale."""

from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QPointF, QRect

from fd.engine.shapes import VISIBLE_ROWS, WIDTH
from schemas.course import Course

_SIDE_CELLS = 5.6
_COLUMN_CELLS = 4.4
_COLUMN_GAP = 0.7
_MOST_WIDENING = 1.8
_WING_CELLS = 8.5
_WIDEST_WING = 12
_ABOVE_CELLS = 0.5
_GAUGE_CELLS = 1.3
_TOUCH_ROWS = 3.5
_TOUCH_COLUMNS = 5


def note_rows(course: Course | None) -> float:
    """Return the rows that a course's notes need under the field; 0 if it uses no missions."""
    if course is None or not course.has_missions:
        return 0
    briefings = [level.briefing for level in course.levels]
    lines = max(len(text.encode(errors="replace")) // 60 + text.count("\n") for text in briefings)
    return min(9, 3.2 + 0.6 * max(0, lines - 1))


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
    # Room for notes: so many rows under the field, or else a wing to its right.
    note_rows: float = 0
    # The pixels at the left that are kept free for a menu.
    inset: int = 0
    # The screen's device pixels to a logical one, by which the least size of text grows.
    scale: float = 1

    @cached_property
    def _plain_size(self) -> tuple[float, float]:
        """The cells across and down, without notes."""
        across = WIDTH + (2 * _SIDE_CELLS if self.sides else 1) + 2 * _TOUCH_COLUMNS * self.touch
        below = _GAUGE_CELLS if self.sides else _ABOVE_CELLS
        down = _ABOVE_CELLS + self.extra_rows + VISIBLE_ROWS + below + _TOUCH_ROWS * self.touch
        return across, down

    def _cell_with(self, more_across: float, more_down: float) -> int:
        across, down = self._plain_size
        wide, high = self.width - self.inset, self.height
        return max(2, int(min(wide / (across + more_across), high / (down + more_down))))

    @cached_property
    def has_wing(self) -> bool:
        """Whether the notes stand to the right, as they do if the columns keep their width."""
        beside = self._cell_with(_WING_CELLS + 2 * _MOST_WIDENING, 0)
        under = self._cell_with(0, self.note_rows)
        return self.note_rows > 0 and beside >= under

    @cached_property
    def _note_size(self) -> tuple[float, float]:
        return (_WING_CELLS, 0) if self.has_wing else (0, self.note_rows)

    @cached_property
    def cell(self) -> int:
        return self._cell_with(*self._note_size)

    @cached_property
    def widening(self) -> float:
        """The cells that each column beside the field gains for a mission's words."""
        spare = (self.width - self.inset) / self.cell - self._plain_size[0] - self._note_size[0]
        return min(_MOST_WIDENING, max(0, spare / 2)) if self.note_rows else 0

    @cached_property
    def _reach(self) -> float:
        """The pixels from the field's middle to the outer edge of the columns or touch buttons."""
        return (self._plain_size[0] / 2 + self.widening) * self.cell

    @cached_property
    def drawn(self) -> QRect:
        """The part of the picture outside which nothing is drawn."""
        reach = round(self._reach + self.cell / 2)
        left, right = self.field.center().x() - reach, self.field.center().x() + reach
        return QRect(left, 0, max(right, self.notes.right()) + 2 - left, self.height)

    @cached_property
    def field(self) -> QRect:
        """The twenty visible rows: in the middle, unless a menu or the wing needs the room."""
        cell, (wing, strip) = self.cell, self._note_size
        middle = min(self.width / 2, self.width - wing * cell - self._reach)
        middle = max(middle, self.inset + self._reach) if self.inset else middle
        top = (self.height - (self._plain_size[1] + strip) * cell) / 2
        top += (_ABOVE_CELLS + self.extra_rows) * cell
        return QRect(int(middle - WIDTH * cell / 2), int(top), WIDTH * cell, VISIBLE_ROWS * cell)

    @cached_property
    def notes(self) -> QRect:
        """The place of the briefing and the messages; empty if there is none."""
        if not self.note_rows:
            return QRect()
        outside = self._reach / self.cell - WIDTH / 2
        if self.has_wing:
            room = (self.width - self.field.right()) / self.cell - outside - 0.5
            return self.box(WIDTH + outside + 0.2, 0, min(_WIDEST_WING, room), VISIBLE_ROWS)
        top = self._plain_size[1] - _ABOVE_CELLS - self.extra_rows
        rows = (self.height - self.field.y()) / self.cell - top - 0.3
        return self.box(0.5 - outside, top, WIDTH + 2 * outside - 1, rows)

    @cached_property
    def _corner(self) -> tuple[int, int]:
        return self.field.x(), self.field.y()

    @cached_property
    def shown_rows(self) -> QRect:
        return self.field.adjusted(0, -self.extra_rows * self.cell, 0, 0)

    @cached_property
    def around_field(self) -> QRect:
        """The rows that are shown, with the marks on their rim."""
        margin = round(0.6 * self.cell)
        return self.shown_rows.adjusted(-margin, -margin // 2, margin, margin // 2)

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

    def left_column(self, top: float, height: float) -> QRect:
        """Return a part, given in rows, of the column to the left of the field."""
        width = _COLUMN_CELLS + self.widening
        return self.box(-_COLUMN_GAP - width, top, width, height)

    def right_column(self, top: float, height: float) -> QRect:
        """Return a part, given in rows, of the column to the right of the field."""
        return self.box(WIDTH + _COLUMN_GAP, top, _COLUMN_CELLS + self.widening, height)

    @property
    def hold_box(self) -> QRect:
        return self.left_column(0.8, 3.4)

    @property
    def gauge(self) -> QRect:
        return self.box(0, VISIBLE_ROWS + 0.45, WIDTH, 0.4)

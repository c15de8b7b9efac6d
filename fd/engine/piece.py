"""A piece while it waits in the queue or the hold slot, and while it falls."""

from mypy_extensions import mypyc_attr

from fd.engine.integers import i64
from fd.engine.shapes import Cell, Shape


@mypyc_attr(free_list_len=1)
class Dealt:
    """A piece as it joined the queue. Never changed, so copies of a game share it."""

    def __init__(self, shape: Shape, rotation: int, cascade: bool) -> None:
        self.shape = shape
        self.rotation = rotation
        self.cascade = cascade

    @property
    def kind(self) -> str:
        return self.shape.letter

    def word(self) -> int:
        """Its part of the state checksum."""
        return self.shape.code | self.rotation << 8 | int(self.cascade) << 10


@mypyc_attr(free_list_len=1)
class Piece:
    """The falling piece. (x, y) is its box's top left corner."""

    def __init__(self, dealt: Dealt, shape: Shape, entered: i64) -> None:
        self.dealt = dealt
        self.shape = shape
        self.entered = entered
        # The block marks that its cells will have.
        self.marks: i64 = 0
        self.rotation: i64 = dealt.rotation
        self.form = shape.forms[dealt.rotation]
        self.x: i64 = shape.spawn_x
        self.y: i64 = shape.spawn_y
        # Where y would end if it fell. Kept up to date so that an idle frame reads no rows.
        self.rest_y: i64 = shape.spawn_y
        # Gravity carried over, in parts of the level's denominator.
        self.remainder: i64 = 0
        self.lock_timer: i64 = 0
        self.lock_armed = False
        self.turned_last = False
        self.down_pressed_since_entry = False

    def copy(self) -> "Piece":
        twin = Piece(self.dealt, self.shape, self.entered)
        twin.marks = self.marks
        twin.rotation = self.rotation
        twin.form = self.form
        twin.x = self.x
        twin.y = self.y
        twin.rest_y = self.rest_y
        twin.remainder = self.remainder
        twin.lock_timer = self.lock_timer
        twin.lock_armed = self.lock_armed
        twin.turned_last = self.turned_last
        twin.down_pressed_since_entry = self.down_pressed_since_entry
        return twin

    @property
    def kind(self) -> str:
        return self.shape.letter

    @property
    def cells(self) -> list[Cell]:
        """The field cells it covers, sorted."""
        return [(self.x + dx, self.y + dy) for dx, dy in self.form.cells]

    @property
    def cascade_cell(self) -> Cell | None:
        if not self.dealt.cascade:
            return None
        dx, dy = self.form.centre
        return self.x + dx, self.y + dy

    @property
    def grounded(self) -> bool:
        return self.y == self.rest_y

    def lower(self, rows: i64) -> None:
        """Move the box down, which restarts the lock delay."""
        self.y -= rows
        self.lock_timer = 0
        self.lock_armed = False

    def words(self) -> list[int]:
        """Its part of the state checksum."""
        return [
            self.dealt.word(),
            self.shape.code | self.marks,
            self.shape.scale,
            self.entered,
            self.rotation,
            self.x,
            self.y,
            self.remainder,
            self.lock_timer,
            int(self.lock_armed),
            int(self.turned_last),
            int(self.down_pressed_since_entry),
        ]

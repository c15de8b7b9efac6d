"""The points at which a gimmick can act."""

from typing import TYPE_CHECKING

from fd.engine.shapes import Shape

if TYPE_CHECKING:
    from fd.engine.state import State


class Gimmick:
    """A gimmick keeps no state of its own: it works from the game's counters and seed.

    So snapshots need nothing from it, and one that a game does not use cannot touch its checksum.
    """

    def level_begins(self, game: "State") -> None:
        """After the level's board has been laid."""

    def entering_shape(self, game: "State", shape: Shape) -> Shape:
        """The shape with which a piece enters."""
        return shape

    def entering_marks(self, game: "State") -> int:
        """The block marks that an entering piece's cells will have."""
        return 0

    def turned_shape(self, game: "State", shape: Shape, direction: int) -> Shape:
        """The shape that a piece has after a rotation."""
        return shape

    def between_pieces(self, game: "State") -> None:
        """At the end of a turn that did not meet the goal."""

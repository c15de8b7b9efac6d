"""The points at which a gimmick can act."""

from typing import TYPE_CHECKING

from fd.engine.shapes import Shape

if TYPE_CHECKING:
    from fd.engine.state import State


class Gimmick:
    """A gimmick keeps no state of its own: it works from the game's counters and seed.

    So snapshots need nothing from it, and one that a game does not use cannot touch its checksum.
    """

    def entering_shape(self, game: "State", shape: Shape) -> Shape:
        """The shape with which a piece enters."""
        return shape

    def between_pieces(self, game: "State") -> None:
        """At the end of a turn that did not meet the goal."""

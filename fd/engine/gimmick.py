"""The points at which a gimmick can act."""

from fd.engine.handling import Handling
from fd.engine.playfield import Playfield
from fd.engine.shapes import Shape


class Behaviour:
    """What a gimmick does to the game. This base does nothing, as a sight gimmick does.

    It keeps no state of its own, and works from the game's counts and seed. So snapshots need
    nothing from it, and one that a game does not use cannot touch its checksum.
    """

    def adjust(self, handling: Handling) -> None:
        """Change the handling, for as long as the gimmick is active."""


class ActingBehaviour(Behaviour):
    """A behaviour that is called during the game, at whichever of these points it overrides."""

    def level_begins(self, field: Playfield) -> None:
        """Act after the level's board has been laid."""

    def entering_shape(self, field: Playfield, shape: Shape) -> Shape:
        """Return the shape with which a piece enters."""
        return shape

    def entering_marks(self, field: Playfield) -> int:
        """Return the block marks that an entering piece's cells will have."""
        return 0

    def turned_shape(self, shape: Shape, direction: int) -> Shape:
        """Return the shape that a piece has after a rotation."""
        return shape

    def between_pieces(self, field: Playfield) -> bool:
        """Act as a turn ends with the goal unmet. Return False if the stack is pushed out."""
        return True


class Gimmick:
    """A gimmick of a course: its behaviour, and its `model`, which the engine only carries.

    Stopping goes by `kind`. Starting one takes the place of any other with its `slot`.
    """

    def __init__(self, behaviour: Behaviour, model: object, kind: str, slot: str) -> None:
        self.behaviour = behaviour
        self.model = model
        self.kind = kind
        self.slot = slot

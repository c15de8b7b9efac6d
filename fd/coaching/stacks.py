"""What a player would notice about a stack."""

from itertools import pairwise

from fd.engine.board import FULL_MASK, Board
from fd.engine.shapes import WIDTH
from fd.replay.analysis import hole_masks

_DEEP = 3


class Stack:
    """The holes and the outline of a board."""

    def __init__(self, board: Board) -> None:
        self._masks = board.masks
        self._holes = hole_masks(board.masks)
        self.heights = [board.column_height(x) for x in range(WIDTH)]

    @property
    def holes(self) -> int:
        """The empty cells that have a block above them."""
        return sum(mask.bit_count() for mask in self._holes)

    @property
    def buried(self) -> int:
        """The blocks that have a hole below them."""
        blocks = below = 0
        for mask, holes in zip(self._masks, self._holes, strict=True):
            blocks += (mask & below).bit_count()
            below |= holes
        return blocks

    @property
    def well(self) -> int | None:
        """The column in which an upright I would clear two rows or more."""
        x = self.heights.index(floor := min(self.heights))
        ready = self._masks[floor : floor + 4].count(FULL_MASK ^ 1 << x)
        return x if ready >= 2 else None

    @property
    def pits(self) -> int:
        """The columns that only an I can fill."""
        walled = [len(self._masks), *self.heights, len(self._masks)]
        return sum(min(walled[x], walled[x + 2]) - walled[x + 1] >= _DEEP for x in range(WIDTH))

    @property
    def roughness(self) -> int:
        """The sum of the steps from each column to the next."""
        return sum(abs(left - right) for left, right in pairwise(self.heights))

    @property
    def has_t_slot(self) -> bool:
        """Whether a T could lie with three of its corners blocked, and clear a row."""
        masks = [FULL_MASK, *self._masks]
        for below, middle, above in zip(masks, masks[1:], masks[2:], strict=False):
            for left in range(WIDTH - 2):
                corners = (below >> left & 5).bit_count() + (above >> left & 5).bit_count()
                clears = FULL_MASK in (middle | 7 << left, below ^ 2 << left)
                is_open = not (middle >> left & 7 or above >> left & 2)
                if corners >= 3 and is_open and clears:
                    return True
        return False

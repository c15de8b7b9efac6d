"""A move of the bot's, real or imagined, and the line of play that it ends."""

from typing import Final

from mypy_extensions import mypyc_attr

from fd.engine.game import Game
from fd.engine.integers import i64
from fd.engine.piece import Piece
from fd.search.node import Node

LOST: Final = -1_000_000
SOLVED: Final = 400_000


@mypyc_attr(free_list_len=1)
class Move:
    """A piece as it would lock on `frame` in the game `entered`, in which it is falling.

    `value` is that of the line up to here. `gain` is the part of it that is about the moves, and
    not the stack that they leave.
    """

    def __init__(self, entered: Game, piece: Piece, frame: i64, holds: bool) -> None:
        self.entered = entered
        self.piece = piece
        self.frame = frame
        self.holds = holds
        self.value: i64 = 0
        self.gain: i64 = 0
        # Whether `value` is only a guess until the engine has played the move.
        self.needs_engine = False
        # The way there, for a move of the piece at hand.
        self.node: Node | None = None
        self.parent: Move | None = None
        # Once the engine has played it: the game as its turn ends, and whether the try ends too.
        self.after: Game | None = None
        self.wins = False
        self.loses = False

    @property
    def first(self) -> "Move":
        """The move with which its line begins."""
        return self if self.parent is None else self.parent.first


def dropped(piece: Piece) -> Piece:
    """Return a piece as a drop would leave it."""
    if piece.y == piece.rest_y:
        return piece
    lowered = piece.copy()
    lowered.y = piece.rest_y
    lowered.turned_last = False
    return lowered


def best_first(move: Move) -> int:
    """Return the sort key that puts the highest value first."""
    return -move.value

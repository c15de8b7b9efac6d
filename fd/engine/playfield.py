"""The part of a game that gimmicks can see and change."""

from fd.engine.board import Board
from fd.engine.integers import i64


class Playfield:
    """The stack, and the clock and counts that a gimmick's rhythm goes by."""

    def __init__(self, seed: int, level: int, board: Board, level_began: int) -> None:
        self.seed = seed
        self.level = level
        self.board = board
        self.frame: i64 = 0
        self.level_began = level_began
        self.level_pieces = 0
        self.last_turn_end = 0
        # What has happened on this frame. It is no part of the checksum.
        self.events: i64 = 0

    @property
    def level_time(self) -> int:
        """The level's clock. The first level's starts as Ready ends."""
        return max(0, self.frame - self.level_began)

    @property
    def level_time_before_turn(self) -> int:
        """What the level's clock showed as its last turn ended; 0 during its first."""
        return max(0, self.last_turn_end - self.level_began)

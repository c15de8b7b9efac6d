"""What can happen on a frame. A step returns these bits; the records below hold the details."""

from typing import Final, Literal

from mypy_extensions import mypyc_attr

from fd.engine.piece import Piece

SPAWN: Final = 1 << 0
HOLD: Final = 1 << 1
INITIAL_ROTATION: Final = 1 << 2
ROTATE: Final = 1 << 3
KICK: Final = 1 << 4
ROTATION_FAILED: Final = 1 << 5
SHIFT: Final = 1 << 6
FALL: Final = 1 << 7
LAND: Final = 1 << 8
SONIC_DROP: Final = 1 << 9
HARD_DROP: Final = 1 << 10
LOCK: Final = 1 << 11
T_SPIN: Final = 1 << 12
CLEAR: Final = 1 << 13
COLLAPSE: Final = 1 << 14
GAUGE_FULL: Final = 1 << 15
CASCADE: Final = 1 << 16
CHAIN: Final = 1 << 17
RISE: Final = 1 << 18
LEVEL_UP: Final = 1 << 19
GAME_OVER: Final = 1 << 20
STACK_CHANGED: Final = 1 << 21
TRIGGER: Final = 1 << 22
MESSAGE: Final = 1 << 23
LIFE_LOST: Final = 1 << 24
GRADE_UP: Final = 1 << 25
GEM: Final = 1 << 26
TARGET: Final = 1 << 27

LockCause = Literal["hard-drop", "down-pressed", "down-held", "lock-delay", "contact"]


@mypyc_attr(free_list_len=1)
class Lock:
    """A piece joining the board."""

    def __init__(
        self, frame: int, piece: Piece, cause: LockCause, spare_frames: int, t_spin: bool
    ) -> None:
        self.frame = frame
        self.piece = piece
        self.cause: LockCause = cause
        self.spare_frames = spare_frames
        self.t_spin = t_spin
        self.spin = False
        # The lock's own clear, and the lines that it counted.
        self.clear: Clear | None = None
        self.lines = 0


class Clear:
    """Full rows being emptied: `link` is 0 after a lock, and counts from 1 in a cascade."""

    def __init__(
        self, frame: int, rows: list[int], cells: list[list[int]], lines: int, link: int
    ) -> None:
        self.frame = frame
        self.lines = lines
        self.rows = rows
        self.cells = cells
        self.link = link

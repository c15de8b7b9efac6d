"""Everything that a game remembers from one frame to the next."""

from typing import Final, Literal

from fd.engine import events
from fd.engine.board import Board
from fd.engine.config import CourseConfig
from fd.engine.events import Clear, Lock
from fd.engine.explanation import Explanation, Reason
from fd.engine.integers import i64
from fd.engine.piece import Dealt, Piece
from fd.engine.playfield import Playfield
from fd.engine.supply import Supply

Phase = Literal["ready", "falling", "line-clear", "cascade", "entry", "over"]
Status = Literal["playing", "cleared", "topped-out", "timed-out"]
Ending = Literal["last-goal-met", "spawn-blocked", "pushed-out", "out-of-time"]

NO_ROW: Final = -1


class State(Playfield):
    """A game's data. `Game` adds the step."""

    def __init__(
        self, config: CourseConfig, seed: int, level: int, board: Board, supply: Supply
    ) -> None:
        super().__init__(seed, level, board, config.ready)
        self.config = config
        self.level_config = config.level(level)
        self.conditions = self.level_config.conditions
        self.supply = supply

        self.phase: Phase = "ready"
        # Frames left to wait in the ready, line-clear and entry phases.
        self.timer: i64 = config.ready
        self.ending: Ending | None = None

        self.held: i64 = 0
        self.shift_direction: i64 = 0
        self.shift_charge: i64 = 0

        self.piece: Piece | None = None
        self.hold: Dealt | None = None
        self.hold_used = False
        self.turn_cleared = False

        self.lines = 0
        self.pieces = 0
        self.score = 0
        self.gauge = 0
        self.clear_streak = 0
        self.level_lines = 0
        self.level_cascades = 0
        self.score_before_level = 0
        # 0 in a level with no time limit or deadline.
        self.last_frame_allowed: i64 = 0

        # The cleared row above which blocks will cascade, and then those blocks as row masks.
        self.cascade_row = NO_ROW
        self.loose: list[int] = []
        self.chain = 0

        # Reports on what has happened. They are no part of the checksum.
        self.last_lock: Lock | None = None
        self.last_clear: Clear | None = None
        # The piece that had no room to enter.
        self.blocked_piece: Piece | None = None
        # For searches: a lock only takes the piece away. Copies do not inherit it.
        self.probing = False
        self.explain = False
        self.explanation: Explanation | None = None

    @property
    def status(self) -> Status:
        if self.ending is None:
            return "playing"
        if self.ending == "out-of-time":
            return "timed-out"
        return "cleared" if self.ending == "last-goal-met" else "topped-out"

    @property
    def combo(self) -> int:
        return max(0, self.clear_streak - 1)

    @property
    def queue(self) -> list[Dealt]:
        return self.supply.queue.copy()

    @property
    def total_time(self) -> int:
        """The game's clock, which a deadline goes by: the frames since Ready ended."""
        return max(0, self.frame - self.config.ready)

    def fill_queue(self) -> None:
        self.supply.fill(self.config, self.level_config, self.conditions, self.seed)

    def take_next(self) -> Dealt:
        dealt = self.supply.queue.pop(0)
        self.fill_queue()
        return dealt

    def end(self, ending: Ending) -> None:
        self.ending = ending
        self.phase = "over"
        self.timer = 0
        self.piece = None
        self.events |= events.GAME_OVER

    def note_used(self, buttons: int) -> None:
        if self.explanation is not None:
            self.explanation.use(buttons)

    def note_ignored(self, buttons: int, reason: Reason) -> None:
        if self.explanation is not None:
            self.explanation.ignore(buttons, reason)

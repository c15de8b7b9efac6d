"""Everything that a game remembers from one frame to the next."""

from typing import Final, Literal

from fd.engine import events
from fd.engine.board import Board
from fd.engine.config import CourseConfig
from fd.engine.counts import NO_COUNTS
from fd.engine.endings import STATUS_AFTER, Ending, Message, Status, TryEnd
from fd.engine.events import Clear, Lock
from fd.engine.explanation import Explanation, Reason
from fd.engine.integers import i64
from fd.engine.mission import Mission
from fd.engine.piece import Dealt, Piece
from fd.engine.playfield import Playfield
from fd.engine.supply import Supply

Phase = Literal["ready", "falling", "line-clear", "cascade", "entry", "over"]

NO_ROW: Final = -1


def _new_mission(config: CourseConfig) -> Mission:
    return Mission(config.lives, [counter.initial for counter in config.counters], [], [])


class State(Playfield):
    """A game's data. `Game` adds the step."""

    def __init__(
        self,
        config: CourseConfig,
        seed: int,
        level: int,
        board: Board,
        supply: Supply,
        mission: Mission | None = None,
    ) -> None:
        super().__init__(seed, level, board, config.ready)
        self.config = config
        self.level_config = config.level(level)
        self.conditions = self.level_config.conditions
        self.supply = supply
        self.mission = mission or _new_mission(config)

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
        self.all_clear = False
        self.down_frames: i64 = 0

        self.lines = 0
        self.pieces = 0
        self.score = 0
        self.gauge = 0
        self.clear_streak = 0
        self.level_lines = 0
        # The level's other counts. It is replaced, never changed, so copies share it.
        self.counts = NO_COUNTS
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
        return "playing" if self.ending is None else STATUS_AFTER[self.ending]

    @property
    def lives(self) -> int:
        """The lives left, this one included; 99 if they are unlimited."""
        return self.mission.lives

    @property
    def grade(self) -> str | None:
        """The name of the grade that has been earned, if any."""
        rank = self.mission.grade
        return self.config.grades[rank - 1].name if rank else None

    @property
    def counters(self) -> dict[str, int]:
        """Each of the course's counters, by name."""
        values = self.mission.counters
        return {counter.name: values[index] for index, counter in enumerate(self.config.counters)}

    @property
    def lit_rows(self) -> list[int]:
        """The target rows that have not been cleared yet."""
        lit = self.level_config.target_rows & ~self.mission.targets_cleared
        return [y for y in range(self.board.height) if lit >> y & 1]

    @property
    def is_out_of_pieces(self) -> bool:
        """Whether both the queue and the hold slot are empty."""
        return not self.supply.queue and self.hold is None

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
        """Take the queue's first piece or, once the queue has run out, the held one."""
        if not self.supply.queue and self.hold is not None:
            dealt, self.hold = self.hold, None
            return dealt
        dealt = self.supply.queue.pop(0)
        self.fill_queue()
        return dealt

    def end(self, ending: Ending, message: Message | None = None) -> None:
        """End the game, whatever its lives."""
        self.mission.last_try_end = TryEnd(self.frame, ending, message)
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

"""A game: the state, and the step that takes it to the next frame."""

from collections.abc import Iterable

from fd.engine import goals
from fd.engine.board import Board, board_from_text
from fd.engine.buttons import ALL, RETRY, SIDEWAYS
from fd.engine.checksum import state_checksum
from fd.engine.clearing import cascade_frame, collapse
from fd.engine.config import CourseConfig
from fd.engine.course_change import change_course
from fd.engine.explanation import Explanation
from fd.engine.falling import piece_frame, spawn_frame, update_auto_shift
from fd.engine.integers import i64
from fd.engine.levels import fail_try, reach_level
from fd.engine.state import State
from fd.engine.supply import new_supply
from fd.engine.turns import check_time


def is_compiled() -> bool:
    return not hasattr(is_compiled, "__code__")


class Game(State):
    def step(self, buttons: int) -> int:
        """Play one frame with these buttons held, and return its event bits.

        A game that has ended stays as it is, and returns 0.
        """
        if self.ending is not None:
            return 0
        given: i64 = int(buttons) & (ALL | RETRY)
        held = given & ALL
        pressed = held & ~self.held
        self.held = held
        self.frame += 1
        self.events = 0
        self.explanation = Explanation(pressed) if self.explain else None

        if self.shift_direction or held & SIDEWAYS:
            update_auto_shift(self, pressed)
        piece = self.piece
        if given & RETRY and self.can_retry:
            fail_try(self, "gave-up")
        elif piece is not None:
            piece_frame(self, piece, pressed)
        else:
            self._step_without_piece(pressed)
        if 0 < self.last_frame_allowed <= self.frame:
            check_time(self)
        if self.explanation is not None:
            self.explanation.ignore(ALL, "turn-ended")
        return self.events

    def _step_without_piece(self, pressed: i64) -> None:
        if self.timer:
            self.timer -= 1
            if not self.timer and self.phase == "line-clear":
                collapse(self)
        elif self.phase == "cascade":
            cascade_frame(self)
        else:
            spawn_frame(self, pressed)
            return
        if pressed:
            # A direction is not wasted: it starts to charge.
            self.note_used(pressed & SIDEWAYS)
            self.note_ignored(ALL, "no-piece")

    def play(self, inputs: Iterable[int]) -> None:
        """Step through a run of frames, up to its end or the game's."""
        for buttons in inputs:
            if self.ending is not None:
                break
            # Half of a game is spent waiting with no button down, which only moves the clocks.
            if self.timer > 1 and not buttons and self._is_idle():
                self.frame += 1
                self.timer -= 1
                self.events = 0
            else:
                self.step(buttons)

    def _is_idle(self) -> bool:
        return (
            self.piece is None
            and self.held == 0
            and self.shift_direction == 0
            and not 0 < self.last_frame_allowed <= self.frame + 1
            and not self.explain
            and self.explanation is None
        )

    @property
    def goal_progress(self) -> int:
        return goals.goal_progress(self)

    @property
    def pieces_left(self) -> int | None:
        """How many more pieces can lock in this try; None if there is no limit."""
        return goals.pieces_left(self)

    @property
    def can_retry(self) -> bool:
        """Whether the Retry button would give this try up: it has begun, and is not the last."""
        return self.ending is None and self.phase != "ready" and self.mission.lives > 1

    @property
    def turn_begins_next(self) -> bool:
        """Whether the next frame is a spawn frame."""
        return not self.timer and self.phase in ("ready", "entry")

    def change_course(self, config: CourseConfig, level: int) -> None:
        """Play on under another course, as its level `level`, from the coming spawn frame.

        Board, queue, hold and the level's counters stay as they are.
        """
        if not self.turn_begins_next:
            raise ValueError(f"frame {self.frame + 1} is not the start of a turn")
        _check_level(config, level)
        change_course(self, config, level)

    def checksum(self) -> int:
        """A 32-bit digest of the state, the same in both builds and on every platform."""
        return state_checksum(self)

    def copy(self) -> "Game":
        """An independent game at the same frame."""
        return copy_onto(self, self.board.copy())


def copy_onto(game: Game, board: Board) -> Game:
    twin = Game(game.config, game.seed, game.level, board, game.supply.copy(), game.mission.copy())
    twin.conditions = game.conditions
    twin.frame = game.frame
    twin.phase = game.phase
    twin.timer = game.timer
    twin.ending = game.ending
    twin.held = game.held
    twin.shift_direction = game.shift_direction
    twin.shift_charge = game.shift_charge
    twin.piece = None if game.piece is None else game.piece.copy()
    twin.hold = game.hold
    twin.hold_used = game.hold_used
    twin.turn_cleared = game.turn_cleared
    twin.all_clear = game.all_clear
    twin.down_frames = game.down_frames
    twin.lines = game.lines
    twin.pieces = game.pieces
    twin.score = game.score
    twin.gauge = game.gauge
    twin.clear_streak = game.clear_streak
    twin.level_began = game.level_began
    twin.level_lines = game.level_lines
    twin.level_pieces = game.level_pieces
    twin.counts = game.counts
    twin.score_before_level = game.score_before_level
    twin.last_turn_end = game.last_turn_end
    twin.last_frame_allowed = game.last_frame_allowed
    twin.cascade_row = game.cascade_row
    twin.loose = game.loose
    twin.chain = game.chain
    twin.events = game.events
    twin.last_lock = game.last_lock
    twin.last_clear = game.last_clear
    twin.blocked_piece = game.blocked_piece
    twin.explain = game.explain
    twin.explanation = game.explanation
    return twin


def _check_level(config: CourseConfig, level: int) -> None:
    if not config.has_level(level):
        raise ValueError(f"there is no level {level}: the course has 1 to {len(config.levels)}")


def start_game(config: CourseConfig, seed: int, level: int, explain: bool = False) -> Game:
    """Return frame 0 of a fresh game. With `explain` it says which triggers fired there."""
    _check_level(config, level)
    board = board_from_text([], config.height)
    game = Game(config, seed, level, board, new_supply(config, seed))
    game.explain = explain
    game.explanation = Explanation(0) if explain else None
    reach_level(game)
    return game

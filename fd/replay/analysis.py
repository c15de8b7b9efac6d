"""One pass through a replay, keeping what happened on every frame and to every piece."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from fd.engine import events
from fd.engine.game import Game
from fd.engine.state import Phase
from fd.progress import Progress, no_progress
from fd.replay.playback import Playback
from fd.replay.presses import Presses

_PHASES: tuple[Phase, ...] = get_args(Phase)
_PHASE_CODES = {phase: code for code, phase in enumerate(_PHASES)}
_TURN_EVENTS = events.SPAWN | events.LOCK | events.CLEAR | events.CASCADE
_REPORT_FRAMES = 1 << 13


@dataclass(slots=True)
class Turn:
    """One piece, from its spawn until the next. `lock_frame` is None if it never locked."""

    number: int
    level: int
    spawn_frame: int
    lock_frame: int | None = None
    kind: str = ""
    cause: str = ""
    spare_frames: int = 0
    lock_delay: int = 1
    # Presses since the lock before.
    keys: int = 0
    lines: int = 0
    t_spin: bool = False
    cascade: bool = False
    # The frame and the lines of each link of its chain.
    links: tuple[tuple[int, int], ...] = ()
    # As the turn ended.
    height: int = 0
    holes: int = 0
    gauge: int = 0
    score: int = 0
    # The game's clock on the spawn frame.
    spawn_time: int = 0

    @property
    def lock_share(self) -> float:
        """The share of the lock delay that was used, from 0 to 1."""
        return 1 - self.spare_frames / self.lock_delay if self.lock_frame else 0


def hole_masks(masks: Sequence[int]) -> list[int]:
    """For each row, the empty cells that have a block somewhere above them."""
    holes, cover = [], 0
    for mask in reversed(masks):
        holes.append(cover & ~mask)
        cover |= mask
    return holes[::-1]


class Analysis:
    """What one pass through a replay finds: its turns, its levels, and each frame's events.

    With `like`, the analysis of a replay that is the same up to `same_until` is reused.
    """

    def __init__(
        self,
        playback: Playback,
        *,
        progress: Progress = no_progress,
        like: "Analysis | None" = None,
        same_until: int = 0,
    ) -> None:
        self.playback = playback
        # One item a frame: its event bits.
        self.events = array("I")
        self.presses = Presses()
        self._phases = bytearray()
        self.turns: list[Turn] = []
        # The frame on which each level began, and its number.
        self.levels: list[tuple[int, int]] = []
        if like is not None:
            self._reuse(like, same_until)
        self._scan(progress)
        # One item a frame: the presses that did nothing, then or while they were held.
        self.ignored = self.presses.ignored
        self.spawn_frames = [turn.spawn_frame for turn in self.turns]

    def phase(self, frame: int) -> Phase:
        """Return the phase that the game is in on a frame."""
        return _PHASES[self._phases[frame]]

    def turn_at(self, frame: int) -> Turn | None:
        """Return the turn that a frame belongs to; None before the first piece."""
        index = bisect_right(self.spawn_frames, frame)
        return self.turns[index - 1] if index else None

    def wait_began(self, turn: Turn) -> int:
        """Return the frame of the last lock or lost life before a turn; 0 if there was none."""
        ends = events.LOCK | events.LIFE_LOST
        return next((f for f in range(turn.spawn_frame - 1, 0, -1) if self.events[f] & ends), 0)

    def _reuse(self, like: "Analysis", same_until: int) -> None:
        if turn := like.turn_at(same_until):
            start = turn.spawn_frame
            self.events = like.events[:start]
            self.presses = like.presses.before(start, self.playback.replay.inputs)
            self._phases = like._phases[:start]
            self.turns = like.turns[: turn.number - 1]
            self.levels = [entry for entry in like.levels if entry[0] < start]

    def _scan(self, progress: Progress) -> None:
        playback, first = self.playback, len(self.events)
        inputs = playback.replay.inputs
        # The presses that lead up to the first piece here were made after the lock before it.
        since = (self.turns[-1].lock_frame or 0) if self.turns else 0
        held, keys = inputs[since - 1] if since else 0, 0
        for buttons in inputs[since : max(since, first - 1)]:
            held, keys = buttons, keys + (buttons & ~held).bit_count()
        level = self.levels[-1][1] if self.levels else 0
        turn: Turn | None = None
        for game in playback.frames(first, explain=True):
            happened = game.events
            self.events.append(happened)
            self._phases.append(_PHASE_CODES[game.phase])
            pressed, held = game.held & ~held, game.held
            keys += pressed.bit_count()
            self.presses.add_frame(held, game.explanation)
            if happened & _TURN_EVENTS:
                if happened & events.SPAWN:
                    number = level if happened & events.LEVEL_UP else game.level
                    turn = Turn(len(self.turns) + 1, number, game.frame, spawn_time=game.total_time)
                    self.turns.append(turn)
                assert turn is not None
                keys = _note_events(turn, game, keys)
            if turn is not None and (
                game.phase in ("entry", "ready", "over") or game.frame == playback.last_frame
            ):
                _note_standing(turn, game)
                turn = None
            if game.level != level:
                level = game.level
                self.levels.append((game.frame, level))
            if not game.frame % _REPORT_FRAMES:
                progress(game.frame / max(1, playback.last_frame))


def _note_events(turn: Turn, game: Game, keys: int) -> int:
    """Write a frame's events into its turn, and return the presses still to be counted."""
    happened = game.events
    if game.piece is not None:
        turn.kind = game.piece.kind
    if happened & events.LOCK and (lock := game.last_lock):
        turn.lock_frame, turn.kind, turn.cause = lock.frame, lock.piece.kind, lock.cause
        turn.spare_frames, turn.t_spin = lock.spare_frames, lock.t_spin
        turn.lock_delay = lock.spare_frames + lock.piece.lock_timer
        turn.keys, keys = keys, 0
    if happened & events.CLEAR and (clear := game.last_clear):
        if clear.link:
            turn.links += ((clear.frame, clear.lines),)
        else:
            turn.lines = clear.lines
    turn.cascade = turn.cascade or bool(happened & events.CASCADE)
    return keys


def _note_standing(turn: Turn, game: Game) -> None:
    turn.height = game.board.stack_height
    turn.holes = sum([mask.bit_count() for mask in hole_masks(game.board.masks[: turn.height])])
    turn.gauge, turn.score = game.gauge, game.score


def next_of(frames: Sequence[int], frame: int, direction: int) -> int | None:
    """The nearest of some sorted frames after `frame`, or before it if `direction` is -1."""
    index = bisect_right(frames, frame) if direction > 0 else bisect_left(frames, frame) - 1
    return int(frames[index]) if 0 <= index < len(frames) else None

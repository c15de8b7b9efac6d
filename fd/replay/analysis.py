"""One pass through a replay, keeping what happened on every frame and to every piece."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from typing import get_args

from fd.engine import events
from fd.engine.explanation import TriggerCheck
from fd.engine.game import Game
from fd.engine.piece import Piece
from fd.engine.probing import as_try_ends
from fd.engine.state import Phase
from fd.engine.values import gems_in
from fd.progress import Progress, no_progress
from fd.replay.features import Features
from fd.replay.mission_log import LOGGED_EVENTS, MissionLog
from fd.replay.playback import Playback
from fd.replay.presses import Presses
from schemas.buttons import ALL_BUTTONS, RETRY

_PHASES: tuple[Phase, ...] = get_args(Phase)
_PHASE_CODES = {phase: code for code, phase in enumerate(_PHASES)}
_TURN_EVENTS = events.SPAWN | events.LOCK | events.CLEAR | events.CASCADE
# These can end a try in the middle of a turn.
_INTERRUPTIONS = ("out-of-time", "gave-up", "spawn-blocked")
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
    # Presses since the lock or the lost life before.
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
    gems: int = 0
    # None if the replay stops first. A turn that is cut short is never judged: no trigger runs.
    end_frame: int | None = None
    cut_short: bool = False
    # As the turn ended. The counters are as its own try left them.
    lives: int = 1
    grade: str | None = None
    counters: dict[str, int | None] = field(default_factory=dict)
    # Its piece as that locked, and whether a turn had wedged it in.
    locked: Piece | None = field(default=None, compare=False, repr=False)
    spin: bool = False

    @property
    def piece_end(self) -> int | None:
        """The frame on which its piece locked or was lost; None if the replay stops first."""
        return self.lock_frame or self.end_frame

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
        self.features = Features(playback.replay)
        self.log = MissionLog()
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

    def wait_began(self, spawn_frame: int) -> int:
        """Return the frame of the last lock or lost life before a spawn; 0 if there was none."""
        ends = events.LOCK | events.LIFE_LOST
        return next((f for f in range(spawn_frame - 1, 0, -1) if self.events[f] & ends), 0)

    def last_fired(self, check: TriggerCheck, frame: int) -> int | None:
        """Return the last frame before `frame` on which a trigger fired, under the same course."""
        fired = next_of(self._firings.get(_identity(check), ()), frame, -1)
        replay = self.playback.replay
        # An edit during a playtest may have given its place in the list to another.
        if fired is None or replay.course_at(fired) is not replay.course_at(frame):
            return None
        return fired

    @cached_property
    def has_gems(self) -> bool:
        """Whether any gem was cleared."""
        return any(turn.gems for turn in self.turns)

    @cached_property
    def _firings(self) -> dict[tuple[int, int], list[int]]:
        frames: dict[tuple[int, int], list[int]] = {}
        for frame, checks in self.log.fired.items():
            for check in checks:
                frames.setdefault(_identity(check), []).append(frame)
        return frames

    def _reuse(self, like: "Analysis", same_until: int) -> None:
        turn = like.turn_at(same_until)
        # Each turn has a value for every counter of the replay, and an edit can cut some off.
        if turn and like.features.counters == self.features.counters:
            start = turn.spawn_frame
            self.events = like.events[:start]
            self.presses = like.presses.before(start, self.playback.replay.inputs)
            self.log = like.log.before(start)
            self._phases = like._phases[:start]
            self.turns = like.turns[: turn.number - 1]
            self.levels = [entry for entry in like.levels if entry[0] < start]

    def _scan(self, progress: Progress) -> None:
        playback, first = self.playback, len(self.events)
        inputs = playback.replay.inputs
        # The presses that lead up to the first piece here were made after the turn before it.
        since = self.wait_began(first)
        held, keys = inputs[since - 1] if since else 0, 0
        for buttons in inputs[since : max(since, first - 1)]:
            held, keys = buttons, keys + (buttons & ~held & ALL_BUTTONS).bit_count()
        level = self.levels[-1][1] if self.levels else 0
        turn: Turn | None = None
        given = islice(chain([0], inputs), first, None)
        for game, buttons in zip(playback.frames(first, explain=True), given, strict=False):
            happened = game.events
            self.events.append(happened)
            self._phases.append(_PHASE_CODES[game.phase])
            pressed, held = buttons & ~held, buttons
            keys += (pressed & ALL_BUTTONS).bit_count()
            self.presses.add_frame(held, game.explanation)
            if held & RETRY:
                self.presses.add_retry(bool(pressed & RETRY), _cause_of_end(game) == "gave-up")
            if happened & LOGGED_EVENTS:
                self.log.add_frame(game)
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
                self._note_standing(turn, game)
                turn = None
            if happened & events.LIFE_LOST:
                keys = 0
            if game.level != level:
                level = game.level
                self.levels.append((game.frame, level))
            if not game.frame % _REPORT_FRAMES:
                progress(game.frame / max(1, playback.last_frame))

    def _note_standing(self, turn: Turn, game: Game) -> None:
        """Write into a turn how the game stood as it ended."""
        lost = bool(game.events & events.LIFE_LOST)
        left = game
        if lost or (game.events & events.LEVEL_UP and self.features.triggers):
            before = self.playback.before_turn(game.frame - 1, game.frame)
            left = as_try_ends(before, self.playback.replay.inputs[game.frame - 1])
        board = left.board if lost else game.board
        turn.height = board.stack_height
        turn.holes = sum([mask.bit_count() for mask in hole_masks(board.masks[: turn.height])])
        turn.gauge, turn.score = game.gauge, left.score
        turn.lives, turn.grade = game.lives, game.grade
        if names := self.features.counters:
            counters = left.counters
            turn.counters = {name: counters.get(name) for name in names}
        if game.phase in ("entry", "ready", "over"):
            turn.end_frame = game.frame
            turn.cut_short = (
                _cause_of_end(game) in _INTERRUPTIONS and game.last_turn_end != game.frame
            )


def _identity(check: TriggerCheck) -> tuple[int, int]:
    return 0 if check.of_course else check.level, check.index


def _cause_of_end(game: Game) -> str:
    """Return why a try ended on a game's frame; "" if none did."""
    end = game.mission.last_try_end
    return end.cause if end is not None and end.frame == game.frame else ""


def _note_events(turn: Turn, game: Game, keys: int) -> int:
    """Write a frame's events into its turn, and return the presses still to be counted."""
    happened = game.events
    if game.piece is not None:
        turn.kind = game.piece.kind
    if happened & events.LOCK and (lock := game.last_lock):
        turn.lock_frame, turn.kind, turn.cause = lock.frame, lock.piece.kind, lock.cause
        turn.spare_frames, turn.t_spin = lock.spare_frames, lock.t_spin
        turn.lock_delay = lock.spare_frames + lock.piece.lock_timer
        turn.locked, turn.spin = lock.piece, lock.spin
        turn.keys, keys = keys, 0
    if happened & events.CLEAR and (clear := game.last_clear):
        if clear.link:
            turn.links += ((clear.frame, clear.lines),)
        else:
            turn.lines = clear.lines
        if happened & events.GEM:
            turn.gems += gems_in(clear.cells)
    turn.cascade = turn.cascade or bool(happened & events.CASCADE)
    return keys


def next_of(frames: Sequence[int], frame: int, direction: int) -> int | None:
    """The nearest of some sorted frames after `frame`, or before it if `direction` is -1."""
    index = bisect_right(frames, frame) if direction > 0 else bisect_left(frames, frame) - 1
    return int(frames[index]) if 0 <= index < len(frames) else None

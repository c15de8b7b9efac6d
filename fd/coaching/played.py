"""One move of a replay, with the game as it stood before it."""

from dataclasses import dataclass

from fd.bot.playing import Perception
from fd.engine import events
from fd.engine.events import Lock
from fd.engine.game import Game
from fd.replay.analysis import Analysis, Turn


@dataclass(frozen=True)
class PlayedMove:
    """A turn whose piece locked. `game` has just begun to wait for that piece.

    `buttons` are those from there to the lock, and `swaps` counts the uses of Hold among them.
    """

    analysis: Analysis
    turn: Turn
    game: Game
    lock: Lock
    buttons: tuple[int, ...]
    swaps: int
    previews: int

    @property
    def end(self) -> int:
        """The frame on which the turn ended, or the replay did."""
        return self.turn.end_frame or self.analysis.playback.last_frame

    @property
    def reaction(self) -> int | None:
        """The frames before the first press, or before a key that is down acts; None if none."""
        waited = self.game.timer
        for index, (before, now) in enumerate(
            zip([self.game.held, *self.buttons], self.buttons, strict=False)
        ):
            if now & ~before or (now and index >= waited):
                return index
        return None


def played_move(analysis: Analysis, turn: Turn) -> PlayedMove | None:
    """Return a turn's move; None if its piece never locked."""
    playback = analysis.playback
    if turn.lock_frame is None or (lock := playback.at(turn.lock_frame).last_lock) is None:
        return None
    start = wait_start(analysis, turn)
    game = playback.before_turn(start, turn.spawn_frame)
    happened = analysis.events[turn.spawn_frame : turn.lock_frame + 1]
    previews, _ = Perception(playback.replay.course_at(turn.spawn_frame))(game)
    return PlayedMove(
        analysis=analysis,
        turn=turn,
        game=game,
        lock=lock,
        buttons=tuple(playback.replay.inputs[start : turn.lock_frame]),
        swaps=sum(bool(bits & events.HOLD) for bits in happened),
        previews=previews,
    )


def turn_to_judge(analysis: Analysis, frame: int) -> Turn | None:
    """Return a frame's turn or, once a try has ended with its piece unlocked, the one before."""
    turn = analysis.turn_at(frame)
    if turn is None or turn.lock_frame or turn.end_frame is None or frame < turn.end_frame:
        return turn
    before = analysis.turn_at(turn.spawn_frame - 1)
    if before is None or analysis.events[before.end_frame or 0] & events.LIFE_LOST:
        return turn
    return before


def wait_start(analysis: Analysis, turn: Turn) -> int:
    """Return the first frame on which the game only waits for a turn's piece."""
    frames = range(analysis.wait_began(turn.spawn_frame), turn.spawn_frame)
    return next(frame for frame in frames if analysis.phase(frame) in ("ready", "entry"))

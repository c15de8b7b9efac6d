"""Playing a replay again: to verify it, and to reach any of its frames."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from fd.configure import configure, reconfigure
from fd.engine.game import Game, start_game
from fd.engine.probing import change_course_early
from fd.games import check_seed
from fd.replay.recording import CHECKSUM_INTERVAL, Recorder, result_of, span_checksum
from schemas.replay import Origin, Replay


@dataclass(frozen=True)
class Mismatch:
    """The first span of frames in which the game does not go as it was recorded."""

    first_frame: int
    last_frame: int
    cause: str

    def __str__(self) -> str:
        if self.first_frame == self.last_frame:
            return f"frame {self.first_frame}: {self.cause}"
        return f"frames {self.first_frame} to {self.last_frame}: {self.cause}"


class _Run:
    """One pass through a replay, which notes the first mismatch and carries on."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.mismatch: Mismatch | None = None
        self._change_frames = [change.frame for change in replay.changes]
        check_seed(replay.seed)
        # The first course's, and then each change's.
        self._configs = [configure(replay.course)]
        for before, course in pairwise(replay.courses):
            self._configs.append(reconfigure(course, before, self._configs[-1]))

    def advance(self, game: Game, frame: int) -> None:
        """Step a game up to a frame, making the replay's course changes on the way."""
        inputs = self.replay.inputs
        first = bisect_right(self._change_frames, game.frame)
        for index in range(first, bisect_right(self._change_frames, frame)):
            change = self.replay.changes[index]
            game.play(inputs.span(game.frame, change.frame - 1))
            if game.turn_begins_next:
                game.change_course(self._configs[index + 1], change.level)
            else:
                self._note(change.frame, change.frame, "the course changes in the middle of a turn")
        game.play(inputs.span(game.frame, frame))

    def checkpoints(self, start: Game | None = None) -> Iterator[Game]:
        """Yield the one running game at the end of each span: after `start`, or from frame 0."""
        replay = self.replay
        game = start or start_game(self._configs[0], replay.seed, replay.start_level)
        ends = [*range(0, replay.frames, replay.checksum_interval), replay.frames]
        inputs, data, checksums = replay.inputs, replay.inputs.to_bytes(), replay.checksums
        for index in range(bisect_right(ends, start.frame) if start else 0, len(ends)):
            first, end = game.frame, ends[index]
            if replay.changes:
                self.advance(game, end)
            else:
                game.play(inputs.span(first, end))
            checksum = span_checksum(game, data[2 * first : 2 * end])
            if game.frame < end:
                self._note(min(first + 1, game.frame), end, f"the game ends on frame {game.frame}")
            elif index >= len(checksums) or checksums[index] != checksum:
                self._note(min(first + 1, end), end, "the game differs from the recording")
            yield game
            if game.frame < end:
                return
        if len(replay.checksums) != len(ends) or result_of(game) != replay.result:
            last = max(game.frame, replay.result.frames)
            self._note(game.frame, last, "the game does not end with the recorded result")

    def _note(self, first_frame: int, last_frame: int, cause: str) -> None:
        self.mismatch = self.mismatch or Mismatch(first_frame, last_frame, cause)


def verify(replay: Replay) -> Mismatch | None:
    """Play a replay again. None if it goes exactly as recorded."""
    run = _Run(replay)
    for _ in run.checkpoints():
        if run.mismatch:
            break
    return run.mismatch


class Playback:
    """Any frame of a replay, from a snapshot and at most one checksum interval of steps.

    A replay that fails verification plays as far as it can, and `mismatch` says where it strays.
    """

    def __init__(
        self, replay: Replay, *, like: "Playback | None" = None, same_until: int = 0
    ) -> None:
        """Play a replay through once, and take its snapshots.

        With `like`, the snapshots of a replay that is the same up to `same_until` are reused.
        """
        self.replay = replay
        self._run = _Run(replay)
        self._snapshots: list[Game] = []
        if like and not like.mismatch and like.replay.checksum_interval == replay.checksum_interval:
            self._snapshots = like._snapshots[: same_until // replay.checksum_interval + 1]
        start = self._snapshots[-1].copy() if self._snapshots else None
        self._snapshots += [game.copy() for game in self._run.checkpoints(start)]
        self.last_frame = self._snapshots[-1].frame
        self.mismatch: Mismatch | None = self._run.mismatch

    def at(self, frame: int, *, explain: bool = False) -> Game:
        """The game on a frame, as a copy that is the caller's own."""
        if not 0 <= frame <= self.last_frame:
            raise IndexError(f"there is no frame {frame}: the replay has 0 to {self.last_frame}")
        if explain and not frame:
            start = self._snapshots[0]
            return start_game(start.config, start.seed, start.level, explain=True)
        # From before the frame, so that its own step can be explained.
        before = max(0, frame - 1)
        game = self._snapshots[before // self.replay.checksum_interval].copy()
        self._run.advance(game, before)
        game.explain = explain
        self._run.advance(game, frame)
        return game

    def before_turn(self, frame: int, spawn_frame: int) -> Game:
        """The game on a frame between pieces, already under the course of the turn to come."""
        game, coming = self.at(frame), self.at(spawn_frame)
        if coming.config is not game.config and game.phase in ("ready", "entry"):
            change_course_early(game, coming.config, coming.level)
        return game

    def recorder(self, frame: int, origin: Origin = "tool-assisted") -> Recorder:
        """Return a recorder that plays on from a frame.

        Its recording verifies, even if this replay does not.
        """
        replay = self.replay
        recorder = Recorder.from_start_of(replay, origin)
        if self.mismatch is None and replay.checksum_interval == CHECKSUM_INTERVAL:
            recorder.skip_to(self.at(frame), replay)
        else:
            recorder.play(replay.inputs[:frame], replay.changes)
        return recorder

    def frames(
        self, first: int = 0, last: int | None = None, *, explain: bool = False
    ) -> Iterator[Game]:
        """Yield one game, stepped in place from `first` to `last`. Copy it to keep a frame."""
        game = self.at(first, explain=explain)
        yield game
        change_frames = {change.frame for change in self.replay.changes}
        stop = self.last_frame if last is None else min(last, self.last_frame)
        for frame, buttons in enumerate(self.replay.inputs[first:stop], first + 1):
            if frame in change_frames:
                self._run.advance(game, frame)
            else:
                game.step(buttons)
            yield game

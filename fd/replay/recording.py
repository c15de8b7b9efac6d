"""Playing a game while keeping what a replay needs."""

import zlib
from array import array
from collections import deque
from collections.abc import Iterable
from datetime import UTC, datetime

from fd.configure import reconfigure
from fd.engine.config import CourseConfig
from fd.engine.game import Game
from fd.games import new_game
from schemas import limits
from schemas.buttons import ALL_BUTTONS, RETRY, Inputs
from schemas.course import Course
from schemas.replay import RULES_VERSION, CourseChange, Origin, Replay, Result

CHECKSUM_INTERVAL = 120


def span_checksum(game: Game, span: bytes) -> int:
    """Return a checksum of a game's state and of the buttons that led to it, as bytes.

    With the buttons in it, no altered input goes unnoticed.
    """
    return zlib.crc32(span, game.checksum())


def result_of(game: Game) -> Result:
    """Return a game's result so far, as a replay stores it."""
    return Result(
        status=game.status,
        frames=game.frame,
        level=game.level,
        lines=game.lines,
        pieces=game.pieces,
        score=game.score,
        grade=game.grade,
    )


class Recorder:
    """A game that remembers its buttons. Read `game` freely, but step it only through here."""

    def __init__(
        self, course: Course, *, seed: int = 0, level: int = 1, origin: Origin = "tool-assisted"
    ) -> None:
        self.game = new_game(course, seed=seed, level=level)
        self.course = course
        self.origin = origin
        # Set once the player has been given a hint.
        self.hinted = False
        self.player = ""
        self.rerecords = 0
        self._first_course = course
        self._start_level = level
        self._inputs = array("H")
        self._changes: list[CourseChange] = []
        self._coming: tuple[CourseChange, CourseConfig] | None = None
        self._checksums = [self.game.checksum()]

    @classmethod
    def from_start_of(cls, replay: Replay, origin: Origin) -> "Recorder":
        """Return a recorder on frame 0 of a replay's game, with its player, hint and re-records."""
        recorder = cls(replay.course, seed=replay.seed, level=replay.start_level, origin=origin)
        recorder.player, recorder.hinted = replay.player, replay.hinted
        recorder.rerecords = replay.rerecords
        return recorder

    @property
    def finished(self) -> bool:
        """Whether the game has ended, or has reached the 24 hours that a replay can hold."""
        return self.game.ending is not None or self.game.frame == limits.FRAMES

    def step(self, buttons: int) -> int:
        """Play and record a frame, and return its event bits. Does nothing once finished."""
        if self.finished:
            return 0
        buttons = int(buttons)
        if not 0 <= buttons <= ALL_BUTTONS | RETRY:
            raise ValueError(f"{buttons} is not a set of buttons")
        if self._coming is not None:
            (change, config), self._coming = self._coming, None
            self.game.change_course(config, change.level)
            self._changes.append(change)
            self.course = change.course
        events = self.game.step(buttons)
        self._inputs.append(buttons)
        if self.game.frame % CHECKSUM_INTERVAL == 0:
            self._checksums.append(self._checksum_of_last(CHECKSUM_INTERVAL))
        return events

    def play(self, inputs: Iterable[int], changes: Iterable[CourseChange] = ()) -> None:
        """Step through a run of frames, up to its end or the game's.

        Each change is made at the first start of a turn on or after its frame.
        """
        waiting = deque(changes)
        for buttons in inputs:
            if self.finished:
                break
            while (
                waiting and waiting[0].frame <= self.game.frame + 1 and self.game.turn_begins_next
            ):
                change = waiting.popleft()
                self.change_course(change.course, level=change.level)
            self.step(buttons)

    def skip_to(self, game: Game, replay: Replay) -> None:
        """Take a verified replay's word for the frames up to `game`, instead of playing them."""
        self.game = game
        self.course = replay.course_at(game.frame)
        self._inputs = array("H", replay.inputs[: game.frame])
        self._changes = [change for change in replay.changes if change.frame <= game.frame]
        self._checksums = list(replay.checksums[: game.frame // CHECKSUM_INTERVAL + 1])

    def change_course(self, course: Course, *, level: int | None = None) -> None:
        """Play on under an edited course, from the next frame, as its level `level`.

        Raises ValueError unless `game.turn_begins_next`.
        """
        level = self.game.level if level is None else level
        config = reconfigure(course, self.course, self.game.config)
        self.game.copy().change_course(config, level)
        # It belongs to the coming frame, so a recording that stops here is left as it was.
        self._coming = CourseChange(frame=self.game.frame + 1, level=level, course=course), config

    def since(self, frame: int) -> tuple[Inputs, tuple[CourseChange, ...]]:
        """Return the buttons and the course changes that were recorded after a frame."""
        changes = tuple(change for change in self._changes if change.frame > frame)
        return Inputs(self._inputs[frame:]), changes

    def replay(self) -> Replay:
        """The recording so far."""
        checksums = self._checksums
        if rest := self.game.frame % CHECKSUM_INTERVAL:
            checksums = [*checksums, self._checksum_of_last(rest)]
        return Replay(
            format=1,
            rules_version=RULES_VERSION,
            date=datetime.now(UTC).astimezone().replace(microsecond=0),
            origin=self.origin,
            player=self.player,
            hinted=self.hinted,
            rerecords=self.rerecords,
            seed=self.game.seed,
            start_level=self._start_level,
            result=result_of(self.game),
            course=self._first_course,
            changes=tuple(self._changes),
            inputs=Inputs(self._inputs),
            checksum_interval=CHECKSUM_INTERVAL,
            checksums=tuple(checksums),
        ).updated()

    def _checksum_of_last(self, frames: int) -> int:
        return span_checksum(self.game, Inputs(self._inputs[-frames:]).to_bytes())


def run(course: Course, inputs: Iterable[int], *, seed: int = 0, level: int = 1) -> Replay:
    """Play inputs, up to their end or the game's."""
    recorder = Recorder(course, seed=seed, level=level)
    recorder.play(inputs)
    return recorder.replay()

"""Playing a replay file through once, to make its entry."""

from collections.abc import Sequence

from fd.balance.causes import Witness
from fd.courses.fingerprint import fingerprint, level_fingerprint
from fd.engine import events
from fd.engine.game import Game
from fd.library.causes import PersonsWitness
from fd.library.entries import Entry, Loss, Outcome, Visit, pack_visits
from fd.progress import Progress
from fd.replay.game_clock import time_at
from fd.replay.playback import Playback
from fd.replay.splits import Tally
from schemas.course import Course
from schemas.files.replay_file import load_replay
from schemas.problems import FileError
from schemas.profile import Profile
from schemas.replay import Replay

_WATCHED = events.SPAWN | events.LOCK | events.LEVEL_UP | events.LIFE_LOST | events.GAME_OVER
_OWN_CAUSES = {"gave-up": "gave up", "cut-off": "was cut off"}
# A loss is explained from how the try began, and from so many of its last turns.
_TURNS_WITNESSED = 30


def read_entries(files: Sequence[Entry], progress: Progress) -> list[Entry]:
    """Return the full entry of each file, given its path and stamp. A bad one gets a fault."""
    entries: list[Entry] = []
    for file in files:
        progress(len(entries) / len(files))
        try:
            entries.append(_filled(file, load_replay(file.path)))
        except FileError as error:
            entries.append(file._replace(fault=str(error.problems[0])))
    return entries


def _filled(file: Entry, replay: Replay) -> Entry:
    course, result = replay.course, replay.result
    entry = file._replace(
        date=replay.date.timestamp(),
        player=" ".join(replay.player.split()),
        kind="hinted" if replay.hinted and replay.origin != "tool-assisted" else replay.origin,
        course_id=course.id,
        title=" ".join(course.title.split()),
        version=fingerprint(course),
        version_name=" ".join(course.version.split()),
        levels=len(course.levels),
        start_level=replay.start_level,
        status=result.status,
        level=result.level,
        grade=result.grade or "",
        frames=result.frames,
        game_frames=time_at(replay, result.frames),
        score=result.score,
        lines=result.lines,
        pieces=result.pieces,
    )
    playback = Playback(replay)
    if playback.mismatch:
        return entry._replace(fault=f"{file.path}: it does not verify: {playback.mismatch}")
    watch = _Watch(playback)
    return entry._replace(
        clears=tuple(watch.tally.clears),
        losses=tuple(watch.losses),
        visits=pack_visits(watch.visits),
    )


class _Watch:
    """One pass through a game, which notes its visits, losses and clears."""

    def __init__(self, playback: Playback) -> None:
        self.visits: list[Visit] = []
        self.losses: list[Loss] = []
        self.tally = Tally(playback.at(0))
        self._playback, self._replay = playback, playback.replay
        self._level, self._began, self._lost = self._replay.start_level, 0, 0
        # The frame on which the current try began, and on which each of its turns ended.
        self._turn_starts = [0]
        for game in playback.frames():
            if game.events & _WATCHED:
                self._note(game)
        outcomes = {"playing": Outcome.STOPPED, "cleared": Outcome.CLEARED}
        self._leave_level(game, outcomes.get(game.status, Outcome.ENDED))

    def _note(self, game: Game) -> None:
        happened = game.events
        if happened & events.SPAWN and game.last_turn_end > self._turn_starts[-1]:
            self._turn_starts.append(game.last_turn_end)
        self.tally.note(game)
        if game.level != self._level:
            # Without the event, it is an edit that has removed the level.
            self._leave_level(
                game, Outcome.CLEARED if happened & events.LEVEL_UP else Outcome.STOPPED
            )
        if happened & events.LIFE_LOST or game.status not in ("playing", "cleared"):
            self.losses.append(Loss(game.level, game.frame, self._cause(game), bool(game.ending)))
            self._lost += 1
            self._turn_starts = [game.frame]

    def _leave_level(self, game: Game, outcome: Outcome) -> None:
        replay, first, last = self._replay, self._began, game.frame
        # A change on the last frame itself can have taken the level away.
        courses = [replay.course_at(first), replay.course_at(max(first, last - 1)), replay.course]
        at_first, at_last, as_begun = _versions(courses, self._level)
        version = at_first if at_first == at_last else 0
        self.visits.append(
            Visit(
                level=self._level,
                outcome=outcome,
                as_begun=version == as_begun != 0,
                lost_tries=self._lost,
                frame=first,
                frames=last - first,
                game_frames=last - first if first else time_at(replay, last),
                checksum=game.checksum(),
                version=version,
            )
        )
        self._level, self._began, self._lost, self._turn_starts = game.level, last, 0, [last]

    def _cause(self, game: Game) -> str:
        end = game.mission.last_try_end
        assert end is not None
        course, (first, *later) = self._replay.course_at(game.frame), self._turn_starts
        witness = Witness(course, Profile())
        if end.cause == "spawn-blocked":
            if self._replay.origin != "bot":
                since = self._turn_starts[-_TURNS_WITNESSED:][0]
                witness = PersonsWitness(course, self._playback, since, game.frame)
            for frame in (first, *later[-_TURNS_WITNESSED:]):
                witness(self._playback.at(frame))
        return _OWN_CAUSES.get(end.cause) or witness.cause(game, end.cause)


def _versions(courses: Sequence[Course], level: int) -> list[int]:
    """Return a level's fingerprint in each course, which mostly are one; 0 where it is missing."""
    known = {id(course): course for course in courses if level <= len(course.levels)}
    versions = {key: level_fingerprint(course, level) for key, course in known.items()}
    return [versions.get(id(course), 0) for course in courses]

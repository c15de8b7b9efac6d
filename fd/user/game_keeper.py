"""Keeping a game on disk while it is played, and bringing back those that a kill cut short."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from fd.replay.recording import Recorder
from fd.user.folders import Folders
from fd.user.journal import Journal
from fd.user.recordings import keep_recording, new_recording_name
from schemas.course_change import shortened
from schemas.journal import JournalEntry, JournalStart
from schemas.limits import FRAMES_A_SECOND
from schemas.problems import FileError
from schemas.replay import Replay

Report = Callable[[str], object]


@dataclass(frozen=True)
class Recording:
    """A replay and its file. `path` is None if it has none."""

    replay: Replay
    path: Path | None


class GameKeeper:
    """One game's recording and journal. Trouble with either goes to `report`, and stops nothing."""

    def __init__(
        self, folders: Folders, recorder: Recorder, record_name: str, report: Report
    ) -> None:
        self.recorder = recorder
        self.recording: Recording | None = None
        self._report = report
        replay = recorder.replay()
        self._path = folders.replays / new_recording_name(replay)
        self._journal = Journal.fresh(folders.drafts)
        self._journal_works = True
        self._journalled, self._journalled_course = replay.frames, replay.courses[-1]
        self._append(
            JournalStart(recording=self._path.name, record_name=record_name, replay=replay)
        )

    @property
    def is_saved(self) -> bool:
        """Whether `save` has been called since the last frame or hint, or there is no frame."""
        if self.recording is None:
            return not self.recorder.game.frame
        saved = self.recording.replay
        return (saved.frames, saved.hinted) == (self.recorder.game.frame, self.recorder.hinted)

    def note_hint(self) -> None:
        """Mark the game as hinted, in the journal too, so that it stays so after a kill."""
        if not self.recorder.hinted:
            self.recorder.hinted = True
            self._catch_up(always=True)

    def follow(self) -> None:
        """Add the latest frames to the journal, once a second. Call it after each frame."""
        if self.recorder.game.frame - self._journalled >= FRAMES_A_SECOND:
            self._catch_up()

    def save(self) -> Recording:
        """Write the game so far to its one recording, keeping any markers added to that file."""
        self._catch_up()
        replay = self.recorder.replay()
        try:
            self._path, replay = keep_recording(self._path, replay)
        except FileError as error:
            self._report(str(error))
            self.recording = Recording(replay, None)
        else:
            self.recording = Recording(replay, self._path)
        return self.recording

    def close(self) -> None:
        """End the journal. If the recording could not be saved, the next start tries again."""
        if self.recording is not None and self.recording.path is None:
            self._journal.release()
        else:
            self._journal.delete()

    def _catch_up(self, *, always: bool = False) -> None:
        inputs, changes = self.recorder.since(self._journalled)
        self._journalled += len(inputs)
        edits = shortened(changes, self._journalled_course)
        self._journalled_course = self.recorder.course
        if inputs or always:
            self._append(JournalEntry(inputs=inputs, changes=edits, hinted=self.recorder.hinted))

    def _append(self, line: JournalStart | JournalEntry) -> None:
        # After a gap, later lines would make another game of it.
        if not self._journal_works:
            return
        try:
            self._journal.append(line)
        except FileError as error:
            self._journal_works = False
            self._report(f"This game is kept only when it pauses ({error.problems[0].cause}).")


def recover_games(folders: Folders, report: Report) -> Iterator[tuple[str, Recording]]:
    """Save each game that a stopped process left in a journal, and yield its record name too."""
    for journal in Journal.abandoned(folders.drafts):
        try:
            rebuilt = journal.rebuild()
            if rebuilt is not None and rebuilt[1].frames:
                start, replay = rebuilt
                path, replay = keep_recording(folders.replays / Path(start.recording).name, replay)
                yield start.record_name, Recording(replay, path)
        except FileError as error:
            report(f"An interrupted game could not be brought back: {error}")
            journal.release()
        else:
            journal.delete()

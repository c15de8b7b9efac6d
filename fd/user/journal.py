"""A running game's journal, from which its recording is rebuilt if the process is killed.

Writing a whole replay takes longer than a frame. Adding a line to a file does not.
"""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import TypeVar

from fd.replay.recording import Recorder
from fd.user.owned_file import OwnedFile
from schemas import limits
from schemas.course_change import completed
from schemas.fields.model import Model
from schemas.journal import JOURNAL_FORMAT, JournalEntry, JournalStart
from schemas.problems import file_error
from schemas.replay import Replay
from schemas.text.files import read_bytes
from schemas.text.json_source import JsonSource
from schemas.text.validation import newer_version, validate

_M = TypeVar("_M", bound=Model)


class Journal(OwnedFile):
    """A file of JSON lines: a `JournalStart`, then a `JournalEntry` for each second or so."""

    suffix = ".journal"

    def append(self, line: JournalStart | JournalEntry) -> None:
        """Add a line. Raises FileError."""
        self.claim()
        try:
            # Not synced to the disk: the system keeps what a killed process has written.
            with open(self.path, "a", encoding="ascii", newline="\n") as file:
                file.write(json.dumps(line.to_data()) + "\n")
        except OSError as error:
            raise file_error(self.path, f"not saved: {error.strerror or error}") from None

    def rebuild(self) -> tuple[JournalStart, Replay] | None:
        """Return the first line and the whole game, or None if it is empty. Raises FileError."""
        lines = self._whole_lines()
        if (first := next(lines, None)) is None:
            return None
        start = self._read(JournalStart, first)
        began = start.replay
        recorder = Recorder.from_start_of(began, began.origin)
        recorder.play(began.inputs, began.changes)
        for line in lines:
            entry = self._read(JournalEntry, line)
            try:
                recorder.play(entry.inputs, completed(entry.changes, recorder.course))
            except ValueError as error:
                raise file_error(self.path, str(error)) from None
            recorder.hinted |= entry.hinted
        ended = datetime.fromtimestamp(int(self.path.stat().st_mtime)).astimezone()
        return start, recorder.replay().model_copy(update={"date": ended})

    def _whole_lines(self) -> Iterator[str]:
        data = read_bytes(self.path, "journal", limits.REPLAY_BYTES)
        # What follows the last line end was being written as the process stopped.
        return iter(data.decode("ascii", "replace").split("\n")[:-1])

    def _read(self, model: type[_M], line: str) -> _M:
        source = JsonSource(line, str(self.path))
        value, problems = validate(model, source.data)
        if value is None:
            newer = list(newer_version(source.data, "format", JOURNAL_FORMAT, "journal format"))
            raise source.error(newer or problems)
        return value

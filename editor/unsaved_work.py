"""What is open and unsaved, as drafts, and drafts back into open work."""

from collections.abc import Hashable
from pathlib import Path
from typing import Literal

from editor.course_files import CourseFiles
from editor.document import Document
from player.inspector.workspace import InspectWorkspace
from player.preferences import storable
from schemas.draft import Draft
from schemas.problems import printable, shorten
from schemas.replay_file import format_replay, parse_replay


def _draft(holds: Literal["course", "replay"], name: str, path: Path | None, text: str) -> Draft:
    return Draft(holds=holds, name=shorten(printable(name), 200), path=storable(path), text=text)


class UnsavedWork:
    def __init__(self, files: CourseFiles, inspect: InspectWorkspace) -> None:
        self.files = files
        self.desk = files.desk
        self.inspect = inspect

    def drafts(self) -> dict[Hashable, Draft]:
        drafts: dict[Hashable, Draft] = {
            document: _draft("course", document.name, document.path, document.source.text)
            for document in self.desk.documents
            if document.modified
        }
        if self.inspect.inspection is not None and self.inspect.modified:
            text = format_replay(self.inspect.inspection.replay)
            drafts[self.inspect] = _draft("replay", self.inspect.name, None, text)
        return drafts

    def restore(self, draft: Draft) -> None:
        if draft.holds == "replay":
            self.inspect.restore(parse_replay(draft.text))
            return
        # As an edit on top of the file, so that Undo shows what is on disk.
        if not (draft.path and Path(draft.path).is_file() and self.files.open(Path(draft.path))):
            self.files.add(Document(draft.text))
            self.desk.document.history.resetClean()
        self.desk.document.set_text("Restore unsaved work", draft.text)

"""What is open and unsaved, as drafts, and drafts back into open work."""

from collections.abc import Hashable
from pathlib import Path

from editor.document.document import Document
from editor.files.course_files import CourseFiles
from fd.user.tracked_file import UNKNOWN
from player.inspector.workspace import InspectWorkspace
from player.settings_store import storable
from schemas.draft import Draft
from schemas.files.replay_file import format_replay, parse_replay
from schemas.problems import printable, shorten


def _draft_name(name: str) -> str:
    return shorten(printable(name), 200)


def _course_draft(document: Document) -> Draft:
    file = document.storage.file
    return Draft(
        holds="course",
        name=_draft_name(document.name),
        path=storable(document.path),
        seen=file.seen if file else UNKNOWN,
        text=document.source.text,
    )


class UnsavedWork:
    """The edits of the open courses and of the open replay."""

    def __init__(self, files: CourseFiles, inspect: InspectWorkspace) -> None:
        self.files = files
        self.documents = files.documents
        self.inspect = inspect

    def drafts(self) -> dict[Hashable, Draft]:
        """Return a draft of each thing that has unsaved edits."""
        drafts: dict[Hashable, Draft] = {
            document: _course_draft(document)
            for document in self.documents.all
            if document.modified
        }
        if self.inspect.inspection is not None and self.inspect.modified:
            text = format_replay(self.inspect.inspection.replay)
            name = _draft_name(self.inspect.subject)
            drafts[self.inspect] = Draft(holds="replay", name=name, text=text)
        return drafts

    def restore(self, draft: Draft) -> bool:
        """Open a draft as unsaved work, and return whether it is open. Raises FileError."""
        if draft.holds == "replay":
            return self.inspect.restore(parse_replay(draft.text, draft.name))
        if not self._restore_onto_file(draft):
            self.files.add(Document(draft.text))
            self.documents.current.history.resetClean()
        return True

    def _restore_onto_file(self, draft: Draft) -> bool:
        """Make the draft an edit of its file, so that Undo shows what is on disk."""
        path = Path(draft.path)
        if not (draft.path and path.is_file()):
            return False
        # Other unsaved work on the same file must not be written over.
        already_open = self.files.document_at(path)
        if (already_open and already_open.modified) or not self.files.open(path):
            return False
        document = self.documents.current
        file = document.storage.file
        if file is not None and draft.text != document.source.text:
            if draft.seen not in (file.seen, UNKNOWN):
                self.files.messenger.notice.emit(
                    f"{document.name} was changed after this work was kept."
                    " Undo shows the file as it is now, and Save asks before replacing it."
                )
            file.seen = draft.seen
        document.set_text("Restore unsaved work", draft.text)
        return True

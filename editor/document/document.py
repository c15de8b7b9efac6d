"""An open course: its text, its undo history and the selected levels.

The text is the truth, so comments survive every edit. Views never change it but through here.
"""

import secrets
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, Literal

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from editor.document.commands import ChangeText, Selection, Splice
from editor.document.storage import CourseStorage
from fd.art.carrying import adopt_file
from fd.art.measuring import measured
from fd.art.sources import NO_ART, Art, FolderArt
from fd.authoring.starting import new_course_text
from fd.courses.checking import problems_of
from fd.courses.identity import provisional_id
from fd.courses.library import is_shipped
from fd.user.tracked_file import TrackedFile
from schemas import limits
from schemas.course import Course
from schemas.fields.art import ArtName
from schemas.files import course_edits
from schemas.files.course_text import CourseText
from schemas.problems import FileError, KeyPath, Problem
from schemas.text.toml_editing import ListItem


class Document(QObject):
    """An open course: its text, its undo history and the selected levels."""

    changed = Signal()
    # What the solver or the check of its files has found has changed, with no edit.
    problems_changed = Signal()
    selection_changing = Signal()
    selection_changed = Signal()
    # An edit that was not made, and why.
    refused = Signal(str)

    def __init__(self, text: str, storage: CourseStorage | None = None) -> None:
        super().__init__()
        self.storage = storage or CourseStorage()
        self.source = CourseText(text)
        self.problems: list[Problem] = problems_of(self.source)
        self._text_problems = self.problems
        self._found_later: dict[str, list[Problem]] = {}
        # The last text that gave a course, which tells what files it names.
        self.last_readable = self.source
        # Where its pictures and music are kept for as long as it has no file.
        self.unsaved_folder: Path | None = None
        self._art = NO_ART
        self._measured: tuple[Course, Course] | None = None
        self.selection: Selection = (0,)
        self.history = QUndoStack(self)
        self._parsed_ahead = self.source
        self._new_id = provisional_id(self.path, self.title) if self.path else secrets.token_hex(6)

    @classmethod
    def open(cls, path: Path) -> "Document":
        """Return a file's document. A course with errors opens too, to be mended.

        Raises FileError only if the file gives no text.
        """
        if is_shipped(path):
            # The application's own courses open as copies, which are saved elsewhere.
            return cls(new_course_text(path))
        storage = CourseStorage()
        return cls(storage.read(path), storage)

    @property
    def course(self) -> Course | None:
        """The parsed course; None while the text has an invalid value."""
        return self.source.course

    @property
    def path(self) -> Path | None:
        return self.storage.path

    @property
    def folder(self) -> Path | None:
        """The folder in which the files that it names are."""
        return self.path.parent if self.path else self.unsaved_folder

    @property
    def art(self) -> Art:
        """Its pictures and music."""
        if self.folder and not (
            isinstance(self._art, FolderArt) and self._art.folder == self.folder
        ):
            self._art, self._measured = FolderArt(self.folder), None
        return self._art

    @property
    def measured_course(self) -> Course | None:
        """The course with what its pictures hide, as it is drawn and played."""
        course, art = self.course, self.art
        if course is None:
            return None
        if self._measured is None or self._measured[0] is not course:
            self._measured = course, measured(course, art)
        return self._measured[1]

    @property
    def title(self) -> str:
        return self.course.title if self.course else ""

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.title or "Untitled"

    @property
    def course_id(self) -> str:
        return self.course.id if self.course and self.course.id else self._new_id

    @property
    def modified(self) -> bool:
        return not self.history.isClean()

    @property
    def selected_runs(self) -> list[range]:
        chosen = set(self.selection)
        firsts = [index for index in self.selection if index - 1 not in chosen]
        lasts = [index for index in self.selection if index + 1 not in chosen]
        return [range(first, last + 1) for first, last in zip(firsts, lasts, strict=True)]

    def playable(self) -> Course:
        """Return the course with its id, ready to play. Raises FileError if it has errors."""
        course = self.source.playable()
        return (self.measured_course or course).model_copy(update={"id": self.course_id})

    def look_at_art(self) -> None:
        """Follow what other programs have done to its pictures and music."""
        if self.art.look_again():
            self._measured = None
            self.changed.emit()

    def adopt(self, path: Path, kind: ArtName) -> str | None:
        """Return the name by which the course can use a file; None, and `refused`, if it cannot."""
        assert self.folder is not None
        try:
            name = adopt_file(path, self.folder, kind)
        except FileError as error:
            self.refused.emit(str(error))
            return None
        self.look_at_art()
        return name

    def value_at(self, path: KeyPath) -> Any:
        """Return the value in force at a path of keys, whether given or inherited."""
        return course_edits.value_at(self.course, path)

    def problems_under(self, path: KeyPath) -> list[Problem]:
        """Return the problems at or below a path, also those reported at an inherited default."""
        places = [path]
        if path[0] == "levels" and len(path) > 2 and not self.source.sets(path[:3]):
            places.append(("defaults", *path[2:]))
        return [
            problem
            for problem in self.problems
            if any(problem.path[: len(place)] == place for place in places)
        ]

    def set_findings(self, finder: Literal["solver", "art"], found: Sequence[Problem]) -> None:
        """List these among the problems, in place of that finder's last, until the next edit."""
        self._found_later[finder] = self.source.placed(found)
        every = chain(self._text_problems, *self._found_later.values())
        problems = sorted(every, key=lambda problem: problem.line or 0)
        if problems != self.problems:
            self.problems = problems
            self.problems_changed.emit()

    def select(self, levels: Iterable[int]) -> None:
        """Select the levels at these indexes, as far as they exist."""
        selection = self._existing(levels)
        if selection != self.selection:
            self.selection_changing.emit()
            self.selection = selection
            self.selection_changed.emit()

    def set_values(
        self, label: str, values: Mapping[KeyPath, object], gesture: Hashable = None
    ) -> None:
        """Set values by path, as one undo step.

        None unsets a value. One that the file already gives keeps its spelling.
        """
        if self.course is None:
            return
        changes = {
            path: value
            for path, value in values.items()
            if (self.source.sets(path) if value is None else not self._already_sets(path, value))
        }
        if changes:
            self.edit(label, course_edits.with_values(self.source, changes), gesture)

    def arrange_lists(self, label: str, lists: Mapping[KeyPath, Sequence[ListItem]]) -> None:
        """Rebuild lists, as one undo step. An item is an old item's index, or new data."""
        if self.course is not None:
            self.edit(label, course_edits.with_lists(self.source, lists))

    def set_text(self, label: str, text: str, gesture: Hashable = None) -> None:
        """Replace the whole text, valid or not, as an undo step.

        The text view's typing comes with a `gesture`, and has its format raised like any edit.
        """
        if text == self.source.text:
            return
        if gesture is not None:
            self._parsed_ahead = course_edits.in_needed_format(CourseText(text, like=self.source))
            text = self._parsed_ahead.text
        self._push(label, text, gesture, self.selection)

    def reload(self) -> None:
        """Take the file's text, as a step that can be undone. Raises FileError."""
        assert self.path is not None
        self.set_text("Reload from disk", self.storage.read(self.path))
        self.history.setClean()

    def save(self, file: TrackedFile) -> None:
        """Write the text to a file. After a FileError the file and the edits are as they were."""
        self.storage.write(file, self.source.text)
        self.history.setClean()
        self.changed.emit()

    def _already_sets(self, path: KeyPath, value: object) -> bool:
        return self.source.sets(path) and self.value_at(path) == value

    def edit(
        self, label: str, edited: CourseText, gesture: Hashable = None, select: Selection = ()
    ) -> None:
        """Make an edited text the document, unless one of its values is invalid."""
        if edited.course is None:
            self.refused.emit(f"{label}: {edited.errors[0].message}")
        elif len(edited.text.encode()) > limits.COURSE_BYTES:
            self.refused.emit(f"{label}: the course would pass the limit of 2 MB")
        elif edited.text == self.source.text:
            self.select(select or self.selection)
        else:
            # The id comes with the first edit, so undoing every edit gives the original bytes.
            if not edited.course.id:
                edited = course_edits.with_values(edited, {("id",): self._new_id})
            self._parsed_ahead = course_edits.in_needed_format(edited)
            self._push(label, self._parsed_ahead.text, gesture, select or self.selection)

    def _push(self, label: str, text: str, gesture: Hashable, select: Selection) -> None:
        splice = Splice.between(self.source.text, text)
        selections = self.selection, select
        self.history.push(ChangeText(label, splice, selections, gesture, self._text, self._show))

    def _text(self) -> str:
        return self.source.text

    def _show(self, text: str, selection: Selection) -> None:
        ahead = self._parsed_ahead
        self.source = ahead if ahead.text == text else CourseText(text, like=self.source)
        self.problems = self._text_problems = problems_of(self.source)
        self._found_later = {}
        self.last_readable = self.source if self.course else self.last_readable
        self.selection = self._existing(selection)
        self.changed.emit()

    def _existing(self, levels: Iterable[int]) -> Selection:
        last = len(self.course.levels) - 1 if self.course else limits.LEVELS
        return tuple(sorted({min(index, last) for index in levels})) or (0,)

"""Opening, saving and closing courses, with the questions that keep work from being lost."""

import contextlib
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from editor.document.document import Document
from editor.document.open_documents import OpenDocuments
from editor.document.storage import course_file
from fd.art.carrying import carry_files
from fd.authoring.starting import new_course_text
from fd.courses.library import is_shipped, own_courses
from fd.user.folders import Folders, file_stem, make_folder
from fd.user.tracked_file import ABSENT, UNKNOWN, ChangedOnDisk, TrackedFile, version_of
from player.settings_store import SettingsStore
from player.ui import file_dialogs, messages
from player.ui.messenger import Messenger
from schemas.course import Course
from schemas.files.course_file import COURSE_SUFFIX
from schemas.problems import FileError, file_error
from schemas.text.files import encoding_warning


def _place_of_copy(folder: Path, course: Course) -> Path:
    """Return the folder's file of the course with that id, whatever its title, or a new one."""
    for listing in own_courses(folder):
        with contextlib.suppress(FileError):
            if listing.load().id == course.id:
                return listing.path
    return folder / f"{file_stem(course.title)}-{file_stem(course.id)[:6]}{COURSE_SUFFIX}"


class CourseFiles:
    """The File menu's work on courses."""

    def __init__(
        self,
        window: QWidget,
        documents: OpenDocuments,
        store: SettingsStore,
        folders: Folders,
        messenger: Messenger,
    ) -> None:
        self.window = window
        self.documents = documents
        self.store = store
        self.folders = folders
        self.messenger = messenger

    @property
    def folder(self) -> Path:
        """The folder in which a file dialog starts."""
        last = self.store.current.last_course
        return Path(last).parent if last else Path.home()

    def new(self, model: str = "blank") -> None:
        """Open an unsaved copy of a template or a built-in course."""
        self.add(Document(new_course_text(model)))

    def open(self, path: Path) -> bool:
        """Bring a file's course to the front, or show why not. Return whether it is open."""
        if (document := self.document_at(path)) is not None:
            self.documents.bring_to_front(document)
            return True
        try:
            document = Document.open(path)
        except FileError as error:
            messages.show_error(self.window, "The course cannot be opened", error)
            return False
        self.add(document)
        self._remember(document)
        self._warn_of_encoding(document)
        return True

    def document_at(self, path: Path) -> Document | None:
        """Return the open document of a file, if there is one."""
        return next(
            (d for d in self.documents.all if d.path and d.path.resolve() == path.resolve()), None
        )

    def add(self, document: Document) -> None:
        """Open a document, in place of the one in front if that is new and untouched."""
        front = self.documents.current
        document.unsaved_folder = self.folders.unsaved_art(document.course_id)
        self.documents.add(document)
        if front in self.documents.all and not (
            front.path or front.history.count() or front.modified
        ):
            self.documents.remove(front)

    def restore(self) -> None:
        """Open the last run's course or, failing that, an example."""
        last = self.store.current.last_course
        if not (last and os.path.isfile(last) and self.open(Path(last))):
            self.new("first-steps")

    def save(self) -> bool:
        """Save the course in front, and return whether it was saved."""
        file = self.documents.current.storage.file
        if file is None:
            return self.save_as()
        return self._write(file)

    def save_as(self) -> bool:
        """Ask for a name, save the course in front under it, and return whether it was saved."""
        document = self.documents.current
        suggestion = document.path or self.folder / (file_stem(document.title) + COURSE_SUFFIX)
        path = file_dialogs.ask_save_path(self.window, "Save Course", suggestion, COURSE_SUFFIX)
        if path is None:
            return False
        if self.document_at(path) is document:
            return self.save()
        file = course_file(path)
        # The dialog has asked about replacing it.
        file.seen = file.version_on_disk()
        return self._write(file)

    def add_to_other_course(self) -> None:
        """Put a copy in the folder that the Play menu lists, or update the copy that is there."""
        document = self.documents.current
        try:
            folder = make_folder(self.folders.courses)
            course = document.playable()
            if document.path is not None and document.path.parent == folder:
                added = self.save()
            else:
                added = self._write_copy(course_file(_place_of_copy(folder, course)))
        except FileError as error:
            messages.show_error(self.window, "The course was not added", error)
            return
        if added:
            self.messenger.toast.emit(f"{course.title} is now under Other Course in the Play menu.")

    def show_in_folder(self) -> None:
        """Show the front course's file in the system's file manager."""
        if self.documents.current.path is not None:
            file_dialogs.show_in_folder(self.documents.current.path)

    def close(self, document: Document) -> None:
        """Close a course if the user agrees. A blank one takes the place of the last."""
        if self.may_close(document):
            if len(self.documents.all) == 1:
                blank = Document(new_course_text())
                blank.unsaved_folder = self.folders.unsaved_art(blank.course_id)
                self.documents.add(blank)
            self.documents.remove(document)

    def may_close(self, document: Document) -> bool:
        """Ask about unsaved edits, and return whether the course can be closed."""
        self.documents.typing_wanted.emit()
        if not document.modified:
            return True
        self.documents.bring_to_front(document)
        answer = messages.ask_about_unsaved(self.window, document.name)
        return self.save() if answer == "save" else answer == "discard"

    def check_disk(self) -> None:
        """Notice what other programs have done to the open files."""
        for document in list(self.documents.all):
            # A dialog may be holding on to the course as it is.
            if QApplication.activeModalWidget() is not None:
                return
            document.look_at_art()
            if (version := document.storage.notice_change()) is not None:
                self.documents.typing_wanted.emit()
                if not self._offer_reload(document, version):
                    document.history.resetClean()

    def _offer_reload(self, document: Document, version: str) -> bool:
        name, notice = document.name, self.messenger.notice
        if version in (ABSENT, version_of(b"")):
            notice.emit(f"{document.path}: it is no longer on disk as it was; Save writes it again")
            return False
        question = f"{name} has changed on disk. Reload it? Undo brings your edits back."
        if document.modified and not self._confirm(question, "Reload"):
            return False
        try:
            document.reload()
        except FileError as error:
            notice.emit(str(error))
            return False
        notice.emit(f"{name} changed on disk, and was reloaded.")
        self._warn_of_encoding(document)
        return True

    def _warn_of_encoding(self, document: Document) -> None:
        if warning := encoding_warning(document.storage.original, document.name):
            self.messenger.notice.emit(str(warning))

    def _confirm(self, question: str, verb: str) -> bool:
        return messages.confirm(self.window, "Changed on disk", question, verb)

    def _replace(self, file: TrackedFile, write: Callable[[], object], question: str) -> bool:
        """Write, asking before each version that would be replaced unseen. Raises FileError."""
        while True:
            try:
                write()
            except ChangedOnDisk as change:
                if not self._confirm(question, "Replace"):
                    return False
                file.seen = change.version
            else:
                return True

    def _write_copy(self, file: TrackedFile) -> bool:
        document = self.documents.current
        storage, text = (
            document.storage,
            carry_files(document.source, document.art, file.path.parent).text,
        )
        if (version := file.version_on_disk()) in storage.own_versions:
            file.seen = version
        question = f"Other Course has a different version of {file.path.name}. Replace it?"
        return self._replace(file, partial(storage.write_copy, file, text), question)

    def _write(self, file: TrackedFile) -> bool:
        document, path = self.documents.current, file.path
        before = document.storage.original
        verb = "may have" if file.seen == UNKNOWN else "has"
        question = f"Another program {verb} changed {path.name}. Replace its changes with yours?"
        try:
            if is_shipped(path):
                raise file_error(path, "not saved: this folder is the application's own")
            if self.document_at(path) not in (None, document):
                raise file_error(
                    path, "not saved: that file is open in another tab; close it first"
                )
            if document.folder != path.parent:
                self._take_files_along(document, path.parent)
            if not self._replace(file, partial(document.save, file), question):
                return False
        except FileError as error:
            messages.show_error(
                self.window, "The course was not saved. Your edits are still here.", error
            )
            return False
        if not before.is_utf8:
            self.messenger.notice.emit(
                f"{path.name} was {before.encoding_name}, and is now saved as UTF-8."
            )
        self._remember(document)
        return True

    def _take_files_along(self, document: Document, folder: Path) -> None:
        readable = document.last_readable
        if (carried := carry_files(readable, document.art, folder)) is readable:
            return
        if readable is document.source:
            document.edit("Rename files", carried)
        else:
            self.messenger.notice.emit(
                f"{folder} has other pictures or music under this course's names."
                " Its own were copied with a number added: choose them once its errors are mended."
            )

    def _remember(self, document: Document) -> None:
        if document.path is not None:
            self.store.remember_course(document.path)

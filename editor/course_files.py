"""Opening, saving and closing courses, with the questions that keep work from being lost."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from editor.desk import Desk
from editor.document import Document
from fd.courses.library import is_shipped
from fd.courses.starting import new_course_text
from fd.user.folders import file_stem, make_folder
from player import file_dialogs, messages
from player.preferences import Preferences
from schemas.course_file import COURSE_SUFFIX
from schemas.problems import FileError, file_error


class CourseFiles:
    def __init__(
        self, window: QWidget, desk: Desk, preferences: Preferences, commit: Callable[[], bool]
    ) -> None:
        self.window = window
        self.desk = desk
        self.preferences = preferences
        self._commit = commit
        self._asking = False

    @property
    def folder(self) -> Path:
        """Where a file dialog starts."""
        last = self.preferences.settings.last_course
        return Path(last).parent if last else Path.home()

    def new(self, model: str = "blank") -> None:
        self.add(Document(new_course_text(model)))

    def open(self, path: Path) -> bool:
        if (document := self.document_at(path)) is not None:
            self._commit()
            self.desk.bring_to_front(document)
            return True
        try:
            document = Document.open(path)
        except FileError as error:
            messages.show_error(self.window, "The course cannot be opened", error)
            return False
        self.add(document)
        self._remember(document)
        return True

    def document_at(self, path: Path) -> Document | None:
        return next(
            (d for d in self.desk.documents if d.path and d.path.resolve() == path.resolve()), None
        )

    def add(self, document: Document) -> None:
        """It takes the place of a new course that has not been touched."""
        self._commit()
        front = self.desk.document
        self.desk.add(document)
        if front in self.desk.documents and not (
            front.path or front.history.count() or front.modified
        ):
            self.desk.remove(front)

    def restore(self) -> None:
        last = self.preferences.settings.last_course
        if not (last and os.path.isfile(last) and self.open(Path(last))):
            self.new("first-steps")

    def save(self) -> bool:
        document = self.desk.document
        if document.path is None:
            return self.save_as()
        if not self._commit():
            return False
        if document.storage.has_changed() and document.storage.on_disk() is not None:
            text = f"Another program has changed {document.name}. Replace its changes with yours?"
            if not self._confirm("Changed on disk", text, "Replace"):
                return False
        return self._write(document.path)

    def save_as(self) -> bool:
        if not self._commit():
            return False
        document = self.desk.document
        suggestion = document.path or self.folder / (file_stem(document.title) + COURSE_SUFFIX)
        path = file_dialogs.ask_save_path(self.window, "Save Course", suggestion, COURSE_SUFFIX)
        return path is not None and self._write(path)

    def add_to_other_course(self) -> None:
        """A copy, in the folder that the mode menu lists. Adding it again updates that copy."""
        if not self._commit():
            return
        document = self.desk.document
        try:
            folder = make_folder(self.preferences.folders.courses)
            course = document.playable()
            stem = f"{file_stem(course.title)}-{file_stem(document.course_id)[:6]}"
            path = folder / (stem + COURSE_SUFFIX)
            if document.path is None or document.path.parent != folder:
                document.storage.write_copy(path, document.source.text)
            elif not self.save():
                return
        except FileError as error:
            messages.show_error(self.window, "The course was not added", error)
            return
        self.preferences.toast.emit(f"{course.title} is now under Other Course in the Play menu.")

    def show_in_folder(self) -> None:
        if self.desk.document.path is not None:
            file_dialogs.show_in_folder(self.desk.document.path)

    def close(self, document: Document) -> None:
        if self.may_close(document):
            if len(self.desk.documents) == 1:
                self.desk.add(Document(new_course_text()))
            self.desk.remove(document)

    def may_close(self, document: Document) -> bool:
        self._commit()
        if not document.modified:
            return True
        self.desk.bring_to_front(document)
        answer = messages.ask_about_unsaved(self.window, document.name)
        return self.save() if answer == "save" else answer == "discard"

    def check_disk(self) -> None:
        """Notice what other programs have done to the open files."""
        for document in list(self.desk.documents):
            if self._asking or not document.storage.has_changed():
                continue
            self._commit()
            gone = not document.storage.on_disk()
            text = f"{document.name} has changed on disk. Reload it? Undo brings your edits back."
            try:
                if gone:
                    raise file_error(
                        document.path, "it is no longer on disk as it was; Save writes it again"
                    )
                if not document.modified or self._confirm("Changed on disk", text, "Reload"):
                    document.reload()
                    self.preferences.notice.emit(
                        f"{document.name} changed on disk, and was reloaded."
                    )
                    continue
            except FileError as error:
                self.preferences.notice.emit(str(error))
            document.storage.accept_change()
            document.history.resetClean()

    def _confirm(self, title: str, text: str, verb: str) -> bool:
        self._asking = True
        try:
            return messages.confirm(self.window, title, text, verb)
        finally:
            self._asking = False

    def _write(self, path: Path) -> bool:
        document = self.desk.document
        before = document.storage.original
        try:
            if is_shipped(path):
                raise file_error(path, "not saved: this folder is the application's own")
            if self.document_at(path) not in (None, document):
                raise file_error(
                    path, "not saved: that file is open in another tab; close it first"
                )
            document.save(path)
        except FileError as error:
            messages.show_error(
                self.window, "The course was not saved. Your edits are still here.", error
            )
            return False
        if not before.is_utf8:
            self.preferences.notice.emit(
                f"{path.name} was {before.encoding_name}, and is now saved as UTF-8."
            )
        self._remember(document)
        return True

    def _remember(self, document: Document) -> None:
        if document.path is not None:
            self.preferences.remember_course(document.path)

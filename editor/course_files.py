"""Opening, saving and closing courses, with the questions that keep work from being lost."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from editor.desk import Desk
from editor.document import Document
from fd.courses.library import template_text
from fd.user.folders import file_stem
from player import file_dialogs
from player.preferences import Preferences
from player.widgets import show_error
from schemas.course_file import COURSE_SUFFIX
from schemas.problems import FileError


class CourseFiles:
    def __init__(
        self, window: QWidget, desk: Desk, preferences: Preferences, commit: Callable[[], bool]
    ) -> None:
        self.window = window
        self.desk = desk
        self.preferences = preferences
        self._commit = commit

    @property
    def folder(self) -> Path:
        """Where a file dialog starts."""
        last = self.preferences.settings.last_course
        return Path(last).parent if last else Path.home()

    def new(self, template: str = "blank") -> None:
        self._replace(Document(template_text(template)))

    def open(self, path: Path) -> bool:
        try:
            document = Document.open(path)
            if document.course is None:
                raise FileError(document.source.errors, str(path))
        except FileError as error:
            show_error(self.window, "The course cannot be opened", error)
            return False
        if document.path:
            self.preferences.remember(last_course=str(document.path))
        return self._replace(document)

    def restore(self) -> None:
        last = self.preferences.settings.last_course
        if not (last and os.path.isfile(last) and self.open(Path(last))):
            self.new("first-steps")

    def save(self) -> bool:
        path = self.desk.document.path
        return self.save_as() if path is None else self._commit() and self._write(path)

    def save_as(self) -> bool:
        if not self._commit():
            return False
        document = self.desk.document
        suggestion = document.path or self.folder / (file_stem(document.title) + COURSE_SUFFIX)
        path = file_dialogs.ask_save_path(self.window, "Save Course", suggestion, COURSE_SUFFIX)
        return path is not None and self._write(path)

    def may_close(self) -> bool:
        self._commit()
        if not self.desk.document.modified:
            return True
        answer = file_dialogs.ask_about_unsaved(self.window, self.desk.document.name)
        return self.save() if answer == "save" else answer == "discard"

    def _replace(self, document: Document) -> bool:
        if not self.may_close():
            return False
        for old in list(self.desk.documents):
            self.desk.remove(old)
        self.desk.add(document)
        return True

    def _write(self, path: Path) -> bool:
        try:
            self.desk.document.save(path)
        except FileError as error:
            show_error(self.window, "The course was not saved. Your edits are still here.", error)
            return False
        self.preferences.remember(last_course=str(path.absolute()))
        return True

"""A small file of the application's own, shared by every copy that is running."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from filelock import FileLock

from fd.user.folders import make_folder, unused_path
from schemas.fields.model import Model
from schemas.files.json_file import load_json, save_json
from schemas.problems import FileError

_M = TypeVar("_M", bound=Model)
_LOCK_WAIT_SECONDS = 5


class StoredFile(Generic[_M]):
    """A JSON file of one model, which several running copies may share.

    Trouble with the file is told to `report`, and never stops the application.
    """

    def __init__(self, model: type[_M], path: Path, report: Callable[[str], object]) -> None:
        self.model = model
        self.path = path
        self.report = report
        self._lock = FileLock(path.with_suffix(".lock"), timeout=_LOCK_WAIT_SECONDS)

    def read(self) -> _M:
        """Return the file's value, or the defaults if it is missing or cannot be read."""
        try:
            return load_json(self.model, self.path) if os.path.exists(self.path) else self.model()
        except FileError:
            return self.change(lambda value: value)

    def change(self, edit: Callable[[_M], _M]) -> _M:
        """Edit what is on disk now, under a lock, so that no other copy's change is lost."""
        value = None
        try:
            make_folder(self.path.parent)
            with self._lock:
                value = edit(self._read_or_set_aside())
                save_json(value, self.path)
        except FileError as error:
            self.report(str(error))
        except OSError as error:
            self.report(f"{self.path}: not saved: {error.strerror or error}")
        return edit(self.model()) if value is None else value

    def _read_or_set_aside(self) -> _M:
        if os.path.exists(self.path):
            try:
                return load_json(self.model, self.path)
            except FileError as error:
                aside = unused_path(self.path.parent, f"{self.path.stem}-set-aside", ".json")
                self.path.rename(aside)
                self.report(f"{error.problems[0]}. The file has been set aside as {aside.name}.")
        return self.model()

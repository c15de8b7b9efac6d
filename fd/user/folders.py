"""Where the user's things are kept."""

import contextlib
import hashlib
import os
import re
import shutil
import time
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from schemas.problems import file_error
from schemas.text.files import remove_stale_scratch

_UNSAVED_ART_SECONDS = 30 * 24 * 60 * 60


@dataclass(frozen=True)
class Folders:
    """The places of a user's settings, records, drafts, replays, courses, ratings and library."""

    home: Path

    @classmethod
    def of_user(cls) -> "Folders":
        """The platform's folder for application data, or the one in FD_STUDIO_HOME."""
        chosen = os.environ.get("FD_STUDIO_HOME")
        return cls(Path(chosen or platformdirs.user_data_dir("falling-down-studio", False)))

    @property
    def settings(self) -> Path:
        return self.home / "settings.json"

    @property
    def records(self) -> Path:
        return self.home / "records.json"

    @property
    def drafts(self) -> Path:
        return self.home / "drafts"

    def unsaved_art(self, course_id: str) -> Path:
        """Return the folder for the pictures and music of a course that has no file yet."""
        return self.home / "unsaved-art" / id_stem(course_id)

    @property
    def packs(self) -> Path:
        return self.home / "packs"

    @property
    def outbox(self) -> Path:
        return self.home / "outbox"

    @property
    def received(self) -> Path:
        return self.home / "received"

    @property
    def replays(self) -> Path:
        return self.home / "replays"

    @property
    def courses(self) -> Path:
        return self.home / "courses"

    @property
    def ratings(self) -> Path:
        return self.home / "ratings"

    @property
    def library(self) -> Path:
        return self.home / "library.json"

    @property
    def library_index(self) -> Path:
        return self.home / "library-index.sqlite"

    def tidy(self) -> None:
        """Delete what interrupted saves have left in any of these folders."""
        for folder in (self.home, self.drafts, self.replays, self.courses, self.packs):
            remove_stale_scratch(folder)
        # These are copies, which only a draft or a running editor can still want.
        with contextlib.suppress(OSError):
            for folder in () if any(self.drafts.glob("*")) else self.home.glob("unsaved-art/*"):
                if time.time() - folder.stat().st_mtime > _UNSAVED_ART_SECONDS:
                    shutil.rmtree(folder)


def make_folder(folder: Path) -> Path:
    """Make a folder and its parents if they are missing, and return it. Raises FileError."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise file_error(folder, f"the folder cannot be made: {error.strerror}") from None
    return folder


def file_stem(title: str) -> str:
    """A title as a file name that is safe on every platform, and cannot leave its folder."""
    stem = "-".join(re.findall(r"\w+", title.lower()))[:40].strip("-") or "untitled"
    is_windows_device = re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem)
    return f"{stem}-1" if is_windows_device else stem


def id_stem(course_id: str) -> str:
    """Return a file name that is safe on every platform, and that no other id has."""
    digest = hashlib.sha256(course_id.encode(errors="replace")).hexdigest()[:16]
    return f"{file_stem(course_id)[:16]}-{digest}"


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    """Return a path that nothing has yet, with a number after the stem if need be."""
    path = folder / f"{stem}{suffix}"
    number = 1
    while os.path.lexists(path):
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path

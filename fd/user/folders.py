"""Where the user's things are kept."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from schemas.problems import file_error
from schemas.text.files import remove_stale_scratch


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
        for folder in (self.home, self.drafts, self.replays, self.courses):
            remove_stale_scratch(folder)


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


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    """Return a path that nothing has yet, with a number after the stem if need be."""
    path = folder / f"{stem}{suffix}"
    number = 1
    while os.path.lexists(path):
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path

"""Where courses come from: the built-in ones, the user's folder, and any path."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from fd.art.measuring import measured
from fd.art.sources import Art, FolderArt, PackArt
from schemas.course import Course
from schemas.fields.spelling import as_choice, nearest
from schemas.files.course_file import COURSE_SUFFIX, read_course_text
from schemas.files.course_text import CourseText
from schemas.files.pack_file import PACK_SUFFIX, PackFile, is_pack
from schemas.problems import FileError, Problem, file_error
from schemas.text.files import AnyPath

Mode = Literal["speed-road", "chaos-road", "summit-road", "grade-test", "other"]
MODES: dict[Mode, str] = {
    "speed-road": "Speed Road",
    "chaos-road": "Chaos Road",
    "summit-road": "Summit Road",
    "grade-test": "Grade Test",
    "other": "Other Course",
}
GRADES = (*(f"grade-{n}-kyu" for n in range(5, 0, -1)), *(f"grade-{n}-dan" for n in range(1, 6)))
_OTHERS = (
    "classic",
    "first-20g",
    "copy-garbage",
    "dig-field",
    "layers",
    "random-cascade",
    "retro",
    "super-chaos",
    "big-blocks",
    "death-homage",
    "master-homage",
    "shirase-homage",
    "thirty-puzzles",
    "twenty-missions",
    "gem-hunt",
    "boss-rush",
    "arcade-999",
    "arcade-torikan",
)
_MODE_OF: dict[str, Mode] = {"speed-road": "speed-road", "chaos-road": "chaos-road"}
_MODE_OF |= dict.fromkeys(GRADES, "grade-test")
_MODE_OF |= dict.fromkeys(_OTHERS, "other")
# Last, so that the courses of release 1 keep their places in `fd-tool list`.
_MODE_OF["summit-road"] = "summit-road"

BUILT_IN_FOLDER = Path(__file__).parent / "built_in"
TEMPLATE_FOLDER = Path(__file__).parent / "templates"


@dataclass(frozen=True)
class Listing:
    """A course on offer. A user's is named by its file, so it can never pass for a built-in."""

    name: str
    mode: Mode
    path: Path

    def load(self) -> Course:
        """Return the course, read again only if its files have changed. Raises FileError."""
        return self.open()[0]

    def open(self) -> tuple[Course, Art]:
        """As `load`, with the course's pictures and music."""
        try:
            status = self.path.stat()
        except OSError:
            return self._read()
        version = (status.st_mtime_ns, status.st_ctime_ns, status.st_size)
        known, outcome = _loaded.get(self.path, (None, []))
        if known != version or (isinstance(outcome, tuple) and outcome[1].look_again()):
            try:
                outcome = self._read()
            except FileError as error:
                outcome = list(error.problems)
            _loaded[self.path] = version, outcome
        if isinstance(outcome, tuple):
            return outcome
        raise FileError(outcome)

    def _read(self) -> tuple[Course, Art]:
        opened = open_course(self.path)
        return opened.as_published(), opened.art


# The last version read of each listed file: its course, or its errors. A cache of a fixed size
# would never hit, since a menu goes through all the files in the same order each time.
_loaded: dict[Path, tuple[tuple[int, int, int], tuple[Course, Art] | list[Problem]]] = {}


def built_in_courses() -> list[Listing]:
    """Return the built-in courses. Within a mode, they are in the order of the menu."""
    return [Listing(n, mode, BUILT_IN_FOLDER / (n + COURSE_SUFFIX)) for n, mode in _MODE_OF.items()]


def templates() -> list[Listing]:
    """Return the courses that a new one can start from, by name."""
    paths = sorted(TEMPLATE_FOLDER.glob("*" + COURSE_SUFFIX))
    return [Listing(path.name.removesuffix(COURSE_SUFFIX), "other", path) for path in paths]


def is_shipped(path: Path) -> bool:
    """Return whether a file is a built-in course or a template."""
    return path.resolve().parent in (BUILT_IN_FOLDER.resolve(), TEMPLATE_FOLDER.resolve())


def own_courses(folder: Path) -> list[Listing]:
    """Return the course files in a user's folder, by name."""
    return _listed(folder, ".toml")


def installed_packs(folder: Path) -> list[Listing]:
    """Return the packs in a user's folder. Each file is named for its course's id."""
    return _listed(folder, PACK_SUFFIX)


def _listed(folder: Path, suffix: str) -> list[Listing]:
    paths = sorted(path for path in folder.glob("*") if path.suffix.lower() == suffix)
    for gone in {path for path in _loaded if path.parent == folder}.difference(paths):
        del _loaded[gone]
    return [Listing(path.name, "other", path) for path in paths]


def course_path(course: AnyPath) -> AnyPath:
    """Return the file that a path or a built-in course's name stands for.

    A file that exists comes before a built-in course of the same name.
    """
    if not isinstance(course, str) or os.path.isfile(course):
        return course
    name = as_choice(course)
    if name in _MODE_OF:
        return BUILT_IN_FOLDER / (name + COURSE_SUFFIX)
    if not os.path.exists(course) and "." not in name and (guess := nearest(name, _MODE_OF)):
        raise file_error(
            course, f'there is no such file or built-in course; did you mean "{guess}"?'
        )
    return course


class CourseAndArt(NamedTuple):
    """A course's text, and the files that it can name."""

    source: CourseText
    art: Art

    def playable(self) -> Course:
        """Return the course, with what its pictures hide. Raises FileError if it has errors."""
        return measured(self.source.playable(), self.art)

    def as_published(self) -> Course:
        """As `playable`, with a pack's id and version where the course's text gives none."""
        course = self.playable()
        if not isinstance(self.art, PackArt):
            return course
        manifest = self.art.pack.manifest
        names = {"id": course.id or manifest.id, "version": course.version or manifest.version}
        return course.model_copy(update=names)


def open_course(course: AnyPath) -> CourseAndArt:
    """Read a file, a pack or a built-in course. Raises FileError only if there is no text."""
    path = course_path(course)
    if is_pack(path):
        pack = PackFile(path)
        return CourseAndArt(pack.source, PackArt(pack))
    return CourseAndArt(read_course_text(path), FolderArt(Path(path).parent))


def load_course(course: AnyPath) -> Course:
    """Read a file, a pack or a built-in course, with its defaults resolved. Raises FileError."""
    return open_course(course).playable()

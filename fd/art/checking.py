"""What is wrong with the files that a course names."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from fd.art.measuring import measured
from fd.art.sources import Art, ArtFile
from fd.art.uses import Use, file_uses, written_uses
from fd.progress import Progress, no_progress
from schemas import limits
from schemas.files.course_text import CourseText
from schemas.problems import FileError, Problem, Refusal, errors_among

_Fault = tuple[str, Literal["error", "warning"]]
_STAND_INS = {
    "background": "there is no background",
    "music": "there is no music",
    "layer": "a plain stand-in is drawn",
}
# Less than this cannot be seen.
_LEAST_SLOWING = 1.05


def art_problems(source: CourseText, art: Art, progress: Progress = no_progress) -> list[Problem]:
    """Return the `file_problems` and, unless one is an error, a warning for what must be slowed."""
    problems = file_problems(source, art, progress)
    if errors_among(problems) or not written_uses(source):
        return problems
    return source.placed([*problems, *_slowed(source, art, progress)])


def file_problems(source: CourseText, art: Art, progress: Progress) -> list[Problem]:
    """Return a warning for each file that is missing or damaged, at its first use.

    A link, and a file past a limit, are errors: such a course can be played but not published.
    """
    first: dict[tuple[str, str], Use] = {}
    for use in written_uses(source):
        first.setdefault((use.role, use.name), use)
    if len({name for _, name in first}) > limits.ART_FILES:
        cause = f"the course names more than the limit of {limits.ART_FILES:,} files"
        return source.placed([Problem(cause, line=1)])
    problems = []
    for done, use in enumerate(first.values()):
        progress(done / len(first))
        if fault := _fault_of(use, art):
            cause, severity = fault
            outcome = f", so {_STAND_INS[use.role]}" if severity == "warning" else ""
            problems.append(Problem(f'"{use.name}": {cause}{outcome}', use.path, severity=severity))
    return source.placed(problems)


def _fault_of(use: Use, art: Art) -> _Fault | None:
    try:
        return _content_fault(art.find(use.name) or art.file(use.name), use.role == "music")
    except FileError as error:
        return _as_fault(error)


def _as_fault(error: FileError) -> _Fault:
    return error.problems[0].cause, "error" if isinstance(error, Refusal) else "warning"


@lru_cache(maxsize=4096)
def _content_fault(file: ArtFile, is_music: bool) -> _Fault | None:
    try:
        check_content(file, is_music)
    except FileError as error:
        return _as_fault(error)
    return None


def check_content(file: ArtFile, is_music: bool) -> None:
    """Raise FileError unless a file can be used as music, or else as a picture."""
    if is_music:
        from fd.art.music import check_music

        check_music(file)
    else:
        from fd.art.pictures import read_picture

        read_picture(file)


def _slowed(source: CourseText, art: Art, progress: Progress) -> Iterator[Problem]:
    from fd.art.flashes import as_background, slowing

    assert source.course is not None
    for use in file_uses(measured(source.course, art)):
        if use.role == "music" or not source.sets(use.path) or not (file := art.find(use.name)):
            continue
        progress(1)
        times = slowing(((use.layer, file),) if use.layer else as_background(file))
        if times > _LEAST_SLOWING:
            cause = (
                f'"{use.name}" would flash more than three times a second,'
                f" so it runs at {100 / times:.0f}% of its speed"
            )
            yield Problem(cause, use.path, severity="warning")

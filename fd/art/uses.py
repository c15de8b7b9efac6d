"""The places at which a course names a picture or music."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from schemas.actions import Scenery, Start
from schemas.checks.triggers import actions_of
from schemas.course import Course
from schemas.fields.art import is_file_name
from schemas.files.course_text import CourseText
from schemas.gimmicks.sight import OwnPicture
from schemas.level import Defaults
from schemas.problems import KeyPath
from schemas.triggers import Trigger


class Use(NamedTuple):
    """One naming of a file, or of a built-in background or tune."""

    role: Literal["background", "music", "layer"]
    name: str
    path: KeyPath
    layer: OwnPicture | None = None


def uses_in_triggers(triggers: Sequence[Trigger], owner: KeyPath) -> Iterator[Use]:
    """Yield what the triggers of the table at `owner` name."""
    for action, path in actions_of(triggers, owner):
        if isinstance(action, Start) and isinstance(action.gimmick, OwnPicture):
            yield Use("layer", action.gimmick.file, (*path, "gimmick", "file"), action.gimmick)
        elif isinstance(action, Scenery):
            if action.background:
                yield Use("background", action.background, (*path, "background"))
            if action.music:
                yield Use("music", action.music, (*path, "music"))


def uses_in_level(level: Defaults, path: KeyPath) -> Iterator[Use]:
    """Yield what a level, or the defaults, and their triggers name."""
    yield Use("background", level.background, (*path, "background"))
    yield Use("music", level.music, (*path, "music"))
    for index, gimmick in enumerate(level.gimmicks):
        if isinstance(gimmick, OwnPicture):
            yield Use("layer", gimmick.file, (*path, "gimmicks", index, "file"), gimmick)
    yield from uses_in_triggers(level.triggers, path)


def file_uses(course: Course) -> Iterator[Use]:
    """Yield each naming of a file. A level names what it inherits, too."""
    every = [
        *uses_in_triggers(course.triggers, ()),
        *uses_in_level(course.defaults, ("defaults",)),
        *(
            use
            for index, level in enumerate(course.levels)
            for use in uses_in_level(level, ("levels", index))
        ),
    ]
    return (use for use in every if is_file_name(use.name))


def written_uses(source: CourseText) -> list[Use]:
    """Return each naming of a file that stands in a course's text."""
    uses = file_uses(source.course) if source.course else ()
    return [use for use in uses if source.sets(use.path)]

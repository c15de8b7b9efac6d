"""Every problem of a course: its errors, and warnings about what is legal but surely unmeant."""

from collections.abc import Iterator

from fd.courses.library import course_path
from fd.courses.preview import preview_game
from fd.formatting.notation import duration
from schemas.course import Course
from schemas.fields.values import Gravity
from schemas.files.course_file import read_course_text
from schemas.files.course_text import CourseText
from schemas.gimmicks.base import GimmickModel
from schemas.gimmicks.control import LockOnContact, NoHardDrop
from schemas.gimmicks.field import Dig
from schemas.gimmicks.piece import Big
from schemas.gimmicks.sight import Layer
from schemas.level import Level
from schemas.problems import FileError, KeyPath, Problem
from schemas.text.files import AnyPath, on_assumed_encoding

# No piece enters lower than this, however big.
_LOWEST_SPAWN_ROW = 10
_Warning = tuple[KeyPath, str]


def check_course(course: AnyPath) -> list[Problem]:
    """The errors and warnings of a course, in the order of its lines. Never raises FileError."""
    problems: list[Problem] = []
    try:
        with on_assumed_encoding(problems.append):
            source = read_course_text(course_path(course))
    except FileError as error:
        return list(error.problems)
    return sorted([*problems, *problems_of(source)], key=lambda problem: problem.line or 0)


def problems_of(source: CourseText) -> list[Problem]:
    """Return the errors of a course's text or, if it can be read, its errors and warnings."""
    if (course := source.course) is None:
        return source.errors
    warnings = [
        Problem(cause, ("levels", index, *path), severity="warning")
        for index in range(len(course.levels))
        for check in (_spawn, _speeds, _goal, _time)
        for path, cause in check(course, index)
    ]
    return source.placed([*source.errors, *warnings])


def _has(level: Level, kind: type[GimmickModel]) -> bool:
    return any(isinstance(gimmick, kind) for gimmick in level.gimmicks)


def _spawn(course: Course, index: int) -> Iterator[_Warning]:
    level = course.levels[index]
    rows = (level.board or "").split()
    if not any(row.strip(".") for row in rows[: max(0, len(rows) - _LOWEST_SPAWN_ROW)]):
        return
    game = preview_game(course, index)
    letters = level.sequence or course.rules.sequence or "IJLOSTZ" + game.conditions.extra_letters
    shapes = [shape for letter, shape in game.config.shapes.items() if letter in letters]
    shapes += [shape.big(1) for shape in shapes if _has(level, Big)]
    if not all(game.board.fits(shape.forms[0], shape.spawn_x, shape.spawn_y) for shape in shapes):
        yield ("board",), "it blocks the place where pieces spawn"


def _speeds(course: Course, index: int) -> Iterator[_Warning]:
    level, rules = course.levels[index], course.rules
    hard_drop = rules.hard_drop and not _has(level, NoHardDrop)
    if level.gravity == 0 and not hard_drop and not rules.sonic_drop:
        yield ("gravity",), "it is 0 and hard and sonic drop are off: no way down but holding Down"
    if level.gravity != Gravity.MOST:
        return
    if _has(level, LockOnContact):
        yield ("gravity",), "at 20G with lock on contact, every piece locks as it appears"
    elif level.delays.das >= level.delays.lock:
        das, lock = level.delays.das, level.delays.lock
        yield (
            ("delays", "das"),
            f"auto-shift takes {das} frames, but at 20G a piece lives for {lock}",
        )


def _goal(course: Course, index: int) -> Iterator[_Warning]:
    level = course.levels[index]
    if level.goal.dig and not _has(level, Dig) and not (level.board or "").strip(".\n"):
        yield ("goal",), "there is nothing to dig; paint a board, or add a dig field"
    if level.goal.endless and index + 1 < len(course.levels):
        yield ("goal",), "it is endless, so the levels after it are never reached"
    if level.goal.cascades and not level.cascade.enabled and "*" not in str(level.to_data()):
        dig_blocks = sum(g.cascade_blocks for g in level.gimmicks if isinstance(g, Dig))
        if not dig_blocks:
            yield ("goal",), "the gauge is off, and there is no cascade block to clear"
    if level.goal.score and not any(points for _, points in course.rules.score):
        yield ("goal",), "nothing scores any points"
    for place, gimmick in enumerate(level.gimmicks):
        if (
            isinstance(gimmick, Layer)
            and gimmick.picture == "mask"
            and not gimmick.mask.strip(".\n")
        ):
            yield ("gimmicks", place), "the mask is empty; paint the cells that it covers"


def _time(course: Course, index: int) -> Iterator[_Warning]:
    level = course.levels[index]
    for key, first in (("time_limit", index), ("deadline", 0)):
        if allowed := getattr(level, key):
            needed = sum(_least_frames(course, number) for number in range(first, index + 1))
            if allowed < needed:
                yield (
                    (key,),
                    f"it is {duration(allowed)}, but the goal takes at least {duration(needed)}",
                )


def _least_frames(course: Course, index: int) -> int:
    """Return the fewest frames in which a level's goal could be met.

    That is for a player who needs one frame a piece, and finds the field as the level's board has
    it.
    """
    level = course.levels[index]
    if level.goal.time:
        return level.goal.time
    pieces = level.goal.pieces or 1
    if level.goal.lines and not any(gimmick.traits.adds_blocks for gimmick in level.gimmicks):
        given = sum(symbol not in ".\n" for symbol in level.board or "")
        cells = (6 if course.pieces else 4) * (4 if _has(level, Big) else 1)
        pieces = max(1, -((given - 10 * level.goal.lines) // cells))
    return pieces + (pieces - 1) * min(
        level.delays.entry, level.delays.line_entry + level.delays.line_clear
    )

"""From a course's models to the plain values that the engine steps."""

from fd.behaviours import behaviour_of
from fd.engine.conditions import conditions_with
from fd.engine.config import CourseConfig, LevelConfig, Scoring
from fd.engine.gimmick import Gimmick
from fd.engine.handling import Controls, Gauge, Handling
from fd.engine.shapes import TETROMINOES, Shape, own_shape
from fd.engine.targets import GoalConfig, Target
from schemas import limits
from schemas.course import Course
from schemas.course_checks import course_errors
from schemas.level import Goal, Level
from schemas.problems import FileError
from schemas.rules import Rules


def configure(course: Course) -> CourseConfig:
    """Check a course, and return it as the engine needs it. Raises FileError."""
    if errors := course_errors(course):
        raise FileError(errors)
    return configure_part(course, 1)


def configure_part(part: Course, first_number: int) -> CourseConfig:
    """As `configure`, for some levels of a course that has been checked already.

    They keep their numbers, on which their random draws depend.
    """
    rules = part.rules
    own = {piece.letter: own_shape(piece.letter, piece.cells) for piece in part.pieces}
    shapes = TETROMINOES | own
    return CourseConfig(
        height=limits.VISIBLE_ROWS + rules.hidden_rows,
        queue_length=max(1, rules.previews),
        ready=rules.ready,
        randomizer=rules.randomizer,
        sequence=rules.sequence or "",
        random_orientation=rules.spawn_orientation == "random",
        shapes=shapes,
        scoring=Scoring(**dict(rules.score)),
        levels=[
            _level(level, number, rules, shapes)
            for number, level in enumerate(part.levels, first_number)
        ],
    )


def _level(level: Level, number: int, rules: Rules, shapes: dict[str, Shape]) -> LevelConfig:
    timings = dict(level.delays) | {
        "gravity_numerator": level.gravity.numerator,
        "gravity_denominator": level.gravity.denominator,
    }
    handling = Handling(timings, _controls(rules), Gauge(**dict(level.cascade)))
    gimmicks = [Gimmick(behaviour_of(model, shapes), model) for model in level.gimmicks]
    return LevelConfig(
        number=number,
        goal=_goal(level.goal),
        time_limit=level.time_limit or 0,
        deadline=level.deadline or 0,
        conditions=conditions_with(handling, gimmicks),
        board=None if level.board is None else level.board.split(),
        sequence=level.sequence or "",
    )


def _goal(goal: Goal) -> GoalConfig:
    return GoalConfig([Target(name, amount) for name, amount in goal.counts], bool(goal.dig))


def _controls(rules: Rules) -> Controls:
    return Controls(
        hold=rules.hold,
        hard_drop=rules.hard_drop,
        sonic_drop=rules.sonic_drop,
        irs=rules.irs,
        ihs=rules.ihs,
        kicks=rules.kicks != "none",
        kick_needs_charge=rules.kick_das == "charged",
        lock_arms_on_landing=rules.lock_start == "landing",
        down_press_locks=rules.down_lock != "none",
        down_held_locks=rules.down_lock == "held",
        spawn_drop=rules.spawn_drop,
    )

"""From a course's models to the plain values that the engine steps."""

from typing import assert_never

from fd.engine.config import Controls, CourseConfig, Gauge, LevelConfig, Scoring
from fd.engine.gimmick import Gimmick
from fd.engine.gimmicks import field, pieces
from fd.engine.shapes import TETROMINOES, doubled
from schemas import gimmicks, limits
from schemas.course import Course
from schemas.course_checks import course_errors
from schemas.level import Level
from schemas.problems import FileError
from schemas.rules import Rules

_BIG_TETROMINOES = {letter: doubled(shape) for letter, shape in TETROMINOES.items()}


def configure(course: Course) -> CourseConfig:
    """Raises FileError for a course that cannot be played."""
    if errors := course_errors(course):
        raise FileError(errors)
    rules = course.rules
    return CourseConfig(
        height=limits.VISIBLE_ROWS + rules.hidden_rows,
        queue_length=max(1, rules.previews),
        ready=rules.ready,
        randomizer=rules.randomizer,
        sequence=rules.sequence or "",
        random_orientation=rules.spawn_orientation == "random",
        shapes=TETROMINOES,
        scoring=Scoring(**dict(rules.score)),
        levels=[_level(rules, level) for level in course.levels],
    )


def _level(rules: Rules, level: Level) -> LevelConfig:
    return LevelConfig(
        goal_kind=level.goal.kind,
        goal_amount=level.goal.amount,
        gravity_numerator=level.gravity.numerator,
        gravity_denominator=level.gravity.denominator,
        controls=_controls(rules),
        gauge=Gauge(**dict(level.cascade)),
        board=None if level.board is None else level.board.split(),
        sequence=level.sequence or "",
        gimmicks=[_behaviour(gimmick) for gimmick in level.gimmicks],
        **dict(level.delays),
    )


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


def _behaviour(gimmick: gimmicks.Gimmick) -> Gimmick:
    match gimmick:
        case gimmicks.Big():
            return pieces.Big(_BIG_TETROMINOES)
        case gimmicks.Rise():
            return field.Rise(gimmick.every_pieces)
        case _:
            assert_never(gimmick)

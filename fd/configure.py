"""From a course's models to the plain values that the engine steps."""

from typing import assert_never

from fd.engine.config import Controls, CourseConfig, Gauge, LevelConfig, Scoring
from fd.engine.gimmicks import field, pieces
from fd.engine.shapes import TETROMINOES, own_shape
from schemas import limits
from schemas.course import Course
from schemas.course_checks import course_errors
from schemas.gimmicks import AnyGimmick, control, sight
from schemas.gimmicks import field as field_models
from schemas.gimmicks import piece as piece_models
from schemas.gimmicks.base import Repeating
from schemas.level import Level
from schemas.problems import FileError
from schemas.rules import Rules


def configure(course: Course) -> CourseConfig:
    """Raises FileError for a course that cannot be played."""
    if errors := course_errors(course):
        raise FileError(errors)
    rules = course.rules
    own = {piece.letter: own_shape(piece.letter, piece.cells) for piece in course.pieces}
    return CourseConfig(
        height=limits.VISIBLE_ROWS + rules.hidden_rows,
        queue_length=max(1, rules.previews),
        ready=rules.ready,
        randomizer=rules.randomizer,
        sequence=rules.sequence or "",
        random_orientation=rules.spawn_orientation == "random",
        shapes=TETROMINOES | own,
        scoring=Scoring(**dict(rules.score)),
        levels=[_level(course, level) for level in course.levels],
    )


def _level(course: Course, level: Level) -> LevelConfig:
    config = LevelConfig(
        goal_kind=level.goal.kind,
        goal_amount=level.goal.amount,
        time_limit=level.time_limit or 0,
        deadline=level.deadline or 0,
        gravity_numerator=level.gravity.numerator,
        gravity_denominator=level.gravity.denominator,
        controls=_controls(course.rules),
        gauge=Gauge(**dict(level.cascade)),
        board=None if level.board is None else level.board.split(),
        sequence=level.sequence or "",
        gimmicks=[],
        **dict(level.delays),
    )
    for gimmick in level.gimmicks:
        _add_gimmick(config, gimmick, course)
    return config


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


def _rhythm(gimmick: Repeating) -> field.Rhythm:
    return field.Rhythm(gimmick.every_pieces or 0, gimmick.every_time or 0)


def _add_gimmick(level: LevelConfig, gimmick: AnyGimmick, course: Course) -> None:
    add = level.gimmicks.append
    match gimmick:
        case field_models.Rise():
            holes = gimmick.holes if gimmick.rows == "random" else 0
            pattern = gimmick.pattern.split() if gimmick.rows == "pattern" else []
            add(field.Rise(_rhythm(gimmick), gimmick.count, holes, pattern))
        case field_models.Dig():
            add(field.Dig(gimmick.rows, gimmick.holes, gimmick.mess, gimmick.cascade_blocks))
        case field_models.Mirror():
            add(field.Mirror(_rhythm(gimmick)))
        case field_models.Scroll():
            add(field.Scroll(_rhythm(gimmick), gimmick.direction == "left"))
        case field_models.Shotgun():
            add(field.Shotgun(_rhythm(gimmick), gimmick.blocks))
        case field_models.Negative():
            add(field.Negative(_rhythm(gimmick)))
        case field_models.Hard():
            add(field.Hard(gimmick.every_pieces))
        case field_models.GaugeSpeed():
            level.gauge.size = max(1, level.gauge.size * 100 // gimmick.speed)
        case piece_models.Big():
            add(pieces.Big(gimmick.every_pieces, gimmick.arcade))
        case piece_models.Transform():
            add(pieces.Transform(gimmick.order))
        case piece_models.Roll():
            level.controls.roll_frames = gimmick.every_time
            level.controls.roll_direction = 1 if gimmick.direction == "cw" else -1
        case piece_models.OwnShapes():
            level.extra_letters = gimmick.letters or "".join(own.letter for own in course.pieces)
            level.extra_every = gimmick.every_pieces
        case control.NoHold():
            level.controls.hold = False
        case control.NoHardDrop():
            level.controls.hard_drop = False
        case control.Swap():
            level.controls.shift_sign = -1
        case control.NoRotation():
            level.controls.rotation = False
        case control.LockOnContact():
            level.controls.lock_on_contact = True
        case _ if isinstance(gimmick, sight.SightGimmick | sight.Layer):
            # These change no rule. See fd/sight.
            pass
        case _:
            assert_never(gimmick)

"""From a course's models to the plain values that the engine steps."""

from dataclasses import replace

from fd.behaviours import gimmick_of
from fd.compiling import Compiler, timings_of
from fd.engine.conditions import conditions_with
from fd.engine.config import CourseConfig, LevelConfig, Scoring
from fd.engine.handling import Controls, Gauge, Handling
from fd.engine.mission import MOST_LIVES
from fd.engine.script import CounterConfig, GradeConfig
from fd.engine.shapes import TETROMINOES, own_shape
from fd.engine.targets import GoalConfig, Target
from schemas import limits
from schemas.checks.course import course_errors
from schemas.course import Course
from schemas.level import Goal, Level
from schemas.problems import FileError
from schemas.rules import Rules

# A turn's end can still raise these, so a limit on time waits for it.
_COUNTED_AT_TURN_END = {"all_clears", "best_combo", "best_chain"}


def configure(course: Course) -> CourseConfig:
    """Check a course, and return it as the engine needs it. Raises FileError."""
    if errors := course_errors(course):
        raise FileError(errors)
    return configure_part(course, 1)


def reconfigure(course: Course, before: Course, config: CourseConfig) -> CourseConfig:
    """As `configure`, for an edit of the course `before`, whose `config` has most of the levels."""
    edited = course.levels_unlike(before)
    if len(edited) == len(course.levels):
        return configure(course)
    if errors := course_errors(course, before):
        raise FileError(errors)
    compiler, controls = Compiler(course, config.shapes), _controls(course.rules)
    levels = config.levels.copy()
    for index in edited:
        levels[index] = _level(course.levels[index], index + 1, controls, compiler)
    return replace(config, levels=levels)


def configure_part(part: Course, first_number: int) -> CourseConfig:
    """As `configure`, for some levels of a course that has been checked already.

    They keep their numbers, on which their random draws depend.
    """
    rules = part.rules
    own = {piece.letter: own_shape(piece.letter, piece.cells) for piece in part.pieces}
    shapes = TETROMINOES | own
    compiler, controls = Compiler(part, shapes), _controls(rules)
    return CourseConfig(
        height=limits.VISIBLE_ROWS + rules.hidden_rows,
        queue_length=max(1, rules.previews),
        ready=rules.ready,
        randomizer=rules.randomizer,
        sequence=rules.sequence or "",
        random_orientation=rules.spawn_orientation == "random",
        shapes=shapes,
        scoring=Scoring(**dict(rules.score)),
        lives=rules.lives if isinstance(rules.lives, int) else MOST_LIVES,
        unlimited_lives=not isinstance(rules.lives, int),
        counters=[CounterConfig(each.name, each.initial, each.keep) for each in part.counters],
        grades=[GradeConfig(each.name, compiler.expression(each.when)) for each in part.grades],
        levels=[
            _level(level, number, controls, compiler)
            for number, level in enumerate(part.levels, first_number)
        ],
    )


def _level(level: Level, number: int, controls: Controls, compiler: Compiler) -> LevelConfig:
    timings = timings_of(level.gravity, level.delays)
    handling = Handling(timings, controls, Gauge(**level.cascade.__dict__))
    gimmicks = [gimmick_of(model, compiler.shapes) for model in level.gimmicks]
    triggers = compiler.triggers(level.triggers)
    return LevelConfig(
        number=number,
        goal=_goal(level.goal, compiler),
        time_limit=level.time_limit or 0,
        deadline=level.deadline or 0,
        piece_limit=level.piece_limit or 0,
        conditions=conditions_with(handling, gimmicks),
        board=None if level.board is None else level.board.split(),
        sequence=level.sequence or "",
        repeat=level.repeat,
        target_rows=sum(1 << y for y in level.target_rows),
        triggers=triggers,
        judged_at_turn_end=bool(triggers.every or _COUNTED_AT_TURN_END & {*level.goal.kinds}),
    )


def _goal(goal: Goal, compiler: Compiler) -> GoalConfig:
    amounts = [*goal.counts, *(goal.counters or {}).items()]
    targets = [Target(name, compiler.name(name), amount) for name, amount in amounts]
    return GoalConfig(targets, bool(goal.dig))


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

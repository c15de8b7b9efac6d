"""Triggers, counters and grades that name what the course lacks, or that cannot act."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from schemas import limits
from schemas.actions import Add, AnyAction, Apply, Deal, GoTo, Pile, Put, Say, Set, Start, Stop
from schemas.checks.diagrams import block_errors, letter_errors, pattern_errors
from schemas.checks.gimmicks import clash, gimmick_errors, misfit
from schemas.course import Course
from schemas.expressions.kinds import expressions_of
from schemas.expressions.names import ADDABLE, VALUES
from schemas.expressions.references import check_expression, placeholders_in, unknown_name
from schemas.expressions.tokens import ExpressionError
from schemas.fields.model import Model
from schemas.fields.spelling import either, nearest
from schemas.gimmicks import AnyGimmick
from schemas.level import Level
from schemas.problems import KeyPath, Problem
from schemas.triggers import Trigger


class _Started(NamedTuple):
    """A gimmick that an action starts, and the kinds that its trigger has stopped before it."""

    gimmick: AnyGimmick
    path: KeyPath
    stopped: frozenset[str]


def size_error(course: Course) -> Problem | None:
    """Return an error if the levels' triggers, written out, would be too large to record."""
    sizes: dict[int, int] = {}
    total = 0
    for index, level in enumerate(course.levels):
        if id(level.triggers) not in sizes:
            sizes[id(level.triggers)] = sum(len(each.model_dump_json()) for each in level.triggers)
        total += sizes[id(level.triggers)]
        if total > limits.TRIGGER_BYTES:
            cause = (
                f"the levels' triggers pass the limit of {limits.TRIGGER_BYTES // limits.MEGABYTE}"
                " MB in all; make those that every level shares the course's [[triggers]]"
            )
            return Problem(cause, ("levels", index, "triggers"))
    return None


class MissionChecker:
    """Finds the errors in one course's triggers, counters and grades."""

    def __init__(self, course: Course, letters: str) -> None:
        self.course = course
        self.letters = letters
        self.counters = [counter.name for counter in course.counters]
        self._started = _started_by(course.triggers, ())
        self._acting = _gimmick_actions(course.triggers, ())
        # Levels share the defaults' triggers, and a thousand checks of them would slow each edit.
        self._checked: dict[int, list[Problem]] = {}
        self._reported: set[KeyPath] = set()

    def course_errors(self) -> Iterator[Problem]:
        """Yield the errors outside the levels."""
        for key in ("counters", "grades"):
            names = [item.name for item in getattr(self.course, key)]
            for index, name in enumerate(names):
                if name in names[:index]:
                    yield Problem(f'"{name}" is already taken', (key, index, "name"))
        for index, grade in enumerate(self.course.grades):
            if not grade.name.strip():
                yield Problem("a grade needs a name", ("grades", index, "name"))
            yield from self._expression_errors(grade, ("grades", index))
        yield from self._list_errors(self.course.triggers)
        yield from _clashes(self._started, self._started)

    def level_errors(self, index: int) -> Iterator[Problem]:
        """Yield the errors of a level's goal and triggers, and of the course's triggers there."""
        level, path = self.course.levels[index], ("levels", index)
        for name in level.goal.counters or ():
            if name not in self.counters:
                yield Problem(self._no_counter(name), (*path, "goal", "counters", name))
        if level.triggers:
            yield from self._own_trigger_errors(level, index)
        for problem in _errors_on_level(level, self._started, self._acting):
            if problem.path not in self._reported:
                self._reported.add(problem.path)
                yield Problem(f"on level {index + 1}, {problem.cause}", problem.path)

    def _own_trigger_errors(self, level: Level, index: int) -> Iterator[Problem]:
        path = ("levels", index)
        if id(level.triggers) not in self._checked:
            self._checked[id(level.triggers)] = list(self._list_errors(level.triggers))
        for problem in self._checked[id(level.triggers)]:
            yield Problem(problem.cause, (*path, *problem.path))
        for action, place in actions_of(level.triggers, path):
            if isinstance(action, GoTo) and action.level <= index + 1:
                cause = f"level {action.level} is not after level {index + 1}; go only forwards"
                yield Problem(cause, (*place, "level"))
        started = _started_by(level.triggers, path)
        yield from _errors_on_level(level, started, _gimmick_actions(level.triggers, path))
        yield from _clashes(started, [*self._started, *started])

    def _list_errors(self, triggers: Sequence[Trigger]) -> Iterator[Problem]:
        for index, trigger in enumerate(triggers):
            path = ("triggers", index)
            yield from self._expression_errors(trigger, path)
            if trigger.every_time and trigger.on != "turn":
                yield Problem('it goes only with on = "turn"', (*path, "every_time"))
            for number, action in enumerate(trigger.do):
                place = (*path, "do", number)
                if trigger.on not in action.moments:
                    moments = either(f'"{moment}"' for moment in action.moments)
                    yield Problem(f'"{action.kind}" goes only with on = {moments}', place)
                yield from self._expression_errors(action, place)
                yield from self._action_errors(action, place)

    def _expression_errors(self, model: Model, path: KeyPath) -> Iterator[Problem]:
        for key, expression in expressions_of(model).items():
            try:
                check_expression(expression, self.counters, self.letters)
            except ExpressionError as error:
                yield Problem(str(error), (*path, key))

    def _action_errors(self, action: AnyAction, path: KeyPath) -> Iterator[Problem]:
        match action:
            case Add() if action.name not in (*self.counters, *ADDABLE):
                yield Problem(self._no_counter(action.name, ADDABLE), (*path, "name"))
            case Set() if action.name not in self.counters:
                yield Problem(self._no_counter(action.name), (*path, "name"))
            case Start() | Apply():
                yield from gimmick_errors(action.gimmick, self.letters, (*path, "gimmick"))
            case Pile():
                yield from pattern_errors(action.pattern, self.letters, (*path, "pattern"))
            case Put():
                yield from block_errors(action.block, self.letters, (*path, "block"))
            case Deal() if len(action.pieces) > limits.DEALT_AT_ONCE:
                cause = f"the limit is {limits.DEALT_AT_ONCE} pieces at once"
                yield Problem(cause, (*path, "pieces"))
            case Deal():
                yield from letter_errors(action.pieces, self.letters, (*path, "pieces"))
            case Say():
                for name in placeholders_in(action.text):
                    if cause := unknown_name(name, self.counters):
                        yield Problem(cause, (*path, "text"))
            case GoTo() if action.level > len(self.course.levels):
                cause = f"there is no level {action.level}: the last is {len(self.course.levels)}"
                yield Problem(cause, (*path, "level"))

    def _no_counter(self, name: str, others: Sequence[str] = ()) -> str:
        allowed = either(["a counter", *others])
        if name in VALUES or name in ADDABLE:
            return f'"{name}" cannot be used here; use {allowed}'
        guess = nearest(name, [*self.counters, *others])
        advice = f'did you mean "{guess}"?' if guess else "add it under [[counters]]"
        return f'there is no counter "{name}"; {advice}'


def actions_of(triggers: Sequence[Trigger], owner: KeyPath) -> Iterator[tuple[AnyAction, KeyPath]]:
    """Yield each action of the triggers of the table at `owner`, with its path."""
    for index, trigger in enumerate(triggers):
        for number, action in enumerate(trigger.do):
            yield action, (*owner, "triggers", index, "do", number)


def _gimmick_actions(
    triggers: Sequence[Trigger], owner: KeyPath
) -> list[tuple[Start | Apply, KeyPath]]:
    """Return the first action on each kind of gimmick: a level suits all of a kind, or none."""
    found: dict[str, tuple[Start | Apply, KeyPath]] = {}
    for action, path in actions_of(triggers, owner):
        if isinstance(action, Start | Apply):
            found.setdefault(action.gimmick.kind, (action, path))
    return list(found.values())


def _started_by(triggers: Sequence[Trigger], owner: KeyPath) -> list[_Started]:
    """Leave out a start that is like an earlier one, so that comparing all pairs stays cheap."""
    found: dict[tuple[str, frozenset[str]], _Started] = {}
    for index, trigger in enumerate(triggers):
        stopped: frozenset[str] = frozenset()
        for number, action in enumerate(trigger.do):
            if isinstance(action, Stop):
                stopped |= {action.gimmick}
            elif isinstance(action, Start):
                path = (*owner, "triggers", index, "do", number)
                start = _Started(action.gimmick, path, stopped)
                found.setdefault((action.gimmick.kind, stopped), start)
    return list(found.values())


def _errors_on_level(
    level: Level, started: list[_Started], acting: list[tuple[Start | Apply, KeyPath]]
) -> Iterator[Problem]:
    for action, path in acting:
        if reason := misfit(action.gimmick, level):
            yield Problem(reason, path)
    if started:
        yield from _clashes(started, [_Started(each, (), frozenset()) for each in level.gimmicks])


def _clashes(started: list[_Started], others: list[_Started]) -> Iterator[Problem]:
    for one in started:
        for other in others:
            if other is one:
                # Each pair is reported once, at the later of the two.
                break
            kind, rival = one.gimmick.kind, other.gimmick.kind
            reason = clash(one.gimmick, other.gimmick)
            if reason and rival not in one.stopped and kind not in other.stopped:
                cause = f'"{kind}" clashes with "{rival}": {reason}; stop "{rival}" before it'
                yield Problem(cause, one.path)
                break

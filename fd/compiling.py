"""From a course's expressions and triggers to the engine's own form of them."""

import hashlib
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from typing import assert_never, get_args

from fd.behaviours import effect_of, gimmick_of
from fd.engine import expressions as op
from fd.engine import script
from fd.engine.expressions import Node
from fd.engine.gimmicks import field
from fd.engine.shapes import Shape
from schemas import actions
from schemas.course import Course
from schemas.expressions import parser
from schemas.expressions.names import COUNTS, GAME_VALUES, TURN_VALUES
from schemas.expressions.references import names_in, placeholders_in
from schemas.fields.model import Model
from schemas.triggers import Trigger

_OPERATIONS: dict[parser.Operator | parser.Comparison, int] = {
    "==": op.EQUAL,
    "!=": op.UNEQUAL,
    "<": op.LESS,
    "<=": op.AT_MOST,
    ">": op.GREATER,
    ">=": op.AT_LEAST,
    "and": op.AND,
    "or": op.OR,
    "not": op.NOT,
    "if": op.IF,
    "+": op.ADD,
    "-": op.SUBTRACT,
    "*": op.MULTIPLY,
    "//": op.DIVIDE,
    "%": op.REMAINDER,
    "min": op.MIN,
    "max": op.MAX,
    "random": op.RANDOM,
    "height_at": op.HEIGHT_AT,
    "block_at": op.BLOCK_AT,
}
# mypy checks here that the engine knows every name that a course can use.
_VALUES: dict[str, Node] = {
    **{name: op.count_node(name) for name in COUNTS},
    **{name: op.game_value_node(name) for name in GAME_VALUES},
    **{name: op.turn_value_node(name) for name in TURN_VALUES},
}


def timings_of(gravity: Fraction | None, delays: Model) -> dict[str, int]:
    """Return those of a gravity and some delays that are given, by the engine's names."""
    timings = {name: frames for name, frames in delays if frames is not None}
    if gravity is not None:
        timings["gravity_numerator"] = gravity.numerator
        timings["gravity_denominator"] = gravity.denominator
    return timings


class Compiler:
    """Looks up the names of one checked course, and builds the engine's nodes and actions."""

    def __init__(self, course: Course, shapes: dict[str, Shape]) -> None:
        self.shapes = shapes
        self._counters = {counter.name: index for index, counter in enumerate(course.counters)}
        self._names = _VALUES | {name: op.counter_node(i) for name, i in self._counters.items()}
        self._of_course = self._by_moment(course.triggers, of_course=True)
        # By identity, since levels share the defaults' list. The course keeps the lists alive.
        self._compiled: dict[int, script.Triggers] = {}

    def name(self, name: str) -> Node:
        """Return the node that reads a counter or a value."""
        return self._names[name]

    def expression(self, expression: int | str) -> Node:
        """Return an expression's tree."""
        return self._node(parser.parse_expression(str(expression)))

    def triggers(self, own: Sequence[Trigger]) -> script.Triggers:
        """Return all the triggers of a level that has these of its own."""
        if id(own) not in self._compiled:
            mine = self._by_moment(own, of_course=False)
            lists = {moment: first + mine[moment] for moment, first in self._of_course.items()}
            self._compiled[id(own)] = script.Triggers(**lists)
        return self._compiled[id(own)]

    def _node(self, tree: parser.Node) -> Node:
        match tree:
            case parser.Number():
                return op.number_node(tree.value)
            case parser.Letter():
                return op.number_node(ord(tree.letter))
            case parser.Name():
                return self.name(tree.name)
            case parser.Chain():
                return self._chain(tree)
            case parser.Operation():
                return _operation(tree.operator, list(map(self._node, tree.operands)))
            case _:
                assert_never(tree)

    def _chain(self, chain: parser.Chain) -> Node:
        first, *others = map(self._node, chain.operands)
        if len(others) == 1 and others[0].operation == op.NUMBER:
            return op.comparison_node(_OPERATIONS[chain.signs[0]], first, others[0].number)
        node = None
        for sign, right in zip(reversed(chain.signs), reversed(others), strict=True):
            node = Node(_OPERATIONS[sign], None, right, node)
        assert node is not None
        node.first = first
        return node

    def _by_moment(
        self, triggers: Sequence[Trigger], of_course: bool
    ) -> dict[str, list[script.TriggerConfig]]:
        lists: dict[str, list[script.TriggerConfig]] = {on: [] for on in get_args(actions.Moment)}
        for index, trigger in enumerate(triggers):
            lists[trigger.on].append(self._trigger(trigger, of_course, index))
        return lists

    def _trigger(self, trigger: Trigger, of_course: bool, index: int) -> script.TriggerConfig:
        condition = trigger.condition
        names = [] if condition is None else [each.name for each in names_in(condition)]
        return script.TriggerConfig(
            of_course=of_course,
            index=index,
            content=hashlib.sha256(trigger.model_dump_json().encode()).hexdigest(),
            once=trigger.when is not None,
            every_time=trigger.every_time or 0,
            condition=None if condition is None else self.expression(condition),
            names={name: self.name(name) for name in names},
            actions=[self._action(action) for action in trigger.do],
        )

    def _text(self, template: str) -> script.Text:
        names = [name for name in placeholders_in(template) if name in self._names]
        return script.Text(template, {name: self.name(name) for name in names})

    def _action(self, action: actions.AnyAction) -> script.Action:
        match action:
            case actions.Add() | actions.Set():
                return self._assignment(action)
            case actions.Change():
                return script.Amend(timings_of(action.gravity, action.delays), "", None)
            case actions.Start():
                return script.Amend({}, "", gimmick_of(action.gimmick, self.shapes))
            case actions.Stop():
                return script.Amend({}, action.gimmick, None)
            case actions.Apply():
                return script.Apply(effect_of(action.gimmick), self.expression(action.times), True)
            case actions.Erase():
                return script.Erase(self.expression(action.rows))
            case actions.Pile():
                pile = field.Pile(action.pattern.split())
                return script.Apply(pile, self.expression(action.times), False)
            case actions.Put():
                x, y = self.expression(action.x), self.expression(action.y)
                return script.Put(x, y, action.block)
            case actions.Deal():
                return script.Deal([self.shapes[letter] for letter in action.pieces])
            case actions.Say():
                return script.Say(self._text(action.text))
            case actions.Scenery():
                return script.Stage(action.background or "", action.music or "")
            case actions.Win():
                return script.Win()
            case actions.Lose():
                return script.End("lost", self._text(action.text))
            case actions.Finish():
                return script.End("finished", self._text(action.text))
            case actions.CutOff():
                return script.End("cut-off", self._text(action.text))
            case actions.GoTo():
                return script.GoTo(action.level)
            case _:
                assert_never(action)

    def _assignment(self, action: actions.Add | actions.Set) -> script.Action:
        value = self.expression(action.value)
        if action.name in self._counters:
            adds = isinstance(action, actions.Add)
            return script.SetCounter(self._counters[action.name], value, adds)
        (name,) = [name for name in get_args(script.Addable) if name == action.name]
        return script.AddTo(name, value)


def _operation(operator: parser.Operator, operands: list[Node]) -> Node:
    if operator == "negate":
        return Node(op.SUBTRACT, op.number_node(0), operands[0])
    if operator in ("min", "max"):
        return reduce(lambda left, right: Node(_OPERATIONS[operator], left, right), operands)
    return Node(_OPERATIONS[operator], *operands)

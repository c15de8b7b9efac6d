"""What a course's triggers may do on each level, as far as their text shows."""

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Final, TypeVar

from schemas.actions import Add, AnyAction, Apply, Pile, Put, Set, Start
from schemas.course import Course
from schemas.expressions.parser import (
    Chain,
    Comparison,
    Name,
    Node,
    Number,
    Operation,
    parse_expression,
)
from schemas.gimmicks import AnyGimmick
from schemas.gimmicks.base import GimmickModel
from schemas.gimmicks.field import OneOffGimmick, RiseKeys
from schemas.triggers import Trigger

_Action = TypeVar("_Action", bound=AnyAction)
_COMPARE: Final[dict[Comparison, Callable[[int, int], bool]]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@lru_cache(maxsize=512)
def levels_allowed(condition: int | str | None, count: int) -> frozenset[int]:
    """Return the numbers of the levels, of `count`, on which a condition may be true.

    Only plain comparisons of `level` with numbers, joined by `and` and `or`, rule a level out.
    """
    every = frozenset(range(1, count + 1))
    return _allowed(parse_expression(condition), every) if isinstance(condition, str) else every


def _allowed(node: Node, levels: frozenset[int]) -> frozenset[int]:
    if isinstance(node, Operation) and node.operator in ("and", "or"):
        each = [_allowed(operand, levels) for operand in node.operands]
        return levels.intersection(*each) if node.operator == "and" else frozenset().union(*each)
    if isinstance(node, Chain):
        for sign, left, right in zip(node.signs, node.operands, node.operands[1:], strict=False):
            if _is_level(left) and isinstance(right, Number):
                levels = frozenset(n for n in levels if _COMPARE[sign](n, right.value))
            elif _is_level(right) and isinstance(left, Number):
                levels = frozenset(n for n in levels if _COMPARE[sign](left.value, n))
    return levels


def _is_level(node: Node) -> bool:
    return isinstance(node, Name) and node.name == "level"


class Effects:
    """The actions of some triggers, taken together."""

    def __init__(self, triggers: Sequence[Trigger]) -> None:
        self.triggers = triggers
        self.actions = [action for trigger in triggers for action in trigger.do]
        self._by_kind: dict[type, list[AnyAction]] = {}
        for action in self.actions:
            self._by_kind.setdefault(type(action), []).append(action)

    def of(self, kind: type[_Action]) -> list[_Action]:
        """Return the actions of one kind."""
        return [action for action in self._by_kind.get(kind, ()) if isinstance(action, kind)]

    def has(self, *kinds: type[AnyAction]) -> bool:
        """Return whether there is an action of any of these kinds."""
        return not self._by_kind.keys().isdisjoint(kinds)

    @cached_property
    def gimmicks(self) -> list[AnyGimmick | OneOffGimmick]:
        """The gimmicks that are started or applied."""
        return [each.gimmick for each in self.actions if isinstance(each, Start | Apply)]

    @cached_property
    def changed(self) -> set[str]:
        """The names of all that `add` and `set` change."""
        return {action.name for action in self.actions if isinstance(action, Add | Set)}

    @cached_property
    def raised(self) -> set[str]:
        """The names of all that `add` may make greater."""
        adds = self.of(Add)
        return {add.name for add in adds if isinstance(add.value, str) or add.value > 0}

    @cached_property
    def cells(self) -> str:
        """The cells of every pattern and block that may be added to the stack."""
        laid = [*(pile.pattern for pile in self.of(Pile)), *(put.block for put in self.of(Put))]
        return "".join([*laid, rising_cells(self.gimmicks)])

    @cached_property
    def in_play(self) -> "Effects":
        """The effects that can come before the goal is met."""
        return Effects([trigger for trigger in self.triggers if trigger.on != "goal"])

    @cached_property
    def at_start(self) -> "Effects":
        """The effects that can come before the first piece."""
        return Effects([trigger for trigger in self.triggers if trigger.on == "begin"])


def rising_cells(gimmicks: Sequence[GimmickModel]) -> str:
    """Return the cells of the patterns that these gimmicks push up."""
    return "".join(g.pattern for g in gimmicks if isinstance(g, RiseKeys) and g.rows == "pattern")


def effects_by_level(course: Course) -> Iterator[Effects]:
    """Yield for each level the effects of its triggers, and of the course's that can fire there."""
    count = len(course.levels)
    allowed = [levels_allowed(trigger.condition, count) for trigger in course.triggers]
    # Most levels have the same triggers, and share one result.
    known: dict[tuple[int, tuple[bool, ...]], Effects] = {}
    for number, level in enumerate(course.levels, 1):
        firing = tuple([number in levels for levels in allowed])
        if (key := (id(level.triggers), firing)) not in known:
            of_course = [each for each, fires in zip(course.triggers, firing, strict=True) if fires]
            known[key] = Effects([*of_course, *level.triggers])
        yield known[key]

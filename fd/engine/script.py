"""A course's triggers, counters and grades as data. `triggers.py` and `actions.py` run them."""

from typing import Literal

from fd.engine.endings import Ending
from fd.engine.expressions import Node
from fd.engine.gimmick import Gimmick
from fd.engine.gimmicks.field import StackEffect
from fd.engine.integers import i64
from fd.engine.shapes import Shape

Addable = Literal["score", "lives", "time_limit", "deadline"]


class Text:
    """A message as its author wrote it, and the names that it has in braces."""

    def __init__(self, template: str, names: dict[str, Node]) -> None:
        self.template = template
        self.names = names


class SetCounter:
    """Sets a counter to a value or, with `adds`, adds the value to it."""

    def __init__(self, index: i64, value: Node, adds: bool) -> None:
        self.index = index
        self.value = value
        self.adds = adds


class AddTo:
    """Adds a value to one of the game's own numbers."""

    def __init__(self, name: Addable, value: Node) -> None:
        self.name: Addable = name
        self.value = value


class Amend:
    """Changes the conditions: sets some timings, takes a kind of gimmick out, or starts one."""

    def __init__(self, timings: dict[str, int], stops: str, starts: Gimmick | None) -> None:
        self.timings = timings
        self.stops = stops
        self.starts = starts


class Apply:
    """Has an effect on the stack, so many times. Only a `numbered` one has a random stream."""

    def __init__(self, effect: StackEffect, times: Node, numbered: bool) -> None:
        self.effect = effect
        self.times = times
        self.numbered = numbered


class Erase:
    """Removes the top rows of the stack."""

    def __init__(self, rows: Node) -> None:
        self.rows = rows


class Put:
    """Gives one cell a block, by its symbol in a diagram."""

    def __init__(self, x: Node, y: Node, symbol: str) -> None:
        self.x = x
        self.y = y
        self.symbol = symbol


class Deal:
    """Puts pieces at the front of the queue."""

    def __init__(self, shapes: list[Shape]) -> None:
        self.shapes = shapes


class Say:
    """Shows a message."""

    def __init__(self, text: Text) -> None:
        self.text = text


class Stage:
    """Chooses the background, the music or both. "" leaves one as it is."""

    def __init__(self, background: str, music: str) -> None:
        self.background = background
        self.music = music


class Win:
    """Has the goal count as met."""


class End:
    """Ends the try or the game."""

    def __init__(self, ending: Ending, text: Text | None) -> None:
        self.ending: Ending = ending
        self.text = text


class GoTo:
    """Begins a later level."""

    def __init__(self, level: int) -> None:
        self.level = level


# The actions that decide how a turn ends.
Verdict = Win | End | GoTo
Action = SetCounter | AddTo | Amend | Apply | Erase | Put | Deal | Say | Stage | Win | End | GoTo


class TriggerConfig:
    """A trigger. `index` is its place in the course's list or the level's.

    `names` are those in its condition, and `content` is the same for any trigger that reads alike.
    """

    def __init__(
        self,
        of_course: bool,
        index: i64,
        content: str,
        once: bool,
        every_time: i64,
        condition: Node | None,
        names: dict[str, Node],
        actions: list[Action],
    ) -> None:
        self.of_course = of_course
        self.index = index
        self.content = content
        self.once = once
        self.every_time = every_time
        self.condition = condition
        self.names = names
        self.actions = actions


class Triggers:
    """A level's triggers by the moment at which they run, the course's first."""

    def __init__(
        self, begin: list[TriggerConfig], turn: list[TriggerConfig], goal: list[TriggerConfig]
    ) -> None:
        self.begin = begin
        self.turn = turn
        self.goal = goal
        self.every = begin + turn + goal


class CounterConfig:
    """A counter of the author's own."""

    def __init__(self, name: str, initial: int, keep: bool) -> None:
        self.name = name
        self.initial = initial
        self.keep = keep


class GradeConfig:
    """A grade, and what earns it."""

    def __init__(self, name: str, condition: Node) -> None:
        self.name = name
        self.condition = condition

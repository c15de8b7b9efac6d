"""A goal as its parts, and typed goals such as "3 fours + 10 lines"."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from fd.formatting.goal_words import COUNTS_BY_WORD, TIME_UNITS, count_called
from schemas import limits
from schemas.expressions.kinds import Identifier
from schemas.fields.model import fields_of
from schemas.fields.spelling import nearest, plain, shown
from schemas.fields.values import Flag, Frames, ValueKind, Whole
from schemas.goal import Goal

_LONGEST_GOAL = 4_000
# A comma between digits belongs to a number.
_BETWEEN_PARTS = re.compile(r"[+;&、]|(?<![0-9]),|,(?![0-9])|\band\b")
_COUNTERS_TABLE = re.compile(r"counters ?= ?\{([^{}]*)\}")
_COUNTER_MARK = re.compile(r"counters?[ .](?=[a-z])")
_WORDS = r"[a-z][a-z0-9_]*(?:[ -][a-z]+){0,3}"
_WORDS_FIRST = re.compile(rf'(?P<words>{_WORDS})(?: ?[=:×] ?| x ?| )"?(?P<amount>-?[0-9][^"]*)"?')
_AMOUNT_FIRST = re.compile(
    rf"(?P<amount>[0-9][0-9 ,.:]{{0,99}}?)(?: ?x | ?× ?| |-)?(?P<words>{_WORDS})?"
)


class GoalPart(NamedTuple):
    """One thing that a goal can ask for: one of its own keys, or a counter."""

    name: str
    is_counter: bool = False

    @property
    def kind(self) -> ValueKind:
        """The kind of its amount."""
        kind = None if self.is_counter else fields_of(Goal)[self.name].kind
        return kind or Whole(-limits.WHOLE, limits.WHOLE)

    @property
    def has_amount(self) -> bool:
        """Whether it takes a number, as `dig` and `endless` do not."""
        return not isinstance(self.kind, Flag)


OWN_PARTS = tuple(GoalPart(name) for name in fields_of(Goal) if name != "counters")


def parts_of(goal: Goal) -> dict[GoalPart, int]:
    """Return each part of a goal with its amount, which is True for a part that takes none."""
    own = {part: amount for part in OWN_PARTS if (amount := getattr(goal, part.name))}
    return own | {GoalPart(name, True): amount for name, amount in (goal.counters or {}).items()}


def goal_of(parts: Mapping[GoalPart, int]) -> Goal:
    """Return the goal that has these parts. Raises ValueError."""
    if GoalPart("endless") in parts and len(parts) > 1:
        raise ValueError("endless stands alone; remove it, or the other parts")
    counters = {part.name: amount for part, amount in parts.items() if part.is_counter}
    if len(counters) > limits.COUNTERS:
        raise ValueError(f"a course has at most {limits.COUNTERS} counters")
    own = {part.name: amount for part, amount in parts.items() if not part.is_counter}
    return Goal.model_validate(own | {"counters": counters} if counters else own)


def read_goal(text: str) -> Goal:
    """Read what `goal_text` writes, a file's table, and the usual words. Raises ValueError.

    A bare number is lines. A name that is no count is taken for a counter: see `check_counters`.
    """
    if len(text) > _LONGEST_GOAL:
        raise _not_a_goal(text)
    typed = " ".join(plain(text).lower().split()).replace("4-line", "four-line")
    typed = _COUNTERS_TABLE.sub(lambda table: re.sub(r"\b(?=[a-z])", "counter ", table[1]), typed)
    parts: dict[GoalPart, int] = {}
    for words in filter(None, map(str.strip, _BETWEEN_PARTS.split(typed.strip("{ }")))):
        part, amount = _read_part(words)
        if part in parts:
            raise ValueError(f"{shown(text)} gives {part.name} twice")
        parts[part] = amount
    if not parts:
        raise _not_a_goal(text)
    return goal_of(parts)


def check_counters(value: object, counters: Collection[str]) -> None:
    """Raise ValueError if a cell's value is a goal that names a counter which the course lacks."""
    for name in (value.counters or ()) if isinstance(value, Goal) else ():
        if name not in counters:
            guess = nearest(name, [*counters, *COUNTS_BY_WORD])
            advice = f'did you mean "{guess}"?' if guess else 'use one like "10 lines" or "dig"'
            raise ValueError(f"{shown(name)} is not a goal, nor a counter of the course; {advice}")


def _not_a_goal(text: str) -> ValueError:
    examples = '"10 lines", "1:30", "dig" or "3 fours + 10 lines"'
    return ValueError(f"{shown(text)} is not a goal; use one like {examples}")


def _read_part(typed: str) -> tuple[GoalPart, int]:
    for part in OWN_PARTS:
        if not part.has_amount and re.fullmatch(f"{part.name}( ?= ?true)?", typed):
            return part, True
    marked = _COUNTER_MARK.match(typed)
    rest = typed[marked.end() :] if marked else typed
    if found := _WORDS_FIRST.fullmatch(rest) or _AMOUNT_FIRST.fullmatch(rest):
        amount = found["amount"]
        words = found["words"] or ("time" if ":" in amount else "lines")
    else:
        amount, words = "1", re.sub("^(an?|one) ", "", rest)
        if not _is_one_thing(words):
            raise _not_a_goal(typed)
    if not marked and (count := count_called(words)):
        part = GoalPart(count)
        amount += f" {words}" if TIME_UNITS.fullmatch(words) else ""
    elif re.fullmatch(r"\w+", words):
        part = GoalPart(Identifier().read(words), True)
    else:
        raise _not_a_goal(typed)
    return part, part.kind.read(amount.strip())


def _is_one_thing(words: str) -> bool:
    """Whether words with no number mean one of a count, as "perfect clear" does."""
    count = count_called(words)
    if count is None or count == "score" or (words.endswith("s") and words != "tetris"):
        return False
    kind = GoalPart(count).kind
    return bool(kind.unit) and not isinstance(kind, Frames)

"""Keeping `go-to`, and comparisons of `level`, on their levels when the levels are rearranged."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from schemas.actions import GoTo
from schemas.checks.triggers import actions_of
from schemas.course import Course
from schemas.expressions.kinds import expressions_of
from schemas.expressions.parser import Chain, Comparison, Name, Node, Number, parse_expression, walk
from schemas.expressions.tokens import Token, tokenize
from schemas.fields.model import Model
from schemas.fields.spelling import shown
from schemas.files import course_edits
from schemas.files.course_text import CourseText
from schemas.problems import KeyPath, Problem
from schemas.text.toml_editing import ListItem
from schemas.triggers import Trigger

_REVERSED: dict[Comparison, Comparison] = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


@dataclass(frozen=True)
class Renumbering:
    """The new number of each of `old_count` levels. One that is gone has none."""

    numbers: Mapping[int, int]
    old_count: int
    # The old numbers are another course's, of which only the pasted levels are here.
    is_foreign: bool = False

    @cached_property
    def changes_numbers(self) -> bool:
        """Whether a level that is still there has another number."""
        return any(old != new for old, new in self.numbers.items())

    def following(self, number: int) -> int | None:
        """Return the new number of the first level after this one that is still there."""
        later = (self.numbers.get(old) for old in range(number + 1, self.old_count + 1))
        return next(filter(None, later), None)

    def compared(self, sign: Comparison, number: int) -> int | None:
        """Return the number with which `level SIGN number` picks the same levels, if one does."""
        if not 1 <= number <= self.old_count:
            return number
        if sign in ("==", "!=") or (self.is_foreign and number not in self.numbers):
            return self.numbers.get(number)
        first_above = number if sign in (">=", "<") else number + 1
        below = max((new for old, new in self.numbers.items() if old < first_above), default=0)
        above = min((new for old, new in self.numbers.items() if old >= first_above), default=None)
        if above is not None and above < below:
            return None
        if sign in (">", "<="):
            return below
        return above or below + 1


def renumbering_of(items: Sequence[ListItem | str], old_count: int) -> Renumbering:
    """Return where these items put the old levels. Of one that is there twice, the first counts."""
    places = reversed(list(enumerate(items, 1)))
    return Renumbering({item + 1: new for new, item in places if isinstance(item, int)}, old_count)


def with_levels_arranged(
    source: CourseText,
    items: Sequence[ListItem | str],
    brought: Renumbering | None = None,
) -> tuple[CourseText, list[Problem]]:
    """Return the text with these levels and its references mended, and what could not be.

    The items are those of `course_edits.with_levels`. What a copy says of a level that was copied
    with it goes to that level's copy. The numbers in new levels are read by `brought`, if given.
    """
    assert source.course is not None
    moved = renumbering_of(items, len(source.course.levels))
    copies = {
        item + 1: new
        for new, item in enumerate(items, 1)
        if isinstance(item, int) and moved.numbers[item + 1] != new
    }
    copied = Renumbering({**moved.numbers, **copies}, moved.old_count)
    arranged = course_edits.with_levels(source, items)
    if (course := arranged.course) is None:
        return arranged, []
    mender = _Mender()
    mender.mend_triggers(course.triggers, (), moved, 0)
    for index, grade in enumerate(course.grades):
        mender.mend_expressions(grade, ("grades", index), moved)
    heirs = _heirs_of_default_triggers(arranged, course)
    mender.mend_triggers(course.defaults.triggers, ("defaults",), moved, max(heirs, default=0))
    for number, (item, level) in enumerate(zip(items, course.levels, strict=True), 1):
        renumbering = brought
        if isinstance(item, int):
            renumbering = moved if moved.numbers[item + 1] == number else copied
        if renumbering is not None and number not in heirs:
            mender.mend_triggers(level.triggers, ("levels", number - 1), renumbering, number)
    return course_edits.with_values(arranged, mender.values), mender.warnings


def _heirs_of_default_triggers(source: CourseText, course: Course) -> set[int]:
    if not course.defaults.triggers:
        return set()
    indices = range(len(course.levels))
    return {index + 1 for index in indices if not source.sets(("levels", index, "triggers"))}


class _Mender:
    """Gathers the values that mend references, and a warning for each that needs its author."""

    def __init__(self) -> None:
        self.values: dict[KeyPath, object] = {}
        self.warnings: list[Problem] = []

    def mend_triggers(
        self, triggers: Sequence[Trigger], owner: KeyPath, renumbering: Renumbering, level: int
    ) -> None:
        """Mend the triggers of the table at `owner`, whose `go-to` must lead past `level`."""
        for index, trigger in enumerate(triggers):
            self.mend_expressions(trigger, (*owner, "triggers", index), renumbering)
        for action, path in actions_of(triggers, owner):
            self.mend_expressions(action, path, renumbering)
            if isinstance(action, GoTo) and action.level <= renumbering.old_count:
                self._mend_go_to(action.level, path, renumbering, level)

    def mend_expressions(self, model: Model, path: KeyPath, renumbering: Renumbering) -> None:
        """Mend the comparisons of `level` in a model's own expressions."""
        for key, text in expressions_of(model).items():
            if isinstance(text, str):
                mended, is_clear = _with_levels_mended(text, renumbering)
                if mended != text:
                    self.values[*path, key] = mended
                if not is_clear:
                    self._warn(
                        f"check {shown(mended)}, which may not mean the same levels now", path
                    )

    def _mend_go_to(self, old: int, path: KeyPath, renumbering: Renumbering, level: int) -> None:
        new = renumbering.numbers.get(old)
        if new is None and renumbering.is_foreign:
            self._warn(f"its go-to still says {old}, a level that was not copied with it", path)
            return
        if new is None:
            new = renumbering.following(old)
            now = f"it now leads to the next, level {new}" if new else "choose another"
            self._warn(f"the level of its go-to is deleted; {now}", path)
        if new == 1:
            self._warn(f"its go-to still says {old}, as nothing can lead to level 1", path)
            return
        if new is not None and new <= level:
            self._warn(f"its go-to leads to level {new}, which is not after level {level}", path)
        if new not in (None, old):
            self.values[*path, "level"] = new

    def _warn(self, cause: str, path: KeyPath) -> None:
        self.warnings.append(Problem(cause, path, severity="warning"))


def _with_levels_mended(text: str, renumbering: Renumbering) -> tuple[str, bool]:
    """Return an expression with new level numbers, and whether it surely means what it did."""
    changes: list[tuple[Token, int]] = []
    is_clear = True
    for sign, token in _level_comparisons(text):
        if token is None:
            is_clear = is_clear and not renumbering.changes_numbers
        elif (number := renumbering.compared(sign, token.number)) is None:
            is_clear = False
        elif number != token.number:
            changes.append((token, number))
    for token, number in sorted(changes, key=lambda change: -change[0].start):
        text = f"{text[: token.start]}{number}{text[token.end :]}"
    return text, is_clear


def _level_comparisons(text: str) -> Iterator[tuple[Comparison, Token | None]]:
    """Yield each comparison that only `level` decides, as `level SIGN token`.

    There is no token unless `level` stands alone against a number that nothing else shares.
    """
    for chain in walk(parse_expression(text)):
        if not isinstance(chain, Chain):
            continue
        for place, sign in enumerate(chain.signs):
            left, right = chain.operands[place : place + 2]
            if _names_under(left) | _names_under(right) != {"level"}:
                continue
            if (
                isinstance(left, Name)
                and isinstance(right, Number)
                and not chain.signs[place + 1 :]
            ):
                yield sign, _token_beside(text, left, 2)
            elif isinstance(right, Name) and isinstance(left, Number) and place == 0:
                yield _REVERSED.get(sign, sign), _token_beside(text, right, -2)
            elif not any(isinstance(node, Chain) for node in (*walk(left), *walk(right))):
                yield sign, None


def _names_under(tree: Node) -> set[str]:
    return {node.name for node in walk(tree) if isinstance(node, Name)}


def _token_beside(text: str, name: Name, distance: int) -> Token | None:
    tokens = [token for token in tokenize(text) if token.text not in ("(", ")")]
    token = tokens[[token.start for token in tokens].index(name.index) + distance]
    return token if token.kind == "number" else None

"""Warnings of levels whose board, speeds or gimmicks make no sense."""

from collections.abc import Iterator

from fd.courses.level_facts import Doubt, LevelFacts
from fd.courses.preview import preview_game
from fd.courses.trigger_warnings import EMPTY_MASK, is_empty_mask
from schemas.actions import Apply, Change, Erase, Put, Stop
from schemas.fields.values import Gravity
from schemas.gimmicks.base import GimmickModel
from schemas.gimmicks.control import LockOnContact, NoHardDrop
from schemas.gimmicks.piece import Big
from schemas.level import Level

# No piece enters lower than this, however big.
_LOWEST_SPAWN_ROW = 10


def level_doubts(facts: LevelFacts) -> Iterator[Doubt]:
    """Yield the warnings about a level, but for those about its goal and its triggers."""
    for check in (_spawn, _speeds, _masks):
        for path, cause in check(facts):
            yield ("levels", facts.index, *path), cause


def _has(level: Level, kind: type[GimmickModel]) -> bool:
    return any(isinstance(gimmick, kind) for gimmick in level.gimmicks)


def _spawn(facts: LevelFacts) -> Iterator[Doubt]:
    course, level = facts.course, facts.level
    if not level.board or facts.effects.at_start.has(Apply, Erase, Put):
        return
    rows = level.board.split()
    if not any(row.strip(".") for row in rows[: max(0, len(rows) - _LOWEST_SPAWN_ROW)]):
        return
    game = preview_game(course, facts.index)
    letters = level.sequence or course.rules.sequence or "IJLOSTZ" + game.conditions.extra_letters
    shapes = [shape for letter, shape in game.config.shapes.items() if letter in letters]
    shapes += [shape.big(1) for shape in shapes if _has(level, Big)]
    if not all(game.board.fits(shape.forms[0], shape.spawn_x, shape.spawn_y) for shape in shapes):
        yield ("board",), "it blocks the place where pieces spawn"


def _speeds(facts: LevelFacts) -> Iterator[Doubt]:
    level, rules = facts.level, facts.course.rules
    if facts.effects.at_start.has(Change, Stop):
        # The level's own speeds may never be in force.
        return
    hard_drop = rules.hard_drop and not _has(level, NoHardDrop)
    if level.gravity == 0 and not hard_drop and not rules.sonic_drop:
        yield ("gravity",), "it is 0 and hard and sonic drop are off: no way down but holding Down"
    if level.gravity != Gravity.MOST:
        return
    if _has(level, LockOnContact):
        yield ("gravity",), "at 20G with lock on contact, every piece locks as it appears"
    elif level.delays.das >= level.delays.lock:
        das, lock = level.delays.das, level.delays.lock
        yield (
            ("delays", "das"),
            f"auto-shift takes {das} frames, but at 20G a piece lives for {lock}",
        )


def _masks(facts: LevelFacts) -> Iterator[Doubt]:
    for place, gimmick in enumerate(facts.level.gimmicks):
        if is_empty_mask(gimmick):
            yield ("gimmicks", place), EMPTY_MASK

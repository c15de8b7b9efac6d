"""Telling whether two courses play alike."""

import hashlib
import json
from typing import Any

from schemas.course import Course
from schemas.expressions.kinds import expressions_of
from schemas.expressions.tokens import tokenize
from schemas.fields.model import Model
from schemas.files.course_writing import own_values
from schemas.level import NOT_PLAYED, SCENERY_KEYS, Level
from schemas.triggers import Trigger


def fingerprint(course: Course) -> str:
    """Return a digest of all in a course that changes the game: not its names, words or comments.

    Nor do a puzzle's intended solution, its hints, and a level's target, pins and scenery.
    Only values that differ from the format's defaults count, so a later release's new keys do not.
    """
    pieces = [(piece.letter, piece.shape) for piece in course.pieces]
    played: list[object] = [own_values(course.rules), pieces, list(map(_level, course.levels))]
    if course.counters or course.triggers or course.grades:
        played += [
            [_without(counter, "label") for counter in course.counters],
            list(map(_trigger, course.triggers)),
            [_without(grade, "name") for grade in course.grades],
        ]
    return hashlib.sha256(json.dumps(played, sort_keys=True).encode()).hexdigest()[:16]


def level_fingerprint(course: Course, number: int) -> int:
    """Return a digest of how one level plays, which edits to the other levels leave alone."""
    alone = course.model_copy(update={"levels": (course.levels[number - 1],)})
    return int(fingerprint(alone), 16) >> 1


def _level(level: Level) -> dict[str, Any]:
    data = {key: value for key, value in own_values(level).items() if key not in NOT_PLAYED}
    data["name"] = ""
    return data | {"triggers": list(map(_trigger, level.triggers))} if level.triggers else data


def _trigger(trigger: Trigger) -> dict[str, Any]:
    return _without(trigger, "do") | {
        "do": [_without(action, "text", *SCENERY_KEYS) for action in trigger.do]
    }


def _without(model: Model, *keys: str) -> dict[str, Any]:
    """Return a model's values less some keys, with each expression in one spelling."""
    data = {key: value for key, value in own_values(model).items() if key not in keys}
    for name, expression in expressions_of(model).items():
        tokens = tokenize(str(expression))
        data[name] = [
            token.number if token.kind in ("number", "time") else token.text for token in tokens
        ]
    return data

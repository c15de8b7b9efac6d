"""The curve of ratings that an author aims at: points on some levels, joined by straight lines."""

import math
import re
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Final

from fd.balance.results import LevelRating
from schemas.course import Course
from schemas.fields.spelling import as_number, plain, shown
from schemas.problems import KeyPath, counted
from schemas.profile import MOST_SKILL

# Ratings by level number.
Points = dict[int, int]
# A rating this close to its target is on it. Closer is within the noise of a rating.
TOLERANCE: Final = 3
_EXAMPLE = "1:10,30:45,60:80"
_LEVELS_A_WAVE = 6
_BREATHER = 0.18


def _waves(way: float, count: int) -> float:
    index = round(way * (count - 1))
    is_breather = index % _LEVELS_A_WAVE == 0 and 0 < index < count - 2
    return max(0.0, way - _BREATHER * is_breather)


# From how far along the course a level is, and its number of levels, to how far up the curve.
SHAPES: Final[dict[str, Callable[[float, int], float]]] = {
    "Steady rise": lambda way, _: way,
    "Gentle start": lambda way, _: way**2,
    "Steep start": lambda way, _: 1 - (1 - way) ** 2,
    "Steep middle": lambda way, _: (1 - math.cos(math.pi * way)) / 2,
    "Rise with breathers": _waves,
}


def parse_points(text: str) -> Points:
    """Read points typed as "1:10,30:45". Raises ValueError, which names the bad one."""
    points: dict[int, float] = {}
    for item in filter(None, re.split(r"[,;\s]+", re.sub(r"\s*:\s*", ":", plain(text)))):
        numbers = [as_number(part) for part in item.split(":")]
        level, rating = numbers if len(numbers) == 2 else (None, None)
        if level is None or rating is None or level.denominator != 1:
            raise ValueError(f"{shown(item)} is not a level and its rating; use {_EXAMPLE}")
        if int(level) in points:
            raise ValueError(f"level {level} is given twice")
        points[int(level)] = float(rating)
    return checked_points(points)


def checked_points(points: Mapping[int, float]) -> Points:
    """Return points in order, with whole ratings. Raises ValueError for one off the scale."""
    if not points:
        raise ValueError(f"no point is given; use levels and ratings, such as {_EXAMPLE}")
    for level, rating in points.items():
        if not 0 <= rating <= MOST_SKILL:
            raise ValueError(f"level {level}'s rating, {rating:g}, is not from 0 to {MOST_SKILL}")
    return {level: round(points[level]) for level in sorted(points)}


def points_of(course: Course) -> Points:
    """Return the points that a course has saved."""
    levels = enumerate(course.levels, 1)
    return {n: level.target_rating for n, level in levels if level.target_rating is not None}


def with_points(course: Course, points: Points) -> Course:
    """Return a course with these points for its own. Raises ValueError if it lacks a level."""
    if stray := [level for level in points if level not in range(1, len(course.levels) + 1)]:
        have = counted(len(course.levels), "level")
        raise ValueError(f"there is no level {stray[0]}: the course has {have}")
    levels = [
        level.model_copy(update={"target_rating": points.get(number)})
        for number, level in enumerate(course.levels, 1)
    ]
    return course.model_copy(update={"levels": tuple(levels)})


def point_edits(course: Course, points: Points) -> dict[KeyPath, object]:
    """Return the values to set in a course's text for it to have these points."""
    old = points_of(course)
    changed = [level for level in sorted({*old, *points}) if old.get(level) != points.get(level)]
    return {("levels", level - 1, "target_rating"): points.get(level) for level in changed}


def targets_from(points: Points) -> Points:
    """Return the target of every level from the first point to the last."""
    targets = dict(points)
    for (first, low), (last, high) in pairwise(sorted(points.items())):
        for level in range(first + 1, last):
            targets[level] = round(low + (high - low) * (level - first) / (last - first))
    return dict(sorted(targets.items()))


def fewest_points(curve: Mapping[int, float], slack: float = 1.0) -> Points:
    """Return few points whose lines pass within `slack` of a curve, by Douglas and Peucker."""
    levels = sorted(curve)
    kept, spans = {*levels[:1], *levels[-1:]}, [levels]
    while spans:
        if len(span := spans.pop()) < 3:
            continue
        slope = (curve[span[-1]] - curve[span[0]]) / (span[-1] - span[0])
        gaps = [abs(curve[n] - curve[span[0]] - slope * (n - span[0])) for n in span]
        if max(gaps) > slack:
            worst = gaps.index(max(gaps))
            kept.add(span[worst])
            spans += [span[: worst + 1], span[worst:]]
    return {level: min(MOST_SKILL, round(curve[level])) for level in sorted(kept)}


def shaped_points(shape: str, levels: range, first: int, last: int) -> Points:
    """Return the points of one of the `SHAPES` over some levels, from a first rating to a last."""
    count = len(levels)
    shares = {n: SHAPES[shape](levels.index(n) / max(1, count - 1), count) for n in levels}
    return fewest_points({n: first + (last - first) * share for n, share in shares.items()})


def with_span(points: Points, span: Points) -> Points:
    """Return points with others in place of those from the others' first level to their last."""
    outside = {n: rating for n, rating in points.items() if not min(span) <= n <= max(span)}
    return dict(sorted((outside | span).items()))


def is_off(rating: LevelRating, target: int | None) -> bool:
    """Return whether a level has a rating and a target, and they are apart."""
    if target is None or rating.rating is None:
        return False
    return rating.is_above_the_scale or abs(rating.rating - target) > TOLERANCE

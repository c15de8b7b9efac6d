"""The background, the pictures and the music that a game has on a frame."""

from typing import NamedTuple

from fd.engine.game import Game
from fd.engine.scenery import FRAMES_BETWEEN_CHANGES, Scenery
from schemas.course import Course
from schemas.fields.art import NOTHING
from schemas.gimmicks.sight import OwnPicture
from schemas.limits import PICTURES_AT_ONCE

_ROAD = {
    1: ("dawn", "stroll"),
    11: ("forest", "drive"),
    21: ("city", "chase"),
    31: ("aurora", "chase"),
    41: ("embers", "boss"),
    51: ("stars", "summit"),
}
_CHAOS = {
    1: ("forest", "stroll"),
    11: ("dunes", "drive"),
    21: ("sea", "drive"),
    31: ("cavern", "chase"),
    46: ("embers", "boss"),
    56: ("stars", "summit"),
}
# The scenery of release 1's courses, by id and from which level on. It is not in their files, so
# that those and their replays stay in format 1, and their old replays have it too.
_OF_FIRST_COURSES: dict[str, dict[int, tuple[str, str]]] = {
    "speed-road": _ROAD,
    "chaos-road": _CHAOS,
    **{f"grade-{n}-kyu": {1: ("dawn" if n > 2 else "forest", "drive")} for n in range(1, 6)},
    **{f"grade-{n}-dan": {1: ("aurora", "chase")} for n in range(1, 4)},
    **{f"grade-{n}-dan": {1: ("stars", "summit")} for n in (4, 5)},
    "classic": {1: ("sea", "stroll")},
    "first-20g": {1: ("dawn", "drive")},
    "copy-garbage": {1: ("city", "drive")},
    "dig-field": {1: ("cavern", "drive")},
    "layers": {1: ("forest", "stroll")},
    "random-cascade": {1: ("sea", "drive")},
    "retro": {1: ("dunes", "stroll")},
    "super-chaos": {1: ("embers", "chase")},
    "big-blocks": {1: ("dunes", "drive")},
    "death-homage": {1: ("embers", "boss")},
    "master-homage": {1: ("city", "drive"), 6: ("stars", "chase")},
    "shirase-homage": {1: ("aurora", "summit")},
}


class Staging(NamedTuple):
    """The names of a background and of music: a file's, a built-in one's, or "none"."""

    background: str
    music: str


def level_staging(course: Course, number: int) -> Staging:
    """Return the background and the music with which a level begins."""
    level = course.levels[min(number, len(course.levels)) - 1]
    own = Staging(level.background, level.music)
    if own != (NOTHING, NOTHING) or not (stretches := _OF_FIRST_COURSES.get(course.id)):
        return own
    return Staging(*stretches[max(first for first in stretches if first <= number)])


def _staging(course: Course, scenery: Scenery) -> Staging:
    own = level_staging(course, scenery.level)
    return Staging(scenery.background or own.background, scenery.music or own.music)


def staging_of(game: Game, course: Course) -> Staging:
    """Return the background and the music that a game has now."""
    return _staging(course, game.mission.scenery.shown_on(game.frame))


def fading_background(game: Game, course: Course) -> tuple[str, float]:
    """Return the background before the present one, and how much of it still shows, up to 1."""
    scenery = game.mission.scenery.shown_on(game.frame)
    left = 1 - (game.frame - scenery.since) / FRAMES_BETWEEN_CHANGES
    if scenery.before is None or left <= 0 or game.ending is not None:
        return NOTHING, 0.0
    return _staging(course, scenery.before).background, left


def shown_pictures(game: Game) -> tuple[OwnPicture, ...]:
    """Return the author's pictures that are drawn now. A quick second change waits its turn."""
    models = (gimmick.model for gimmick in game.mission.scenery.shown_on(game.frame).gimmicks)
    return tuple(each for each in models if isinstance(each, OwnPicture))[-PICTURES_AT_ONCE:]

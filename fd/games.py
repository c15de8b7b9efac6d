"""Starting a game from a course."""

from enum import IntFlag
from typing import Literal, cast

from fd.configure import configure
from fd.engine import events
from fd.engine.game import Game, is_compiled, start_game
from schemas import limits
from schemas.course import Course
from schemas.gimmicks import AnyGimmick


class Event(IntFlag):
    """The bits that `Game.step` returns."""

    SPAWN = events.SPAWN
    HOLD = events.HOLD
    INITIAL_ROTATION = events.INITIAL_ROTATION
    ROTATE = events.ROTATE
    KICK = events.KICK
    ROTATION_FAILED = events.ROTATION_FAILED
    SHIFT = events.SHIFT
    FALL = events.FALL
    LAND = events.LAND
    SONIC_DROP = events.SONIC_DROP
    HARD_DROP = events.HARD_DROP
    LOCK = events.LOCK
    T_SPIN = events.T_SPIN
    CLEAR = events.CLEAR
    COLLAPSE = events.COLLAPSE
    GAUGE_FULL = events.GAUGE_FULL
    CASCADE = events.CASCADE
    CHAIN = events.CHAIN
    RISE = events.RISE
    LEVEL_UP = events.LEVEL_UP
    GAME_OVER = events.GAME_OVER
    STACK_CHANGED = events.STACK_CHANGED
    TRIGGER = events.TRIGGER
    MESSAGE = events.MESSAGE
    LIFE_LOST = events.LIFE_LOST
    GRADE_UP = events.GRADE_UP
    GEM = events.GEM
    TARGET = events.TARGET


def engine_build() -> Literal["compiled", "pure"]:
    """Which build of the engine is in use. Both play exactly alike."""
    return "compiled" if is_compiled() else "pure"


def check_seed(seed: int) -> None:
    """Raise ValueError unless it is a whole number in the range of seeds."""
    if type(seed) is not int or not 0 <= seed <= limits.SEED:
        raise ValueError(f"the seed {seed!r} is not a whole number from 0 to {limits.SEED:,}")


def new_game(course: Course, *, seed: int = 0, level: int = 1) -> Game:
    """Frame 0 of a game. Raises ValueError for a seed or a level that is out of range."""
    check_seed(seed)
    return start_game(configure(course), seed, level)


def active_gimmicks(game: Game) -> list[AnyGimmick]:
    """Return the models of the gimmicks that are active in a game now, in their order."""
    return [cast(AnyGimmick, gimmick.model) for gimmick in game.conditions.gimmicks]


def deal_pieces(course: Course, count: int, *, seed: int = 0) -> str:
    """Return the letters of the first pieces dealt on level 1: fewer, if its sequence runs out."""
    game = new_game(course, seed=seed)
    return "".join(game.take_next().kind for _ in range(count) if game.supply.queue)

"""Everything that one picture of a game depends on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, cast

from fd.art.sources import NO_ART, Art
from fd.courses.scenery import staging_of
from fd.engine.conditions import Conditions
from fd.engine.game import Game
from fd.formatting.notes import Note
from fd.sight.view import Sight
from player.drawing.layout import Layout
from player.drawing.parts import Part
from player.drawing.skin import Skin
from player.drawing.tiles import Tiles, tiles_for
from schemas.course import Course
from schemas.fields.art import NOTHING
from schemas.gimmicks import AnyGimmick
from schemas.level import Level
from schemas.rules import Rules


@lru_cache(maxsize=8)
def _sight(rules: Rules, conditions: Conditions) -> Sight:
    return Sight.of(rules, [cast(AnyGimmick, each.model) for each in conditions.gimmicks])


@dataclass(frozen=True)
class Scene:
    """One frame of a game, with the skin, layout and options to paint it in."""

    game: Game
    course: Course
    viewer: Skin
    layout: Layout
    call_outs: bool = True
    # Show what the level's sight gimmicks and layers hide.
    see_through: bool = False
    # Runs the animations of a game that stands still.
    clock: int | None = None
    # A game in play that is paused, waiting or over: its briefing comes before any message.
    halted: bool = False
    # The words of a hint, which are the last note to give way.
    hint: Note | None = None
    # More figures for the left column: each a label, a value, and one of the theme's colours.
    figures: tuple[tuple[str, str, str], ...] = ()
    # The course's pictures.
    art: Art = NO_ART
    # What to paint around the field, if that is not all of it.
    parts: Sequence[Part] | None = None
    # For a view that cannot wait for it: returns how many times slower the pictures must run.
    slowing: Callable[[Any], float] | None = None

    @property
    def frame(self) -> int:
        return self.game.frame if self.clock is None else self.clock

    @property
    def level(self) -> Level:
        return self.course.levels[self.game.level - 1]

    @property
    def has_background(self) -> bool:
        return self.viewer.backgrounds and staging_of(self.game, self.course).background != NOTHING

    @cached_property
    def sight(self) -> Sight:
        rules = self.course.rules
        return Sight.clear(rules) if self.see_through else _sight(rules, self.game.conditions)

    @cached_property
    def skin(self) -> Skin:
        return self.viewer.for_course(self.course, self.sight.colourless)

    @cached_property
    def tiles(self) -> Tiles:
        return tiles_for(self.skin, self.layout.cell)

"""Everything that one picture of a game depends on."""

from dataclasses import dataclass
from functools import cached_property

from fd.engine.game import Game
from player.drawing.layout import Layout
from player.drawing.look import Look
from player.drawing.tiles import Tiles, tiles_for
from schemas.course import Course
from schemas.level import Level


@dataclass(frozen=True)
class Scene:
    game: Game
    course: Course
    look: Look
    layout: Layout
    call_outs: bool = True

    @property
    def level(self) -> Level:
        return self.course.levels[self.game.level - 1]

    @cached_property
    def tiles(self) -> Tiles:
        return tiles_for(self.look, self.layout.cell)

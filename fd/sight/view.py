"""What a level's sight gimmicks leave of the previews, the ghost and the stack."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import assert_never

from fd.engine.cells import lock_frame_of
from fd.engine.game import Game
from fd.engine.shapes import WIDTH
from schemas.gimmicks import AnyGimmick, sight
from schemas.limits import PICTURES_AT_ONCE
from schemas.rules import Rules

# An invisible block lingers just long enough to show where it locked.
_VANISHING = sight.Fade(after=0, over=10)


@dataclass(frozen=True)
class Sight:
    """What a player is shown of a game, under the rules and the active sight gimmicks."""

    previews: int
    ghost: bool
    fade: sight.Fade | None = None
    x_ray: sight.XRay | None = None
    outline: bool = False
    colourless: bool = False
    upside_down: bool = False
    layers: tuple[sight.Layer, ...] = ()
    # These lie over the layers.
    pictures: tuple[sight.OwnPicture, ...] = ()

    @classmethod
    def clear(cls, rules: Rules) -> "Sight":
        """Return what can be seen with no gimmicks."""
        return cls(rules.previews, rules.ghost)

    @classmethod
    def of(cls, rules: Rules, gimmicks: Iterable[AnyGimmick]) -> "Sight":
        """Return what can be seen under these gimmicks."""
        view = cls.clear(rules)
        for gimmick in gimmicks:
            if isinstance(gimmick, sight.SightGimmick | sight.AnyLayer):
                view = view._under(gimmick)
        return view

    def _under(self, gimmick: sight.SightGimmick | sight.AnyLayer) -> "Sight":
        match gimmick:
            case sight.Previews():
                return replace(self, previews=min(self.previews, gimmick.count))
            case sight.NoGhost():
                return replace(self, ghost=False)
            case sight.Fade():
                return replace(self, fade=gimmick)
            case sight.Invisible():
                return replace(self, fade=_VANISHING)
            case sight.XRay():
                return replace(self, x_ray=gimmick)
            case sight.Outline():
                return replace(self, outline=True)
            case sight.Colourless():
                return replace(self, colourless=True)
            case sight.UpsideDown():
                return replace(self, upside_down=True)
            case sight.Layer():
                return replace(self, layers=(*self.layers, gimmick))
            case sight.OwnPicture():
                return replace(self, pictures=(*self.pictures, gimmick)[-PICTURES_AT_ONCE:])
            case _:
                assert_never(gimmick)

    @property
    def hides_blocks(self) -> bool:
        """Whether locked blocks can be less than fully visible."""
        return self.fade is not None or self.x_ray is not None

    def beam(self, frame: int) -> float:
        """The x of the x-ray's leading edge."""
        assert self.x_ray is not None
        period = self.x_ray.every_time
        return (WIDTH + self.x_ray.width + 1) * (frame % period) / period

    def block_opacity(self, game: Game, frame: int, x: int, cell: int) -> float:
        """Return how visible a locked block is, from 0 to 1.

        The stack is in full view through every Ready, and after the end.
        """
        if frame < game.level_began or game.ending is not None:
            return 1.0
        if self.fade is not None:
            age = frame - max(lock_frame_of(cell), game.level_began)
            return _within_one(1 - (age - self.fade.after) / self.fade.over)
        if self.x_ray is not None:
            behind = self.beam(frame) - x
            return _within_one(min(behind, 1.5 * (1 - (behind - 1) / self.x_ray.width)))
        return 1.0


def _within_one(value: float) -> float:
    return min(1.0, max(0.0, value))

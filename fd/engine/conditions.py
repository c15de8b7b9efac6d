"""What is in force at a moment of a game."""

from fd.engine.gimmick import ActingBehaviour, Gimmick
from fd.engine.handling import Handling


class Conditions(Handling):
    """A handling with the active gimmicks applied. It is replaced, never changed.

    This is the one source of what is active, for the rules, the drawing and the bot alike.
    """

    def __init__(self, plain: Handling, gimmicks: list[Gimmick]) -> None:
        super().__init__(plain.timings, plain.controls.without_gimmicks(), plain.gauge.copy())
        self.plain = plain
        self.gimmicks = gimmicks
        behaviours = [gimmick.behaviour for gimmick in gimmicks]
        self.acting = [each for each in behaviours if isinstance(each, ActingBehaviour)]


def conditions_with(plain: Handling, gimmicks: list[Gimmick]) -> Conditions:
    """Return the conditions of a handling that has no gimmicks yet, under these."""
    conditions = Conditions(plain, gimmicks)
    for gimmick in gimmicks:
        gimmick.behaviour.adjust(conditions)
    return conditions

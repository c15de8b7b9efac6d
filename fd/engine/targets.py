"""A goal as data: named counts, and the numbers that they must reach."""

from typing import Literal

# What a level counts, from 0 as it begins.
CountName = Literal["lines", "pieces", "time", "score", "cascades"]


class Target:
    """A count, and the number that it must reach."""

    def __init__(self, name: CountName, amount: int) -> None:
        self.name: CountName = name
        self.amount = amount


class GoalConfig:
    """Met when every target is reached and, with `dig`, the level's first blocks are gone.

    One that asks for nothing is endless.
    """

    def __init__(self, targets: list[Target], dig: bool) -> None:
        self.targets = targets
        self.dig = dig
        self.endless = not targets and not dig

    def wants(self, name: CountName) -> bool:
        """Return whether a target is on this count."""
        return any([target.name == name for target in self.targets])

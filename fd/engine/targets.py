"""A goal as data: expressions, and the numbers that they must reach."""

from fd.engine.expressions import Node
from fd.engine.integers import i64


class Target:
    """A count or a counter, and the number that it must reach."""

    def __init__(self, name: str, value: Node, amount: i64) -> None:
        self.name = name
        self.value = value
        self.amount = amount


class GoalConfig:
    """Met when every target is reached and, with `dig`, the level's first blocks are gone.

    One that asks for nothing is endless.
    """

    def __init__(self, targets: list[Target], dig: bool) -> None:
        self.targets = targets
        self.dig = dig
        self.endless = not targets and not dig

    def wants(self, name: str) -> bool:
        """Return whether a target is on this count or counter."""
        return any([target.name == name for target in self.targets])

"""What the bot is playing for on one turn."""

from typing import Final, Literal

from fd.bot.core.wants import Want
from fd.bot.core.weights import Weights
from fd.engine.game import Game
from fd.engine.goals import rows_to_dig
from fd.engine.integers import i64
from fd.engine.shapes import VISIBLE_ROWS

# The rows that it tries to clear: those with such blocks, or the lit ones.
WantedRows = Literal["none", "first", "grey", "gems", "cascade", "targets"]

_DUG_ROW: Final = 800
_LIFE: Final = 5_000
_FRAME_GAINED: Final = 3
_MOST_FOR_A_MOVE: Final = 15_000


class Aim:
    """The weights to judge stacks by, and the rewards that only the engine can tell."""

    def __init__(self, style: str, weights: Weights) -> None:
        self.style = style
        self.weights = weights
        self.wants: list[Want] = []
        self.wanted_rows: WantedRows = "none"
        # The highest stack that does not lose.
        self.ceiling: i64 = VISIBLE_ROWS
        # Whether a clear can do more than the masks show; and whether any move can.
        self.tries_clears = False
        self.tries_all = False
        self.seeks_spins = False
        self.hurries = False
        # Whether pieces fall too fast to be carried over a wall.
        self.is_heavy = False

    def reward(self, before: Game, after: Game) -> int:
        """Return the worth of what one turn has done for the goal, the lives and the clock."""
        if not self.tries_clears:
            return 0
        reward = sum([want.reward(before, after) for want in self.wants])
        if self.wanted_rows == "first":
            reward += _DUG_ROW * (rows_to_dig(before) - rows_to_dig(after))
        was, now = before.mission, after.mission
        gained = now.extra_time - was.extra_time + now.extra_deadline - was.extra_deadline
        reward += _FRAME_GAINED * gained + _LIFE * (now.lives - was.lives)
        return max(-_MOST_FOR_A_MOVE, min(reward, _MOST_FOR_A_MOVE))

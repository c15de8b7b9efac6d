"""What a review says of a move, and of a game."""

from dataclasses import dataclass
from typing import Any, Final, Literal, get_args

from fd.engine.shapes import Cell
from fd.formatting.keys import presses_text
from schemas.problems import counted

Verdict = Literal["good", "inaccuracy", "mistake", "blunder"]
VERDICTS: Final[tuple[Verdict, ...]] = get_args(Verdict)


@dataclass(frozen=True)
class BetterMove:
    """Where a piece should have gone. `buttons` are those of each frame after `start`.

    They go on to the end of the turn, so they can take the place of the player's own.
    """

    kind: str
    cells: tuple[Cell, ...]
    holds: bool
    start: int
    buttons: tuple[int, ...]

    @property
    def keys(self) -> str:
        """The presses, each with its frames."""
        return presses_text(self.buttons, self.start + 1)


@dataclass(frozen=True)
class MoveReview:
    """The verdict on one piece, which entered on `frame`.

    Its turn, with the wait before it, follows frame `start` and lasts until `end`. `loss` is how
    much worse the move is than the best, and `worth` the stack that it left. Both are in holes.
    """

    piece: int
    frame: int
    level: int
    kind: str
    cells: tuple[Cell, ...]
    start: int
    end: int
    verdict: Verdict
    reason: str
    loss: float
    worth: float
    better: BetterMove | None
    untouched: bool

    @property
    def is_error(self) -> bool:
        """Whether the move is a mistake or a blunder."""
        return self.verdict in ("mistake", "blunder")

    def to_data(self) -> dict[str, Any]:
        """Return the move as `fd-tool review --json` prints it."""
        names = ("piece", "frame", "verdict", "reason", "level", "kind", "loss", "worth")
        better = self.better and {
            "kind": self.better.kind,
            "cells": [list(cell) for cell in self.better.cells],
            "holds": self.better.holds,
            "keys": self.better.keys,
        }
        return {name: getattr(self, name) for name in names} | {
            "untouched": self.untouched,
            "cells": [list(cell) for cell in self.cells],
            "better": better,
        }


@dataclass(frozen=True)
class GameReview:
    """The verdict on each piece that locked, and the move from which a lost game went wrong."""

    judged_for: str
    moves: tuple[MoveReview, ...]
    turning_point: MoveReview | None

    @property
    def counts(self) -> dict[Verdict, int]:
        """How many moves got each verdict."""
        return {each: sum(move.verdict == each for move in self.moves) for each in VERDICTS}

    @property
    def summary(self) -> str:
        """The counts in words."""
        good, slight, mistakes, blunders = self.counts.values()
        return (
            f"{good:,} good, {slight:,} {'inaccuracy' if slight == 1 else 'inaccuracies'},"
            f" {counted(mistakes, 'mistake')}, {counted(blunders, 'blunder')}"
        )

    @property
    def findings(self) -> list[str]:
        """What a coach would say of the game as a whole, in sentences."""
        found = []
        if frozen := [move for move in self.moves if move.untouched and move.verdict != "good"]:
            first = frozen[0]
            found.append(
                f"{counted(len(frozen), 'piece')} locked untouched in a poor place,"
                f" from piece {first.piece} on (level {first.level}, frame {first.frame})."
            )
        if point := self.turning_point:
            found.append(f"The turning point was piece {point.piece}, on frame {point.frame}.")
        return found

    def to_data(self) -> dict[str, Any]:
        """Return the review as `fd-tool review --json` prints it."""
        return {
            "judged_for": self.judged_for,
            "counts": self.counts,
            "turning_point": self.turning_point and self.turning_point.piece,
            "findings": self.findings,
            "moves": [move.to_data() for move in self.moves],
        }

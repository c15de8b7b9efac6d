"""Why a frame went as it did. Only gathered while a game's `explain` is on."""

from typing import Literal

from fd.engine.board import Board
from fd.engine.shapes import Cell, Form

Verdict = Literal["fits", "wall", "block", "no-shared-cell"]
Situation = Literal["left-das", "right-das", "no-das", "entering"]
Reason = Literal[
    "no-piece",
    "switched-off",
    "hold-used",
    "opposite-pressed",
    "no-room",
    "on-the-stack",
    "gravity-is-faster",
    "turn-ended",
]


class KickTest:
    """One place that a rotation tried. `obstacles` are those of its cells that were solid."""

    def __init__(
        self, dx: int, dy: int, verdict: Verdict, cells: list[Cell], obstacles: list[Cell]
    ) -> None:
        self.dx = dx
        self.dy = dy
        self.verdict: Verdict = verdict
        self.cells = cells
        self.obstacles = obstacles


class Rotation:
    """A try at turning: the tests in order, up to the one that won if any did."""

    def __init__(self, direction: int, situation: Situation) -> None:
        self.direction = direction
        self.situation: Situation = situation
        self.tests: list[KickTest] = []

    def add_test(
        self, board: Board, form: Form, x: int, y: int, offset: Cell, accepted: bool
    ) -> None:
        dx, dy = offset
        cells = [(x + dx + column, y + dy + row) for column, row in form.cells]
        obstacles = [cell for cell in cells if board.is_solid(cell[0], cell[1])]
        verdict: Verdict
        if accepted:
            verdict = "fits"
        elif not obstacles:
            verdict = "no-shared-cell"
        elif all(board.is_inside(column, row) for column, row in obstacles):
            verdict = "block"
        else:
            verdict = "wall"
        self.tests.append(KickTest(dx, dy, verdict, cells, obstacles))


class Explanation:
    """One frame's rotations, and the presses that did nothing, by button bit."""

    def __init__(self, pressed: int) -> None:
        self.rotations: list[Rotation] = []
        self.ignored: dict[int, Reason] = {}
        self._open = pressed

    def begin_rotation(self, direction: int, situation: Situation) -> Rotation:
        rotation = Rotation(direction, situation)
        self.rotations.append(rotation)
        return rotation

    def use(self, buttons: int) -> None:
        self._open &= ~buttons

    def ignore(self, buttons: int, reason: Reason) -> None:
        """Give the reason for those of `buttons` that were pressed and are not yet explained."""
        buttons &= self._open
        self.use(buttons)
        while buttons:
            lowest = buttons & -buttons
            self.ignored[lowest] = reason
            buttons ^= lowest

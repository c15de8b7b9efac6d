"""Why a frame went as it did. Only gathered while a game's `explain` is on."""

from typing import Literal

from fd.engine.board import Board
from fd.engine.shapes import WIDTH, Cell, Form

Verdict = Literal["fits", "wall", "block", "no-shared-cell"]
Edge = Literal["wall", "floor", "ceiling"]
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
    "nothing-to-hold",
]
TriggerOutcome = Literal["fired", "false", "spent", "not-due", "skipped"]


class KickTest:
    """One place that a rotation tried. `obstacles` are those of its cells that were solid.

    The verdict "wall" stands for any edge of the field, and `edges` says which.
    """

    def __init__(
        self, dx: int, dy: int, verdict: Verdict, cells: list[Cell], obstacles: list[Cell]
    ) -> None:
        self.dx = dx
        self.dy = dy
        self.verdict: Verdict = verdict
        self.cells = cells
        self.obstacles = obstacles
        self.edges: list[Edge] = []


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
        test = KickTest(dx, dy, verdict, cells, obstacles)
        test.edges = _edges_crossed(board, obstacles)
        self.tests.append(test)


def _edges_crossed(board: Board, cells: list[Cell]) -> list[Edge]:
    edges: list[Edge] = []
    if any(not 0 <= x < WIDTH for x, _ in cells):
        edges.append("wall")
    if any(y < 0 for _, y in cells):
        edges.append("floor")
    if any(y >= board.height for _, y in cells):
        edges.append("ceiling")
    return edges


class TriggerCheck:
    """What became of a trigger, and the values that the names in its condition had just before.

    `index` is its place among the triggers of the course, or else of `level`.
    """

    def __init__(
        self,
        level: int,
        of_course: bool,
        index: int,
        outcome: TriggerOutcome,
        values: dict[str, int],
    ) -> None:
        self.level = level
        self.of_course = of_course
        self.index = index
        self.outcome: TriggerOutcome = outcome
        self.values = values


class Explanation:
    """One frame's rotations and triggers, and the presses that did nothing on it, by button bit.

    Such a press may still act on a later frame if it is held; `Analysis` follows that up.
    """

    def __init__(self, pressed: int) -> None:
        self.rotations: list[Rotation] = []
        self.triggers: list[TriggerCheck] = []
        self.ignored: dict[int, Reason] = {}
        # The buttons that had an effect, whether they were pressed on this frame or before it.
        self.used = 0
        # Why a turn or Hold that was already down did nothing as the piece entered.
        self.refused_on_entry: dict[int, Reason] = {}
        self._open = pressed

    def begin_rotation(self, direction: int, situation: Situation) -> Rotation:
        rotation = Rotation(direction, situation)
        self.rotations.append(rotation)
        return rotation

    def use(self, buttons: int) -> None:
        """Note that these buttons had an effect."""
        self.used |= buttons
        self._open &= ~buttons

    def ignore(self, buttons: int, reason: Reason) -> None:
        """Give the reason for those of `buttons` that were pressed and are not yet explained."""
        _give_reason(self.ignored, buttons & self._open, reason)
        self._open &= ~buttons

    def refuse_on_entry(self, buttons: int, reason: Reason) -> None:
        """Give the reason why held buttons did not act on an entering piece."""
        _give_reason(self.refused_on_entry, buttons, reason)


def _give_reason(reasons: dict[int, Reason], buttons: int, reason: Reason) -> None:
    while buttons:
        lowest = buttons & -buttons
        reasons[lowest] = reason
        buttons ^= lowest

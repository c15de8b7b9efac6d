"""A position that the engine has really played its way to, and what tells two solutions apart."""

from fd.engine import events
from fd.engine.board import FULL_MASK
from fd.engine.events import Lock
from fd.engine.game import Game
from fd.engine.shapes import Cell
from fd.solver.core.moves import Move

# A piece of a solution: its page, its letter, and its cells with the cleared rows put back.
Laid = tuple[int, str, tuple[Cell, ...]]


class Position:
    """A game after some turns. `locked` is on its last lock's frame, and `game` at that turn's end.

    A page lasts while only plain line clears move the stack. `cleared` has the rows that they have
    removed from this one, counted as on its first board.
    """

    def __init__(self, parent: "Position | None", locked: Game, buttons: list[int]) -> None:
        self.parent = parent
        self.locked = locked
        self.buttons = buttons
        self.game = _at_end_of_turn(locked)
        self.move: Move | None = None
        self.page = 0
        self.cleared: list[int] = []
        self.laid: list[Laid] = []

    @property
    def lock(self) -> Lock:
        """The lock that led here."""
        assert self.locked.last_lock is not None
        return self.locked.last_lock

    def after(self, move: Move, buttons: list[int]) -> "Position":
        """Return the position after a move's buttons, which may end the try before the lock."""
        locked = self.locked.copy()
        for held in buttons:
            if locked.step(held) & events.LIFE_LOST:
                break
        child = Position(self, locked, buttons)
        child.move = move
        child.laid = self.laid
        if locked.pieces > self.locked.pieces:
            lock = child.lock
            child.laid = [*self.laid, self.laying(lock.piece.kind, lock.piece.cells)]
            if self._is_cleared_plainly(lock.piece.cells, child.game):
                child.page = self.page
                child.cleared = with_rows_cleared(self.cleared, lock)
            else:
                child.page = self.page + 1
        return child

    def laying(self, kind: str, cells: list[Cell]) -> Laid:
        """Return what a piece that locks on these cells next adds to a solution."""
        return self.page, kind, tuple([(x, unfolded(y, self.cleared)) for x, y in cells])

    def steps(self) -> list["Position"]:
        """Return the positions after each turn, from the first to this one."""
        steps = []
        position = self
        while position.parent is not None:
            steps.append(position)
            position = position.parent
        return steps[::-1]

    def _is_cleared_plainly(self, cells: list[Cell], after: Game) -> bool:
        masks = self.game.board.masks.copy()
        for x, y in cells:
            masks[y] |= 1 << x
        kept = [mask for mask in masks if mask != FULL_MASK]
        return kept + [0] * (len(masks) - len(kept)) == after.board.masks


def _at_end_of_turn(game: Game) -> Game:
    if game.phase in ("line-clear", "cascade"):
        game = game.copy()
        while game.phase in ("line-clear", "cascade"):
            game.step(0)
    return game


def unfolded(y: int, cleared: list[int]) -> int:
    """Return where a row would be, had the `cleared` rows stayed."""
    for row in cleared:
        if row <= y:
            y += 1
    return y


def with_rows_cleared(cleared: list[int], lock: Lock) -> list[int]:
    """Return the cleared rows, lowest first, with those of one more lock."""
    if lock.clear is None:
        return cleared
    return sorted(cleared + [unfolded(y, cleared) for y in lock.clear.rows])

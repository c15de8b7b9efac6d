"""How much worse one move is than the best that a player could have made."""

from dataclasses import dataclass
from typing import Final, Literal

from fd.bot.core.position import Position, play_move
from fd.bot.core.press_search import PlayerLimits
from fd.engine.game import Game
from fd.engine.shapes import Cell
from fd.search.node import Node

JudgedFor = Literal["goal", "survival", "score"]
# About what one new hole costs.
HOLE: Final = 800


@dataclass(frozen=True)
class Appraisal:
    """A move beside the best one. Values are in the bot's units, in which a hole is `HOLE`.

    `worth` is that of the position which the move left. `best_buttons` are those of every frame
    from the appraised game's to the best move's lock. `well` is the column that was being kept
    open for a four, if any. `missed_goal` is set if only the best move meets the goal or keeps it
    within reach, and `loses` if only the move that was made loses the try.
    """

    loss: int
    worth: int
    best_kind: str
    best_cells: tuple[Cell, ...]
    best_holds: bool
    best_buttons: tuple[int, ...]
    well: int | None = None
    missed_goal: bool = False
    loses: bool = False


def appraise(
    game: Game,
    buttons: list[int],
    judged_for: JudgedFor = "goal",
    *,
    previews: int,
    tap: int = 4,
) -> Appraisal | None:
    """Judge the move that `buttons` make, from a game that waits for a piece to that piece's lock.

    The best move is one for hands that press every `tap` frames. None if no piece locks.
    """
    played = game.copy()
    played.play(buttons)
    lock = played.last_lock
    if lock is None or lock is game.last_lock:
        return None
    position = Position(game, PlayerLimits(0, tap, previews))
    node = Node(None, lock.piece, game)
    node.prefix = buttons
    mine = position.evaluate(position.evaluator(game, lock.piece), node, False)
    best = max([mine, *position.moves()[:1]], key=lambda move: move.value)
    after = game.copy()
    pressed: list[int] = []
    play_move(after, best, pressed)
    best_lock = after.last_lock or lock
    return Appraisal(
        loss=best.value - mine.value,
        worth=mine.value,
        best_kind=best_lock.piece.kind,
        best_cells=tuple(best_lock.piece.cells),
        best_holds=best.holds,
        best_buttons=tuple(pressed[: best_lock.frame - game.frame]),
    )

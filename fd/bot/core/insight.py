"""Seeing through a puzzle: the solver's first move, once all of the pieces are known."""

from typing import Final

from fd.bot.core.moves import Move
from fd.engine.clearing import is_t_spin
from fd.engine.events import Lock
from fd.engine.game import Game
from fd.solver.core.effort import Effort, OutOfEffortError
from fd.solver.core.optimist import Optimist, Tables
from fd.solver.core.positions import Position
from fd.solver.core.routes import Router
from fd.solver.core.search import Search

# Work and not time, so that a seed gives the same game on any machine.
_MOST_WORK: Final = 200_000
_MOST_NODES: Final = 20_000


def is_open_puzzle(game: Game, known: int) -> bool:
    """Return whether a waiting game has a fixed sequence, and only known pieces can matter."""
    level, left = game.level_config, game.pieces_left
    if left is None or not level.sequence:
        return False
    needed = left + int(game.hold is None and game.conditions.controls.hold)
    if not level.repeat:
        undealt = max(0, len(level.sequence) - game.supply.level_letters_dealt)
        needed = min(needed, undealt + len(game.supply.queue))
    return needed <= known


def solution(game: Game) -> list[Position]:
    """Return the turns of a shortest solution of an open puzzle; none if none is soon found."""
    effort = Effort(lambda: None)
    effort.allow(_MOST_WORK)
    optimist = Optimist(game, Tables(game), effort, False)
    search = Search(Position(None, game, []), optimist, Router(effort, _MOST_NODES))
    try:
        for pieces in range(1, (game.pieces_left or 0) + 1):
            search.run(pieces, 1)
            if search.solutions:
                return search.solutions[0].steps()
    except OutOfEffortError:
        pass
    return []


def move_making(turn: Position, moves: list[Move]) -> Move | None:
    """Return the one of some moves that makes a solution's turn, if any."""
    alike = [move for move in moves if _locks_as(move, turn.lock)]
    return next(
        iter([move for move in alike if move.holds == turn.locked.hold_used] or alike), None
    )


def _locks_as(move: Move, lock: Lock) -> bool:
    piece = move.piece
    return (piece.kind, piece.cells) == (lock.piece.kind, lock.piece.cells) and (
        is_t_spin(move.entered.board, piece) or not lock.t_spin
    )

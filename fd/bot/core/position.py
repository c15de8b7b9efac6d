"""The best moves that a player's hands can make with one piece, by branch and bound."""

from typing import Final

from fd.bot.core.aim import Aim
from fd.bot.core.evaluation import Evaluator
from fd.bot.core.moves import LOST, Move, best_first, dropped
from fd.bot.core.place_keys import place_key, shape_key
from fd.bot.core.press_search import PlayerLimits, PressSearch
from fd.bot.core.terrain import resting_places
from fd.engine.clearing import is_t_spin
from fd.engine.game import Game
from fd.engine.integers import i64
from fd.engine.piece import Piece
from fd.engine.probing import with_piece_entered
from fd.search.node import Node

# More than a piece has places, for a caller that wants them all.
EVERY_MOVE: Final = 1_000
# Upper bound for a placement that the engine must play before it has a value.
_UNBOUNDED: Final = 1_000_000
# Stands for every place of the shapes that a piece can turn into, and for every spin.
_OTHER_PLACES: Final = -1
# What eight frames cost: usually just enough to choose between equals.
_CALM_FRAMES: Final = 1
_HURRIED_FRAMES: Final = 16


class _Branch:
    """The moves with hold, or those without.

    `upper_bound` is the most that a place not yet reached could be worth.
    """

    def __init__(self, search: PressSearch, entered: Game, evaluator: Evaluator) -> None:
        self.search = search
        self.entered = entered
        self.evaluator = evaluator
        self.moves: list[Move] = []
        self.upper_bound: i64 = LOST
        self._unreached: dict[int, int] = {}

    def add_place(self, key: i64, value: i64) -> None:
        """Note a place that the piece might reach, and the most that it could be worth."""
        self._unreached[key] = value
        self.upper_bound = max(self.upper_bound, value)

    def set_moves(self, moves: list[Move]) -> None:
        """Take a search's moves, and lower the bound to the best place that it did not reach."""
        self.moves = moves
        for move in moves:
            self._unreached.pop(place_key(move.piece, move.piece.y), 0)
        self.upper_bound = LOST
        for value in self._unreached.values():
            self.upper_bound = max(self.upper_bound, value)


class Position:
    """A game that waits for its next piece, and the worth of the moves from it."""

    def __init__(self, game: Game, limits: PlayerLimits, aim: Aim) -> None:
        self.game = game
        self.limits = limits
        self.aim = aim

    def moves(self, wanted: int = 1, margin: int = 0, may_hold: bool = True) -> list[Move]:
        """Return moves, best first: at least the `wanted` best, and all within `margin` of them.

        Every place where either piece could lie is evaluated first, which gives an upper bound. A
        search for the ways there runs only while a place not yet reached could be that good.
        """
        branches = [self._branch(False)]
        if may_hold and is_worth_holding(self.game, self.limits.previews):
            branches.append(self._branch(True))
            if branches[1].upper_bound > branches[0].upper_bound:
                branches.reverse()
        cutoff: i64 = LOST
        found: list[Move] = []
        for thorough in (False, True):
            for branch in branches:
                if branch.upper_bound > LOST and branch.upper_bound >= cutoff:
                    search = branch.search
                    nodes = search.all_moves() if thorough else search.plain_moves()
                    branch.set_moves([self._move_to(branch, node) for node in nodes])
                    found = [move for each in branches for move in each.moves]
                    values = sorted([move.value for move in found if not move.needs_engine])
                    cutoff = values[-wanted] - margin if len(values) >= wanted else LOST
        found.sort(key=best_first)
        return found

    def move_of(self, piece: Piece, frame: i64, swaps: i64) -> Move:
        """Return the move that locks a piece where it is, after so many swaps with Hold."""
        entered = with_piece_entered(self.game, swaps)
        assert entered is not None
        move = Move(entered, piece, frame, swaps > 0)
        self._evaluate(Evaluator(entered, self.aim, piece), move)
        return move

    def _branch(self, holds: bool) -> _Branch:
        game = self.game
        entered = with_piece_entered(game, int(holds))
        assert entered is not None and entered.piece is not None
        shape, evaluator = entered.piece.shape, Evaluator(entered, self.aim, entered.piece)
        spins = self.aim.seeks_spins and shape.letter == "T"
        branch = _Branch(PressSearch(game, self.limits, holds, spins), entered, evaluator)
        for rotation, x, y in resting_places(game.board, shape):
            value: i64 = evaluator.placement_value(shape.forms[rotation], x, y)
            if evaluator.needs_engine():
                value = _UNBOUNDED
            branch.add_place(shape_key(shape, rotation, x, y), value)
        if spins or any([g.turned_shape(shape, 1) is not shape for g in game.conditions.acting]):
            branch.add_place(_OTHER_PLACES, _UNBOUNDED)
        return branch

    def _move_to(self, branch: _Branch, node: Node) -> Move:
        frame = node.frame if node.locked else node.frame + 1
        move = Move(branch.entered, dropped(node.piece), frame, bool(branch.search.hold))
        move.node = node
        self._evaluate(branch.evaluator, move)
        price = _HURRIED_FRAMES if self.aim.hurries else _CALM_FRAMES
        delay = price * (node.frame - self.game.frame) // 8
        move.value -= delay
        move.gain -= delay
        return move

    def _evaluate(self, evaluator: Evaluator, move: Move) -> None:
        piece = move.piece
        t_spin = is_t_spin(self.game.board, piece)
        move.value = evaluator.placement_value(piece.form, piece.x, piece.y, t_spin)
        move.gain = evaluator.move_value
        move.needs_engine = evaluator.needs_engine() or (t_spin and self.aim.tries_clears)


def is_worth_holding(game: Game, previews: int) -> bool:
    """Return whether Hold would bring a waiting game another piece, and one that can be seen."""
    queue, other = game.supply.queue, game.hold
    if not game.conditions.controls.hold or not queue:
        return False
    if other is None and previews and len(queue) > 1:
        other = queue[1]
    return other is not None and other.word() != queue[0].word()

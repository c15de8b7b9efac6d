"""The best moves for one piece, with or without hold, by branch and bound."""

from typing import Final

from mypy_extensions import mypyc_attr

from fd.bot.core.evaluation import Evaluator
from fd.bot.core.place_keys import place_key, shape_key
from fd.bot.core.press_search import PlayerLimits, PressSearch
from fd.bot.core.terrain import resting_places
from fd.engine import events
from fd.engine.cells import CASCADE_BLOCK, HARD_BLOCK, lock_frame_of
from fd.engine.game import Game
from fd.engine.integers import i64
from fd.engine.piece import Piece
from fd.engine.probing import coming_piece
from fd.search.node import Node
from fd.search.outcomes import met_goal
from fd.search.steering import drop_and_settle

LOST: Final = -1_000_000
SOLVED: Final = 100_000
# Upper bound for a placement that must be simulated to be scored.
_UNBOUNDED: Final = 1_000_000
# Stands for every place of the shapes that a piece can turn into.
_OTHER_SHAPES: Final = -1
_DUG_ROW: Final = 350
_WANTED_CASCADE: Final = 2_500
_CHAIN_LINE: Final = 150


@mypyc_attr(free_list_len=1)
class Move:
    """A way to place a piece, and its evaluation.

    `move_value` is the part of `value` that is about the move, and not the stack that it leaves.
    """

    def __init__(self, node: Node, holds: bool, value: int, move_value: int) -> None:
        self.node = node
        self.holds = holds
        self.value = value
        self.move_value = move_value
        self.clears = False
        self.meets_goal = False


class _Branch:
    """The moves with hold, or those without.

    `upper_bound` is the most that a place not yet reached could be worth.
    """

    def __init__(self, search: PressSearch) -> None:
        self.search = search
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
            self._unreached.pop(place_key(move.node.piece, move.node.piece.rest_y), 0)
        self.upper_bound = LOST
        for value in self._unreached.values():
            self.upper_bound = max(self.upper_bound, value)


def play_move(game: Game, move: Move, pressed: list[int]) -> int:
    """Play a move to the end of its turn or try, adding to `pressed`. Returns the events."""
    happened = 0
    for buttons in move.node.path():
        if game.ending is None:
            pressed.append(buttons)
            happened |= game.step(buttons)
            if happened & events.LIFE_LOST:
                return happened
    return happened | drop_and_settle(game, pressed)


class Position:
    """A game that waits for its next piece, and the worth of the moves from it."""

    def __init__(self, game: Game, limits: PlayerLimits) -> None:
        self.game = game
        self.limits = limits
        # Rows, as bits, whose clearing the masks alone do not foretell, and rows to dig.
        self.special_rows = 0
        self.dig_rows = 0
        digging = game.level_config.goal.dig
        for y in range(game.board.stack_height):
            for cell in game.board.rows[y]:
                if cell & (CASCADE_BLOCK | HARD_BLOCK):
                    self.special_rows |= 1 << y
                if digging and cell and lock_frame_of(cell) <= game.level_began:
                    self.dig_rows |= 1 << y

    def evaluator(self, game: Game, piece: Piece) -> Evaluator:
        """Return the evaluation function for a game's board, at this player's speed."""
        return Evaluator(game, self.limits.tap > 2, piece.shape.scale)

    def moves(self, wanted: int = 1, margin: int = 0) -> list[Move]:
        """Return moves, best first: at least the `wanted` best, and all within `margin` of them.

        Every place where either piece could lie is evaluated first, which gives an upper bound. A
        search for the ways there runs only while a place not yet reached could be that good.
        """
        branches = [self._branch(False)]
        if self._is_worth_holding():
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
                    branch.set_moves(self._evaluate_all(nodes, bool(search.hold)))
                    found = [move for each in branches for move in each.moves]
                    values = sorted([move.value for move in found])
                    cutoff = values[-wanted] - margin if len(values) >= wanted else LOST
        found.sort(key=best_first)
        return found

    def _branch(self, holds: bool) -> _Branch:
        game = self.game
        piece = coming_piece(game, holds)
        shape, evaluator = piece.shape, self.evaluator(game, piece)
        branch = _Branch(PressSearch(game, self.limits, holds))
        for rotation, x, y in resting_places(game.board, shape):
            value: i64 = evaluator.placement_value(shape.forms[rotation], x, y)
            filled = evaluator.filled_rows
            if filled & self.dig_rows or self._needs_simulation(piece, filled):
                value = _UNBOUNDED
            branch.add_place(shape_key(shape, rotation, x, y), value)
        if any([g.turned_shape(shape, 1) is not shape for g in game.conditions.acting]):
            branch.add_place(_OTHER_SHAPES, _UNBOUNDED)
        return branch

    def _is_worth_holding(self) -> bool:
        game = self.game
        queue, other = game.supply.queue, game.hold
        if not game.conditions.controls.hold or not queue:
            return False
        if other is None and self.limits.previews > 1 and len(queue) > 1:
            other = queue[1]
        if other is not None:
            return other.word() != queue[0].word()
        # The piece behind cannot be seen, but may be better: if there is one.
        level = game.level_config
        undealt = level.repeat or game.supply.level_letters_dealt < len(level.sequence)
        return self.limits.previews == 1 and (undealt or len(queue) > 1)

    def _evaluate_all(self, nodes: list[Node], holds: bool) -> list[Move]:
        if not nodes:
            return []
        evaluator = self.evaluator(self.game, nodes[0].piece)
        return [self.evaluate(evaluator, node, holds) for node in nodes]

    def _needs_simulation(self, piece: Piece, filled: int) -> bool:
        return bool(filled and (filled & self.special_rows or piece.dealt.cascade or piece.marks))

    def evaluate(self, evaluator: Evaluator, node: Node, holds: bool) -> Move:
        """Return the move that drops a node's piece, with its value."""
        piece = node.piece
        # Among equals, the quicker move.
        value = (
            evaluator.placement_value(piece.form, piece.x, piece.rest_y)
            - (node.frame - self.game.frame) // 8
        )
        move = Move(node, holds, value, evaluator.move_value)
        filled = evaluator.filled_rows
        if not filled:
            return move
        move.clears = True
        bonus = _DUG_ROW * (filled & self.dig_rows).bit_count()
        if self._needs_simulation(piece, filled):
            after = self.game.copy()
            happened = play_move(after, move, [])
            move.meets_goal = met_goal(self.game, after)
            if happened & events.CASCADE:
                bonus += _CHAIN_LINE * after.chain
                bonus += _WANTED_CASCADE if self.game.level_config.goal.wants("cascades") else 0
            # What follows the goal belongs to another level, and must not sway this one's result.
            if happened & events.LIFE_LOST:
                bonus += LOST
            elif not move.meets_goal:
                move.value = move.move_value + self.evaluator(after, piece).stack_value()
        elif self.dig_rows:
            move.meets_goal = filled & self.dig_rows == self.dig_rows
        if move.meets_goal and self.dig_rows:
            bonus += SOLVED
        move.value += bonus
        move.move_value += bonus
        return move


def best_first(move: Move) -> int:
    """Return the sort key that puts the highest value first."""
    return -move.value

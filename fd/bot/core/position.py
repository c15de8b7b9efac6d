"""Choosing a move for each piece, and pressing the buttons for it."""

from typing import Final

from mypy_extensions import mypyc_attr

from fd.bot.core.evaluation import Judge
from fd.bot.core.node import Trial, coming_piece
from fd.bot.core.place_keys import place_key, shape_key
from fd.bot.core.press_search import Hands, MoveSearch
from fd.bot.core.steering import drop_and_settle
from fd.bot.core.terrain import resting_places
from fd.engine import events
from fd.engine.cells import CASCADE_BLOCK, HARD_BLOCK, lock_frame_of
from fd.engine.game import Game
from fd.engine.integers import i64
from fd.engine.piece import Piece

_LOST: Final = -1_000_000
_SOLVED: Final = 100_000
# The hope of a place whose worth shows only when it is played out.
_UNKNOWN: Final = 1_000_000
# Stands for every place of the shapes that a piece can turn into.
_OTHER_SHAPES: Final = -1
_DUG_ROW: Final = 350
_WANTED_CASCADE: Final = 2_500
_CHAIN_LINE: Final = 150
# How many of the best moves are followed up, by the number of pieces still to look at.
_BREADTH: Final = [1, 5, 6, 6]


@mypyc_attr(free_list_len=1)
class Move:
    def __init__(self, trial: Trial, holds: bool, value: int, move_value: int) -> None:
        self.trial = trial
        self.holds = holds
        self.value = value
        self.move_value = move_value
        self.meets_goal = False


class _Option:
    """One of the two pieces. `hope` is the most that a place not yet reached could be worth."""

    def __init__(self, search: MoveSearch) -> None:
        self.search = search
        self.moves: list[Move] = []
        self.hope: i64 = _LOST
        self._unreached: dict[int, int] = {}

    def add_place(self, key: i64, value: i64) -> None:
        self._unreached[key] = value
        self.hope = max(self.hope, value)

    def take(self, moves: list[Move]) -> None:
        self.moves = moves
        for move in moves:
            self._unreached.pop(place_key(move.trial.piece, move.trial.piece.rest_y), 0)
        self.hope = _LOST
        for value in self._unreached.values():
            self.hope = max(self.hope, value)


def _play_out(game: Game, move: Move, pressed: list[int]) -> int:
    happened = 0
    for buttons in move.trial.path():
        if game.ending is None:
            pressed.append(buttons)
            happened |= game.step(buttons)
    return happened | drop_and_settle(game, pressed)


class Position:
    """A game that waits for its next piece, and the worth of the moves from it."""

    def __init__(self, game: Game, hands: Hands) -> None:
        self.game = game
        self.hands = hands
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

    def judge(self, game: Game, piece: Piece) -> Judge:
        return Judge(game, self.hands.tap > 2, piece.shape.scale)

    def moves(self, wanted: int = 1, margin: int = 0) -> list[Move]:
        """Best first. The `wanted` best are all there, and all that are within `margin` of them.

        Every place where either piece could lie is weighed first. A search for the ways there runs
        only while a place that is not reached yet could be that good.
        """
        options = [self._option(False)]
        if self._is_worth_holding():
            options.append(self._option(True))
            if options[1].hope > options[0].hope:
                options.reverse()
        bar: i64 = _LOST
        found: list[Move] = []
        for thorough in (False, True):
            for option in options:
                if option.hope > _LOST and option.hope >= bar:
                    search = option.search
                    trials = search.all_moves() if thorough else search.plain_moves()
                    option.take(self._weigh_all(trials, bool(search.hold)))
                    found = [move for each in options for move in each.moves]
                    values = sorted([move.value for move in found])
                    bar = values[-wanted] - margin if len(values) >= wanted else _LOST
        found.sort(key=_worse)
        return found

    def _option(self, holds: bool) -> _Option:
        game = self.game
        piece = coming_piece(game, holds)
        shape, judge = piece.shape, self.judge(game, piece)
        option = _Option(MoveSearch(game, self.hands, holds))
        for rotation, x, y in resting_places(game.board, shape):
            value: i64 = judge.placement_value(shape.forms[rotation], x, y)
            filled = judge.filled_rows
            if filled & self.dig_rows or self._needs_playing_out(piece, filled):
                value = _UNKNOWN
            option.add_place(shape_key(shape, rotation, x, y), value)
        if any([g.turned_shape(shape, 1) is not shape for g in game.conditions.acting]):
            option.add_place(_OTHER_SHAPES, _UNKNOWN)
        return option

    def _is_worth_holding(self) -> bool:
        game = self.game
        other = game.hold
        if other is None and self.hands.previews > 1:
            other = game.supply.queue[1]
        coming = game.supply.queue[0]
        return game.conditions.controls.hold and (
            (other is None and self.hands.previews == 1)
            or (other is not None and other.word() != coming.word())
        )

    def _weigh_all(self, trials: list[Trial], holds: bool) -> list[Move]:
        if not trials:
            return []
        judge = self.judge(self.game, trials[0].piece)
        return [self.weigh(judge, trial, holds) for trial in trials]

    def _needs_playing_out(self, piece: Piece, filled: int) -> bool:
        return bool(filled and (filled & self.special_rows or piece.dealt.cascade or piece.marks))

    def weigh(self, judge: Judge, trial: Trial, holds: bool) -> Move:
        piece = trial.piece
        # Among equals, the quicker move.
        value = (
            judge.placement_value(piece.form, piece.x, piece.rest_y)
            - (trial.frame - self.game.frame) // 8
        )
        move = Move(trial, holds, value, judge.move_value)
        filled = judge.filled_rows
        if not filled:
            return move
        bonus = _DUG_ROW * (filled & self.dig_rows).bit_count()
        if self._needs_playing_out(piece, filled):
            after = self.game.copy()
            happened = _play_out(after, move, [])
            move.meets_goal = after.level != self.game.level or after.ending == "last-goal-met"
            if happened & events.CASCADE:
                bonus += _CHAIN_LINE * after.chain
                bonus += _WANTED_CASCADE if self.game.level_config.goal.wants("cascades") else 0
            # What follows the goal belongs to another level, and must not sway this one's result.
            if not move.meets_goal:
                move.value = move.move_value + self.judge(after, piece).stack_value()
        elif self.dig_rows:
            move.meets_goal = filled & self.dig_rows == self.dig_rows
        if move.meets_goal and self.dig_rows:
            bonus += _SOLVED
        move.value += bonus
        move.move_value += bonus
        return move

    def look_ahead(self, moves: list[Move], depth: int) -> list[Move]:
        """The best few moves again, each now worth the best that can follow it."""
        chosen = moves[: _BREADTH[depth]]
        for move in chosen:
            after = self.game.copy()
            after.last_frame_allowed = 0
            _play_out(after, move, [])
            # Holding into an empty slot uses up a second preview.
            seen = self.hands.previews - (2 if move.holds and self.game.hold is None else 1)
            if after.level != self.game.level or after.ending == "last-goal-met":
                move.value += _SOLVED // 100
            elif after.ending is not None:
                move.value += _LOST
            else:
                position = Position(after, Hands(self.hands.reaction, self.hands.tap, max(1, seen)))
                deeper = depth - 1 if seen > 1 else 0
                replies = position.moves(_BREADTH[deeper])
                if deeper:
                    replies = position.look_ahead(replies, deeper)
                move.value = move.move_value + (replies[0].value if replies else _LOST)
        chosen.sort(key=_worse)
        return chosen


def _worse(move: Move) -> int:
    return -move.value

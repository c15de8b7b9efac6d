"""Looking ahead through the previews: a beam search, in which the engine locks every piece.

Only the piece at hand is steered with buttons. A later one may go wherever a flood fill leads.
"""

from typing import Final

from fd.bot.core.aim import Aim
from fd.bot.core.evaluation import Evaluator
from fd.bot.core.moves import LOST, SOLVED, Move, best_first
from fd.bot.core.position import is_worth_holding
from fd.bot.core.weights import HOLE
from fd.engine.clearing import is_t_spin
from fd.engine.game import Game
from fd.engine.goals import goal_met
from fd.engine.integers import i64
from fd.engine.piece import Piece
from fd.engine.probing import with_piece_entered, with_piece_locked
from fd.search.landings import Landings
from fd.search.outcomes import lost_try, met_goal
from fd.search.poses import X_OFFSET, poses_of

# How many lines are followed up, by the number of pieces to look ahead.
BREADTH: Final = [1, 6, 8, 12]
# What it is worth to win a piece sooner, or to lose a piece later.
_A_TURN: Final = 40_000
_FRAMES_A_MOVE: Final = 20
_CHARGED_PERCENT: Final = 20


class Planner:
    """The search from an imagined game, of whose queue `known` pieces can be seen."""

    def __init__(self, game: Game, aim: Aim, known: int) -> None:
        self._game = game
        self._aim = aim
        self._known = known
        # Of the moves being listed: the best few, best first, and those that need the engine.
        self._best: list[Move] = []
        self._telling: list[Move] = []
        self._room = 0

    def best_line(self, moves: list[Move], depth: int, breadth: int) -> Move:
        """Return the last move of the best line that is one of `moves` and `depth` more.

        `moves` are best first. Their values are changed.
        """
        aim = self._aim
        if not (depth or aim.tries_clears or any([move.needs_engine for move in moves])):
            return moves[0]
        ended: list[Move] = []
        lines = self._play_best(moves, len(moves) if aim.tries_all else breadth, ended)
        for remaining in range(depth, 0, -1):
            is_last = remaining == 1 and not aim.tries_clears
            replies = self._replies(lines[:breadth], 1 if is_last else 2 * breadth, ended)
            lines = replies if is_last else self._play_best(replies, 2 * breadth, ended)
        return min(lines + ended, key=best_first)

    def imagined_moves(self, count: int) -> list[Move]:
        """Return the best moves of the piece at hand, best first, for hands of any speed."""
        self._begin_list(count)
        self._list_turns(self._game, None)
        return sorted(self._best + self._telling, key=best_first)

    def play(self, move: Move) -> Game:
        """Have the engine play a move, once, and value it by what came of it."""
        if move.after is not None:
            return move.after
        game = self._game
        move.after = after = with_piece_locked(move.entered, move.piece, move.frame)
        move.wins = met_goal(game, after) or (after.status == "cut-off" and goal_met(after))
        move.loses = not move.wins and lost_try(game, after)
        if move.loses:
            self._lose(move)
            return after
        stack = Evaluator(after, self._aim, move.piece).stack_value()
        move.gain += self._aim.reward(move.entered, after) + self._sunk_cost(move, stack)
        move.value = move.gain + stack
        if move.wins:
            move.value += SOLVED - _A_TURN * _turns_in(move)
        return after

    def _sunk_cost(self, move: Move, stack: i64) -> i64:
        """Return the part of a special block's mess that is not the fault of the move.

        Its row must be filled some time. Charged in full, the bot would put that off for ever.
        """
        if not move.needs_engine:
            return 0
        piece = move.piece
        evaluator = Evaluator(move.entered, self._aim, piece)
        foretold = evaluator.placement_value(piece.form, piece.x, piece.y) - evaluator.move_value
        if foretold <= stack or not evaluator.clears_special_block():
            return 0
        mess = foretold - stack
        return mess - min(HOLE, mess * _CHARGED_PERCENT // 100)

    def _lose(self, move: Move) -> None:
        move.loses = True
        move.value += LOST + _A_TURN * _turns_in(move)

    def _play_best(self, moves: list[Move], count: int, ended: list[Move]) -> list[Move]:
        """Play the moves that need it, and the best others until `count` go on. Return those."""
        lines: list[Move] = []
        for move in moves:
            if move.needs_engine or count > 0:
                if self.play(move).ending is not None or move.loses:
                    ended.append(move)
                else:
                    lines.append(move)
                    count -= int(not move.needs_engine)
        lines.sort(key=best_first)
        return lines

    def _replies(self, lines: list[Move], count: int, ended: list[Move]) -> list[Move]:
        self._begin_list(count)
        for line in lines:
            assert line.after is not None
            if not self._list_turns(line.after, line):
                self._lose(line)
                ended.append(line)
        return sorted(self._best + self._telling, key=best_first)

    def _begin_list(self, count: int) -> None:
        self._best, self._telling, self._room = [], [], count

    def _list_turns(self, game: Game, parent: Move | None) -> bool:
        """List the moves with and without Hold. Return False if no piece has room to enter."""
        # The first use of Hold takes a second piece from the queue.
        fills_hold = self._game.hold is None and game.hold is not None
        unused = self._known - (game.pieces - self._game.pieces) - int(fills_hold)
        if unused > 0 or not game.supply.queue:
            choices = [False, True] if is_worth_holding(game, unused - 1) else [False]
        else:
            # The coming piece is unknown, but can be swapped for the held one.
            choices = [True]
        has_room = False
        for holds in choices:
            entered = with_piece_entered(game, int(holds)) or with_piece_entered(game, 0)
            assert entered is not None and entered.piece is not None
            piece = entered.piece
            if entered.board.fits(piece.form, piece.x, piece.y):
                has_room = True
                self._list_places(entered, piece, parent)
        return has_room

    def _list_places(self, entered: Game, piece: Piece, parent: Move | None) -> None:
        aim = self._aim
        poses = poses_of(piece, entered.conditions)
        landings = Landings(entered, piece, poses, True, aim.is_heavy)
        evaluator = Evaluator(entered, aim, piece)
        so_far: i64 = 0 if parent is None else parent.gain
        spins = aim.seeks_spins and piece.shape.letter == "T"
        count: i64 = len(poses.all)
        for index in range((landings.top + 1) * count):
            resting = landings.resting(index)
            if not resting:
                continue
            y, pose = index // count, poses.all[index % count]
            bit: i64 = X_OFFSET - pose.form.left - 1
            while resting >> (bit + 1):
                bit += 1
                if not resting >> bit & 1:
                    continue
                x = bit - X_OFFSET
                spun = (
                    spins
                    and is_t_spin(entered.board, pose.resting_piece(piece, x, y, True))
                    and landings.by_spin(index, bit)
                )
                value = so_far + evaluator.placement_value(pose.form, x, y, spun)
                is_telling = evaluator.needs_engine() or (spun and aim.tries_clears)
                # Reach comes last, since the flood fill costs more than all the rest.
                if (is_telling or self._is_among_best(value)) and (
                    spun or landings.by_move(index, bit) or landings.by_spin(index, bit)
                ):
                    locked = pose.resting_piece(piece, x, y, spun)
                    move = Move(entered, locked, entered.frame + _FRAMES_A_MOVE, entered.hold_used)
                    move.parent = parent
                    move.value = value
                    move.gain = so_far + evaluator.move_value
                    move.needs_engine = is_telling
                    self._keep(move)

    def _is_among_best(self, value: i64) -> bool:
        return len(self._best) < self._room or value > self._best[-1].value

    def _keep(self, move: Move) -> None:
        if move.needs_engine:
            self._telling.append(move)
            return
        best, at = self._best, len(self._best)
        while at and best[at - 1].value < move.value:
            at -= 1
        best.insert(at, move)
        if len(best) > self._room:
            best.pop()


def _turns_in(line: Move) -> int:
    return 1 if line.parent is None else 1 + _turns_in(line.parent)

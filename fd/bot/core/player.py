"""Choosing a move for each piece, and pressing the buttons for it."""

from collections.abc import Callable

from fd.bot.core.position import _BREADTH, Move, Position, _play_out, _worse
from fd.bot.core.press_search import Hands
from fd.bot.core.steering import drop_and_settle
from fd.engine.game import Game
from fd.engine.stream import named_stream


class Style:
    """A profile in plain numbers. `slips` is in 1,000 pieces, and `memory` in percent."""

    def __init__(
        self, reaction: int, tap: int, look_ahead: int, slips: int, doubt: int, memory: int
    ) -> None:
        self.reaction = reaction
        self.tap = tap
        self.look_ahead = look_ahead
        self.slips = slips
        self.doubt = doubt
        self.memory = memory


class Player:
    """`view` gives, for a game, the previews that are shown and how much is hidden, in percent."""

    def __init__(self, style: Style, seed: int, view: Callable[[Game], tuple[int, int]]) -> None:
        self.style = style
        self.view = view
        self.dice = named_stream(seed, "bot")

    def play_turn(self, game: Game, pressed: list[int]) -> None:
        """From the wait for a piece to the end of its turn. The buttons are added to `pressed`."""
        move = self._choose(game)
        if move is not None:
            _play_out(game, move, pressed)
            return
        while game.ending is None and game.piece is None:
            pressed.append(0)
            game.step(0)
        drop_and_settle(game, pressed)

    def _choose(self, game: Game) -> Move | None:
        style, dice = self.style, self.dice
        previews, hidden = self.view(game)
        blind = hidden * (100 - style.memory) // 100
        # From half to twice the usual time, with the slow ones rarer.
        percent = 50 + min(dice.below(151), dice.below(151))
        reaction = style.reaction * percent * (100 + blind) // 10_000
        position = Position(game, Hands(reaction, style.tap, previews))
        doubt = style.doubt + 12 * blind
        # The piece being placed is the first preview; the player sees one more once it is there.
        depth = min(style.look_ahead, previews)
        moves = position.moves(_BREADTH[depth], doubt)
        if not moves:
            return None
        if doubt:
            for move in moves:
                error = dice.below(doubt + 1)
                move.value += error
                move.move_value += error
            moves.sort(key=_worse)
        best = position.look_ahead(moves, depth)[0] if depth else moves[0]
        # A move that needs the whole lock delay is four times as likely to go wrong.
        haste = 100 + 300 * best.trial.piece.lock_timer // game.conditions.lock
        if dice.below(1000) < (style.slips + 2 * blind) * haste // 100:
            near = [move for move in moves if _is_slip(move, best)]
            if near:
                return near[dice.below(len(near))]
        return best


def _is_slip(move: Move, meant: Move) -> bool:
    """A column off, or a turn off."""
    piece, right = move.trial.piece, meant.trial.piece
    if move is meant or move.holds != meant.holds:
        return False
    if piece.form is right.form:
        return abs(piece.x - right.x) == piece.shape.stride
    return piece.x == right.x

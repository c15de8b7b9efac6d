"""How much worse a move is than the best that a player could have found with the previews."""

from dataclasses import dataclass, replace
from typing import Final

from fd.bot.core.aim import Aim
from fd.bot.core.evaluation import Evaluator
from fd.bot.core.feats import T_SPINS
from fd.bot.core.moves import SOLVED, Move, best_first
from fd.bot.core.planning import BREADTH, Planner
from fd.bot.core.position import Position
from fd.bot.core.press_search import PlayerLimits
from fd.bot.core.strategy import Purpose, Strategist
from fd.bot.core.weights import FOURS, HOLE, SURVIVAL
from fd.bot.playing import skill_of
from fd.bot.styles import fitted_styles
from fd.coaching.played import PlayedMove
from fd.coaching.stacks import Stack
from fd.engine.game import Game
from fd.engine.probing import set_board
from schemas.profile import PROFILES

# Losses in holes, from which a move is each of these.
INACCURACY, MISTAKE, BLUNDER = 0.45, 0.9, 2.5
# The loss of a move that loses the try, and the least worth of a stack.
RUIN: Final = 20.0
# Advice must be within the reach of a person's hands.
COACH: Final = PROFILES["master"]
_DEPTH: Final = 2
# A player need not share the bot's taste: a move is good if it is good in any of these styles.
_SOUND_STYLES: Final[dict[Purpose, tuple[str, ...]]] = {
    "goal": (FOURS, SURVIVAL, T_SPINS),
    "score": (FOURS, T_SPINS),
    "survival": (),
}


@dataclass(frozen=True)
class Comparison:
    """A move and the best, each as the last move of the best line that begins with it."""

    aim: Aim
    played: Move
    best: Move
    loss: float


class Appraiser:
    """Weighs one played move against the others."""

    def __init__(self, move: PlayedMove, purpose: Purpose) -> None:
        self._move = move
        self._known = known = 1 + move.previews
        self._depth = min(_DEPTH, move.previews)
        left = move.game.pieces_left
        # Until the pieces run out, meeting the goal a turn sooner is no better than a tidy stack.
        self._is_final = left is not None and left <= self._depth + 1
        strategist = Strategist(fitted_styles(), skill_of(COACH), purpose)
        self.game = game = strategist.imagine(move.game, known, endless=not self._is_final)
        self._aims = [strategist.aim(game)]
        if purpose != "goal" or not strategist.is_bound(game):
            self._aims += [strategist.aim(game, style=each) for each in _SOUND_STYLES[purpose]]

    def compare(self) -> Comparison:
        """Return the best move for the level's own aim, with the least loss in any sound style."""
        own = self._compare(self._aims[0])
        loss, tried = own.loss, [own.aim.weights.values]
        for aim in self._aims[1:]:
            if loss >= INACCURACY and aim.weights.values not in tried and self._suits(aim):
                tried.append(aim.weights.values)
                loss = min(loss, self._compare(aim).loss)
        return replace(own, loss=loss)

    def with_the_same_piece(self, comparison: Comparison) -> Comparison:
        """Return the comparison with a move that uses Hold as the player did, if one is as good."""
        holds = self._move.swaps > 0
        if comparison.best.first.holds == holds:
            return comparison
        same = self._compare(comparison.aim, holds)
        is_as_good = comparison.best.value - same.best.value < INACCURACY * HOLE
        if is_as_good and same.loss > 0:
            return replace(comparison, best=same.best)
        return comparison

    def moves_after(self, reaction: int, wanted: int) -> list[Move]:
        """Return the best moves that are left to a player who waits so long."""
        limits = PlayerLimits(reaction, COACH.tap, self._move.previews)
        return Position(self.game, limits, self._aims[0]).moves(wanted)

    def worth(self, after: Game) -> float:
        """Return the worth of a stack in the style that suits it best. An empty field has 0."""
        piece, empty = self._move.lock.piece, after.copy()
        set_board(empty, [])
        values = [
            Evaluator(after, aim, piece).stack_value() - Evaluator(empty, aim, piece).stack_value()
            for aim in self._aims
            if aim.style != T_SPINS or self._suits(aim)
        ]
        return max(-RUIN, max(values) / HOLE)

    def _suits(self, aim: Aim) -> bool:
        """Return whether the player may be playing in a style. Few play for T-spins unawares."""
        if aim.style != T_SPINS or aim is self._aims[0]:
            return True
        move = self._move
        later = move.analysis.turns[move.turn.number - 1 : move.turn.number + self._known]
        boards = (move.game.board, move.analysis.playback.at(move.end).board)
        return any(turn.t_spin for turn in later) or any(Stack(b).has_t_slot for b in boards)

    def _compare(self, aim: Aim, holds: bool | None = None) -> Comparison:
        move, depth = self._move, self._depth
        breadth = BREADTH[max(1, depth)]
        limits = PlayerLimits(COACH.reaction, COACH.tap, move.previews)
        position, planner = Position(self.game, limits, aim), Planner(self.game, aim, self._known)
        mine = position.move_of(move.lock.piece, move.lock.frame, move.swaps)
        planner.play(mine)
        best = played = planner.best_line([mine], depth, breadth)
        others = position.moves(breadth if holds is None else 4 * breadth)
        if others := [other for other in others if holds in (None, other.holds)]:
            best = min(played, planner.best_line(others, depth, breadth), key=best_first)
        return Comparison(aim, played, best, self._loss(played, best))

    def _loss(self, played: Move, best: Move) -> float:
        if played.wins or best.loses:
            return 0.0
        if played.loses or (best.wins and self._is_final):
            return RUIN
        if best.wins:
            return max(INACCURACY, min(RUIN, (best.value - SOLVED - played.value) / HOLE))
        return min(RUIN, (best.value - played.value) / HOLE)

"""Choosing a move for each piece, and pressing the buttons for it."""

from collections.abc import Callable

from fd.bot.core import insight
from fd.bot.core.aim import Aim
from fd.bot.core.human_error import HumanError, Skill
from fd.bot.core.moves import Move
from fd.bot.core.planning import BREADTH, Planner
from fd.bot.core.position import EVERY_MOVE, Position
from fd.bot.core.press_search import PlayerLimits
from fd.bot.core.strategy import Strategist
from fd.bot.core.weights import Styles
from fd.engine import events
from fd.engine.buttons import DOWN
from fd.engine.clearing import is_t_spin
from fd.engine.game import Game
from fd.search.steering import drop_and_settle


class Player:
    """The bot in one game: search, evaluation and look-ahead, spoiled by human error.

    `view` gives, for a game, the previews that are shown and how much is hidden, in percent.
    """

    def __init__(
        self, skill: Skill, styles: Styles, seed: int, view: Callable[[Game], tuple[int, int]]
    ) -> None:
        self._skill = skill
        self._view = view
        self._error = HumanError(skill, seed)
        self._strategist = Strategist(styles, skill)
        # For each level, how much of its own sequence has been seen in any try.
        self._seen: dict[int, int] = {}
        # The level and the try whose puzzle it has seen through.
        self._solved = (0, 0)

    def play_turn(self, game: Game, pressed: list[int]) -> None:
        """Play from the wait for a piece to the end of its turn or try, adding to `pressed`."""
        self._error.begin_turn()
        previews, hidden = self._view(game)
        known, blindness = self._known_pieces(game, previews), self._error.blindness(hidden)
        imagined = self._strategist.imagine(game, known)
        aim = self._strategist.aim(imagined, blindness)
        move = self._choose(imagined, aim, previews, known, blindness)
        path = [0] * (game.timer + 1) if move is None or move.node is None else move.node.path()
        if not _press(game, path, pressed):
            return
        is_cautious = not aim.hurries and self._error.happens(self._skill.soft_drops)
        if not is_cautious or _press(game, _soft_drop(game), pressed):
            drop_and_settle(game, pressed)

    def _known_pieces(self, game: Game, previews: int) -> int:
        """Return how many of the queue's pieces are known once the first of them has entered."""
        level = game.level_config
        if not level.sequence:
            return 1 + previews
        taken = game.supply.level_letters_dealt - len(game.supply.queue)
        seen = self._seen[game.level] = max(self._seen.get(game.level, 0), taken + 1 + previews)
        return 1 + previews if game.mission.tries == 1 else max(1 + previews, seen - max(0, taken))

    def _choose(
        self, game: Game, aim: Aim, previews: int, known: int, blindness: int
    ) -> Move | None:
        skill, error = self._skill, self._error
        reaction = error.draw_reaction(game, previews, blindness, aim.hurries)
        position = Position(game, PlayerLimits(reaction, skill.tap, previews), aim)
        lock_delay = game.conditions.lock
        if insight.is_open_puzzle(game, known):
            moves = self._visible(position.moves(EVERY_MOVE))
            meant = self._puzzle_move(game, moves, blindness)
            if meant is not None:
                return error.maybe_slip(meant, moves, lock_delay, blindness)
        depth, noise_range = min(skill.look_ahead, known - 1), error.noise_range(blindness)
        may_hold = not error.happens(skill.forgets_hold)
        moves = self._visible(position.moves(BREADTH[depth], noise_range, may_hold))
        if not moves:
            return None
        error.add_noise(moves, noise_range)
        meant = Planner(game, aim, known).best_line(moves, depth, BREADTH[depth]).first
        return error.maybe_slip(meant, moves, lock_delay, blindness)

    def _visible(self, moves: list[Move]) -> list[Move]:
        """Return the moves that would occur to this player."""
        if self._skill.sees_spins:
            return moves
        return [move for move in moves if not is_t_spin(move.entered.board, move.piece)] or moves

    def _puzzle_move(self, game: Game, moves: list[Move], blindness: int) -> Move | None:
        turns, this_try = insight.solution(game), (game.level, game.mission.tries)
        if turns and (self._solved == this_try or self._error.sees_solution(len(turns), blindness)):
            self._solved = this_try
            return insight.move_making(turns[0], moves)
        return None


def _press(game: Game, path: list[int], pressed: list[int]) -> bool:
    """Play some frames, adding to `pressed`. Return False if the try ends on the way."""
    for buttons in path:
        pressed.append(buttons)
        if game.step(buttons) & (events.LIFE_LOST | events.GAME_OVER):
            return False
    return True


def _soft_drop(game: Game) -> list[int]:
    """Return the frames of Down that bring the falling piece to just above its place."""
    piece, conditions = game.piece, game.conditions
    if piece is None or conditions.controls.roll_frames:
        return []
    is_slow = conditions.gravity_numerator < conditions.gravity_denominator
    return [DOWN] * (piece.y - piece.rest_y - 1) if is_slow else []

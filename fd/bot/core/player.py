"""Choosing a move for each piece, and pressing the buttons for it."""

from collections.abc import Callable

from fd.bot.core.foresight import foresee, is_mission
from fd.bot.core.human_error import HumanError, Skill
from fd.bot.core.look_ahead import BREADTH, look_ahead
from fd.bot.core.position import Move, Position, play_move
from fd.bot.core.press_search import PlayerLimits
from fd.engine import events
from fd.engine.game import Game
from fd.search.steering import drop_and_settle


class Player:
    """The bot in one game: search, evaluation and look-ahead, spoiled by human error.

    `view` gives, for a game, the previews that are shown and how much is hidden, in percent.
    """

    def __init__(self, skill: Skill, seed: int, view: Callable[[Game], tuple[int, int]]) -> None:
        self.skill = skill
        self.view = view
        self.error = HumanError(skill, seed)

    def play_turn(self, game: Game, pressed: list[int]) -> None:
        """Play from the wait for a piece to the end of its turn or try, adding to `pressed`."""
        move = self._choose(game)
        if move is not None:
            play_move(game, move, pressed)
            return
        while game.ending is None and game.piece is None:
            pressed.append(0)
            if game.step(0) & events.LIFE_LOST:
                return
        drop_and_settle(game, pressed)

    def _choose(self, game: Game) -> Move | None:
        skill, error = self.skill, self.error
        previews, hidden = self.view(game)
        blindness = error.blindness(hidden)
        position = Position(game, PlayerLimits(error.draw_reaction(blindness), skill.tap, previews))
        noise_range = error.noise_range(blindness)
        # The piece being placed is the first preview; the player sees one more once it is there.
        depth = min(skill.look_ahead, previews)
        moves = position.moves(BREADTH[depth], noise_range)
        if not moves:
            return None
        error.add_noise(moves, noise_range)
        if is_mission(game.level_config):
            foresee(game, moves)
        best = look_ahead(position, moves, depth)[0] if depth else moves[0]
        return error.maybe_slip(best, moves, game.conditions.lock, blindness)

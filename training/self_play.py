"""Quick games of the bot's planner, with no buttons and no clock."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from random import Random

import fd
from fd.bot.core.human_error import Skill
from fd.bot.core.planning import Planner
from fd.bot.core.strategy import Strategist
from fd.bot.core.weights import Styles
from fd.configure import configure
from fd.engine.config import CourseConfig
from fd.engine.game import Game, start_game
from fd.engine.probing import with_piece_entered, with_piece_locked

_SKILL = Skill(reaction=0, tap=4, look_ahead=0, slips=0, doubt=0, memory=100)
_BREADTH = 4
# A slip makes any of the best so many moves.
_SLIP_CHOICES = 12


@dataclass(frozen=True)
class Drill:
    """A level to practise on for so many `pieces`, in as many games as that takes.

    `reward` gives the points for one turn, from the games before and after it. `slips` is the share
    of moves that go astray, so that mending a stack is learned too.
    """

    level: str
    rules: str
    pieces: int
    reward: Callable[[Game, Game], float]
    top_out: float
    look_ahead: int = 0
    slips: float = 0.0
    # Only for a style that the bot would not choose by itself.
    style: str = ""


@cache
def _config(level: str, rules: str) -> CourseConfig:
    text = f'format = 2\ntitle = "Drill"\n[rules]\n{rules}\n[[levels]]\n{level}\n'
    return configure(fd.parse_course(text))


def points(drill: Drill, styles: Styles, seed: int) -> float:
    """Return the points that some styles earn in a drill."""
    config, dice = _config(drill.level, drill.rules), Random(seed)
    total, game = 0.0, None
    for _ in range(drill.pieces):
        if game is None or game.ending is not None:
            game, strategist = (
                start_game(config, dice.getrandbits(32), 1),
                Strategist(styles, _SKILL),
            )
        after = _turn(game, strategist, drill, dice)
        if after is None or after.status not in ("playing", "cleared"):
            total, after = total + drill.top_out, None
        else:
            total += drill.reward(game, after)
        game = after
    return total


def _turn(game: Game, strategist: Strategist, drill: Drill, dice: Random) -> Game | None:
    """Return the game after the planner's move; None if no piece can enter."""
    known = 2 + drill.look_ahead * game.conditions.controls.hold
    imagined = strategist.imagine(game, known)
    planner = Planner(imagined, strategist.aim(imagined, 0, drill.style), known)
    slips = dice.random() < drill.slips
    breadth = _BREADTH if drill.look_ahead else 1
    moves = planner.imagined_moves(_SLIP_CHOICES if slips else breadth)
    if not moves:
        return None
    move = (
        dice.choice(moves) if slips else planner.best_line(moves, drill.look_ahead, breadth).first
    )
    entered = with_piece_entered(game, int(move.holds))
    assert entered is not None
    return with_piece_locked(entered, move.piece, move.frame)

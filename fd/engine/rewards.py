"""Score, combo and the cascade gauge."""

from fd.engine import events
from fd.engine.config import Scoring
from fd.engine.state import State


def reward_lock(game: State, lines: int, t_spin: bool) -> None:
    game.clear_streak = game.clear_streak + 1 if lines else 0
    combo = game.combo

    scoring = game.config.scoring
    game.score += _points_for_lines(scoring, lines) + scoring.combo * combo
    if t_spin:
        game.score += scoring.t_spin * (lines + 1)

    gauge = game.conditions.gauge
    if not gauge.enabled:
        return
    game.gauge += gauge.piece + gauge.combo * combo
    if lines >= 4:
        game.gauge += gauge.four_lines
    if t_spin:
        game.gauge += gauge.t_spin
    if game.gauge >= gauge.size:
        game.gauge = 0
        game.supply.give_cascade_block()
        game.events |= events.GAUGE_FULL


def reward_chain(game: State, lines: int) -> None:
    scoring = game.config.scoring
    game.score += _points_for_lines(scoring, lines) + scoring.chain * game.chain


def _points_for_lines(scoring: Scoring, lines: int) -> int:
    if lines == 1:
        return scoring.single
    if lines == 2:
        return scoring.double
    if lines == 3:
        return scoring.triple
    return scoring.four_lines * lines // 4

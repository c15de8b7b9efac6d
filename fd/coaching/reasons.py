"""Why a move is good or bad, in a player's words."""

from fd.bot.core.moves import Move
from fd.bot.core.place_keys import place_key
from fd.bot.core.position import EVERY_MOVE
from fd.coaching.appraisal import COACH, Appraiser, Comparison
from fd.coaching.played import PlayedMove
from fd.coaching.stacks import Stack
from fd.engine.game import Game
from schemas.problems import counted

# A piece that was steered this shortly before its lock delay ran out was still on its way.
_STILL_STEERING = 6
_NOT_TOWARDS = {
    "first": "the rows to dig",
    "grey": "the grey rows",
    "gems": "the gems",
    "cascade": "the cascade block",
    "targets": "the target rows",
}
_POOR_FOR = {
    "t-spins": "does less for a T-spin",
    "combos": "does less for a combo",
    "chains": "does less for a chain",
    "all-clears": "does less for an all clear",
}


def praise(move: PlayedMove, after: Game) -> str:
    """Return what is good about a move that left the game as `after`."""
    turn = move.turn
    if move.reaction is None:
        return "locked untouched, in a place that will do"
    if turn.t_spin and turn.lines:
        return f"a T-spin that clears {counted(turn.lines, 'line')}"
    if turn.lines >= 4:
        return "a four-line clear"
    before, left = Stack(move.game.board), Stack(after.board)
    if left.has_t_slot and not before.has_t_slot:
        return "sets up a T-spin"
    return "repairs a hole" if left.holes < before.holes else "nothing was much better"


def blame(move: PlayedMove, appraiser: Appraiser, comparison: Comparison, harm: str = "") -> str:
    """Return the `harm` that a move did, with what led to it where that can be told."""
    harm, better = harm or _harm(move, comparison), comparison.best.first
    if move.reaction is None:
        return f"locked untouched: {harm}"
    if slowness := _slowness(move, appraiser, better):
        return f"too slow for this gravity ({slowness}): {harm}"
    if better.holds != (move.swaps > 0):
        return f"{harm}; should {'' if better.holds else 'not '}have held"
    return harm


def _slowness(move: PlayedMove, appraiser: Appraiser, better: Move) -> str:
    """Return how a player's lateness kept a piece from its better place; "" if it did not."""
    reaction = (move.reaction or 0) - (0 if move.previews else move.game.timer)
    if reaction > COACH.reaction:
        left = {_place(each) for each in appraiser.moves_after(reaction, EVERY_MOVE)}
        if _place(better) not in left:
            frame = move.game.frame + (move.reaction or 0) + 1
            return f"the better place was out of reach by the first press, on frame {frame}"
    ran_out = move.lock.cause in ("lock-delay", "contact")
    was_steering = any(move.buttons[-_STILL_STEERING:])
    return "it locked while it was being steered" if ran_out and was_steering else ""


def _place(move: Move) -> tuple[bool, int]:
    return move.holds, place_key(move.piece, move.piece.y)


def _harm(move: PlayedMove, comparison: Comparison) -> str:
    played, best = comparison.played, comparison.best
    mine, better = played.first.after, best.first.after
    assert mine is not None and better is not None
    if played.loses:
        return _loss_of_try(played)
    if best.wins:
        return "missed a way to meet the goal"
    before, left, ideal = (Stack(game.board) for game in (move.game, mine, better))
    if left.holes > max(before.holes, ideal.holes):
        if any(x == before.well for x, _ in move.lock.piece.cells) and not move.turn.lines:
            return "covered the well"
        made = left.holes - before.holes
        return "made a hole" if made == 1 else f"made {made} holes"
    if missed := _missed_clear(comparison, mine, better):
        return missed
    if (rows := comparison.aim.wanted_rows) != "none":
        return f"does less to reach {_NOT_TOWARDS[rows]}"
    if left.holes > ideal.holes:
        return "left a hole covered that could have been mended"
    if left.buried > max(before.buried, ideal.buried):
        return "buried a hole deeper"
    if before.well is not None and left.well is None and ideal.well is not None:
        return "spoiled the well"
    if left.pits > max(before.pits, ideal.pits):
        return "left a pit that only an I can fill"
    if max(left.heights) > max(*before.heights, *ideal.heights) + 1:
        return "built the stack higher than it had to be"
    if comparison.aim.style in _POOR_FOR:
        return _POOR_FOR[comparison.aim.style]
    if left.roughness > ideal.roughness + 1:
        return "left the surface rough"
    return "leaves no good place for the pieces to come"


def _loss_of_try(line: Move) -> str:
    after = line.after
    end = None if after is None else after.mission.last_try_end
    if end is not None and end.cause in ("piece-limit", "out-of-pieces"):
        return "leaves too few pieces to meet the goal"
    if end is not None and end.cause == "lost":
        return "loses the level"
    return "tops out" if line.parent is None else "tops out within the next pieces"


def _missed_clear(comparison: Comparison, mine: Game, better: Game) -> str:
    lock = better.last_lock
    if lock is None or better.lines <= mine.lines:
        return ""
    if lock.t_spin:
        return "missed a T-spin"
    if lock.lines >= 4:
        return "missed a four-line clear"
    is_in_combo = comparison.aim.style == "combos" and better.clear_streak > 1
    return "broke the combo" if is_in_combo else "missed a clear"

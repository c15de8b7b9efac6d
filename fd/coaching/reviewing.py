"""Reviewing one move, and a whole game."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final, get_args

from fd.bot.core import insight
from fd.bot.core.moves import Move
from fd.bot.core.position import EVERY_MOVE
from fd.bot.core.strategy import Purpose
from fd.coaching.appraisal import BLUNDER, COACH, INACCURACY, MISTAKE, RUIN, Appraiser
from fd.coaching.played import PlayedMove, played_move
from fd.coaching.puzzles import puzzle_finding
from fd.coaching.reasons import blame, praise
from fd.coaching.results import VERDICTS, BetterMove, GameReview, MoveReview
from fd.engine import events
from fd.engine.game import Game
from fd.progress import Progress, no_progress
from fd.replay.analysis import Analysis, Turn
from fd.replay.playback import Playback
from fd.search.steering import drop_and_settle
from schemas.replay import Replay

PURPOSES: Final[tuple[Purpose, ...]] = get_args(Purpose)
_LOST: Final = ("topped-out", "timed-out", "failed")
# A stack is still sound within so many holes of the best that it has been in its try.
_SOUND: Final = 2.0


def review(
    replay: Replay, *, judged_for: Purpose = "goal", progress: Progress = no_progress
) -> GameReview:
    """Judge every move of a replay, for the level's `goal`, for `survival` or for `score`."""
    return review_game(Analysis(Playback(replay)), judged_for, progress)


def review_game(analysis: Analysis, purpose: Purpose, progress: Progress) -> GameReview:
    """Judge every move of an analysed replay."""
    if purpose not in PURPOSES:
        raise ValueError(f"judged_for must be one of {', '.join(PURPOSES)}, not {purpose!r}")
    moves = []
    for turn in analysis.turns:
        share = (turn.number - 1) / len(analysis.turns)
        progress(share)
        if move := review_move(analysis, turn, purpose, _stuck_at(progress, share)):
            moves.append(move)
    return GameReview(purpose, tuple(moves), _turning_point(analysis, moves))


def _stuck_at(progress: Progress, share: float) -> Progress:
    return lambda _: progress(share)


def review_move(
    analysis: Analysis, turn: Turn, purpose: Purpose = "goal", progress: Progress = no_progress
) -> MoveReview | None:
    """Judge one turn's move; None if its piece never locked."""
    if (move := played_move(analysis, turn)) is None:
        return None
    appraiser = Appraiser(move, purpose)
    comparison = appraiser.compare()
    left = comparison.played.first
    assert left.after is not None
    good = MoveReview(
        piece=turn.number,
        frame=turn.spawn_frame,
        level=turn.level,
        kind=move.lock.piece.kind,
        cells=tuple(move.lock.piece.cells),
        start=move.game.frame,
        end=move.end,
        verdict="good",
        reason=praise(move, left.after),
        loss=0.0,
        worth=-RUIN if left.loses else round(appraiser.worth(left.after), 2),
        better=None,
        untouched=move.reaction is None,
    )
    if purpose == "goal" and _leads_to_a_fresh_start(move):
        return replace(good, reason="leads to the goal")
    harm, after = "", analysis.playback.at(move.end)
    if purpose == "goal" and (finding := puzzle_finding(move, after, progress)):
        if finding.instead is None:
            kept = "keeps a solution open" if finding.was_solvable else "no solution was left"
            return replace(good, reason=kept)
        moves = appraiser.moves_after(COACH.reaction, EVERY_MOVE)
        if (better := insight.move_making(finding.instead, moves)) is None:
            return replace(good, reason="no solution was within a person's reach")
        comparison = replace(comparison, best=better, loss=RUIN)
        harm = "leaves no solution"
        if not finding.was_visible:
            comparison = replace(comparison, loss=INACCURACY)
            harm += ", which the previews could not yet show"
    elif comparison.loss < INACCURACY:
        return replace(good, loss=round(comparison.loss, 2))
    else:
        comparison = appraiser.with_the_same_piece(comparison)
    return replace(
        good,
        verdict=VERDICTS[sum(comparison.loss >= each for each in (INACCURACY, MISTAKE, BLUNDER))],
        reason=blame(move, appraiser, comparison, harm),
        loss=round(comparison.loss, 2),
        better=_made_in(move.game, comparison.best.first),
    )


def _leads_to_a_fresh_start(move: PlayedMove) -> bool:
    """Return whether the level was cleared within the previews, and its stack then thrown away."""
    analysis, game = move.analysis, move.game
    for turn in analysis.turns[move.turn.number - 1 : move.turn.number + move.previews]:
        if turn.end_frame is None or analysis.events[turn.end_frame] & events.LIFE_LOST:
            return False
        if analysis.events[turn.end_frame] & (events.LEVEL_UP | events.GAME_OVER):
            after = analysis.playback.at(turn.end_frame)
            is_replaced = after.level != game.level and after.level_config.board is not None
            return after.status == "cleared" or is_replaced
    return False


def _made_in(waiting: Game, move: Move) -> BetterMove | None:
    """Return a move as its buttons make it in the real game; None if the try ends before it."""
    assert move.node is not None
    game, pressed = waiting.copy(), move.node.path()
    game.play(pressed)
    drop_and_settle(game, pressed)
    lock = game.last_lock
    if lock is None or lock.frame <= waiting.frame:
        return None
    cells = tuple(lock.piece.cells)
    return BetterMove(lock.piece.kind, cells, move.holds, waiting.frame, tuple(pressed))


def _turning_point(analysis: Analysis, moves: Sequence[MoveReview]) -> MoveReview | None:
    """Return a lost game's first error after which its stack was never sound again."""
    playback = analysis.playback
    if playback.at(playback.last_frame).status not in _LOST:
        return None
    frames = range(playback.last_frame - 1, 0, -1)
    began = next((frame for frame in frames if analysis.events[frame] & events.LIFE_LOST), 0)
    moves = [move for move in moves if move.frame > began]
    sound = min(0.0, max((move.worth for move in moves), default=0.0)) - _SOUND
    last_sound = max((move.piece for move in moves if move.worth >= sound), default=0)
    # The slide begins with the errors that lead up to the last sound stack, unbroken by good moves.
    errors = {move.piece: move for move in moves if move.is_error}
    piece = min((number for number in errors if number > last_sound), default=0)
    while piece - 1 in errors:
        piece -= 1
    ruinous = (move for move in moves if move.loss == RUIN and move.level == moves[-1].level)
    return errors.get(piece) or next(ruinous, None)

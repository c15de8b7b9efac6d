"""Writing the fastest inputs that put a piece in a chosen place."""

from collections.abc import Callable
from typing import NamedTuple

from fd.bot.core.frame_search import FrameSearch, Placement
from fd.engine.game import Game
from fd.replay.analysis import Analysis
from fd.replay.editing import Script
from fd.search.fastest import Destination, FastestSearch
from fd.search.steering import frames_to_wait
from fd.tas.following import Splice, Stray, plan_from
from schemas.buttons import Inputs

Pause = Callable[[], object]


class PieceStart(NamedTuple):
    """The piece with an index, and the game just before the first frame of its inputs."""

    piece_index: int
    game: Game


def start_of(analysis: Analysis, index: int) -> PieceStart:
    """Return the start of one of a game's pieces, or of the one that would follow them."""
    turns, playback = analysis.turns, analysis.playback
    frame = (turns[index - 1].piece_end or 0) if index else 0
    if index < len(turns) and playback.replay.changes:
        return PieceStart(index, playback.before_turn(frame, turns[index].spawn_frame))
    return PieceStart(index, playback.at(frame))


def piece_at(analysis: Analysis, frame: int) -> PieceStart:
    """Return the start of the piece that falls on a frame, or comes next, or ended the game."""
    turn = analysis.turn_at(frame)
    if turn is None:
        return start_of(analysis, 0)
    is_gone = turn.piece_end is not None and turn.piece_end <= frame
    is_over = frame == analysis.playback.last_frame and analysis.playback.at(frame).ending
    return start_of(analysis, turn.number - (not is_gone or bool(is_over)))


def places_from(game: Game, holds: bool, pause: Pause) -> list[Placement]:
    """Return where the coming piece can lock, or else the one that Hold brings out as it enters."""
    return FrameSearch(game, holds).run(None, pause)


def fastest_inputs(game: Game, placement: Placement, pause: Pause = lambda: None) -> list[int]:
    """Return the quickest buttons to a placement that was found from the same game."""
    search = FastestSearch(game, Destination(placement.cells, placement.holds))
    return search.run(len(placement.buttons), pause) or placement.buttons


def replacing_piece(
    analysis: Analysis, script: Script, stray: Stray | None, start: PieceStart, buttons: list[int]
) -> Splice:
    """Return the edit that gives a piece other buttons. If none follows, it brings the next in."""
    first = start.game.frame + 1
    plan = plan_from(analysis, stray, first)
    pieces = plan.pieces[max(0, start.piece_index - plan.first) :]
    if pieces[1:]:
        return Splice(first, max(0, pieces[0].end - start.game.frame), Inputs(buttons))
    after = start.game.copy()
    after.play(buttons)
    wait = [] if after.ending else [0] * (frames_to_wait(after) + 1)
    return Splice(first, len(script.inputs) - start.game.frame, Inputs(buttons + wait))

"""Playing the same placements in fewer frames."""

from collections.abc import Sequence
from typing import NamedTuple

from fd.engine import events
from fd.engine.game import Game
from fd.progress import Progress, no_progress
from fd.replay.analysis import Analysis, Turn
from fd.search.fastest import Destination, FastestSearch
from fd.search.steering import frames_to_wait
from fd.tas.following import Splice
from fd.tas.placing import Pause, start_of
from schemas.buttons import Inputs, uses_retry

# The frames that a piece may lose to let the one before it be quicker.
_SLACK = 2


class Tightened(NamedTuple):
    """The edit that tightens some pieces, and how many of them could not be hurried."""

    edit: Splice
    pieces: int
    # These would change the game if they were quicker, as under a clock.
    held_back: int

    @property
    def saved(self) -> int:
        return self.edit.replaced - len(self.edit.new)


class _Model(NamedTuple):
    """A piece as it was played: its buttons, and what it led to."""

    turn: Turn
    buttons: list[int]
    holds: bool
    outcome: object


def tighten(analysis: Analysis, frames: range, progress: Progress = no_progress) -> Tightened:
    """Give each piece that locks in a range the fewest frames that leave the game as it was.

    Raises ValueError if there is no such piece, or if the course was edited among them.
    """
    locking = [turn for turn in analysis.turns if turn.lock_frame and turn.lock_frame in frames]
    if not locking:
        raise ValueError("no piece locks in those frames")
    turns = analysis.turns[locking[0].number - 1 : locking[-1].number]
    start, end = start_of(analysis, turns[0].number - 1).game, turns[-1].piece_end or 0
    if any(start.frame < change.frame <= end for change in analysis.playback.replay.changes):
        raise ValueError("the course was edited during those frames")
    models = _models(start.copy(), turns, analysis.playback.replay.inputs)
    # For each piece so far, its buttons; and the game before each, and after the last.
    done: list[list[int]] = []
    games, held_back = [start], set[int]()
    while (index := len(done)) < len(models):

        def pause(share: float = index / len(models)) -> None:
            progress(share)

        pause()
        found = _quickest(games[-1], models[index], index in held_back, pause)
        if found is not None:
            done.append(found[0])
            games.append(found[1])
            continue
        # Haste has changed the game: a level's clock is the likeliest cause, and then the game's.
        first = next(n for n, turn in enumerate(turns) if turn.level == turns[index].level)
        if held_back >= set(range(first, index + 1)):
            first = 0
        held_back |= set(range(first, index + 1))
        del done[first:], games[first + 1 :]
    new = Inputs(buttons for piece in done for buttons in piece)
    return Tightened(Splice(start.frame + 1, end - start.frame, new), len(turns), len(held_back))


def _models(game: Game, turns: Sequence[Turn], inputs: Inputs) -> list[_Model]:
    models = []
    for turn in turns:
        buttons = list(inputs[game.frame : turn.piece_end])
        holds = [game.step(held) & events.HOLD for held in buttons]
        models.append(_Model(turn, buttons, any(holds), _outcome(game)))
    return models


def _outcome(game: Game) -> object:
    """Return what a piece that has just ended leaves to the next, whenever that comes."""
    lock = game.last_lock if game.events & events.LOCK else None
    placed = lock and (lock.piece.cells, lock.piece.cascade_cell, lock.t_spin, lock.spin)
    after = game.copy()
    after.play([0] * frames_to_wait(after))
    pieces = [dealt and dealt.word() for dealt in (after.hold, *after.queue)]
    standing = after.status, after.level, after.mission.tries, after.lines
    return placed, game.piece is None, after.board.text_rows(), pieces, standing


def _quickest(
    game: Game, model: _Model, is_held_back: bool, pause: Pause
) -> tuple[list[int], Game] | None:
    """Return the quickest buttons that lead where the model's did, and the game after them."""
    as_it_was, piece = _played(game, model.buttons, model), model.turn.locked
    if piece is not None and not is_held_back and not uses_retry(model.buttons):
        # Its own buttons may have relied on what the piece before used to hold down.
        most = len(model.buttons) + (_SLACK if as_it_was is None else -1)
        is_spin = model.turn.t_spin or model.turn.spin
        # A last turn may make a spin of what was none, so then the search is made without.
        for turned_last in (True,) if is_spin else (None, False):
            destination = Destination(piece.cells, model.holds, piece.cascade_cell, turned_last)
            if (buttons := FastestSearch(game, destination).run(most, pause)) is None:
                break
            if (after := _played(game, buttons, model)) is not None:
                return buttons, after
    return None if as_it_was is None else (model.buttons, as_it_was)


def _played(game: Game, buttons: list[int], model: _Model) -> Game | None:
    after = game.copy()
    after.play(buttons)
    return after if _outcome(after) == model.outcome else None

"""Keeping later inputs with their pieces after an edit, and finding the first that strays.

A piece's inputs run from the frame after the piece before it ended, through the wait and its
spawn frame, to the frame on which it locks.
"""

from bisect import bisect_left
from dataclasses import dataclass
from typing import NamedTuple

from fd.engine import events
from fd.engine.game import Game
from fd.engine.piece import Piece
from fd.replay.analysis import Analysis
from fd.replay.editing import Script
from fd.search.steering import frames_to_wait
from schemas.buttons import Inputs, uses_retry
from schemas.limits import FRAMES_A_SECOND

# A piece that is left alone for this long is taken never to lock.
_LONGEST_PADDING = 120 * FRAMES_A_SECOND


class Splice(NamedTuple):
    """An edit: so many frames from `frame` on are `replaced` by `new` ones."""

    frame: int
    replaced: int
    new: Inputs

    def moved(self, at: int) -> int:
        """Return where a frame is afterwards. One that was replaced goes to the last new one."""
        if at < self.frame:
            return at
        return max(at - self.replaced, self.frame - 1) + len(self.new)


class PlannedPiece(NamedTuple):
    """The frames of a script that are meant for a piece, and how they left it."""

    spawn: int
    end: int
    # None if it did not lock, or is being edited: then any place will do.
    locked: Piece | None

    def allows(self, piece: Piece | None) -> bool:
        """Return whether a piece that locked so, or None if it did not, is as planned."""
        meant = self.locked
        return meant is None or (
            piece is not None and (piece.kind, piece.cells) == (meant.kind, meant.cells)
        )


@dataclass(frozen=True)
class Plan:
    """The pieces that a script is meant to play, from the one with index `first` on."""

    first: int
    pieces: tuple[PlannedPiece, ...]


@dataclass(frozen=True)
class Stray:
    """The first piece that an edit has sent elsewhere. Its plan begins with the piece before it."""

    plan: Plan

    @property
    def number(self) -> int:
        return self.plan.first + 2

    @property
    def meant(self) -> Piece | None:
        """The piece as it used to lock."""
        return self.plan.pieces[1].locked


def plan_from(analysis: Analysis, stray: Stray | None, frame: int) -> Plan:
    """Return the plan from the piece whose inputs a frame is among; empty if it is past them all.

    Up to a stray piece, the old plan holds. An edit after it takes the game as it goes.
    """
    turns, last = analysis.turns, analysis.playback.last_frame
    first = bisect_left(turns, frame, key=lambda turn: turn.piece_end or last)
    kept: tuple[PlannedPiece, ...] = ()
    if stray is not None and frame <= stray.plan.pieces[1].end:
        turns, kept = turns[: stray.plan.first], stray.plan.pieces
        first = min(first, len(turns))
        if frame > kept[0].end:
            return Plan(stray.plan.first + 1, kept[1:])
    played = [
        PlannedPiece(turn.spawn_frame, turn.piece_end or last, turn.locked)
        for turn in turns[first:]
    ]
    return Plan(first, (*played, *kept))


def apply_edit(
    analysis: Analysis, script: Script, stray: Stray | None, edit: Splice, follow: bool
) -> tuple[Script, Plan]:
    """Return the edited script, and the plan to check its game against. Raises ValueError.

    With `follow`, each later piece's inputs are moved to where that piece now comes, up to the
    first that lands elsewhere.
    """
    plan = plan_from(analysis, stray, edit.frame + max(0, edit.replaced - 1))
    script = script.spliced(*edit)
    pieces = [PlannedPiece(edit.moved(s), edit.moved(e), locked) for s, e, locked in plan.pieces]
    if pieces:
        pieces[0] = pieces[0]._replace(locked=None)
    is_retuned = any(change.frame >= edit.frame for change in script.changes)
    if follow and pieces[1:] and not is_retuned and edit.frame <= analysis.playback.last_frame:
        follower = _Follower(analysis, script, edit)
        pieces = follower.retime(Plan(plan.first, tuple(pieces)))
        script = follower.script
    return script, Plan(plan.first, tuple(pieces))


def first_stray(analysis: Analysis, plan: Plan) -> Stray | None:
    """Return the first piece of a plan that the game puts elsewhere, or never gets to."""
    turns = analysis.turns
    for offset, piece in enumerate(plan.pieces[1:], 1):
        turn = turns[plan.first + offset] if plan.first + offset < len(turns) else None
        if turn is None and analysis.playback.replay.result.status == "cleared":
            return None
        if not piece.allows(turn.locked if turn else None):
            before = turns[plan.first + offset - 1 : plan.first + offset]
            locked = before[0].locked if before else None
            previous = plan.pieces[offset - 1]._replace(locked=locked)
            return Stray(Plan(plan.first + offset - 1, (previous, *plan.pieces[offset:])))
    return None


class _Follower:
    """Plays an edited script on, and splices it wherever a piece would come early or late."""

    def __init__(self, analysis: Analysis, script: Script, edit: Splice) -> None:
        self.script = script
        self._game = analysis.playback.at(edit.frame - 1)
        # How many frames the splices so far have added.
        self._growth = 0
        falling = self._game.piece is not None
        self._ended = bisect_left(analysis.spawn_frames, edit.frame) - falling
        for buttons in edit.new:
            self._ended += _ends_a_piece(self._game, buttons)

    def retime(self, plan: Plan) -> list[PlannedPiece]:
        """Follow a plan as far as the game does, and return it with its new frames."""
        edited, *later = plan.pieces
        if self._ended == plan.first:
            if not self._finish(edited, must_lock=True):
                return list(plan.pieces)
        elif self._ended != plan.first + 1 or self._game.piece is not None:
            return list(plan.pieces)
        done = [edited._replace(end=self._game.frame)]
        for before, piece in zip(plan.pieces, later, strict=False):
            if self._game.ending is not None:
                break
            self._fit_wait(before.end + self._growth, piece.spawn + self._growth)
            spawn = self._game.frame + 1
            if not self._finish(piece, must_lock=piece.locked is not None):
                break
            done.append(PlannedPiece(spawn, self._game.frame, piece.locked))
        grown = self._growth
        return done + [
            PlannedPiece(s + grown, e + grown, p) for s, e, p in plan.pieces[len(done) :]
        ]

    def _fit_wait(self, planned_start: int, spawn: int) -> None:
        """Make a piece's inputs begin on its spawn frame. The end of its wait is what matters."""
        game, inputs = self._game, self.script.inputs
        wait = inputs[max(planned_start, game.frame) : spawn - 1]
        frames = len(wait) if uses_retry(wait) else frames_to_wait(game)
        padding = [wait[0] if wait else 0] * (frames - len(wait))
        fitted = Inputs(padding) + wait[max(0, len(wait) - frames) :]
        if frames != spawn - 1 - game.frame:
            self._splice(game.frame + 1, spawn - 1 - game.frame, fitted)
        game.play(fitted)

    def _finish(self, piece: PlannedPiece, *, must_lock: bool) -> bool:
        """Play a piece's inputs, wait for it if it must lock, and return whether it ended right."""
        game, end = self._game, piece.end + self._growth
        if not any(_ends_a_piece(game, b) for b in self.script.inputs[game.frame : end]):
            if not must_lock or not any(_ends_a_piece(game, 0) for _ in range(_LONGEST_PADDING)):
                return False
            if game.events & (events.LIFE_LOST | events.GAME_OVER) and game.status != "cleared":
                return False
        lock = game.last_lock if game.events & events.LOCK else None
        if not piece.allows(lock.piece if lock else None):
            return False
        if game.frame > end:
            self._splice(end + 1, 0, Inputs([0] * (game.frame - end)))
        return True

    def _splice(self, frame: int, count: int, new: Inputs) -> None:
        self.script = self.script.spliced(frame, count, new)
        self._growth += len(new) - count


def _ends_a_piece(game: Game, buttons: int) -> bool:
    """Play a frame, and return whether a piece locked or was lost on it."""
    had_piece = game.piece is not None
    spawned = game.step(buttons) & events.SPAWN
    return game.piece is None and (had_piece or bool(spawned))


def same_moment(
    analysis: Analysis, stray: Stray | None, start: int, game: Game, spawns: int
) -> int:
    """Return the old frame that a recording has come to, piece for piece.

    It began after frame `start`, and has come to `game`, with `spawns` pieces on the way.
    """
    plan = plan_from(analysis, stray, start + 1)
    begun = bisect_left(analysis.spawn_frames, start + 1) + spawns
    index = begun - (game.piece is not None) - plan.first
    if index < 0:
        return game.frame
    if index >= len(plan.pieces):
        return max(start, plan.pieces[-1].end if plan.pieces else 0, game.frame)
    piece = plan.pieces[index]
    if game.piece is not None:
        return max(start, min(piece.spawn + game.frame - game.piece.entered, piece.end - 1))
    earliest = plan.pieces[index - 1].end if index > 0 else start
    return max(earliest, piece.spawn - 1 - frames_to_wait(game))

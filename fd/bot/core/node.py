"""Trying buttons on a piece through the real engine, without locking anything into the board."""

from mypy_extensions import mypyc_attr

from fd.engine.buttons import HOLD
from fd.engine.game import Game, copy_onto
from fd.engine.integers import i64
from fd.engine.piece import Piece


@mypyc_attr(free_list_len=1)
class Trial:
    """Where some buttons have taken a piece. `parent` leads back to the start."""

    def __init__(self, parent: "Trial | None", piece: Piece, game: Game) -> None:
        self.parent = parent
        self.piece = piece
        self.locked = game.piece is None
        self.frame = game.frame
        self.held = game.held
        self.direction = game.shift_direction
        self.charge = game.shift_charge
        # Since the parent: `prefix`, then `count` frames of `buttons`, then empty frames.
        self.prefix: list[int] | None = None
        self.buttons: i64 = 0
        self.count: i64 = 0
        self.keys: i64 = 0
        # For the search over presses: the direction that stays down, and its place in a table.
        self.sliding: i64 = 0
        self.key: i64 = 0
        self.older: Trial | None = None
        self.outdone = False

    def path(self) -> list[int]:
        chain: list[Trial] = []
        trial: Trial | None = self
        while trial is not None:
            chain.append(trial)
            trial = trial.parent
        frames: list[int] = []
        for step in reversed(chain):
            if step.prefix is not None:
                frames += step.prefix
            if step.parent is not None:
                after = step.frame - step.parent.frame - step.count
                frames += [step.buttons] * step.count + [0] * after
        return frames


def probing_copy(game: Game) -> Game:
    # A probe never changes the board.
    probe = copy_onto(game, game.board)
    probe.probing = True
    probe.explain = False
    probe.last_frame_allowed = 0
    return probe


def coming_piece(game: Game, holds: bool) -> Piece:
    """As the level's gimmicks will make it, for a game that waits for its next piece."""
    probe = probing_copy(game)
    probe.timer = probe.held = 0
    probe.step(HOLD if holds else 0)
    piece = probe.piece or probe.blocked_piece
    if piece is not None:
        return piece
    assert probe.last_lock is not None
    return probe.last_lock.piece


def first_trial(probe: Game, prefix: list[int]) -> Trial | None:
    """For a probe that has just played `prefix`. None if no piece could enter."""
    piece = probe.piece
    if piece is None and probe.ending is None and probe.last_lock is not None:
        piece = probe.last_lock.piece
    if piece is None:
        return None
    trial = Trial(None, piece, probe)
    trial.prefix = prefix
    return trial


def resume(probe: Game, trial: Trial) -> Piece:
    piece = trial.piece.copy()
    probe.piece = piece
    probe.frame = trial.frame
    probe.held = trial.held
    probe.shift_direction = trial.direction
    probe.shift_charge = trial.charge
    return piece


def branch(parent: Trial, piece: Piece, probe: Game, buttons: i64, count: i64) -> Trial:
    trial = Trial(parent, piece, probe)
    trial.buttons = buttons
    trial.count = count
    trial.keys = parent.keys
    return trial

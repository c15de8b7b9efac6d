"""The placements that a player's hands can reach: a search over taps, slides and drops.

It is some hundred times cheaper than the search over frames, which the bot could not afford.
"""

from typing import Final

from fd.bot.core.probe import (
    Trial,
    branch,
    first_trial,
    hold_for,
    place_key,
    probing_copy,
    resume,
    turn_key,
)
from fd.engine import events
from fd.engine.buttons import DOWN, HOLD, LEFT, RIGHT, SIDEWAYS, SONIC
from fd.engine.game import Game
from fd.engine.piece import Piece

_LOWERED: Final = 1 << 24
_HIGH_STACK: Final = 12
_LONGEST_WAIT: Final = 600


class Hands:
    """`reaction` is the frames from seeing a piece to the first press; `tap`, between presses."""

    def __init__(self, reaction: int, tap: int, previews: int) -> None:
        self.reaction = reaction
        self.tap = tap
        self.previews = previews


def reachable(game: Game, hands: Hands, hold: bool) -> list[Trial]:
    """For a game that waits for its next piece. Each trial's piece is yet to be dropped."""
    search = _Search(game, hands)
    wait = game.timer
    # With a preview, thinking starts while the piece is still on its way.
    late = hands.reaction - wait if hands.previews else max(1, hands.reaction)
    level = game.level_config
    urgent = (
        3 * level.gravity_numerator >= level.gravity_denominator
        or game.board.stack_height > _HIGH_STACK
    )
    if late > 0:
        prefix = [0] * (wait + late)
        search.enter(game, prefix, 0, hold)
    elif not urgent:
        search.enter(game, [0] * wait, 0, hold)
    else:
        for side in (LEFT, RIGHT, 0):
            if not side or (wait > 0 and wait + hands.tap >= level.das):
                search.enter_turned(game, side, hold)
    return search.run()


def _highest_overhang(masks: list[int]) -> int:
    """The highest row with a covered cell that is open at its side; -1 if there is none."""
    cover = 0
    for y in range(len(masks) - 1, -1, -1):
        row = masks[y]
        open_cells = ~(cover | row) & 0x3FF
        if cover & ~row & (open_cells << 1 | open_cells >> 1):
            return y
        cover |= row
    return -1


class _Search:
    def __init__(self, game: Game, hands: Hands) -> None:
        self.tap = hands.tap
        self.probe = game
        self.overhang = _highest_overhang(game.board.masks)
        self.waiting: list[Trial] = []
        self.best: dict[int, Trial] = {}

    def enter(self, game: Game, prefix: list[int], buttons: int, hold: bool) -> None:
        probe = probing_copy(game)
        for held in prefix:
            probe.step(held)
            if probe.events & events.LOCK:
                # It locked before the player had moved.
                if not hold:
                    self._adopt(probe, prefix[: probe.frame - game.frame])
                return
        self._press(probe, prefix, buttons | HOLD if hold else buttons)

    def enter_turned(self, game: Game, side: int, hold: bool) -> None:
        """With the direction charged during the wait, and each initial rotation."""
        waiting = probing_copy(game)
        prefix = [side] * game.timer
        for held in prefix:
            waiting.step(held)
        for turn in (0, 1, -1):
            buttons = side | turn_key(turn, waiting.held)
            self._press(probing_copy(waiting), prefix, buttons | HOLD if hold else buttons)

    def _press(self, probe: Game, prefix: list[int], buttons: int) -> None:
        probe.step(buttons)
        idle = 0 if buttons & SIDEWAYS or not buttons else hold_for(probe, 0, self.tap - 1)
        trial = self._adopt(probe, [*prefix, buttons] + [0] * idle)
        if trial is not None and not trial.locked:
            if buttons & SIDEWAYS:
                self._slide(trial, buttons & SIDEWAYS)
            elif probe.level_config.das < 3 * self.tap:
                self._slide(trial, LEFT)
                self._slide(trial, RIGHT)

    def _adopt(self, probe: Game, prefix: list[int]) -> Trial | None:
        trial = first_trial(probe, prefix)
        if trial is not None:
            self.probe = probe
            if self._improves(trial.piece, trial.frame):
                self._keep(trial)
        return trial

    def _key(self, piece: Piece) -> int:
        if piece.y + piece.form.bottom <= self.overhang + 1:
            return _LOWERED + place_key(piece, piece.y)
        return place_key(piece, piece.rest_y)

    def _improves(self, piece: Piece, frame: int) -> bool:
        rival = self.best.get(self._key(piece))
        if rival is None:
            return True
        if piece.lock_timer != rival.piece.lock_timer:
            return piece.lock_timer < rival.piece.lock_timer
        return frame < rival.frame

    def _keep(self, trial: Trial) -> None:
        self.best[self._key(trial.piece)] = trial
        self.waiting.append(trial)

    def run(self) -> list[Trial]:
        at = 0
        while at < len(self.waiting):
            trial = self.waiting[at]
            at += 1
            if not trial.locked and self.best[self._key(trial.piece)] is trial:
                self._expand(trial)
        if self.overhang < 0:
            return list(self.best.values())
        quickest: dict[int, Trial] = {}
        for trial in self.best.values():
            key = place_key(trial.piece, trial.piece.rest_y)
            if key not in quickest or trial.frame < quickest[key].frame:
                quickest[key] = trial
        return list(quickest.values())

    def _expand(self, trial: Trial) -> None:
        piece, level = trial.piece, self.probe.level_config
        if level.controls.rotation and (piece.shape.period > 1 or level.gimmicks):
            for turn in (1, -1):
                key = turn_key(turn, trial.held)
                self._tap(trial, key)
                # Turning and shifting on one frame crosses gaps that 20G would drop a piece into.
                if self.tap == 1 and piece.y == piece.rest_y:
                    self._tap(trial, key | LEFT)
                    self._tap(trial, key | RIGHT)
        step = piece.shape.step(level.controls.shift_sign > 0)
        if self.probe.board.fits(piece.form, piece.x - step, piece.y):
            self._tap(trial, LEFT)
        if self.probe.board.fits(piece.form, piece.x + step, piece.y):
            self._tap(trial, RIGHT)
        if piece.y != piece.rest_y and piece.rest_y + piece.form.bottom <= self.overhang + 1:
            self._lower(trial)

    def _tap(self, trial: Trial, buttons: int, sliding: bool = False) -> None:
        probe = self.probe
        piece = resume(probe, trial)
        before = hold_for(probe, 0, 1) if trial.held & buttons and not sliding else 0
        if probe.piece is None or not probe.step(buttons) & (events.ROTATE | events.SHIFT):
            return
        # Most taps lead where a quicker way has been, and that is known before the wait.
        if not self._improves(piece, probe.frame + self.tap - 1):
            return
        hold_for(probe, 0, self.tap - 1)
        if self._improves(piece, probe.frame):
            child = branch(trial, piece, probe, buttons, 1)
            child.before = before
            self._keep(child)

    def _slide(self, trial: Trial, side: int) -> None:
        """Hold a direction, and let go in any column."""
        probe = self.probe
        piece = resume(probe, trial)
        step = piece.shape.step((side == RIGHT) == (probe.level_config.controls.shift_sign > 0))
        count = 0
        passed = [trial] if trial.held & side else []
        while (
            probe.piece is not None
            and count < _LONGEST_WAIT
            and probe.board.fits(piece.form, piece.x + step, piece.y)
        ):
            count += 1
            if probe.step(side) & events.SHIFT:
                child = branch(trial, piece.copy(), probe, side, count)
                if self._improves(piece, probe.frame):
                    self._keep(child)
                if not child.locked:
                    passed.append(child)
        # A turn with the direction still held kicks another way, which matters on the stack.
        for stop in passed:
            if stop.piece.grounded and (self.tap == 1 or stop is passed[-1]):
                for turn in (1, -1):
                    self._tap(stop, side | turn_key(turn, stop.held), True)

    def _lower(self, trial: Trial) -> None:
        """Down beside an overhang: to the stack at once, and also row by row."""
        probe, level = self.probe, self.probe.level_config
        if level.controls.sonic_drop:
            piece = resume(probe, trial)
            probe.step(SONIC)
            hold_for(probe, 0, self.tap - 1)
            if self._improves(piece, probe.frame):
                self._keep(branch(trial, piece, probe, SONIC, 1))
        piece = resume(probe, trial)
        count = 0
        while probe.piece is not None and piece.y != piece.rest_y and count < _LONGEST_WAIT:
            count += 1
            probe.step(DOWN)
            if piece.y + piece.form.bottom <= self.overhang + 1:
                if self._improves(piece, probe.frame):
                    self._keep(branch(trial, piece, probe, DOWN, count))
                return

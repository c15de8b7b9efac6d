"""The placements that a player's hands can reach: a search over presses, not over frames.

Hands make one press in every `tap` frames: hold, a drop, or a direction and a turn together.
Keeping a key down and letting it go cost nothing. The search over frames is a hundred times
dearer, which the bot could not afford.
"""

from typing import Final

from fd.bot.core.node import Trial, branch, first_trial, probing_copy, resume
from fd.bot.core.place_keys import place_key
from fd.bot.core.steering import hold_for, turn_key
from fd.bot.core.terrain import highest_overhang
from fd.bot.core.transposition import TrialTable
from fd.engine import events
from fd.engine.buttons import DOWN, HOLD, LEFT, RIGHT, SIDEWAYS, SONIC
from fd.engine.game import Game
from fd.engine.integers import i64
from fd.engine.piece import Piece

_HIGH_STACK: Final = 12
_LONGEST_WAIT: Final = 600
# Above the bits of a place's key: the direction that stays down, and two flags.
_SIDE_SHIFT: Final = 24
_CHARGED: Final = 1 << 26
_LOW: Final = 1 << 27


class Hands:
    """`reaction` is the frames from seeing a piece to the first press; `tap`, between presses."""

    def __init__(self, reaction: i64, tap: i64, previews: i64) -> None:
        self.reaction = reaction
        self.tap = tap
        self.previews = previews


class MoveSearch:
    """For a game that waits for its next piece. Each trial's piece is yet to be dropped.

    For each place, and each direction that is still down, it keeps the trial with most time left.
    """

    def __init__(self, game: Game, hands: Hands, holds: bool) -> None:
        conditions = game.conditions
        self.game = game
        self.conditions = conditions
        self.hands = hands
        self.tap = hands.tap
        self.hold = HOLD if holds else 0
        # Whether a piece stays in its row from one press to the next.
        self.hovers = conditions.gravity_numerator * hands.tap < conditions.gravity_denominator
        self.overhang = highest_overhang(game.board)
        self.thorough = False
        self.probe = game
        self.best = TrialTable()

    def plain_moves(self) -> list[Trial]:
        """The quickest way to each place that single taps and a first slide can reach."""
        return self._run()

    def all_moves(self) -> list[Trial]:
        """Three times dearer: also shifts with turns, later slides, and kicks during a slide."""
        self.thorough = True
        return self._run()

    def _run(self) -> list[Trial]:
        self._enter()
        trials, at = self.best.trials, 0
        while at < len(trials):
            trial = trials[at]
            at += 1
            if not trial.locked and not trial.outdone:
                self._expand(trial)
        quickest: dict[int, Trial] = {}
        for trial in trials:
            if not trial.sliding and not trial.outdone:
                key = place_key(trial.piece, trial.piece.rest_y)
                rival = quickest.get(key)
                if rival is None or trial.frame < rival.frame:
                    quickest[key] = trial
        return list(quickest.values())

    def _enter(self) -> None:
        game, conditions, hands = self.game, self.conditions, self.hands
        # With a preview, thinking starts while the piece is still on its way.
        late = hands.reaction - game.timer if hands.previews else max(1, hands.reaction)
        urgent = (
            3 * conditions.gravity_numerator >= conditions.gravity_denominator
            or game.board.stack_height > _HIGH_STACK
        )
        if late > 0:
            self._enter_plain(game.timer + late)
        elif urgent or self.thorough:
            for side in (LEFT, RIGHT, 0):
                self._enter_turned(side)
        else:
            self._enter_plain(game.timer if self.hold else game.timer + 1)

    def _enter_plain(self, wait: i64) -> None:
        probe = probing_copy(self.game)
        for _ in range(wait):
            if probe.step(0) & events.LOCK:
                break
        prefix = [0] * (probe.frame - self.game.frame)
        if not self.hold:
            self._adopt(probe, prefix, 0)
        elif not probe.events & events.LOCK:
            probe.step(HOLD)
            self._adopt(probe, [*prefix, HOLD], HOLD)

    def _enter_turned(self, side: i64) -> None:
        """With `side` charged during the wait, and each initial rotation."""
        waiting = probing_copy(self.game)
        prefix = [side] * self.game.timer
        for held in prefix:
            waiting.step(held)
        for shift in [0, LEFT, RIGHT] if self.thorough and not side else [side]:
            for turn in (0, 1, -1):
                buttons = shift | turn_key(turn, waiting.held) | self.hold
                probe = probing_copy(waiting)
                probe.step(buttons)
                self._adopt(probe, [*prefix, buttons], buttons & ~waiting.held)

    def _adopt(self, probe: Game, prefix: list[int], pressed: i64) -> None:
        first = first_trial(probe, prefix)
        if first is None:
            return
        self.probe = probe
        ready = probe.frame + self.tap - 1 if pressed else probe.frame
        side = first.held & SIDEWAYS
        first.keys = 1 if side else 0
        self._let_go(first, ready)
        if side and not first.locked:
            self._slide(first, side, ready)

    def _expand(self, trial: Trial) -> None:
        piece, conditions = trial.piece, self.conditions
        if conditions.controls.rotation and (piece.shape.period > 1 or conditions.acting):
            kicked = self._turn(trial, turn_key(1, trial.held)) & events.KICK
            # With only two forms, the two ways differ only in the order of their kicks.
            if kicked or piece.shape.period > 2 or conditions.acting:
                self._turn(trial, turn_key(-1, trial.held))
        if trial.sliding:
            return
        if self.thorough or self._has_room(piece, LEFT):
            self._press(trial, LEFT)
        if self.thorough or self._has_room(piece, RIGHT):
            self._press(trial, RIGHT)
        if piece.y != piece.rest_y and self._is_low(piece, piece.rest_y):
            self._lower(trial)

    def _turn(self, trial: Trial, key: i64) -> i64:
        happened = self._press(trial, key | trial.sliding)
        if self.thorough and not trial.sliding and not happened & events.ROTATION_FAILED:
            self._press(trial, key | LEFT)
            self._press(trial, key | RIGHT)
        return happened

    def _press(self, trial: Trial, buttons: i64) -> i64:
        """Returns the events of the press's own frame."""
        probe, side = self.probe, buttons & SIDEWAYS
        piece = resume(probe, trial)
        # A direction has to come up before it can be tapped again.
        if trial.held & side and not trial.sliding:
            if probe.step(0) & events.LOCK:
                return 0
            trial = branch(trial, piece.copy(), probe, 0, 0)
        happened: i64 = probe.step(buttons)
        moved = happened & (events.ROTATE | events.SHIFT)
        ready = probe.frame + self.tap - 1
        # Most presses lead where a quicker way has been, and that is known before the wait.
        stops = bool(moved) and self._improves(piece, 0, ready)
        slides = (
            bool(side)
            and (self.thorough or (not trial.keys and self.conditions.das < 3 * self.tap))
            and self._improves(piece, side, ready)
        )
        if stops or slides:
            pressed = branch(trial, piece, probe, buttons, 1)
            pressed.keys += 1
            if stops:
                self._let_go(pressed, ready)
            if slides and not pressed.locked:
                self._slide(pressed, side, ready)
        return happened

    def _let_go(self, trial: Trial, ready: i64) -> None:
        """Keep what becomes of `trial` with no key down, by the frame when the hands are ready."""
        if trial.frame < ready and not trial.locked:
            piece = resume(self.probe, trial)
            hold_for(self.probe, 0, ready - trial.frame)
            trial = branch(trial, piece, self.probe, 0, 0)
        if self._improves(trial.piece, 0, trial.frame):
            self._keep(trial)

    def _slide(self, start: Trial, side: i64, ready: i64) -> None:
        """Keep a direction down, and let go in any column."""
        probe = self.probe
        piece = resume(probe, start)
        last_key = 0
        for count in range(_LONGEST_WAIT):
            if self.thorough and probe.frame >= ready and self._key(piece, side) != last_key:
                if not self._improves(piece, side, probe.frame):
                    return
                last_key = self._key(piece, side)
                passing = branch(start, piece.copy(), probe, side, count)
                passing.sliding = side
                self._keep(passing)
            if not self._has_room(piece, side) and not self._is_worth_pushing(piece, ready):
                return
            if probe.step(side) & events.SHIFT and self._improves(
                piece, 0, max(ready, probe.frame)
            ):
                stop = branch(start, piece, probe, side, count + 1)
                self._let_go(stop, ready)
                if stop.locked:
                    return
                piece = resume(probe, stop)
            if probe.piece is None:
                return

    def _is_worth_pushing(self, piece: Piece, ready: i64) -> bool:
        """Against a wall: while the hands or the auto-shift get ready, or the piece sinks."""
        probe = self.probe
        return self.thorough and (
            probe.frame < ready
            or probe.shift_charge + 1 < self.conditions.das
            or (piece.y != piece.rest_y and not self.hovers)
        )

    def _lower(self, trial: Trial) -> None:
        """Down beside an overhang: to the stack at once, and also row by row."""
        probe = self.probe
        ready = trial.frame + self.tap
        if self.conditions.controls.sonic_drop:
            piece = resume(probe, trial)
            probe.step(SONIC)
            if self._improves(piece, 0, ready):
                self._let_go(branch(trial, piece, probe, SONIC, 1), ready)
        buttons = DOWN if self.hovers else 0
        piece = resume(probe, trial)
        for count in range(1, _LONGEST_WAIT):
            if probe.step(buttons) & events.FALL and self._is_low(piece, piece.y):
                if self._improves(piece, 0, probe.frame):
                    lowered = branch(trial, piece, probe, buttons, count)
                    self._let_go(lowered, ready if buttons else 0)
                return
            if probe.piece is None or piece.y == piece.rest_y:
                return

    def _has_room(self, piece: Piece, side: i64) -> bool:
        step = piece.shape.stride * self.conditions.controls.shift_sign
        x = piece.x + step if side == RIGHT else piece.x - step
        return self.probe.board.fits(piece.form, x, piece.y)

    def _is_low(self, piece: Piece, y: i64) -> bool:
        """Whether its row matters there. Higher up, only the place where it would land does."""
        return y + piece.form.bottom <= self.overhang + 1

    def _key(self, piece: Piece, side: i64) -> i64:
        """With a `side`, the probe must be at the piece's frame."""
        if self._is_low(piece, piece.y):
            key = _LOW | place_key(piece, piece.y)
        else:
            key = place_key(piece, piece.rest_y)
        if side and self.probe.shift_charge + 1 >= self.conditions.das:
            key |= _CHARGED
        return key | side << _SIDE_SHIFT

    def _improves(self, piece: Piece, side: i64, frame: i64) -> bool:
        rival = self.best.get(self._key(piece, side))
        if rival is None:
            return True
        if piece.lock_timer != rival.piece.lock_timer:
            return piece.lock_timer < rival.piece.lock_timer
        return frame < rival.frame

    def _keep(self, trial: Trial) -> None:
        self.best.put(self._key(trial.piece, trial.sliding), trial)

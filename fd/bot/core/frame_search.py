"""Every placement that a piece can reach in time, by a search over single frames."""

from collections.abc import Callable
from typing import Final

from fd.bot.core.node import Trial, branch, first_trial, probing_copy, resume
from fd.bot.core.place_keys import place_key
from fd.bot.core.steering import dropping_buttons, hold_for, turn_key
from fd.engine import events
from fd.engine.buttons import ANY_TURN, DOWN, LEFT, RIGHT, SIDEWAYS, SONIC
from fd.engine.game import Game
from fd.engine.piece import Piece
from fd.engine.shapes import Cell

_SIDES: Final = [0, LEFT, RIGHT, SIDEWAYS]
_TURNS: Final = [0, 1, -1]
# Only a course with an auto-shift of seconds, or a very fine gravity above 1G, comes near this.
_MOST_STATES: Final = 300_000
_LONGEST_WAIT: Final = 20_000
_STATES_A_PAUSE: Final = 100
_NEVER: Final = 99


class Placement:
    """`buttons` lock the piece on `cells`, with the fewest `keys`: presses that shift or turn."""

    def __init__(self, piece: Piece, buttons: list[int], keys: int) -> None:
        self.shape = piece.shape
        self.kind = piece.shape.letter
        self.rotation = piece.rotation
        self.cells: list[Cell] = piece.cells
        self.buttons = buttons
        self.keys = keys


def counted_keys(before: int, now: int) -> int:
    pressed = now & ~before & (SIDEWAYS | ANY_TURN)
    count = 0
    while pressed:
        pressed &= pressed - 1
        count += 1
    return count


def _open_air(game: Game, piece: Piece) -> int:
    """Below it there is still the time to charge auto-shift before any state meets the stack."""
    conditions = game.conditions
    if conditions.controls.roll_frames:
        return _NEVER
    falls = (
        (conditions.das + conditions.arr + 2)
        * conditions.gravity_numerator
        // conditions.gravity_denominator
    )
    depth = max([-form.bottom for form in piece.shape.forms])
    if conditions.acting:
        # A transformed piece may be taller than any state of this one.
        rows = [1 - form.bottom for shape in game.config.shapes.values() for form in shape.forms]
        depth = max(depth, max(rows) * piece.shape.scale - 1)
    return game.board.stack_height + 1 + falls + depth


class _Search:
    """States are taken in the order of their keys.

    One is dropped if an earlier one had the same piece, place and auto-shift, and as much time.
    """

    def __init__(self, game: Game) -> None:
        self.probe = probing_copy(game)
        self.by_keys: list[list[Trial]] = []
        self.seen: dict[int, list[Trial]] = {}
        self.tried: set[int] = set()
        self.found: dict[str, Placement] = {}
        self.slow = False
        # A box whose top is above this row is in open air, where the search skips its height.
        self.open_air = _NEVER
        self._start(game)

    def _start(self, game: Game) -> None:
        if game.piece is not None:
            self._adopt(probing_copy(game), [], 0)
            return
        waiting, wait = game.copy(), 0
        waiting.last_frame_allowed = 0
        while waiting.ending is None and not waiting.turn_begins_next:
            waiting.step(0)
            wait += 1
        conditions = waiting.conditions
        for side in (0, LEFT, RIGHT):
            longest = min(wait, conditions.das + conditions.arr + 1, 60)
            for frames in sorted({*range(1, longest + 1), wait}) if side else [0]:
                self._enter(game, [0] * (wait - frames) + [side] * frames)

    def _enter(self, game: Game, prefix: list[int]) -> None:
        waiting, keys = game.copy(), 0
        waiting.last_frame_allowed = 0
        for buttons in prefix:
            keys += counted_keys(waiting.held, buttons)
            waiting.step(buttons)
        for turn in _TURNS:
            for side in _SIDES:
                for drop in (0, DOWN, SONIC):
                    probe = probing_copy(waiting)
                    buttons = turn_key(turn, waiting.held) | side | drop
                    probe.step(buttons)
                    self._adopt(
                        probe, [*prefix, buttons], keys + counted_keys(waiting.held, buttons)
                    )

    def _adopt(self, probe: Game, prefix: list[int], keys: int) -> None:
        trial = first_trial(probe, prefix)
        if trial is not None:
            self.probe = probe
            self.slow = probe.conditions.gravity_numerator < probe.conditions.gravity_denominator
            self.open_air = _open_air(probe, trial.piece) if self.slow else _NEVER
            trial.keys = keys
            self._offer(trial)

    def _offer(self, trial: Trial) -> None:
        while len(self.by_keys) <= trial.keys:
            self.by_keys.append([])
        self.by_keys[trial.keys].append(trial)

    def run(self, target: list[Cell] | None, pause: Callable[[], object]) -> list[Placement]:
        keys = states = 0
        while keys < len(self.by_keys):
            waiting, at = self.by_keys[keys], 0
            while at < len(waiting) and states < _MOST_STATES:
                trial = waiting[at]
                at += 1
                if not trial.locked and self._is_outdone(
                    trial.piece, trial.held, trial.direction, trial.charge, trial.frame
                ):
                    continue
                states += 1
                if states % _STATES_A_PAUSE == 0:
                    pause()
                placement = self._finish(trial)
                if placement is not None and placement.cells == target:
                    return [placement]
                if not trial.locked:
                    key = self._key(
                        trial.piece, trial.held, trial.direction, trial.charge, trial.frame
                    )
                    self.seen.setdefault(key, []).append(trial)
                    self._expand(trial)
            self.by_keys[keys] = []
            keys += 1
        return list(self.found.values())

    def _key(self, piece: Piece, held: int, direction: int, charge: int, frame: int) -> int:
        conditions = self.probe.conditions
        if charge >= conditions.das:
            charge = conditions.das + (charge - conditions.das) % conditions.arr
        key = (
            (place_key(piece, min(piece.y, self.open_air + 1)) * 4 + (held & SIDEWAYS)) * 3
            + direction
            + 1
        )
        key = key * 8192 + charge
        if not self.slow:
            key = key << 20 | piece.remainder
        # With turn buttons a roll can be made or undone at will, so its phase hardly matters.
        roll = conditions.controls.roll_frames
        if roll and (roll <= 8 or not conditions.controls.rotation):
            key = key << 12 | (frame - piece.entered) % roll
        return key

    def _is_outdone(self, piece: Piece, held: int, direction: int, charge: int, frame: int) -> bool:
        rivals = self.seen.get(self._key(piece, held, direction, charge, frame))
        if rivals is not None:
            for rival in rivals:
                other = rival.piece
                as_high = other.y > piece.y or (
                    other.y == piece.y and other.remainder <= piece.remainder
                )
                if as_high and other.lock_timer <= piece.lock_timer:
                    return True
        return False

    def _finish(self, trial: Trial) -> Placement | None:
        """Drop the piece from here, if that might give a new placement."""
        probe = self.probe
        key = place_key(trial.piece, trial.piece.rest_y)
        if key in self.tried:
            return None
        piece = trial.piece
        frames: list[int] = []
        if not trial.locked:
            piece = resume(probe, trial)
            while probe.piece is not None and len(frames) < _LONGEST_WAIT:
                frames.append(dropping_buttons(probe, piece))
                probe.step(frames[-1])
            if probe.piece is not None:
                return None
        self.tried.add(place_key(piece, piece.y))
        name = f"{piece.shape.letter}{piece.cells}"
        if name in self.found:
            return None
        self.found[name] = Placement(piece, trial.path() + frames, trial.keys)
        return self.found[name]

    def _expand(self, trial: Trial) -> None:
        controls = self.probe.conditions.controls
        may_turn = controls.rotation and (
            trial.piece.shape.period > 1 or bool(self.probe.conditions.acting)
        )
        for turn in _TURNS if may_turn else [0]:
            for side in _SIDES:
                buttons = turn_key(turn, trial.held) | side
                piece = self._try(trial, buttons)
                if piece.y != piece.rest_y or piece.y != trial.piece.y:
                    if self.slow and trial.piece.y <= self.open_air:
                        self._try(trial, buttons | DOWN)
                    if controls.sonic_drop and piece.y != piece.rest_y:
                        self._try(trial, buttons | SONIC)
        if trial.piece.y > self.open_air:
            self._leave_open_air(trial)
        # A held Down would lock on landing, so there gravity has to be waited for.
        if self.slow and controls.down_held_locks and trial.piece.y == trial.piece.rest_y + 1:
            self._wait_to_land(trial)

    def _try(self, trial: Trial, buttons: int) -> Piece:
        probe = self.probe
        piece = resume(probe, trial)
        if probe.step(buttons) & events.LOCK:
            is_new = place_key(piece, piece.y) not in self.tried
        else:
            is_new = not self._is_outdone(
                piece, buttons, probe.shift_direction, probe.shift_charge, probe.frame
            )
        if is_new:
            child = branch(trial, piece, probe, buttons, 1)
            child.keys += counted_keys(trial.held, buttons)
            self._offer(child)
        return piece

    def _leave_open_air(self, trial: Trial) -> None:
        piece = resume(self.probe, trial)
        buttons = trial.held & SIDEWAYS | DOWN
        count = hold_for(self.probe, buttons, piece.y - self.open_air)
        self._offer(branch(trial, piece, self.probe, buttons, count))

    def _wait_to_land(self, trial: Trial) -> None:
        probe, conditions = self.probe, self.probe.conditions
        if (
            trial.held & SIDEWAYS
            or conditions.gravity_numerator * _LONGEST_WAIT < conditions.gravity_denominator
        ):
            return
        piece = resume(probe, trial)
        while (
            probe.piece is not None
            and piece.y == trial.piece.y
            and probe.frame - trial.frame < _LONGEST_WAIT
        ):
            probe.step(0)
        self._offer(branch(trial, piece, probe, 0, 0))

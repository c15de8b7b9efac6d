"""How many frames a piece is from a move's place, were every button free on every frame."""

from typing import Final

from fd.engine.integers import i64
from fd.engine.piece import Piece
from fd.search.poses import X_BITS, X_OFFSET, Kicks
from fd.solver.core.moves import SPIN, Move

OUT_OF_REACH: Final = 1_000_000


class Distances:
    """A table of frames to go, for each place of the piece. It guides the search for buttons.

    With `exact` it never overestimates. Otherwise it counts the time that taps and auto-shift
    usually take. No move leads upwards, so it is filled a row at a time from the move's own.
    """

    def __init__(self, move: Move, exact: bool) -> None:
        turn = move.turn
        conditions = turn.game.conditions
        controls = conditions.controls
        self._move = move
        self._poses = turn.poses
        self._count: i64 = len(turn.poses.all)
        self._stride = turn.piece.shape.stride
        self._controls = controls
        self._tap_frames: i64 = 0 if exact else 1
        self._charge_frames: i64 = 0 if exact else conditions.das
        self._least_fall = conditions.gravity_numerator // conditions.gravity_denominator
        has_fraction = conditions.gravity_numerator % conditions.gravity_denominator != 0
        self._most_fall = self._least_fall + (1 if has_fraction or not self._least_fall else 0)

        rows = turn.piece.y - move.y + 1
        self._room = [
            pose.room_in_row(turn.game.board, y)
            for y in range(move.y - 1, turn.piece.y + 1)
            for pose in turn.poses.all
        ]
        size = rows * self._count * X_BITS
        # As a frame begins, after its rotation, and after its shift.
        self._at_start = [OUT_OF_REACH] * size
        self._turned = [OUT_OF_REACH] * size
        self._shifted = [OUT_OF_REACH] * size
        # Where a piece would rest; -1 if that is below the move's row.
        self._rest = [-1] * size
        # The side to which auto-shift must pull for the best rotation.
        self._sides = [0] * size
        self._target = self._index(0, move.pose, move.x + X_OFFSET)
        for row in range(rows):
            self._fill_row(row)

    def place_of(self, piece: Piece) -> i64:
        """Return the number of a piece's place; -1 if it is below the move's row."""
        if piece.y < self._move.y:
            return -1
        pose = self._poses.number_of(piece.shape, piece.rotation)
        return self._index(piece.y - self._move.y, pose, piece.x + X_OFFSET)

    def frames(self, place: i64, piece: Piece, pull: i64, charge: i64) -> i64:
        """Return the frames after the next that a piece needs, with auto-shift as it is."""
        if place == self._target and piece.turned_last and self._move.arrival == SPIN:
            return 0
        frames: i64 = self._at_start[place]
        if pull and self._sides[place] == pull:
            frames -= min(charge, self._charge_frames)
        return frames

    def _index(self, row: i64, pose: i64, bit: i64) -> i64:
        return (row * self._count + pose) * X_BITS + bit

    def _fits(self, row: i64, pose: i64, bit: i64) -> bool:
        room: i64 = self._room[(row + 1) * self._count + pose]
        return bit >= 0 and room >> bit & 1 == 1

    def _fill_row(self, row: i64) -> None:
        places: list[int] = []
        staying: list[int] = []
        # Three numbers each: the place, where the rotation leads, and auto-shift's side.
        rotations: list[int] = []
        for pose in range(self._count):
            for bit in range(X_BITS):
                if self._fits(row, pose, bit):
                    place = self._index(row, pose, bit)
                    places.append(place)
                    if self._fall(place, row, self._fits(row - 1, pose, bit)):
                        staying.append(place)
                    self._add_rotations(rotations, row, pose, bit)
        is_shrinking = True
        while is_shrinking:
            is_shrinking = False
            self._shift(places)
            self._rotate(rotations)
            for place in staying:
                later: i64 = self._at_start[place]
                if later + 1 < self._shifted[place]:
                    self._shifted[place] = later + 1
                    is_shrinking = True

    def _fall(self, place: i64, row: i64, floats: bool) -> bool:
        """Count a frame's falls from a place, and return whether the piece can stay there."""
        a_row = self._count * X_BITS
        rest: i64 = place
        if floats:
            rest = self._rest[place - a_row] if row else -1
        self._rest[place] = rest
        if rest == self._target and self._move.arrival != SPIN:
            self._shifted[place] = 0
        elif floats:
            best: i64 = OUT_OF_REACH
            if rest >= 0 and self._controls.sonic_drop and not self._controls.lock_on_contact:
                best = self._at_start[rest]
            for rows in range(max(1, self._least_fall), self._most_fall + 1):
                lower = max(rest, place - rows * a_row)
                if lower >= 0 and not (lower == rest and self._controls.lock_on_contact):
                    best = min(best, self._at_start[lower])
            self._shifted[place] = min(best + 1, OUT_OF_REACH)
        return not self._least_fall if floats else not self._controls.lock_on_contact

    def _add_rotations(self, rotations: list[int], row: i64, pose: i64, bit: i64) -> None:
        for kicks in self._poses.all[pose].kicks:
            kicked = self._kicked(kicks, row, bit)
            if kicked >= 0:
                rotations.append(self._index(row, pose, bit))
                rotations.append(kicked)
                rotations.append(kicks.side)

    def _kicked(self, kicks: Kicks, row: i64, bit: i64) -> i64:
        offsets = kicks.offsets
        at: i64 = 0
        while at < len(offsets):
            dx: i64 = offsets[at]
            dy: i64 = offsets[at + 1]
            if row + dy < 0:
                break
            if self._fits(row + dy, kicks.target, bit + dx):
                return self._index(row + dy, kicks.target, bit + dx)
            at += 2
        return -1

    def _shift(self, places: list[int]) -> None:
        shifted, stride = self._shifted, self._stride
        place: i64
        for place in places:
            best: i64 = shifted[place]
            bit = place % X_BITS
            if bit >= stride:
                left: i64 = shifted[place - stride]
                best = min(best, left + self._tap_frames)
            if bit + stride < X_BITS:
                right: i64 = shifted[place + stride]
                best = min(best, right + self._tap_frames)
            if best < self._turned[place]:
                self._turned[place] = best
            if best < self._at_start[place]:
                self._at_start[place] = best
                self._sides[place] = 0

    def _rotate(self, rotations: list[int]) -> None:
        spins = self._move.arrival == SPIN
        # A piece that rolls can turn twice in a frame.
        for is_last in [False, True] if self._controls.roll_frames else [True]:
            table = self._at_start if is_last else self._turned
            at: i64 = 0
            while at < len(rotations):
                place: i64 = rotations[at]
                kicked: i64 = rotations[at + 1]
                side: i64 = rotations[at + 2]
                at += 3
                frames: i64 = 0 if spins and kicked == self._target else self._turned[kicked]
                if side:
                    frames += self._charge_frames
                if frames < table[place]:
                    table[place] = frames
                    self._sides[place] = side

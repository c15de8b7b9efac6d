"""The placements that are worth trying in a turn, with and without Hold."""

from typing import Final

from fd.engine.board import FULL_MASK
from fd.engine.clearing import is_t_spin, is_wedged
from fd.engine.game import Game
from fd.engine.integers import i64
from fd.engine.piece import Piece
from fd.engine.probing import with_piece_entered
from fd.engine.shapes import WIDTH, Form
from fd.engine.values import bit_count
from fd.search.landings import Landings
from fd.search.poses import X_OFFSET, Poses, poses_of
from fd.solver.core.bounds import Bound
from fd.solver.core.effort import Effort
from fd.solver.core.state_keys import add_masks

# What a move asks of its piece's last step.
ANY_ARRIVAL: Final = 0
SPIN: Final = 1
NO_SPIN: Final = 2
_SPIN_OR_NOT: Final = [SPIN, NO_SPIN]
_ONLY_A_SPIN: Final = [SPIN]
_ANYHOW: Final = [ANY_ARRIVAL]
_WORK_A_PIECE: Final = 20
_WALLS: Final = 1 | 1 << WIDTH + 1
_COVERED_CELL: Final = 3
_MOST_REMEMBERED: Final = 30_000

# A move without its turn: pose, x, y, arrival and roughness.
Place = tuple[int, int, int, int, int]
# For a board, a piece and a bound: its places, and whether the bound ruled any out.
KnownPlaces = dict[tuple[object, ...], tuple[list[Place], bool]]


class Turn:
    """A game with a piece falling, after so many `swaps` with Hold."""

    def __init__(self, game: Game, piece: Piece, swaps: i64) -> None:
        self.game = game
        self.piece = piece
        self.swaps = swaps
        self.poses: Poses = poses_of(piece, game.conditions)


class Move:
    """A place at which a turn's piece is to lock. A lower `roughness` is tried first."""

    def __init__(self, turn: Turn, pose: i64, x: i64, y: i64, arrival: i64, roughness: i64) -> None:
        self.turn = turn
        self.pose = pose
        self.x = x
        self.y = y
        self.arrival = arrival
        self.roughness = roughness

    def piece(self) -> Piece:
        """Return the piece as it locks."""
        pose = self.turn.poses.all[self.pose]
        return pose.resting_piece(self.turn.piece, self.x, self.y, self.arrival == SPIN)

    def is_above(self, piece: Piece) -> bool:
        """Return whether a piece would come to rest at this place."""
        return (
            piece.x == self.x
            and piece.rest_y == self.y
            and self.turn.poses.number_of(piece.shape, piece.rotation) == self.pose
        )

    def is_made_by(self, piece: Piece) -> bool:
        """Return whether a piece that has locked has made this move."""
        return self.is_above(piece) and (
            self.arrival == ANY_ARRIVAL or piece.turned_last == (self.arrival == SPIN)
        )


class MoveFinder:
    """Lists moves. Spins are told from drops only where the level could tell them apart."""

    def __init__(
        self, t_spins: bool, all_spins: bool, hold_is_free: bool, known: KnownPlaces, effort: Effort
    ) -> None:
        self._t_spins = t_spins
        self._all_spins = all_spins
        self._hold_is_free = hold_is_free
        self._known = known
        self._effort = effort
        # Whether the bound ruled anything out, in the last call.
        self.pruned = False

    def moves(self, game: Game, bound: Bound | None, pieces: i64) -> list[Move]:
        """Return the moves after which `bound` allows the goal in `pieces` more, best first."""
        words = [] if bound is None else bound.words()
        words += [pieces, int(self._t_spins)]
        add_masks(words, game.board)
        setting = tuple(words)
        self.pruned = False
        moves: list[Move] = []
        for turn in self._turns(game):
            is_entering = game.piece is None or turn.swaps > 0
            key: tuple[object, ...] = (setting, game.conditions, turn.poses, turn.piece.rotation)
            found = self._known.get(key) if is_entering else None
            if found is None:
                found = self._places(turn, bound, pieces, is_entering)
                if len(self._known) >= _MOST_REMEMBERED:
                    self._known.clear()
                if is_entering:
                    self._known[key] = found
            self.pruned = self.pruned or found[1]
            for pose, x, y, arrival, roughness in found[0]:
                moves.append(Move(turn, pose, x, y, arrival, roughness))
        self._effort.spend(_WORK_A_PIECE + len(moves))
        moves.sort(key=_roughness_of)
        return moves

    def _turns(self, game: Game) -> list[Turn]:
        controls = game.conditions.controls
        # A second swap brings the first piece back. A third adds nothing.
        second_differs = not self._hold_is_free or game.piece is not None
        most = 2 if controls.free_hold and second_differs else 1
        turns: list[Turn] = []
        for swaps in range(most + 1 if controls.hold else 1):
            entered = with_piece_entered(game, swaps)
            if entered is not None and entered.piece is not None:
                turns.append(Turn(entered, entered.piece, swaps))
        return turns

    def _places(
        self, turn: Turn, bound: Bound | None, pieces: i64, is_entering: bool
    ) -> tuple[list[Place], bool]:
        board, poses = turn.game.board, turn.poses.all
        landings = Landings(turn.game, turn.piece, turn.poses, is_entering)
        masks, height = board.masks.copy(), board.stack_height
        count: i64 = len(poses)
        places: list[Place] = []
        pruned = False
        for index in range((landings.top + 1) * count):
            resting = landings.resting(index)
            if not resting:
                continue
            y, number = index // count, index % count
            form = poses[number].form
            top = max(height, y + form.top + 1)
            bit: i64 = X_OFFSET - form.left
            while resting >> bit:
                if resting >> bit & 1:
                    x = bit - X_OFFSET
                    _toggle(masks, form, x, y)
                    if bound is None or bound.allows(masks, top, pieces):
                        for arrival in self._arrivals(turn, landings, index, bit):
                            places.append((number, x, y, arrival, _roughness(masks, top)))
                    else:
                        pruned = True
                    _toggle(masks, form, x, y)
                bit += 1
        self._effort.spend(2 * _WORK_A_PIECE)
        return places, pruned

    def _arrivals(self, turn: Turn, landings: Landings, index: i64, bit: i64) -> list[int]:
        """Return the ways to arrive at a place that are in reach, and that differ in effect."""
        count: i64 = len(turn.poses.all)
        by_move = landings.by_move(index, bit)
        if self._all_spins or (self._t_spins and turn.poses.all[index % count].shape.letter == "T"):
            piece = Move(turn, index % count, bit - X_OFFSET, index // count, SPIN, 0).piece()
            board = turn.game.board
            counts = is_t_spin(board, piece) or (self._all_spins and is_wedged(board, piece))
            if counts and landings.by_spin(index, bit):
                return _SPIN_OR_NOT if by_move else _ONLY_A_SPIN
        return _ANYHOW if by_move or landings.by_spin(index, bit) else []


def _roughness_of(move: Move) -> int:
    return move.roughness


def _toggle(masks: list[int], form: Form, x: i64, y: i64) -> None:
    y += form.bottom
    cells: i64
    for cells in form.masks:
        row: i64 = masks[y]
        masks[y] = row ^ cells << (x + form.left)
        y += 1


def _roughness(masks: list[int], top: i64) -> i64:
    """Return the length of a stack's outline, and more for each covered cell."""
    zero: i64 = 0
    length = above = cover = zero
    while top > 0:
        top -= 1
        row: i64 = masks[top]
        if row != FULL_MASK:
            walled = row << 1 | _WALLS
            length += bit_count((walled ^ walled >> 1) & (FULL_MASK << 1 | 1))
            length += bit_count(row ^ above) + _COVERED_CELL * bit_count(cover & ~row)
            above = row
            cover |= row
    return length + bit_count(above ^ FULL_MASK)

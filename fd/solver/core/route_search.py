"""The search for one move's buttons: every button on every frame, through the engine."""

import heapq
from typing import Final

from fd.engine.buttons import DOWN, HARD, LEFT, RIGHT, SIDEWAYS, SONIC
from fd.engine.game import Game
from fd.engine.integers import i64
from fd.engine.piece import Piece
from fd.engine.probing import probing_copy
from fd.search.node import Node, branch, resume, root_node
from fd.search.steering import dropping_buttons, turn_key
from fd.solver.core.distances import OUT_OF_REACH, Distances
from fd.solver.core.effort import Effort
from fd.solver.core.moves import ANY_ARRIVAL, Move

_SIDES: Final = [0, LEFT, RIGHT, SIDEWAYS]
# An entry of the queue is a priority, above the index of its node.
_INDEX_BITS: Final = 20
_TIE_BITS: Final = 6
_CHARGE_BITS: Final = 13
_ROLL_BITS: Final = 12
_LONGEST_DROP: Final = 4_000


class RouteSearch:
    """A best-first search of a piece's states, led by `Distances`. If `fastest`, it is A*.

    A state is dropped only if one was met that can do all that it can. So unless `is_cut_short`,
    finding nothing proves that the move cannot be made from the starts that it was given.
    """

    def __init__(self, move: Move, fastest: bool, most_nodes: i64, effort: Effort) -> None:
        self._move = move
        self.fastest = fastest
        self._most_nodes = most_nodes
        self._effort = effort
        self._probe = probing_copy(move.turn.game)
        self._distances = Distances(move, fastest)
        self._nodes: list[Node] = []
        self._queue: list[int] = []
        self._seen: dict[int, list[Node]] = {}
        self.is_cut_short = False
        # The direction of auto-shift that must be held as the piece locks, and its least charge.
        self.last_direction: i64 = 0
        self.last_charge: i64 = 0

        conditions = self._probe.conditions
        controls = conditions.controls
        is_slow = conditions.gravity_numerator < conditions.gravity_denominator
        self._turns = [0, 1, -1] if controls.rotation else [0]
        self._down_matters = not controls.hard_drop or controls.down_held_locks
        self._drops = [DOWN] if is_slow or self._down_matters else []
        if controls.sonic_drop:
            self._drops += [SONIC] if controls.hard_drop else [SONIC, SONIC | DOWN]
        # Time in hand does no harm, if the player can fall and lock at will.
        self._timer_must_match = not controls.hard_drop and (fastest or controls.roll_frames > 0)
        self._remainder_must_match = (
            self._timer_must_match
            or not is_slow
            or (controls.down_held_locks and not controls.sonic_drop)
        )

    def start_falling(self, game: Game) -> None:
        """Add a start: a game whose falling piece is the move's."""
        root = root_node(probing_copy(game), [])
        if root is not None:
            self._add(root)

    def start_entering(self, game: Game, lead_in: list[int], hold: i64) -> None:
        """Add a start: a game whose next frame, with `hold` pressed, brings the move's piece in."""
        for turn in self._turns:
            for side in _SIDES:
                for drop in [0, *self._drops, HARD] if self.fastest else [0, *self._drops]:
                    probe = probing_copy(game)
                    buttons = turn_key(turn, game.held) | side | drop | hold
                    probe.step(buttons)
                    self._effort.spend(4)
                    root = root_node(probe, [*lead_in, buttons])
                    if root is not None:
                        self._add(root)

    def run(self) -> list[int] | None:
        """Return the buttons of each frame from a start to the lock; None if none were found."""
        while self._queue:
            node = self._nodes[heapq.heappop(self._queue) & (1 << _INDEX_BITS) - 1]
            if node.locked:
                return node.path()
            if len(self._nodes) >= self._most_nodes:
                self.is_cut_short = True
                return None
            if not node.dominated:
                self._expand(node)
        return None

    def _expand(self, node: Node) -> None:
        has_hard_drop = self._probe.conditions.controls.hard_drop
        for turn in self._turns:
            for side in _SIDES:
                buttons = turn_key(turn, node.held) | side
                piece = self._try(node, buttons)
                if has_hard_drop and self._move.is_above(piece):
                    self._try(node, buttons | HARD)
                if self._down_matters or piece.y != piece.rest_y or piece.y != node.piece.y:
                    for drop in self._drops:
                        self._try(node, buttons | drop)
        if self._move.is_above(node.piece) and (not has_hard_drop or node.held & HARD):
            self._let_lock(node)
        self._effort.spend(len(self._turns) * len(_SIDES))

    def _try(self, node: Node, buttons: i64) -> Piece:
        piece = resume(self._probe, node)
        self._probe.step(buttons)
        self._add(branch(node, piece, self._probe, buttons, 1))
        return piece

    def _let_lock(self, node: Node) -> None:
        """Drop the piece and wait for its lock: a state that has only waited counts as worse."""
        probe = self._probe
        for _ in range(_LONGEST_DROP):
            piece = resume(probe, node)
            buttons = dropping_buttons(probe, piece)
            probe.step(buttons)
            node = branch(node, piece, probe, buttons, 1)
            if node.locked or not self._move.is_above(piece):
                break
        if node.locked:
            self._add(node)

    def _add(self, node: Node) -> None:
        piece = node.piece
        frames: i64 = 0
        uncharged = self.last_charge
        if node.direction == self.last_direction:
            uncharged = max(0, uncharged - node.charge)
        if node.locked:
            if uncharged or not self._move.is_made_by(piece):
                return
        else:
            place = self._distances.place_of(piece)
            if place < 0:
                return
            pull = node.direction * self._probe.conditions.controls.shift_sign
            frames = self._distances.frames(place, piece, pull, node.charge) + 1
            if frames > OUT_OF_REACH // 2 or not self._is_new(node, place):
                return
        if self.fastest:
            priority = (node.frame + frames) << _TIE_BITS | min(frames, (1 << _TIE_BITS) - 1)
        else:
            # A direction that is let go can be tapped again.
            is_held = node.held & SIDEWAYS != 0 and not node.locked
            priority = (frames * (self.last_charge + 1) + uncharged) << 1 | (1 if is_held else 0)
        heapq.heappush(self._queue, priority << _INDEX_BITS | len(self._nodes))
        self._nodes.append(node)

    def _is_new(self, node: Node, place: i64) -> bool:
        """Note a node, unless one that was met is as good."""
        key = self._key(node, place)
        rivals = self._seen.get(key)
        if rivals is None:
            self._seen[key] = [node]
            return True
        for rival in rivals:
            if self._is_as_good(rival, node):
                return False
        for rival in rivals:
            rival.dominated = self._is_as_good(node, rival)
        self._seen[key] = [rival for rival in rivals if not rival.dominated] + [node]
        return True

    def _key(self, node: Node, place: i64) -> i64:
        conditions, piece, charge = self._probe.conditions, node.piece, node.charge
        controls = conditions.controls
        if charge >= conditions.das:
            charge = conditions.das + (charge - conditions.das) % conditions.arr
        key = place << 2 | node.held & SIDEWAYS
        key = (key << 2 | node.direction + 1) << _CHARGE_BITS | charge
        key = key << 1 | (1 if self._down_matters and node.held & DOWN else 0)
        key = key << 1 | (1 if controls.down_held_locks and piece.down_pressed_since_entry else 0)
        key = key << 1 | (1 if node.held & HARD else 0)
        spin_matters = self._move.arrival != ANY_ARRIVAL and piece.y == self._move.y
        key = key << 1 | (1 if spin_matters and piece.turned_last else 0)
        if controls.roll_frames:
            key = key << _ROLL_BITS | (node.frame - piece.entered) % controls.roll_frames
        return key

    def _is_as_good(self, node: Node, other: Node) -> bool:
        mine, theirs = node.piece, other.piece
        if mine.remainder > theirs.remainder or mine.lock_timer > theirs.lock_timer:
            return False
        if self._remainder_must_match and mine.remainder != theirs.remainder:
            return False
        if self._timer_must_match and mine.lock_timer != theirs.lock_timer:
            return False
        return not self.fastest or node.frame <= other.frame

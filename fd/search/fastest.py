"""The search for the fewest frames in which a piece can lock on some cells."""

from collections.abc import Callable
from typing import Final

from fd.engine import events
from fd.engine.buttons import DOWN, HARD, HOLD, LEFT, RIGHT, SIDEWAYS, SONIC
from fd.engine.game import Game
from fd.engine.integers import i64
from fd.engine.piece import Piece
from fd.engine.probing import probing_copy, untimed_copy
from fd.engine.shapes import Cell
from fd.search.node import Node, branch, resume, root_node
from fd.search.steering import SIDES, TURNS, dropping_buttons, frames_to_wait, turn_key

_MOST_NODES: Final = 200_000
_NODES_A_PAUSE: Final = 200
_LONGEST_CHARGE: Final = 60
# Among ways that are as quick, a press counts as much as this many frames of holding a button.
_PRESS_COST: Final = 100
# Added to a box's x and y, which can be past the wall and the floor, to make them positive.
_OFFSET: Final = 16


class Destination:
    """Where a piece is to lock. None allows any cell for its cascade block, or any last move."""

    def __init__(
        self,
        cells: list[Cell],
        holds: bool,
        cascade_cell: Cell | None = None,
        turned_last: bool | None = None,
    ) -> None:
        self.cells = cells
        # Whether it is the piece that Hold brings out.
        self.holds = holds
        self.cascade_cell = cascade_cell
        self.turned_last = turned_last

    def has(self, piece: Piece) -> bool:
        """Return whether a piece is there."""
        dx, dy = piece.form.cells[0]
        return (
            (piece.x + dx, piece.y + dy) == self.cells[0]
            and piece.cells == self.cells
            and (self.cascade_cell is None or piece.cascade_cell == self.cascade_cell)
            and (self.turned_last is None or piece.turned_last == self.turned_last)
        )


def _effort(before: i64, now: i64) -> i64:
    effort: i64 = 0
    while now:
        button = now & -now
        effort += 1 if before & button else _PRESS_COST
        now ^= button
    return effort


class FastestSearch:
    """A breadth-first search over every button on every frame, from a game between pieces.

    It uses the wait to charge auto-shift. A node is pruned if one that was no later had the same
    place, buttons and auto-shift, and as much time left before it falls or locks.
    """

    def __init__(self, game: Game, destination: Destination) -> None:
        self.game = game
        self.destination = destination
        self.probe = probing_copy(game)
        self.seen: dict[int, list[Node]] = {}
        self.coming: list[Node] = []
        self.best: Node | None = None
        # False once the search has been cut short: then there may be a quicker way.
        self.complete = True
        self.last_frame: i64 = 0

    def run(self, most_frames: int, pause: Callable[[], object]) -> list[int] | None:
        """Return the buttons up to the lock, with the fewest presses; None if it takes more frames.

        `pause` is called now and then, and may raise to cancel.
        """
        self.last_frame = self.game.frame + most_frames
        self._start()
        expanded = 0
        while self.coming and self.coming[0].frame < self.last_frame and self.complete:
            layer, self.coming = self.coming, []
            for node in layer:
                if not node.dominated:
                    self._expand(node)
                    expanded += 1
                    if expanded % _NODES_A_PAUSE == 0:
                        pause()
            self.complete = expanded < _MOST_NODES
        return None if self.best is None else self.best.path()

    def _start(self) -> None:
        wait = frames_to_wait(self.game)
        entering = untimed_copy(self.game)
        entering.play([0] * wait)
        longest = min(wait, entering.conditions.das + entering.conditions.arr, _LONGEST_CHARGE)
        self._enter([0] * wait)
        for frames in sorted({*range(1, longest + 1), wait} - {0}):
            for side in (LEFT, RIGHT):
                self._enter([0] * (wait - frames) + [side] * frames)

    def _enter(self, prefix: list[int]) -> None:
        """Start from every way to play the spawn frame after some buttons."""
        before, effort = untimed_copy(self.game), 0
        for buttons in prefix:
            effort += _effort(before.held, buttons)
            before.step(buttons)
        if before.ending is not None:
            return
        hold = HOLD if self.destination.holds else 0
        for turn in TURNS:
            for side in SIDES:
                for drop in (0, HARD, DOWN, SONIC, SONIC | DOWN):
                    probe = probing_copy(before)
                    buttons = turn_key(turn, before.held) | side | drop | hold
                    swapped = probe.step(buttons) & events.HOLD
                    node = root_node(probe, [*prefix, buttons])
                    if node is not None and bool(swapped) == self.destination.holds:
                        self.probe = probe
                        node.keys = effort + _effort(before.held, buttons)
                        self._consider(node)

    def _expand(self, node: Node) -> None:
        conditions = self.probe.conditions
        controls = conditions.controls
        slow = conditions.gravity_numerator < conditions.gravity_denominator
        # Even on the stack, Down takes away what gravity has carried over.
        down_acts = slow or not controls.hard_drop or bool(node.held & HARD)
        # With one frame left, only a drop that locks is of use.
        is_last = controls.hard_drop and not node.held & HARD and node.frame + 1 == self.last_frame
        for turn in TURNS if controls.rotation else [0]:
            for side in SIDES:
                buttons = turn_key(turn, node.held) | side
                if controls.hard_drop and not node.held & HARD:
                    self._try(node, buttons | HARD)
                if is_last and self.destination.turned_last is None:
                    continue
                piece = self._try(node, buttons)
                falls = piece.y != piece.rest_y or piece.y != node.piece.y
                if down_acts:
                    self._try(node, buttons | DOWN)
                if falls and controls.sonic_drop:
                    self._try(node, buttons | SONIC)
                    if down_acts:
                        self._try(node, buttons | SONIC | DOWN)

    def _try(self, parent: Node, buttons: i64) -> Piece:
        probe = self.probe
        piece = resume(probe, parent)
        probe.step(buttons)
        node = branch(parent, piece, probe, buttons, 1)
        node.keys += _effort(parent.held, buttons)
        self._consider(node)
        return piece

    def _consider(self, node: Node) -> None:
        if node.locked:
            self._offer(node)
        elif node.frame < self.last_frame and self._is_new(node):
            self.coming.append(node)
            if self.destination.has(node.piece):
                self._let_it_lock(node)

    def _offer(self, node: Node) -> None:
        best = self.best
        if (
            node.frame <= self.last_frame
            and self.destination.has(node.piece)
            and (best is None or node.frame < best.frame or node.keys < best.keys)
        ):
            self.best, self.last_frame = node, node.frame

    def _let_it_lock(self, node: Node) -> None:
        """Wait for the lock delay, which pruning would take for time wasted."""
        probe = self.probe
        while not node.locked and node.frame < self.last_frame:
            piece = resume(probe, node)
            buttons = 0 if piece.lock_armed else dropping_buttons(probe, piece)
            probe.step(buttons)
            node = branch(node, piece, probe, buttons, 1)
            node.keys += _effort(0, buttons)
        if node.locked:
            self._offer(node)

    def _is_new(self, node: Node) -> bool:
        piece, controls = node.piece, self.probe.conditions.controls
        waits_to_lock = not (controls.hard_drop or controls.down_press_locks)
        known = self.seen.setdefault(self._key(node), [])
        for other in known:
            was = other.piece
            if was.remainder > piece.remainder or was.lock_timer > piece.lock_timer:
                continue
            if waits_to_lock and other.frame - was.lock_timer > node.frame - piece.lock_timer:
                continue
            if other.frame < node.frame or other.keys <= node.keys:
                return False
            if (was.remainder, was.lock_timer) == (piece.remainder, piece.lock_timer):
                other.dominated = True
        known.append(node)
        return True

    def _key(self, node: Node) -> int:
        """Return all that the node's future depends on, but for its time, as one number."""
        piece, conditions = node.piece, self.probe.conditions
        controls, charge = conditions.controls, node.charge
        if charge >= conditions.das:
            charge = conditions.das + (charge - conditions.das) % conditions.arr
        elif charge + self.last_frame - node.frame < conditions.das:
            # It is too late for this charge to shift the piece.
            charge = 0
        # Down does all that a larger remainder of gravity could, unless it is slower or would lock.
        pull, row = conditions.gravity_numerator, conditions.gravity_denominator
        falls_in_time = piece.remainder + pull * (self.last_frame - node.frame) >= row
        key: int = (
            piece.remainder if pull >= row or (controls.down_held_locks and falls_in_time) else 0
        )
        if controls.roll_frames:
            key = key * controls.roll_frames + (node.frame - piece.entered) % controls.roll_frames
        small: i64 = (piece.shape.code * 4 + piece.rotation) * 64 + piece.x + _OFFSET
        small = (small * 64 + piece.y + _OFFSET) * 32 + (node.held & (SIDEWAYS | DOWN | HARD))
        small = ((small * 4 + node.direction + 1) * 8192 + charge) * 8 + int(piece.lock_armed)
        small += 2 * int(controls.down_held_locks and piece.down_pressed_since_entry)
        small += 4 * int(self.destination.turned_last is not None and piece.turned_last)
        rest: int = small
        return key * 2**46 + rest

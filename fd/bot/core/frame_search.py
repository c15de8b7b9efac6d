"""The search over frames: every button on every frame, so it finds all that anyone could reach."""

from collections.abc import Callable
from typing import Final

from fd.bot.core.place_keys import place_key
from fd.engine import events
from fd.engine.buttons import ANY_TURN, DOWN, HOLD, LEFT, RIGHT, SIDEWAYS, SONIC
from fd.engine.game import Game
from fd.engine.piece import Piece
from fd.engine.probing import probing_copy, untimed_copy
from fd.engine.shapes import Cell
from fd.search.node import Node, branch, resume, root_node
from fd.search.steering import SIDES, TURNS, dropping_buttons, frames_to_wait, hold_for, turn_key

# Only a course with an auto-shift of seconds, or a very fine gravity above 1G, comes near this.
_MOST_NODES: Final = 300_000
_MOST_ROOTS: Final = 30_000
_LONGEST_WAIT: Final = 20_000
_LONGEST_CHARGE: Final = 60
_NODES_A_PAUSE: Final = 100
_ABOVE_THE_FIELD: Final = 99
# A node's key, from the high bits to the low: the place, the directions held, auto-shift's
# direction and charge and, only where they matter, gravity's remainder and the phase of a roll.
_SIDE_BITS: Final = 2
_DIRECTION_BITS: Final = 2
_DIRECTION_OFFSET: Final = 1
_CHARGE_BITS: Final = 13
_REMAINDER_BITS: Final = 20
_ROLL_BITS: Final = 12


class Placement:
    """A place where a piece can lock, and the cheapest way there.

    `buttons` lock the piece on `cells`, with the fewest `keys`: presses that shift or turn.
    `holds` says that they press Hold, and place the piece that it brings out.
    """

    def __init__(self, piece: Piece, buttons: list[int], keys: int, holds: bool = False) -> None:
        self.shape = piece.shape
        self.kind = piece.shape.letter
        self.rotation = piece.rotation
        self.cells: list[Cell] = piece.cells
        self.buttons = buttons
        self.keys = keys
        self.holds = holds


def counted_keys(before: int, now: int) -> int:
    """Return how many buttons that shift or turn go down from one frame to the next."""
    pressed = now & ~before & (SIDEWAYS | ANY_TURN)
    count = 0
    while pressed:
        pressed &= pressed - 1
        count += 1
    return count


def _free_fall_row(game: Game, piece: Piece) -> int:
    """Return the row above which a piece's height makes no difference to its reach.

    From that row there is still the time to charge auto-shift before any form meets the stack.
    """
    conditions = game.conditions
    if conditions.controls.roll_frames:
        return _ABOVE_THE_FIELD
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


class FrameSearch:
    """A uniform-cost search of one piece's moves, where the cost is the keys pressed.

    A node is dominated, and so pruned, if an earlier one had the same piece, place and auto-shift,
    and as much time.
    """

    def __init__(self, game: Game, holds: bool = False) -> None:
        """With `holds` the search is of the piece that Hold brings out; see `hold_during`."""
        self.holds = holds
        # False once a bound on the search has left some moves untried.
        self.complete = True
        self.probe = probing_copy(game)
        self.by_keys: list[list[Node]] = []
        self.seen: dict[int, list[Node]] = {}
        self.roots = 0
        self.tried: set[int] = set()
        self.found: dict[str, Placement] = {}
        self.slow = False
        # All heights above this row count as one.
        self.free_fall_row = _ABOVE_THE_FIELD
        self._start(game)

    def _start(self, game: Game) -> None:
        if game.piece is not None:
            if not self.holds:
                self._add_root(probing_copy(game), [], 0)
            return
        waiting, wait = untimed_copy(game), frames_to_wait(game)
        waiting.play([0] * wait)
        conditions = waiting.conditions
        full_charge = conditions.das + conditions.arr + 1
        self.complete = min(wait - 1, full_charge) <= _LONGEST_CHARGE
        for side in (0, LEFT, RIGHT):
            longest = min(wait, full_charge, _LONGEST_CHARGE)
            for frames in sorted({*range(1, longest + 1), wait}) if side else [0]:
                self._enter(game, [0] * (wait - frames) + [side] * frames)

    def _enter(self, game: Game, prefix: list[int]) -> None:
        waiting, keys = untimed_copy(game), 0
        for buttons in prefix:
            keys += counted_keys(waiting.held, buttons)
            waiting.step(buttons)
        self._bring_in(waiting, prefix, keys)

    def hold_during(self, first: "FrameSearch", pause: Callable[[], object]) -> None:
        """Also start from each moment at which Hold can replace the piece that `first` searched.

        Of that piece's moves, only what they leave of auto-shift matters to the next.
        """
        cheapest: dict[int, Node] = {}
        for nodes in first.seen.values():
            for node in nodes:
                key = first._with_auto_shift(0, node.held, node.direction, node.charge)
                if key not in cheapest or node.keys < cheapest[key].keys:
                    cheapest[key] = node
        for node in cheapest.values():
            pause()
            if self.roots >= _MOST_ROOTS:
                self.complete = False
                return
            probe, prefix = probing_copy(first.probe), node.path()
            resume(probe, node)
            if node.held & HOLD:
                prefix.append(node.held & ~HOLD)
                probe.step(prefix[-1])
            if probe.piece is not None:
                self._bring_in(probe, prefix, node.keys)

    def _bring_in(self, before: Game, prefix: list[int], keys: int) -> None:
        """Start from every way to play the frame on which the piece enters."""
        for turn in TURNS:
            for side in SIDES:
                for drop in (0, DOWN, SONIC):
                    probe = probing_copy(before)
                    buttons = turn_key(turn, before.held) | side | drop
                    buttons |= HOLD if self.holds else 0
                    happened = probe.step(buttons)
                    if self.holds and not happened & events.HOLD:
                        continue
                    self._add_root(
                        probe, [*prefix, buttons], keys + counted_keys(before.held, buttons)
                    )

    def _add_root(self, probe: Game, prefix: list[int], keys: int) -> None:
        node = root_node(probe, prefix)
        if node is not None:
            self.roots += 1
            self.probe = probe
            self.slow = probe.conditions.gravity_numerator < probe.conditions.gravity_denominator
            self.free_fall_row = (
                _free_fall_row(probe, node.piece) if self.slow else _ABOVE_THE_FIELD
            )
            node.keys = keys
            self._enqueue(node)

    def _enqueue(self, node: Node) -> None:
        while len(self.by_keys) <= node.keys:
            self.by_keys.append([])
        self.by_keys[node.keys].append(node)

    def run(self, target: list[Cell] | None, pause: Callable[[], object]) -> list[Placement]:
        """Return the placements found or, as soon as one covers `target`, that one alone."""
        keys = expanded = 0
        while keys < len(self.by_keys):
            waiting, at = self.by_keys[keys], 0
            while at < len(waiting):
                node = waiting[at]
                at += 1
                if not node.locked and self._is_dominated(
                    node.piece, node.held, node.direction, node.charge, node.frame
                ):
                    continue
                if expanded == _MOST_NODES:
                    self.complete = False
                    return list(self.found.values())
                expanded += 1
                if expanded % _NODES_A_PAUSE == 0:
                    pause()
                placement = self._finish(node)
                if placement is not None and placement.cells == target:
                    return [placement]
                if not node.locked:
                    key = self._key(node.piece, node.held, node.direction, node.charge, node.frame)
                    self.seen.setdefault(key, []).append(node)
                    self._expand(node)
            self.by_keys[keys] = []
            keys += 1
        return list(self.found.values())

    def _with_auto_shift(self, key: int, held: int, direction: int, charge: int) -> int:
        conditions = self.probe.conditions
        if charge >= conditions.das:
            charge = conditions.das + (charge - conditions.das) % conditions.arr
        key = key << _SIDE_BITS | held & SIDEWAYS
        key = key << _DIRECTION_BITS | (direction + _DIRECTION_OFFSET)
        return (key << _CHARGE_BITS) + charge

    def _key(self, piece: Piece, held: int, direction: int, charge: int, frame: int) -> int:
        conditions = self.probe.conditions
        place: int = place_key(piece, min(piece.y, self.free_fall_row + 1))
        key = self._with_auto_shift(place, held, direction, charge)
        if not self.slow:
            key = key << _REMAINDER_BITS | piece.remainder
        # With turn buttons a roll can be made or undone at will, so its phase hardly matters.
        roll = conditions.controls.roll_frames
        if roll and (roll <= 8 or not conditions.controls.rotation):
            # This takes the key past 64 bits, so neither side may be an i64.
            phase: int = (frame - piece.entered) % roll
            key = key << _ROLL_BITS | phase
        return key

    def _is_dominated(
        self, piece: Piece, held: int, direction: int, charge: int, frame: int
    ) -> bool:
        visited = self.seen.get(self._key(piece, held, direction, charge, frame))
        if visited is not None:
            for known in visited:
                other = known.piece
                as_high = other.y > piece.y or (
                    other.y == piece.y and other.remainder <= piece.remainder
                )
                if as_high and other.lock_timer <= piece.lock_timer:
                    return True
        return False

    def _finish(self, node: Node) -> Placement | None:
        """Drop the piece from here, if that might give a new placement."""
        probe = self.probe
        key = place_key(node.piece, node.piece.rest_y)
        if key in self.tried:
            return None
        piece = node.piece
        frames: list[int] = []
        if not node.locked:
            piece = resume(probe, node)
            while probe.piece is not None and len(frames) < _LONGEST_WAIT:
                frames.append(dropping_buttons(probe, piece))
                probe.step(frames[-1])
            if probe.piece is not None:
                self.complete = False
                return None
        self.tried.add(place_key(piece, piece.y))
        name = f"{piece.shape.letter}{piece.cells}"
        if name in self.found:
            return None
        self.found[name] = Placement(piece, node.path() + frames, node.keys, self.holds)
        return self.found[name]

    def _expand(self, node: Node) -> None:
        controls = self.probe.conditions.controls
        may_turn = controls.rotation and (
            node.piece.shape.period > 1 or bool(self.probe.conditions.acting)
        )
        for turn in TURNS if may_turn else [0]:
            for side in SIDES:
                buttons = turn_key(turn, node.held) | side
                piece = self._try(node, buttons)
                if piece.y != piece.rest_y or piece.y != node.piece.y:
                    if self.slow and node.piece.y <= self.free_fall_row:
                        self._try(node, buttons | DOWN)
                    if controls.sonic_drop and piece.y != piece.rest_y:
                        self._try(node, buttons | SONIC)
        if node.piece.y > self.free_fall_row:
            self._skip_free_fall(node)
        # A held Down would lock on landing, so there gravity has to be waited for.
        if self.slow and controls.down_held_locks and node.piece.y == node.piece.rest_y + 1:
            self._wait_to_land(node)

    def _try(self, node: Node, buttons: int) -> Piece:
        probe = self.probe
        piece = resume(probe, node)
        if probe.step(buttons) & events.LOCK:
            is_new = place_key(piece, piece.y) not in self.tried
        else:
            is_new = not self._is_dominated(
                piece, buttons, probe.shift_direction, probe.shift_charge, probe.frame
            )
        if is_new:
            child = branch(node, piece, probe, buttons, 1)
            child.keys += counted_keys(node.held, buttons)
            self._enqueue(child)
        return piece

    def _skip_free_fall(self, node: Node) -> None:
        piece = resume(self.probe, node)
        buttons = node.held & SIDEWAYS | DOWN
        count = hold_for(self.probe, buttons, piece.y - self.free_fall_row)
        self._enqueue(branch(node, piece, self.probe, buttons, count))

    def _wait_to_land(self, node: Node) -> None:
        probe, conditions = self.probe, self.probe.conditions
        if node.held & SIDEWAYS or not conditions.gravity_numerator:
            return
        if conditions.gravity_numerator * _LONGEST_WAIT < conditions.gravity_denominator:
            self.complete = False
            return
        piece = resume(probe, node)
        while (
            probe.piece is not None
            and piece.y == node.piece.y
            and probe.frame - node.frame < _LONGEST_WAIT
        ):
            probe.step(0)
        self._enqueue(branch(node, piece, probe, 0, 0))

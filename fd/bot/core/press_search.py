"""The search over presses: the placements that a player of limited speed can reach.

The player makes one press in every `tap` frames: hold, a drop, or a direction and a turn together.
Keeping a key down and letting it go cost nothing. The search over frames is a hundred times dearer,
which the bot could not afford.
"""

from typing import Final

from fd.bot.core.place_keys import PLACE_KEY_BITS, place_key
from fd.bot.core.terrain import highest_overhang
from fd.bot.core.transposition import TranspositionTable
from fd.engine import events
from fd.engine.buttons import DOWN, HOLD, LEFT, RIGHT, SIDEWAYS, SONIC
from fd.engine.clearing import is_t_spin
from fd.engine.game import Game
from fd.engine.integers import i64
from fd.engine.piece import Piece
from fd.engine.probing import probing_copy
from fd.search.node import Node, branch, resume, root_node
from fd.search.steering import hold_for, turn_key

_HIGH_STACK: Final = 12
_LONGEST_WAIT: Final = 600
# A node's key, from high bits to low: three flags, the direction that stays down, the place.
_SIDE_BITS: Final = 2
_CHARGED: Final = 1 << (PLACE_KEY_BITS + _SIDE_BITS)
_LOW: Final = _CHARGED << 1
_SPUN: Final = _LOW << 1


class PlayerLimits:
    """How fast a player is, and how many previews they see.

    `reaction` is the frames from seeing a piece to the first press; `tap`, between presses.
    """

    def __init__(self, reaction: i64, tap: i64, previews: i64) -> None:
        self.reaction = reaction
        self.tap = tap
        self.previews = previews


class PressSearch:
    """A breadth-first search of the moves of the piece that a game is waiting for.

    For each place, and each direction that is still down, it keeps the node with most time left.
    The piece of each node that it returns is yet to be dropped. With `spins`, a turn into a place
    is kept beside a drop into it.
    """

    def __init__(self, game: Game, limits: PlayerLimits, holds: bool, spins: bool = False) -> None:
        conditions = game.conditions
        self.game = game
        self.conditions = conditions
        self.limits = limits
        self.tap = limits.tap
        self.hold = HOLD if holds else 0
        # Whether a piece stays in its row from one press to the next.
        self.hovers = conditions.gravity_numerator * limits.tap < conditions.gravity_denominator
        self.spins = spins
        # A spin needs no overhang: a wall will do.
        self.overhang = game.board.stack_height - 2 if spins else highest_overhang(game.board)
        self.thorough = False
        self.probe = game
        self.table = TranspositionTable()

    def plain_moves(self) -> list[Node]:
        """Return the quickest way to each place that single taps and a first slide can reach."""
        return self._run()

    def all_moves(self) -> list[Node]:
        """Return the quickest way to every place, at three times the cost of `plain_moves`.

        It also tries shifts with turns, later slides, and kicks during a slide.
        """
        self.thorough = True
        return self._run()

    def _run(self) -> list[Node]:
        self._enter()
        nodes, at = self.table.nodes, 0
        while at < len(nodes):
            node = nodes[at]
            at += 1
            if not node.locked and not node.dominated:
                self._expand(node)
        quickest: dict[int, Node] = {}
        for node in nodes:
            if not node.sliding and not node.dominated:
                key = place_key(node.piece, node.piece.rest_y) | self._spin_flag(node.piece)
                known = quickest.get(key)
                if known is None or node.frame < known.frame:
                    quickest[key] = node
        return list(quickest.values())

    def _enter(self) -> None:
        game, conditions, limits = self.game, self.conditions, self.limits
        # With a preview, thinking starts while the piece is still on its way.
        late = limits.reaction - game.timer if limits.previews else max(1, limits.reaction)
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
            self._add_root(probe, prefix, 0)
        elif not probe.events & events.LOCK:
            probe.step(HOLD)
            self._add_root(probe, [*prefix, HOLD], HOLD)

    def _enter_turned(self, side: i64) -> None:
        """Add a root for each initial rotation, with `side` charged during the wait."""
        waiting = probing_copy(self.game)
        prefix = [side] * self.game.timer
        for held in prefix:
            waiting.step(held)
        for shift in [0, LEFT, RIGHT] if self.thorough and not side else [side]:
            for turn in (0, 1, -1):
                buttons = shift | turn_key(turn, waiting.held) | self.hold
                probe = probing_copy(waiting)
                probe.step(buttons)
                self._add_root(probe, [*prefix, buttons], buttons & ~waiting.held)

    def _add_root(self, probe: Game, prefix: list[int], pressed: i64) -> None:
        first = root_node(probe, prefix)
        if first is None:
            return
        self.probe = probe
        ready = probe.frame + self.tap - 1 if pressed else probe.frame
        side = first.held & SIDEWAYS
        first.keys = 1 if side else 0
        self._let_go(first, ready)
        if side and not first.locked:
            self._slide(first, side, ready)

    def _expand(self, node: Node) -> None:
        piece, conditions = node.piece, self.conditions
        if conditions.controls.rotation and (piece.shape.period > 1 or conditions.acting):
            kicked = self._turn(node, turn_key(1, node.held)) & events.KICK
            # With only two forms, the two ways differ only in the order of their kicks.
            if kicked or piece.shape.period > 2 or conditions.acting:
                self._turn(node, turn_key(-1, node.held))
        if node.sliding:
            return
        if self.thorough or self._has_room(piece, LEFT):
            self._press(node, LEFT)
        if self.thorough or self._has_room(piece, RIGHT):
            self._press(node, RIGHT)
        if piece.y != piece.rest_y and self._is_low(piece, piece.rest_y):
            self._lower(node)

    def _turn(self, node: Node, key: i64) -> i64:
        happened = self._press(node, key | node.sliding)
        if self.thorough and not node.sliding and not happened & events.ROTATION_FAILED:
            self._press(node, key | LEFT)
            self._press(node, key | RIGHT)
        return happened

    def _press(self, node: Node, buttons: i64) -> i64:
        """Add the children that one press leads to, and return the events of its frame."""
        probe, side = self.probe, buttons & SIDEWAYS
        piece = resume(probe, node)
        # A direction has to come up before it can be tapped again.
        if node.held & side and not node.sliding:
            if probe.step(0) & events.LOCK:
                return 0
            node = branch(node, piece.copy(), probe, 0, 0)
        happened: i64 = probe.step(buttons)
        moved = happened & (events.ROTATE | events.SHIFT)
        ready = probe.frame + self.tap - 1
        # Most presses lead where a quicker way has been, and that is known before the wait.
        stops = bool(moved) and self._improves(piece, 0, ready)
        slides = (
            bool(side)
            and (self.thorough or (not node.keys and self.conditions.das < 3 * self.tap))
            and self._improves(piece, side, ready)
        )
        if stops or slides:
            pressed = branch(node, piece, probe, buttons, 1)
            pressed.keys += 1
            if stops:
                self._let_go(pressed, ready)
            if slides and not pressed.locked:
                self._slide(pressed, side, ready)
        return happened

    def _let_go(self, node: Node, ready: i64) -> None:
        """Keep what becomes of `node` with no key down by frame `ready`, that of the next press."""
        if node.frame < ready and not node.locked:
            piece = resume(self.probe, node)
            hold_for(self.probe, 0, ready - node.frame)
            node = branch(node, piece, self.probe, 0, 0)
        if self._improves(node.piece, 0, node.frame):
            self._keep(node)

    def _slide(self, start: Node, side: i64, ready: i64) -> None:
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
        """Return whether to go on holding a direction against a wall.

        It pays while the next press or the auto-shift gets ready, or the piece sinks.
        """
        probe = self.probe
        return self.thorough and (
            probe.frame < ready
            or probe.shift_charge + 1 < self.conditions.das
            or (piece.y != piece.rest_y and not self.hovers)
        )

    def _lower(self, node: Node) -> None:
        """Take a piece down beside an overhang: to the stack at once, and also row by row."""
        probe = self.probe
        ready = node.frame + self.tap
        if self.conditions.controls.sonic_drop:
            piece = resume(probe, node)
            probe.step(SONIC)
            if self._improves(piece, 0, ready):
                self._let_go(branch(node, piece, probe, SONIC, 1), ready)
        buttons = DOWN if self.hovers else 0
        piece = resume(probe, node)
        for count in range(1, _LONGEST_WAIT):
            if probe.step(buttons) & events.FALL and self._is_low(piece, piece.y):
                if self._improves(piece, 0, probe.frame):
                    lowered = branch(node, piece, probe, buttons, count)
                    self._let_go(lowered, ready if buttons else 0)
                return
            if probe.piece is None or piece.y == piece.rest_y:
                return

    def _has_room(self, piece: Piece, side: i64) -> bool:
        step = piece.shape.stride * self.conditions.controls.shift_sign
        x = piece.x + step if side == RIGHT else piece.x - step
        return self.probe.board.fits(piece.form, x, piece.y)

    def _is_low(self, piece: Piece, y: i64) -> bool:
        """Return whether row `y` is by an overhang. Higher up, only the landing place matters."""
        return y + piece.form.bottom <= self.overhang + 1

    def _key(self, piece: Piece, side: i64) -> i64:
        """Return a piece's key in the table. With a `side`, the probe must be at its frame."""
        if self._is_low(piece, piece.y):
            key = _LOW | place_key(piece, piece.y)
        else:
            key = place_key(piece, piece.rest_y)
        if side and self.probe.shift_charge + 1 >= self.conditions.das:
            key |= _CHARGED
        return key | self._spin_flag(piece) | side << PLACE_KEY_BITS

    def _spin_flag(self, piece: Piece) -> i64:
        is_spun = self.spins and piece.y == piece.rest_y and is_t_spin(self.game.board, piece)
        return _SPUN if is_spun else 0

    def _improves(self, piece: Piece, side: i64, frame: i64) -> bool:
        known = self.table.get(self._key(piece, side))
        if known is None:
            return True
        if piece.lock_timer != known.piece.lock_timer:
            return piece.lock_timer < known.piece.lock_timer
        return frame < known.frame

    def _keep(self, node: Node) -> None:
        self.table.put(self._key(node.piece, node.sliding), node)

"""The buttons that make a move in a real game, or the proof that there are none."""

from typing import Final

from fd.engine.buttons import DOWN, HARD, HOLD, LEFT, RIGHT, SIDEWAYS
from fd.engine.game import Game
from fd.engine.integers import i64
from fd.engine.probing import probing_copy, set_held, untimed_copy
from fd.search.steering import dropping_buttons, turn_key
from fd.solver.core.effort import Effort
from fd.solver.core.moves import SPIN, Move
from fd.solver.core.route_search import RouteSearch
from fd.solver.core.state_keys import add_masks

# A search for buttons stops here, at about 60 MB.
MOST_NODES: Final = 200_000
_MOST_REMEMBERED: Final = 50_000
# Plain routes press a key this often, so that a person can follow their replays.
_FRAMES_A_PRESS: Final = 6
_MOST_PLAIN_FRAMES: Final = 4_000
_WORK_A_PLAIN_ROUTE: Final = 20

TOO_MANY_STATES: Final = "a piece has too many ways to move for all to be tried"
CARRIED_CHARGE: Final = "auto-shift charged under the piece before might reach further or sooner"


class Route:
    """The buttons from a start to a move's lock. With none, `doubt` says why that is no proof."""

    def __init__(self, buttons: list[int] | None, doubt: str = "") -> None:
        self.buttons = buttons
        self.doubt = doubt


class _Start:
    """A game shortly before a piece enters: `idle` frames after it was given, `wait` before then.

    No more is kept of the wait than it takes to bring auto-shift to any state.
    """

    def __init__(self, game: Game, is_first: bool, swaps: i64) -> None:
        frames, probe = 0, untimed_copy(game)
        while probe.piece is None and probe.ending is None and not probe.turn_begins_next:
            probe.step(0)
            frames += 1
        self.ready = probe
        conditions = probe.conditions
        self.longest_charge = conditions.das + conditions.arr
        self.wait = min(frames, self.longest_charge + 2)
        self.idle = frames - self.wait
        self.is_long = self.wait == self.longest_charge + 2
        # Whether nothing that might be done earlier, or with Hold, would make a better start.
        self.is_best = swaps < 2 and (
            self.is_long or (is_first and not swaps and not conditions.controls.free_hold)
        )
        self._given = game

    def game(self) -> Game:
        """Return a copy of the game as the kept part of the wait begins."""
        game = untimed_copy(self._given)
        game.play([0] * self.idle)
        return game


class Router:
    """Finds routes, and remembers those that took a search."""

    def __init__(self, effort: Effort, most_nodes: i64) -> None:
        self.effort = effort
        self._most_nodes = most_nodes
        self._known: dict[tuple[object, ...], Route] = {}

    def route(self, game: Game, is_first: bool, move: Move, fastest: bool) -> Route:
        """Return a move's route from a game at its last lock or, if `is_first`, at any frame."""
        start = _Start(game, is_first, move.turn.swaps)
        if not fastest and (buttons := self._plain(start.ready, move)) is not None:
            return Route([0] * (start.idle + start.wait) + buttons)
        key = _key(start, move, fastest) if start.is_best and start.is_long else None
        route = None if key is None else self._known.get(key)
        if route is None:
            route = _run(RouteSearch(move, fastest, self._most_nodes, self.effort), start, move)
            if key is not None:
                if len(self._known) >= _MOST_REMEMBERED:
                    self._known.clear()
                self._known[key] = route
        if route.buttons is None:
            return route
        doubt = CARRIED_CHARGE if fastest and not start.is_best else ""
        return Route([0] * start.idle + route.buttons, doubt)

    def charging_route(self, game: Game, move: Move, direction: i64, charge: i64) -> Route:
        """Return a move's route that ends with auto-shift charged so far, for the next piece."""
        search = RouteSearch(move, False, self._most_nodes, self.effort)
        search.last_direction, search.last_charge = direction, charge
        start = _Start(game, False, move.turn.swaps)
        route = _run(search, start, move)
        return route if route.buttons is None else Route([0] * start.idle + route.buttons)

    def _plain(self, game: Game, move: Move) -> list[int] | None:
        """Try what a person would first: turn, tap to the column, and drop."""
        if move.arrival == SPIN or move.turn.swaps > 1 or game.held & HOLD:
            return None
        self.effort.spend(_WORK_A_PLAIN_ROUTE)
        probe, poses = probing_copy(game), move.turn.poses
        pressed = [HOLD if move.turn.swaps else 0]
        probe.step(pressed[0])
        piece, turns, is_dropping = probe.piece, 0, False
        while piece is not None and probe.piece is not None:
            buttons: i64 = 0
            if is_dropping:
                buttons = dropping_buttons(probe, piece)
            elif len(pressed) % _FRAMES_A_PRESS:
                pass
            elif poses.number_of(piece.shape, piece.rotation) != move.pose:
                is_ccw = poses.number_of(piece.shape, piece.rotation - 1) == move.pose
                buttons = turn_key(-1 if is_ccw else 1, 0)
                turns += 1
            elif piece.x != move.x:
                is_left = (move.x - piece.x) * probe.conditions.controls.shift_sign < 0
                buttons = LEFT if is_left else RIGHT
            elif piece.rest_y != move.y:
                return None
            else:
                is_dropping = True
            x = piece.x
            probe.step(buttons)
            pressed.append(buttons)
            is_stuck = turns > 2 or (buttons & SIDEWAYS != 0 and piece.x == x)
            if is_stuck or len(pressed) > _MOST_PLAIN_FRAMES:
                return None
        return pressed if piece is not None and move.is_made_by(piece) else None


def _run(search: RouteSearch, start: _Start, move: Move) -> Route:
    """Search from every start that the wait allows. The route leaves out the idle frames."""
    game, swaps = start.game(), move.turn.swaps
    if game.piece is not None and not swaps:
        search.start_falling(game)
        return _route_of(search, search.run())
    lead_ins = _lead_ins(start, game, swaps)
    # Most moves need no charge, and each start costs as much as several nodes.
    for batch in [lead_ins] if search.fastest else [lead_ins[:1], lead_ins[1:]]:
        for lead_in in batch:
            before = game.copy()
            before.play(lead_in)
            if _awaits_move(before, move):
                search.start_entering(before, lead_in, HOLD if swaps else 0)
        buttons = search.run()
        if buttons is not None or search.is_cut_short:
            return _route_of(search, buttons)
    return Route(None, "" if start.is_best else _doubt(search, start, swaps))


def _doubt(search: RouteSearch, start: _Start, swaps: i64) -> str:
    """Search on from every state of auto-shift, and say if one of them would have done."""
    if swaps > 1:
        return TOO_MANY_STATES
    states = [(0, 0, 0), (SIDEWAYS, 0, 0)]
    for held, direction in ((LEFT, -1), (RIGHT, 1), (SIDEWAYS, -1), (SIDEWAYS, 1)):
        states += [(held, direction, charge) for charge in range(start.longest_charge)]
    before = start.ready.copy()
    for held, direction, charge in states:
        set_held(before, held, direction, charge)
        search.start_entering(before, [], HOLD if swaps else 0)
    if search.run() is not None:
        return CARRIED_CHARGE
    return TOO_MANY_STATES if search.is_cut_short else ""


def _route_of(search: RouteSearch, buttons: list[int] | None) -> Route:
    return Route(buttons, TOO_MANY_STATES if search.is_cut_short else "")


def _awaits_move(game: Game, move: Move) -> bool:
    """Return whether a game is still in, or just before, a move's turn."""
    turn = move.turn.game
    same_try = game.ending is None and game.mission.tries == turn.mission.tries
    return same_try and game.pieces == turn.pieces


def _lead_ins(start: _Start, game: Game, swaps: i64) -> list[list[int]]:
    """Return the buttons up to a piece's entry, for each state of auto-shift that they can bring.

    The first presses no direction. A piece that comes out of Hold can be kept waiting for more.
    """
    least = [0] * start.wait
    if swaps and game.held & HOLD and not least:
        least.append(0)
    if swaps > 1:
        least += [HOLD, 0]
    patterns = [[], [SIDEWAYS]]
    for frames in range(start.longest_charge, 0, -1):
        for side, other in ((LEFT, RIGHT), (RIGHT, LEFT)):
            patterns += [[side] * frames, [other] + [SIDEWAYS] * frames]
    lead_ins = []
    for pattern in patterns:
        if len(pattern) <= len(least) or swaps:
            frames = max(len(least), len(pattern))
            buttons = least + [0] * (frames - len(least))
            for at in range(len(pattern)):
                buttons[frames - len(pattern) + at] |= pattern[at]
            lead_ins.append(buttons)
    return lead_ins


def _key(start: _Start, move: Move, fastest: bool) -> tuple[object, ...]:
    turn = move.turn
    words = [turn.swaps, turn.piece.rotation, move.pose, move.x, move.y, move.arrival, int(fastest)]
    add_masks(words, turn.game.board)
    return (start.ready.conditions, turn.piece.shape, tuple(words))


def delayed(game: Game, buttons: list[int], frame: i64) -> list[int]:
    """Return a route whose piece waits over its place, to lock on `frame` if it can."""
    pressed = buttons[:-1]
    probe = untimed_copy(game)
    probe.play(pressed)
    probe = probing_copy(probe)
    pressed.append(buttons[-1] & ~(HARD | DOWN))
    probe.step(pressed[-1])
    piece = probe.piece
    last = frame + _MOST_PLAIN_FRAMES
    while piece is not None and probe.piece is not None and probe.frame < last:
        pressed.append(0 if probe.frame + 1 < frame else dropping_buttons(probe, piece))
        probe.step(pressed[-1])
    return pressed

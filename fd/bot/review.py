"""A player's moves beside the bot's, and their keys beside the fewest needed."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from fd.bot.core.frame_search import counted_keys
from fd.bot.core.position import Position
from fd.bot.core.press_search import PlayerLimits
from fd.bot.reachability import Placements, cheapest_way
from fd.engine import events
from fd.engine.shapes import Cell
from fd.replay.analysis import Analysis, Turn
from fd.search.node import Node


@dataclass(frozen=True)
class Review:
    """One move of a player's beside the bot's choice.

    `cost` is how much worse the bot finds the move than its own; a new hole is about 8.
    `fewest_keys` is None if the search for them was cut short.
    """

    turn: Turn
    played: tuple[Cell, ...]
    best_kind: str
    best: tuple[Cell, ...]
    cost: int
    keys: int
    fewest_keys: int | None


def review_turn(
    analysis: Analysis, turn: Turn, pause: Callable[[], object] = lambda: None
) -> Review | None:
    """Compare a turn with the bot's move and the fewest keys. None if its piece never locked."""
    playback = analysis.playback
    if turn.lock_frame is None or (lock := playback.at(turn.lock_frame).last_lock) is None:
        return None
    earlier = analysis.wait_began(turn.spawn_frame)
    waiting = next(
        f for f in range(earlier, turn.spawn_frame) if analysis.phase(f) in ("ready", "entry")
    )
    game = playback.before_turn(waiting, turn.spawn_frame)
    position = Position(game, PlayerLimits(0, 1, game.config.queue_length))
    played = Node(None, lock.piece, game)
    played.prefix = list(playback.replay.inputs[waiting : turn.lock_frame])
    mine = position.evaluate(position.evaluator(game, lock.piece), played, False)
    best = max([mine, *position.moves()[:1]], key=lambda move: move.value)
    piece = best.node.piece

    # After a hold, only what was done with the piece that came out counts.
    frames = range(turn.spawn_frame, turn.lock_frame + 1)
    start = next((frame for frame in frames if analysis.events[frame] & events.HOLD), earlier)
    from_here = (
        playback.at(start) if start > earlier else playback.before_turn(earlier, turn.spawn_frame)
    )
    held = [from_here.held, *playback.replay.inputs[start : turn.lock_frame]]
    keys = sum(counted_keys(before, now) for before, now in pairwise(held))
    ways = cheapest_way(from_here, lock.piece.cells, pause) if keys else Placements()
    return Review(
        turn=turn,
        played=tuple(lock.piece.cells),
        best_kind=piece.kind,
        best=tuple((x, y + piece.rest_y - piece.y) for x, y in piece.cells),
        cost=round((best.value - mine.value) / 100),
        keys=keys,
        fewest_keys=min([keys, *(way.keys for way in ways)]) if ways.complete else None,
    )

"""Every placement that a piece can reach in time, and the cheapest way to one."""

from collections.abc import Callable

from fd.bot.core.frame_search import FrameSearch, Placement
from fd.engine.game import Game
from fd.engine.shapes import Cell

__all__ = ["Placement", "cheapest_way", "placements"]


def _no_pause() -> None:
    pass


def placements(game: Game, pause: Callable[[], object] = _no_pause) -> list[Placement]:
    """Return every placement in reach of the falling piece or, between pieces, of the next.

    Hold is not used. `pause` is called now and then. Other threads can run during it, and it may
    raise to cancel.
    """
    return FrameSearch(game).run(None, pause)


def cheapest_way(
    game: Game, cells: list[Cell], pause: Callable[[], object] = _no_pause
) -> Placement | None:
    """Return the placement on `cells` with the fewest keys; None if they are out of reach."""
    found = FrameSearch(game).run(cells, pause)
    return found[-1] if found and found[-1].cells == cells else None

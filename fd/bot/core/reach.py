"""Every placement that a piece can reach in time, and the cheapest way to one."""

from collections.abc import Callable

from fd.bot.core.frame_search import Placement, _Search
from fd.engine.game import Game
from fd.engine.shapes import Cell

__all__ = ["Placement", "cheapest_way", "placements"]


def _carry_on() -> None:
    pass


def placements(game: Game, pause: Callable[[], object] = _carry_on) -> list[Placement]:
    """Of the falling piece or, between pieces, of the next. Hold is not used.

    `pause` is called now and then. Other threads can run during it, and it may raise to cancel.
    """
    return _Search(game).run(None, pause)


def cheapest_way(
    game: Game, cells: list[Cell], pause: Callable[[], object] = _carry_on
) -> Placement | None:
    found = _Search(game).run(cells, pause)
    return found[-1] if found and found[-1].cells == cells else None

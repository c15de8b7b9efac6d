"""Every placement that a piece can reach in time, and what a level's speed cuts off."""

from collections.abc import Callable, Iterable, Sequence

from fd.bot.core.frame_search import FrameSearch, Placement
from fd.courses.preview import preview_game
from fd.engine.board import Board
from fd.engine.game import Game
from fd.engine.probing import set_coming_piece
from fd.engine.shapes import WIDTH, Cell
from schemas.course import Course


class Placements(list[Placement]):
    """A list of placements. `complete` is false if the search was cut short: there may be more."""

    def __init__(self, found: Iterable[Placement] = (), complete: bool = True) -> None:
        super().__init__(found)
        self.complete = complete


def placements(
    game: Game, pause: Callable[[], object] = lambda: None, *, hold: bool = False
) -> Placements:
    """Return every placement in reach of the falling piece or, between pieces, of the next.

    With `hold`, those of the piece that one press of Hold brings out follow. `pause` is called now
    and then. Other threads can run during it, and it may raise to cancel.
    """
    search = FrameSearch(game)
    found = search.run(None, pause)
    if not hold:
        return Placements(found, search.complete)
    swapped = FrameSearch(game, holds=True)
    swapped.hold_during(search, pause)
    found += swapped.run(None, pause)
    return Placements(found, search.complete and swapped.complete)


def cheapest_way(
    game: Game, cells: list[Cell], pause: Callable[[], object] = lambda: None
) -> Placements:
    """Return the placement on `cells` with the fewest keys, alone; or none, if none was found."""
    search = FrameSearch(game)
    found = [placement for placement in search.run(cells, pause) if placement.cells == cells]
    return Placements(found[-1:], search.complete)


def placements_on_board(
    course: Course, index: int, letter: str, pause: Callable[[], object] = lambda: None
) -> Placements:
    """Return the placements in reach of one piece on a level's own board.

    The piece has the level's entry delay to charge auto-shift in.
    """
    game = preview_game(course, index)
    if letter not in game.config.shapes:
        return Placements()
    set_coming_piece(game, letter)
    return placements(game, pause)


def cut_off_cells(board: Board, found: Sequence[Placement]) -> list[Cell]:
    """Return the cells that a drop from straight above could cover, and none of `found` does."""
    reached = {cell for placement in found for cell in placement.cells}
    dropped = set()
    for shape in {placement.shape for placement in found}:
        for form in shape.forms:
            y = board.height - 1 - form.top
            for x in range(-form.left, WIDTH - form.right):
                if board.fits(form, x, y) and (x - shape.spawn_x) % shape.stride == 0:
                    rest = board.rest_y(form, x, y)
                    dropped |= {(x + dx, rest + dy) for dx, dy in form.cells}
    return sorted(dropped - reached)

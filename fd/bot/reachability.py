"""What a level's speed cuts off."""

from collections.abc import Callable, Sequence

from fd.bot.core.reach import Placement, placements
from fd.courses.preview import preview_game
from fd.engine.board import Board
from fd.engine.probing import set_coming_piece
from fd.engine.shapes import WIDTH, Cell
from schemas.course import Course


def placements_on_board(
    course: Course, index: int, letter: str, pause: Callable[[], object] = lambda: None
) -> list[Placement]:
    """Return the placements in reach of one piece on a level's own board.

    The piece has the level's entry delay to charge auto-shift in.
    """
    game = preview_game(course, index)
    if letter not in game.config.shapes:
        return []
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

"""The paint tools. Each turns the cells that a stroke has crossed into the cells to paint."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise

from fd.authoring.diagram_tools import Cell, Sketch, line, rectangle


@dataclass(frozen=True)
class Tool:
    """A paint tool: its name, its key, and the cells that it makes of a stroke."""

    name: str
    key: str
    cells: Callable[[Sketch, list[Cell]], Iterable[Cell]]
    erases: bool = False
    # From the keyboard it takes two presses: one for each end.
    has_two_ends: bool = False
    # It lights the rows of its cells as targets, and paints nothing.
    marks_rows: bool = False


def _trail(_: Sketch, stroke: list[Cell]) -> list[Cell]:
    return [cell for start, end in pairwise([stroke[0], *stroke]) for cell in line(start, end)]


TOOLS = (
    Tool("brush", "B", _trail),
    Tool("line", "N", lambda _, stroke: line(stroke[0], stroke[-1]), has_two_ends=True),
    Tool("rectangle", "R", lambda _, stroke: rectangle(stroke[0], stroke[-1]), has_two_ends=True),
    Tool("fill", "F", lambda sketch, stroke: sketch.region(stroke[0])),
    Tool("eraser", "E", _trail, erases=True),
    Tool("target rows", "G", lambda _, stroke: line(stroke[0], stroke[-1]), marks_rows=True),
)

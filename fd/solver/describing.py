"""From the positions that a search has played to solutions, and words, that people can read."""

from itertools import groupby

from fd.engine.evaluation import evaluate
from fd.engine.game import Game
from fd.engine.goals import rows_to_dig
from fd.engine.shapes import VISIBLE_ROWS
from fd.engine.values import blocks_in
from fd.formatting.objectives import objectives
from fd.solver.core.positions import Laid, Position, unfolded, with_rows_cleared
from fd.solver.core.traits import Traits
from fd.solver.results import Page, PlacedPiece, Solution
from schemas.buttons import Inputs
from schemas.course import Course
from schemas.fields.solutions import format_solution, parse_solution
from schemas.gimmicks.field import Dig
from schemas.problems import counted

_OF_THE_GAME = {"total_lines", "total_pieces", "total_score", "total_time", "lives", "grade"}


def solution_of(end: Position) -> Solution:
    """Return the solution, or the attempt, that led from a level's start to a position."""
    steps = end.steps()
    assert steps[0].parent is not None
    start = steps[0].parent.game
    buttons = [held for step in steps for held in step.buttons]
    buttons += [0] * (end.game.frame - len(buttons))
    pages = [
        [(kind, cells) for _, kind, cells in laid]
        for _, laid in groupby(end.laid, key=lambda piece: piece[0])
    ]
    return Solution(start.level, start.seed, Inputs(buttons), _pages(steps), format_solution(pages))


def laid_by(notation: str) -> list[Laid]:
    """Return the pieces of a solution in the notation."""
    pages = parse_solution(notation)
    return [(number, kind, cells) for number, page in enumerate(pages) for kind, cells in page]


def placed_piece(step: Position, number: int, cleared: list[int]) -> PlacedPiece:
    """Return the piece that led to a position, with some cleared rows put back under it."""
    lock = step.lock
    cells = tuple((x, unfolded(y, cleared)) for x, y in lock.piece.cells)
    holds = step.move is not None and step.move.turn.swaps > 0
    return PlacedPiece(number, lock.piece.kind, cells, holds, lock.t_spin or lock.spin)


def _pages(steps: list[Position]) -> tuple[Page, ...]:
    """Return a page for each of the search's, and another wherever one would outgrow the field."""
    pages: list[tuple[Position, list[PlacedPiece]]] = []
    cleared: list[int] = []
    for number, step in enumerate(steps, 1):
        assert step.parent is not None
        piece = placed_piece(step, number, cleared)
        is_too_high = cleared and max(y for _, y in piece.cells) >= VISIBLE_ROWS
        if not pages or is_too_high or pages[-1][0].page != step.parent.page:
            pages.append((step.parent, []))
            cleared = []
            piece = placed_piece(step, number, cleared)
        pages[-1][1].append(piece)
        cleared = with_rows_cleared(cleared, step.lock)
    return tuple(Page(tuple(first.game.board.text_rows()), tuple(laid)) for first, laid in pages)


def shortfall(game: Game, course: Course) -> str:
    """Return what a game lacks of its level's goal, such as "Lines 3 / 4"."""
    goal, lacks = game.level_config.goal, []
    for target, part in zip(goal.targets, objectives(game, course), strict=False):
        if evaluate(game, target.value) >= target.amount:
            continue
        if target.name == "all_clears":
            lacks.append(f"{counted(blocks_in(game.board), 'block')} left")
        else:
            lacks.append(f"{part.name} {part.progress}")
    if goal.dig and rows_to_dig(game):
        lacks.append(f"{counted(rows_to_dig(game), 'row')} left to dig")
    return ", ".join(lacks) or "The level is not won"


def caveat(course: Course, game: Game, traits: Traits) -> str:
    """Return what a whole game could bring to a level that a game started on it does not."""
    (level,), carried = course.levels, []
    if game.level > 1:
        if level.board is None and not any(isinstance(each, Dig) for each in level.gimmicks):
            carried.append("the stack")
        if not level.sequence:
            carried.append("the queue")
        if level.deadline or "total_time" in traits.names:
            carried.append("the clock")
        kept = any(counter.keep for counter in course.counters) and traits.has_triggers
        if kept or traits.names & _OF_THE_GAME - {"total_time"}:
            carried.append("counters and totals")
    notes = []
    if carried:
        notes.append(f"A whole game brings {' and '.join(carried)} from the levels before.")
    if game.lives > 1 and traits.names & {"tries", "lives"}:
        notes.append("A later try may differ from the first.")
    return " ".join(notes)

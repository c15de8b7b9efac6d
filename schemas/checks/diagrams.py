"""Letters and boards that name pieces which the course lacks, or that cannot be played."""

from collections.abc import Iterator

from schemas import limits
from schemas.fields.diagrams import SPECIAL_BLOCKS
from schemas.problems import KeyPath, Problem


def letter_errors(used: str | None, letters: str, path: KeyPath) -> Iterator[Problem]:
    """Yield an error if `used` has a letter that is not among the course's `letters`."""
    if used and (unknown := used.strip(letters)):
        yield Problem(f'there is no piece "{unknown[0]}"; use the letters {letters}', path)


def block_errors(cells: str, letters: str, path: KeyPath) -> Iterator[Problem]:
    """Yield an error if a cell has the colour of a piece that the course lacks."""
    if unknown := cells.strip("." + SPECIAL_BLOCKS + letters):
        yield Problem(f'there is no piece "{unknown[0]}"; use {letters}, X, *, %, @ or "."', path)


def board_errors(board: str, letters: str, height: int, path: KeyPath) -> Iterator[Problem]:
    """Yield the errors of a diagram that may have `height` rows."""
    rows = board.split()
    if len(rows) > height:
        yield Problem(f"there are {len(rows)} rows; the field has {height}, hidden ones too", path)
    for index, row in enumerate(rows):
        yield from block_errors(row, letters, (*path, index))
        if "." not in row:
            yield Problem("it is full; leave at least one cell empty", (*path, index))


def pattern_errors(pattern: str, letters: str, path: KeyPath) -> Iterator[Problem]:
    """Yield the errors of rows that are added to the stack."""
    if not pattern:
        yield Problem("it has no pattern; give at least one row", path)
    yield from board_errors(pattern, letters, limits.VISIBLE_ROWS + limits.MOST_HIDDEN_ROWS, path)

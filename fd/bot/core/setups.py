"""What a stack is ready for: a T-spin, a chain, or an all clear."""

from typing import Final

from fd.bot.core.weights import Weights
from fd.engine.board import FULL_MASK
from fd.engine.integers import i64
from fd.engine.shapes import WIDTH
from fd.engine.values import bit_count

_INNER_COLUMNS: Final = 0b0111111110
_CELLS_A_PIECE: Final = 4
_HOPELESS: Final = 20


def t_slot_value(above: i64, middle: i64, below: i64, cover: i64, weights: Weights) -> i64:
    """Return the worth of the best slot or notch whose T would lie along the `middle` row."""
    places = ~(cover | middle << 1 | middle >> 1) & below << 1 & below >> 1 & _INNER_COLUMNS
    if not places:
        return 0
    fills_middle = i64(bit_count(middle) == WIDTH - 3)
    fills_below = i64(bit_count(below) == WIDTH - 1)
    value: i64 = 0
    # Pointing down, a T needs one side open. Pointing up, it can be kicked down through a gap.
    if places & ~below & (above << 1 ^ above >> 1):
        value = weights.t_slot[fills_middle + fills_below]
    elif places & below & (above << 1 | above >> 1):
        value = weights.t_slot[fills_middle + i64(bit_count(above) == WIDTH - 1)]
    elif places & ~below & ~(above << 1 | above >> 1):
        value = weights.t_notch[fills_middle + fills_below]
    return value


def chain_links(rows: list[int], cascade_row: i64) -> i64:
    """Return the links of the chain that a cascade block would set off from a row."""
    rows = rows[:cascade_row] + rows[cascade_row + 1 :]
    links: i64 = 0
    while True:
        _settle(rows, cascade_row)
        if FULL_MASK not in rows:
            return links
        links += 1
        cascade_row = rows.index(FULL_MASK)
        rows = [row for row in rows if row != FULL_MASK]


def _settle(rows: list[int], first_loose: i64) -> None:
    for start in range(first_loose, len(rows)):
        falling: i64 = rows[start]
        y = start
        while y and falling:
            here: i64 = rows[y]
            under: i64 = rows[y - 1]
            falling &= ~under
            rows[y], rows[y - 1] = here ^ falling, under | falling
            y -= 1


def pieces_to_all_clear(blocks: i64, top: i64) -> i64:
    """Return the fewest pieces whose cells would make whole rows of a stack."""
    for rows in range(top, top + 2):
        if (rows * WIDTH - blocks) % _CELLS_A_PIECE == 0:
            return (rows * WIDTH - blocks) // _CELLS_A_PIECE
    return _HOPELESS

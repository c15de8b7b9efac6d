"""The worth of a stack's outline, which is its ten column heights packed into one integer."""

from typing import Final

from fd.bot.core.weights import Weights
from fd.engine.integers import i64
from fd.engine.shapes import WIDTH
from fd.engine.values import bit_count

_LANE: Final = 6
_LANE_MASK: Final = (1 << _LANE) - 1
_RIGHT: Final = WIDTH - 1
_SPAWN_COLUMN: Final = 4
_TALL_FROM: Final = 7


def with_row(outline: i64, columns: i64) -> i64:
    """Return an outline in which the columns of a mask are one higher."""
    # Five copies of five bits, side by side, have bit i of copy i at the foot of lane i.
    low: i64 = (columns & 31) * 0x108421 & 0x1041041
    high: i64 = (columns >> 5) * 0x108421 & 0x1041041
    return outline + low + (high << 5 * _LANE)


def height_in(outline: i64, x: i64) -> i64:
    """Return a column's height."""
    return outline >> _LANE * x & _LANE_MASK


def well_of(outline: i64) -> i64:
    """Return the lowest column: of several, an edge, and the rightmost."""
    well: i64 = _RIGHT if height_in(outline, _RIGHT) <= height_in(outline, 0) else 0
    x: i64 = _RIGHT - 1
    while x > 0:
        if height_in(outline, x) < height_in(outline, well):
            well = x
        x -= 1
    return well


def cells_up_to(outline: i64, y: i64) -> i64:
    """Return the cells that would bring every column up to row `y`."""
    cells: i64 = 0
    for x in range(i64(WIDTH)):
        cells += max(0, y + 1 - height_in(outline, x))
    return cells


def outline_value(outline: i64, top: i64, weights: Weights) -> i64:
    """Return the worth of an outline whose highest column is `top`."""
    well = well_of(outline)
    value = _steps_value(outline, well, weights)
    total: i64 = -height_in(outline, well)
    for x in range(i64(WIDTH)):
        total += height_in(outline, x)
    # In ninths of a row, since the mean is over the nine other columns.
    spread: i64 = 0
    beside: i64 = 0
    for x in range(i64(WIDTH)):
        if x != well:
            over = _RIGHT * height_in(outline, x) - total
            spread += over if over > 0 else -over
            if over > 0 and (x == well - 1 or x == well + 1):
                beside += over
    value += (weights.spread * spread + weights.high_beside_well * beside) // _RIGHT
    if well != _RIGHT:
        value += weights.inner_well if well else weights.left_well
    value += weights.top * top + weights.low_middle * (top - height_in(outline, _SPAWN_COLUMN))
    tall = total - _RIGHT * _TALL_FROM
    return value + weights.tall * tall * tall // (_RIGHT * _RIGHT * 4) if tall > 0 else value


def _steps_value(outline: i64, well: i64, weights: Weights) -> i64:
    """Return the worth of the steps and pits outside the well, and of the pieces that they take."""
    value: i64 = 0
    # A bit for each step from a column to the next: level, up by one, and down by one.
    level: i64 = 0
    up: i64 = 0
    down: i64 = 0
    left: i64 = _LANE_MASK
    here = height_in(outline, 0)
    for x in range(i64(WIDTH)):
        right = height_in(outline, x + 1) if x < _RIGHT else _LANE_MASK
        if x != well:
            depth = min(left, right) - here
            if depth > 0:
                pit: i64 = weights.pits[min(depth, 3)]
                value += pit + weights.low_edge if x == 0 or x == _RIGHT else pit
            if x + 1 != well and x < _RIGHT:
                rise = right - here
                size = rise if rise > 0 else -rise
                if size:
                    steps = weights.steps_up if (rise > 0) == (x < well) else weights.steps_down
                    step: i64 = steps[min(size, 3)]
                    value += step + weights.cliff_rows * max(0, size - 3)
                level |= i64(rise == 0) << x
                up |= i64(rise == 1) << x
                down |= i64(rise == -1) << x
        left, here = here, right
    for_o: i64 = weights.flat_places[min(bit_count(level), 2)]
    for_s: i64 = weights.skew_places[min(bit_count(down | level & up >> 1), 2)]
    for_z: i64 = weights.skew_places[min(bit_count(up | down & level >> 1), 2)]
    return value + for_o + for_s + for_z + (weights.wide_flat if level & level >> 1 else 0)

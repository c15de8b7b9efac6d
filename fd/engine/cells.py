"""A board cell as one integer: colour letter, block marks and lock frame. 0 is empty."""

from typing import Final

GREY: Final = 88  # ord("X")
CASCADE_BLOCK: Final = 1 << 8
HARD_BLOCK: Final = 1 << 9
GEM: Final = 1 << 10
_LETTER_BITS: Final = 0xFF
_FRAME_SHIFT: Final = 12


def make_cell(look: int, frame: int) -> int:
    """`look` is a letter's code plus any of the block marks."""
    return look | frame << _FRAME_SHIFT


def colour_of(cell: int) -> str:
    return chr(cell & _LETTER_BITS)


def lock_frame_of(cell: int) -> int:
    return cell >> _FRAME_SHIFT


def cell_from_symbol(symbol: str, frame: int) -> int:
    if symbol == ".":
        return 0
    if symbol == "*":
        return make_cell(GREY | CASCADE_BLOCK, frame)
    if symbol == "%":
        return make_cell(GREY | HARD_BLOCK, frame)
    if symbol == "@":
        return make_cell(GREY | GEM, frame)
    return make_cell(ord(symbol), frame)


def symbol_of(cell: int) -> str:
    if not cell:
        return "."
    if cell & CASCADE_BLOCK:
        return "*"
    if cell & HARD_BLOCK:
        return "%"
    return "@" if cell & GEM else colour_of(cell)

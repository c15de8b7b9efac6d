"""The values of the game and of its last turn, which expressions read by name."""

from typing import assert_never

from fd.engine.board import Board
from fd.engine.cells import GEM, GREY, colour_of
from fd.engine.expressions import GameValueName, TurnValueName
from fd.engine.integers import i64
from fd.engine.state import NO_ROW, State


def game_value(game: State, name: GameValueName) -> i64:
    """Return a value of the game as it stands."""
    if name == "level":
        return game.level
    if name == "total_time":
        return game.total_time
    if name == "total_score":
        return game.score
    if name == "total_lines":
        return game.lines
    if name == "total_pieces":
        return game.pieces
    if name == "combo":
        return game.combo
    if name == "height":
        return game.board.stack_height
    if name == "holes":
        return _holes(game.board)
    if name == "blocks":
        return blocks_in(game.board)
    if name == "lives":
        return game.lives
    if name == "grade":
        return game.mission.grade
    if name == "gauge":
        return game.gauge
    if name == "tries":
        return game.mission.tries
    if name == "gems_left":
        return gems_in(game.board.rows[: game.board.ceiling])
    if name == "grey_rows":
        return _grey_rows(game.board.rows[: game.board.ceiling])
    assert_never(name)


def turn_value(game: State, name: TurnValueName) -> i64:
    """Return a value of the level's last turn. `piece` is its letter's code."""
    lock = game.last_lock
    if lock is None or not game.level_pieces:
        return NO_ROW if name in ("clear_row", "piece_x", "piece_y") else 0
    if name == "clear_size":
        return lock.lines
    if name == "t_spin":
        return 1 if lock.t_spin else 0
    if name == "piece":
        return lock.piece.shape.code
    if name == "clear_row":
        return NO_ROW if lock.clear is None else lock.clear.rows[0]
    if name == "chain":
        return game.chain
    if name == "all_clear":
        return 1 if game.all_clear else 0
    if name == "down_frames":
        return game.down_frames
    if name == "piece_x":
        return lock.piece.x + lock.piece.form.left
    if name == "piece_y":
        return lock.piece.y + lock.piece.form.bottom
    if name == "clear_gems":
        return 0 if lock.clear is None else gems_in(lock.clear.cells)
    if name == "clear_grey":
        return 0 if lock.clear is None else _grey_rows(lock.clear.cells)
    if name == "spin":
        return 1 if lock.spin else 0
    if name == "used_hold":
        return 1 if game.hold_used else 0
    assert_never(name)


def gems_in(rows: list[list[int]]) -> i64:
    """Return how many of these rows' cells are gems."""
    count: i64 = 0
    for row in rows:
        for cell in row:
            if cell & GEM:
                count += 1
    return count


def bit_count(mask: i64) -> i64:
    """Return how many bits of a row's mask are set."""
    # Sums of 2, 4 and 8 bits at once: `int.bit_count` would make an object of the mask.
    mask -= mask >> 1 & 0x5555
    mask = (mask & 0x3333) + (mask >> 2 & 0x3333)
    mask = (mask + (mask >> 4)) & 0x0F0F
    return (mask + (mask >> 8)) & 0x1F


def blocks_in(board: Board) -> i64:
    """Return the number of blocks on a board."""
    count: i64 = 0
    for y in range(board.ceiling):
        count += bit_count(board.masks[y])
    return count


def _holes(board: Board) -> i64:
    count: i64 = 0
    cover: i64 = 0
    y = board.ceiling
    while y > 0:
        y -= 1
        row: i64 = board.masks[y]
        count += bit_count(cover & ~row)
        cover |= row
    return count


def _grey_rows(rows: list[list[int]]) -> i64:
    grey = chr(GREY)
    return len([row for row in rows if any([colour_of(cell) == grey for cell in row])])

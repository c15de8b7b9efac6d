"""From a lock to the end of its turn: full rows, the line-clear delay and cascades."""

from fd.engine import counts, events
from fd.engine.board import FULL_MASK, Board
from fd.engine.cells import CASCADE_BLOCK, GEM, HARD_BLOCK, make_cell
from fd.engine.events import Clear, Lock, LockCause
from fd.engine.integers import i64
from fd.engine.piece import Piece
from fd.engine.rewards import reward_chain, reward_lock
from fd.engine.shapes import WIDTH
from fd.engine.state import NO_ROW, State
from fd.engine.turns import end_turn
from fd.engine.values import gems_in


def lock(game: State, piece: Piece, cause: LockCause) -> None:
    if game.probing:
        game.last_lock = Lock(game.frame, piece, cause, 0, False)
        game.events |= events.LOCK
        game.piece = None
        return
    board = game.board
    t_spin = is_t_spin(board, piece)
    spin = piece.turned_last and is_wedged(board, piece)
    cell = make_cell(piece.shape.code | piece.marks, game.frame)
    board.put_form(piece.form, piece.x, piece.y, cell)
    if piece.dealt.cascade:
        dx, dy = piece.form.centre
        board.put(piece.x + dx, piece.y + dy, cell | CASCADE_BLOCK)

    spare_frames = max(0, game.conditions.lock - piece.lock_timer)
    game.last_lock = record = Lock(game.frame, piece, cause, spare_frames, t_spin)
    record.spin = spin
    game.events |= events.LOCK | events.T_SPIN if t_spin else events.LOCK
    game.piece = None
    game.pieces += 1
    game.level_pieces += 1

    rows = board.full_rows()
    record.lines = _lines_in(game, rows)
    reward_lock(game, record.lines, t_spin)
    if rows:
        record.clear = _clear_of(game, rows)
        _count(game, min(counts.SINGLES + record.lines - 1, counts.FOURS), 1)
        if t_spin:
            _count(game, counts.T_SPINS, 1)
        _clear(game, record.clear)
    else:
        end_turn(game)


def _lines_in(game: State, rows: list[int]) -> int:
    """In the turn of an arcade big piece, rows count as half, rounded up."""
    assert game.last_lock is not None
    return (len(rows) + 1) // 2 if game.last_lock.piece.shape.stride == 2 else len(rows)


def is_t_spin(board: Board, piece: Piece) -> bool:
    """Return whether locking a piece where it is would be a T-spin."""
    if not piece.turned_last or piece.shape.letter != "T" or piece.shape.scale != 1:
        return False
    # A T's junction is the cell nearest to its mean.
    dx, dy = piece.form.centre
    x = piece.x + dx
    y = piece.y + dy
    corners = 0
    for side in (-1, 1):
        corners += int(board.is_solid(x + side, y - 1)) + int(board.is_solid(x + side, y + 1))
    return corners >= 3


def is_wedged(board: Board, piece: Piece) -> bool:
    """Return whether a piece has no room to move up, left or right."""
    form, x, y, step = piece.form, piece.x, piece.y, piece.shape.stride
    return not (
        board.fits(form, x, y + 1) or board.fits(form, x - step, y) or board.fits(form, x + step, y)
    )


def _lowest_with_cascade_block(board: Board, rows: list[int]) -> int:
    for y in rows:
        for cell in board.rows[y]:
            # One that is still hard survives this clear.
            if cell & (CASCADE_BLOCK | HARD_BLOCK) == CASCADE_BLOCK:
                return y
    return NO_ROW


def _clear_of(game: State, rows: list[int]) -> Clear:
    cells = [game.board.rows[y] for y in rows]
    return Clear(game.frame, rows, cells, _lines_in(game, rows), game.chain)


def _clear(game: State, clear: Clear) -> None:
    game.last_clear = clear
    _note_special_blocks(game, clear)
    if game.level_config.target_rows:
        _put_out_targets(game, clear)
    for y in clear.rows:
        game.board.clear_row(y)
    game.lines += clear.lines
    game.level_lines += clear.lines
    game.turn_cleared = True
    game.events |= events.CLEAR
    game.phase = "line-clear"
    game.timer = game.conditions.line_clear
    if not game.timer:
        collapse(game)


def _count(game: State, index: i64, amount: int) -> None:
    game.counts = counts.with_added(game.counts, index, amount)


def _note_special_blocks(game: State, clear: Clear) -> None:
    """Find the cascade block that a lock's clear sets off, and count the gems."""
    marks: i64 = 0
    for row in clear.cells:
        for cell in row:
            marks |= cell
    if marks & CASCADE_BLOCK and not clear.link:
        game.cascade_row = _lowest_with_cascade_block(game.board, clear.rows)
    if marks & GEM:
        _count(game, counts.GEMS, gems_in(clear.cells))
        game.events |= events.GEM


def _put_out_targets(game: State, clear: Clear) -> None:
    lit = game.level_config.target_rows & ~game.mission.targets_cleared
    for y in clear.rows:
        if lit >> y & 1:
            game.mission.targets_cleared |= 1 << y
            _count(game, counts.TARGETS, 1)
            game.events |= events.TARGET


def collapse(game: State) -> None:
    """The end of the line-clear delay: the rows above move down."""
    board = game.board
    assert game.last_clear is not None
    first_loose = game.cascade_row + 1
    for y in reversed(game.last_clear.rows):
        # A row in which a hard block survived stays where it is.
        if not board.masks[y]:
            board.remove_row(y)
            if y <= game.cascade_row:
                first_loose -= 1
    game.events |= events.COLLAPSE
    if game.cascade_row == NO_ROW:
        end_turn(game)
        return
    game.cascade_row = NO_ROW
    game.loose = [0] * first_loose + board.masks[first_loose:]
    game.phase = "cascade"
    if not game.chain:
        game.events |= events.CASCADE
        _count(game, counts.CASCADES, 1)


def cascade_frame(game: State) -> None:
    if _drop_loose_cells(game):
        return
    game.loose = []
    rows = game.board.full_rows()
    if not rows:
        end_turn(game)
        return
    game.chain += 1
    game.events |= events.CHAIN
    game.cascade_row = rows[0]
    reward_chain(game, _lines_in(game, rows))
    _clear(game, _clear_of(game, rows))


def _drop_loose_cells(game: State) -> bool:
    board = game.board
    # Copies of the game share the old list.
    loose = game.loose.copy()
    moved = False
    for y in range(1, board.ceiling):
        falling = loose[y] & (board.masks[y - 1] ^ FULL_MASK)
        if not falling:
            continue
        moved = True
        loose[y] ^= falling
        loose[y - 1] |= falling
        for x in range(WIDTH):
            if falling >> x & 1:
                board.put(x, y - 1, board.rows[y][x])
                board.put(x, y, 0)
    game.loose = loose
    return moved

"""Gimmicks that change the settled blocks."""

from fd.engine import events
from fd.engine.board import board_from_text
from fd.engine.cells import CASCADE_BLOCK, GREY, HARD_BLOCK, cell_from_symbol, make_cell
from fd.engine.gimmick import Gimmick
from fd.engine.shapes import WIDTH
from fd.engine.state import State
from fd.engine.stream import Stream, named_stream


def _dice(game: State, name: str, serial: int) -> Stream:
    return named_stream(game.seed, f"{name}/{game.level}/{serial}")


def _row_with_holes(dice: Stream, holes: int, frame: int) -> list[int]:
    columns = list(range(WIDTH))
    dice.shuffle(columns)
    return [0 if x in columns[:holes] else make_cell(GREY, frame) for x in range(WIDTH)]


class Rhythm:
    """Every so many turns or, if `pieces` is 0, every so many frames of the level."""

    def __init__(self, pieces: int, frames: int) -> None:
        self.pieces = pieces
        self.frames = frames


class Repeating(Gimmick):
    def __init__(self, rhythm: Rhythm) -> None:
        self.rhythm = rhythm

    def between_pieces(self, game: State) -> None:
        if self.rhythm.pieces:
            done = (game.level_pieces - 1) // self.rhythm.pieces
            due = game.level_pieces // self.rhythm.pieces
        else:
            done = max(0, game.last_turn_end - game.level_began) // self.rhythm.frames
            due = game.level_time // self.rhythm.frames
        # A piece can wait for hours at gravity 0. What is owed beyond a field's height lapses.
        for serial in range(done, min(due, done + game.board.height)):
            if game.ending is None:
                self.act(game, serial)

    def act(self, game: State, serial: int) -> None:
        """`serial` counts the times that it has fallen due in this level, from 0."""
        raise NotImplementedError


class Rise(Repeating):
    """Rows of `pattern` if there is one, else rows with `holes` if that is not 0, else copies."""

    def __init__(self, rhythm: Rhythm, count: int, holes: int, pattern: list[str]) -> None:
        super().__init__(rhythm)
        self.count = count
        self.holes = holes
        self.pattern = pattern

    def act(self, game: State, serial: int) -> None:
        for number in range(serial * self.count, (serial + 1) * self.count):
            if not game.board.push_up(self._row(game, number)):
                game.end("pushed-out")
                return
            game.events |= events.RISE

    def _row(self, game: State, number: int) -> list[int]:
        if self.pattern:
            text = self.pattern[number % len(self.pattern)]
            return [cell_from_symbol(symbol, game.frame) for symbol in text]
        if self.holes:
            return _row_with_holes(_dice(game, "rise", number), self.holes, game.frame)
        return [make_cell(GREY, game.frame) if cell else 0 for cell in game.board.rows[0]]


class Mirror(Repeating):
    def act(self, game: State, serial: int) -> None:
        for y in range(game.board.stack_height):
            game.board.set_row(y, game.board.rows[y][::-1])
        game.events |= events.STACK_CHANGED


class Scroll(Repeating):
    def __init__(self, rhythm: Rhythm, leftwards: bool) -> None:
        super().__init__(rhythm)
        self.cut = 1 if leftwards else WIDTH - 1

    def act(self, game: State, serial: int) -> None:
        for y in range(game.board.stack_height):
            row = game.board.rows[y]
            game.board.set_row(y, row[self.cut :] + row[: self.cut])
        game.events |= events.STACK_CHANGED


class Shotgun(Repeating):
    def __init__(self, rhythm: Rhythm, blocks: int) -> None:
        super().__init__(rhythm)
        self.blocks = blocks

    def act(self, game: State, serial: int) -> None:
        board = game.board
        places = [n for n in range(board.stack_height * WIDTH) if board.rows[n // WIDTH][n % WIDTH]]
        _dice(game, "shotgun", serial).shuffle(places)
        for place in places[: self.blocks]:
            board.put(place % WIDTH, place // WIDTH, 0)
        game.events |= events.STACK_CHANGED


class Negative(Repeating):
    def act(self, game: State, serial: int) -> None:
        grey = make_cell(GREY, game.frame)
        height = game.board.stack_height
        for y in range(height):
            game.board.set_row(y, [0 if cell else grey for cell in game.board.rows[y]])
        game.events |= events.STACK_CHANGED


class Dig(Gimmick):
    def __init__(self, rows: int, holes: int, mess: int, cascade_blocks: int) -> None:
        self.rows = rows
        self.holes = holes
        self.mess = mess
        self.cascade_blocks = cascade_blocks

    def level_begins(self, game: State) -> None:
        dice = _dice(game, "dig", 0)
        board = board_from_text([], game.config.height)
        row: list[int] = []
        for y in range(self.rows):
            if not row or dice.below(100) < self.mess:
                row = _row_with_holes(dice, self.holes, game.level_began)
            board.set_row(y, row)
        rows = list(range(self.rows))
        dice.shuffle(rows)
        for y in rows[: self.cascade_blocks]:
            columns = [x for x in range(WIDTH) if board.rows[y][x]]
            x = columns[dice.below(len(columns))]
            board.put(x, y, board.rows[y][x] | CASCADE_BLOCK)
        game.board = board


class Hard(Gimmick):
    def __init__(self, every_pieces: int) -> None:
        self.every_pieces = every_pieces

    def entering_marks(self, game: State) -> int:
        return 0 if (game.level_pieces + 1) % self.every_pieces else HARD_BLOCK

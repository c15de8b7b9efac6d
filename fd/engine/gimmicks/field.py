"""Gimmicks that change the settled blocks."""

from fd.engine import events
from fd.engine.board import board_from_text
from fd.engine.cells import CASCADE_BLOCK, GREY, cell_from_symbol, make_cell
from fd.engine.gimmick import ActingBehaviour
from fd.engine.playfield import Playfield
from fd.engine.shapes import WIDTH
from fd.engine.stream import Stream, named_stream


def _stream(field: Playfield, name: str, serial: int) -> Stream:
    return named_stream(field.seed, f"{name}/{field.level}/{serial}")


def _row_with_holes(stream: Stream, holes: int, frame: int) -> list[int]:
    columns = list(range(WIDTH))
    stream.shuffle(columns)
    return [0 if x in columns[:holes] else make_cell(GREY, frame) for x in range(WIDTH)]


class StackEffect:
    """One change to the stack."""

    def act(self, field: Playfield, serial: int, stream: Stream | None) -> bool:
        """Make the change, and return False if it pushed the stack out.

        `serial` counts the times that it has acted before. Its draws come from `stream` or, with
        None, from its own streams.
        """
        raise NotImplementedError

    def is_random(self) -> bool:
        """Return whether it draws. Making a stream takes longer than most effects do."""
        return False


class Repeating(ActingBehaviour):
    """Has an effect every so many turns or, if `pieces` is 0, every so many frames."""

    def __init__(self, effect: StackEffect, pieces: int, frames: int) -> None:
        self.effect = effect
        self.pieces = pieces
        self.frames = frames

    def between_pieces(self, field: Playfield) -> bool:
        if self.pieces:
            done = (field.level_pieces - 1) // self.pieces
            due = field.level_pieces // self.pieces
        else:
            done = field.level_time_before_turn // self.frames
            due = field.level_time // self.frames
        # A piece can wait for hours at gravity 0. What is owed beyond a field's height lapses.
        serial, end = done, min(due, done + field.board.height)
        while serial < end and self.effect.act(field, serial, None):
            serial += 1
        return serial >= end


class Rise(StackEffect):
    """Pushes up rows of `pattern` if there is one, else rows with `holes`, else copies."""

    def __init__(self, count: int, holes: int, pattern: list[str]) -> None:
        self.count = count
        self.holes = holes
        self.pattern = pattern

    def act(self, field: Playfield, serial: int, stream: Stream | None) -> bool:
        for number in range(serial * self.count, (serial + 1) * self.count):
            if not field.board.push_up(self._row(field, number, stream)):
                return False
            field.events |= events.RISE
        return True

    def is_random(self) -> bool:
        return self.holes > 0

    def _row(self, field: Playfield, number: int, stream: Stream | None) -> list[int]:
        if self.pattern:
            text = self.pattern[number % len(self.pattern)]
            return [cell_from_symbol(symbol, field.frame) for symbol in text]
        if self.holes:
            return _row_with_holes(
                stream or _stream(field, "rise", number), self.holes, field.frame
            )
        return [make_cell(GREY, field.frame) if cell else 0 for cell in field.board.rows[0]]


class Mirror(StackEffect):
    """Flips the stack left to right."""

    def act(self, field: Playfield, serial: int, stream: Stream | None) -> bool:
        for y in range(field.board.stack_height):
            field.board.set_row(y, field.board.rows[y][::-1])
        field.events |= events.STACK_CHANGED
        return True


class Scroll(StackEffect):
    """Moves the stack a column sideways, around the walls."""

    def __init__(self, leftwards: bool) -> None:
        self.cut = 1 if leftwards else WIDTH - 1

    def act(self, field: Playfield, serial: int, stream: Stream | None) -> bool:
        for y in range(field.board.stack_height):
            row = field.board.rows[y]
            field.board.set_row(y, row[self.cut :] + row[: self.cut])
        field.events |= events.STACK_CHANGED
        return True


class Shotgun(StackEffect):
    """Removes some blocks, drawn at random."""

    def __init__(self, blocks: int) -> None:
        self.blocks = blocks

    def is_random(self) -> bool:
        return True

    def act(self, field: Playfield, serial: int, stream: Stream | None) -> bool:
        board = field.board
        places = [n for n in range(board.stack_height * WIDTH) if board.rows[n // WIDTH][n % WIDTH]]
        (stream or _stream(field, "shotgun", serial)).shuffle(places)
        for place in places[: self.blocks]:
            board.put(place % WIDTH, place // WIDTH, 0)
        field.events |= events.STACK_CHANGED
        return True


class Negative(StackEffect):
    """Swaps blocks and holes, up to the top of the stack."""

    def act(self, field: Playfield, serial: int, stream: Stream | None) -> bool:
        grey = make_cell(GREY, field.frame)
        height = field.board.stack_height
        for y in range(height):
            field.board.set_row(y, [0 if cell else grey for cell in field.board.rows[y]])
        field.events |= events.STACK_CHANGED
        return True


class Pile(StackEffect):
    """Lays a pattern's rows on top of the stack."""

    def __init__(self, pattern: list[str]) -> None:
        self.pattern = pattern

    def act(self, field: Playfield, serial: int, stream: Stream | None) -> bool:
        y = field.board.stack_height
        for text in reversed(self.pattern):
            if y == field.board.height:
                return False
            field.board.set_row(y, [cell_from_symbol(symbol, field.frame) for symbol in text])
            field.events |= events.STACK_CHANGED
            y += 1
        return True


class Dig(ActingBehaviour):
    """Lays a field of grey rows with holes as the level begins."""

    def __init__(self, rows: int, holes: int, mess: int, cascade_blocks: int) -> None:
        self.rows = rows
        self.holes = holes
        self.mess = mess
        self.cascade_blocks = cascade_blocks

    def level_begins(self, field: Playfield) -> None:
        stream = _stream(field, "dig", 0)
        board = board_from_text([], field.board.height)
        row: list[int] = []
        for y in range(self.rows):
            if not row or stream.below(100) < self.mess:
                row = _row_with_holes(stream, self.holes, field.level_began)
            board.set_row(y, row)
        rows = list(range(self.rows))
        stream.shuffle(rows)
        for y in rows[: self.cascade_blocks]:
            columns = [x for x in range(WIDTH) if board.rows[y][x]]
            x = columns[stream.below(len(columns))]
            board.put(x, y, board.rows[y][x] | CASCADE_BLOCK)
        field.board = board

"""Gimmicks that change the settled blocks."""

from fd.engine import events
from fd.engine.cells import GREY, make_cell
from fd.engine.gimmick import Gimmick
from fd.engine.state import State


class Rise(Gimmick):
    def __init__(self, every_pieces: int) -> None:
        self.every_pieces = every_pieces

    def between_pieces(self, game: State) -> None:
        if game.level_pieces % self.every_pieces:
            return
        grey = make_cell(GREY, game.frame)
        if game.board.push_up([grey if cell else 0 for cell in game.board.rows[0]]):
            game.events |= events.RISE
        else:
            game.end("pushed-out")

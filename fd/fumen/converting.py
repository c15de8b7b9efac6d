"""Between fumen pages and our boards and replays. Each conversion says what it loses."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from fd.engine import events
from fd.engine.game import Game
from fd.engine.piece import Piece
from fd.engine.shapes import WIDTH
from fd.fumen.codec import encode
from fd.fumen.pages import CELLS, ROWS, SYMBOLS, Operation, Page, painted
from fd.fumen.quiz import Quiz
from fd.replay.playback import Playback
from schemas.problems import shorten

_LONGEST_NAME = 60
_TO_GREY = {
    r"\*": "cascade blocks become grey",
    "%": "hard blocks become grey",
    "@": "gems become grey",
    f"[^{SYMBOLS}*%]": "your own pieces become grey",
}


class Export:
    """A fumen's pages in the making, and what was lost in making them."""

    def __init__(self) -> None:
        self.pages: list[Page] = []
        self.losses: dict[str, None] = {}

    @property
    def text(self) -> str:
        """The pages as a fumen. Raises FileError if there are too many."""
        return encode(self.pages or [Page()])

    def add(self, rows: Sequence[str], piece: Piece | None = None, lock: bool = False) -> None:
        """Add a page of a board and a piece, and note what fumen cannot show of them."""
        cells = "".join(rows[-ROWS:])
        if "".join(rows[:-ROWS]).strip(".") or (piece and max(y for _, y in piece.cells) >= ROWS):
            self.losses[f"rows above the {ROWS}rd are cut off"] = None
        for pattern, loss in _TO_GREY.items():
            cells, count = re.subn(pattern, "X", cells)
            if count:
                self.losses[loss] = None
        page = Page((cells + "." * WIDTH).rjust(CELLS, "."), lock=lock)
        if piece is not None:
            if piece.dealt.cascade or piece.marks:
                self.losses["a piece's cascade or hard blocks are not marked"] = None
            if operation := Operation.covering(piece.kind, piece.cells):
                page = replace(page, piece=operation)
            else:
                self.losses["big pieces and your own are drawn into the field"] = None
                page = replace(
                    page,
                    field=painted(
                        page.field, piece.cells, piece.kind if piece.kind in SYMBOLS else "X"
                    ),
                )
        self.pages.append(page)


def export_board(rows: Sequence[str]) -> Export:
    """Return a one-page export of a diagram's rows."""
    export = Export()
    export.add(rows)
    return export


def export_frame(game: Game) -> Export:
    """Return a one-page export of a game's board and falling piece."""
    export = Export()
    export.add(game.board.text_rows(), game.piece)
    return export


def export_game(playback: Playback, first: int = 0, last: int | None = None) -> Export:
    """Return an export with one page for each piece that locks in a range of frames."""
    export = Export()
    export.losses["timing and buttons are left out"] = None
    for game in playback.frames(first, last):
        if game.events & events.LOCK and game.last_lock is not None:
            export.add(
                playback.at(game.frame - 1).board.text_rows(), game.last_lock.piece, lock=True
            )
    return export


def import_levels(pages: Sequence[Page]) -> tuple[list[dict[str, str]], list[str]]:
    """A level's data for each page, and what is lost. A quiz gives the level's sequence."""
    levels = []
    losses = dict.fromkeys(import_losses(pages))
    for page in pages:
        name, sequence = " ".join(page.comment.split()), ""
        quiz = Quiz.parse(page.comment.strip())
        if quiz and re.fullmatch("[IJLOSTZ]*", quiz.queue.upper()):
            name = name.partition(";")[2].strip()
            sequence = (quiz.hold + quiz.current + quiz.queue).upper()
            if quiz.hold:
                losses["a quiz's held piece is dealt first, as the hold starts empty"] = None
            if Quiz.parse(name):
                name = ""
                losses["a quiz that follows another is left out"] = None
        if len(name) > _LONGEST_NAME:
            losses["a long comment is cut short"] = None
        level = {"name": shorten(name, _LONGEST_NAME), "sequence": sequence}
        board = "".join(f"{row}\n" for row in page.board)
        levels.append({key: value for key, value in level.items() if value} | {"board": board})
    return levels, list(losses)


def import_losses(pages: Sequence[Page]) -> list[str]:
    """Return what is lost in making boards of these pages."""
    losses = {
        "a page's piece is left out": any(page.piece for page in pages),
        "the garbage row under the field is left out": any(
            page.field[-WIDTH:].strip(".") for page in pages
        ),
        "a full row needs a gap before it can be played": any(
            "." not in row for page in pages for row in page.board
        ),
    }
    return [loss for loss, applies in losses.items() if applies]


def describe_losses(losses: Iterable[str]) -> str:
    """Return a sentence that lists what a conversion loses, or says that nothing is lost."""
    listed = "; ".join(losses)
    return f"In the conversion, {listed}." if listed else "Nothing is lost in the conversion."

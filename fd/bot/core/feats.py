"""Finding what a level rewards, by making each kind of clear in the engine on a made-up board."""

from typing import Final

from fd.bot.core.aim import WantedRows
from fd.bot.core.weights import FOURS, SURVIVAL
from fd.engine.game import Game
from fd.engine.piece import Dealt, Piece
from fd.engine.probing import set_board, set_clear_streak, with_piece_entered, with_piece_locked
from fd.engine.shapes import TETROMINOES, VISIBLE_ROWS
from fd.search.outcomes import lost_try, met_goal

T_SPINS: Final = "t-spins"
DIGGING: Final = "digging"
_LOWEST_CEILING: Final = 3


class Feat:
    """A move that a level might reward, and the style that leads to it once in `pieces` pieces.

    `move` is a letter, its rotation, and its leftmost column. It rests on the floor, or on row `y`.
    """

    def __init__(
        self,
        style: str,
        pieces: float,
        board: str,
        move: tuple[str, int, int],
        y: int = 0,
        streak: int = 0,
        wanted_rows: WantedRows = "none",
    ) -> None:
        self.style = style
        self.pieces = pieces
        self.rows = board.split()
        self.move = move
        self.y = y
        self.streak = streak
        self.wanted_rows: WantedRows = wanted_rows

    def made_in(self, game: Game) -> Game:
        """Return a waiting game as it would be after this feat."""
        letter, rotation, column = self.move
        entered = with_piece_entered(game, 0)
        assert entered is not None
        set_board(entered, self.rows)
        set_clear_streak(entered, self.streak)
        shape = TETROMINOES[letter]
        piece = Piece(Dealt(shape, rotation, False), shape, entered.frame)
        piece.x = column - piece.form.left
        piece.y = piece.rest_y = self.y - piece.form.bottom
        piece.turned_last = self.style == T_SPINS
        return with_piece_locked(entered, piece, entered.frame + 1)


# The loose block on top keeps a clear from being an all clear.
_LID: Final = "LL........ "
_READY: Final = "LLLLLLLLL. "
_I_IN_WELL: Final = ("I", 1, 9)
_O_ON_FLOOR: Final = ("O", 0, 6)
_CHAIN: Final = "LLL....... *LLLLLLLL. .LLLLLLLLL L.LLLLLLLL LL.LLLLLLL"

NO_CLEAR: Final = Feat(SURVIVAL, 1.0, _LID, _O_ON_FLOOR)
SINGLE: Final = Feat(SURVIVAL, 2.5, _LID + _READY, _I_IN_WELL)
FEATS: Final = [
    NO_CLEAR,
    SINGLE,
    Feat(FOURS, 6.0, _LID + 2 * _READY, _I_IN_WELL),
    Feat(FOURS, 9.0, _LID + 3 * _READY, _I_IN_WELL),
    Feat(FOURS, 11.0, _LID + 4 * _READY, _I_IN_WELL),
    Feat(T_SPINS, 10.0, "LLLL...... LLL...LLL. LLLL.LLLLL", ("T", 0, 3)),
    Feat(T_SPINS, 14.0, "LLLL...... LLL...LLLL LLLL.LLLLL", ("T", 0, 3)),
    Feat("combos", 8.0, _LID + _READY, _I_IN_WELL, streak=1),
    Feat("combos", 16.0, _LID + _READY, _I_IN_WELL, streak=3),
    Feat("combos", 40.0, _LID + _READY, _I_IN_WELL, streak=9),
    Feat("all-clears", 40.0, "LLLLLL....", ("I", 0, 6)),
    Feat("chains", 50.0, _CHAIN, _I_IN_WELL, y=3, wanted_rows="cascade"),
    Feat(DIGGING, 20.0, _LID + "*LLLLLLLL.", _I_IN_WELL, wanted_rows="cascade"),
    Feat(DIGGING, 4.0, _LID + "@LLLLLLLL.", _I_IN_WELL, wanted_rows="gems"),
    Feat(DIGGING, 4.0, _LID + "XXXXXXXXX.", _I_IN_WELL, wanted_rows="grey"),
]


def highest_safe_stack(game: Game) -> int:
    """Return the height above which a trigger loses the level; the field's, if there is none."""
    for height in range(_LOWEST_CEILING, VISIBLE_ROWS):
        after = Feat(SURVIVAL, 1.0, "....L..... " * height, _O_ON_FLOOR).made_in(game)
        if lost_try(game, after) and not met_goal(game, after):
            # A loss with so low a stack has some other cause.
            return height - 1 if height > _LOWEST_CEILING else VISIBLE_ROWS
    return VISIBLE_ROWS

"""The values that a game keeps, by the names that expressions and goals know them by."""

import keyword
from typing import Final, Literal

CountName = Literal[
    "lines", "pieces", "time", "score", "cascades", "singles", "doubles", "triples", "fours",
    "t_spins", "all_clears", "gems", "targets", "best_combo", "best_chain",
]  # fmt: skip
GameValueName = Literal[
    "total_lines", "total_pieces", "total_score", "total_time", "level", "lives", "grade",
    "height", "holes", "blocks", "gems_left", "gauge", "combo", "tries", "grey_rows",
]  # fmt: skip
TurnValueName = Literal[
    "clear_size", "clear_row", "t_spin", "all_clear", "chain", "down_frames", "piece",
    "piece_x", "piece_y", "clear_gems", "clear_grey", "spin", "used_hold",
]  # fmt: skip
FunctionName = Literal["min", "max", "random", "height_at", "block_at"]

COUNTS: Final[dict[CountName, str]] = {
    "lines": "Rows cleared in the level.",
    "pieces": "Pieces locked in the level.",
    "time": "The level's clock, in frames.",
    "score": "Points earned in the level.",
    "cascades": "Cascades set off. A chain counts once.",
    "singles": "Locks whose own clear counted one line.",
    "doubles": "Locks whose own clear counted two lines.",
    "triples": "Locks whose own clear counted three lines.",
    "fours": "Locks whose own clear counted four lines or more.",
    "t_spins": "T-spins that cleared a row.",
    "all_clears": "Turns that cleared a row and ended on an empty field.",
    "gems": "Gems in rows that a lock or a cascade cleared.",
    "targets": "Target rows cleared.",
    "best_combo": "The highest combo at the end of any turn of the level.",
    "best_chain": "The longest chain of any turn of the level.",
}
GAME_VALUES: Final[dict[GameValueName, str]] = {
    "total_lines": "Rows cleared in the game.",
    "total_pieces": "Pieces locked in the game.",
    "total_score": "The game's score.",
    "total_time": "The game's clock, in frames. It starts as Ready ends.",
    "level": "The level's number.",
    "lives": "The lives left, this one included; 99 if they are unlimited.",
    "grade": "How far up the grades the player is; 0 for none.",
    "height": "The height of the stack.",
    "holes": "Empty cells with a block somewhere above them.",
    "blocks": "Blocks in the field.",
    "gems_left": "Gems in the field.",
    "gauge": "The cascade gauge.",
    "combo": "Consecutive locks that cleared a row, less one.",
    "tries": "Which try at the level this is, from 1.",
    "grey_rows": "Rows that hold a grey block.",
}
TURN_VALUES: Final[dict[TurnValueName, str]] = {
    "clear_size": "The lines of the lock's own clear.",
    "clear_row": "The lowest y among the rows of that clear, or -1.",
    "t_spin": "1 for a T-spin, also one that cleared nothing.",
    "all_clear": "1 if the turn cleared a row and ended on an empty field.",
    "chain": "The links of the turn's cascade.",
    "down_frames": "The frames from spawn to lock on which Down was held.",
    "piece": "The piece's letter, for piece == 'T' and piece != 'T'.",
    "piece_x": "The x of the leftmost cell that the piece locked on, or -1.",
    "piece_y": "The y of the lowest cell that the piece locked on, or -1.",
    "clear_gems": "The gems in the rows of the lock's own clear.",
    "clear_grey": "How many of those rows held a grey block.",
    "spin": "1 if any piece locked after a turn, with no room left, right or above.",
    "used_hold": "1 if Hold was used in the turn.",
}
VALUES: Final[dict[str, str]] = {
    name: text for table in (COUNTS, GAME_VALUES, TURN_VALUES) for name, text in table.items()
}
# How each is called, and what it gives.
FUNCTIONS: Final[dict[FunctionName, tuple[str, str]]] = {
    "min": ("min(a, b, ...)", "The least of them."),
    "max": ("max(a, b, ...)", "The greatest of them."),
    "random": ("random(n)", "A whole number from 0 to n - 1, drawn by the seed; 0 if n < 1."),
    "height_at": ("height_at(x)", "The height of a column; 0 outside the field."),
    "block_at": ("block_at(x, y)", "1 if that cell holds a block; 0 outside the field."),
}
TIMES: Final = frozenset({"time", "total_time"})

# What `add` can change besides a counter.
ADDABLE: Final = ("score", "lives", "time_limit", "deadline")
# A counter may have one of these names, and then hides the value. So may it any name to come.
_SHADOWABLE: Final = frozenset(
    {"tries", "grey_rows", "piece_x", "piece_y", "clear_gems", "clear_grey", "spin", "used_hold"}
)
RESERVED: Final = (
    frozenset({*VALUES, *ADDABLE, "min", "max", *map(str.lower, keyword.kwlist)}) - _SHADOWABLE
)

"""An expression as data: a tree of nodes, whose names have been looked up already."""

from typing import Final, Literal, get_args

from fd.engine.counts import TallyName
from fd.engine.integers import i64

# Every operation's result, and every counter, stays within this of 0.
LIMIT: Final = 2_000_000_000

CountName = Literal["lines", "pieces", "time", "score"] | TallyName
GameValueName = Literal[
    "total_lines", "total_pieces", "total_score", "total_time", "level", "lives", "grade",
    "height", "holes", "blocks", "gems_left", "gauge", "combo", "tries", "grey_rows",
]  # fmt: skip
TurnValueName = Literal[
    "clear_size", "clear_row", "t_spin", "all_clear", "chain", "down_frames", "piece",
    "piece_x", "piece_y", "clear_gems", "clear_grey", "spin", "used_hold",
]  # fmt: skip

# A node's operation. They are numbers so that the compiled engine can switch on them.
NUMBER: Final = 0
COUNTER: Final = 1
TALLY: Final = 2
LINES: Final = 3
PIECES: Final = 4
TIME: Final = 5
SCORE: Final = 6
GAME_VALUE: Final = 7
TURN_VALUE: Final = 8
WITHIN: Final = 9
OUTSIDE: Final = 10
EQUAL: Final = 11
UNEQUAL: Final = 12
LESS: Final = 13
AT_MOST: Final = 14
GREATER: Final = 15
AT_LEAST: Final = 16
AND: Final = 17
OR: Final = 18
NOT: Final = 19
IF: Final = 20
RANDOM: Final = 21
HEIGHT_AT: Final = 22
BLOCK_AT: Final = 23
ADD: Final = 24
SUBTRACT: Final = 25
MULTIPLY: Final = 26
DIVIDE: Final = 27
REMAINDER: Final = 28
MIN: Final = 29
MAX: Final = 30

_UNBOUNDED: Final = 1 << 62
_OWN_FIELDS: Final = {"lines": LINES, "pieces": PIECES, "time": TIME, "score": SCORE}


class Node:
    """An operation and its operands. `number` is a constant, or the index of a counter or count.

    In a chain such as a < b < c, `third` is the next comparison, which has only a `second`.
    `WITHIN` and `OUTSIDE` test `first` against the range from `number` to `most`.
    """

    def __init__(
        self,
        operation: i64,
        first: "Node | None" = None,
        second: "Node | None" = None,
        third: "Node | None" = None,
    ) -> None:
        self.operation = operation
        self.first = first
        self.second = second
        self.third = third
        self.number: i64 = 0
        self.most: i64 = 0
        self.game_value: GameValueName = "level"
        self.turn_value: TurnValueName = "chain"


def nodes_in(node: Node | None) -> list[Node]:
    """Return an expression's node and all that are under it; none for no expression."""
    if node is None:
        return []
    return [node, *nodes_in(node.first), *nodes_in(node.second), *nodes_in(node.third)]


def number_node(number: int) -> Node:
    """Return a constant."""
    node = Node(NUMBER)
    node.number = number
    return node


def comparison_node(operation: int, first: Node, number: int) -> Node:
    """Return a comparison with a constant as a test of a range, which is quicker to work out."""
    node = Node(OUTSIDE if operation in (UNEQUAL, LESS, GREATER) else WITHIN, first)
    node.number = -_UNBOUNDED if operation in (AT_MOST, GREATER) else number
    node.most = _UNBOUNDED if operation in (AT_LEAST, LESS) else number
    return node


def counter_node(index: int) -> Node:
    """Return a node that reads the course's counter with this index."""
    node = Node(COUNTER)
    node.number = index
    return node


def count_node(name: CountName) -> Node:
    """Return a node that reads one of the level's counts."""
    if name in _OWN_FIELDS:
        return Node(_OWN_FIELDS[name])
    node = Node(TALLY)
    node.number = get_args(TallyName).index(name)
    return node


def game_value_node(name: GameValueName) -> Node:
    """Return a node that reads a value of the game."""
    node = Node(GAME_VALUE)
    node.game_value = name
    return node


def turn_value_node(name: TurnValueName) -> Node:
    """Return a node that reads a value of the turn that has just ended."""
    node = Node(TURN_VALUE)
    node.turn_value = name
    return node


def within_limit(number: i64) -> i64:
    """Return the nearest number that an operation can give."""
    # As a plain constant, it is too large for the compiler to compare without making an object.
    limit: i64 = LIMIT
    if number > limit:
        return limit
    return -limit if number < -limit else number

"""Working out an expression on a game."""

from fd.engine import expressions as op
from fd.engine.expressions import Node, within_limit
from fd.engine.integers import i64
from fd.engine.state import State
from fd.engine.stream import named_stream
from fd.engine.values import game_value, turn_value


def evaluate(game: State, node: Node | None) -> i64:
    """Return an expression's value. `random` counts as a draw, so look only at a game's copy."""
    assert node is not None
    operation = node.operation
    if operation == op.NUMBER:
        return node.number
    if operation >= op.EQUAL:
        return _operate(game, node, evaluate(game, node.first))
    if operation >= op.WITHIN:
        value = evaluate(game, node.first)
        return 1 if (node.number <= value <= node.most) == (operation == op.WITHIN) else 0
    if operation == op.COUNTER:
        return game.mission.counters[node.number]
    if operation == op.TURN_VALUE:
        return turn_value(game, node.turn_value)
    if operation == op.GAME_VALUE:
        return game_value(game, node.game_value)
    if operation == op.LINES:
        return game.level_lines
    if operation == op.TALLY:
        return game.counts[node.number]
    if operation == op.PIECES:
        return game.level_pieces
    return game.level_time if operation == op.TIME else game.score - game.score_before_level


def _operate(game: State, node: Node, first: i64) -> i64:
    operation = node.operation
    if operation <= op.AT_LEAST:
        return 1 if _compare(game, node, first) else 0
    if operation == op.AND:
        return 1 if first and evaluate(game, node.second) else 0
    if operation == op.OR:
        return 1 if first or evaluate(game, node.second) else 0
    if operation == op.NOT:
        return 0 if first else 1
    if operation == op.IF:
        return within_limit(evaluate(game, node.second if first else node.third))
    if operation == op.RANDOM:
        return _draw(game, first)
    if operation == op.HEIGHT_AT:
        return game.board.column_height(first)
    second = evaluate(game, node.second)
    if operation == op.BLOCK_AT:
        return (
            1 if game.board.is_inside(first, second) and game.board.is_solid(first, second) else 0
        )
    return within_limit(_calculate(operation, first, second))


def values_of(game: State, names: dict[str, Node]) -> dict[str, int]:
    """Return the present value of each of some names."""
    return {name: evaluate(game, node) for name, node in names.items()}


def _compare(game: State, node: Node, left: i64) -> bool:
    right, operation = evaluate(game, node.second), node.operation
    if left < right:
        holds = operation in (op.LESS, op.AT_MOST, op.UNEQUAL)
    elif left > right:
        holds = operation in (op.GREATER, op.AT_LEAST, op.UNEQUAL)
    else:
        holds = operation in (op.EQUAL, op.AT_MOST, op.AT_LEAST)
    following = node.third
    return holds and (following is None or _compare(game, following, right))


def _calculate(operation: i64, first: i64, second: i64) -> i64:
    if operation == op.ADD:
        return first + second
    if operation == op.SUBTRACT:
        return first - second
    if operation == op.MULTIPLY:
        # A score can be past the limit. The product would be too, and might not fit in 64 bits.
        return within_limit(first) * within_limit(second)
    if operation == op.DIVIDE:
        return first // second if second else 0
    if operation == op.REMAINDER:
        return first % second if second else 0
    return first if (first < second) == (operation == op.MIN) else second


def _draw(game: State, limit: i64) -> i64:
    if limit < 1:
        return 0
    game.mission.draws += 1
    stream = named_stream(game.seed, f"random/{game.level}/{game.mission.draws}")
    return stream.below(within_limit(limit))

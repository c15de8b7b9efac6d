"""An expression's tree, by recursive descent. Precedence is Python's.

Python's own `ast` does not know times, and its errors cannot point into full-width text.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeVar

from schemas import limits
from schemas.expressions.names import FUNCTIONS, FunctionName
from schemas.expressions.tokens import ExpressionError, Token, tokenize
from schemas.fields.spelling import either, nearest, shown

Comparison = Literal["==", "!=", "<", "<=", ">", ">="]
Operator = Literal["+", "-", "*", "//", "%", "and", "or", "not", "negate", "if"] | FunctionName
_COMPARISONS: tuple[Comparison, ...] = ("==", "!=", "<", "<=", ">", ">=")
_ARGUMENTS = {"random": 1, "height_at": 1, "block_at": 2}
_LETTER_USE = "a letter can only be compared with the piece, as in piece == 'T' or piece != 'T'"
_Sign = TypeVar("_Sign", bound=str)


@dataclass(frozen=True)
class Number:
    """A whole number. A time is its frames."""

    value: int


@dataclass(frozen=True)
class Name:
    """A value or a counter, and its index in the text."""

    name: str
    index: int


@dataclass(frozen=True)
class Letter:
    """A piece's letter, and its index in the text."""

    letter: str
    index: int


@dataclass(frozen=True)
class Operation:
    """An operator or a function. The operands of "if" are the condition and its two results."""

    operator: Operator
    operands: tuple["Node", ...]


@dataclass(frozen=True)
class Chain:
    """One comparison or more: `signs[i]` stands between `operands[i]` and the next."""

    signs: tuple[Comparison, ...]
    operands: tuple["Node", ...]


Node = Number | Name | Letter | Operation | Chain


@lru_cache(maxsize=4096)
def parse_expression(text: str) -> Node:
    """Return an expression's tree. Its names are not looked up. Raises ExpressionError."""
    tree = _Parser(tokenize(text)).whole()
    _check_letters(tree)
    return tree


def walk(tree: Node) -> Iterator[Node]:
    """Yield every node of a tree, parents first."""
    waiting = [tree]
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, Operation | Chain):
            waiting += reversed(node.operands)


def _is_piece(node: Node) -> bool:
    return isinstance(node, Name) and node.name == "piece"


def _check_letters(tree: Node) -> None:
    allowed: set[Node] = set()
    for node in walk(tree):
        if isinstance(node, Chain) and node.signs in (("==",), ("!=",)):
            one, other = node.operands
            if _is_piece(other):
                one, other = other, one
            if _is_piece(one) and isinstance(other, Letter):
                allowed |= {one, other}
        elif isinstance(node, Letter) and node not in allowed:
            raise ExpressionError(_LETTER_USE, node.index)
        elif isinstance(node, Name) and _is_piece(node) and node not in allowed:
            cause = "the piece is a letter; use it as in piece == 'T', or did you mean \"pieces\"?"
            raise ExpressionError(cause, node.index)


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.at = 0
        self.depth = 0

    @property
    def next(self) -> Token:
        return self.tokens[self.at]

    def take(self, *signs: _Sign) -> _Sign | None:
        """Pass the next token and return it, if it is one of these signs or keywords."""
        for sign in signs:
            if (self.next.kind, self.next.text) == ("sign", sign):
                self.at += 1
                return sign
        return None

    def missing(self, what: str) -> ExpressionError:
        token = self.next
        place = "at the end" if token.kind == "end" else f"before {shown(token.text)}"
        return ExpressionError(f"{what} is missing {place}", token.start)

    def nested(self, rule: Callable[[], Node]) -> Node:
        if self.depth == limits.NESTING:
            cause = f"it is nested deeper than the limit of {limits.NESTING}"
            raise ExpressionError(cause, self.next.start)
        self.depth += 1
        node = rule()
        self.depth -= 1
        return node

    def whole(self) -> Node:
        tree = self.conditional()
        if self.next.text == ")":
            raise ExpressionError('this ")" closes no bracket', self.next.start)
        if self.next.text == ",":
            raise ExpressionError('a comma belongs in a function; use "and"', self.next.start)
        if self.next.kind != "end":
            raise self.missing('an operator, such as "+", ">=" or "and",')
        return tree

    def conditional(self) -> Node:
        result = self.disjunction()
        if not self.take("if"):
            return result
        condition = self.disjunction()
        if not self.take("else"):
            raise self.missing('"else"')
        return Operation("if", (condition, result, self.nested(self.conditional)))

    def left_to_right(self, operand: Callable[[], Node], *operators: Operator) -> Node:
        node = operand()
        while operator := self.take(*operators):
            node = Operation(operator, (node, operand()))
        return node

    def disjunction(self) -> Node:
        return self.left_to_right(self.conjunction, "or")

    def conjunction(self) -> Node:
        return self.left_to_right(self.negation, "and")

    def negation(self) -> Node:
        if self.take("not"):
            return Operation("not", (self.nested(self.negation),))
        return self.comparison()

    def comparison(self) -> Node:
        signs, operands = [], [self.sum()]
        while sign := self.take(*_COMPARISONS):
            signs.append(sign)
            operands.append(self.sum())
        return Chain(tuple(signs), tuple(operands)) if signs else operands[0]

    def sum(self) -> Node:
        return self.left_to_right(self.product, "+", "-")

    def product(self) -> Node:
        return self.left_to_right(self.signed, "*", "//", "%")

    def signed(self) -> Node:
        if self.take("-"):
            return Operation("negate", (self.nested(self.signed),))
        return self.nested(self.signed) if self.take("+") else self.atom()

    def atom(self) -> Node:
        if self.take("("):
            node = self.nested(self.conditional)
            self.close()
            return node
        token = self.next
        if token.kind in ("sign", "end"):
            raise self.missing("a name or a number")
        self.at += 1
        if token.kind == "letter":
            return Letter(token.text, token.start)
        if token.kind == "name":
            return self.call(token) if self.take("(") else Name(token.text, token.start)
        return Number(token.number)

    def close(self) -> None:
        if not self.take(")"):
            raise self.missing('a closing ")"')

    def call(self, token: Token) -> Node:
        function = next((name for name in FUNCTIONS if name == token.text), None)
        if function is None:
            guess = nearest(token.text, FUNCTIONS)
            advice = f'did you mean "{guess}"?' if guess else f"use {either(FUNCTIONS)}"
            raise ExpressionError(f"{shown(token.text)} is not a function; {advice}", token.start)
        arguments = [self.nested(self.conditional)]
        while self.take(","):
            arguments.append(self.nested(self.conditional))
        self.close()
        if len(arguments) != _ARGUMENTS.get(function, len(arguments)):
            raise ExpressionError(f"use it as {FUNCTIONS[function][0]}", token.start)
        return Operation(function, tuple(arguments))

"""The names in an expression or a message: finding, checking and replacing them."""

import re
from collections.abc import Collection, Mapping

from schemas.expressions.names import FUNCTIONS, VALUES
from schemas.expressions.parser import Letter, Name, parse_expression, walk
from schemas.expressions.tokens import ExpressionError, tokenize
from schemas.fields.spelling import as_key, nearest, shown

_PLACEHOLDER = re.compile(r"[{｛]\s*(\w+)\s*[}｝]")


def names_in(expression: int | str) -> list[Name]:
    """Return each use of a value or a counter, in the order of the text."""
    names = [node for node in walk(parse_expression(str(expression))) if isinstance(node, Name)]
    return sorted(names, key=lambda name: name.index)


def unknown_name(name: str, counters: Collection[str]) -> str:
    """Say why a name is neither a value nor one of these counters; "" if it is one."""
    if name in VALUES or name in counters:
        return ""
    for function, (usage, _) in FUNCTIONS.items():
        if name == function:
            return f'"{name}" is a function; use it as {usage}'
    if name in ("true", "false"):
        return f'"{name}" is not known; use 1 for true and 0 for false'
    guess = nearest(name, [*counters, *VALUES])
    advice = f'did you mean "{guess}"?' if guess else "add a counter of that name"
    return f"{shown(name)} is not a value or a counter; {advice}"


def check_expression(expression: int | str, counters: Collection[str], letters: str) -> None:
    """Raise ExpressionError unless it is valid in a course with these counters and pieces."""
    for node in walk(parse_expression(str(expression))):
        if isinstance(node, Name) and (cause := unknown_name(node.name, counters)):
            raise ExpressionError(cause, node.index)
        if isinstance(node, Letter) and node.letter not in letters:
            cause = f'there is no piece "{node.letter}"; use one of {letters}'
            raise ExpressionError(cause, node.index)


def with_names_replaced(expression: str, replacements: Mapping[str, str]) -> str:
    """Return the text with other words in place of some names, and all else as it was typed."""
    ends = {token.start: token.end for token in tokenize(expression)}
    for name in reversed(names_in(expression)):
        if name.name in replacements:
            before, after = expression[: name.index], expression[ends[name.index] :]
            expression = before + replacements[name.name] + after
    return expression


def placeholders_in(message: str) -> list[str]:
    """Return the names that a message has in braces, as in "{lives} left"."""
    return [as_key(name) for name in _PLACEHOLDER.findall(message)]


def with_placeholders_replaced(message: str, replacements: Mapping[str, str]) -> str:
    """Return a message with other text in place of some placeholders, braces and all."""
    return _PLACEHOLDER.sub(lambda found: replacements.get(as_key(found[1]), found[0]), message)

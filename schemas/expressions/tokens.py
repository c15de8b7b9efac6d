"""An expression's text as tokens, each with its place in the text as it was typed."""

import re
from dataclasses import dataclass
from typing import Literal

from schemas import limits
from schemas.fields.spelling import plain, shown
from schemas.fields.values import Frames

KEYWORDS = ("and", "or", "not", "if", "else")
_TOKEN = re.compile(
    r"""(?P<time>\d+(?::\d+)+(?:\.\d+)?(?![\w.])
            |(?:\d+\.?\d*|\.\d+)\ ?(?:ms|s|secs?|seconds?|minutes?|mins?)(?![\w.]))
        |(?P<number>[\d.][\w.]*)
        |(?P<name>[a-z_]\w*)
        |(?P<letter>'[a-z]'|"[a-z]")
        |(?P<sign>\*\*|&&|\|\||<>|<<|>>|=[<>]|//|[=!<>]=|\S)""",
    re.VERBOSE | re.ASCII,
)
_SIGNS = {"+", "-", "*", "//", "%", "(", ")", ",", "==", "!=", "<", "<=", ">", ">="}
_TYPED_AS = {"=": "==", "/": "//", "≠": "!=", "≤": "<=", "≥": ">=", "×": "*", "÷": "//"}
_QUOTES = str.maketrans("‘’“”", "''\"\"")
_INSTEAD = {
    "&&": "and",
    "&": "and",
    "||": "or",
    "|": "or",
    "!": "not",
    "<>": "!=",
    "=>": ">=",
    "=<": "<=",
}


class ExpressionError(ValueError):
    """What is wrong with an expression, and at which index of its text."""

    def __init__(self, cause: str, index: int) -> None:
        super().__init__(f"at character {index + 1}, {cause}")
        self.cause = cause
        self.index = index


@dataclass(frozen=True)
class Token:
    """A word, number or sign in its usual spelling. A time's `number` is in frames."""

    kind: Literal["number", "time", "name", "letter", "sign", "end"]
    text: str
    start: int
    end: int
    number: int = 0


def tokenize(typed: str) -> list[Token]:
    """Return an expression's tokens, and an "end" after them. Raises ExpressionError."""
    if len(typed) > limits.EXPRESSION:
        raise ExpressionError(f"the limit of {limits.EXPRESSION} is passed", limits.EXPRESSION)
    text = "".join(map(_usual_character, typed))
    tokens = [_token(found) for found in _TOKEN.finditer(text)]
    return [*tokens, Token("end", "", len(typed), len(typed))]


def _usual_character(character: str) -> str:
    """One character for one, so that places stay as typed."""
    if character.isspace():
        return " "
    # A superscript or a fraction sign would otherwise pass for digits.
    if character.isnumeric() and not character.isdecimal():
        return character
    usual = (plain(character) or " ").lower().translate(_QUOTES)
    return usual if len(usual) == 1 else character


def _token(found: re.Match[str]) -> Token:
    text, (start, end) = found[0], found.span()
    if found["time"]:
        try:
            return Token("time", text, start, end, Frames(0, limits.WHOLE).read(text))
        except ValueError:
            cause = f'{shown(text)} is not a time; use one like "30s", "2min" or "7:00"'
            raise ExpressionError(cause, start) from None
    if found["number"]:
        return Token("number", text, start, end, _whole_number(text, start))
    if found["letter"]:
        return Token("letter", text[1].upper(), start, end)
    if found["name"]:
        return Token("sign" if text in KEYWORDS else "name", text, start, end)
    sign = _TYPED_AS.get(text, text)
    if sign in _SIGNS:
        return Token("sign", sign, start, end)
    if sign in _INSTEAD:
        raise ExpressionError(f'{shown(text)} is not known; use "{_INSTEAD[sign]}"', start)
    if sign in ("'", '"'):
        raise ExpressionError("quotes hold one piece's letter, as in piece == 'T'", start)
    raise ExpressionError(f"{shown(text)} has no meaning in an expression", start)


def _whole_number(text: str, start: int) -> int:
    # A leading zero is refused, since min(a, 1,000) would else be read as min(a, 1, 0).
    if not re.fullmatch(r"0|[1-9][0-9]*", text):
        cause = f'{shown(text)} is not a whole number or a time; use one like "1000" or "1.5s"'
        raise ExpressionError(cause, start)
    if int(text) > limits.WHOLE:
        raise ExpressionError(f"{shown(text)} is over the limit of {limits.WHOLE:,}", start)
    return int(text)

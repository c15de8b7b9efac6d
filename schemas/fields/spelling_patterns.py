"""The ways of typing a word or a number, as the patterns of a JSON Schema.

Those are JavaScript's patterns, which have no flag for ignoring case.
"""

from collections.abc import Iterable
from typing import Any

_TO_FULL_WIDTH = 0xFEE0
_DIGIT = "0-9\uff10-\uff19"
_FRACTIONS = "\u00bc-\u00be\u2150-\u215e"
# With any marks for decimals and thousands.
NUMBER = rf"\+?[.,]?[{_DIGIT}][{_DIGIT}.,_ \uff0c\uff0e]*"
RATIO = rf"({NUMBER}(\s*[/\uff0f]\s*{NUMBER})?|[{_FRACTIONS}])"
CLOCK = rf"([{_DIGIT}]+[:\uff1a]){{1,2}}{NUMBER}"


def any_word(words: Iterable[str]) -> str:
    """One of the words: in any case or width, and with "-", "_" or a space between its parts."""
    return "(" + "|".join("".join(map(_any_form, word)) for word in words) + ")"


def _any_form(character: str) -> str:
    if character == "-":
        return r"[-_\s\uff0d\uff3f]"
    cases = dict.fromkeys(character.lower() + character.upper())
    wide = [chr(ord(case) + _TO_FULL_WIDTH) for case in cases]
    return "[" + "".join([*cases, *wide]) + "]"


def text_like(pattern: str) -> dict[str, Any]:
    """The schema of a text that matches a pattern, apart from space around it."""
    return {"type": "string", "pattern": rf"^\s*({pattern})\s*$"}

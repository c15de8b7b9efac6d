"""The one meaning of the many ways in which people type a word or a number."""

import difflib
import re
import string
import unicodedata
from collections.abc import Iterable
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from numbers import Integral

from schemas.problems import printable, shorten

_LOOKALIKES = str.maketrans(
    {"\u2044": "/", "\u2215": "/", "\u2212": "-", "\u2010": "-", "\u2013": "-", "\u200b": None}
)
_CAPITALS = str.maketrans(string.ascii_lowercase, string.ascii_uppercase)
_DECIMAL = re.compile(r"[+-]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[+-]?[0-9]+)?")
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}(?:[,_ ][0-9]{3})+")
_RUNS_INTO_DIGIT = re.compile(r"(?<=\d)[\u00b2-\u00be\u2070-\u209f\u2150-\u215f\u2460-\u24ff]")
_MOST_DIGITS = 40


def plain(text: str) -> str:
    """Full-width and look-alike characters as ASCII, without the space around them."""
    if text.isascii():
        return text.strip()
    # Else "1½" would become "11/2", and "10²" "102".
    text = _RUNS_INTO_DIGIT.sub("?", text)
    return unicodedata.normalize("NFKC", text).translate(_LOOKALIKES).strip()


def capitals(text: str) -> str:
    """Return the text with ASCII letters in capitals. `upper` would turn "ß" into two S pieces."""
    return plain(text).translate(_CAPITALS)


def as_key(text: str) -> str:
    """Return a typed word as a key is spelled: "Line Clear" is "line_clear"."""
    return plain(text).lower().replace("-", "_").replace(" ", "_")


def as_choice(text: str) -> str:
    """Return a typed word as a choice is spelled: "No Hold" is "no-hold"."""
    return as_key(text).replace("_", "-")


def as_number(raw: object, *, grouped: bool = False) -> Fraction | None:
    """The exact value of a number or of its text; None for anything else, or an absurd size.

    A comma is a decimal point, unless `grouped` and it stands between thousands.
    """
    if isinstance(raw, bool):
        return None
    if isinstance(raw, int | Fraction):
        return Fraction(raw)
    if isinstance(raw, Integral):  # Such as numpy's integers.
        return Fraction(int(raw))
    if not isinstance(raw, str | float | Decimal):
        return None
    text = plain(str(raw)).lower()
    if grouped and _GROUPED.fullmatch(text):
        text = re.sub("[,_ ]", "", text)
    if len(text) > 2 * _MOST_DIGITS or not _DECIMAL.fullmatch(text):
        return None
    try:
        number = Decimal(text.replace(",", "."))
    except InvalidOperation:
        return None
    return Fraction(number) if abs(number.adjusted()) <= _MOST_DIGITS else None


def shown(raw: object) -> str:
    """A value as its file would spell it, cut short for a message."""
    if isinstance(raw, bool):
        return "true" if raw else "false"
    if isinstance(raw, str):
        return f'"{printable(shorten(raw))}"'
    if isinstance(raw, dict):
        return "a table"
    if isinstance(raw, list | tuple):
        return "a list"
    if isinstance(raw, int) and abs(raw) > 10**_MOST_DIGITS:
        return "a number that long"
    if isinstance(raw, Decimal) and not raw.is_finite():
        return str(float(raw))
    return "null" if raw is None else shorten(str(raw))


def either(options: Iterable[str]) -> str:
    """Join options for a message: "a, b or c"."""
    *others, last = options
    return f"{', '.join(others)} or {last}" if others else last


def nearest(word: str, known: Iterable[str]) -> str | None:
    """Return the known word that a misspelt one most resembles, or None if none is close."""
    matches = difflib.get_close_matches(word[:100], list(known), n=1, cutoff=0.55)
    return matches[0] if matches else None

"""Queue patterns in solution-finder's notation, such as `T,[SZ]p2,*`."""

import itertools
import math
import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from schemas.fields.diagrams import PIECE_LETTERS
from schemas.fields.spelling import capitals, shown
from schemas.problems import counted

MOST_QUEUES: Final = 250_000
LONGEST_QUEUE: Final = 100

_COMMENT = re.compile(r"#[^\n]*")
# P can be the letter of an own piece, so it takes a count only where a digit follows.
_COUNT = re.compile(r"P([0-9]+)|!")
# What a Japanese keyboard gives for these keys, and the line break of a pattern file.
_TYPED_AS = str.maketrans("、「」\n", ",[];")


class PatternError(ValueError):
    """A pattern cannot be used. `place` counts its characters from 1, and is None for the whole."""

    def __init__(self, cause: str, place: int | None = None) -> None:
        super().__init__(cause, place)
        self.cause = cause
        self.place = place

    def __str__(self) -> str:
        return self.cause if self.place is None else f"character {self.place}: {self.cause}"


class _Draw(NamedTuple):
    """`size` different pieces from a bag, in every order."""

    bag: str
    size: int


def queues_of(pattern: str, letters: str, length: int | None = None) -> list[str]:
    """Return the different queues of a pattern, each cut to `length`. Raises PatternError.

    `letters` are those of the pieces that the course has.
    """
    parts = dict.fromkeys(_cut(draws, length) for draws in _Reader(pattern, letters).parts())
    if not parts:
        raise PatternError('the pattern is empty; try "*p4"')
    if (longest := max(sum(draw.size for draw in part) for part in parts)) > LONGEST_QUEUE:
        raise PatternError(f"it makes a queue of {longest:,} pieces; the most is {LONGEST_QUEUE}")
    total = sum(math.prod(math.perm(len(bag), size) for bag, size in part) for part in parts)
    if total > MOST_QUEUES:
        many = f"{total:,}" if total < 10**15 else f"about {total:.0e}"
        raise PatternError(f"it makes {many} queues; the most is {MOST_QUEUES:,}")
    return list(dict.fromkeys(queue for part in parts for queue in _expand(part)))


def _cut(draws: list[_Draw], length: int | None) -> tuple[_Draw, ...]:
    if length is None:
        return tuple(draws)
    kept = []
    for bag, size in draws:
        if length > 0:
            kept.append(_Draw(bag, min(size, length)))
        length -= size
    return tuple(kept)


def _expand(draws: tuple[_Draw, ...]) -> Iterator[str]:
    orders = [map("".join, itertools.permutations(bag, size)) for bag, size in draws]
    return map("".join, itertools.product(*orders))


class _Reader:
    """Reads a pattern without its spaces, and remembers where each character was typed."""

    def __init__(self, pattern: str, letters: str) -> None:
        bare = _COMMENT.sub(lambda comment: " " * len(comment[0]), pattern).translate(_TYPED_AS)
        typed = [(place, each) for place, raw in enumerate(bare, 1) for each in capitals(raw)]
        self._text = "".join(each for _, each in typed)
        self._places = [place for place, _ in typed]
        self._letters = letters
        self._at = 0

    def parts(self) -> Iterator[list[_Draw]]:
        """Yield the draws of each pattern between semicolons."""
        draws: list[_Draw] = []
        while self._at < len(self._text):
            if self._skip(";"):
                if draws:
                    yield draws
                draws = []
            elif not self._skip(","):
                draws.append(self._draw())
        if draws:
            yield draws

    def _draw(self) -> _Draw:
        if self._skip("*"):
            bag = PIECE_LETTERS
        elif self._text[self._at] == "[":
            bag = self._bag()
        else:
            return _Draw(self._letter(), 1)
        count = _COUNT.match(self._text, self._at)
        if count is None:
            if self._text.startswith("P", self._at) and "P" not in self._letters:
                raise self._error('"p" needs a number, as in "*p4"', self._at)
            return _Draw(bag, 1)
        sizes = {str(size): size for size in range(1, len(bag) + 1)}
        size = len(bag) if count[1] is None else sizes.get(count[1].lstrip("0"))
        if size is None:
            allowed = "p1" if len(bag) == 1 else f"p1 to p{len(bag)}"
            raise self._error(
                f"it draws from {counted(len(bag), 'piece')}; use {allowed}", self._at
            )
        self._at = count.end()
        return _Draw(bag, size)

    def _bag(self) -> str:
        opening = self._at
        self._at += 1
        inverted, listed = self._skip("^"), ""
        while not self._skip("]"):
            if self._at == len(self._text) or self._text[self._at] in "[;":
                raise self._error('this "[" is never closed', opening)
            if not self._skip(","):
                if (letter := self._letter()) in listed:
                    raise self._error(f'"{letter}" is in these brackets twice', self._at - 1)
                listed += letter
        bag = "".join(each for each in PIECE_LETTERS if each not in listed) if inverted else listed
        if not bag:
            raise self._error("these brackets leave no piece to draw", opening)
        return bag

    def _letter(self) -> str:
        letter = self._text[self._at]
        if _COUNT.match(self._text, self._at):
            raise self._error('a count goes straight after "*" or "]", as in "[SZ]p2"', self._at)
        if letter.isdigit():
            raise self._error('a number needs a "p" before it, as in "*p4"', self._at)
        if letter in "]^*":
            raise self._error(f'"{letter}" is out of place', self._at)
        if letter not in self._letters:
            cause = f"{shown(letter)} is not a piece; the course has {self._letters}"
            raise self._error(cause, self._at)
        self._at += 1
        return letter

    def _skip(self, mark: str) -> bool:
        found = self._text.startswith(mark, self._at)
        self._at += found
        return found

    def _error(self, cause: str, at: int) -> PatternError:
        return PatternError(cause, self._places[at])

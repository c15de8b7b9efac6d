"""The engine's random numbers: xoshiro128** (Blackman and Vigna), seeded through SHA-256."""

import hashlib
import struct
from typing import Final

_WORD: Final = 0xFFFFFFFF


def _rotated(word: int, bits: int) -> int:
    return (word << bits | word >> (32 - bits)) & _WORD


class Stream:
    def __init__(self, a: int, b: int, c: int, d: int) -> None:
        self.a = a
        self.b = b
        self.c = c
        self.d = d

    def copy(self) -> "Stream":
        return Stream(self.a, self.b, self.c, self.d)

    def next_word(self) -> int:
        # Times 5 and times 9, as shifts: mypyc multiplies numbers this large the slow way.
        result = _rotated((self.b + (self.b << 2)) & _WORD, 7)
        result = (result + (result << 3)) & _WORD
        shifted = (self.b << 9) & _WORD
        self.c ^= self.a
        self.d ^= self.b
        self.b ^= self.c
        self.a ^= self.d
        self.c ^= shifted
        self.d = _rotated(self.d, 11)
        return result

    def below(self, limit: int) -> int:
        return self.next_word() % limit

    def shuffle(self, items: list[int]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]

    def words(self) -> list[int]:
        return [self.a, self.b, self.c, self.d]


def named_stream(seed: int, name: str) -> Stream:
    """Streams of different names are independent, so drawing from one leaves the others alone."""
    digest = hashlib.sha256(f"{seed}/{name}".encode()).digest()
    a, b, c, d = struct.unpack_from("<4I", digest)
    return Stream(a, b, c, d)

"""The ways of choosing the next piece's letter."""

from typing import Final, Literal

from fd.engine.stream import Stream

RandomizerName = Literal["alternating-bag", "bag", "random", "history"]

_LETTERS: Final = "IJLOSTZ"
_COUNT: Final = 7
_IN_ORDER: Final = list(range(_COUNT))
_MIRROR_PAIRS: Final = [
    (_LETTERS.index("S"), _LETTERS.index("Z")),
    (_LETTERS.index("J"), _LETTERS.index("L")),
]
_HISTORY_LENGTH: Final = 4
_HISTORY_DRAWS: Final = 6


def _place_in(bag: list[int], letter: int) -> int:
    # Compiled, this compares machine integers, where `list.index` compares objects.
    place = 0
    while bag[place] != letter:
        place += 1
    return place


class Randomizer:
    """`memory` is the current bag, or the recent pieces. It is replaced, never changed."""

    def __init__(self, name: RandomizerName, stream: Stream) -> None:
        self.name: RandomizerName = name
        self.stream = stream
        self.memory: list[int] = []
        self.used = 0

    def copy(self) -> "Randomizer":
        twin = Randomizer(self.name, self.stream.copy())
        twin.memory = self.memory
        twin.used = self.used
        return twin

    def deal(self) -> str:
        if self.name == "random":
            return _LETTERS[self.stream.below(_COUNT)]
        if self.name == "history":
            return _LETTERS[self._avoid_recent()]
        if self.used == len(self.memory):
            self._refill_bag()
        self.used += 1
        return _LETTERS[self.memory[self.used - 1]]

    def _avoid_recent(self) -> int:
        choice = 0
        for _ in range(_HISTORY_DRAWS):
            choice = self.stream.below(_COUNT)
            if choice not in self.memory:
                break
        self.memory = [*self.memory, choice][-_HISTORY_LENGTH:]
        return choice

    def _refill_bag(self) -> None:
        previous = self.memory
        bag = _IN_ORDER.copy()
        self.stream.shuffle(bag)
        if self.name == "alternating-bag" and previous:
            for one, other in _MIRROR_PAIRS:
                here, there = _place_in(bag, one), _place_in(bag, other)
                repeats = (here < there) == (_place_in(previous, one) > _place_in(previous, other))
                if repeats and self.stream.below(4) < 3:
                    bag[here], bag[there] = other, one
        self.memory = bag
        self.used = 0

    def words(self) -> list[int]:
        return [*self.stream.words(), self.used, len(self.memory), *self.memory]

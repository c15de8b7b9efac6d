"""The queue of coming pieces, and what fills it."""

from typing import Final

from fd.engine.config import CourseConfig, LevelConfig
from fd.engine.handling import Handling
from fd.engine.piece import Dealt
from fd.engine.randomizers import Randomizer
from fd.engine.shapes import Shape
from fd.engine.stream import Stream, named_stream

# A trigger that deals more than is played must not fill the memory.
_LONGEST_QUEUE: Final = 64


class Supply:
    def __init__(self, randomizer: Randomizer, orientations: Stream) -> None:
        self.randomizer = randomizer
        self.orientations = orientations
        self.queue: list[Dealt] = []
        self.course_letters_dealt = 0
        self.level_letters_dealt = 0

    def copy(self) -> "Supply":
        twin = Supply(self.randomizer.copy(), self.orientations.copy())
        twin.queue = self.queue.copy()
        twin.course_letters_dealt = self.course_letters_dealt
        twin.level_letters_dealt = self.level_letters_dealt
        return twin

    def fill(self, config: CourseConfig, level: LevelConfig, handling: Handling, seed: int) -> None:
        """Deal pieces until the queue is full, or a sequence that does not repeat has run out."""
        self.fill_to(config.queue_length, config, level, handling, seed)

    def fill_to(
        self, length: int, config: CourseConfig, level: LevelConfig, handling: Handling, seed: int
    ) -> None:
        """Do as `fill`, for a queue of another length."""
        while len(self.queue) < length:
            if not level.repeat and self.level_letters_dealt >= len(level.sequence):
                return
            shape = config.shapes[self._next_letter(config, level, handling, seed)]
            self.queue.append(self._dealt(shape, config.random_orientation))

    def deal_next(self, shapes: list[Shape], random_orientation: bool) -> None:
        """Put pieces at the front of the queue, unless it is very long already."""
        if len(self.queue) < _LONGEST_QUEUE:
            self.queue = [self._dealt(shape, random_orientation) for shape in shapes] + self.queue

    def _dealt(self, shape: Shape, random_orientation: bool) -> Dealt:
        return Dealt(shape, self.orientations.below(4) if random_orientation else 0, False)

    def _next_letter(
        self, config: CourseConfig, level: LevelConfig, handling: Handling, seed: int
    ) -> str:
        if level.sequence:
            self.level_letters_dealt += 1
            return level.sequence[(self.level_letters_dealt - 1) % len(level.sequence)]
        if handling.extra_letters:
            self.level_letters_dealt += 1
            if self.level_letters_dealt % handling.extra_every == 0:
                dice = named_stream(seed, f"shapes/{level.number}/{self.level_letters_dealt}")
                return handling.extra_letters[dice.below(len(handling.extra_letters))]
        if config.sequence:
            self.course_letters_dealt += 1
            return config.sequence[(self.course_letters_dealt - 1) % len(config.sequence)]
        return self.randomizer.deal()

    def give_cascade_block(self) -> None:
        """Give the next piece a cascade block. With an empty queue it is lost."""
        if self.queue:
            first = self.queue[0]
            self.queue[0] = Dealt(first.shape, first.rotation, True)

    def words(self) -> list[int]:
        return [
            *self.randomizer.words(),
            *self.orientations.words(),
            self.course_letters_dealt,
            self.level_letters_dealt,
            len(self.queue),
            *[dealt.word() for dealt in self.queue],
        ]


def new_supply(config: CourseConfig, seed: int) -> Supply:
    randomizer = Randomizer(config.randomizer, named_stream(seed, "pieces"))
    return Supply(randomizer, named_stream(seed, "orientations"))

"""The queue of coming pieces, and what fills it."""

from fd.engine.config import CourseConfig, LevelConfig
from fd.engine.handling import Handling
from fd.engine.piece import Dealt
from fd.engine.randomizers import Randomizer
from fd.engine.stream import Stream, named_stream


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
        while len(self.queue) < config.queue_length:
            shape = config.shapes[self._next_letter(config, level, handling, seed)]
            rotation = self.orientations.below(4) if config.random_orientation else 0
            self.queue.append(Dealt(shape, rotation, False))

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

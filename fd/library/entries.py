"""What the library knows of one replay file."""

import struct
from collections.abc import Iterable
from enum import IntEnum
from operator import attrgetter
from typing import TYPE_CHECKING, Final, NamedTuple

from fd.formatting.outcomes import status_word
from schemas.limits import FRAMES_A_SECOND

if TYPE_CHECKING:
    import numpy as np

PEOPLES_KINDS: Final = ("played", "playtest")
KINDS: Final = (*PEOPLES_KINDS, "hinted", "tool-assisted", "bot")


class Outcome(IntEnum):
    """How a game left a level. One that was `STOPPED` there was neither won nor lost."""

    CLEARED = 0
    ENDED = 1
    STOPPED = 2


class Visit(NamedTuple):
    """One game's stay on one level, with all of its tries."""

    level: int
    outcome: int
    # Whether the level played as in the course that the game began with. An edit can change it.
    as_begun: bool
    lost_tries: int
    frame: int
    frames: int
    game_frames: int
    # The game's checksum as the stay ended. Recordings of a rewound playtest share their start.
    checksum: int
    # The level's own fingerprint; 0 if it was edited during the stay.
    version: int


_VISIT_CODES: Final = "HB?IIIIIq"
_VISIT: Final = struct.Struct("<" + _VISIT_CODES)


def pack_visits(visits: Iterable[Visit]) -> bytes:
    """Return visits in the form in which an entry holds them."""
    return b"".join(_VISIT.pack(*visit) for visit in visits)


class Loss(NamedTuple):
    """A try that was lost. It is `final` if the game ended with it."""

    level: int
    frame: int
    cause: str
    final: bool


class Entry(NamedTuple):
    """A replay file's figures or, if it has a `fault`, as many of them as could be read."""

    path: str
    # The file's size and times, which tell when to read it again.
    stamp: str = ""
    fault: str = ""
    # In seconds since 1970.
    date: float = 0
    player: str = ""
    kind: str = ""
    course_id: str = ""
    title: str = ""
    # The course's fingerprint.
    version: str = ""
    # What its author calls that version, if anything.
    version_name: str = ""
    levels: int = 0
    start_level: int = 0
    status: str = ""
    level: int = 0
    grade: str = ""
    frames: int = 0
    game_frames: int = 0
    score: int = 0
    lines: int = 0
    pieces: int = 0
    # How many pieces cleared each of `CLEAR_SIZES`.
    clears: tuple[int, ...] = (0, 0, 0, 0)
    losses: tuple[Loss, ...] = ()
    # Packed, since ten thousand games can have over half a million.
    visits: bytes = b""

    @property
    def course(self) -> str:
        """What all versions of its course share: the id or, with none, the title."""
        return f"id {self.course_id}" if self.course_id else f"title {self.title}"

    @property
    def result(self) -> str:
        """How the game ended, in a word or two."""
        return "faulty" if self.fault else status_word(self.status)

    @property
    def pace(self) -> float:
        """Pieces a second, by the game's clock."""
        return self.pieces * FRAMES_A_SECOND / max(1, self.game_frames)


# The sort key for oldest first.
BY_DATE: Final = attrgetter("date", "path")


def visit_table(entries: Iterable[Entry]) -> tuple["np.ndarray", "np.ndarray"]:
    """Return all visits as an array with `Visit`'s fields, and the index of each one's entry."""
    # Not at the top, so that nothing waits for it to start.
    import numpy as np

    packed = [entry.visits for entry in entries]
    fields = [(name, "<" + code) for name, code in zip(Visit._fields, _VISIT_CODES, strict=True)]
    counts = np.array([len(each) // _VISIT.size for each in packed], dtype=int)
    return np.frombuffer(b"".join(packed), fields), np.repeat(np.arange(len(packed)), counts)

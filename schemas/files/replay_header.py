"""Just enough of a replay to list it, without reading hours of inputs."""

import contextlib
from pathlib import Path

from pydantic import AwareDatetime, BaseModel

from schemas.files.replay_file import load_replay
from schemas.replay import Origin, Result

_HEAD_BYTES = 8192
# In a replay as we write it, all that a list needs stands above this line.
_FIRST_UNNEEDED = b',\n  "pieces":'


class RulesHeader(BaseModel, frozen=True):
    """The rule that the game's clock depends on."""

    ready: int


class CourseHeader(BaseModel, frozen=True):
    """What a list of replays needs to know of a replay's course."""

    title: str
    id: str
    rules: RulesHeader


class ReplayHeader(BaseModel, frozen=True):
    """What a list of replays shows of each: when, by whom, on what course, and how it ended."""

    date: AwareDatetime
    origin: Origin
    player: str = ""
    hinted: bool = False
    start_level: int
    result: Result
    course: CourseHeader

    @property
    def total_time(self) -> int:
        """The game's clock on the last frame."""
        return max(0, self.result.frames - self.course.rules.ready)


def load_header(path: Path) -> ReplayHeader:
    """Read a replay's header, from only the top of the file if possible. Raises FileError."""
    with contextlib.suppress(OSError, ValueError), path.open("rb") as file:
        head = file.read(_HEAD_BYTES).partition(_FIRST_UNNEEDED)[0]
        return ReplayHeader.model_validate_json(head + b"}}")
    return ReplayHeader.model_validate(load_replay(path), from_attributes=True)

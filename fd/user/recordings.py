"""The folder in which every game is kept."""

import secrets
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path

from fd.user.folders import file_stem, make_folder
from schemas.problems import FileError
from schemas.replay import Replay
from schemas.replay_file import REPLAY_SUFFIX, save_replay
from schemas.replay_header import ReplayHeader, load_header

_MOST_LISTED = 100


def keep_recording(folder: Path, replay: Replay, path: Path | None = None) -> Path:
    """Save under a new name, or at `path` if the game was kept before. Raises FileError."""
    # The random part keeps apart two running copies that finish in the same second.
    name = f"{replay.date:%Y-%m-%d-%H%M%S}-{file_stem(replay.course.title)}-{secrets.token_hex(2)}"
    path = path or make_folder(folder) / (name + REPLAY_SUFFIX)
    save_replay(replay, path)
    return path


@dataclass(frozen=True)
class KeptReplay:
    path: Path
    header: ReplayHeader


def recent_recordings(folder: Path, course_id: str | None = None) -> list[KeptReplay]:
    """Newest first. With `course_id`, only the playtests of that course."""
    try:
        files = [(path.stat().st_mtime_ns, path) for path in folder.glob("*" + REPLAY_SUFFIX)]
    except OSError:
        return []
    found = (
        KeptReplay(path, header)
        for modified, path in sorted(files, reverse=True)
        if (header := _header(path, modified))
        and (course_id is None or (header.course.id, header.origin) == (course_id, "playtest"))
    )
    return list(islice(found, _MOST_LISTED))


@lru_cache(maxsize=4096)
def _header(path: Path, _modified: int) -> ReplayHeader | None:
    try:
        return load_header(path)
    except FileError:
        return None
